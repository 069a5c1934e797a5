//! An AMOS program as a frame source.

mod camera;
mod launch;
mod loaded;
mod options;
mod playback;
mod poster;
mod rehearsal;
mod repeat;
mod saves;
mod script;
mod snippet;

use amos_runtime::{Disk, Program, Sandbox};
use anyhow::Result;

use super::Source;
use crate::file::InputFile;
pub use launch::{Launch, Run};
pub use loaded::{Choice, Loaded};
pub use options::Options;
pub use playback::Playback;
pub use script::Script;
pub use snippet::snippet;

const RAIN_LISTING: &[u8] = include_bytes!("../../../demos/matrix.asc");
const RAIN_PICTURE: &[u8] = include_bytes!("../../../demos/matrix.iff");
/// 31 colours, four frames each.
const RAIN_LOOP_FRAMES: u64 = 124;

/// Opens a program, or the one on a disk.
pub fn open(file: &InputFile, options: &Options) -> Result<Box<dyn Source>> {
    Ok(Box::new(Playback::new(Launch::from_file(file, options)?, options.view)?))
}

/// The rain that plays when no file is named.
pub fn built_in_rain(options: &Options) -> Result<Box<dyn Source>> {
    let sandbox = Sandbox::in_memory([("matrix.iff", RAIN_PICTURE)]);
    let launch =
        Launch::new("the built-in rain".into(), Program::load(RAIN_LISTING)?, sandbox, options)?;
    Ok(Box::new(Playback::new(launch, options.view)?.after_first_turn(RAIN_LOOP_FRAMES)?))
}
