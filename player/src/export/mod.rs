//! Saves the frames of any source: prepare a [`Plan`], make a [`Sink`] for it, and run it.

mod animation;
mod apng;
mod gif;
mod lzw;
mod plan;
mod ppm;
mod still;
mod wav;

use crate::error::Result;
use crate::frame::FrameRef;
pub use apng::apng;
pub use gif::gif;
pub use plan::{Exported, Goal, Plan};
pub use ppm::ppm;
pub use still::{pngs, write_png};
pub use wav::wav;

/// Which frames to save, and how large.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The first frame. By default 0, or for a still the frame that stands for the source.
    pub start: Option<u64>,
    /// How many frames, of which there is always one. By default one seamless loop.
    pub frames: Option<u64>,
    /// A whole enlargement. By default 1, or 2 for pixel art as video.
    pub scale: Option<u8>,
}

/// One output format.
pub trait Sink {
    /// Takes the next frame, not yet enlarged, with its sound.
    fn push(&mut self, frame: FrameRef, samples: &[[i16; 2]]) -> Result<()>;

    /// Completes the output, and flushes it.
    fn finish(self: Box<Self>) -> Result<()>;
}
