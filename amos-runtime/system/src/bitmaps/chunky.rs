//! Areas of a bitmap as a byte for each pixel.

use std::ops::Range;

use planar::{chunky_to_planes, planes_to_chunky};

use super::{Bitmap, Rect};

impl Bitmap {
    /// Calls `visit` with the y and the colours of each row of `area`, which must be inside.
    pub fn read_rows(&self, ram: &[u8], area: Rect, mut visit: impl FnMut(i32, &[u8])) {
        let mut span = Span::around(area);
        for y in span.rows.clone() {
            span.read(self, ram, y);
            visit(y, &span.pixels[span.wanted.clone()]);
        }
    }

    /// Like [`read_rows`](Self::read_rows), and keeps what `change` makes of the colours.
    pub fn change_rows(&self, ram: &mut [u8], area: Rect, mut change: impl FnMut(i32, &mut [u8])) {
        let mut span = Span::around(area);
        let mut packed = [(); Self::MAX_DEPTH].map(|()| vec![0; span.bytes.len()]);
        for y in span.rows.clone() {
            span.read(self, ram, y);
            change(y, &mut span.pixels[span.wanted.clone()]);
            let mut rows = packed.each_mut().map(Vec::as_mut_slice);
            chunky_to_planes(&span.pixels, &mut rows[..self.depth()]);
            for (plane, row) in rows[..self.depth()].iter().enumerate() {
                ram[self.row(plane, y as usize)][span.bytes.clone()].copy_from_slice(row);
            }
        }
    }
}

/// The whole bytes that hold a row of an area.
struct Span {
    rows: Range<i32>,
    bytes: Range<usize>,
    pixels: Vec<u8>,
    /// Which of the pixels are the area's.
    wanted: Range<usize>,
}

impl Span {
    fn around(area: Rect) -> Self {
        let area = if area.is_empty() { Rect::default() } else { area };
        let (left, right) = (area.left as usize, area.right as usize);
        let bytes = left / 8..right.div_ceil(8);
        Self {
            rows: area.top..area.bottom,
            pixels: vec![0; 8 * bytes.len()],
            wanted: left % 8..right - 8 * bytes.start,
            bytes,
        }
    }

    fn read(&mut self, bitmap: &Bitmap, ram: &[u8], y: i32) {
        let mut rows: [&[u8]; Bitmap::MAX_DEPTH] = Default::default();
        for (plane, row) in rows.iter_mut().enumerate().take(bitmap.depth()) {
            *row = &ram[bitmap.row(plane, y as usize)][self.bytes.clone()];
        }
        planes_to_chunky(&rows[..bitmap.depth()], &mut self.pixels);
    }
}
