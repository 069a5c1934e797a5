//! A photo in a form that is small, tells nothing of its camera, and takes little code to read.

use std::io::Cursor;

use image::DynamicImage;
use image::codecs::jpeg::{JpegDecoder, JpegEncoder};
use image::codecs::png::{PngDecoder, PngEncoder};
use image::imageops::FilterType;

use crate::error::{Error, Result};
use crate::picture::Still;

/// The rain reads a picture cell by cell, so it gains nothing from more.
pub(super) const LONGEST_SIDE: u32 = 1920;
const JPEG_QUALITY: u8 = 88;
const JPEG_MARK: &[u8] = b"\xFF\xD8";

/// A picture within 1920 pixels a side: an opaque photo as JPEG, and anything else as PNG.
pub fn portable(still: Still) -> Result<Vec<u8>> {
    let (is_photo, mut image) = (still.is_photo(), still.image);
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.resize(LONGEST_SIDE, LONGEST_SIDE, FilterType::Triangle);
    }
    let (image, mut file) = (image.into_rgba8(), Vec::new());
    let is_opaque = image.pixels().all(|pixel| pixel[3] == u8::MAX);
    let written = if is_photo && is_opaque {
        JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode_image(&image)
    } else {
        image.write_with_encoder(PngEncoder::new(&mut file))
    };
    written.map_err(Error::library)?;
    Ok(file)
}

/// Reads what [`portable`] wrote.
pub(super) fn read(file: &[u8]) -> Result<DynamicImage> {
    let image = if file.starts_with(JPEG_MARK) {
        JpegDecoder::new(Cursor::new(file)).and_then(DynamicImage::from_decoder)
    } else {
        PngDecoder::new(Cursor::new(file)).and_then(DynamicImage::from_decoder)
    };
    image.map_err(Error::library)
}
