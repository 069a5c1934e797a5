//! JPEG, WebP, TIFF and the other formats that are read as plain colours.

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{Look, Pixels, Profile, exif_orientation, header_for, inks};
use crate::picture::notes::Damage;
use crate::picture::{Facts, Loss, Result};

pub fn read(file: &[u8], format: ImageFormat, facts: &mut Facts) -> Result<Pixels> {
    let mut decoder = ImageReader::with_format(Cursor::new(file), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    header_for(width, height)?;
    let exif = decoder.exif_metadata().unwrap_or_default();
    let orientation = match exif_orientation(exif.as_deref(), facts) {
        Some(orientation) => orientation,
        None => decoder.orientation()?,
    };
    let mut icc = decoder.icc_profile().unwrap_or_default();
    match format {
        ImageFormat::Jpeg if !jpeg_is_whole(file) => facts.damage.push(Damage::ShortJpeg),
        ImageFormat::WebP if WebPDecoder::new(Cursor::new(file))?.has_animation() => {
            facts.losses.push(Loss::LaterFrames);
        }
        ImageFormat::Tiff => {
            if let Ok(mut tiff) = tiff::decoder::Decoder::new(Cursor::new(file)) {
                facts.losses.extend(tiff.more_images().then_some(Loss::LaterPages));
                // `image` allows a tag no more room than the pixels, which a small picture lacks.
                icc = tiff.get_tag_u8_vec(tiff::tags::Tag::IccProfile).ok();
            }
        }
        _ => {}
    }
    let mut look = Look { profile: Profile::of_icc(icc.as_deref()), orientation, aspect: (1, 1) };
    let print = || inks::read(file, format);
    let image = match look.profile.print(width, height, print) {
        Some(printed) => {
            look.profile = Profile::Srgb;
            facts.losses.push(Loss::Profile);
            printed.into()
        }
        None => DynamicImage::from_decoder(decoder)?,
    };
    Ok(look.show(image, facts))
}

/// The decoder fills in what is missing without a word. A thumbnail has an end mark of its own,
/// so only one after the leading segments counts.
fn jpeg_is_whole(file: &[u8]) -> bool {
    const START_OF_IMAGE_LEN: usize = 2;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    let mut rest = file.get(START_OF_IMAGE_LEN..).unwrap_or_default();
    while let [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] = *rest {
        let length = usize::from(u16::from_be_bytes([high, low]));
        rest = rest[2..].get(length..).unwrap_or_default();
    }
    rest.array_windows().any(|&mark| mark == END_OF_IMAGE)
}
