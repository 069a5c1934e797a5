//! Opens the source that the command line names.

use std::path::Path;

use amos_runtime::{Program, Sandbox};
use anyhow::Result;
use player::host::Host;
use player::source::program::{Launch, Playback};
use player::source::{self, FrameSource};

use crate::options::Options;

const RAIN_LISTING: &[u8] = include_bytes!("../demos/matrix.asc");
pub const RAIN_PICTURE: &[u8] = include_bytes!("../demos/matrix.iff");
/// What the listing's `Shift Down` does to the picture.
pub const RAIN_RANGE: &str = "1-31@-12.5";

/// Opens a file, or the built-in rain if there is none.
pub fn file_or_rain(
    path: Option<&Path>,
    options: &Options,
    host: &Host,
) -> Result<Box<dyn FrameSource>> {
    let file = path.map(|path| host.read(path)).transpose()?;
    options.check(file.as_ref())?;
    let options = options.for_player();
    if let Some(file) = file {
        return Ok(source::open(&file, &options, host)?);
    }
    let (program, sandbox) =
        (Program::load(RAIN_LISTING)?, Sandbox::in_memory([("matrix.iff", RAIN_PICTURE)]));
    let launch = Launch::new("the built-in rain".into(), program, sandbox, &options.program, host)?;
    Ok(Box::new(Playback::new(launch, options.program.view)?.within_its_loop()?))
}
