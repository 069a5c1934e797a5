//! Blits between images and screens.

use amiga::Amiga;
use amos_vm::Result;
use ocs::{Channels, Corner, Minterm, Pixels, RectBlit};

use crate::bitmaps::{Bitmap, Rect};
use crate::cost;
use crate::images::{Flips, Image, Shape, Slot};
use crate::screens::Screen;

/// How an image combines with what is under it.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// A bit for each plane that takes part.
    pub planes: u8,
    pub minterm: Minterm,
}

impl Blend {
    pub const NORMAL: Self = Self { planes: u8::MAX, minterm: Minterm::COOKIE_CUT };

    pub fn new(planes: Option<i32>, minterm: Option<i32>) -> Self {
        Self {
            planes: planes.map_or(Self::NORMAL.planes, |planes| planes as u8),
            minterm: minterm.map_or(Self::NORMAL.minterm, |minterm| Minterm(minterm as u8)),
        }
    }

    /// The same, without the planes that an image of `depth` lacks.
    pub(super) fn up_to(self, depth: u16) -> Self {
        Self { planes: self.planes & !u8::MAX.unbounded_shl(depth.into()), ..self }
    }

    fn keeps_what_is_not_masked(self) -> bool {
        (self.minterm.0 ^ Minterm::C.0) & !Minterm::A.0 == 0
    }
}

/// `area`, grown sideways to whole words.
fn in_whole_words(area: Rect) -> Rect {
    Rect { left: area.left & !15, right: (area.right + 15) & !15, ..area }
}

/// The top left corner of `area` in each of the `chosen` planes, with that plane's index.
fn corners(bitmap: Bitmap, area: Rect, chosen: u8) -> impl Iterator<Item = (usize, Corner)> {
    let indexes = (0..bitmap.depth()).filter(move |index| chosen >> index & 1 != 0);
    indexes.map(move |index| (index, bitmap.corner(index, area.left, area.top)))
}

fn size(area: Rect) -> (usize, usize) {
    (area.width() as usize, area.height() as usize)
}

/// The time that the blitter takes over `area` in the `chosen` planes.
pub(super) fn blit_micros(bitmap: Bitmap, area: Rect, chosen: u8, channels: Channels) -> usize {
    amiga::blit_micros(channels, area.words(), corners(bitmap, area, chosen).count())
}

/// A rectangle of some planes of a bitmap, as it lies when it is kept elsewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    /// It is inside the bitmap, and a whole number of bytes wide.
    pub(super) area: Rect,
    pub(super) planes: u8,
}

impl Patch {
    fn stored(self, index: usize) -> Corner {
        let (width, height) = size(self.area);
        // The blit works 64 bits at a time, and stalls when one row's bits overlap the last one's.
        let row_bytes = (width / 8).max(size_of::<u64>());
        Corner { plane: index * row_bytes * height, row_bytes, x: 0, y: 0 }
    }

    /// The bytes that it takes to keep `depth` planes.
    pub(super) fn length(self, depth: usize) -> usize {
        self.stored(depth).plane
    }

    pub(super) fn save(self, ram: &[u8], bitmap: Bitmap, store: &mut Vec<u8>) {
        let (width, height) = size(self.area);
        store.resize(self.length(bitmap.depth()), 0);
        for (index, corner) in corners(bitmap, self.area, self.planes) {
            RectBlit::copy(Pixels::Other(ram, corner), self.stored(index), width, height)
                .run(store);
        }
    }

    pub(super) fn restore(self, ram: &mut [u8], bitmap: Bitmap, store: &[u8]) {
        self.paint(ram, bitmap, |index| Pixels::Other(store, self.stored(index)));
    }

    pub(super) fn fill(self, ram: &mut [u8], bitmap: Bitmap, colour: u8) {
        self.paint(ram, bitmap, |index| Pixels::Solid(colour >> index & 1 != 0));
    }

    fn paint<'a>(self, ram: &mut [u8], bitmap: Bitmap, source: impl Fn(usize) -> Pixels<'a>) {
        let (width, height) = size(self.area);
        for (index, corner) in corners(bitmap, self.area, self.planes) {
            RectBlit::copy(source(index), corner, width, height).run(ram);
        }
    }
}

