//! A user's file, and what ffprobe finds in it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};

use super::process::{self, NotInstalled, options};
use crate::footage::Stream;

/// Some minutes of a video. Its timing is judged by these, so that a long film opens at once.
const PROBED_PACKETS: u32 = 10_000;
const NOT_VIDEO: &str = "it is not a picture or a video";

/// How a file is handed over. ffmpeg takes a picture's name with a `%` in it for the pattern of
/// many files, and the option against that is an error for every other kind of file.
#[derive(Clone, Copy, Debug)]
enum Naming {
    Plain,
    /// As standard input, so that the content alone decides.
    Hidden,
    /// For the pictures that only their ending identifies.
    OnePicture,
}

impl Naming {
    fn command(self, program: &str, reading: &str, path: &Path) -> Result<Command> {
        let mut command = process::command(program);
        options(&mut command, reading);
        match self {
            Self::Plain => command.arg("-i").arg(process::file(path)),
            Self::Hidden => options(&mut command, "-i file:/dev/stdin").stdin(File::open(path)?),
            Self::OnePicture => {
                options(&mut command, "-f image2 -pattern_type none -i").arg(process::file(path))
            }
        };
        Ok(command)
    }
}

#[derive(Clone, Debug)]
pub struct Input {
    pub path: PathBuf,
    pub stream: Stream,
    naming: Naming,
}

impl Input {
    pub fn probe(path: &Path) -> Result<Self> {
        let probe = |naming| Self::probe_as(path, naming);
        if !path.as_os_str().as_encoded_bytes().contains(&b'%') {
            return probe(Naming::Plain);
        }
        probe(Naming::Hidden).or_else(|_| probe(Naming::OnePicture)).or_else(|error| {
            // Where there is no /dev/stdin. A still found here would be some other file.
            probe(Naming::Plain).ok().filter(|input| !input.stream.is_still).ok_or(error)
        })
    }

    fn probe_as(path: &Path, naming: Naming) -> Result<Self> {
        let entries = Stream::ENTRIES;
        let reading =
            format!("-of json=c=1 -read_intervals %+#{PROBED_PACKETS} -show_entries {entries}");
        let report =
            process::output(&mut naming.command("ffprobe", &reading, path)?).map_err(|error| {
                if error.is::<NotInstalled>() { error } else { error.context(NOT_VIDEO) }
            })?;
        let report = serde_json::from_slice(&report).context("ffprobe's answer is not JSON")?;
        let stream = Stream::from_report(&report).ok_or_else(|| anyhow!(NOT_VIDEO))?;
        Ok(Self { path: path.to_owned(), stream, naming })
    }

    /// An ffmpeg command whose next output is the picture, with these options for reading it.
    pub(super) fn picture_command(&self, reading: &str) -> Result<Command> {
        let decoder = self.stream.alpha_decoder.map(|name| format!("-c:v {name}"));
        let mut command = self.command(&format!("{} {reading}", decoder.unwrap_or_default()))?;
        options(&mut command, &format!("-map 0:{}", self.stream.index));
        Ok(command)
    }

    /// An ffmpeg command that reads the file.
    pub(super) fn command(&self, reading: &str) -> Result<Command> {
        self.naming.command("ffmpeg", &format!("-nostdin {reading}"), &self.path)
    }

    /// Adds an output that reads stream `index` and keeps nothing.
    ///
    /// In MPEG-TS and its kin, ffmpeg counts time from the start of the streams in use. Picture
    /// and sound are decoded apart, so each must also use the other to have the same zero.
    pub(super) fn keep_in_step_with(&self, index: u64, command: &mut Command) {
        if self.stream.has_floating_start {
            options(command, &format!("-map 0:{index} -c copy -t 1 -f null -"));
        }
    }
}
