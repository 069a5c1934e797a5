//! Why a picture cannot be read, changed or saved.

use super::ranges::BadRange;

/// Why a picture cannot be read, changed or saved.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Error {
    /// A format, or a variety of one, that has no decoder here. ffmpeg may have one.
    #[error("this kind of picture needs ffmpeg")]
    Foreign,
    #[error("the picture has no pixels")]
    Empty,
    #[error("{0}x{1} is more than the limit of 65535 pixels a side")]
    TooLong(u32, u32),
    #[error("a GIF holds 256 colours, and the picture has more; add --planes 8")]
    TooManyColours,
    #[error(transparent)]
    Range(#[from] BadRange),
    #[error(transparent)]
    Iff(#[from] iff_ilbm::Error),
    #[error(transparent)]
    Library(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(super) fn library(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Library(Box::new(error))
    }
}

impl From<image::ImageError> for Error {
    fn from(error: image::ImageError) -> Self {
        match error {
            image::ImageError::Unsupported(_) => Self::Foreign,
            _ => Self::library(error),
        }
    }
}

/// A result of this module.
pub type Result<T> = std::result::Result<T, Error>;
