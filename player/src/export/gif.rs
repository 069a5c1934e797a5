//! Animated GIF: a palette for each picture, and only the part that changed.

use std::io::Write;

use gif::DisposalMethod;
use rayon::prelude::*;

use super::animation::{Animation, Encoder, Held};
use super::lzw::Lzw;
use super::{Plan, Sink};
use crate::error::{Error, Result};
use crate::frame::{Area, FrameRef, Layout, Scale};
use crate::indexed::{Indexed, MAX_COLOURS};

const CLEAR: [u8; 4] = [0; 4];
/// GIF has no half tones of alpha.
const OPAQUE_FROM: u8 = 128;

struct Gif<W: Write> {
    file: gif::Encoder<W>,
    canvas: Canvas,
    /// Whether the first picture had transparent pixels. If so, none is drawn over another.
    see_through: Option<bool>,
    previous: Option<Indexed>,
}

#[derive(Clone, Copy)]
struct Canvas {
    width: usize,
    height: usize,
    scale: Scale,
}

/// Writes a GIF that loops.
pub fn gif<'a>(file: impl Write + 'a, plan: &Plan) -> Result<Box<dyn Sink + 'a>> {
    let (width, height) = plan.enlarged_size();
    let (Ok(width), Ok(height)) = (width.try_into(), height.try_into()) else {
        return Err(Error::TooLargeForGif(width, height));
    };
    let mut file = gif::Encoder::new(file, width, height, &[])?;
    file.set_repeat(gif::Repeat::Infinite)?;
    let canvas = Canvas { width: plan.width, height: plan.height, scale: plan.scale };
    Ok(Box::new(Animation::new(Gif { file, canvas, see_through: None, previous: None }, plan)))
}

impl<W: Write> Encoder for Gif<W> {
    fn ticks_per_second(&self) -> u16 {
        100
    }

    fn write(&mut self, batch: Vec<Held>) -> Result<()> {
        let first = || batch.first().is_some_and(|held| has_holes(held.picture.frame()));
        let see_through = *self.see_through.get_or_insert_with(first);
        let mut pictures: Vec<_> = batch
            .par_iter()
            .map(|held| index(held.picture.frame(), see_through))
            .collect::<Result<_>>()?;
        let (canvas, previous) = (self.canvas, self.previous.as_ref());
        let patches: Vec<_> = (pictures.par_iter().enumerate())
            .map(|(at, picture)| {
                let below = at.checked_sub(1).map(|before| &pictures[before]).or(previous);
                canvas.patch(picture, below.filter(|_| !see_through))
            })
            .collect();
        let dispose = if see_through { DisposalMethod::Background } else { DisposalMethod::Keep };
        for (patch, held) in patches.into_iter().zip(&batch) {
            self.file.write_lzw_pre_encoded_frame(&gif::Frame {
                delay: held.ticks,
                dispose,
                ..patch
            })?;
        }
        self.previous = pictures.pop();
        Ok(())
    }

    fn finish(self) -> Result<()> {
        Ok(self.file.into_inner()?.flush()?)
    }
}

fn has_holes(frame: FrameRef) -> bool {
    frame.layout == Layout::Rgba
        && frame.pixels.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < OPAQUE_FROM)
}

/// The frame in at most 256 colours, each of them opaque or [`CLEAR`].
fn index(frame: FrameRef, see_through: bool) -> Result<Indexed> {
    let mut scratch = Vec::new();
    if !see_through {
        let frame = frame.to_rgb(&mut scratch);
        return Indexed::exact(frame).map_or_else(
            || Indexed::reduce(frame.pixels.as_chunks().0).map_err(Error::library),
            Ok,
        );
    }
    let cut_out = |&[r, g, b, alpha]: &[u8; 4]| {
        if alpha < OPAQUE_FROM { CLEAR } else { [r, g, b, u8::MAX] }
    };
    let pixels: Vec<_> = frame.pixels.as_chunks().0.iter().map(cut_out).collect();
    let frame = FrameRef { pixels: pixels.as_flattened(), ..frame };
    if let Some(exact) = Indexed::exact(frame) {
        return Ok(exact);
    }
    let mut reduced =
        Indexed::reduce(frame.to_rgb(&mut scratch).pixels.as_chunks().0).map_err(Error::library)?;
    let clear = reduced.palette.len() as u8;
    reduced.palette.push(CLEAR);
    reduced
        .indices
        .iter_mut()
        .zip(&pixels)
        .filter(|(_, pixel)| **pixel == CLEAR)
        .for_each(|(index, _)| *index = clear);
    Ok(reduced)
}

impl Canvas {
    /// Compresses what must be drawn over `below` to show `picture`.
    fn patch(self, picture: &Indexed, below: Option<&Indexed>) -> gif::Frame<'static> {
        let overlay = below.map(|below| Overlay::new(picture, below));
        let area = match &overlay {
            Some(overlay) => overlay.changed_area(picture, self.width),
            None => Area::whole(self.width, self.height),
        };
        // A full palette leaves no number for "as before".
        let overlay = overlay.filter(|_| picture.palette.len() < MAX_COLOURS);
        let mut palette = picture.rgb_table();
        let transparent = match overlay {
            Some(_) => {
                palette.extend([0; 3]);
                Some(picture.palette.len() as u8)
            }
            None => {
                picture.palette.iter().position(|&colour| colour == CLEAR).map(|index| index as u8)
            }
        };

        let mut coder = Lzw::new(palette.len() / 3);
        let (mut row, mut runs) = (Vec::new(), Vec::new());
        for y in area.rows.clone() {
            let part = y * self.width + area.columns.start..y * self.width + area.columns.end;
            picture.indices[part.clone()].clone_into(&mut row);
            if let (Some(overlay), Some(transparent)) = (&overlay, transparent) {
                overlay.hide_unchanged(&mut row, part.start, transparent);
            }
            runs.clear();
            runs.extend(row.chunk_by(u8::eq).map(|run| (run[0], run.len() * self.scale.x)));
            for _ in 0..self.scale.y {
                runs.iter().for_each(|&(colour, length)| coder.run(colour, length));
            }
        }

        // `gif` made sure that the canvas fits sixteen bits.
        let Area { columns, rows } = area.enlarge(self.scale);
        gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            palette: Some(palette),
            transparent,
            buffer: coder.finish().into(),
            ..Default::default()
        }
    }
}

/// The picture that a player shows already, in the colour numbers of the next one.
struct Overlay<'a> {
    below: &'a [u8],
    renumbered: [Option<u8>; MAX_COLOURS],
}

impl<'a> Overlay<'a> {
    fn new(picture: &Indexed, below: &'a Indexed) -> Self {
        let mut renumbered = [None; MAX_COLOURS];
        for (number, old) in renumbered.iter_mut().zip(&below.palette) {
            *number = picture.palette.iter().position(|new| new == old).map(|index| index as u8);
        }
        Self { below: &below.indices, renumbered }
    }

    fn same(&self, old: u8, new: u8) -> bool {
        self.renumbered[usize::from(old)] == Some(new)
    }

    fn changed_area(&self, picture: &Indexed, width: usize) -> Area {
        Area::of_change(self.below, &picture.indices, width, |&old, &new| self.same(old, new))
    }

    /// Makes unchanged pixels transparent, except where their own colour lengthens a run.
    fn hide_unchanged(&self, row: &mut [u8], start: usize, transparent: u8) {
        let mut last = transparent;
        for (new, &old) in row.iter_mut().zip(&self.below[start..]) {
            last = if self.same(old, *new) & (*new != last) { transparent } else { *new };
            *new = last;
        }
    }
}
