//! The sprite bank and the icon bank: a count, a slot for each image, and a palette.

use std::ops::Range;

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result, within_or};
use byteorder::{BigEndian, ByteOrder};

use super::{Bank, BankName, Banks};
use crate::images::{Flips, HEADER_LENGTH, Shape, Slot};
use crate::palette::{COLOURS, Colours};

const COUNT_LENGTH: usize = 2;

/// One of the two banks of images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageBank {
    Sprites,
    Icons,
}

impl ImageBank {
    const ALL: [Self; 2] = [Self::Sprites, Self::Icons];

    pub fn number(self) -> i32 {
        match self {
            Self::Sprites => 1,
            Self::Icons => 2,
        }
    }

    pub fn name(self) -> &'static BankName {
        match self {
            Self::Sprites => b"Sprites ",
            Self::Icons => b"Icons   ",
        }
    }

    pub fn signature(self) -> &'static [u8; 4] {
        match self {
            Self::Sprites => b"AmSp",
            Self::Icons => b"AmIc",
        }
    }

    /// The kind of bank that a file which starts with `bytes` holds.
    pub(crate) fn of_file(bytes: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| bytes.starts_with(kind.signature()))
    }
}

/// An `AmSp` or `AmIc` file.
pub struct ImageFile<'a> {
    pub kind: ImageBank,
    pub images: Vec<(Shape, &'a [u8])>,
    pub(super) palette: Colours,
    /// How many bytes it takes up.
    pub length: usize,
}

impl<'a> ImageFile<'a> {
    /// Reads the file at the start of `bytes`, unless it is of another kind or cut short.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let kind = ImageBank::of_file(bytes)?;
        let mut rest = bytes.strip_prefix(kind.signature())?;
        let mut take = |length| rest.split_off(..length);
        let count = BigEndian::read_u16(take(COUNT_LENGTH)?);
        let images = (0..count).map(|_| {
            let shape = Shape::from_header(take(HEADER_LENGTH)?.try_into().ok()?);
            Some((Shape { flips: Flips::empty(), ..shape }, take(shape.bytes())?))
        });
        let images = images.collect::<Option<_>>()?;
        let palette = read_palette(take(size_of::<Colours>())?);
        Some(Self { kind, images, palette, length: bytes.len() - rest.len() })
    }
}

fn read_palette(bytes: &[u8]) -> Colours {
    let mut palette = [0; COLOURS];
    BigEndian::read_u16_into(bytes, &mut palette);
    palette
}

/// Where a bank's slots are.
#[derive(Clone, Copy, Debug)]
pub struct ImageTable {
    kind: ImageBank,
    start: u32,
    /// The number of images, empty ones included, which is the bank's `Length`.
    pub count: u16,
}

impl ImageTable {
    /// The slot of an image, counted from 1.
    pub fn slot(self, number: u16) -> Option<Slot> {
        (1..=self.count).contains(&number).then(|| Slot(self.address_after(number - 1)))
    }

    /// [`slot`](Self::slot), or `error` with the numbers that there are.
    pub fn require_slot(self, number: u16, error: ErrorCode) -> Result<Slot> {
        let number: u16 = within_or(error, number.into(), 1..=self.count)?;
        Ok(Slot(self.address_after(number - 1)))
    }

    pub fn slots(self) -> impl Iterator<Item = Slot> {
        (0..self.count).map(move |index| Slot(self.address_after(index)))
    }

    fn address_after(self, slots: u16) -> u32 {
        self.start + (COUNT_LENGTH + usize::from(slots) * Slot::LENGTH) as u32
    }
}

impl Bank {
    /// The table of any bank, if it holds images.
    pub fn image_table(self, amiga: &Amiga) -> Option<ImageTable> {
        let name = self.name(amiga);
        let kind = ImageBank::ALL.into_iter().find(|kind| *kind.name() == name)?;
        let room = self.length.checked_sub(COUNT_LENGTH + size_of::<Colours>())?;
        let count = BigEndian::read_u16(amiga.ram(self.start, COUNT_LENGTH)?);
        let table = ImageTable { kind, start: self.start, count };
        (usize::from(count) * Slot::LENGTH <= room).then_some(table)
    }

