//! Animated GIF: one table of colours where that will do, and only the part that changed.

mod edges;
mod lzw;
mod patch;
mod strings;
mod table;

use std::io::Write;

use gif::DisposalMethod;
use rayon::prelude::*;

use super::animation::{Animation, Encoder, Held};
use super::{Plan, Sink};
use crate::error::{Error, Result};
use crate::frame::{Area, FrameRef, Layout, Scale};
use crate::indexed::Indexed;
use patch::Patch;
use table::{Numbers, Table};

const CLEAR: [u8; 4] = [0; 4];
/// GIF has no half tones of alpha.
const OPAQUE_FROM: u8 = 128;
/// The file's table comes first, so compressed pictures wait for it, but no more than so many runs.
const MOST_RUNS_WAITING: usize = 8 << 20;
/// Before any is compressed, pictures of so many runs are looked through for their colours.
const MOST_RUNS_FORESEEN: usize = 1 << 20;
/// What a waiting picture's own memory counts as.
const RUNS_OF_A_PICTURE: usize = 256;

struct Gif<W: Write> {
    /// The file until its header is written, and then its encoder.
    file: Option<W>,
    encoder: Option<gif::Encoder<W>>,
    size: (u16, u16),
    /// That of the pictures, before `scale`.
    width: usize,
    scale: Scale,
    /// Whether the first picture had transparent pixels. If so, none is drawn over another.
    see_through: Option<bool>,
    previous: Option<Indexed>,
    table: Table,
    /// How many of the table's numbers the pictures span.
    numbers_used: usize,
    runs: usize,
    uncoded: Vec<Step>,
    unwritten: Vec<gif::Frame<'static>>,
}

/// One picture of the file.
struct Step {
    patch: Patch,
    ticks: u16,
    is_exact: bool,
}

/// Writes a GIF that loops.
pub fn gif<'a>(file: impl Write + 'a, plan: &Plan) -> Result<Box<dyn Sink + 'a>> {
    let (width, height) = plan.enlarged_size();
    let (Ok(width), Ok(height)) = (width.try_into(), height.try_into()) else {
        return Err(Error::TooLargeForGif(width, height));
    };
    let gif = Gif {
        file: Some(file),
        encoder: None,
        size: (width, height),
        width: plan.width,
        scale: plan.scale,
        see_through: None,
        previous: None,
        table: Table::default(),
        numbers_used: 0,
        runs: 0,
        uncoded: Vec::new(),
        unwritten: Vec::new(),
    };
    Ok(Box::new(Animation::new(gif, plan)))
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
        let (width, previous) = (self.width, self.previous.as_ref());
        let steps = pictures.par_iter().enumerate().map(|(at, (picture, is_exact))| {
            let below = at.checked_sub(1).map(|before| &pictures[before].0).or(previous);
            let patch = Patch::new(picture, below.filter(|_| !see_through), width);
            Step { patch, ticks: batch[at].ticks, is_exact: *is_exact }
        });
        self.uncoded.par_extend(steps);
        self.previous = pictures.pop().map(|(picture, _)| picture);
        if self.runs == 0 && self.foreseen() == self.uncoded.len() {
            return Ok(());
        }
        self.code();
        if self.table.is_closed { self.write_coded(self.table.with_spare()) } else { Ok(()) }
    }

    fn finish(mut self) -> Result<()> {
        self.code();
        self.write_coded(if self.table.is_closed {
            self.table.with_spare()
        } else {
            self.numbers_used
        })?;
        self.encoder.map_or(Ok(()), |encoder| Ok(encoder.into_inner()?.flush()?))
    }
}

impl<W: Write> Gif<W> {
    /// How many of the first pictures decide the order of the table.
    fn foreseen(&self) -> usize {
        let mut runs = 0;
        let fits = |step: &&Step| {
            runs += step.patch.runs() + RUNS_OF_A_PICTURE;
            runs <= MOST_RUNS_FORESEEN
        };
        self.uncoded.iter().take_while(fits).count()
    }

