//! From a picture's bitplanes to indices and RGB.

use fearless_simd::{Level, dispatch};
use planar::{Ham, MAX_PLANES, Palette};

use crate::colours::EHB_REGISTERS;
use crate::header::plane_row_bytes;
use crate::{ColourMode, Picture, PixelFormat, Rgb};

impl Picture {
    /// Whether each pixel's colour is its [index](Self::indices) into the
    /// [palette](Self::palette): not in HAM, deep pictures or those whose palette changes by line.
    pub fn is_indexed(&self) -> bool {
        let mode = self.colour_mode();
        matches!(mode, ColourMode::Indexed | ColourMode::ExtraHalfBrite)
            && !self.has_line_palettes()
    }

    /// Whether a `SHAM`, `CTBL` or `PCHG` chunk changes the palette on the way down.
    pub fn has_line_palettes(&self) -> bool {
        !self.line_palettes.is_empty()
    }

    /// Those changes from the top down, each as its row, its register and its colour.
    pub fn line_colours(&self) -> impl Iterator<Item = (u16, u8, Rgb)> {
        self.line_palettes.changes()
    }

    /// The value of each pixel's first eight planes, row by row.
    pub fn indices(&self) -> Vec<u8> {
        self.channel(0, self.header.planes.into())
    }

    /// The picture at rest, three bytes a pixel.
    pub fn to_rgb(&self) -> Vec<u8> {
        self.to_pixels(PixelFormat::Rgb24)
    }

    /// [`Self::to_rgb`], but a deep picture is converted where it lies, in half the memory.
    pub fn into_rgb(mut self) -> Vec<u8> {
        if !matches!(self.colour_mode(), ColourMode::Rgb | ColourMode::Rgba) {
            return self.to_rgb();
        }
        let (width, line_bytes) = (usize::from(self.header.width), self.header.line_bytes());
        let mut deep = DeepRow::new(width);
        // A row of RGB is no longer than its planes, so it never reaches an unread line.
        for y in 0..usize::from(self.header.height) {
            deep.read(&self.body[y * line_bytes..]);
            deep.write(PixelFormat::Rgb24, &mut self.body[y * 3 * width..]);
        }
        self.body.truncate(3 * self.header.pixels());
        self.body
    }

    /// The picture at rest, four bytes a pixel. Transparent pixels keep their colour.
    pub fn to_rgba(&self) -> Vec<u8> {
        let mut rgba = self.to_pixels(PixelFormat::Rgba);
        let pixels = rgba.as_chunks_mut::<4>().0;
        for (pixel, alpha) in pixels.iter_mut().zip(self.alpha().unwrap_or_default()) {
            pixel[3] = alpha;
        }
        rgba
    }

    fn to_pixels(&self, format: PixelFormat) -> Vec<u8> {
        let mut pixels = vec![0; self.header.pixels() * format.bytes_per_pixel()];
        self.draw(&self.palette(), format, &mut pixels);
        pixels
    }

    /// Draws as many whole rows as `out` holds, all opaque, with the colours of
    /// [`Self::palette`] or [`Self::palette_at`].
    pub fn draw(&self, palette: &[Rgb], format: PixelFormat, out: &mut [u8]) {
        let width = usize::from(self.header.width);
        let rows = out.chunks_exact_mut((width * format.bytes_per_pixel()).max(1));
        let rows = self.lines().zip(rows);
        let ham = match self.colour_mode() {
            ColourMode::Rgb | ColourMode::Rgba => {
                let mut deep = DeepRow::new(width);
                for (line, row) in rows {
                    deep.read(line);
                    deep.write(format, row);
                }
                return;
            }
            ColourMode::Indexed | ColourMode::ExtraHalfBrite => None,
            ColourMode::Ham6 => Some(Ham::Six),
            ColourMode::Ham8 => Some(Ham::Eight),
        };
        let mut palette: Palette = palette.iter().copied().collect();
        let mut changes = self.line_palettes.replay();
        let half_brite = self.half_brite();
        let mut indices = vec![0; width];
        for (y, (line, row)) in rows.enumerate() {
            for (register, colour) in changes.down_to(y) {
                match half_brite {
                    None => palette.set(register, colour),
                    Some(halve) if usize::from(register) < EHB_REGISTERS => {
                        palette.set(register, colour);
                        palette.set(register + EHB_REGISTERS as u8, halve(colour));
                    }
                    Some(_) => {}
                }
            }
            read_planes(line, 0, self.header.planes.into(), &mut indices);
            match ham {
                Some(ham) => _ = ham.decode(&palette, palette.get(0), &indices, format, row),
                None => palette.look_up(&indices, format, row),
            }
        }
    }

    /// The value that up to eight planes from `first` give each pixel of the picture.
    pub(crate) fn channel(&self, first: usize, count: usize) -> Vec<u8> {
        let mut values = vec![0; self.header.pixels()];
        let rows = values.chunks_mut(usize::from(self.header.width).max(1));
        for (line, row) in self.lines().zip(rows) {
            read_planes(line, first, count, row);
        }
        values
    }
}

/// The value that up to eight planes from `first` give each pixel of one line.
fn read_planes(line: &[u8], first: usize, count: usize, values: &mut [u8]) {
    let row_bytes = plane_row_bytes(values.len()).max(1);
    let mut rows = line[first * row_bytes..].chunks(row_bytes);
    let planes: [&[u8]; MAX_PLANES] = std::array::from_fn(|_| rows.next().unwrap_or_default());
    planar::planes_to_chunky(&planes[..count.min(MAX_PLANES)], values);
}

/// One row of a deep picture, as its reds, its greens and its blues.
struct DeepRow([Vec<u8>; 3]);

impl DeepRow {
    fn new(width: usize) -> Self {
        Self(std::array::from_fn(|_| vec![0; width]))
    }

    fn read(&mut self, line: &[u8]) {
        for (number, channel) in self.0.iter_mut().enumerate() {
            read_planes(line, number * MAX_PLANES, MAX_PLANES, channel);
        }
    }

    fn write(&self, format: PixelFormat, row: &mut [u8]) {
        // The compiler vectorises these loops for each instruction set.
        dispatch!(Level::new(), _simd => match format {
            PixelFormat::Rgb24 => interleave::<3>(&self.0, row),
            PixelFormat::Rgba => interleave::<4>(&self.0, row),
        });
    }
}

/// Weaves red, green and blue into pixels of `N` bytes; a fourth byte is opaque alpha.
#[inline(always)]
fn interleave<const N: usize>([red, green, blue]: &[Vec<u8>; 3], row: &mut [u8]) {
    let colours = red.iter().zip(green).zip(blue);
    for (pixel, ((&r, &g), &b)) in row.as_chunks_mut::<N>().0.iter_mut().zip(colours) {
        pixel.copy_from_slice(&[r, g, b, u8::MAX][..N]);
    }
}
