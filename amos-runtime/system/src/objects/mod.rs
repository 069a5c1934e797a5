//! What moves over a screen or is pasted on it: bobs, sprites, icons and blocks.

mod blocks;
mod bobs;
mod channels;
mod collisions;
mod pointer;
mod sprites;
mod stamp;
mod updates;

pub use blocks::{BlockKind, Blocks};
pub use bobs::{BOBS_IN_AMOS, Bobs, Erasure};
pub use collisions::{Collisions, Mover, Scene};
pub use sprites::{DEFAULT_BUFFER_LINES, SPRITES, Sprites};
pub use stamp::{Blend, Stamp, grab};
pub use updates::Updates;

/// Where a bob's or a sprite's hot spot is, and which image it shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    pub x: i16,
    pub y: i16,
    pub image: i16,
}

impl Pose {
    /// Changes what is given.
    pub fn set(&mut self, x: Option<i32>, y: Option<i32>, image: Option<i32>) {
        for (field, value) in [(&mut self.x, x), (&mut self.y, y), (&mut self.image, image)] {
            *field = value.map_or(*field, |value| value as i16);
        }
    }
}
