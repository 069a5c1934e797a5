//! The keywords, by chapter of the AMOS manual.

mod amal;
mod animations;
pub(crate) mod banks;
mod blocks;
mod bobs;
mod collisions;
mod copper;
mod drawing;
pub(crate) mod files;
mod fonts;
mod guests;
mod host;
mod images;
mod input;
pub(crate) mod interface;
mod language;
mod libraries;
mod machine_code;
mod maths;
pub(crate) mod memory;
mod menus;
mod palette;
pub(crate) mod pictures;
mod printer;
mod rainbows;
pub(crate) mod screen_effects;
mod screens;
mod sprites;
mod strings;
mod system;
mod text;
mod windows;
mod zones;

use amos_syntax::{Action, Intrinsic, Keyword};

/// For what changes only something that does not exist here.
pub(crate) const NO_EFFECT: Action = Action::Intrinsic(Intrinsic::Directive);

/// A group of keywords under one heading of the reference.
pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    tables: &'static [&'static [Keyword]],
}

impl Chapter {
    const fn new(title: &'static str, tables: &'static [&'static [Keyword]]) -> Self {
        Self { title, tables }
    }

    pub(crate) fn keywords(&self) -> impl Iterator<Item = &'static Keyword> + use<> {
        self.tables.iter().copied().flatten()
    }
}

pub(crate) static CHAPTERS: &[Chapter] = &[
    Chapter::new("Operators and punctuation", &[language::OPERATORS]),
    Chapter::new("Variables and data", &[language::VARIABLES]),
    Chapter::new("Control", &[language::CONTROL]),
    Chapter::new("Time, interrupts and errors", &[language::EVENTS]),
    Chapter::new("Print and Input", &[language::INPUT_OUTPUT]),
    Chapter::new("Maths", &[maths::KEYWORDS]),
    Chapter::new("Strings", &[strings::KEYWORDS]),
    Chapter::new("Memory", &[memory::KEYWORDS]),
    Chapter::new("Banks", &[banks::KEYWORDS]),
    Chapter::new("Files", &[files::KEYWORDS]),
    Chapter::new("The printer and the ports", &[printer::KEYWORDS]),
    Chapter::new("Screens", &[screens::KEYWORDS, screen_effects::KEYWORDS]),
    Chapter::new("Colours", &[palette::KEYWORDS]),
    Chapter::new("Rainbows", &[rainbows::KEYWORDS]),
    Chapter::new("The copper", &[copper::KEYWORDS]),
    Chapter::new("Pictures", &[pictures::KEYWORDS]),
    Chapter::new("IFF animations", &[animations::KEYWORDS]),
    Chapter::new("Drawing", &[drawing::KEYWORDS]),
    Chapter::new("Text", &[text::KEYWORDS]),
    Chapter::new("Text windows", &[windows::KEYWORDS]),
    Chapter::new("Fonts", &[fonts::KEYWORDS]),
    Chapter::new("Keyboard, mouse and joystick", &[input::KEYWORDS]),
    Chapter::new("Zones", &[zones::KEYWORDS]),
    Chapter::new("Icons and blocks", &[images::ICON_BANK, blocks::KEYWORDS]),
    Chapter::new("Bobs", &[bobs::KEYWORDS, images::SPRITE_BANK]),
    Chapter::new("Sprites", &[sprites::KEYWORDS]),
    Chapter::new("Collisions", &[collisions::KEYWORDS]),
    Chapter::new("AMAL", &[amal::KEYWORDS]),
    Chapter::new("Menus", &[menus::KEYWORDS]),
    Chapter::new("Interface", &[interface::KEYWORDS]),
    Chapter::new(
        "The editor and the Workbench",
        &[guests::KEYWORDS, host::KEYWORDS, system::EDITOR],
    ),
    Chapter::new(
        "Machine code and the system",
        &[machine_code::KEYWORDS, libraries::KEYWORDS, system::SYSTEM],
    ),
];
