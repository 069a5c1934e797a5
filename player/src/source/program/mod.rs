//! An AMOS program as a frame source.

mod camera;
mod choice;
mod launch;
mod loaded;
mod picker;
mod playback;
mod poster;
mod rehearsal;
mod repeat;

use std::path::PathBuf;

use amos_runtime::Speed;

use super::FrameSource;
use crate::error::Result;
use crate::file::InputFile;
use crate::host::Host;
pub(crate) use camera::{Framing, drawn};
pub use choice::programs_in;
pub use launch::{Launch, Run};
pub use loaded::{Loaded, Selection};
pub use picker::Picker;
pub use playback::Playback;
pub(crate) use playback::inspection;

/// How a program runs.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The speed of the CPU.
    pub speed: Speed,
    /// The part of the raster to show. By default a PAL screen, grown so that no screen is cut.
    pub view: Option<ocs::Area>,
    /// The file of an input script.
    pub input: Option<PathBuf>,
    /// The first seed of `Rnd`.
    pub seed: u32,
    /// Whether it has only what an Amiga 500 would give it.
    pub is_strict: bool,
    /// Which program, and with which extensions.
    pub selection: Selection,
}

/// Opens a program, or the one on a disk.
pub fn open(file: &InputFile, options: &Options, host: &Host) -> Result<Box<dyn FrameSource>> {
    Ok(Box::new(Playback::new(Launch::from_file(file, options, host)?, options.view)?))
}
