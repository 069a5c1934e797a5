//! Packed pictures in saved banks, with a byte for each pixel.

use amiga::Ram;
use planar::planes_to_chunky;

use super::{
    BITMAP_HEADER_BYTES, PackedScreen, Packing, SCREEN_HEADER_BYTES, SCREEN_MAGIC, Shape, pack_best,
};
use crate::banks::{BankName, SavedBank, planes_of};
use crate::bitmaps::Bitmap;
use crate::palette::Colours;
use crate::screens::{Format, Mode, Screen};

const NAME: &BankName = b"Pac.Pic.";

/// What `Spack` or `Pack` has put in a bank.
#[derive(Clone, Debug)]
pub struct SavedPicture {
    /// Its size and mode. A bank pads its width to a multiple of 16.
    pub format: Format,
    /// `Pack` keeps none.
    pub palette: Option<Colours>,
    /// Row by row.
    pub pixels: Vec<u8>,
}

impl SavedPicture {
    /// The bank that `Unpack number To screen` shows; `None` if no screen can have its format.
    pub fn to_bank(&self, number: u16) -> Option<SavedBank> {
        let Format { width, height, depth, mode } = self.format;
        let padded = Format { width: width.saturating_add(15) & !15, ..self.format };
        let is_whole = padded.is_possible() && self.pixels.len() == (width * height) as usize;
        let bitmap = is_whole.then(|| Bitmap::at(0, width as u16, height as u16, depth))?;
        let planes = planes_of(&self.pixels, width as usize, depth);
        let screen = self.palette.map(|it| Screen::unopened(bitmap, mode, it).packed_header());
        let contents = [screen.unwrap_or_default(), pack_best(&planes, bitmap, bitmap.bounds())];
        Some(SavedBank::of_data(number, NAME, Ram::Fast, &contents.concat()))
    }

    /// The picture in `bank`, if there is one.
    pub fn in_bank(bank: &SavedBank) -> Option<Self> {
        let mut bytes = bank.data(b"")?;
        let mut screen = None;
        if bytes.starts_with(&SCREEN_MAGIC) {
            screen = PackedScreen::parse(0, bytes.split_off(..SCREEN_HEADER_BYTES)?);
        }
        let packing = Packing::parse(bytes.first_chunk::<BITMAP_HEADER_BYTES>()?)?;
        let shape = Shape { left: 0, top: 0, ..packing.shape };
        let (width, height) = (shape.area().width(), shape.area().height());
        let mode = screen.as_ref().map_or(Mode::LOWRES, |screen| screen.format.mode);
        let format = Format { width, height, depth: shape.depth, mode };
        if width == 0 || !(Format { width: width.max(16), ..format }).is_possible() {
            return None;
        }
        let stream = |offset: usize, length| Ok(part(bytes, offset, length));
        let unpacked = packing.unpack(stream).ok()?;
        let bitmap = Bitmap::at(0, width as u16, height as u16, shape.depth);
        let mut ram = vec![0; bitmap.length()];
        shape.places(bitmap).zip(unpacked).for_each(|(at, byte)| ram[at] = byte);
        let mut pixels = vec![0; (width * height) as usize];
        for (y, row) in pixels.chunks_mut(width as usize).enumerate() {
            let planes: Vec<_> = (0..shape.depth).map(|plane| &ram[bitmap.row(plane, y)]).collect();
            planes_to_chunky(&planes, row);
        }
        Some(Self { format, palette: screen.map(|screen| screen.palette), pixels })
    }
}

/// What lies past the end reads as zeros.
fn part(bytes: &[u8], offset: usize, length: usize) -> Vec<u8> {
    let rest = bytes.get(offset..).unwrap_or_default().iter().copied();
    rest.chain(std::iter::repeat(0)).take(length).collect()
}
