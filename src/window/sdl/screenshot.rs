//! Saves the frame on show.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use player::export::write_png;
use player::frame::Scale;
use player::source::FrameSource;

use crate::output::Output;

/// Saves it in the current folder, under the first free number.
pub fn save(source: &dyn FrameSource) -> Result<PathBuf> {
    let mut names = (1..).map(|number: u32| PathBuf::from(format!("copperfall-{number:04}.png")));
    let path = names.find(|path| path.symlink_metadata().is_err()).context("no free name")?;
    let scale = Scale::squaring(source.format().pixel_aspect);
    let mut output = Output::new::<&Path>([]);
    output.write(&path, |file| Ok(write_png(file, source.frame(), scale)?))?;
    output.commit().map(|()| path)
}
