//! Opens a picture file for a command.

use anyhow::{Context, Result, bail};

use crate::file::{InputFile, Kind};
use crate::message;
use crate::picture::Opened;

/// Opens a picture to look at.
pub fn load(file: &InputFile) -> Result<Opened> {
    let opened = read(file)?;
    for warning in opened.facts.warnings() {
        message::warn(format_args!("{}: {warning}", file.path.display()));
    }
    Ok(opened)
}

/// Opens a picture without a word.
pub fn read(file: &InputFile) -> Result<Opened> {
    let read = || match file.kind {
        Kind::Iff | Kind::Image => Ok(Opened::read(&file.bytes)?),
        other => bail!("it is {}, not a picture", other.describe()),
    };
    read().with_context(|| format!("cannot read {}", file.path.display()))
}
