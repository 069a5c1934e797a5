//! The inks of a CMYK picture, which `image` turns into colours without their profile.

use std::io::Cursor;

use image::ImageFormat;
use tiff::decoder::{Decoder, DecodingResult};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// Cyan, magenta, yellow and black for each pixel, where 0 is no ink.
pub fn read(file: &[u8], format: ImageFormat) -> Option<Vec<u8>> {
    match format {
        ImageFormat::Jpeg => of_jpeg(file),
        ImageFormat::Tiff => of_tiff(file),
        _ => None,
    }
}

fn of_jpeg(file: &[u8]) -> Option<Vec<u8>> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::CMYK);
    let stored = JpegDecoder::new_with_options(ZCursor::new(file), options).decode().ok()?;
    // Adobe stores them inverted, and all others follow.
    Some(stored.into_iter().map(|value| !value).collect())
}

fn of_tiff(file: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = Decoder::new(Cursor::new(file)).ok()?;
    match (decoder.colortype().ok()?, decoder.read_image().ok()?) {
        (tiff::ColorType::CMYK(_), DecodingResult::U8(inks)) => Some(inks),
        (tiff::ColorType::CMYK(_), DecodingResult::U16(inks)) => {
            Some(inks.into_iter().map(|value| (value >> 8) as u8).collect())
        }
        _ => None,
    }
}
