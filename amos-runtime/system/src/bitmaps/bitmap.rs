//! Bitplanes in chip RAM.

use std::ops::Range;

use ocs::{Corner, Minterm, Pixels, RectBlit};

use super::Rect;

const IN_ORDER: [u8; Bitmap::MAX_DEPTH] = [0, 1, 2, 3, 4, 5];

/// Says where a picture's planes are: one after another, with rows of whole words. Its methods
/// take chip RAM, and cut what they are given to the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    address: u32,
    row_bytes: u16,
    height: u16,
    depth: u8,
    /// For each plane, how many lie before it in memory.
    places: [u8; Self::MAX_DEPTH],
}

impl Bitmap {
    pub const MAX_DEPTH: usize = 6;
    /// The minterm of a plain copy.
    pub const COPY: u8 = Minterm::B.0;

    /// The [`length`](Self::length) bytes at `address`, which must all be in chip RAM. `width` is
    /// rounded up to a multiple of 16.
    pub fn at(address: u32, width: u16, height: u16, depth: usize) -> Self {
        let depth = depth.min(Self::MAX_DEPTH) as u8;
        Self { address, row_bytes: width.div_ceil(16) * 2, height, depth, places: IN_ORDER }
    }

    /// Its first `count` planes, or as many as it has.
    pub fn first_planes(self, count: usize) -> Self {
        Self { depth: count.min(self.depth()) as u8, ..self }
    }

    /// The same memory, with the planes as `change` shuffles them.
    pub fn reordered(mut self, change: impl FnOnce(&mut [u8])) -> Self {
        change(&mut self.places[..self.depth.into()]);
        self
    }

    #[inline]
    pub(crate) fn in_memory_order(self) -> Self {
        Self { places: IN_ORDER, ..self }
    }

    pub fn address(&self) -> u32 {
        self.address
    }

    /// The bytes in all planes.
    pub fn length(&self) -> usize {
        self.plane_length() * self.depth()
    }

    #[inline]
    pub fn width(&self) -> i32 {
        i32::from(self.row_bytes) * 8
    }

