//! Amiga bitplanes to chunky pixels and RGB, vectorised.
//!
//! Every function works on one row of pixels. A row goes from bitplanes to palette indices
//! ([`planes_to_chunky`]), and from there to bytes through a [`Palette`] or [`Ham`].
//!
//! ```
//! use planar::{Palette, PixelFormat, Rgb12, planes_to_chunky};
//!
//! let mut indices = [0; 2];
//! planes_to_chunky(&[&[0b1000_0000], &[0b1100_0000]], &mut indices);
//! assert_eq!(indices, [3, 2]);
//!
//! let palette: Palette = [0x000, 0xF00, 0x0F3, 0xFFF].map(Rgb12::new).into_iter().collect();
//! let mut rgb = [0; 6];
//! palette.look_up(&indices, PixelFormat::Rgb24, &mut rgb);
//! assert_eq!(rgb, [0xFF, 0xFF, 0xFF, 0x00, 0xFF, 0x33]);
//! ```

mod colour;
mod compare;
mod fill;
mod ham;
#[cfg(test)]
mod kernel_tests;
mod palette;
mod planes;
mod vector;

pub use colour::{PixelFormat, Rgb, Rgb12};
pub use compare::{differing_bytes, same_bytes};
pub use ham::Ham;
pub use palette::Palette;
pub use planes::{MAX_PLANES, chunky_to_planes, planes_to_chunky};
