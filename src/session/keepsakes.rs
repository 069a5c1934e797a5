//! Saves the frame on show, or the look, in the current folder under the first free number.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use player::export::write_png;
use player::live::Player;

use crate::output::Output;

pub fn screenshot(player: &mut Player) -> Result<PathBuf> {
    let (frame, scale) = player.screenshot()?;
    save("png", |file| Ok(write_png(file, frame.frame(), scale)?))
}

pub fn preset(text: &str) -> Result<PathBuf> {
    save("toml", |file| Ok(file.write_all(text.as_bytes())?))
}

fn save(ending: &str, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<PathBuf> {
    let name = |number: u32| PathBuf::from(format!("copperfall-{number:04}.{ending}"));
    let path = (1..).map(name).find(|path| path.symlink_metadata().is_err());
    let path = path.context("no free name")?;
    let mut output = Output::new::<&Path>([]);
    output.write(&path, |file| write(file))?;
    output.commit().map(|()| path)
}
