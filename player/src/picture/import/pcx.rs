//! The PCX files of PC Paintbrush and Deluxe Paint for the PC.

use std::io;

use image::RgbImage;
use pcx::Reader;
use pcx::low_level::header::Version;

use super::palette::Stored;
use super::{Look, Pixels, header_for};
use crate::picture::{Error, Facts, MAX_COLOURS, Result};

const HEADER_BYTES: usize = 128;

pub fn recognises(head: &[u8]) -> bool {
    head.len() >= HEADER_BYTES && matches!(head, [0x0A, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..])
}

pub fn read(file: &[u8], facts: &mut Facts) -> Result<Pixels> {
    // A rare layout, such as four planes of eight bits, is left to ffmpeg.
    let mut reader = Reader::from_mem(file).map_err(|_| Error::Foreign)?;
    let (width, height) = (reader.width().into(), reader.height().into());
    let header = header_for(width, height)?;
    let is_indexed = reader.is_paletted();
    let mut row = vec![0; usize::from(header.width) * if is_indexed { 1 } else { 3 }];
    let mut values = Vec::new();
    for _ in 0..height {
        match is_indexed {
            true => reader.next_row_paletted(&mut row),
            false => reader.next_row_rgb(&mut row),
        }
        .map_err(|_| Error::library(io::Error::other("the PCX file is cut short")))?;
        values.extend_from_slice(&row);
    }
    if !is_indexed {
        let image = RgbImage::from_raw(width, height, values).ok_or(Error::Empty)?;
        return Ok(Look::default().show(image.into(), facts));
    }
    let palette = &palette(reader);
    Stored { header, indices: values, palette, alphas: &[], ranges: Vec::new() }
        .show(&Look::default(), facts)
}

fn palette(mut reader: Reader<io::Cursor<&[u8]>>) -> Vec<u8> {
    let colours = reader.palette_length().unwrap_or_default();
    if colours == 16 && matches!(reader.header.version, Version::V0 | Version::V3) {
        return (0..16).flat_map(ega_colour).collect();
    }
    let mut palette = vec![0; 3 * MAX_COLOURS];
    match reader.get_palette(&mut palette) {
        Ok(count) => palette[..3 * count].to_vec(),
        // Scanners left the palette out of grey pictures.
        Err(_) => (0..=u8::MAX).flat_map(|grey| [grey; 3]).collect(),
    }
}

/// The PC's sixteen standard colours, which two versions of the format take for granted.
fn ega_colour(number: u8) -> [u8; 3] {
    const BROWN: u8 = 6;
    let gun = |bit: u8| (number >> bit & 1) * 0xAA + (number >> 3) * 0x55;
    [gun(2), if number == BROWN { 0x55 } else { gun(1) }, gun(0)]
}
