//! What can go wrong.

use std::io;
use std::path::PathBuf;

/// Why the rain cannot be set up or drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting was given a value that it cannot take.
    #[error("{setting} cannot be {value:?}: {reason}")]
    BadValue { setting: &'static str, value: String, reason: String },
    /// A preset file names a setting that does not exist.
    #[error("there is no setting {name:?}; the settings are {known}")]
    UnknownSetting { name: String, known: String },
    /// A preset file is not TOML.
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    /// A font file cannot be read.
    #[error("cannot read the font {}", path.display())]
    UnreadableFont { path: PathBuf, source: io::Error },
    /// A file is not a font.
    #[error("{} is not a TrueType or OpenType font", .0.display())]
    NotAFont(PathBuf),
    /// A font is neither installed nor a file.
    #[error("there is no font file or installed font family named {0:?}")]
    NoSuchFont(String),
    /// No font, built in or installed, has these characters.
    #[error("no font has {}", name_characters(.0))]
    MissingCharacters(Vec<char>),
    /// A picture has no pixels, or more than [`Picture::MAX_PIXELS`](crate::Picture::MAX_PIXELS).
    #[error("{width}x{height} is outside the limit of 1 to 64 million pixels")]
    Size { width: usize, height: usize },
    /// A frame's bytes do not match its size.
    #[error("an RGB frame of {width}x{height} cannot have {bytes} bytes")]
    FrameLength { width: usize, height: usize, bytes: usize },
    /// A listing cannot name this file.
    #[error("an Amiga cannot open a file named {0:?}: use Latin-1 letters, and no colon")]
    FileName(String),
}

fn name_characters(characters: &[char]) -> String {
    let name = |&character: &char| format!("{character:?} (U+{:04X})", u32::from(character));
    characters.iter().map(name).collect::<Vec<_>>().join(", ")
}
