//! CRAFT, by Hannu Rummukainen: strings, folders, palettes, a turtle and fractals.

mod cost;
mod disks;
mod fractals;
mod memory;
mod palettes;
mod requesters;
mod scrambling;
mod strings;
mod system;
mod turtle;

use amos_vm::{ErrorCode, Stop};

use crate::extension::{Extension, State};
use crate::parts::Amos;

const SLOT: u8 = 18;

pub(super) static EXTENSION: Extension = Extension {
    name: "CRAFT",
    slot: SLOT,
    is_stock: false,
    tables: &[
        strings::KEYWORDS,
        scrambling::KEYWORDS,
        memory::KEYWORDS,
        disks::KEYWORDS,
        palettes::KEYWORDS,
        turtle::KEYWORDS,
        fractals::KEYWORDS,
        requesters::KEYWORDS,
        system::KEYWORDS,
        system::SETTINGS,
    ],
    start: Some(|| Box::<Craft>::default()),
};

#[derive(Default)]
struct Craft {
    disks: disks::Disks,
    turtle: turtle::Turtle,
    /// The memory that `Tr Base` points to.
    turtle_record: Option<u32>,
    fractal: fractals::Fractal,
    system: system::Settings,
}

impl State for Craft {
    fn reset(&mut self, _: &mut Amos) {
        (self.turtle, self.fractal) = Default::default();
        self.disks.forget();
    }

    fn vertical_blank(&mut self, _: &mut Amos) {}
}

/// CRAFT's own errors, in the order of their numbers.
#[derive(Clone, Copy)]
enum Fault {
    NoWindow,
    NoPosition,
    NoStep,
    NotPalettes,
    TurtleSyntax,
    TurtleValue,
    TurtleParameters,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        ErrorCode::of_extension(SLOT, fault as u8).with(match fault {
            Fault::NoWindow => "a fractal needs `Fr Window` first",
            Fault::NoPosition => "a fractal needs `Fr Position` first",
            Fault::NoStep => "a fractal needs `Fr Step` first",
            Fault::NotPalettes => "the bank does not hold palettes",
            Fault::TurtleSyntax => "the turtle does not understand a command",
            Fault::TurtleValue => "a turtle command has a number out of range",
            Fault::TurtleParameters => "a turtle command has too many or too few numbers",
        })
    }
}
