//! A bitmap together with the chip RAM that holds it.

use std::ops::Range;

use super::Point;
use super::graphics::{Bounds, Brush};
use super::mask::{Mask, bits_within, words_of};
use crate::bitmaps::Bitmap;

pub struct Canvas<'a> {
    ram: &'a mut [u8],
    bitmap: Bitmap,
    pub depth: usize,
    pub row_bytes: usize,
    pub height: usize,
    /// What the work so far would have taken on an A500.
    pub micros: usize,
}

impl<'a> Canvas<'a> {
    #[inline]
    pub fn new(ram: &'a mut [u8], bitmap: Bitmap) -> Self {
        let (depth, row_bytes, height) =
            (bitmap.depth(), bitmap.row_bytes(), bitmap.height() as usize);
        Self { ram, bitmap, depth, row_bytes, height, micros: 0 }
    }

    #[inline]
    pub fn plane(&mut self, plane: usize) -> &mut [u8] {
        &mut self.ram[self.bitmap.plane_bytes(plane)]
    }

    pub(super) fn pixel(&self, [x, y]: Point) -> Option<u8> {
        self.bitmap.pixel(self.ram, x, y)
    }

    /// Draws one set or clear bit of a shape, at a point of the bitmap.
    #[inline]
    pub(super) fn dab(&mut self, [x, y]: Point, brush: Brush, is_set: bool) {
        let (bits, mask) = (if is_set { u16::MAX } else { 0 }, 0x80 >> (x & 7));
        for plane in 0..self.depth {
            let byte = &mut self.ram[self.bitmap.row(plane, y as usize).start + x as usize / 8];
            *byte = brush.apply(plane, (*byte).into(), bits, mask) as u8;
        }
    }

    /// Calls `visit` with a plane, a y and some bytes of that line, plane by plane.
    #[inline]
    pub(crate) fn for_bytes(
        &mut self,
        bytes: Range<usize>,
        lines: Range<usize>,
        mut visit: impl FnMut(usize, usize, &mut [u8]),
    ) {
        let row_bytes = self.row_bytes;
        for plane in 0..self.depth {
            let rows = self.plane(plane).chunks_exact_mut(row_bytes).skip(lines.start);
            for (y, row) in lines.clone().zip(rows) {
                visit(plane, y, row.get_mut(bytes.clone()).unwrap_or_default());
            }
        }
        let words = bytes.len().div_ceil(2) * lines.len();
        self.micros += amiga::blit_micros(ocs::Channels::ABCD, words, self.depth);
    }

    /// Like [`for_bytes`](Self::for_bytes), for the words that hold the pixels of `bounds`.
    #[inline]
    pub(crate) fn change_rows(
        &mut self,
        bounds: &Bounds,
        mut change: impl FnMut(usize, i32, &mut [[u8; 2]]),
    ) {
        let (words, lines) =
            (words_of(&bounds[0]), bounds[1].start as usize..bounds[1].end as usize);
        self.for_bytes(2 * words.start..2 * words.end, lines, |plane, y, bytes| {
            change(plane, y as i32, bytes.as_chunks_mut().0);
        });
    }

    /// The pixels within `bounds` that have this colour.
    pub(super) fn pixels_of(&mut self, colour: u8, bounds: &Bounds) -> Mask {
        let mut mask = Mask::new(bounds.clone());
        let whole_row: Vec<u16> =
            words_of(&bounds[0]).map(|index| bits_within(&bounds[0], index)).collect();
        bounds[1].clone().for_each(|y| mask.row_mut(y).copy_from_slice(&whole_row));
        self.change_rows(bounds, |plane, y, words| {
            let unwanted = if colour >> plane & 1 == 0 { u16::MAX } else { 0 };
            for (matches, word) in mask.row_mut(y).iter_mut().zip(words) {
                *matches &= u16::from_be_bytes(*word) ^ unwanted;
            }
        });
        mask
    }
}
