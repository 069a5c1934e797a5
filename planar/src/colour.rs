//! Colours, and their layout in a row of bytes.

/// A 24-bit colour: red, green, blue.
pub type Rgb = [u8; 3];

/// A colour as the chipset holds it: `$RGB`, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb12(u16);

impl Rgb12 {
    /// The colour in the low 12 bits of `value`.
    #[inline]
    pub const fn new(value: u16) -> Self {
        Self(value & 0xFFF)
    }

    /// The colour as `$RGB`.
    #[inline]
    pub const fn value(self) -> u16 {
        self.0
    }

    /// The high nibble of each component.
    #[inline]
    pub const fn from_rgb([red, green, blue]: Rgb) -> Self {
        Self((red as u16 >> 4) << 8 | (green as u16 >> 4) << 4 | blue as u16 >> 4)
    }

    /// The colour that is closest to one of 24 bits.
    pub fn nearest(colour: Rgb) -> Self {
        Self::from_rgb(colour.map(|value| ((u16::from(value) + 8) / 0x11 * 0x11) as u8))
    }

    /// Each nibble repeated, so that `$0F3` is `#00FF33`.
    #[inline]
    pub const fn to_rgb(self) -> Rgb {
        let [red, green_blue] = self.0.to_be_bytes();
        [red * 0x11, (green_blue >> 4) * 0x11, (green_blue & 0xF) * 0x11]
    }

    /// The colour's Extra Half-Brite twin: each nibble halved.
    #[inline]
    pub const fn half_brite(self) -> Self {
        Self(self.0 >> 1 & 0x777)
    }
}

impl From<Rgb12> for Rgb {
    #[inline]
    fn from(colour: Rgb12) -> Self {
        colour.to_rgb()
    }
}

/// How pixels are laid out in a row of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PixelFormat {
    /// Red, green, blue.
    #[default]
    Rgb24,
    /// Red, green, blue, and an alpha of 255.
    Rgba,
}

impl PixelFormat {
    /// The bytes that one pixel takes.
    #[inline]
    pub const fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgb24 => 3,
            Self::Rgba => 4,
        }
    }

    /// `indices` and `out`, cut to the number of pixels that both have.
    #[inline]
    pub(crate) fn match_lengths<'a, 'b>(
        self,
        indices: &'a [u8],
        out: &'b mut [u8],
    ) -> (&'a [u8], &'b mut [u8]) {
        let pixels = indices.len().min(match self {
            Self::Rgb24 => out.len() / 3,
            Self::Rgba => out.len() / 4,
        });
        (&indices[..pixels], &mut out[..pixels * self.bytes_per_pixel()])
    }

    /// The colour of one pixel of a row.
    #[inline]
    pub(crate) fn read(self, row: &[u8], pixel: usize) -> Rgb {
        std::array::from_fn(|component| row[pixel * self.bytes_per_pixel() + component])
    }

    /// Writes colours to `out` until either runs out.
    #[inline]
    pub(crate) fn write(self, colours: impl Iterator<Item = Rgb>, out: &mut [u8]) {
        match self {
            Self::Rgb24 => {
                for (pixel, colour) in out.as_chunks_mut().0.iter_mut().zip(colours) {
                    *pixel = colour;
                }
            }
            Self::Rgba => {
                for (pixel, [red, green, blue]) in out.as_chunks_mut().0.iter_mut().zip(colours) {
                    *pixel = [red, green, blue, u8::MAX];
                }
            }
        }
    }
}
