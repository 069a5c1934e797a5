//! The part of the raster that the host looks at, and the pixels that it gets.

use std::ops::Range;

use planar::PixelFormat;

use crate::Beam;

/// A rectangle of the raster, in lores pixels and lines.
///
/// These are the coordinates of sprites, which AMOS calls hardware coordinates: the standard
/// display window (`DIWSTRT` `$2C81`) begins at 128, 44.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The left edge.
    pub x: u16,
    /// The first line.
    pub y: u16,
    /// The width in lores pixels.
    pub width: u16,
    /// The number of lines.
    pub height: u16,
}

impl Area {
    /// The 320 by 256 pixels of a full PAL screen, where AMOS puts it.
    pub const PAL: Self = Self { x: 128, y: 42, width: 320, height: 256 };
    /// Everything that can be viewed.
    pub const RASTER: Self = Self { x: 0, y: 0, width: 512, height: Beam::LINES_PER_FRAME };

    /// The smallest area that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.columns().end.max(other.columns().end);
        let bottom = self.lines().end.max(other.lines().end);
        Self { x, y, width: right - x, height: bottom - y }
    }

    #[inline]
    fn columns(self) -> Range<u16> {
        self.x..self.x.saturating_add(self.width)
    }

    #[inline]
    fn lines(self) -> Range<u16> {
        self.y..self.y.saturating_add(self.height)
    }
}

/// How many pixels of a frame stand for one lores pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// One. Hires shows every other pixel, and interlace one field a frame.
    #[default]
    Lores,
    /// Two by two. Hires shows in full, and the two fields of interlace are woven together.
    Doubled,
}

impl Scale {
    /// Pixels across, and rows down, for each lores pixel.
    #[inline]
    pub const fn factor(self) -> usize {
        match self {
            Self::Lores => 1,
            Self::Doubled => 2,
        }
    }
}

/// An area that cannot be viewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the view {},{},{},{} is empty or reaches outside the raster of {} by {}",
    .0.x, .0.y, .0.width, .0.height, Area::RASTER.width, Area::RASTER.height
)]
pub struct ViewError(pub Area);

/// What to draw, and in which form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    area: Area,
    scale: Scale,
    format: PixelFormat,
}

impl View {
    /// A view of `area`, which must be a part of [`Area::RASTER`].
    pub fn new(area: Area, scale: Scale, format: PixelFormat) -> Result<Self, ViewError> {
        if area.width == 0 || area.height == 0 || area.union(Area::RASTER) != Area::RASTER {
            return Err(ViewError(area));
        }
        Ok(Self { area, scale, format })
    }

    /// The part of the raster.
    pub const fn area(self) -> Area {
        self.area
    }

    /// Whether pixels are doubled.
    pub const fn scale(self) -> Scale {
        self.scale
    }

    /// The layout of a pixel.
    pub const fn format(self) -> PixelFormat {
        self.format
    }

    /// The width of a frame in pixels.
    #[inline]
    pub const fn width(self) -> usize {
        self.area.width as usize * self.scale.factor()
    }

    /// The height of a frame in pixels.
    pub const fn height(self) -> usize {
        self.area.height as usize * self.scale.factor()
    }

    #[inline]
    const fn row_bytes(self) -> usize {
        self.width() * self.format.bytes_per_pixel()
    }
}

/// Which of a doubled line's two rows the beam draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Field {
    #[default]
    Both,
    Upper,
    Lower,
}

/// The pixels of a [`View`].
#[derive(Clone, Debug)]
pub struct Frame {
    view: View,
    buffer: Vec<u8>,
    /// Where the pixels lie in the buffer: on a cache line, so that no vector store is split.
    pixels: Range<usize>,
    field: Field,
}

impl Frame {
    pub(crate) fn new(view: View) -> Self {
        const CACHE_LINE: usize = 64;
        let length = view.row_bytes() * view.height();
        let buffer = vec![0; length + CACHE_LINE];
        let start = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        // Both rows at first, since there is no earlier field to weave with.
        Self { view, buffer, pixels: start..start + length, field: Field::Both }
    }

    /// What the frame shows, with its size and format.
    pub const fn view(&self) -> View {
        self.view
    }

    /// The pixels, row after row with no padding.
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.pixels.clone()]
    }

    pub(crate) fn begin_field(&mut self, field: Field) {
        self.field = field;
    }

    /// Whether drawing a line from position `x` on replaces all that it drew in the last frame.
    #[inline]
    pub(crate) fn is_drawn_whole_from(&self, x: u16) -> bool {
        x <= self.view.area.x && (self.field == Field::Both || self.view.scale == Scale::Lores)
    }

    /// The lines in view.
    #[inline]
    pub(crate) fn lines(&self) -> Range<u16> {
        self.view.area.lines()
    }

    #[inline]
    pub(crate) fn shows(&self, line: u16) -> bool {
        self.lines().contains(&line)
    }

    /// Where `line` is drawn, if it is in view.
    #[inline]
    pub(crate) fn row(&mut self, line: u16) -> Option<Row<'_>> {
        let view = self.view;
        let lower = view.scale == Scale::Doubled && self.field == Field::Lower;
        let start = self.line_start(line)? + usize::from(lower) * view.row_bytes();
        Some(Row {
            bytes: &mut self.buffer[start..][..view.row_bytes()],
            columns: view.area.columns(),
            scale: view.scale,
            format: view.format,
        })
    }

    /// Fills the second row of a doubled line, unless the other field owns it.
    #[inline]
    pub(crate) fn finish_line(&mut self, line: u16) {
        if self.view.scale == Scale::Doubled
            && self.field == Field::Both
            && let Some(start) = self.line_start(line)
        {
            let end = start + self.view.row_bytes();
            self.buffer.copy_within(start..end, end);
        }
    }

    #[inline]
    fn line_start(&self, line: u16) -> Option<usize> {
        let View { area, scale, .. } = self.view;
        self.shows(line).then(|| {
            self.pixels.start + usize::from(line - area.y) * scale.factor() * self.view.row_bytes()
        })
    }
}

/// One row of a frame, being drawn.
pub(crate) struct Row<'a> {
    bytes: &'a mut [u8],
    columns: Range<u16>,
    pub scale: Scale,
    pub format: PixelFormat,
}

impl Row<'_> {
    /// The part of `span` that is in view, and its bytes.
    #[inline]
    pub fn clip(&mut self, span: &Range<u16>) -> Option<(Range<u16>, &mut [u8])> {
        let visible = overlap(span, &self.columns)?;
        let step = self.scale.factor() * self.format.bytes_per_pixel();
        let offset = |x: u16| usize::from(x - self.columns.start) * step;
        let bytes = offset(visible.start)..offset(visible.end);
        Some((visible, &mut self.bytes[bytes]))
    }
}

/// What two spans share, if anything.
#[inline]
pub(crate) fn overlap(one: &Range<u16>, other: &Range<u16>) -> Option<Range<u16>> {
    let shared = one.start.max(other.start)..one.end.min(other.end);
    (!shared.is_empty()).then_some(shared)
}