    fn code(&mut self) {
        if self.runs == 0 {
            let first = self.uncoded[..self.foreseen()].iter();
            self.table = Table::foreseeing(first.map(|step| &step.patch.palette[..]));
        }
        let steps = std::mem::take(&mut self.uncoded);
        let shared = Vec::from_iter(steps.iter().map(|Step { patch, .. }| {
            let numbers = self.table.enter(&patch.palette);
            self.runs = self.runs.saturating_add(patch.runs() + RUNS_OF_A_PICTURE);
            self.table.is_closed = self.runs > MOST_RUNS_WAITING;
            numbers
        }));
        let (scale, see_through) = (self.scale, self.see_through == Some(true));
        let frames: Vec<_> = (steps.par_iter().zip(shared))
            .filter_map(|(step, shared)| match shared {
                Some(numbers) => Some(step.frame(&numbers, scale, see_through)),
                None => {
                    let mut own = Table::default();
                    let numbers = own.enter(&step.patch.palette)?;
                    let (frame, count) = step.frame(&numbers, scale, see_through);
                    Some((gif::Frame { palette: Some(own.rgb(count)), ..frame }, 0))
                }
            })
            .collect();
        for (frame, numbers_used) in frames {
            self.numbers_used = self.numbers_used.max(numbers_used);
            self.unwritten.push(frame);
        }
    }

    /// The header, if it is still to come, gets at least so many `colours`.
    fn write_coded(&mut self, colours: usize) -> Result<()> {
        if let Some(file) = self.file.take() {
            let encoder =
                gif::Encoder::new(file, self.size.0, self.size.1, &self.table.rgb(colours))?;
            self.encoder.insert(encoder).set_repeat(gif::Repeat::Infinite)?;
        }
        if let Some(encoder) = &mut self.encoder {
            for frame in self.unwritten.drain(..) {
                encoder.write_lzw_pre_encoded_frame(&frame)?;
            }
        }
        Ok(())
    }
}

impl Step {
    /// The compressed picture, and how many numbers of its table it spans.
    fn frame(
        &self,
        numbers: &Numbers,
        scale: Scale,
        see_through: bool,
    ) -> (gif::Frame<'static>, usize) {
        let coded = self.patch.code(numbers, scale, self.is_exact);
        let clear = self.patch.palette.iter().position(|&colour| colour == Some(CLEAR));
        // Some players clear a picture away to a colour, unless it names a transparent one.
        let needs_spare = clear.is_none() && (coded.hides || see_through);
        let spare = numbers.spare.filter(|_| needs_spare);
        // `gif` made sure that the canvas fits sixteen bits.
        let Area { columns, rows } = self.patch.area.enlarge(scale);
        let frame = gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: self.ticks,
            dispose: if see_through { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: clear.map(|clear| numbers.of_colours[clear]).or(spare),
            buffer: coded.bytes.into(),
            ..Default::default()
        };
        (frame, numbers.count(needs_spare))
    }
}

fn has_holes(frame: FrameRef) -> bool {
    frame.layout == Layout::Rgba
        && frame.pixels.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < OPAQUE_FROM)
}

/// The frame in at most 256 colours, each of them opaque or [`CLEAR`], and whether that is all it has.
fn index(frame: FrameRef, see_through: bool) -> Result<(Indexed, bool)> {
    let mut scratch = Vec::new();
    if !see_through {
        let frame = frame.to_rgb(&mut scratch);
        return Ok(match Indexed::exact(frame) {
            Some(exact) => (exact, true),
            None => (Indexed::reduce(frame.pixels.as_chunks().0).map_err(Error::library)?, false),
        });
    }
    let cut_out = |&[r, g, b, alpha]: &[u8; 4]| {
        if alpha < OPAQUE_FROM { CLEAR } else { [r, g, b, u8::MAX] }
    };
    let pixels: Vec<_> = frame.pixels.as_chunks().0.iter().map(cut_out).collect();
    let frame = FrameRef { pixels: pixels.as_flattened(), ..frame };
    if let Some(exact) = Indexed::exact(frame) {
        return Ok((exact, true));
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
    Ok((reduced, false))
}