    #[inline]
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    #[inline]
    pub fn row_bytes(&self) -> usize {
        self.row_bytes.into()
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.width(), bottom: self.height() }
    }

    #[inline]
    fn plane_length(&self) -> usize {
        self.row_bytes() * usize::from(self.height)
    }

    /// The address of a plane.
    #[inline]
    pub fn plane(&self, plane: usize) -> u32 {
        let place = self.places.get(plane).map_or(plane, |&place| place.into());
        self.address + (place * self.plane_length()) as u32
    }

    /// The address of each plane.
    pub fn planes(self) -> impl Iterator<Item = u32> {
        (0..self.depth()).map(move |plane| self.plane(plane))
    }

    /// Where a plane is in chip RAM.
    #[inline]
    pub(crate) fn plane_bytes(&self, plane: usize) -> Range<usize> {
        let start = self.plane(plane) as usize;
        start..start + self.plane_length()
    }

    /// Where a row of a plane is in chip RAM.
    #[inline]
    pub fn row(&self, plane: usize, y: usize) -> Range<usize> {
        let start = self.plane(plane) as usize + y * self.row_bytes();
        start..start + self.row_bytes()
    }

    /// A pixel of one plane, for a [`RectBlit`] of the caller's own. It must be inside.
    #[inline]
    pub fn corner(&self, plane: usize, x: i32, y: i32) -> Corner {
        Corner {
            plane: self.plane(plane) as usize,
            row_bytes: self.row_bytes(),
            x: x as usize,
            y: y as usize,
        }
    }

    /// The byte of each plane that holds a pixel, and the pixel's bit in them.
    #[inline]
    fn locate(&self, x: i32, y: i32) -> Option<(impl Iterator<Item = usize>, u8)> {
        self.bounds().contains(x, y).then(|| {
            let offset = y as usize * self.row_bytes() + x as usize / 8;
            (self.planes().map(move |plane| plane as usize + offset), 0x80 >> (x % 8))
        })
    }

    /// The colour of a pixel, if it is inside.
    #[inline]
    pub fn pixel(&self, ram: &[u8], x: i32, y: i32) -> Option<u8> {
        let (bytes, bit) = self.locate(x, y)?;
        Some(bytes.enumerate().map(|(plane, at)| u8::from(ram[at] & bit != 0) << plane).sum())
    }

    #[inline]
    pub fn set_pixel(&self, ram: &mut [u8], x: i32, y: i32, colour: u8) {
        if let Some((bytes, bit)) = self.locate(x, y) {
            for (plane, at) in bytes.enumerate() {
                ram[at] = ram[at] & !bit | ((colour >> plane & 1) * bit);
            }
        }
    }

    pub fn fill(&self, ram: &mut [u8], area: Rect, colour: u8) {
        let area = area.intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        for plane in 0..self.depth() {
            let set = colour >> plane & 1 == 1;
            match self.whole_rows(plane, area) {
                Some(bytes) => ram[bytes].fill(if set { 0xFF } else { 0 }),
                None => {
                    let corner = self.corner(plane, area.left, area.top);
                    RectBlit::fill(set, corner, area.width() as usize, area.height() as usize)
                        .run(ram);
                }
            }
        }
    }

    /// Combines `area` of `source` with this bitmap at `to`, in the planes that both have, and
    /// gives the area that changed. The two may overlap. The top four bits of `minterm` are the
    /// results for source and target bits of 11, 10, 01 and 00.
    pub(crate) fn copy_from(
        &self,
        ram: &mut [u8],
        source: &Self,
        area: Rect,
        to: (i32, i32),
        minterm: u8,
    ) -> Rect {
        let (dx, dy) = (to.0.saturating_sub(area.left), to.1.saturating_sub(area.top));
        let target = area.intersection(source.bounds()).moved(dx, dy).intersection(self.bounds());
        if target.is_empty() {
            return Rect::default();
        }
        let area = target.moved(-dx, -dy);
        let is_plain = minterm >> 4 == Self::COPY >> 4;
        for plane in 0..self.depth().min(source.depth()) {
            match source.whole_rows(plane, area).zip(self.whole_rows(plane, target)) {
                Some((from, to)) if is_plain => ram.copy_within(from, to.start),
                _ => RectBlit {
                    mask: Pixels::Solid(true),
                    source: Pixels::Ram(source.corner(plane, area.left, area.top)),
                    target: self.corner(plane, target.left, target.top),
                    width: target.width() as usize,
                    height: target.height() as usize,
                    minterm: Minterm(minterm),
                }
                .run(ram),
            }
        }
        target
    }

    /// The bytes of `area` in one plane, if it is as wide as the bitmap and they are thus one run.
    fn whole_rows(&self, plane: usize, area: Rect) -> Option<Range<usize>> {
        let start = |y: i32| self.row(plane, y as usize).start;
        (area.width() == self.width()).then(|| start(area.top)..start(area.bottom))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const RAM_BYTES: usize = 1024;

    fn any_area() -> impl Strategy<Value = Rect> {
        let columns = prop_oneof![(-20..150, -20..150), Just((0, 128))];
        (columns, -3..12, -3..12).prop_map(|((left, right), top, bottom)| Rect {
            left,
            top,
            right,
            bottom,
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_fill_sets_the_pixels_inside(mut ram in prop::collection::vec(any::<u8>(), RAM_BYTES), area in any_area(), colour: u8) {
            let bitmap = Bitmap::at(8, 128, 9, 3);
            let mut expected = ram.clone();
            area.points().for_each(|[x, y]| bitmap.set_pixel(&mut expected, x, y, colour));
            bitmap.fill(&mut ram, area, colour);
            prop_assert_eq!(ram, expected);
        }

        #[test]
        fn a_copy_combines_the_pixels_as_they_were_before(
            mut ram in prop::collection::vec(any::<u8>(), RAM_BYTES),
            area in any_area(),
            to in (prop_oneof![-20..150, Just(0)], -3..12),
            minterm in prop_oneof![any::<u8>(), Just(Bitmap::COPY)],
            in_place: bool,
        ) {
            let target = Bitmap::at(8, 128, 9, 3);
            let source = if in_place { target } else { Bitmap::at(512, 96, 11, 3) };
            let mut expected = ram.clone();
            for [x, y] in area.points() {
                let (to_x, to_y) = (to.0 + x - area.left, to.1 + y - area.top);
                if let Some((new, old)) = source.pixel(&ram, x, y).zip(target.pixel(&ram, to_x, to_y)) {
                    let colour = Minterm(minterm).apply(u64::MAX, new.into(), old.into());
                    target.set_pixel(&mut expected, to_x, to_y, colour as u8);
                }
            }
            target.copy_from(&mut ram, &source, area, to, minterm);
            prop_assert_eq!(ram, expected);
        }
    }
}