    /// Frees its memory, and that of its images if it has any.
    pub(super) fn free(self, amiga: &mut Amiga) {
        for slot in self.image_table(amiga).into_iter().flat_map(ImageTable::slots) {
            slot.empty(amiga);
        }
        amiga.free(self.start - super::HEADER_LENGTH);
    }
}

impl Banks {
    pub fn image_table(&self, amiga: &Amiga, kind: ImageBank) -> Option<ImageTable> {
        self.find(kind.number())?.image_table(amiga).filter(|table| table.kind == kind)
    }

    /// The slot of an image number, whatever flips it asks for.
    pub(crate) fn image_slot(&self, amiga: &Amiga, kind: ImageBank, image: u16) -> Option<Slot> {
        self.image_table(amiga, kind)?.slot(Flips::split(image).0)
    }

    /// Replaces the slots at the indexes `old` with `new` empty ones, making the bank if need be.
    pub fn splice_images(
        &mut self,
        amiga: &mut Amiga,
        kind: ImageBank,
        old: Range<u16>,
        new: u16,
        palette: &Colours,
    ) -> Result<ImageTable> {
        let table = match self.image_table(amiga, kind) {
            Some(table) => table,
            None => {
                let empty = [0; COUNT_LENGTH + size_of::<Colours>()];
                let bank = self.store(amiga, kind.number(), kind.name(), Ram::Fast, &empty)?;
                ImageTable { kind, start: bank.start, count: 0 }
            }
        };
        let end = old.end.min(table.count);
        let first = old.start.min(end);
        let count = (table.count - (end - first)).checked_add(new);
        let count = count.ok_or(ErrorCode::OUT_OF_MEMORY)?;
        (first..end).for_each(|index| Slot(table.address_after(index)).empty(amiga));

        // The slots before the change stay where they are, so that adding one at the end is quick.
        let later = usize::from(table.count - end) * Slot::LENGTH;
        let mut rest = vec![0; usize::from(new) * Slot::LENGTH];
        rest.extend(amiga.ram(table.address_after(end), later).unwrap_or_default());
        rest.extend(palette.iter().flat_map(|colour| colour.to_be_bytes()));
        let kept = (table.address_after(first) - table.start) as usize;
        let start = self.replace_end(amiga, kind.number(), kept, &rest)?.start;
        amiga.write(start, &count.to_be_bytes());
        Ok(ImageTable { kind, start, count })
    }

    /// The slot of an image, counted from 1. The bank grows to hold it, and a new one takes
    /// `first_palette`.
    pub fn reach_image(
        &mut self,
        amiga: &mut Amiga,
        kind: ImageBank,
        number: u16,
        first_palette: Result<Colours>,
    ) -> Result<Slot> {
        let (count, palette) = match self.image_table(amiga, kind) {
            Some(table) => match table.slot(number) {
                Some(slot) => return Ok(slot),
                None => (table.count, table.palette(amiga)),
            },
            None => (0, first_palette?),
        };
        let table =
            self.splice_images(amiga, kind, count..count, number.saturating_sub(count), &palette)?;
        table.require_slot(number, ErrorCode::ILLEGAL_CALL)
    }

    /// Loads the `AmSp` or `AmIc` file at the start of `bytes`, after the images of its bank or
    /// in their place. Gives the number of bytes that it used.
    pub(crate) fn load_images(
        &mut self,
        amiga: &mut Amiga,
        bytes: &[u8],
        append: bool,
    ) -> Result<usize> {
        let file = ImageFile::parse(bytes).ok_or_else(|| {
            ErrorCode::FILE_FORMAT_NOT_RECOGNISED.with("the bank of images is cut short")
        })?;
        let replaced = if append { u16::MAX } else { 0 }..u16::MAX;
        let added = file.images.len() as u16;
        let table = self.splice_images(amiga, file.kind, replaced, added, &file.palette)?;
        let slots = table.slots().skip(usize::from(table.count - added));
        for (slot, &(shape, planes)) in slots.zip(&file.images) {
            if !planes.is_empty() {
                let image = slot.new_image(amiga, shape)?;
                amiga.write(image.planes, planes);
            }
        }
        Ok(file.length)
    }
}

