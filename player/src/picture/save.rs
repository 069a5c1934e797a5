//! One picture as a file, pixel for pixel.

use iff_ilbm::{Picture, Rgb};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use super::{Error, Loss, Result, grafx2, is_half_transparent, is_shown};
use crate::frame::{FrameRef, Layout, Scale};
use crate::indexed::Indexed;

const DEFLATE_LEVEL: u8 = 3;
const JPEG_QUALITY: u8 = 92;

/// A format that pictures can be saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An ILBM, or an ANIM.
    Iff,
    /// A PNG, with a palette and ranges where the picture has them.
    Png,
    /// A GIF, with its ranges.
    Gif,
    /// A JPEG.
    Jpeg,
}

impl Format {
    /// The format that a file name's ending calls for.
    pub fn of_ending(ending: &str) -> Option<Self> {
        match ending.to_ascii_lowercase().as_str() {
            "iff" | "ilbm" | "lbm" | "anim" | "ham" | "brush" | "bbm" => Some(Self::Iff),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            _ => None,
        }
    }

    /// Whether half-transparent colours of a palette make a difference to it.
    pub fn has_palette_opacities(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg)
    }

    /// `opacities` are those of the first colours of the picture's palette, and overrule its mask.
    pub fn encode(
        self,
        mut picture: Picture,
        opacities: Option<&[u8]>,
        losses: &mut Vec<Loss>,
    ) -> Result<Vec<u8>> {
        if self == Self::Iff {
            picture.make_ilbm();
            picture.normalise_cmap();
            return Ok(picture.to_bytes());
        }
        let indexed = own_palette(&picture, opacities);
        let mut ranges = grafx2::store(&picture);
        if indexed.is_none() || self == Self::Jpeg {
            let has_rate = |(_, cycle): (_, Option<_>)| cycle.is_some();
            let moves =
                picture.active_ranges().next().is_some() || picture.idle_ranges().any(has_rate);
            losses.extend(moves.then_some(Loss::RangesWithoutPalette));
            ranges.data.clear();
        } else if !ranges.is_complete {
            losses.push(Loss::UnusualRanges);
        }
        match self {
            Self::Gif => gif_file(&picture, indexed, &ranges.data, losses),
            Self::Jpeg => jpeg_file(&picture, indexed, losses),
            _ => png_file(&picture, indexed, &ranges.data).map_err(Error::library),
        }
    }
}

/// The picture's own indices and palette, if they can also say what is transparent.
///
/// A colour that a mask hides in only some places gets a clear copy at the palette's end.
fn own_palette(picture: &Picture, opacities: Option<&[u8]>) -> Option<Indexed> {
    if !picture.is_indexed() {
        return None;
    }
    let opaque = |[red, green, blue]: Rgb| [red, green, blue, u8::MAX];
    let mut palette: Vec<_> = picture.palette().into_iter().map(opaque).collect();
    let mut indices = picture.indices();
    if let Some(opacities) = opacities {
        for ([.., alpha], &opacity) in palette.iter_mut().zip(opacities) {
            *alpha = opacity;
        }
    } else if let Some(key) = picture.transparent_index() {
        if let Some([.., alpha]) = palette.get_mut(usize::from(key)) {
            *alpha = 0;
        }
    } else if let Some(alpha) = picture.alpha() {
        let mut is_shown = [false; 256];
        for (&index, &alpha) in indices.iter().zip(&alpha) {
            is_shown[usize::from(index)] |= alpha != 0;
        }
        let mut clear_twins = [None; 256];
        for (index, _) in indices.iter_mut().zip(alpha).filter(|(_, alpha)| *alpha == 0) {
            let own = usize::from(*index);
            if clear_twins[own].is_none() {
                let mut twin = own;
                if is_shown[own] {
                    twin = palette.len();
                    palette.push(palette[own]);
                }
                palette[twin][3] = 0;
                clear_twins[own] = Some(u8::try_from(twin).ok()?);
            }
            *index = clear_twins[own]?;
        }
    }
    Some(Indexed { palette, indices })
}

