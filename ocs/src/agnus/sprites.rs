//! Sprite DMA: each channel reads control words, waits for their first line, then reads data.

use crate::Register;
use crate::denise::sprites::{CTL, DATA, DATB, POS, SPRITES, Sprites};
use crate::ram::Pointer;

/// On this line every channel reads its first control words. Above it there is no sprite DMA.
const FIRST_LINE: u16 = 25;
/// Sprite 0 has this slot and the one two colour clocks later; the others follow.
const FIRST_SLOT: u16 = 0x15;
const CLOCKS_PER_SPRITE: u16 = 4;

#[derive(Clone, Debug, Default)]
pub struct SpriteDma {
    pointers: [Pointer; SPRITES],
    first_lines: [u16; SPRITES],
    end_lines: [u16; SPRITES],
    line: u16,
    /// The next line on which a channel starts or ends.
    next_event: u16,
    /// A bit for each channel that is between its first line and its end line.
    active: u8,
    /// A bit for each channel that has yet to use its slots on this line.
    due: u8,
}

impl SpriteDma {
    pub fn write_pointer(&mut self, sprite: usize, register: Register, value: u16) {
        self.pointers[sprite].write_half(register.offset(), value);
    }

    /// Agnus keeps the vertical part of `SPRxPOS` and `SPRxCTL`, and Denise the rest.
    pub fn write(&mut self, sprite: usize, field: u16, value: u16, denise: &mut Sprites) {
        denise.write(sprite, field, value);
        let first_line = &mut self.first_lines[sprite];
        match field {
            POS => *first_line = *first_line & 0x100 | value >> 8,
            CTL => {
                *first_line = *first_line & 0xFF | (value & 4) << 6;
                self.end_lines[sprite] = value >> 8 | (value & 2) << 7;
            }
            _ => return,
        }
        self.compare(sprite);
    }

    #[inline]
    pub fn begin_line(&mut self, line: u16) {
        self.line = line;
        self.due = self.active;
        if line == 0 {
            (self.active, self.due) = (0, 0);
        } else if line == FIRST_LINE || line == self.next_event {
            self.start_and_end_channels();
        }
    }

    /// Uses the slots before `clock`, except those from `shut_out` on, which are not sprite DMA's.
    #[inline]
    pub fn fetch(&mut self, clock: u16, shut_out: u16, ram: &[u8], denise: &mut Sprites) {
        while self.due != 0 {
            let sprite = self.due.trailing_zeros() as usize;
            let slot = FIRST_SLOT + CLOCKS_PER_SPRITE * sprite as u16;
            if slot >= clock {
                return;
            }
            self.due &= self.due - 1;
            if slot < shut_out {
                let fields =
                    if self.line == self.end_lines[sprite] { [POS, CTL] } else { [DATA, DATB] };
                for field in fields {
                    let word = self.pointers[sprite].fetch(ram);
                    self.write(sprite, field, word, denise);
                }
            }
        }
    }

    /// The lines on which a channel may next have something to fetch.
    #[inline]
    pub fn events(&self) -> [u16; 2] {
        [FIRST_LINE, if self.active == 0 { self.next_event } else { self.line + 1 }]
    }

    fn start_and_end_channels(&mut self) {
        if self.line == FIRST_LINE {
            self.end_lines.fill(FIRST_LINE);
        }
        self.next_event = u16::MAX;
        for sprite in 0..SPRITES {
            self.compare(sprite);
            self.due |= u8::from(self.line == self.end_lines[sprite]) << sprite;
        }
        self.due |= self.active;
    }

    fn compare(&mut self, sprite: usize) {
        if self.line < FIRST_LINE {
            return;
        }
        let (first_line, end_line) = (self.first_lines[sprite], self.end_lines[sprite]);
        self.active |= u8::from(self.line == first_line) << sprite;
        self.active &= !(u8::from(self.line == end_line) << sprite);
        for event in [first_line, end_line] {
            if event > self.line {
                self.next_event = self.next_event.min(event);
            }
        }
    }
}
