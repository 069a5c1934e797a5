//! PNG, GIF and JPEG files as IFF pictures. Those with a palette keep their indices.

use std::fmt::Display;
use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use iff_ilbm::{Header, Limits, Masking, Picture, ViewMode};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{colours_needed, planes_for};
use crate::message;

const ONLY_FIRST_FRAME: &str = "only the first frame of this animation is used";

type Warn<'a> = &'a dyn Fn(&dyn Display);

pub fn read(file: &[u8], warn: Warn) -> Result<Picture> {
    match image::guess_format(file)? {
        ImageFormat::Png => read_png(file, warn),
        ImageFormat::Gif => read_gif(file, warn),
        _ => read_true_colour(file, None),
    }
}

/// The header for a picture of this size, if it is within the limits.
fn header_for(width: u32, height: u32) -> Result<Header> {
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    let side = |side: u32| {
        u16::try_from(side).ok().with_context(|| {
            format!("{width}x{height} is more than the limit of 65535 pixels a side")
        })
    };
    let header = Header::new(side(width)?, side(height)?, 0);
    Limits::default().check(&header)?;
    Ok(header)
}

/// Decodes a PNG, GIF or JPEG within the limits, the right way up.
pub fn decode_upright(file: &[u8]) -> Result<DynamicImage> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    header_for(width, height)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    if is_jpeg && !jpeg_is_whole(file) {
        message::warn("the JPEG is cut short, so part of the picture is grey or coarse");
    }
    Ok(image)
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

fn read_true_colour(file: &[u8], aspect: Option<(u8, u8)>) -> Result<Picture> {
    let image = decode_upright(file)?;
    let mut header = header_for(image.width(), image.height())?;
    header.aspect = aspect.unwrap_or(header.aspect);
    let pixels;
    (header.planes, pixels) = if image.has_alpha() {
        (32, image.into_rgba8().into_raw())
    } else {
        (24, image.into_rgb8().into_raw())
    };
    Ok(Picture::from_pixels(header, &pixels)?)
}

fn read_png(file: &[u8], warn: Warn) -> Result<Picture> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    let info = reader.info().clone();
    let mut header = header_for(info.width, info.height)?;
    if info.is_animated() {
        warn(&ONLY_FIRST_FRAME);
    }
    // A pixel is wide where few of them fit across a unit.
    let aspect = info
        .pixel_dims
        .and_then(|density| Some((density.yppu.try_into().ok()?, density.xppu.try_into().ok()?)));
    let (png::ColorType::Indexed, Some(palette)) = (info.color_type, &info.palette) else {
        return read_true_colour(file, aspect);
    };
    header.aspect = aspect.unwrap_or(header.aspect);

    let mut packed = vec![0; reader.output_buffer_size().context("it is too large")?];
    let line_size = reader.next_frame(&mut packed)?.line_size;
    let indices = match info.bit_depth {
        png::BitDepth::Eight => packed,
        depth => unpack_bits(&packed, line_size, header.width.into(), depth as usize),
    };
    let alphas = info.trns.as_deref().unwrap_or_default();
    if alphas.iter().any(|&alpha| alpha != 0 && alpha != u8::MAX) {
        warn(&"half-transparent colours become either clear or opaque");
    }
    indexed(header, &indices, palette, alphas)
}

/// A byte for each pixel of rows that have `bits` bits for each.
fn unpack_bits(packed: &[u8], row_bytes: usize, width: usize, bits: usize) -> Vec<u8> {
    let pixel = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
    let rows = packed.chunks(row_bytes);
    rows.flat_map(|row| (0..width).map(move |x| pixel(row, x))).collect()
}

fn read_gif(file: &[u8], warn: Warn) -> Result<Picture> {
    let mut options = gif::DecodeOptions::new();
    let limit = u64::try_from(Limits::default().pixels)?;
    options.set_memory_limit(gif::MemoryLimit::Bytes(limit.try_into()?));
    let mut decoder = options.read_info(file)?;
    let frame = decoder.read_next_frame()?.context("it has no frames")?.clone();
    let width = u32::from(decoder.width()).max(u32::from(frame.left) + u32::from(frame.width));
    let height = u32::from(decoder.height()).max(u32::from(frame.top) + u32::from(frame.height));
    let header = header_for(width, height)?;
    let palette = decoder.palette()?.to_vec();
    let background = decoder.bg_color().map_or(0, |index| index as u8);
    if matches!(decoder.next_frame_info(), Ok(Some(_))) {
        warn(&ONLY_FIRST_FRAME);
    }

    let mut indices = vec![frame.transparent.unwrap_or(background); header.pixels()];
    let rows = indices.chunks_mut(header.width.into()).skip(frame.top.into());
    for (row, part) in rows.zip(frame.buffer.chunks(frame.width.max(1).into())) {
        row[frame.left.into()..][..part.len()].copy_from_slice(part);
    }
    let alphas: Vec<u8> =
        (0..=u8::MAX).map(|index| u8::MAX * u8::from(Some(index) != frame.transparent)).collect();
    indexed(header, &indices, &palette, &alphas)
}

/// `alphas` has the opacity of the first colours of `palette`; the others are opaque.
fn indexed(mut header: Header, indices: &[u8], palette: &[u8], alphas: &[u8]) -> Result<Picture> {
    const MAX_COLOURS: usize = 256;
    let mut cmap = palette.as_chunks().0.to_vec();
    header.planes = planes_for(cmap.len().max(colours_needed(indices)).min(MAX_COLOURS));
    cmap.resize(1 << header.planes, [0; 3]);

    let alpha_of = |index: usize| alphas.get(index).copied().unwrap_or(u8::MAX);
    let clear: Vec<usize> =
        (0..cmap.len()).filter(|&index| alpha_of(index) <= u8::MAX / 2).collect();
    (header.masking, header.transparent_colour) = match clear[..] {
        [] => (Masking::None, 0),
        [index] => (Masking::TransparentColour, index as u16),
        _ => (Masking::Plane, 0),
    };
    let mut picture = Picture::from_pixels(header, indices)?;
    if header.masking == Masking::Plane {
        let alpha: Vec<u8> = indices.iter().map(|&index| alpha_of(index.into())).collect();
        picture.set_mask(&alpha)?;
    }
    picture.cmap = cmap;
    picture.view_mode = Some(ViewMode::default());
    Ok(picture)
}
