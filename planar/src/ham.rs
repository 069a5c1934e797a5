//! Hold-and-modify: each pixel either takes a palette colour, or changes one component of the last.

use fearless_simd::{Level, dispatch};

use crate::{Palette, PixelFormat, Rgb, vector};

/// A hold-and-modify mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ham {
    /// Two control bits over four data bits, which are repeated to make a component.
    Six,
    /// Two control bits over six data bits, whose top two are repeated to make a component.
    Eight,
}

impl Ham {
    /// Writes the colours of a run of pixels to `out`, until either runs out.
    ///
    /// `held` is the colour to the left of the run: colour 0 at the start of a row. The result is
    /// the last colour written, with which the row can be continued.
    pub fn decode(
        self,
        palette: &Palette,
        held: Rgb,
        indices: &[u8],
        format: PixelFormat,
        out: &mut [u8],
    ) -> Rgb {
        let (indices, out) = format.match_lengths(indices, out);
        let (is_ham8, entries) = (self == Self::Eight, palette.components());
        if dispatch!(Level::new(), simd => vector::colours::hold_and_modify(simd, is_ham8, entries, held, indices, format, out))
        {
            format.read(out, indices.len() - 1)
        } else {
            self.decode_plain(palette, held, indices, format, out)
        }
    }

    pub(crate) fn decode_plain(
        self,
        palette: &Palette,
        mut held: Rgb,
        indices: &[u8],
        format: PixelFormat,
        out: &mut [u8],
    ) -> Rgb {
        let colours = indices.iter().map(|&index| {
            held = self.next_colour(palette, held, index);
            held
        });
        format.write(colours, out);
        held
    }

    /// The colour after a run of pixels that is not shown.
    #[inline]
    pub fn skip(self, palette: &Palette, held: Rgb, indices: &[u8]) -> Rgb {
        indices.iter().fold(held, |held, &index| self.next_colour(palette, held, index))
    }

    #[inline]
    const fn data_bits(self) -> u8 {
        match self {
            Self::Six => 4,
            Self::Eight => 6,
        }
    }

    #[inline]
    fn next_colour(self, palette: &Palette, [red, green, blue]: Rgb, index: u8) -> Rgb {
        let bits = self.data_bits();
        let high = index << (8 - bits);
        let component = high | high >> bits;
        match index >> bits & 3 {
            0 => palette.get(high >> (8 - bits)),
            1 => [red, green, component],
            2 => [component, green, blue],
            _ => [red, component, blue],
        }
    }
}