/// One drawing of an image.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub slot: Slot,
    pub flips: Flips,
    /// Where the top left corner goes.
    pub x: i16,
    pub y: i16,
    pub clip: Rect,
    pub blend: Blend,
}

impl Stamp {
    /// Draws the image, making its mask if that is still to be done.
    pub fn draw(&self, amiga: &mut Amiga, bitmap: Bitmap) {
        let Some(image) = self.slot.image(amiga) else {
            return;
        };
        let Some(footprint) = self.footprint(image.shape, bitmap) else {
            return;
        };
        let image = self.slot.flip(amiga, image, self.flips);
        let mask = self.slot.mask_for_drawing(amiga, image);
        let blend = self.blend.up_to(image.shape.depth);
        let extent = self.extent(image.shape);
        let mut blit = |area: Rect, skew: i32, mask: &dyn Fn(usize, usize) -> Pixels<'static>| {
            let area = area.intersection(footprint);
            if area.is_empty() {
                return;
            }
            let (x, y) =
                ((area.left - extent.left + skew) as usize, (area.top - extent.top) as usize);
            let ((width, height), mask) = (size(area), mask(x, y));
            for (index, target) in corners(bitmap, area, blend.planes) {
                let source = Pixels::Ram(image.corner(image.plane(index), x, y));
                let blit = RectBlit { mask, source, target, width, height, minterm: blend.minterm };
                blit.run(amiga.chips.ram_mut());
            }
        };
        blit(extent, 0, &|x, y| {
            mask.map_or(Pixels::Solid(true), |plane| Pixels::Ram(image.corner(plane, x, y)))
        });
        if !blend.keeps_what_is_not_masked() {
            // The blitter covers whole words, and shifts in bits from the image's first column.
            let outside = |_, _| Pixels::Solid(false);
            blit(Rect { right: extent.left, ..footprint }, 16, &outside);
            blit(Rect { left: extent.right, ..footprint }, 0, &outside);
        }
        let is_plain = mask.is_none() && footprint.left == extent.left;
        let channels = if is_plain { Channels::AD } else { Channels::ABCD };
        amiga.spend(cost::IMAGE_SETUP + blit_micros(bitmap, footprint, blend.planes, channels));
    }

    /// An image with its top left corner at a point, within a screen's `Clip`.
    pub fn on(screen: &Screen, slot: Slot, flips: Flips, [x, y]: [i32; 2], blend: Blend) -> Self {
        let [across, down] = &screen.graphics.clip;
        let clip =
            Rect { left: across.start, top: down.start, right: across.end, bottom: down.end };
        Self { slot, flips, x: x as i16, y: y as i16, clip, blend }
    }

    /// What an image of this shape would cover without the clipping.
    fn extent(&self, shape: Shape) -> Rect {
        Rect::sized(self.x.into(), self.y.into(), shape.width(), shape.height.into())
    }

    /// The words that the blitter works on, if any.
    pub fn footprint(&self, shape: Shape, bitmap: Bitmap) -> Option<Rect> {
        let limits = in_whole_words(self.clip).intersection(bitmap.bounds());
        Some(in_whole_words(self.extent(shape)).intersection(limits))
            .filter(|area| !area.is_empty())
    }
}

/// Copies `area`, which is inside the bitmap and not empty, into a slot.
pub fn grab(amiga: &mut Amiga, slot: Slot, bitmap: Bitmap, area: Rect) -> Result<Image> {
    let (width, height) = size(area);
    let [words, rows, depth] = [width.div_ceil(16), height, bitmap.depth()].map(|n| n as u16);
    let image = slot.new_image(amiga, Shape { words, height: rows, depth, ..Shape::default() })?;
    for (index, corner) in corners(bitmap, area, u8::MAX) {
        let target = image.corner(image.plane(index), 0, 0);
        RectBlit::copy(Pixels::Ram(corner), target, width, height).run(amiga.chips.ram_mut());
    }
    amiga.spend(cost::IMAGE_SETUP + blit_micros(bitmap, area, u8::MAX, Channels::BD));
    Ok(image)
}
