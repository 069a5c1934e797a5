//! What goes into an MP4 and a WebM, and which of the encoders for it this ffmpeg has.

use std::process::Command;

use anyhow::{Context, Result};

use super::process::{self, options};

const VP9: &str = "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -b:v 0 -crf 24";
const SURROUND: u8 = 6;

/// A video format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    WebM,
}

impl Container {
    /// Formats that browsers play and the encoders for them, the best first.
    pub(super) fn picture_codecs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Mp4 => &[
                ("H.264", "-c:v libx264 -preset veryfast -crf 16"),
                // It has no constant quality, but a narrow range of quantisers comes to the same.
                ("H.264", "-c:v libopenh264 -b:v 50M -qmin 16 -qmax 20"),
                ("VP9", VP9),
            ],
            Self::WebM => &[("VP9", VP9)],
        }
    }

    pub(super) fn sound_codecs(self) -> &'static [&'static str] {
        match self {
            Self::Mp4 => &["-c:a aac"],
            Self::WebM => &["-c:a libopus", "-c:a opus -strict experimental"],
        }
    }

    /// Always a count that has one standard layout, which every player knows.
    pub(super) fn sound_channels(self, own: u64) -> u8 {
        match (self, own) {
            (Self::Mp4, 1) => 1,
            (Self::Mp4, 3..) => SURROUND,
            _ => 2,
        }
    }

    pub(super) fn sound_kilobits(self, channels: u8) -> u32 {
        match (self, channels) {
            (Self::Mp4, SURROUND) => 384,
            (Self::Mp4, _) => 192,
            (Self::WebM, _) => 160,
        }
    }

    /// As `-f` names it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
        }
    }

    /// Without `-xerror`, older versions exit with 0 when the end of the file does not fit.
    pub(super) fn file_options(self) -> &'static str {
        match self {
            Self::Mp4 => "-xerror -f mp4 -movflags +faststart",
            Self::WebM => "-xerror -f webm",
        }
    }
}

/// Encodes so many zeros. Being listed is no proof: a build may list a stub for OpenH264.
pub(super) fn rehearse(command: &mut Command, bytes: usize) -> Result<()> {
    process::output_from(options(command, "-f null -"), &vec![0; bytes]).map(drop)
}

/// If none does, the error is that of the first.
pub(super) fn first_that_works<T>(choices: &[T], attempt: impl Fn(&T) -> Result<()>) -> Result<&T> {
    let (best, others) = choices.split_first().context("there is no encoder")?;
    match others {
        [] => Ok(best),
        _ => attempt(best)
            .map(|()| best)
            .or_else(|error| others.iter().find(|other| attempt(other).is_ok()).ok_or(error)),
    }
}
