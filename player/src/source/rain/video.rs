//! Moving pictures, which the shell decodes.

use art::Picture;

use crate::error::Result;
use crate::rate::Rate;
use crate::source::Sound;

/// A video for the rain to fall on.
pub trait Video {
    /// Its frame rate, which is steady.
    fn rate(&self) -> Rate;

    /// How long it says that it lasts.
    fn seconds(&self) -> Option<f64>;

    /// Where its sound is.
    fn sound(&self) -> Sound;

    /// A frame, or `None` past the end. Most calls ask for the last frame again, or for the next.
    fn picture(&mut self, number: u64) -> Result<Option<&Picture>>;
}
