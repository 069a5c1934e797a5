//! One picture as sources hand it out.

use std::ops::Range;

/// How a pixel lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Red, green, blue. Reaches `-o -` and ffmpeg without a copy.
    Rgb,
    /// Red, green, blue and straight alpha. Formats without alpha show it over black.
    Rgba,
}

impl Layout {
    /// The size of a pixel.
    pub const fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }
}

/// A borrowed picture: rows from the top, with no padding.
#[derive(Clone, Copy)]
pub struct FrameRef<'a> {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// How a pixel lies in memory.
    pub layout: Layout,
    /// All the rows.
    pub pixels: &'a [u8],
}

impl<'a> FrameRef<'a> {
    /// The size of a row.
    pub fn row_bytes(&self) -> usize {
        self.width * self.layout.bytes_per_pixel()
    }

    /// The rows, from the top.
    pub fn rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a [u8]> + ExactSizeIterator + Clone + use<'a> {
        self.pixels.chunks_exact(self.row_bytes())
    }

    /// A copy that outlives the source's next frame.
    pub fn to_buf(self) -> FrameBuf {
        FrameBuf {
            width: self.width,
            height: self.height,
            layout: self.layout,
            pixels: self.pixels.to_vec(),
        }
    }

    /// A copy of the part within `area`.
    pub fn crop(self, area: &Area) -> FrameBuf {
        let size = self.layout.bytes_per_pixel();
        let rows = self.rows().skip(area.rows.start).take(area.rows.len());
        let parts: Vec<_> =
            rows.map(|row| &row[area.columns.start * size..area.columns.end * size]).collect();
        FrameBuf {
            width: area.columns.len(),
            height: area.rows.len(),
            layout: self.layout,
            pixels: parts.concat(),
        }
    }

    /// The frame over black, converted into `scratch` unless it is RGB already.
    pub fn to_rgb(self, scratch: &'a mut Vec<u8>) -> Self {
        if self.layout == Layout::Rgb {
            return self;
        }
        scratch.resize(self.width * self.height * 3, 0);
        let sources = self.pixels.as_chunks::<4>().0;
        for (rgb, &[red, green, blue, alpha]) in
            scratch.as_chunks_mut::<3>().0.iter_mut().zip(sources)
        {
            *rgb = match alpha {
                u8::MAX => [red, green, blue],
                _ => [red, green, blue]
                    .map(|level| ((u16::from(level) * u16::from(alpha) + 127) / 255) as u8),
            };
        }
        Self { layout: Layout::Rgb, pixels: scratch, ..self }
    }

    /// The frame with every pixel repeated, drawn into `scratch` unless `scale` is one.
    pub fn enlarge(self, scale: Scale, scratch: &'a mut Vec<u8>) -> Self {
        if scale == Scale::ONE {
            return self;
        }
        match self.layout {
            Layout::Rgb => scale.apply::<3>(self.pixels, self.width, scratch),
            Layout::Rgba => scale.apply::<4>(self.pixels, self.width, scratch),
        }
        Self { width: self.width * scale.x, height: self.height * scale.y, pixels: scratch, ..self }
    }
}

/// A frame that owns its pixels.
pub struct FrameBuf {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// How a pixel lies in memory.
    pub layout: Layout,
    /// All the rows.
    pub pixels: Vec<u8>,
}

impl FrameBuf {
    /// Borrows it.
    pub fn frame(&self) -> FrameRef<'_> {
        FrameRef {
            width: self.width,
            height: self.height,
            layout: self.layout,
            pixels: &self.pixels,
        }
    }
}

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// Counted from the left.
    pub columns: Range<usize>,
    /// Counted from the top.
    pub rows: Range<usize>,
}

impl Area {
    /// All of a picture of this size.
    pub fn whole(width: usize, height: usize) -> Self {
        Self { columns: 0..width, rows: 0..height }
    }

    /// From a corner and a size.
    pub fn at(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self { columns: left..left + width, rows: top..top + height }
    }

    /// The smallest area outside which two pictures are the same; one pixel if they are all over.
    pub fn of_change<T>(
        before: &[T],
        after: &[T],
        width: usize,
        same: impl Fn(&T, &T) -> bool,
    ) -> Self {
        let mut area: Option<Self> = None;
        for (y, (old, new)) in before.chunks_exact(width).zip(after.chunks_exact(width)).enumerate()
        {
            let changes = || old.iter().zip(new).map(|(old, new)| !same(old, new));
            let Some(left) = changes().position(|changed| changed) else {
                continue;
            };
            let right = changes().rposition(|changed| changed).unwrap_or(left) + 1;
            let area = area.get_or_insert(Self { columns: left..right, rows: y..y });
            area.columns = area.columns.start.min(left)..area.columns.end.max(right);
            area.rows.end = y + 1;
        }
        area.unwrap_or(Self::whole(1, 1))
    }

    /// The same part of an enlarged picture.
    pub fn enlarge(&self, scale: Scale) -> Self {
        Self {
            columns: self.columns.start * scale.x..self.columns.end * scale.x,
            rows: self.rows.start * scale.y..self.rows.end * scale.y,
        }
    }
}

/// A whole-number enlargement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// Across.
    pub x: usize,
    /// Down.
    pub y: usize,
}

impl Scale {
    /// No enlargement.
    pub const ONE: Self = Self { x: 1, y: 1 };

    /// The enlargement that makes pixels of `aspect` (width over height) nearest to square.
    pub fn squaring(aspect: f32) -> Self {
        let factor = |ratio: f32| ratio.round().clamp(1.0, 4.0) as usize;
        Self { x: factor(aspect), y: factor(aspect.recip()) }
    }

    /// This enlargement, and then `factor` each way.
    pub fn times(self, factor: usize) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    /// Enlarges rows of `width` pixels, each of `N` bytes, into `target`.
    pub fn apply<const N: usize>(self, pixels: &[u8], width: usize, target: &mut Vec<u8>) {
        target.resize(pixels.len() * self.x * self.y, 0);
        let row_bytes = width * N * self.x;
        for (row, band) in
            pixels.chunks_exact(width * N).zip(target.chunks_exact_mut(row_bytes * self.y))
        {
            let (first, rest) = band.split_at_mut(row_bytes);
            let (row, wide) = (row.as_chunks::<N>().0, first.as_chunks_mut::<N>().0);
            // Known factors let the compiler unroll the repeat.
            match self.x {
                1 => wide.copy_from_slice(row),
                2 => repeat(row, wide, 2),
                3 => repeat(row, wide, 3),
                4 => repeat(row, wide, 4),
                times => repeat(row, wide, times),
            }
            rest.chunks_exact_mut(row_bytes).for_each(|copy| copy.copy_from_slice(first));
        }
    }
}

#[inline(always)]
fn repeat<T: Copy>(row: &[T], wide: &mut [T], times: usize) {
    for (run, &pixel) in wide.chunks_exact_mut(times).zip(row) {
        run.fill(pixel);
    }
}
