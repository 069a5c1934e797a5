//! Settles an export's frames and size, and then feeds them to a sink.

use super::{Options, Sink};
use crate::error::{Error, Result};
use crate::frame::{FrameRef, Layout, Scale};
use crate::host::Observer;
use crate::source::{Format, FrameSource, Span};

const MAX_PIXELS: u64 = 64_000_000;
/// The most memory that frames may take while they wait to be compressed side by side.
const BATCH_BYTES: usize = 64 << 20;

/// What an export makes, which decides its default frames and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// One picture.
    Still,
    /// A picture for each frame.
    Sequence,
    /// A silent file that plays.
    Animation,
    /// A video, with sound.
    Video,
    /// The sound alone.
    Sound,
}

/// All that is settled before the first frame is written.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What is made.
    pub goal: Goal,
    /// The source's width, before enlargement.
    pub width: usize,
    /// Its height.
    pub height: usize,
    /// That of every frame.
    pub layout: Layout,
    /// Whether any pixel of the first frame is less than opaque.
    pub starts_transparent: bool,
    /// The enlargement, which the sink makes.
    pub scale: Scale,
    /// The source's rate and sound.
    pub format: Format,
    /// The frames to save.
    pub span: Span,
}

/// What an export turned out to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exported {
    /// How many frames were saved.
    pub frames: u64,
    /// Whether it is an animation or a video in which nothing moves.
    pub is_motionless: bool,
}

impl Plan {
    /// Settles the span and the size, and leaves a new `source` on the first frame.
    pub fn prepare(source: &mut dyn FrameSource, goal: Goal, options: &Options) -> Result<Self> {
        let span = span(source, goal, options)?;
        source.settle(span)?;
        if matches!(goal, Goal::Video | Goal::Sound) {
            source.want_samples();
        }
        source.skip(span.start)?;
        if !source.advance()? {
            return Err(Error::EndsBefore(span.start));
        }

        let (FrameRef { width, height, layout, pixels }, format) =
            (source.frame(), source.format());
        // Video stores one colour for each two by two pixels.
        let default_scale = if format.pixel_art && goal == Goal::Video { 2 } else { 1 };
        let factor = options.scale.unwrap_or(default_scale).max(1);
        let scale = Scale::squaring(format.pixel_aspect).times(factor.into());
        let starts_transparent = layout == Layout::Rgba
            && pixels.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < u8::MAX);
        let plan = Self { goal, width, height, layout, starts_transparent, scale, format, span };
        match plan.enlarged_size() {
            (width, height) if width as u64 * height as u64 > MAX_PIXELS => {
                Err(Error::FrameTooLarge(width, height))
            }
            _ => Ok(plan),
        }
    }

    /// Saves the frames of the `source` that it was prepared with. A failure of `sink` comes back
    /// as [`Error::Sink`].
    pub fn run(
        &self,
        source: &mut dyn FrameSource,
        mut sink: Box<dyn Sink + '_>,
        observer: &dyn Observer,
    ) -> Result<Exported> {
        let of_sink = |error| Error::Sink(Box::new(error));
        let mut progress = observer.begin("saving", self.span.frames);
        // The first picture, for as long as no other has been seen.
        let mut unmoved =
            matches!(self.goal, Goal::Animation | Goal::Video).then(|| source.frame().to_buf());
        let mut frames = 0;
        loop {
            let frame = source.frame();
            if (frame.width, frame.height, frame.layout) != (self.width, self.height, self.layout) {
                return Err(Error::ChangesSize(frames));
            }
            unmoved.take_if(|first| first.pixels != frame.pixels);
            sink.push(frame, source.samples()).map_err(of_sink)?;
            frames += 1;
            progress(frames);
            if self.span.frames.is_some_and(|wanted| frames >= wanted) || !source.advance()? {
                break;
            }
        }
        sink.finish().map_err(of_sink)?;
        Ok(Exported { frames, is_motionless: unmoved.is_some() })
    }

    /// The width and height of what is saved.
    pub fn enlarged_size(&self) -> (usize, usize) {
        (self.width * self.scale.x, self.height * self.scale.y)
    }

    /// How many frames to gather before compressing them on all cores.
    pub(super) fn batch_size(&self) -> usize {
        let frame_bytes = self.width * self.height * self.layout.bytes_per_pixel();
        (BATCH_BYTES / frame_bytes).clamp(1, 4 * rayon::current_num_threads())
    }
}

fn span(source: &mut dyn FrameSource, goal: Goal, options: &Options) -> Result<Span> {
    let start = options.start.unwrap_or(0);
    match (options.frames, goal) {
        (None | Some(1), Goal::Still) => {
            let start = options.start.map_or_else(|| source.poster_frame(), Ok)?;
            Ok(Span { start, frames: Some(1) })
        }
        (Some(_), Goal::Still) => Err(Error::StillOfSeveralFrames),
        (None, Goal::Sound) => source.sound_span(start),
        (None, _) => source.natural_span(start),
        (frames, _) => Ok(Span { start, frames }),
    }
}
