//! Saves a source's frames in files or on standard output.

pub mod floppy;
mod options;
pub mod page;
mod stdout;
mod target;
mod video;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use player::export::{self, Goal, Plan, Sink};
use player::source::FrameSource;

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
    let settings = options.for_player();
    if !options.crt || target.goal() == Goal::Sound {
        return save(source, target, &settings, inputs);
    }
    let (mut monitor, settings) = export::on_monitor(source, &settings);
    save(&mut monitor, target, &settings, inputs)
}

fn save(
    source: &mut dyn FrameSource,
    target: &Target,
    options: &export::Options,
    inputs: &[&Path],
) -> Result<()> {
    if target.file().is_some() && options.frames.is_some() {
        source.guess_size();
    }
    match try_to_save(source, target, options, inputs) {
        Err(error) if matches!(error.downcast_ref(), Some(player::Error::Outgrown)) => {
            try_to_save(source, target, options, inputs)
        }
        outcome => outcome,
    }
}

fn try_to_save(
    source: &mut dyn FrameSource,
    target: &Target,
    options: &export::Options,
    inputs: &[&Path],
) -> Result<()> {
    let mut output = Output::new(inputs);
    // Before any long search or skip.
    target.file().map(|file| output.check(&file)).transpose()?;
    let plan = Plan::prepare(source, target.goal(), options)?;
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
