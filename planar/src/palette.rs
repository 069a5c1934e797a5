//! Palette look-up.

use fearless_simd::{Level, dispatch};

use crate::{PixelFormat, Rgb, Rgb12, vector};

const ENTRIES: usize = 256;
const HALF_BRITE_BASE: u8 = 32;

/// Up to 256 colours, arranged for fast look-up. Entries that were never set are black.
///
/// Collect one from [`Rgb`] or [`Rgb12`] values.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Palette {
    /// All the reds, greens and blues, for vector code.
    components: [[u8; ENTRIES]; 3],
    /// The same colours as RGBA, for plain code.
    colours: [[u8; 4]; ENTRIES],
    /// Entries from here on have never been set.
    used: usize,
}

impl Default for Palette {
    fn default() -> Self {
        Self { components: [[0; ENTRIES]; 3], colours: [[0, 0, 0, u8::MAX]; ENTRIES], used: 0 }
    }
}

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        self.colours == other.colours
    }
}

impl Eq for Palette {}

impl<Colour: Into<Rgb>> FromIterator<Colour> for Palette {
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Self {
        let mut palette = Self::default();
        for (index, colour) in (0..=u8::MAX).zip(colours) {
            palette.set(index, colour.into());
        }
        palette
    }
}

impl Palette {
    /// One colour.
    #[inline]
    pub fn get(&self, index: u8) -> Rgb {
        let [red, green, blue, _] = self.colours[usize::from(index)];
        [red, green, blue]
    }

    /// Changes one colour.
    #[inline]
    pub fn set(&mut self, index: u8, colour: Rgb) {
        let (index, [red, green, blue]) = (usize::from(index), colour);
        self.colours[index] = [red, green, blue, u8::MAX];
        for (entries, component) in self.components.iter_mut().zip(colour) {
            entries[index] = component;
        }
        self.used = self.used.max(index + 1);
    }

    /// Makes colours 32 to 63 the Extra Half-Brite twins of colours 0 to 31.
    ///
    /// A 12-bit colour has each nibble halved, as on OCS. A finer one has each byte halved.
    pub fn derive_half_brite(&mut self) {
        let is_12_bit = |colour| Rgb12::from_rgb(colour).to_rgb() == colour;
        let all_12_bit = (0..HALF_BRITE_BASE).all(|index| is_12_bit(self.get(index)));
        for index in 0..HALF_BRITE_BASE {
            let colour = self.get(index);
            let twin = if all_12_bit {
                Rgb12::from_rgb(colour).half_brite().to_rgb()
            } else {
                colour.map(|component| component / 2)
            };
            self.set(HALF_BRITE_BASE + index, twin);
        }
    }

    /// Writes the colour of each index to `out`, until either runs out.
    pub fn look_up(&self, indices: &[u8], format: PixelFormat, out: &mut [u8]) {
        let (indices, out) = format.match_lengths(indices, out);
        if !dispatch!(Level::new(), simd => vector::colours::look_up(simd, self.components(), self.used(), indices, format, out))
        {
            self.look_up_plain(indices, format, out);
        }
    }

    /// `out` must be the size of `indices` in `format`.
    pub(crate) fn look_up_plain(&self, indices: &[u8], format: PixelFormat, out: &mut [u8]) {
        let rgba = |index: u8| self.colours[usize::from(index)];
        match format {
            PixelFormat::Rgba => {
                for (pixel, &index) in out.as_chunks_mut().0.iter_mut().zip(indices) {
                    *pixel = rgba(index);
                }
            }
            PixelFormat::Rgb24 => {
                let ((groups, last), (out, last_out)) =
                    (indices.as_chunks::<8>(), out.as_chunks_mut::<24>());
                for (group, out) in groups.iter().zip(out) {
                    // One store a pixel: each alpha is overwritten by the next red.
                    for pixel in 0..7 {
                        out[3 * pixel..][..4].copy_from_slice(&rgba(group[pixel]));
                    }
                    out[21..].copy_from_slice(&self.get(group[7]));
                }
                format.write(last.iter().map(|&index| self.get(index)), last_out);
            }
        }
    }

    #[inline]
    pub(crate) fn components(&self) -> &[[u8; ENTRIES]; 3] {
        &self.components
    }

    #[inline]
    pub(crate) fn used(&self) -> usize {
        self.used
    }
}
