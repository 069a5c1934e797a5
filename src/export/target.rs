//! Tells the output format from the output's name.

use std::path::{Path, PathBuf};

use player::export::Goal;

use crate::ffmpeg::Container;
use crate::message::Usage;
use crate::output::Numbered;

/// Where an export goes, and in what format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Stdout,
    Png(PathBuf),
    Sequence(Numbered),
    Gif(PathBuf),
    Apng(PathBuf),
    WebP(PathBuf),
    Video(PathBuf, Container),
    Wav(PathBuf),
}

impl Target {
    /// Reads the value of `-o`.
    pub fn parse(path: &Path) -> Result<Self, Usage> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let file = path.to_owned();
        Ok(match ending.to_str() {
            _ if path == "-" => Self::Stdout,
            Some("png") => Numbered::parse(path).map_or(Self::Png(file), Self::Sequence),
            Some("gif") => Self::Gif(file),
            Some("apng") => Self::Apng(file),
            Some("webp") => Self::WebP(file),
            Some("mp4") => Self::Video(file, Container::Mp4),
            Some("webm") => Self::Video(file, Container::WebM),
            Some("wav") => Self::Wav(file),
            _ => {
                let known = ".png, .gif, .apng, .webp, .mp4, .webm, .wav, .adf or .html, or give - for standard output";
                return Err(Usage(format!(
                    "cannot tell the format of {}: end it in {known}",
                    path.display()
                )));
            }
        })
    }

    pub(super) fn goal(&self) -> Goal {
        match self {
            Self::Png(_) => Goal::Still,
            Self::Stdout | Self::Sequence(_) => Goal::Sequence,
            Self::Gif(_) | Self::Apng(_) | Self::WebP(_) => Goal::Animation,
            Self::Video(..) => Goal::Video,
            Self::Wav(_) => Goal::Sound,
        }
    }

    /// The file that is written, or the first of them.
    pub(super) fn file(&self) -> Option<PathBuf> {
        match self {
            Self::Stdout => None,
            Self::Sequence(names) => Some(names.path(0)),
            Self::Png(path)
            | Self::Gif(path)
            | Self::Apng(path)
            | Self::WebP(path)
            | Self::Video(path, _)
            | Self::Wav(path) => Some(path.clone()),
        }
    }
}
