//! The images that bobs, sprites, icons and blocks show, as AMOS keeps them in chip RAM.

use amiga::{Amiga, Ram};
use amos_vm::Result;
use byteorder::{BigEndian, ByteOrder};

use crate::memory;

/// Width in words, height, depth and the hot spot stand before an image's planes.
pub(crate) const HEADER_LENGTH: usize = 10;
/// A mask starts with its own length.
const MASK_HEADER_LENGTH: usize = 4;
/// What a slot holds in the place of a mask's address after `No Mask`.
const NO_MASK: u32 = 0xC000_0000;

bitflags::bitflags! {
    /// The top bits of an image number ask for a flip. Those of a hot spot's x say how the
    /// image lies in memory.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flips: u16 {
        const HORIZONTAL = 0x8000;
        const VERTICAL = 0x4000;
    }
}

impl Flips {
    /// Splits an image number, as `Hrev` and `Vrev` leave it, into the number and the flips.
    pub fn split(image: u16) -> (u16, Self) {
        (image & !Self::all().bits(), Self::from_bits_truncate(image))
    }
}

/// An image's size and hot spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub words: u16,
    pub height: u16,
    pub depth: u16,
    pub(crate) hot_x: i16,
    pub(crate) hot_y: i16,
    pub flips: Flips,
}

impl Shape {
    pub(crate) fn from_header(header: &[u8; HEADER_LENGTH]) -> Self {
        let mut fields = [0; HEADER_LENGTH / 2];
        BigEndian::read_u16_into(header, &mut fields);
        let [words, height, depth, hot_x, hot_y] = fields;
        let flips = Flips::from_bits_truncate(hot_x);
        // Under the flips lies a signed number of 14 bits.
        Self { words, height, depth, hot_x: (hot_x << 2) as i16 >> 2, hot_y: hot_y as i16, flips }
    }

    pub(crate) fn header(self) -> [u8; HEADER_LENGTH] {
        let hot_x = Flips::split(self.hot_x as u16).0 | self.flips.bits();
        let fields = [self.words, self.height, self.depth, hot_x, self.hot_y as u16];
        let mut header = [0; HEADER_LENGTH];
        BigEndian::write_u16_into(&fields, &mut header);
        header
    }

    /// The width in pixels, with the padding.
    pub fn width(self) -> i32 {
        i32::from(self.words) * 16
    }

    pub fn row_bytes(self) -> usize {
        usize::from(self.words) * 2
    }

    pub(crate) fn plane_bytes(self) -> usize {
        self.row_bytes().saturating_mul(self.height.into())
    }

    pub fn bytes(self) -> usize {
        self.plane_bytes().saturating_mul(self.depth.into())
    }

    /// Where the top left corner is when the hot spot is at `x` and `y`.
    pub fn corner(self, x: i16, y: i16) -> (i16, i16) {
        (x.wrapping_sub(self.hot_x), y.wrapping_sub(self.hot_y))
    }

    /// The shape once the image has been turned to lie as `flips` says.
    pub(crate) fn flipped(mut self, flips: Flips) -> Self {
        let change = self.flips ^ flips;
        if change.contains(Flips::HORIZONTAL) {
            self.hot_x = (self.width() as i16).wrapping_sub(self.hot_x);
        }
        if change.contains(Flips::VERTICAL) {
            self.hot_y = (self.height as i16).wrapping_sub(self.hot_y);
        }
        Self { flips, ..self }
    }
}

/// An image that is not empty and lies wholly in chip RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    /// The address of the first plane. The others follow it.
    pub planes: u32,
    pub shape: Shape,
}

impl Image {
    pub fn plane(self, index: usize) -> u32 {
        self.planes + (index * self.shape.plane_bytes()) as u32
    }

    /// A pixel of one of its planes, or of its mask.
    pub fn corner(self, plane: u32, x: usize, y: usize) -> ocs::Corner {
        ocs::Corner { plane: plane as usize, row_bytes: self.shape.row_bytes(), x, y }
    }

    fn header_address(self) -> u32 {
        self.planes - HEADER_LENGTH as u32
    }
}

/// Which pixels of an image are solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mask {
    /// It is made when the image is first drawn.
    NotMade,
    /// The image is opaque, and collides with nothing.
    Refused,
    /// The address of a plane of the image's size.
    At(u32),
}

/// The address of two pointers, to an image and to its mask. Programs can `Poke` both, so
/// whatever they lead to is checked each time that it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub(crate) u32);

impl Slot {
    pub(crate) const LENGTH: usize = 8;

    fn mask_pointer(self) -> u32 {
        self.0 + 4
    }
}

impl Slot {
    /// What `Sprite Base` gives for the image and for its mask.
    pub fn pointers(self, amiga: &Amiga) -> [u32; 2] {
        let pointer = |address| amiga.ram(address, 4).map_or(0, BigEndian::read_u32);
        [pointer(self.0), pointer(self.mask_pointer())]
    }

    pub fn image(self, amiga: &Amiga) -> Option<Image> {
        let [address, _] = self.pointers(amiga);
        let shape = Shape::from_header(amiga.ram(address, HEADER_LENGTH)?.try_into().ok()?);
        let planes = address + HEADER_LENGTH as u32;
        (address != 0 && fits_chip_ram(amiga, planes, shape.bytes()))
            .then_some(Image { planes, shape })
    }

    pub fn mask(self, amiga: &Amiga, image: Image) -> Mask {
        let [_, pointer] = self.pointers(amiga);
        let plane = pointer.saturating_add(MASK_HEADER_LENGTH as u32);
        match pointer {
            0 => Mask::NotMade,
            _ if fits_chip_ram(amiga, plane, image.shape.plane_bytes()) => Mask::At(plane),
            _ => Mask::Refused,
        }
    }

