//! The picture that the rain falls on.

mod exposure;

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch};
use planar::Rgb;
use rayon::prelude::*;

use crate::Error;
pub use exposure::{Exposure, Meter};

/// Rec. 709's weights for red, green and blue, out of 256.
const LUMA_WEIGHTS: [u16; 3] = [54, 183, 19];
const PIXELS_PER_TASK: usize = 1 << 16;

/// The bytes of one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// Brightness, which is all that the rain needs at amount 1.
    Grey,
    /// Red, green, blue.
    Rgb,
    /// Red, green, blue and straight alpha.
    Rgba,
}

/// A picture, or an empty stage for pure rain.
#[derive(Clone, Debug)]
pub struct Picture {
    width: usize,
    height: usize,
    channels: Channels,
    /// Empty for a grey picture.
    colour: Vec<u8>,
    /// Empty for an empty stage.
    luma: Vec<u8>,
    held_exposure: Option<Box<Exposure>>,
    /// Equal only between pictures that are the same.
    revision: u64,
}

impl Picture {
    /// The largest picture.
    pub const MAX_PIXELS: usize = 64_000_000;

    /// A black stage with no figure, on which the rain falls at full strength.
    pub fn empty(width: usize, height: usize) -> Result<Self, Error> {
        if !(1..=Self::MAX_PIXELS).contains(&width.saturating_mul(height)) {
            return Err(Error::Size { width, height });
        }
        Ok(Self {
            width,
            height,
            channels: Channels::Grey,
            colour: Vec::new(),
            luma: Vec::new(),
            held_exposure: None,
            revision: next_revision(),
        })
    }

    /// A picture whose bytes are all zero until [`Picture::fill`].
    pub fn new(width: usize, height: usize, channels: Channels) -> Result<Self, Error> {
        let empty = Self::empty(width, height)?;
        let colour_bytes = match channels {
            Channels::Grey => 0,
            Channels::Rgb => 3,
            Channels::Rgba => 4,
        };
        Ok(Self {
            channels,
            colour: vec![0; width * height * colour_bytes],
            luma: vec![0; width * height],
            ..empty
        })
    }

    /// Lets `write` replace the pixels: rows from the top, with no padding.
    pub fn fill<T>(&mut self, write: impl FnOnce(&mut [u8]) -> T) -> T {
        self.revision = next_revision();
        if self.channels == Channels::Grey {
            return write(&mut self.luma);
        }
        let result = write(&mut self.colour);
        match self.channels {
            Channels::Rgba => measure_luma::<4>(&self.colour, &mut self.luma),
            _ => measure_luma::<3>(&self.colour, &mut self.luma),
        }
        result
    }

    /// Keeps one exposure whatever it is filled with, so that a video does not flicker or pump.
    /// Otherwise a picture is exposed for its own pixels.
    pub fn hold_exposure(&mut self, exposure: Exposure) {
        (self.held_exposure, self.revision) = (Some(Box::new(exposure)), next_revision());
    }

    /// Its width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether it has alpha, which the rain then keeps.
    pub fn has_alpha(&self) -> bool {
        self.channels == Channels::Rgba
    }

    pub(crate) fn channels(&self) -> Channels {
        self.channels
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn exposure(&self) -> Exposure {
        self.held_exposure.as_deref().cloned().unwrap_or_else(|| {
            let mut meter = Meter::default();
            meter.add(self);
            meter.exposure()
        })
    }

    /// Its brightness alone.
    pub(crate) fn grey_copy(&self) -> Self {
        let (channels, luma, revision) = (Channels::Grey, self.luma.clone(), next_revision());
        Self { channels, colour: Vec::new(), luma, held_exposure: None, revision, ..*self }
    }

    pub(crate) fn has_figure(&self) -> bool {
        !self.luma.is_empty()
    }

    /// A row's brightness; empty on an empty stage.
    #[inline]
    pub(crate) fn luma_row(&self, y: usize) -> &[u8] {
        self.row_of(&self.luma, y)
    }

    /// A row's colour bytes; empty for a grey picture.
    #[inline]
    pub(crate) fn colour_row(&self, y: usize) -> &[u8] {
        self.row_of(&self.colour, y)
    }

    /// One pixel of a picture that has a figure.
    pub(crate) fn colour(&self, x: usize, y: usize) -> Rgb {
        let (row, bytes) = (self.colour_row(y), if self.has_alpha() { 4 } else { 3 });
        match self.channels {
            Channels::Grey => [self.luma_row(y)[x]; 3],
            _ => [0, 1, 2].map(|channel| row[x * bytes + channel]),
        }
    }

    #[inline]
    pub(crate) fn alpha(&self, x: usize, y: usize) -> u8 {
        match self.channels {
            Channels::Rgba => self.colour[(y * self.width + x) * 4 + 3],
            _ => u8::MAX,
        }
    }

    #[inline]
    fn row_of<'a>(&self, bytes: &'a [u8], y: usize) -> &'a [u8] {
        let length = bytes.len() / self.height;
        &bytes[y * length..][..length]
    }
}

fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(0);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}

fn measure_luma<const BYTES: usize>(colour: &[u8], luma: &mut [u8]) {
    let pixels = colour.as_chunks::<BYTES>().0.par_chunks(PIXELS_PER_TASK);
    let tasks = luma.par_chunks_mut(PIXELS_PER_TASK).zip(pixels);
    tasks.for_each(|(luma, pixels)| dispatch!(Level::new(), _simd => weigh(pixels, luma)));
}

#[inline(always)]
fn weigh<const BYTES: usize>(pixels: &[[u8; BYTES]], luma: &mut [u8]) {
    for (luma, pixel) in luma.iter_mut().zip(pixels) {
        let weighted = |channel: usize| u16::from(pixel[channel]) * LUMA_WEIGHTS[channel];
        *luma = ((weighted(0) + weighted(1) + weighted(2) + 128) >> 8) as u8;
    }
}
