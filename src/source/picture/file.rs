//! Opens a picture file for a command.

use anyhow::{Context, Result, bail, ensure};

use crate::ffmpeg;
use crate::file::{InputFile, Kind};
use crate::message;
use crate::picture::{Container, Error, Opened};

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
        Kind::Iff | Kind::Image => match Opened::read(&file.bytes) {
            Err(Error::Foreign) => through_ffmpeg(file),
            other => Ok(other?),
        },
        other => bail!("it is {}, not a picture", other.describe()),
    };
    read().with_context(|| format!("cannot read {}", file.path.display()))
}

fn through_ffmpeg(file: &InputFile) -> Result<Opened> {
    // ffmpeg opens it again, which a pipe does not allow.
    ensure!(file.path.is_file(), "this kind of picture must be in a plain file");
    let ffmpeg::Opened::Still(png) = ffmpeg::open(&file.path)? else {
        bail!("it is a video, which only `copperfall rain` takes");
    };
    let mut opened = Opened::read(&png)?;
    opened.facts.container = Container::Foreign;
    Ok(opened)
}