    /// Puts a blank image into the slot, in the place of what it held.
    pub(crate) fn new_image(self, amiga: &mut Amiga, shape: Shape) -> Result<Image> {
        self.empty(amiga);
        let address =
            memory::allocate(amiga, Ram::Chip, shape.bytes().saturating_add(HEADER_LENGTH))?;
        amiga.write(address, &shape.header());
        amiga.write(self.0, &address.to_be_bytes());
        Ok(Image { planes: address + HEADER_LENGTH as u32, shape })
    }

    /// Exchanges what two slots hold.
    pub fn swap(self, amiga: &mut Amiga, other: Self) {
        let [own, theirs] = [self, other].map(|slot| amiga.peek::<{ Self::LENGTH }>(slot.0));
        amiga.write(self.0, &theirs);
        amiga.write(other.0, &own);
    }

    pub(crate) fn empty(self, amiga: &mut Amiga) {
        for address in self.pointers(amiga) {
            amiga.free(address);
        }
        amiga.write(self.0, &[0; Slot::LENGTH]);
    }

    /// Makes every pixel that is not colour 0 solid, and gives the address of that plane.
    pub fn make_mask(self, amiga: &mut Amiga, image: Image) -> Result<u32> {
        let plane_bytes = image.shape.plane_bytes();
        let mut solid = vec![0; plane_bytes];
        for plane in image.bytes(amiga).chunks_exact(plane_bytes) {
            solid.iter_mut().zip(plane).for_each(|(solid, bits)| *solid |= bits);
        }
        self.refuse_mask(amiga);
        let length = MASK_HEADER_LENGTH + plane_bytes;
        let address = memory::allocate(amiga, Ram::Chip, length)?;
        let plane = address + MASK_HEADER_LENGTH as u32;
        amiga.write(address, &(length as u32).to_be_bytes());
        amiga.write(plane, &solid);
        amiga.write(self.mask_pointer(), &address.to_be_bytes());
        Ok(plane)
    }

    pub fn refuse_mask(self, amiga: &mut Amiga) {
        let [_, mask] = self.pointers(amiga);
        amiga.free(mask);
        amiga.write(self.mask_pointer(), &NO_MASK.to_be_bytes());
    }

    /// Turns the image and its mask in memory, as AMOS does. Collisions and sprites therefore
    /// see an image the way round that it was last drawn.
    pub(crate) fn flip(self, amiga: &mut Amiga, image: Image, flips: Flips) -> Image {
        let change = image.shape.flips ^ flips;
        if change.is_empty() {
            return image;
        }
        let shape = image.shape.flipped(flips);
        let mask = match self.mask(amiga, image) {
            Mask::At(plane) => Some((plane, shape.plane_bytes())),
            _ => None,
        };
        for (address, length) in [(image.planes, shape.bytes())].into_iter().chain(mask) {
            let planes = amiga.ram_mut(address, length).unwrap_or_default();
            for plane in planes.chunks_exact_mut(shape.plane_bytes()) {
                flip_plane(plane, shape.row_bytes(), change);
            }
        }
        amiga.write(image.header_address(), &shape.header());
        Image { shape, ..image }
    }
}

impl Image {
    /// The planes of an image, one after another.
    pub fn bytes(self, amiga: &Amiga) -> &[u8] {
        amiga.ram(self.planes, self.shape.bytes()).unwrap_or_default()
    }

    pub fn set_hot_spot(self, amiga: &mut Amiga, hot_x: i16, hot_y: i16) {
        amiga.write(self.header_address(), &Shape { hot_x, hot_y, ..self.shape }.header());
    }
}

fn fits_chip_ram(amiga: &Amiga, address: u32, length: usize) -> bool {
    length > 0 && Ram::at(address) == Ram::Chip && amiga.ram(address, length).is_some()
}

fn flip_plane(plane: &mut [u8], row_bytes: usize, flips: Flips) {
    // Reversing the plane turns the rows over and also reverses each row's bytes.
    if flips.contains(Flips::VERTICAL) {
        plane.reverse();
    }
    if flips != Flips::all() {
        plane.chunks_exact_mut(row_bytes).for_each(<[u8]>::reverse);
    }
    if flips.contains(Flips::HORIZONTAL) {
        plane.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
    }
}

impl Slot {
    /// Without the memory for a mask, an image is drawn opaque.
    pub(crate) fn mask_for_drawing(self, amiga: &mut Amiga, image: Image) -> Option<u32> {
        match self.mask(amiga, image) {
            Mask::NotMade => self.make_mask(amiga, image).ok(),
            Mask::Refused => None,
            Mask::At(plane) => Some(plane),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn planes_flip_each_way() {
        let flipped = |flips| {
            let mut plane = [0x80, 0x03, 0x0F, 0x00];
            flip_plane(&mut plane, 2, flips);
            plane
        };
        assert_eq!(flipped(Flips::HORIZONTAL), [0xC0, 0x01, 0x00, 0xF0]);
        assert_eq!(flipped(Flips::VERTICAL), [0x0F, 0x00, 0x80, 0x03]);
        assert_eq!(flipped(Flips::all()), [0x00, 0xF0, 0xC0, 0x01]);
    }

    #[test]
    fn a_negative_hot_spot_shares_its_word_with_the_flips() {
        let shape = Shape { hot_x: -3, flips: Flips::VERTICAL, ..Shape::default() };
        assert_eq!(shape.header()[6..8], [0x7F, 0xFD]);
        assert_eq!(Shape::from_header(&shape.header()), shape);
    }
}
