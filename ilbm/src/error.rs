//! What stops a file from being read, and what was recovered from.

use crate::ChunkId;

/// Why a file cannot be read, or a picture cannot be built.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The data does not start with a `FORM`, a `CAT` or a `LIST`.
    #[error("not an IFF file")]
    NotIff,
    /// The file holds something else, such as a sound.
    #[error("an IFF file of type {0}, not an ILBM, PBM, ACBM or ANIM picture")]
    NotAPicture(ChunkId),
    /// A chunk that the picture cannot do without is absent or cut short.
    #[error("the {0} chunk is missing or cut short")]
    MissingChunk(ChunkId),
    /// The number of planes is not 1 to 8, 24 or 32.
    #[error("{0} planes are not supported (1 to 8, 24 and 32 are)")]
    UnsupportedPlanes(u8),
    /// The header names an unknown compression.
    #[error("compression method {0} is not supported")]
    UnsupportedCompression(u8),
    /// An animation frame uses an unknown operation.
    #[error("ANIM operation {0} is not supported (5, 7 and 8 are)")]
    UnsupportedDelta(u8),
    /// The picture is past [`Limits::pixels`](crate::Limits::pixels).
    #[error("{width}x{height} is more than the limit of {limit} pixels")]
    TooLarge {
        /// The width that the header claims.
        width: u16,
        /// The height that the header claims.
        height: u16,
        /// The limit in force.
        limit: usize,
    },
    /// The header claims a large picture, of which the file holds next to nothing.
    #[error("the header claims {width}x{height} pixels, but the file holds only {rows} rows")]
    Hollow {
        /// The width that the header claims.
        width: u16,
        /// The height that the header claims.
        height: u16,
        /// The whole rows that are present.
        rows: usize,
    },
    /// An animation frame's data ends early.
    #[error("the DLTA chunk is damaged")]
    DamagedDelta,
    /// PowerPacker data ends early or refers outside itself.
    #[error("the PowerPacker data is damaged")]
    DamagedPowerPacker,
    /// PowerPacker data needs a password.
    #[error("the PowerPacker data is encrypted")]
    EncryptedPowerPacker,
    /// The pixels given for a new picture do not match its header.
    #[error("the header needs {expected} bytes of pixels, but {found} were given")]
    WrongPixelCount {
        /// The bytes that the header needs.
        expected: usize,
        /// The bytes given.
        found: usize,
    },
}

/// Damage that reading got past.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The pixel data ends early; the rest is colour 0.
    #[error("the picture is cut short: {rows} of {height} rows are whole")]
    ShortBody {
        /// The whole rows that are present.
        rows: usize,
        /// The rows that the header claims.
        height: u16,
    },
    /// The pixel data unpacks to well more than the picture, so it is probably garbled.
    #[error("the pixel data does not fit the picture's size and may be garbled")]
    LongBody,
    /// An optional chunk is malformed and has no effect.
    #[error("the {0} chunk is damaged and was ignored")]
    DamagedChunk(ChunkId),
    /// The animation stops before its last stored frame.
    #[error("the animation stops after {frames} frames: {cause}")]
    ShortAnimation {
        /// The frames that play.
        frames: usize,
        /// What is wrong with the next one.
        cause: Error,
    },
}

/// The result of this crate's operations.
pub type Result<T> = std::result::Result<T, Error>;

impl From<crunch::powerpacker::Error> for Error {
    fn from(error: crunch::powerpacker::Error) -> Self {
        match error {
            crunch::powerpacker::Error::Damaged => Self::DamagedPowerPacker,
            crunch::powerpacker::Error::Encrypted => Self::EncryptedPowerPacker,
        }
    }
}
