//! Saves a source's frames in files or on standard output.

pub mod floppy;
mod options;
mod stdout;
mod target;
mod video;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use art::Crt;
use player::export::{self, Fit, Goal, Plan, Sink};
use player::frame::Scale;
use player::source::{FrameSource, Monitor};

use crate::message::{self, Usage};
use crate::observer::Stderr;
use crate::output::{CannotWrite, Output};
pub use options::{Options, parse_seconds};
pub use target::Target;

/// Saves frames of a new `source`. No file of `inputs` is ever replaced.
pub fn run(
    source: &mut dyn FrameSource,
    target: &Target,
    options: &Options,
    inputs: &[&Path],
) -> Result<()> {
    if !options.crt || target.goal() == Goal::Sound {
        return save(source, target, options, inputs);
    }
    // The monitor does all the enlarging, since scanlines that are scaled afterwards shimmer.
    let factor = options.scale.unwrap_or(1);
    let size = options.size.map(|size| size.map(|side| side.saturating_mul(factor.into())));
    let fit =
        options.fit.unwrap_or(if source.format().pixel_art { Fit::Contain } else { Fit::Cover });
    let drawn = |[width, height]: [usize; 2], pixel_aspect: f32| match (size, options.scale) {
        (Some(size), _) => {
            let own = [width as f64 * f64::from(pixel_aspect), height as f64];
            let [across, down] = [0, 1].map(|side| f64::from(size[side]) / own[side]);
            let zoom = if fit == Fit::Contain { across.min(down) } else { across.max(down) };
            own.map(|side| ((side * zoom).round() as usize).max(1))
        }
        (None, Some(_)) => {
            let scale = Scale::squaring(pixel_aspect).times(factor.into());
            [width * scale.x, height * scale.y]
        }
        (None, None) => Crt::wanted_size([width, height], pixel_aspect),
    };
    let options = Options { size, fit: Some(fit), scale: None, ..options.clone() };
    save(&mut Monitor::new(source, drawn), target, &options, inputs)
}

fn save(
    source: &mut dyn FrameSource,
    target: &Target,
    options: &Options,
    inputs: &[&Path],
) -> Result<()> {
    let mut output = Output::new(inputs);
    // Before any long search or skip.
    target.file().map(|file| output.check(&file)).transpose()?;
    let plan = Plan::prepare(source, target.goal(), &options.for_player())?;
    let sink = open(target, &plan, &mut output).map_err(|error| blame(target, error))?;
    let exported = plan.run(source, sink, &Stderr).map_err(|error| match error {
        // Each PNG is saved through `Output`, which names it.
        player::Error::Sink(error) if !matches!(target, Target::Png(_) | Target::Sequence(_)) => {
            blame(target, (*error).into())
        }
        other => other.into(),
    })?;
    output.commit()?;
    if let Some(file) =
        target.file().filter(|_| exported.is_motionless && options.frames != Some(1))
    {
        let advice = source.advice_on_stillness();
        message::note(format_args!("nothing moves in {}: {advice}", file.display()));
    }
    if let Target::Sequence(names) = target {
        names.leftovers(exported.frames).into_iter().for_each(message::warn);
    }
    Ok(())
}

fn open<'a>(target: &'a Target, plan: &Plan, output: &'a mut Output) -> Result<Box<dyn Sink + 'a>> {
    Ok(match target {
        Target::Stdout => export::ppm(stdout::for_frames()?, plan),
        Target::Png(path) => pngs(output, plan, |_| path.clone()),
        Target::Sequence(names) => pngs(output, plan, |number| names.path(number)),
        Target::Gif(path) => export::gif(output.create(path)?, plan)?,
        Target::Apng(path) => export::apng(output.create(path)?, plan),
        Target::WebP(path) => export::webp(output.create(path)?, plan)?,
        Target::Video(path, container) => {
            Box::new(video::VideoSink::new(output.stage(path)?, *container, plan)?)
        }
        Target::Wav(path) => export::wav(output.create(path)?, plan)?,
    })
}

fn pngs<'a>(
    output: &'a mut Output,
    plan: &Plan,
    name: impl Fn(u64) -> PathBuf + 'a,
) -> Box<dyn Sink + 'a> {
    let save = move |number, png: &[u8]| {
        output.write(&name(number), |file| Ok(file.write_all(png)?)).map_err(player::Error::host)
    };
    export::pngs(save, plan)
}

/// Names the output in a failure of its sink, unless the failure does so already.
fn blame(target: &Target, error: anyhow::Error) -> anyhow::Error {
    if error.is::<CannotWrite>() || error.is::<Usage>() {
        return error;
    }
    error.context(CannotWrite(target.file().unwrap_or_else(|| "to standard output".into())))
}
