//! Makes a floppy that boots a PAL Amiga straight into a colour-cycling picture, or a
//! [`DataDisk`] of files.
//!
//! ```
//! use iff_ilbm::{Crng, Header, Picture};
//!
//! let mut picture = Picture::from_pixels(Header::new(3, 1, 2), &[1, 2, 3])?;
//! picture.cmap = vec![[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]];
//! picture.ranges.push(Crng::new(1, 3, 10.0).into());
//!
//! let disk = floppy::Floppy::new(&picture, &picture.cycling(), 0)?;
//! assert_eq!(disk.adf.len(), 901_120);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod adf;
mod blocks;
mod copper;
mod data_disk;
mod error;
mod lines;
mod paints;
mod screen;
mod show;

use iff_ilbm::Picture;
use iff_ilbm::cycling::Cycling;

pub use data_disk::{DataDisk, DiskError, LONGEST_NAME};
pub use error::{Misfit, Rounding};
use paints::Paints;
pub use screen::Resolution;
use screen::Screen;

/// A bootable disk.
#[derive(Clone, Debug)]
pub struct Floppy {
    /// Its 880 KB, as an ADF file.
    pub adf: Vec<u8>,
    /// Where the Amiga's frames differ from those of [`Picture::draw`].
    pub roundings: Vec<Rounding>,
}

impl Floppy {
    /// A disk that plays `cycling` on `picture`, at 50 frames a second from frame `start`.
    pub fn new(picture: &Picture, cycling: &Cycling, start: u64) -> Result<Self, Misfit> {
        let paints = Paints::new(picture, cycling)?;
        let screen = Screen::new(picture, &paints)?;
        let copper_lists = lines::copper_lists(picture, &paints, &screen)?;
        let show = show::lay_out(&screen, &paints, &copper_lists, start)?;
        Ok(Self { adf: adf::bootable(&show), roundings: paints.roundings })
    }
}
