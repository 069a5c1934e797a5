//! Text windows: `Print`, the cursor, borders, and the line editor of `Input`.

mod backlog;
mod cells;
mod characters;
pub mod codes;
mod line_editor;
mod pending_line;
mod printer;
mod window;
mod windows;

pub(crate) use backlog::Backlog;
pub use line_editor::LineEditor;
pub use pending_line::PendingLine;
pub use printer::{Effects, Printer, checked_colour};
pub use window::{Area, Window};
pub use windows::{BLANK_BORDER, Bookmark, Edge, Windows};

pub use crate::glyphs::{CELL, Glyph};
