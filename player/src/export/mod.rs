//! Saves the frames of any source: prepare a [`Plan`], make a [`Sink`] for it, and run it.

mod animation;
mod apng;
mod bits;
mod crt;
mod fit;
mod gif;
mod plan;
mod ppm;
mod still;
mod timing;
mod wav;
mod webp;

use crate::error::Result;
use crate::frame::FrameRef;
use crate::rate::Rate;
pub use apng::apng;
pub use crt::on_monitor;
pub use fit::Fit;
pub use gif::gif;
pub use plan::{Exported, Plan};
pub use ppm::ppm;
pub use still::{pngs, write_png};
pub use wav::wav;
pub use webp::webp;

/// What an export makes, which decides its default frames and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// One picture.
    Still,
    /// A picture for each frame.
    Sequence,
    /// A silent file that plays.
    Animation,
    /// A video, with sound.
    Video,
    /// The sound alone.
    Sound,
}

/// Which frames to save, and how large.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The first frame. By default 0, or for a still the frame that stands for the source.
    pub start: Option<u64>,
    /// How many frames, of which there is always one. By default one seamless loop.
    pub frames: Option<u64>,
    /// Without `frames`: whole loops that last at least this long, or just so long with no loop.
    pub seconds: Option<f64>,
    /// The rate to save at. By default the source's, in which `start` is counted either way.
    pub rate: Option<Rate>,
    /// The width and height. By default the source's.
    pub size: Option<[u32; 2]>,
    /// How the source meets `size`. By default pixel art is contained, and anything else covers.
    pub fit: Option<Fit>,
    /// A whole enlargement, after `size`. By default 1, or 2 for pixel art as video with no `size`.
    pub scale: Option<u8>,
}

/// One output format.
pub trait Sink {
    /// Takes the next frame, not yet enlarged, with the sound since the last.
    fn push(&mut self, frame: FrameRef, samples: &[[i16; 2]]) -> Result<()>;

    /// Takes the sound that follows the last frame's.
    fn push_sound(&mut self, _samples: &[[i16; 2]]) -> Result<()> {
        Ok(())
    }

    /// Completes the output, and flushes it.
    fn finish(self: Box<Self>) -> Result<()>;
}
