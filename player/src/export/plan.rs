//! Settles an export's frames and size, and then feeds them to a sink.

use super::fit::{BLACK, Fit, Fitter, Placement, bar_within_palette};
use super::timing::Timing;
use super::{Goal, Options, Sink};
use crate::error::{Error, Result};
use crate::frame::{FrameRef, Layout, Scale};
use crate::host::Observer;
use crate::source::{Format, FrameSource, Sound};

const MAX_PIXELS: u64 = 64_000_000;
/// The most memory that frames may take while they wait to be compressed side by side.
const BATCH_BYTES: usize = 64 << 20;

/// All that is settled before the first frame is written.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What is made.
    pub goal: Goal,
    /// The width of the frames that a sink gets, before enlargement.
    pub width: usize,
    /// Their height.
    pub height: usize,
    /// That of every frame.
    pub layout: Layout,
    /// Whether any pixel of the first frame is less than opaque.
    pub starts_transparent: bool,
    /// The enlargement, which the sink makes.
    pub scale: Scale,
    /// The rate that is saved, and the source's sound.
    pub format: Format,
    /// How many frames are saved, unless it is until the source has no more.
    pub frames: Option<u64>,
    /// When the first begins in the source, in seconds.
    pub start_seconds: f64,
    timing: Timing,
    /// The source's own width and height.
    own_size: [usize; 2],
    placement: Option<Placement>,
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
        let least = options.size.map_or(source.least_size(), |size| size.map(|side| side as usize));
        let [width, height] =
            least.map(|side| side.saturating_mul(options.scale.unwrap_or(1).into()));
        check_size((width, height))?;
        let timing = Timing::new(source, goal, options)?;
        let span = timing.span;
        if matches!(goal, Goal::Video | Goal::Sound) {
            source.want_samples();
        }
        if !source.begin(span)? {
            return Err(Error::EndsBefore(span.start));
        }

        let (FrameRef { width, height, layout, pixels }, format) =
            (source.frame(), source.format());
        // Video stores one colour for each two by two pixels.
        let grid = if format.pixel_art && goal == Goal::Video { 2 } else { 1 };
        let own_size = [width, height];
        let mut placement = options.size.map(|size| {
            let fit =
                options.fit.unwrap_or(if format.pixel_art { Fit::Contain } else { Fit::Cover });
            Placement::new(own_size, &format, size.map(|side| side.max(1) as usize), fit, grid)
        });
        let factor = |default| options.scale.map_or(default, usize::from).max(1);
        let (scale, [width, height]) = match &mut placement {
            Some(placement) => (placement.defer_enlargement().times(factor(1)), placement.size),
            None => (Scale::squaring(format.pixel_aspect).times(factor(grid)), own_size),
        };
        let starts_transparent = layout == Layout::Rgba
            && pixels.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < u8::MAX);
        let plan = Self {
            goal,
            width,
            height,
            layout,
            starts_transparent,
            scale,
            format: Format { rate: timing.rate, ..format },
            frames: timing.frames,
            start_seconds: timing.start_seconds(),
            timing,
            own_size,
            placement,
        };
        check_size(plan.enlarged_size()).map(|()| plan)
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
        let mut progress = observer.begin("saving", self.frames);
        // The first picture, for as long as no other has been seen.
        let mut unmoved =
            matches!(self.goal, Goal::Animation | Goal::Video).then(|| source.frame().to_buf());
        let mut fitter = self.placement.as_ref().map(|placement| {
            let bar = if self.starts_transparent {
                [0; 4]
            } else if self.goal == Goal::Video || !self.format.pixel_art {
                BLACK
            } else {
                bar_within_palette(source.frame())
            };
            Fitter::new(placement, self.layout, bar)
        });
        let mut reader =
            Reader { at: self.timing.span.start, samples: source.samples().to_vec(), source };
        let mut frames = 0;
        loop {
            let frame = reader.source.frame();
            if ([frame.width, frame.height], frame.layout) != (self.own_size, self.layout) {
                return Err(Error::ChangesSize(frames));
            }
            unmoved.take_if(|first| first.pixels != frame.pixels);
            let frame = fitter.as_mut().map_or(frame, |fitter| fitter.draw(frame));
            sink.push(frame, &reader.samples).map_err(of_sink)?;
            reader.samples.clear();
            frames += 1;
            progress(frames);
            if self.frames.is_some_and(|wanted| frames >= wanted) {
                break;
            }
            let (frame, past) = self.timing.moment(frames);
            let is_sought = self.timing.resamples() && reader.source.seek(frame, past)?;
            if !(if is_sought { reader.source.advance()? } else { reader.go_to(frame)? }) {
                break;
            }
        }
        // At a slower rate, the last picture lasts through more of the source's sound.
        if let (Sound::Samples, Some(passed)) = (&self.format.sound, self.timing.span.frames)
            && self.goal == Goal::Video
        {
            reader.go_to(self.timing.span.start.saturating_add(passed - 1))?;
            sink.push_sound(&reader.samples).map_err(of_sink)?;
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

/// Steps through a source, and keeps the sound of the frames that it passes.
struct Reader<'a> {
    source: &'a mut dyn FrameSource,
    at: u64,
    samples: Vec<[i16; 2]>,
}

impl Reader<'_> {
    /// `false` if the source ends before `frame`.
    fn go_to(&mut self, frame: u64) -> Result<bool> {
        while self.at < frame {
            if !self.source.advance()? {
                return Ok(false);
            }
            self.at += 1;
            self.samples.extend(self.source.samples());
        }
        Ok(true)
    }
}

fn check_size((width, height): (usize, usize)) -> Result<()> {
    let is_within = (width as u64).saturating_mul(height as u64) <= MAX_PIXELS;
    is_within.then_some(()).ok_or(Error::FrameTooLarge(width, height))
}