fn png_file(
    picture: &Picture,
    indexed: Option<Indexed>,
    ranges: &[u8],
) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let header = picture.header();
    let mut encoder = png::Encoder::new(&mut file, header.width.into(), header.height.into());
    encoder.set_deflate_compression(png::DeflateCompression::Level(DEFLATE_LEVEL));
    let (wide, tall) = picture.pixel_aspect();
    encoder.set_pixel_dims((wide != tall).then_some(png::PixelDimensions {
        xppu: tall.into(),
        yppu: wide.into(),
        unit: png::Unit::Unspecified,
    }));
    let (colour, pixels) = if let Some(indexed) = indexed {
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(indexed.rgb_table());
        if let Some(last) = indexed.palette.iter().rposition(|&[.., alpha]| alpha != u8::MAX) {
            encoder.set_trns(Vec::from_iter(
                indexed.palette[..=last].iter().map(|&[.., alpha]| alpha),
            ));
        }
        (png::ColorType::Indexed, indexed.indices)
    } else if picture.alpha().is_some() {
        (png::ColorType::Rgba, picture.to_rgba())
    } else {
        (png::ColorType::Rgb, picture.to_rgb())
    };
    encoder.set_color(colour);
    let mut writer = encoder.write_header()?;
    if !ranges.is_empty() {
        writer.write_chunk(png::chunk::ChunkType(grafx2::PNG_CHUNK), ranges)?;
    }
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}

fn gif_file(
    picture: &Picture,
    indexed: Option<Indexed>,
    ranges: &[u8],
    losses: &mut Vec<Loss>,
) -> Result<Vec<u8>> {
    /// Where the screen descriptor has a pixel's shape, as 64 times its aspect less 15.
    const ASPECT_AT: usize = 12;
    let from_colours = || {
        let mut rgba = picture.to_rgba();
        let pixels = rgba.as_chunks_mut::<4>().0;
        if pixels.iter().any(|pixel| is_half_transparent(pixel[3])) {
            losses.push(Loss::HalfTransparency);
        }
        for pixel in pixels {
            let [red, green, blue, alpha] = *pixel;
            *pixel = if is_shown(alpha) { [red, green, blue, u8::MAX] } else { [0; 4] };
        }
        Indexed::exact(rgba_frame(picture, &rgba))
    };
    let mut indexed = indexed.or_else(from_colours).ok_or(Error::TooManyColours)?;
    // A GIF has only one transparent colour.
    let is_clear = |index: u8| {
        (indexed.palette.get(usize::from(index))).is_some_and(|&[.., alpha]| !is_shown(alpha))
    };
    let transparent = (0..=u8::MAX).find(|&index| is_clear(index));
    for index in &mut indexed.indices {
        *index = transparent.filter(|_| is_clear(*index)).unwrap_or(*index);
    }
    let (width, height) = (picture.header().width, picture.header().height);
    let encode = || {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &indexed.rgb_table())?;
        if !ranges.is_empty() {
            let blocks = [grafx2::GIF_NAME, ranges];
            encoder.write_raw_extension(gif::Extension::Application.into(), &blocks)?;
        }
        let frame = gif::Frame::from_indexed_pixels(width, height, indexed.indices, transparent);
        encoder.write_frame(&frame)?;
        encoder.into_inner()
    };
    let mut file = encode().map_err(Error::library)?;
    if has_oblong_pixels(picture) {
        let (wide, tall) = picture.pixel_aspect();
        file[ASPECT_AT] =
            (64 * u16::from(wide) / u16::from(tall)).clamp(16, 270).wrapping_sub(15) as u8;
    }
    Ok(file)
}

fn jpeg_file(
    picture: &Picture,
    indexed: Option<Indexed>,
    losses: &mut Vec<Loss>,
) -> Result<Vec<u8>> {
    let rgba = match indexed {
        Some(Indexed { palette, indices }) => {
            indices.into_iter().flat_map(|index| palette[usize::from(index)]).collect()
        }
        None => picture.to_rgba(),
    };
    if rgba.as_chunks::<4>().0.iter().any(|pixel| pixel[3] != u8::MAX) {
        losses.push(Loss::Transparency);
    }
    losses.extend(has_oblong_pixels(picture).then_some(Loss::PixelShape));
    let (mut file, mut rgb) = (Vec::new(), Vec::new());
    let frame = rgba_frame(picture, &rgba).to_rgb(&mut rgb);
    let (width, height) = (frame.width as u32, frame.height as u32);
    let mut encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
    encoder.encode(frame.pixels, width, height, ExtendedColorType::Rgb8).map_err(Error::library)?;
    Ok(file)
}

fn has_oblong_pixels(picture: &Picture) -> bool {
    let (wide, tall) = picture.pixel_aspect();
    Scale::squaring(f32::from(wide) / f32::from(tall)) != Scale::ONE
}

fn rgba_frame<'a>(picture: &Picture, pixels: &'a [u8]) -> FrameRef<'a> {
    let header = picture.header();
    FrameRef {
        width: header.width.into(),
        height: header.height.into(),
        layout: Layout::Rgba,
        pixels,
    }
}
