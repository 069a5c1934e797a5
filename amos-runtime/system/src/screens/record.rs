//! The record that `Screen Base` points to, laid out as in AMOS Professional.
//!
//! | Offset | Contents |
//! |---|---|
//! | 0, 24, 48 | six plane addresses each: logical, physical, and those being drawn on |
//! | 72, 74 | BPLCON0 and BPLCON2 |
//! | 76, 78, 80 | width, height and number of planes |
//! | 82 to 92 | the position, size and offset on show |
//! | 96, 98 | the number of colours, and the 32 colours |
//! | 166 | the bytes in a plane |
//! | 174 to 188 | width and height less one, bytes in a row, flags, and the screen's number |
//! | 190 | Autoback |
//!
//! It is written when it is asked for, and again at each vertical blank. What a program has poked
//! into the physical planes, BPLCON0's mode bits, BPLCON2 or the colours shows from the next
//! rebuild of the list.

use amiga::{Amiga, Ram};
use amos_vm::Result;

use super::screen::Record;
use super::{HIDDEN_FLAG, Mode, Screen, Screens};
use crate::bitmaps::Bitmap;
use crate::memory;
use crate::palette::RGB_BITS;

const RECORD_BYTES: usize = 512;
const FIRST_PHYSIC_WORD: usize = 12;
const LAST_PHYSIC_WORD: usize = 23;
const CONTROL_WORD: usize = 36;
const PRIORITIES_WORD: usize = 37;
const PALETTE_WORD: usize = 49;
/// The record counts lines from this, so that they are never negative.
const LINE_ORIGIN: i16 = 0x1000;

fn halves(long: u32) -> [u16; 2] {
    [(long >> 16) as u16, long as u16]
}

impl Screen {
    /// The flags word: hidden, clone and double buffer.
    pub(crate) fn flags(&self) -> u16 {
        (u16::from(self.hidden) * HIDDEN_FLAG)
            | u16::from(self.is_clone) << 14
            | u16::from(self.is_double_buffered()) << 13
    }

    fn record_words(&self) -> Vec<u16> {
        let mut words = Vec::new();
        let logic: Vec<_> = self.logic.planes().collect();
        for planes in [&logic, &self.plane_pointers(0).collect(), &logic] {
            let planes = planes.iter().copied().chain(std::iter::repeat(0));
            words.extend(planes.take(Bitmap::MAX_DEPTH).flat_map(halves));
        }
        let (width, height) = (self.width() as u16, self.height() as u16);
        words.extend([self.control(), self.priorities, width, height, self.depth() as u16]);
        let y = self.shown.y.wrapping_add(LINE_ORIGIN);
        words.extend(super::Placement { y, ..self.shown }.to_words());
        words.extend([0, self.colours() as u16]);
        words.extend(self.palette);
        words.extend([0, self.logic.plane_bytes(0).len() as u32, 0].into_iter().flat_map(halves));
        words.extend([width - 1, height - 1, self.logic.row_bytes() as u16, self.flags(), 0]);
        words.extend([self.shown.x as u16 + 1, self.shown.width as u16]);
        words.extend([self.number as u16, self.autoback as u16]);
        words
    }

    fn adopt(&mut self, word: usize, value: u16) {
        match word {
            FIRST_PHYSIC_WORD..=LAST_PHYSIC_WORD => {
                let plane = (word - FIRST_PHYSIC_WORD) / 2;
                if let Some(shown) = self.plane_pointers(0).nth(plane) {
                    let mut poked = halves(shown);
                    poked[word % 2] = value;
                    let poked = u32::from(poked[0]) << 16 | u32::from(poked[1]);
                    self.poked_planes[plane] = poked.wrapping_sub(self.physic.plane(plane));
                }
            }
            CONTROL_WORD => self.mode = Mode::from_bits(value),
            PRIORITIES_WORD => self.priorities = value,
            _ => {
                let index = word.checked_sub(PALETTE_WORD);
                if let Some(colour) = index.and_then(|index| self.palette.get_mut(index)) {
                    *colour = value & RGB_BITS;
                }
            }
        }
    }
}

impl Screens {
    /// The address of the current screen's record.
    pub fn record(&mut self, amiga: &mut Amiga) -> Result<u32> {
        let address = match &self.current()?.record {
            Some(record) => record.address,
            None => memory::allocate(amiga, Ram::Fast, RECORD_BYTES)?,
        };
        self.current_mut()?.record.get_or_insert(Record { address, words: Vec::new() });
        self.exchange_records(amiga);
        Ok(address)
    }

    /// Takes over what the program has changed in the records, and brings them up to date.
    pub(super) fn exchange_records(&mut self, amiga: &mut Amiga) {
        for screen in self.screens_mut() {
            let Some(Record { address, words }) = screen.record.take() else {
                continue;
            };
            let stored: [u8; RECORD_BYTES] = amiga.peek(address);
            let stored = stored.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word));
            for (word, (stored, written)) in stored.zip(words).enumerate() {
                if stored != written {
                    screen.adopt(word, stored);
                }
            }
            let words = screen.record_words();
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
            screen.record = Some(Record { address, words });
            amiga.write(address, &bytes);
        }
    }
}
