//! The colour registers, and the modes that turn a pixel's bits into a colour.

use planar::{Palette, Rgb, Rgb12};

use crate::Bplcon0;

const REGISTERS: usize = 32;
/// The values that six planes can spell.
const PIXEL_VALUES: u8 = 64;

pub type Registers = [Rgb12; REGISTERS];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Plain,
    HalfBrite,
    HoldAndModify,
    DualPlayfield,
    /// Not the hardware's: one plane in white on black, to look inside.
    Inspect(u8),
}

impl Mode {
    /// One that no other mode has, below 256.
    #[inline]
    pub fn number(self) -> u16 {
        match self {
            Self::Plain => 0,
            Self::HalfBrite => 1,
            Self::HoldAndModify => 2,
            Self::DualPlayfield => 3,
            Self::Inspect(plane) => 4 + u16::from(plane.min(8)),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Colours {
    registers: Registers,
    plain: Palette,
    /// The colour of each pixel value, in the modes that have more than the registers.
    derived: Palette,
    derived_is_current: bool,
    mode: Mode,
}

impl Colours {
    #[inline]
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    #[inline]
    pub fn mode(&self) -> Mode {
        self.mode
    }

    #[inline]
    pub fn get(&self, index: u8) -> Rgb {
        self.plain.get(index)
    }

    #[inline]
    pub fn set(&mut self, index: u8, colour: Rgb12) {
        if std::mem::replace(&mut self.registers[usize::from(index)], colour) != colour {
            self.plain.set(index, colour.to_rgb());
            self.derived_is_current = false;
        }
    }

    pub fn set_mode(&mut self, bplcon0: Bplcon0) {
        let mode = match bplcon0.fetched_planes() {
            _ if matches!(self.mode, Mode::Inspect(_)) => self.mode,
            _ if bplcon0.contains(Bplcon0::DUAL_PLAYFIELD) => Mode::DualPlayfield,
            5.. if bplcon0.contains(Bplcon0::HAM) => Mode::HoldAndModify,
            6 => Mode::HalfBrite,
            _ => Mode::Plain,
        };
        self.derived_is_current &= mode == self.mode;
        self.mode = mode;
    }

    pub fn inspect(&mut self, plane: u8) {
        self.mode = Mode::Inspect(plane);
        self.derived_is_current = false;
    }

    /// The colour of each index; for hold-and-modify, its base colours.
    #[inline]
    pub fn palette(&mut self) -> &Palette {
        if !matches!(self.mode, Mode::HalfBrite | Mode::Inspect(_)) {
            return &self.plain;
        }
        if !self.derived_is_current {
            self.derive();
        }
        &self.derived
    }

    fn derive(&mut self) {
        for pixel in 0..PIXEL_VALUES {
            let colour = match (self.mode, usize::from(pixel).checked_sub(REGISTERS)) {
                (Mode::Inspect(plane), _) => [u8::MAX * (pixel.unbounded_shr(plane.into()) & 1); 3],
                (_, Some(register)) => self.registers[register].half_brite().to_rgb(),
                (_, None) => self.get(pixel),
            };
            self.derived.set(pixel, colour);
        }
        self.derived_is_current = true;
    }
}
