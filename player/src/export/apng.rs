//! Animated PNG: true colour, and only the part that changed.
//!
//! The `png` crate's animation writer wants the number of pictures first and compresses on one
//! core. So each picture is compressed as a PNG of its own, and its data is moved into place.

use std::io::{Seek, SeekFrom, Write};

use png::{AnimationControl, Filter, FrameControl, chunk};

use super::animation::{Animation, Encoder, Held, Previous};
use super::still::{flat_colour_filter, write_true_colour};
use super::{Plan, Sink};
use crate::error::{Error, Result};
use crate::frame::{Area, FrameRef, Scale};
use crate::indexed::Indexed;

/// The signature and the `IHDR` chunk, after which `acTL` stands.
const HEADER_BYTES: usize = 33;
const MAX_TICKS_PER_SECOND: u32 = 1000;

struct Apng<W> {
    file: W,
    scale: Scale,
    ticks_per_second: u16,
    pictures: u32,
    /// The number of the next `fcTL` or `fdAT` chunk.
    sequence: u32,
    previous: Previous,
}

/// Writes an animated PNG that loops, from the start of `file`.
pub fn apng<'a>(file: impl Write + Seek + 'a, plan: &Plan) -> Box<dyn Sink + 'a> {
    let ticks_per_second = plan.format.rate.frames.min(MAX_TICKS_PER_SECOND) as u16;
    let apng = Apng {
        file,
        scale: plan.scale,
        ticks_per_second,
        pictures: 0,
        sequence: 0,
        previous: Previous::default(),
    };
    Box::new(Animation::new(apng, plan))
}

impl<W: Write> Apng<W> {
    fn append(&mut self, area: &Area, png: &[u8], ticks: u16) -> Result<()> {
        let (header, chunks) = png.split_at(HEADER_BYTES);
        if self.pictures == 0 {
            self.file.write_all(header)?;
            self.write_count()?;
        }
        let Area { columns, rows } = area.enlarge(self.scale);
        let control = FrameControl {
            sequence_number: self.next_in_sequence(),
            x_offset: columns.start.try_into()?,
            y_offset: rows.start.try_into()?,
            width: columns.len().try_into()?,
            height: rows.len().try_into()?,
            delay_num: ticks,
            delay_den: self.ticks_per_second,
            dispose_op: png::DisposeOp::None,
            blend_op: png::BlendOp::Source,
        };
        control.encode(&mut self.file)?;
        let data = image_data(chunks)
            .ok_or_else(|| Error::library("a picture was compressed to nothing"))?;
        if self.pictures == 0 {
            self.write_chunk(chunk::IDAT, &[data])?;
        } else {
            let number = self.next_in_sequence().to_be_bytes();
            self.write_chunk(chunk::fdAT, &[&number, data])?;
        }
        self.pictures += 1;
        Ok(())
    }

    fn next_in_sequence(&mut self) -> u32 {
        self.sequence += 1;
        self.sequence - 1
    }

    fn write_count(&mut self) -> Result<()> {
        Ok(AnimationControl { num_frames: self.pictures, num_plays: 0 }.encode(&mut self.file)?)
    }

    fn write_chunk(&mut self, kind: chunk::ChunkType, parts: &[&[u8]]) -> Result<()> {
        let body = [&kind.0, parts.concat().as_slice()].concat();
        self.file.write_all(&u32::try_from(body.len() - kind.0.len())?.to_be_bytes())?;
        self.file.write_all(&body)?;
        Ok(self.file.write_all(&crc32fast::hash(&body).to_be_bytes())?)
    }
}

impl<W: Write + Seek> Encoder for Apng<W> {
    fn ticks_per_second(&self) -> u16 {
        self.ticks_per_second
    }

    fn write(&mut self, batch: Vec<Held>) -> Result<()> {
        let scale = self.scale;
        let patches = self.previous.patches(batch, |held, below| patch(held, below, scale))?;
        patches.iter().try_for_each(|(area, png, ticks)| self.append(area, png, *ticks))
    }

    fn finish(mut self) -> Result<()> {
        self.write_chunk(chunk::IEND, &[])?;
        self.file.seek(SeekFrom::Start(HEADER_BYTES as u64))?;
        self.write_count()?;
        Ok(self.file.flush()?)
    }
}

/// The area in which a picture differs from `below`, that part of it as a PNG, and its delay.
fn patch(held: &Held, below: Option<FrameRef>, scale: Scale) -> Result<(Area, Vec<u8>, u16)> {
    let area = held.change_from(below);
    let part = held.picture.frame().crop(&area);
    let filter =
        Indexed::exact(part.frame()).map_or(Filter::Adaptive, |_| flat_colour_filter(scale));
    let mut png = Vec::new();
    write_true_colour(&mut png, part.frame(), scale, filter)?;
    Ok((area, png, held.ticks))
}

/// The body of the first chunk, which is the only `IDAT` of a picture within our size limit.
fn image_data(chunks: &[u8]) -> Option<&[u8]> {
    let (length, rest) = chunks.split_first_chunk()?;
    rest.strip_prefix(&chunk::IDAT.0)?.get(..u32::from_be_bytes(*length) as usize)
}
