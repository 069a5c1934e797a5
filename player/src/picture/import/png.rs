//! PNG files.

use std::io::Cursor;

use image::ImageFormat;
use image::metadata::Orientation;

use super::palette::Stored;
use super::{Look, Pixels, Profile, aspect_of, exif_orientation, header_for};
use crate::picture::{Error, Facts, Loss, Result, grafx2};

pub fn read(file: &[u8], facts: &mut Facts) -> Result<Pixels> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().map_err(Error::library)?;
    let info = reader.info().clone();
    let header = header_for(info.width, info.height)?;
    if info.is_animated() {
        facts.losses.push(Loss::LaterFrames);
    }
    let orientation = exif_orientation(find_chunk(file, *b"eXIf"), facts);
    let look = Look {
        profile: Profile::of_png(&info),
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        // A pixel is wide where few of them fit across a unit.
        aspect: info.pixel_dims.map_or((1, 1), |density| aspect_of(density.yppu, density.xppu)),
    };
    let (png::ColorType::Indexed, Some(palette)) = (info.color_type, &info.palette) else {
        return Ok(look.show(image::load_from_memory_with_format(file, ImageFormat::Png)?, facts));
    };

    let mut packed = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let line_size = reader.next_frame(&mut packed).map_err(Error::library)?.line_size;
    let indices = match info.bit_depth {
        png::BitDepth::Eight => packed,
        depth => unpack_bits(&packed, line_size, header.width.into(), depth as usize),
    };
    let alphas = info.trns.as_deref().unwrap_or_default();
    let ranges = grafx2::parse(find_chunk(file, grafx2::PNG_CHUNK).unwrap_or_default());
    Stored { header, indices, palette, alphas, ranges }.show(&look, facts)
}

/// The decoder skips private chunks, and sees none that follow the pixels until it gets there.
fn find_chunk(file: &[u8], wanted: [u8; 4]) -> Option<&[u8]> {
    const SIGNATURE_LEN: usize = 8;
    const CHECKSUM_LEN: usize = 4;
    let mut rest = file.get(SIGNATURE_LEN..)?;
    loop {
        let (&length, after) = rest.split_first_chunk()?;
        let (&name, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(length) as usize)?;
        if name == wanted {
            return Some(data);
        }
        rest = after.get(CHECKSUM_LEN..)?;
    }
}

/// A byte for each pixel of rows that have `bits` bits for each.
fn unpack_bits(packed: &[u8], row_bytes: usize, width: usize, bits: usize) -> Vec<u8> {
    let pixel = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
    let rows = packed.chunks_exact(row_bytes).filter(|row| row.len() * 8 >= width * bits);
    rows.flat_map(|row| (0..width).map(move |x| pixel(row, x))).collect()
}
