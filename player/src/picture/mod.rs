//! Picture files of every kind, from bytes to bytes. What goes wrong or is lost comes back as data.

pub mod convert;
mod error;
mod grafx2;
mod heif;
mod import;
mod notes;
mod open;
pub mod ranges;
pub mod reduce;
pub mod save;
mod screen;

pub use error::{Error, Result};
pub use heif::is_heif;
pub(crate) use import::recognises;
pub use notes::{Container, Damage, Facts, Loss};
pub(crate) use open::is_iff;
pub use open::{Opened, Still, open_each};
pub(crate) use screen::mark_resolution;

const MAX_COLOURS: usize = 256;
/// A file may store more, but each costs time in every frame.
const MAX_RANGES_READ: usize = 256;
/// The second of the day at which a scene with a [day](Facts::day) is opened.
pub const NOON: u32 = 12 * 3600;

/// The fewest planes that tell so many colours apart.
pub(crate) fn planes_for(colours: usize) -> u8 {
    colours.max(2).next_power_of_two().ilog2() as u8
}

/// How many colours a palette needs for these pixel values.
pub(crate) fn colours_needed(indices: &[u8]) -> usize {
    indices.iter().copied().max().map_or(0, usize::from) + 1
}

/// Whether a format with only clear and opaque pixels shows one of this opacity.
pub(crate) fn is_shown(alpha: u8) -> bool {
    alpha > u8::MAX / 2
}

pub(crate) fn is_half_transparent(alpha: u8) -> bool {
    alpha != 0 && alpha != u8::MAX
}
