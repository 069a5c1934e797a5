//! The still pictures that only ffmpeg decodes.

use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageEncoder, RgbaImage};

use super::Input;
use super::decode::matrix_option;
use super::process::{self, options};
use crate::footage::heif::{self, Codec, Tiles};
use crate::footage::{Colours, ToSrgb};

/// Enough for the list of brands that opens a HEIF file.
const HEAD_BYTES: u64 = 256;
const MAX_HEIF_BYTES: u64 = 1 << 30;
const EXACT: &str = "flags=bicubic+accurate_rnd+full_chroma_int";

pub enum Opened {
    /// The whole, upright picture as a PNG file with its colour profile, to be read like any other.
    Still(Vec<u8>),
    Video(Input),
}

/// Decodes a still picture, such as a tiled HEIC or an AVIF, or finds that the file is a video.
pub fn open(path: &Path) -> Result<Opened> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    if player::picture::is_heif(&head) {
        ensure!(path.metadata()?.len() <= MAX_HEIF_BYTES, "it is over 1024 MB");
        let (image, profile) = heif::read(&fs::read(path)?, &decode_tiles)?;
        return to_png(image, profile).map(Opened::Still);
    }
    let input = Input::probe(path)?;
    if input.stream.is_still { decode(&input).map(Opened::Still) } else { Ok(Opened::Video(input)) }
}

/// ffmpeg sends a PNG, which states its size after any turn, and carries the profile.
fn decode(input: &Input) -> Result<Vec<u8>> {
    let stream = &input.stream;
    art::Picture::empty(stream.size[0] as usize, stream.size[1] as usize)?;
    let colours = ToSrgb::new(stream.colours);
    let mut command = input.picture_command("")?;
    let filter = format!("scale=round(iw*sar):ih:{EXACT}{}", matrix_option(stream.matrix));
    let pixel_format = if colours.is_some() { "rgba64be" } else { "rgba" };
    command.args(["-vf", &filter, "-pix_fmt", pixel_format]);
    options(&mut command, "-frames:v 1 -c:v png -compression_level 0 -f image2pipe pipe:1");
    let png = process::output(&mut command)?;
    let mut decoder = PngDecoder::new(Cursor::new(png)).context("it holds no picture")?;
    let profile = decoder.icc_profile()?;
    let image = DynamicImage::from_decoder(decoder)?;
    let Some(colours) = colours else {
        return to_png(image, profile);
    };
    let mut converted = RgbaImage::new(image.width(), image.height());
    let deep: Vec<u8> = image.into_rgba16().iter().flat_map(|level| level.to_le_bytes()).collect();
    colours.convert(&deep, &mut converted);
    to_png(converted.into(), None)
}

fn to_png(image: DynamicImage, profile: Option<Vec<u8>>) -> Result<Vec<u8>> {
    let rgba = image.into_rgba8();
    let is_opaque = rgba.pixels().all(|pixel| pixel[3] == u8::MAX);
    let image = DynamicImage::from(rgba);
    let image = if is_opaque { image.into_rgb8().into() } else { image };
    let mut png = Vec::new();
    let mut encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Uncompressed, FilterType::NoFilter);
    profile.map(|profile| encoder.set_icc_profile(profile)).transpose()?;
    image.write_with_encoder(encoder)?;
    Ok(png)
}

/// Decodes a HEIF picture's tiles as the frames of a video, which any version can do.
fn decode_tiles(tiles: &Tiles) -> Result<Vec<u8>> {
    let colours = ToSrgb::new(tiles.code_points.map_or(Colours::SRGB, |points| points.colours));
    let stated = tiles.code_points.map_or_else(String::new, |points| {
        let range = if points.is_full_range { "pc" } else { "tv" };
        format!(":in_range={range}{}", matrix_option(points.matrix))
    });
    let pixel_format = if colours.is_some() { "rgba64le" } else { "rgba" };
    let format = match tiles.codec {
        Codec::Hevc => "hevc",
        Codec::Av1 => "obu",
    };
    let ([width, height], count) = (tiles.size, tiles.count);
    let filters = format!(
        "settb=1/25,setpts=N,scale={EXACT}{stated},format={pixel_format},crop={width}:{height}:0:0"
    );
    let mut command = process::command("ffmpeg");
    options(&mut command, &format!("-noautorotate -f {format} -i pipe:0 -vf {filters}"));
    options(&mut command, &format!("-r 25 -frames:v {count} -f rawvideo pipe:1"));
    let decoded = process::output_from(&mut command, &tiles.bitstream)?;
    let Some(colours) = colours else {
        return Ok(decoded);
    };
    let mut pixels = vec![0; decoded.len() / 2];
    colours.convert(&decoded, &mut pixels);
    Ok(pixels)
}
