//! Saves the frames of any source.

mod animation;
mod apng;
mod gif;
mod indexed;
mod lzw;
mod ppm;
mod still;
mod target;
mod video;
mod wav;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::frame::{Frame, Layout, Scale};
use crate::message::{self, Usage};
use crate::output::{CannotWrite, Output};
use crate::progress::Progress;
use crate::source::{Format, Source, Span};
use animation::Animation;
pub use indexed::Indexed;
pub use still::write_png;
pub use target::Target;

const MAX_PIXELS: usize = 64_000_000;
/// The most memory that frames may take while they wait to be compressed side by side.
const BATCH_BYTES: usize = 64 << 20;

/// Which frames to save, and how large.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "export")]
pub struct Options {
    /// The first frame, counted from 0 [default: 0, or for a still of a program the picture that
    /// it settles on]
    #[arg(long, value_name = "N")]
    pub start: Option<u64>,
    /// How many frames [default: one for a still, else one seamless loop]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub frames: Option<u64>,
    /// Enlarge by a whole number [default: 1, or 2 for pixel art as video]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    pub scale: Option<u8>,
}

/// One output format.
trait Sink {
    /// Takes the next frame, not yet enlarged, with its sound.
    fn push(&mut self, frame: Frame, samples: &[[i16; 2]]) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}

/// All that is settled before the first frame is written.
struct Plan {
    /// The source's size, before enlargement.
    width: usize,
    height: usize,
    layout: Layout,
    /// Whether any pixel of the first frame is less than opaque.
    starts_transparent: bool,
    scale: Scale,
    format: Format,
    span: Span,
}

impl Plan {
    fn enlarged_size(&self) -> (usize, usize) {
        (self.width * self.scale.x, self.height * self.scale.y)
    }

    /// How many frames to gather before compressing them on all cores.
    fn batch_size(&self) -> usize {
        let frame_bytes = self.width * self.height * self.layout.bytes_per_pixel();
        (BATCH_BYTES / frame_bytes).clamp(1, 4 * rayon::current_num_threads())
    }

    fn open<'a>(&self, target: &'a Target, output: &'a mut Output) -> Result<Box<dyn Sink + 'a>> {
        Ok(match target {
            Target::Stdout => Box::new(ppm::Ppm::on_stdout(self.scale)?),
            Target::Png(path) => Box::new(still::Pngs::new(output, self, |_| path.clone())),
            Target::Sequence(names) => {
                Box::new(still::Pngs::new(output, self, |number| names.path(number)))
            }
            Target::Gif(path) => {
                Box::new(Animation::new(gif::Gif::new(output.create(path)?, self)?, self))
            }
            Target::Apng(path) => {
                Box::new(Animation::new(apng::Apng::new(output.create(path)?, self), self))
            }
            Target::Video(path, container) => {
                Box::new(video::Video::new(output.stage(path)?, *container, self)?)
            }
            Target::Wav(path) => Box::new(wav::Wav::new(output.create(path)?, self)?),
        })
    }
}

/// Saves frames of a new `source`. No file of `inputs` is ever replaced.
pub fn run(
    source: &mut dyn Source,
    target: &Target,
    options: &Options,
    inputs: &[&Path],
) -> Result<()> {
    let mut output = Output::new(inputs);
    // Before any long search or skip.
    target.file().map(|file| output.check(&file)).transpose()?;
    let plan = prepare(source, target, options)?;
    let mut sink = plan.open(target, &mut output).map_err(|error| blame(target, error))?;
    let mut progress = Progress::new("saving", plan.span.frames);
    // The first picture, for as long as no other has been seen.
    let mut unmoved = target.is_animation().then(|| source.frame().to_picture());
    let mut written = 0;
    loop {
        let frame = source.frame();
        let same_shape =
            (frame.width, frame.height, frame.layout) == (plan.width, plan.height, plan.layout);
        ensure!(same_shape, "the picture changes size after {written} frames");
        unmoved.take_if(|first| first.pixels != frame.pixels);
        sink.push(frame, source.samples()).map_err(|error| blame(target, error))?;
        written += 1;
        progress.reach(written);
        if Some(written) == plan.span.frames || !source.advance()? {
            break;
        }
    }
    sink.finish().map_err(|error| blame(target, error))?;
    output.commit()?;
    drop(progress);
    if let (Some(_), Some(file)) = (unmoved, target.file())
        && options.frames != Some(1)
    {
        let advice = source.advice_on_stillness();
        message::note(format_args!("nothing moves in {}: {advice}", file.display()));
    }
    if let Target::Sequence(names) = target {
        names.leftovers(written).into_iter().for_each(message::warn);
    }
    Ok(())
}

/// Settles the span and the size, and leaves `source` on the first frame.
fn prepare(source: &mut dyn Source, target: &Target, options: &Options) -> Result<Plan> {
    let start = options.start.unwrap_or(0);
    let span = match (options.frames, target) {
        (None | Some(1), Target::Png(_)) => {
            let start = options.start.map_or_else(|| source.poster_frame(), Ok)?;
            Span { start, frames: Some(1) }
        }
        (Some(_), Target::Png(_)) => {
            return Err(Usage(
                "a .png holds one frame; use name-%04d.png or .apng for more".into(),
            )
            .into());
        }
        (None, Target::Wav(_)) => source.sound_span(start)?,
        (None, _) => source.natural_span(start)?,
        (frames, _) => Span { start, frames },
    };
    source.settle(span)?;
    if matches!(target, Target::Video(..) | Target::Wav(_)) {
        source.want_samples();
    }
    source.skip(span.start)?;
    ensure!(source.advance()?, "the input ends before frame {}", span.start);

    let (Frame { width, height, layout, pixels }, format) = (source.frame(), source.format());
    // Video stores one colour for each two by two pixels.
    let default_scale = if format.pixel_art && matches!(target, Target::Video(..)) { 2 } else { 1 };
    let scale =
        Scale::squaring(format.pixel_aspect).times(options.scale.unwrap_or(default_scale).into());
    let starts_transparent = layout == Layout::Rgba
        && pixels.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < u8::MAX);
    let plan = Plan { width, height, layout, starts_transparent, scale, format, span };
    let (width, height) = plan.enlarged_size();
    ensure!(
        width * height <= MAX_PIXELS,
        "{width}x{height} is over the limit of 64 million pixels a frame"
    );
    Ok(plan)
}

/// Names the output in a failure of its sink, unless the failure does so already.
fn blame(target: &Target, error: anyhow::Error) -> anyhow::Error {
    if error.is::<CannotWrite>() || error.is::<Usage>() {
        return error;
    }
    error.context(CannotWrite(target.file().unwrap_or_else(|| "to standard output".into())))
}
