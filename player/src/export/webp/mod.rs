//! Lossless animated WebP, with only the part that changed.
//!
//! True colour goes to `image-webp`. That has no palettes and copies only the last pixel, which
//! makes pixel art several times too large, so a picture of up to 256 colours is compressed here.

mod copies;
mod palette;
mod prefix;

use std::io::{Seek, SeekFrom, Write};

use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;

use super::animation::{Animation, Encoder, Held, Previous};
use super::{Plan, Sink};
use crate::error::{Error, Result};
use crate::frame::{Area, FrameRef, Layout, Scale};
use crate::indexed::{Indexed, MAX_COLOURS};

const MAX_SIDE: usize = 16_383;
const HAS_ALPHA: u8 = 0x10;
const IS_ANIMATED: u8 = 0x02;
const DO_NOT_BLEND: u8 = 0x02;
/// `RIFF`, its length and `WEBP`.
const FILE_HEADER_BYTES: usize = 12;

struct WebP<W> {
    file: W,
    scale: Scale,
    /// That of all that follows the length itself.
    length: u32,
    previous: Previous,
}

/// Writes an animated WebP that loops, from the start of `file`.
pub fn webp<'a>(mut file: impl Write + Seek + 'a, plan: &Plan) -> Result<Box<dyn Sink + 'a>> {
    let (width, height) = plan.enlarged_size();
    if width.max(height) > MAX_SIDE {
        return Err(Error::TooLargeForWebP(width, height));
    }
    file.write_all(b"RIFF\0\0\0\0WEBP")?;
    let mut webp = WebP { file, scale: plan.scale, length: 4, previous: Previous::default() };
    let flags = IS_ANIMATED | if plan.layout == Layout::Rgba { HAS_ALPHA } else { 0 };
    webp.append(&chunk(b"VP8X", &[&[flags, 0, 0, 0], &three_bytes(&[width - 1, height - 1])]))?;
    // A clear background, and no end to the loop.
    webp.append(&chunk(b"ANIM", &[&[0; 6]]))?;
    Ok(Box::new(Animation::new(webp, plan)))
}

impl<W: Write> WebP<W> {
    fn append(&mut self, chunk: &[u8]) -> Result<()> {
        let length = self.length.checked_add(chunk.len().try_into()?);
        self.length = length.ok_or(Error::TooLongForWebP)?;
        Ok(self.file.write_all(chunk)?)
    }
}

impl<W: Write + Seek> Encoder for WebP<W> {
    fn ticks_per_second(&self) -> u16 {
        1000
    }

    fn write(&mut self, batch: Vec<Held>) -> Result<()> {
        let scale = self.scale;
        let chunks = self.previous.patches(batch, |held, below| patch(held, below, scale))?;
        chunks.iter().try_for_each(|chunk| self.append(chunk))
    }

    fn finish(mut self) -> Result<()> {
        self.file.seek(SeekFrom::Start(4))?;
        self.file.write_all(&self.length.to_le_bytes())?;
        Ok(self.file.flush()?)
    }
}

/// The `ANMF` chunk that turns `below` into the picture.
fn patch(held: &Held, below: Option<FrameRef>, scale: Scale) -> Result<Vec<u8>> {
    let mut area = held.change_from(below);
    // A picture starts on an even column and row.
    area.columns.start &= !1;
    area.rows.start &= !1;
    let part = held.picture.frame().crop(&area);
    let (picture, blends) = match Indexed::exact(part.frame()) {
        Some(mut indexed) => {
            let blends =
                below.is_some_and(|it| hide_still_colours(&mut indexed, it.crop(&area).frame()));
            (chunk(b"VP8L", &[&palette::compress(&indexed, part.width, scale)]), blends)
        }
        None => (true_colour(part.frame().enlarge(scale, &mut Vec::new()))?, false),
    };
    let Area { columns, rows } = area.enlarge(scale);
    let place = [columns.start / 2, rows.start / 2, columns.len() - 1, rows.len() - 1];
    let (delay, flags) = (three_bytes(&[held.ticks.into()]), if blends { 0 } else { DO_NOT_BLEND });
    Ok(chunk(b"ANMF", &[&three_bytes(&place), &delay, &[flags], &picture]))
}

/// Merges the colours whose pixels are all in `below` into one clear colour, if that gains.
fn hide_still_colours(picture: &mut Indexed, below: FrameRef) -> bool {
    let (size, mut moves) = (below.layout.bytes_per_pixel(), [false; MAX_COLOURS]);
    for (&index, old) in picture.indices.iter().zip(below.pixels.chunks_exact(size)) {
        let [red, green, blue, alpha] = picture.palette[usize::from(index)];
        let old = [old[0], old[1], old[2], old.get(3).copied().unwrap_or(u8::MAX)];
        moves[usize::from(index)] |= old != [red, green, blue, alpha];
    }
    let (mut palette, mut numbers) = (vec![[0; 4]], [0; MAX_COLOURS]);
    for (at, &colour) in picture.palette.iter().enumerate().filter(|&(at, _)| moves[at]) {
        numbers[at] = palette.len() as u8;
        palette.push(colour);
    }
    // Only an opaque colour replaces what it is blended over.
    let is_opaque = palette[1..].iter().all(|colour| colour[3] == u8::MAX);
    if !is_opaque || palette.len() >= picture.palette.len() {
        return false;
    }
    picture.indices.iter_mut().for_each(|index| *index = numbers[usize::from(*index)]);
    picture.palette = palette;
    true
}

/// The frame's `VP8L` chunk, which is all that follows the header of a plain file.
fn true_colour(frame: FrameRef) -> Result<Vec<u8>> {
    let colour = match frame.layout {
        Layout::Rgb => ExtendedColorType::Rgb8,
        Layout::Rgba => ExtendedColorType::Rgba8,
    };
    let mut file = Vec::new();
    WebPEncoder::new_lossless(&mut file)
        .encode(frame.pixels, frame.width as u32, frame.height as u32, colour)
        .map_err(Error::library)?;
    Ok(file.split_off(FILE_HEADER_BYTES))
}

fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [name, &(body.len() as u32).to_le_bytes(), &body[..], &[0][..body.len() % 2]].concat()
}

fn three_bytes(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(3)).collect()
}