impl ImageTable {
    pub fn palette(self, amiga: &Amiga) -> Colours {
        let bytes = amiga.ram(self.address_after(self.count), size_of::<Colours>());
        bytes.map(read_palette).unwrap_or_default()
    }

    /// The bank as an `AmSp` or `AmIc` file, with every image the right way round.
    pub(crate) fn to_file(self, amiga: &mut Amiga) -> Vec<u8> {
        let mut file = [&self.kind.signature()[..], &self.count.to_be_bytes()].concat();
        for slot in self.slots() {
            match slot.image(amiga) {
                Some(image) => {
                    let image = slot.flip(amiga, image, Flips::empty());
                    file.extend(image.shape.header());
                    file.extend(image.bytes(amiga));
                }
                None => file.extend(Shape::default().header()),
            }
        }
        file.extend(self.palette(amiga).iter().flat_map(|colour| colour.to_be_bytes()));
        file
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An image of 16 x 2 in one plane, and an empty one.
    fn file() -> Vec<u8> {
        let image = [0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0xF0, 0x01, 0x0F, 0x02];
        [b"AmSp\0\x02", &image[..], &[0; HEADER_LENGTH], &[7; 64]].concat()
    }

    #[test]
    fn a_loaded_bank_saves_as_the_same_bytes_even_when_flipped() {
        let (amiga, mut banks) = (&mut Amiga::new(amiga::Speed::A500), Banks::default());
        let followed = [file(), b"AmBk".to_vec()].concat();
        assert_eq!(banks.load_images(amiga, &followed, false).unwrap(), file().len());
        let table = banks.image_table(amiga, ImageBank::Sprites).unwrap();
        let slot = table.slot(1).unwrap();
        let image = slot.image(amiga).unwrap();
        slot.flip(amiga, image, Flips::all());
        assert_eq!(table.to_file(amiga), file());
    }

    #[test]
    fn appending_keeps_the_images_and_erasing_frees_them_all() {
        let (amiga, mut banks) = (&mut Amiga::new(amiga::Speed::A500), Banks::default());
        let free = amiga.available(Ram::Chip);
        for append in [true, false, true] {
            banks.load_images(amiga, &file(), append).unwrap();
        }
        let table = banks.image_table(amiga, ImageBank::Sprites).unwrap();
        let filled: Vec<_> = table.slots().map(|slot| slot.image(amiga).is_some()).collect();
        assert_eq!(filled, [true, false, true, false]);
        banks.erase(amiga, 1);
        assert_eq!(amiga.available(Ram::Chip), free);
    }

    #[test]
    fn images_keep_their_order_whether_the_bank_grows_in_place_or_moves() {
        let (amiga, mut banks) = (&mut Amiga::new(amiga::Speed::A500), Banks::default());
        let (kind, palette, mut heights) = (ImageBank::Sprites, [7; COLOURS], Vec::new());
        for height in 1..60 {
            let at = height * 7 % (heights.len() as u16 + 1);
            let gone = at..(at + u16::from(height % 4 == 0) * 2).min(heights.len() as u16);
            let table = banks.splice_images(amiga, kind, gone.clone(), 1, &palette).unwrap();
            heights.splice(usize::from(gone.start)..gone.end.into(), [height]);
            let shape = Shape { words: 1, height, depth: 1, ..Shape::default() };
            table.slot(at + 1).unwrap().new_image(amiga, shape).unwrap();
            let found = table.slots().map(|slot| slot.image(amiga).unwrap().shape.height);
            assert_eq!((Vec::from_iter(found), table.palette(amiga)), (heights.clone(), palette));
            if height % 3 == 0 {
                amiga.allocate(Ram::Fast, 200).unwrap();
            }
        }
    }

    #[test]
    fn a_file_cut_short_leaves_the_bank_alone() {
        let (amiga, mut banks) = (&mut Amiga::new(amiga::Speed::A500), Banks::default());
        banks.load_images(amiga, &file(), false).unwrap();
        for length in 0..file().len() {
            assert!(banks.load_images(amiga, &file()[..length], false).is_err());
        }
        assert_eq!(banks.image_table(amiga, ImageBank::Sprites).unwrap().count, 2);
    }
}
