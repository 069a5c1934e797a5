//! The blitter. This file turns its registers into the typed operations beside it.

mod area;
mod course;
mod line;
mod minterm;
mod rectangle;

pub use area::{Blit, BlitOutcome, Channel, Channels, Fill, FillMode, Source};
pub use course::Course;
pub use line::Line;
pub use minterm::Minterm;
pub use rectangle::{Corner, Pixels, RectBlit};

use crate::Register;
use crate::ram::{self, Pointer};

/// The channels, in the order of their registers.
const C: usize = 0;
const B: usize = 1;
const A: usize = 2;
const D: usize = 3;
/// The bit of `BLTCON0` that turns each channel on.
const USE: [u16; 4] = [0x0200, 0x0400, 0x0800, 0x0100];

// BLTCON1, in area mode.
const LINE: u16 = 0x01;
const DESCENDING: u16 = 0x02;
const FILL_CARRY_IN: u16 = 0x04;
const INCLUSIVE_FILL: u16 = 0x08;
const EXCLUSIVE_FILL: u16 = 0x10;
// BLTCON1, in line mode.
const SINGLE_DOT: u16 = 0x02;
const ALWAYS_UP_OR_LEFT: u16 = 0x04;
const SOMETIMES_UP_OR_LEFT: u16 = 0x08;
const SOMETIMES_UP_OR_DOWN: u16 = 0x10;
const SIGN: u16 = 0x40;

#[derive(Clone, Debug, Default)]
pub(crate) struct Blitter {
    bltcon0: u16,
    bltcon1: u16,
    first_word_mask: u16,
    last_word_mask: u16,
    pointers: [Pointer; 4],
    modulos: [i16; 4],
    data: [u16; 3],
    /// `BLTSIZE` of a blit that is waiting for DMA.
    pending: Option<u16>,
    /// The colour clock, counted from power-on, at which the last blit ends.
    pub idle_from: u64,
    pub all_zero: bool,
}

impl Blitter {
    pub fn write(&mut self, register: Register, value: u16) {
        let offset = register.offset();
        let index = |first: Register, bytes: u16| usize::from((offset - first.offset()) / bytes);
        match register {
            Register::BLTCON0 => self.bltcon0 = value,
            Register::BLTCON1 => self.bltcon1 = value,
            Register::BLTAFWM => self.first_word_mask = value,
            Register::BLTALWM => self.last_word_mask = value,
            Register::BLTSIZE => self.pending = Some(value),
            Register::BLTCMOD | Register::BLTBMOD | Register::BLTAMOD | Register::BLTDMOD => {
                self.modulos[index(Register::BLTCMOD, 2)] = ram::modulo(value);
            }
            Register::BLTCDAT | Register::BLTBDAT | Register::BLTADAT => {
                self.data[index(Register::BLTCDAT, 2)] = value;
            }
            _ if offset < Register::BLTSIZE.offset() => {
                self.pointers[index(Register::BLTCPTH, 4)].write_half(offset, value);
            }
            _ => {}
        }
    }

    pub fn is_busy(&self, now: u64) -> bool {
        self.pending.is_some() || now < self.idle_from
    }

    /// Carries out the blit that `BLTSIZE` asked for, and says whether there was one.
    pub fn run_pending(&mut self, ram: &mut [u8], now: u64) -> bool {
        let Some(size) = self.pending.take() else {
            return false;
        };
        // Zero stands for the largest size.
        let (height, width) =
            (((size >> 6).wrapping_sub(1) & 0x3FF) + 1, (size.wrapping_sub(1) & 0x3F) + 1);
        let clocks = if self.bltcon1 & LINE == 0 {
            self.run_area(ram, width, height)
        } else {
            self.run_line(ram, height)
        };
        self.idle_from = now + u64::from(clocks);
        true
    }

    fn run_area(&mut self, ram: &mut [u8], width: u16, height: u16) -> u32 {
        let source =
            |index| self.channel(index).map_or(Source::Constant(self.data[index]), Source::Memory);
        let fill_mode = match self.bltcon1 & (INCLUSIVE_FILL | EXCLUSIVE_FILL) {
            0 => None,
            INCLUSIVE_FILL => Some(FillMode::Inclusive),
            _ => Some(FillMode::Exclusive),
        };
        let blit = Blit {
            a: source(A),
            b: source(B),
            c: source(C),
            d: self.channel(D),
            width,
            height,
            minterm: Minterm(self.bltcon0 as u8),
            a_shift: (self.bltcon0 >> 12) as u8,
            b_shift: (self.bltcon1 >> 12) as u8,
            first_word_mask: self.first_word_mask,
            last_word_mask: self.last_word_mask,
            descending: self.bltcon1 & DESCENDING != 0,
            fill: fill_mode
                .map(|mode| Fill { mode, starts_inside: self.bltcon1 & FILL_CARRY_IN != 0 }),
        };
        let outcome = blit.run(ram);
        self.all_zero = outcome.all_zero;
        for (index, end) in [A, B, C, D].into_iter().zip(outcome.end_addresses) {
            self.pointers[index] = end.map_or(self.pointers[index], Pointer::new);
        }
        blit.clocks()
    }

    fn run_line(&mut self, ram: &mut [u8], length: u16) -> u32 {
        let flag = |bit| self.bltcon1 & bit != 0;
        let mut line = Line {
            address: self.pointers[C].address(),
            bit: (self.bltcon0 >> 12) as u8,
            row_bytes: self.modulos[C],
            length,
            x_major: flag(SOMETIMES_UP_OR_DOWN),
            major_backwards: flag(ALWAYS_UP_OR_LEFT),
            minor_backwards: flag(SOMETIMES_UP_OR_LEFT),
            error: (self.pointers[A].address() as u16).cast_signed(),
            error_negative: flag(SIGN),
            straight_step: self.modulos[B],
            diagonal_step: self.modulos[A],
            pen: self.data[A] & self.first_word_mask,
            texture: self.data[B].rotate_left(15 - u32::from(self.bltcon1 >> 12)),
            single_dot: flag(SINGLE_DOT),
            minterm: Minterm(self.bltcon0 as u8),
        };
        self.all_zero = line.draw(ram);
        self.pointers[C] = Pointer::new(line.address);
        self.pointers[D] = self.pointers[C];
        Line::CYCLES_PER_DOT as u32 * u32::from(length)
    }

    fn channel(&self, index: usize) -> Option<Channel> {
        (self.bltcon0 & USE[index] != 0).then(|| Channel {
            address: self.pointers[index].address(),
            modulo: self.modulos[index],
        })
    }
}
