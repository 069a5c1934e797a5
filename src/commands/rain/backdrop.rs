//! Opens what the rain falls on.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use player::file::Kind;
use player::picture::{self, Still};
use player::source::rain::{Backdrop, Sizing};

use crate::ffmpeg::{self, Opened, Request, VideoFile};
use crate::{host, message};

pub fn open(path: Option<&Path>, request: Request) -> Result<Backdrop> {
    let Some(path) = path else {
        return Ok(Backdrop::blank(request.sizing)?);
    };
    let unreadable = || format!("cannot read {}", path.display());
    let facts = path.metadata().with_context(unreadable)?;
    ensure!(facts.is_file(), "{} is not a plain file", path.display());
    ensure!(facts.len() > 0, "{} is empty", path.display());
    let still = match Kind::of(path, File::open(path).with_context(unreadable)?) {
        Some(Kind::Iff | Kind::Image) => decode_still(&host::read(path)?.bytes),
        _ => Ok(None),
    };
    let open = || -> Result<Backdrop> {
        let still = match still? {
            Some(still) => still,
            None => match ffmpeg::open(path)? {
                Opened::Still(png) => Still::read(&png)?,
                Opened::Video(input) => {
                    return Ok(Backdrop::Video(Box::new(VideoFile::new(input, request)?)));
                }
            },
        };
        for warning in still.facts.warnings() {
            message::warn(format_args!("{}: {warning}", path.display()));
        }
        let own = [still.image.width(), still.image.height()];
        if let (Sizing::Playable, size @ [width, height]) =
            (request.sizing, request.sizing.apply(own))
            && size != own
        {
            message::note(format_args!(
                "writing {width}x{height}, which phones can play; --size sets another size"
            ));
        }
        Ok(Backdrop::still(still.image, request.sizing, request.focus)?)
    };
    open().with_context(unreadable)
}

/// A picture that is for ffmpeg gives `None`.
fn decode_still(file: &[u8]) -> picture::Result<Option<Still>> {
    match Still::read(file) {
        Err(picture::Error::Foreign) => Ok(None),
        other => other.map(|still| (!still.is_film()).then_some(still)),
    }
}
