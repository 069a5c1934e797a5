//! Pictures on their way to and from screens: IFF files, IFF animations and packed banks.

mod animation;
mod load;
mod packed;
mod save;

pub use animation::{FrameWalk, Playback, read_frames};
pub use load::{IffForm, STILL_CHUNKS};
pub use packed::{PackedScreen, SavedPicture, Unpacked, pack_bitmap};
pub use save::{part_as_iff, screen_as_iff};

use std::borrow::Cow;

use amos_vm::{ErrorCode, Result, Stop};

use crate::screens::Placement;

/// What the IFF keywords remember.
#[derive(Debug)]
pub struct Iff {
    /// Which chunks count: see `Mask Iff`.
    pub mask: i32,
    /// The delay of the last frame played, in frames.
    pub delay: u32,
    /// The `Iff Anim` that is under way.
    pub playback: Option<Playback>,
}

impl Default for Iff {
    fn default() -> Self {
        Self { mask: -1, delay: 0, playback: None }
    }
}

/// AMOS's error for a file that cannot be read.
fn iff_error(error: impl Into<iff_ilbm::Error>) -> Stop {
    let error = error.into();
    match error {
        iff_ilbm::Error::UnsupportedCompression(_) => ErrorCode::IFF_COMPRESSION_NOT_RECOGNISED,
        _ => ErrorCode::BAD_IFF_FORMAT,
    }
    .with(error)
}

/// A file without any PowerPacker wrapper.
pub fn uncrunched(file: &[u8]) -> Result<Cow<'_, [u8]>> {
    crunch::powerpacker::unpack(file).map_err(iff_error)
}

/// The first `N` big-endian words of `bytes`. Missing ones are 0.
fn words<const N: usize>(bytes: &[u8]) -> [u16; N] {
    std::array::from_fn(|index| {
        bytes.as_chunks().0.get(index).map_or(0, |&word| u16::from_be_bytes(word))
    })
}

impl Placement {
    fn from_words(words: [u16; 6]) -> Self {
        let [x, y, width, height, offset_x, offset_y] = words.map(u16::cast_signed);
        Self { x, y, width, height, offset_x, offset_y }
    }
}
