//! Opens what the rain falls on.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use player::file::Kind;
use player::picture::{self, Still};
use player::source::rain::{Backdrop, Sizing};
use player::work::portable;

use crate::ffmpeg::{self, Input, Opened, Request, VideoFile};
use crate::host;
use crate::message::{self, Usage};

pub fn open(path: Option<&Path>, request: Request) -> Result<Backdrop> {
    let Some(path) = path else {
        return Ok(Backdrop::blank(request.sizing)?);
    };
    let open = |content| -> Result<Backdrop> {
        let still = match content {
            Content::Still(still) => still,
            Content::Video(input) => {
                return Ok(Backdrop::Video(Box::new(VideoFile::new(input, request)?)));
            }
        };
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
    open(read(path)?).with_context(|| unreadable(path))
}

/// A picture, as a page holds it.
pub fn for_page(path: &Path) -> Result<Vec<u8>> {
    match read(path)? {
        Content::Still(still) => Ok(portable(still)?),
        Content::Video(_) => {
            Err(Usage(format!("a page holds a picture, and {} is a video", path.display())).into())
        }
    }
}

enum Content {
    Still(Still),
    Video(Input),
}

fn read(path: &Path) -> Result<Content> {
    let unreadable = || unreadable(path);
    let facts = path.metadata().with_context(unreadable)?;
    ensure!(facts.is_file(), "{} is not a plain file", path.display());
    ensure!(facts.len() > 0, "{} is empty", path.display());
    let still = match Kind::of(path, File::open(path).with_context(unreadable)?) {
        Some(Kind::Iff | Kind::Image) => decode_still(&host::read(path)?.bytes),
        _ => Ok(None),
    };
    let decode = || -> Result<Content> {
        let still = match still? {
            Some(still) => still,
            None => match ffmpeg::open(path)? {
                Opened::Still(png) => Still::read(&png)?,
                Opened::Video(input) => return Ok(Content::Video(input)),
            },
        };
        for warning in still.facts.warnings() {
            message::warn(format_args!("{}: {warning}", path.display()));
        }
        Ok(Content::Still(still))
    };
    decode().with_context(unreadable)
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// A picture that is for ffmpeg gives `None`.
fn decode_still(file: &[u8]) -> picture::Result<Option<Still>> {
    match Still::read(file) {
        Err(picture::Error::Foreign) => Ok(None),
        other => other.map(|still| (!still.is_film()).then_some(still)),
    }
}
