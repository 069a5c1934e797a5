//! The parts behind AMOS's keywords, on an [`amiga::Amiga`]. Each owns its state and borrows what
//! it needs; none sees them all. What takes several in turn, such as Autoback, is left to
//! `amos-runtime`.
//!
//! Each module uses only those in the rows above it:
//!
//! | Modules | Job |
//! |---|---|
//! | [`calendar`], [`cost`], [`memory`], [`palette`], [`files`], [`input`] | Time, RAM, colours, the sandbox and the user |
//! | [`images`], [`banks`], [`bitmaps`] | What lies in memory |
//! | [`kickstart`] | Machine code, and the system that it calls |
//! | [`drawing`], [`text`] | What is drawn on a bitmap |
//! | [`screens`] | Screens, and the copper list that shows them |
//! | [`pictures`], [`objects`], [`audio`] | IFF and packed pictures; bobs, sprites and blocks; sound |
//! | [`amal`], [`menus`], [`interface`] | The three small languages |

pub mod amal;
pub mod audio;
pub mod banks;
pub mod bitmaps;
pub mod calendar;
pub mod cost;
pub mod desk;
pub mod drawing;
pub mod files;
mod glyphs;
pub mod images;
pub mod input;
pub mod interface;
pub mod kickstart;
pub mod memory;
pub mod menus;
pub mod objects;
pub mod palette;
pub mod pictures;
mod scanner;
pub mod screens;
pub mod text;
