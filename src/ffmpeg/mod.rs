//! Everything that starts `ffmpeg` or `ffprobe`, in ways that work from version 4.4 to 9.

mod container;
mod decode;
mod encode;
mod input;
mod process;
mod sound;
mod still;
mod survey;
mod video;

pub use container::Container;
pub use encode::{Encoder, Movie};
pub use input::Input;
pub use sound::{SoundFrom, SoundTrack};
pub use still::{Opened, open};
pub use video::{Request, VideoFile};
