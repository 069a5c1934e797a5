//! The two copper lists in chip RAM: the copper runs one while the other is written.

mod extent;
mod manual;
mod system;
mod window;
mod writer;

use amiga::{Amiga, Ram};
use amos_vm::Result;
use ocs::{Dma, Register};

use writer::Writer;

use super::{Screen, Screens};
use crate::{cost, memory};

const LIST_BYTES: usize = 12 * 1024;
const INSTRUCTION_BYTES: usize = 4;
pub const SPRITE_CHANNELS: usize = 8;
/// The copper sets this many colours before a screen's first line, and the rest on it.
const EARLY_COLOURS: usize = 16;
/// The bit of VPOSR that marks the long field of an interlaced picture.
const LONG_FIELD: u16 = 0x8000;

/// Where in the newest list the copper sets a run of one screen's colours.
#[derive(Clone, Debug)]
struct ColourMark {
    screen: usize,
    colours: std::ops::Range<usize>,
    at: usize,
}

/// Where in the newest list the copper sets one screen's bitplane pointers.
#[derive(Clone, Copy, Debug)]
struct PointerMark {
    screen: usize,
    /// The first byte to show, from the start of each plane.
    offset: i32,
    at: usize,
    /// What the first pointer there is now.
    address: u32,
}

#[derive(Debug, Default)]
pub(super) struct Lists {
    /// The address of the list to write next.
    logic: u32,
    /// The address of the newest list, which the copper starts on at each vertical blank.
    physic: u32,
    /// Whether the copper has yet to start on `physic`, and is still running `logic`.
    waiting: bool,
    /// While the program writes the lists itself, what it has put in `logic` so far.
    manual: Option<Writer>,
    colour_marks: Vec<ColourMark>,
    pointer_marks: Vec<PointerMark>,
    sprites: [u32; SPRITE_CHANNELS],
    /// Whether an interlaced screen is in the newest list.
    interlaced: bool,
}

impl Lists {
    #[inline]
    pub(super) fn patch_colour(&self, ram: &mut [u8], screen: usize, index: usize, rgb: u16) {
        for mark in &self.colour_marks {
            if mark.screen == screen && mark.colours.contains(&index) {
                self.patch(ram, mark.at, index - mark.colours.start, rgb);
            }
        }
    }

    /// Changes a run of pointers, each of which takes two moves.
    fn patch_pointers(&self, ram: &mut [u8], at: usize, addresses: impl Iterator<Item = u32>) {
        let halves = addresses.flat_map(|address| [(address >> 16) as u16, address as u16]);
        for (index, half) in halves.enumerate() {
            self.patch(ram, at, index, half);
        }
    }

    /// Changes the value of the `index`th move from byte `at` of the newest list.
    #[inline]
    fn patch(&self, ram: &mut [u8], at: usize, index: usize, value: u16) {
        let value_at = self.physic as usize + at + index * INSTRUCTION_BYTES + 2;
        ram[value_at..][..2].copy_from_slice(&value.to_be_bytes());
    }
}

impl Screens {
    /// Reserves the lists and starts the copper, the first time.
    pub(super) fn install_copper_lists(&mut self, amiga: &mut Amiga) -> Result {
        if self.copper.physic == 0 {
            let lists = memory::allocate(amiga, Ram::Chip, 2 * LIST_BYTES)?;
            let no_sprite = memory::allocate(amiga, Ram::Chip, 4)?;
            self.copper.logic = lists;
            self.copper.physic = lists + LIST_BYTES as u32;
            self.copper.sprites = [no_sprite; SPRITE_CHANNELS];
            self.rebuild_copper_list(amiga);
            amiga.chips.write(Register::COPJMP1, 0);
            let channels = Dma::MASTER | Dma::COPPER | Dma::BLITTER | Dma::SPRITES;
            amiga.chips.write(Register::DMACON, (Dma::SET | channels).bits());
        }
        self.copper.manual = None;
        Ok(())
    }

    /// Makes the copper list match the screens and rainbows, from the next frame on.
    pub fn rebuild_copper_list(&mut self, amiga: &mut Amiga) {
        self.stale = false;
        self.exchange_records(amiga);
        self.screens_mut().for_each(Screen::settle);
        if self.copper.manual.is_some() {
            return;
        }
        let built = system::build(self);
        // The list that the copper is running must be left alone.
        if !self.copper.waiting {
            self.swap_copper_lists(amiga);
        }
        let lists = &mut self.copper;
        lists.colour_marks = built.colour_marks;
        lists.pointer_marks = built.pointer_marks;
        lists.interlaced = built.interlaced;
        let bytes = built.list.bytes();
        amiga.spend(bytes.len() / INSTRUCTION_BYTES * cost::COPPER_INSTRUCTION);
        amiga.write(self.copper.physic, &bytes[..bytes.len().min(LIST_BYTES)]);
    }

    /// Rebuilds the list with each plane of one screen moved on by some bytes. That lasts until
    /// the next rebuild, or swap of its buffers.
    pub fn show_displaced(&mut self, amiga: &mut Amiga, number: usize, bytes: &[i32]) -> Result {
        self.rebuild_copper_list(amiga);
        for mark in self.copper.pointer_marks.iter().filter(|mark| mark.screen == number) {
            let pointers = self.screen(number)?.plane_pointers(mark.offset).zip(bytes);
            let pointers = pointers.map(|(pointer, &bytes)| pointer.wrapping_add_signed(bytes));
            self.copper.patch_pointers(amiga.chips.ram_mut(), mark.at, pointers);
        }
        Ok(())
    }

    fn swap_copper_lists(&mut self, amiga: &mut Amiga) {
        let lists = &mut self.copper;
        std::mem::swap(&mut lists.logic, &mut lists.physic);
        lists.waiting = true;
        amiga.chips.write_pointer(Register::COP1LCH, lists.physic);
    }

    /// Points the list that is starting at the bitmaps now on show, and at the right field.
    pub fn start_copper_list(&mut self, amiga: &mut Amiga) {
        self.copper.waiting = false;
        let mut marks = std::mem::take(&mut self.copper.pointer_marks);
        let lists = &self.copper;
        let short_field = lists.interlaced && amiga.chips.read(Register::VPOSR) & LONG_FIELD == 0;
        for mark in &mut marks {
            if let Ok(screen) = self.screen(mark.screen) {
                let skips_row = short_field && screen.mode.laced;
                let offset = mark.offset + i32::from(skips_row) * screen.physic.row_bytes() as i32;
                let address = screen.physic.address().wrapping_add_signed(offset);
                if std::mem::replace(&mut mark.address, address) != address {
                    let pointers = screen.plane_pointers(offset);
                    lists.patch_pointers(amiga.chips.ram_mut(), mark.at, pointers);
                }
            }
        }
        self.copper.pointer_marks = marks;
    }

    /// Sets where the eight sprite channels start in each frame. Called in the vertical blank, it
    /// holds for that frame. A program's own copper list is left alone.
    pub(crate) fn set_sprite_pointers(
        &mut self,
        amiga: &mut Amiga,
        addresses: [u32; SPRITE_CHANNELS],
    ) {
        let lists = &mut self.copper;
        lists.sprites = addresses;
        if lists.manual.is_none() {
            lists.patch_pointers(amiga.chips.ram_mut(), system::SPRITES_AT, addresses.into_iter());
        }
    }
}
