//! Why something cannot be opened, played or exported.

use std::path::{Path, PathBuf};

use amos_runtime::{BuildError, Diagnostic, LoadError, MountError};

use crate::bank_error::Unfit;
use crate::picture::ranges::BadRange;
use crate::{picture, script};

/// A result of this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure. The whole message is its own text and that of each [`source`](std::error::Error::source).
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {}", path.display())]
    Unreadable { path: PathBuf, source: Box<dyn std::error::Error + Send + Sync> },
    #[error("{} is empty", .0.display())]
    EmptyFile(PathBuf),
    #[error(
        "{} is not a picture (IFF, PNG, GIF, JPEG, WebP and others), an AMOS program or bank, or \
         a disk (ADF, HDF, ZIP or LHA)",
        .0.display()
    )]
    UnknownFile(PathBuf),
    #[error("{} is over {megabytes} MB, the limit for {kind}", path.display())]
    FileTooLarge { path: PathBuf, megabytes: u64, kind: &'static str },
    #[error("it is {0}, not a picture")]
    NotAPicture(&'static str),
    #[error("{name} is {kind}, not an AMOS program")]
    NotAProgram { name: String, kind: &'static str },
    #[error("{} is an AMOS bank, which cannot be played; try `copperfall info`", .0.display())]
    Bank(PathBuf),
    #[error("{} is {kind}, not an AMOS bank; `copperfall bank` makes one", path.display())]
    NotABank { path: PathBuf, kind: &'static str },
    #[error("{} holds no banks", .0.display())]
    NoBanks(PathBuf),
    #[error("cannot make a bank of {}", path.display())]
    Unfit { path: PathBuf, source: Unfit },
    #[error("cannot build {name}")]
    Build { name: String, source: BuildError },
    #[error("cannot cycle {}", path.display())]
    Cycle { path: PathBuf, source: BadRange },
    #[error("--time is for Living Worlds scenes, and {} has one palette", .0.display())]
    NoDay(PathBuf),
    #[error("{} does not fit a floppy: {misfit}", path.display())]
    BeyondFloppy { path: PathBuf, misfit: floppy::Misfit },
    #[error("{} is an animation, and a floppy shows one picture", .0.display())]
    AnimationOnFloppy(PathBuf),

    #[error("{0} holds no AMOS program")]
    NoProgram(String),
    #[error(
        "{disk} holds no AMOS source; {name} is a compiled AMOS program, which needs a real Amiga"
    )]
    OnlyCompiled { disk: String, name: String },
    #[error("{disk} holds no program called {wanted}")]
    NoSuchProgram { disk: String, wanted: String },
    #[error(
        "{disk} holds {} programs; choose one with --program NAME:\n  {}",
        names.len(),
        names.join("\n  ")
    )]
    SeveralPrograms { disk: String, names: Vec<String> },
    #[error("{name}")]
    Load { name: String, source: LoadError },
    #[error("{}", path.display())]
    Script { path: PathBuf, source: script::Error },
    #[error("{name}: {fault}")]
    Program { name: String, fault: Box<Diagnostic>, missing: Option<Box<Missing>> },
    #[error("{name} shows no loop within {seconds} seconds; give the length with --frames")]
    NoLoop { name: String, seconds: f64 },
    #[error("{name} makes no sound within {seconds} seconds; give the length with --frames")]
    NoSound { name: String, seconds: f64 },
    #[error("{name} still sounds after {seconds} seconds; give the length with --frames")]
    EndlessSound { name: String, seconds: f64 },

    #[error("the video is shorter than --loop")]
    VideoTooShort,
    #[error("keyframes need a length: give --frames or --loop")]
    KeyframesWithoutLength,

    #[error("a .png holds one frame; use name-%04d.png or .apng for more")]
    StillOfSeveralFrames,
    #[error("the input ends before frame {0}")]
    EndsBefore(u64),
    #[error("the picture changes size after {0} frames")]
    ChangesSize(u64),
    /// After [`guess_size`](crate::source::FrameSource::guess_size), the export must begin again.
    #[error("a later frame needs a larger size")]
    Outgrown,
    #[error("{0}x{1} is over the limit of 64 million pixels a frame")]
    FrameTooLarge(usize, usize),
    #[error("{0}x{1} is too large for GIF, which allows 65535 pixels a side")]
    TooLargeForGif(usize, usize),
    #[error("{0}x{1} is too large for WebP, which allows 16383 pixels a side")]
    TooLargeForWebP(usize, usize),
    #[error("a .webp file holds 4 GB at most")]
    TooLongForWebP,
    #[error("only a program makes sound")]
    Silent,
    #[error("a .wav file holds {0} hours at most")]
    TooLongForWav(f64),
    /// A failure of an export's output, and not of its source.
    #[error(transparent)]
    Sink(Box<Error>),

    #[error("{} holds no AMOS program or picture", .0.display())]
    NothingToPlay(PathBuf),
    #[error("a page has only the built-in font: no --font, and no characters that it lacks")]
    FontOnPage,
    #[error("the files of a page may hold {0} MB together")]
    TooLargeForPage(usize),
    #[error("the browser's player is damaged, or of another version; `scripts/web` builds it")]
    BadKit,
    #[error("it is not a ZIP file of saves")]
    NotSaves,

    #[error("there are no frames to show")]
    NoFrames,
    #[error("this window cannot open other files")]
    NoPlaylist,
    #[error("end the name in .iff, .png or .gif, which hold ranges")]
    HoldsNoRanges,
    #[error(transparent)]
    WouldLose(picture::Loss),
    #[error("--record needs a program")]
    NothingToRecord,

    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Picture(#[from] picture::Error),
    #[error(transparent)]
    Rain(#[from] art::Error),
    #[error(transparent)]
    Mount(#[from] MountError),
    /// A failure of a library that makes or encodes frames.
    #[error(transparent)]
    Library(Box<dyn std::error::Error + Send + Sync>),
    /// A failure in one of the shell's own traits.
    #[error(transparent)]
    Host(Box<dyn std::error::Error + Send + Sync>),
}

/// A file for want of which a program has stopped.
#[derive(Debug)]
pub struct Missing {
    /// The program's own file.
    pub program: PathBuf,
    /// As the program wrote it, in Latin-1.
    pub path: Vec<u8>,
}

impl Error {
    /// Wraps a failure of the shell.
    pub fn host(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Host(error.into())
    }

    /// Names the file that could not be read.
    pub fn unreadable(
        path: &Path,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self::Unreadable { path: path.to_owned(), source: cause.into() }
    }

    pub(crate) fn library(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Library(error.into())
    }

    /// Whether the options are at fault, and not a file.
    pub fn is_misuse(&self) -> bool {
        matches!(
            self,
            Self::Cycle { .. }
                | Self::NoDay(_)
                | Self::KeyframesWithoutLength
                | Self::StillOfSeveralFrames
                | Self::NothingToRecord
        )
    }
}

macro_rules! from_libraries {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::library(error)
            }
        }
    )*};
}

from_libraries!(gif::EncodingError, png::EncodingError, hound::Error, std::num::TryFromIntError);
