//! A PNG file for each frame.

use std::io::Write;

use png::{ColorType, DeflateCompression, Filter};
use rayon::prelude::*;

use super::{Plan, Sink};
use crate::error::Result;
use crate::frame::{FrameBuf, FrameRef, Layout, Scale};
use crate::indexed::Indexed;

/// Past this level deflate takes much longer and gains little.
const DEFLATE: DeflateCompression = DeflateCompression::Level(3);

/// So that the files of a still picture keep pace with its progress, and a full disk is met in time.
const MOST_REPEATS: u64 = 100;

struct Pngs<F> {
    scale: Scale,
    save: F,
    written: u64,
    is_single: bool,
    /// Each picture, and for how many frames it stays.
    batch: Vec<(FrameBuf, u64)>,
    batch_size: usize,
}

/// Gives `save` each frame's number, counted from 0, and its PNG file.
pub fn pngs<'a>(
    save: impl FnMut(u64, &[u8]) -> Result<()> + 'a,
    plan: &Plan,
) -> Box<dyn Sink + 'a> {
    let (is_single, batch_size) = (plan.frames == Some(1), plan.batch_size());
    Box::new(Pngs { scale: plan.scale, save, written: 0, is_single, batch: Vec::new(), batch_size })
}

fn to_png(frame: FrameRef, scale: Scale) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_png(&mut bytes, frame, scale).map(|()| bytes)
}

impl<F: FnMut(u64, &[u8]) -> Result<()>> Pngs<F> {
    fn flush(&mut self) -> Result<()> {
        let scale = self.scale;
        let encode =
            |(picture, frames): (FrameBuf, _)| Ok((to_png(picture.frame(), scale)?, frames));
        let files = self.batch.par_drain(..).map(encode).collect::<Result<Vec<_>>>()?;
        for (bytes, frames) in files {
            for _ in 0..frames {
                (self.save)(self.written, &bytes)?;
                self.written += 1;
            }
        }
        Ok(())
    }
}

impl<F: FnMut(u64, &[u8]) -> Result<()>> Sink for Pngs<F> {
    fn push(&mut self, frame: FrameRef, _samples: &[[i16; 2]]) -> Result<()> {
        if self.is_single {
            return (self.save)(0, &to_png(frame, self.scale)?);
        }
        match self.batch.last_mut() {
            Some((picture, frames))
                if *frames < MOST_REPEATS && planar::same_bytes(&picture.pixels, frame.pixels) =>
            {
                *frames += 1;
            }
            _ => {
                if self.batch.len() >= self.batch_size {
                    self.flush()?;
                }
                self.batch.push((frame.to_buf(), 1));
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        if self.is_single { Ok(()) } else { self.flush() }
    }
}

/// Writes an enlarged frame as a PNG, with a palette if it has 256 colours or fewer.
pub fn write_png(file: impl Write, frame: FrameRef, scale: Scale) -> Result<()> {
    let Some(indexed) = Indexed::exact(frame) else {
        return write_true_colour(file, frame, scale, Filter::Adaptive);
    };
    let mut encoder = encoder(file, frame, scale, flat_colour_filter(scale))?;
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(indexed.rgb_table());
    let alphas: Vec<u8> = indexed.palette.iter().map(|&[.., alpha]| alpha).collect();
    if alphas.iter().any(|&alpha| alpha != u8::MAX) {
        encoder.set_trns(alphas);
    }
    if scale == Scale::ONE {
        return write_pixels(encoder, &indexed.indices);
    }
    let mut enlarged = Vec::new();
    scale.apply::<1>(&indexed.indices, frame.width, &mut enlarged);
    write_pixels(encoder, &enlarged)
}

pub(super) fn write_true_colour(
    file: impl Write,
    frame: FrameRef,
    scale: Scale,
    filter: Filter,
) -> Result<()> {
    write_pixels(encoder(file, frame, scale, filter)?, frame.enlarge(scale, &mut Vec::new()).pixels)
}

/// Prediction only adds noise to flat colours, unless whole rows repeat.
pub(super) fn flat_colour_filter(scale: Scale) -> Filter {
    if scale.y > 1 { Filter::Up } else { Filter::NoFilter }
}

fn colour_type(layout: Layout) -> ColorType {
    match layout {
        Layout::Rgb => ColorType::Rgb,
        Layout::Rgba => ColorType::Rgba,
    }
}

fn encoder<W: Write>(
    file: W,
    frame: FrameRef,
    scale: Scale,
    filter: Filter,
) -> Result<png::Encoder<'static, W>> {
    let (width, height) = (frame.width * scale.x, frame.height * scale.y);
    let mut encoder = png::Encoder::new(file, width.try_into()?, height.try_into()?);
    encoder.set_color(colour_type(frame.layout));
    encoder.set_deflate_compression(DEFLATE);
    encoder.set_filter(filter);
    Ok(encoder)
}

fn write_pixels(encoder: png::Encoder<impl Write>, pixels: &[u8]) -> Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}
