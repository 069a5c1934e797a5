//! Turns a frame into a palette and colour numbers.

use quantette::PaletteSize;
use quantette::color_map::IndexedColorMap;
use quantette::deps::palette::{Srgb, cast};
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::frame::{FrameRef, Layout};

pub const MAX_COLOURS: usize = 256;
/// Sparse enough that a colour is nearly always in the first slot tried.
const SLOT_BITS: u32 = 12;

pub struct Indexed {
    /// RGBA.
    pub palette: Vec<[u8; 4]>,
    pub indices: Vec<u8>,
}

impl Indexed {
    /// The frame's own colours, if it has no more than 256.
    pub fn exact(frame: FrameRef) -> Option<Self> {
        match frame.layout {
            Layout::Rgb => Self::collect(
                frame.pixels.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, u8::MAX]),
            ),
            Layout::Rgba => Self::collect(frame.pixels.as_chunks().0.iter().copied()),
        }
    }

    fn collect(pixels: impl ExactSizeIterator<Item = [u8; 4]> + Clone) -> Option<Self> {
        // Open addressing: this runs once per pixel, where `HashMap` costs several times as much.
        // A free slot has the first colour, so a hit takes one comparison.
        let mut palette = Vec::from_iter(pixels.clone().next());
        let free = palette.first().copied().map_or(0, u32::from_le_bytes);
        let (mut keys, mut numbers) = ([free; 1 << SLOT_BITS], [0; 1 << SLOT_BITS]);
        let mut indices = vec![0; pixels.len()];
        for (index, colour) in indices.iter_mut().zip(pixels) {
            let key = u32::from_le_bytes(colour);
            let mut slot = (key.wrapping_mul(0x9E37_79B1) >> (u32::BITS - SLOT_BITS)) as usize;
            while keys[slot] != key {
                std::hint::cold_path();
                if keys[slot] == free {
                    (keys[slot], numbers[slot]) = (key, u8::try_from(palette.len()).ok()?);
                    palette.push(key.to_le_bytes());
                } else {
                    slot = (slot + 1) % keys.len();
                }
            }
            *index = numbers[slot];
        }
        Some(Self { palette, indices })
    }

    /// The nearest 255 colours, which leaves a number for transparency.
    ///
    /// There is no dithering, which would crawl from frame to frame.
    pub fn reduce(
        pixels: &[[u8; 3]],
    ) -> Result<Self, impl std::error::Error + Send + Sync + use<>> {
        let colours: &[Srgb<u8>] = cast::from_array_slice(pixels);
        let histogram = WuU8x3::run_slice(colours, BinnerU8x3::<32, 64, 32>::new());
        histogram.map(|histogram| {
            let map = histogram.color_map(PaletteSize::from_u8_clamped(u8::MAX));
            let opaque = |colour: &Srgb<u8>| [colour.red, colour.green, colour.blue, u8::MAX];
            let palette = map.palette().iter().map(opaque).collect();
            Self { palette, indices: map.map_to_indices(colours) }
        })
    }

    /// The palette as red, green and blue bytes.
    pub fn rgb_table(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
    }
}
