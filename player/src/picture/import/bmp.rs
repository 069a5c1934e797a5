//! BMP files. Those with a palette keep their indices.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};

use super::palette::Stored;
use super::{Look, Pixels, Profile, header_for};
use crate::picture::{Error, Facts, Result};

const FILE_HEADER_LEN: usize = 14;
/// OS/2's header, which has narrower fields and no padding in its palette.
const CORE_LEN: usize = 12;
const V5_LEN: usize = 124;

pub fn read(file: &[u8], facts: &mut Facts) -> Result<Pixels> {
    let decoder = BmpDecoder::new(Cursor::new(file))?;
    let (width, height) = decoder.dimensions();
    let header = header_for(width, height)?;
    let look = Look { profile: Profile::of_icc(profile(file)), ..Look::default() };
    let Some(palette) = decoder.get_palette() else {
        return Ok(look.show(DynamicImage::from_decoder(decoder)?, facts));
    };
    let (greyed, colours) = with_numbered_greys(file).ok_or(Error::Empty)?;
    let greys = DynamicImage::from_decoder(BmpDecoder::new(Cursor::new(greyed))?)?.into_rgb8();
    let indices = greys.pixels().map(|grey| grey[0]).collect();
    let palette = palette[..colours.min(palette.len())].as_flattened();
    Stored { header, indices, palette, alphas: &[], ranges: Vec::new() }.show(&look, facts)
}

/// The file with each colour's number in its place, and how many colours there are. The decoder's
/// own way to indices handles neither packed bits nor runs.
fn with_numbered_greys(file: &[u8]) -> Option<(Vec<u8>, usize)> {
    let (pixels_at, header_len) = (field(file, 10)?, field(file, FILE_HEADER_LEN)?);
    let (bits_at, entry_len) = if header_len == CORE_LEN { (24, 3) } else { (28, 4) };
    let most = 1 << file.get(bits_at)?.min(&8);
    let mut greyed = file.to_vec();
    let room =
        greyed.get_mut(FILE_HEADER_LEN.checked_add(header_len)?..pixels_at.min(file.len()))?;
    let entries = room.chunks_exact_mut(entry_len).take(most);
    let colours = entries.len();
    for (entry, number) in entries.zip(0..=u8::MAX) {
        entry.fill(number);
    }
    Some((greyed, colours))
}

/// The profile that a `BITMAPV5HEADER` points to.
fn profile(file: &[u8]) -> Option<&[u8]> {
    const EMBEDDED: usize = u32::from_be_bytes(*b"MBED") as usize;
    let info = file.get(FILE_HEADER_LEN..)?;
    let [length, space, start, size] = [0, 56, 112, 116].map(|at| field(info, at));
    let is_embedded = length? >= V5_LEN && space? == EMBEDDED;
    info.get(start?..)?.get(..size?).filter(|_| is_embedded)
}

fn field(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
