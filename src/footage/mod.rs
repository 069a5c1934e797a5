//! What videos and camera pictures mean: their streams, timing, colours and tiles.
//!
//! Nothing here starts a program or opens a file; `ffmpeg` does that.

mod colour;
pub mod heif;
mod pace;
mod stream;
pub mod yuv;

pub use colour::{Colours, ToSrgb, stretch_studio_range};
pub use stream::Stream;
