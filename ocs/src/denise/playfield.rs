//! The bitplane shifters: fetched words become one byte a pixel, placed by the fine scroll.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use planar::planes_to_chunky;

use super::fetch::{Fetch, MAX_PLANES, Shape};
use super::{LineBuffer, pixel_range};

/// The bits of a pixel that come from planes 1, 3 and 5, and from planes 2, 4 and 6.
pub const ODD_PLANES: u8 = 0b01_0101;
pub const EVEN_PLANES: u8 = 0b10_1010;
const WORD_PIXELS: usize = 16;

/// One line's bitplane data.
#[derive(Clone, Debug, Default)]
pub struct Playfield {
    /// Zero outside `covered`.
    pixels: LineBuffer,
    /// Where the planes are converted while odd and even ones scroll apart.
    scratch: LineBuffer,
    /// The positions that fetched data reaches.
    covered: Range<u16>,
    start: Option<u16>,
    /// Whether `pixels` holds anything.
    filled: bool,
    hires: bool,
    delays: [u16; 2],
}

impl Playfield {
    pub fn set_scroll(&mut self, bplcon1: u16) {
        self.delays = [bplcon1 & 0xF, bplcon1 >> 4 & 0xF];
    }

    /// Drops the pixels, which are at the old resolution.
    pub fn set_hires(&mut self, hires: bool) {
        self.clear_pixels();
        self.hires = hires;
    }

    #[inline]
    pub fn is_hires(&self) -> bool {
        self.hires
    }

    /// The two delays and the resolution, in one number.
    #[inline]
    pub fn scroll(&self) -> u16 {
        self.delays[0] | self.delays[1] << 4 | u16::from(self.hires) << 8
    }

    /// Whether any word has arrived on this line.
    #[inline]
    pub fn has_begun(&self) -> bool {
        self.start.is_some()
    }

    /// Where the first word arrived. Until then Denise shows only border, and no sprites.
    #[inline]
    pub fn start(&self) -> u16 {
        self.start.unwrap_or(u16::MAX)
    }

    #[inline]
    pub fn covered(&self) -> &Range<u16> {
        &self.covered
    }

    #[inline]
    pub fn pixels(&self) -> &LineBuffer {
        &self.pixels
    }

    /// A bit for each value that the low five planes spell on this line.
    pub fn values_used(&self) -> u32 {
        let pixels = &self.pixels[pixel_range(&self.covered, self.hires)];
        dispatch!(Level::new(), _simd => pixels.iter().fold(0, |used, pixel| used | 1 << (pixel & 31)))
    }

    #[inline]
    pub fn end_line(&mut self) {
        self.clear_pixels();
        self.covered = 0..0;
        self.start = None;
    }

    /// Notes where words of this shape fall, and gives the positions of the odd and the even planes.
    #[inline]
    pub fn place(&mut self, shape: Shape) -> [Range<u16>; 2] {
        let word_width = WORD_PIXELS as u16 >> u16::from(self.hires);
        let arrival = 2 * shape.arrival;
        // A shifter takes a waiting word when the low bits of the position equal its delay.
        let [odd, even] = self.delays.map(|delay| {
            let start = arrival + (delay.wrapping_sub(arrival) & (word_width - 1));
            start..start + shape.words * word_width
        });
        if self.start.is_none() {
            self.start = Some(arrival);
            self.covered = odd.clone();
        }
        self.covered = self.covered.start.min(odd.start).min(even.start)
            ..self.covered.end.max(odd.end).max(even.end);
        [odd, even]
    }

    /// Turns words into pixels, at the positions that [`place`](Self::place) gave.
    #[inline(always)]
    pub fn convert(&mut self, fetch: &Fetch, [odd, even]: &[Range<u16>; 2]) {
        self.filled = true;
        let planes: [_; MAX_PLANES] =
            std::array::from_fn(|plane| fetch.pointers[plane].onward(fetch.ram));
        let planes = &planes[..fetch.shape.planes.into()];
        if odd == even {
            return planes_to_chunky(planes, &mut self.pixels[pixel_range(odd, self.hires)]);
        }
        let fetched = &mut self.scratch[..WORD_PIXELS * usize::from(fetch.shape.words)];
        planes_to_chunky(planes, fetched);
        for (span, group) in [(odd, ODD_PLANES), (even, EVEN_PLANES)] {
            for (pixel, fetched) in
                self.pixels[pixel_range(span, self.hires)].iter_mut().zip(&*fetched)
            {
                *pixel = *pixel & !group | fetched & group;
            }
        }
    }

    #[inline]
    fn clear_pixels(&mut self) {
        if std::mem::take(&mut self.filled) {
            self.pixels[pixel_range(&self.covered, self.hires)].fill(0);
        }
    }
}
