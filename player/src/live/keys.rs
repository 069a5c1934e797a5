//! The player's own keys.

use super::event::Symbol::{self, Character, Named};
use super::place::Place;
use crate::source::KeyHelp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Quit,
    Pause,
    Step,
    Fullscreen,
    Screenshot,
    Help,
    Palette,
    Inside,
    /// Moves the copper list by so many lines.
    Scroll(isize),
    NextFile,
    PreviousFile,
    /// Back to the list that the program was picked from.
    List,
}

pub const HELP: &[KeyHelp] = &[
    ("Esc", "quit"),
    ("Space", "pause"),
    (".", "one frame on"),
    ("F", "full screen"),
    ("S", "save a screenshot"),
    ("P", "palette and its ranges"),
    ("I", "planes and copper list"),
    ("PgUp PgDn", "previous and next file"),
    ("H ? F1", "these keys"),
];

const SCROLL_LINES: isize = 8;

impl Action {
    pub fn of(key: Symbol) -> Option<Self> {
        Some(match key {
            Named(Place::Escape) => Self::Quit,
            Character(' ') => Self::Pause,
            Character('.') => Self::Step,
            Character('f') | Named(Place::F11) => Self::Fullscreen,
            Character('s') => Self::Screenshot,
            Character('h') | Named(Place::F1) => Self::Help,
            Character('p') => Self::Palette,
            Character('i') => Self::Inside,
            Named(Place::Up) => Self::Scroll(-SCROLL_LINES),
            Named(Place::Down) => Self::Scroll(SCROLL_LINES),
            Named(Place::PageDown) | Named(Place::Right) => Self::NextFile,
            Named(Place::PageUp) | Named(Place::Left) => Self::PreviousFile,
            Named(Place::Home) => Self::List,
            _ => return None,
        })
    }

    /// Whether holding the key down does it again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::Scroll(_) | Self::NextFile | Self::PreviousFile)
    }
}
