//! Bitplanes in chip RAM, and what moves whole areas between them.

mod bitmap;
mod blits;
mod chunky;
mod rect;
mod transitions;

pub use bitmap::Bitmap;
pub use blits::{clear_area, copy_area};
pub use rect::Rect;
pub use transitions::{Appear, zoom};
