//! Rows of one colour.

use fearless_simd::{Level, dispatch};

use crate::{PixelFormat, Rgb, vector};

impl PixelFormat {
    /// Gives every pixel of `out` the same colour.
    pub fn fill(self, colour: Rgb, out: &mut [u8]) {
        if !dispatch!(Level::new(), simd => vector::colours::fill(simd, colour, self, out)) {
            self.write(std::iter::repeat(colour), out);
        }
    }
}
