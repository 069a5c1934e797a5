//! Everything that starts `ffmpeg` or `ffprobe`, in ways that work from version 4.4 to 9.

mod decode;
mod encode;
mod input;
mod process;
mod still;
mod survey;
mod video;

pub use encode::{Container, Encoder, Movie, SoundFrom};
pub use input::Input;
pub use still::{Opened, open};
pub use video::{Request, VideoFile};
