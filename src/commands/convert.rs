//! `copperfall convert`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use player::picture::convert::{Conversion, Converted};
use player::picture::save::Format;
use player::picture::{self, Loss, Opened, reduce};
use player::source::picture::read;
use rayon::prelude::*;

use crate::host;
use crate::message::{self, Usage};
use crate::options::picture::{RangeOptions, parse_time};
use crate::output::{CannotWrite, Numbered, Output};

const EXAMPLES: &str = "\
Examples:
  copperfall convert tut.iff tut.png                     indexed stays indexed
  copperfall convert boing.anim boing-%04d.png           a file for each frame
  copperfall convert photo.jpg photo.iff --ham6 --dither
  copperfall convert falls.png falls.iff --cycle 8-15@10";

/// Convert any picture to IFF, PNG, GIF or JPEG, pixel for pixel
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An IFF picture or animation, or a PNG, GIF, JPEG, WebP or other picture
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .iff, .png, .gif or .jpg file; name-%04d.png for each frame of an animation
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Bitplanes: 1 to 8 for 2 to 256 colours, or 24 to keep every colour [default for an IFF: as
    /// many as keep up to 256 colours exact, or else 5]
    #[arg(long, value_name = "N", value_parser = parse_planes)]
    planes: Option<u8>,
    /// Extra Half-Brite: 32 colours and their darker twins
    #[arg(long, conflicts_with = "ham6")]
    ehb: bool,
    /// Hold And Modify: 4096 colours in six planes
    #[arg(long, alias = "ham")]
    ham6: bool,
    /// Hide banding with Floyd-Steinberg dithering
    #[arg(long)]
    dither: bool,
    /// Fit the size and colours to an Amiga 500, for `copperfall render -o NAME.adf`
    #[arg(long)]
    floppy: bool,
    /// The time of day in a Living Worlds scene [default: 12:00]
    #[arg(long, value_name = "HH:MM", value_parser = parse_time)]
    time: Option<u32>,
    #[command(flatten)]
    ranges: RangeOptions,
}

fn parse_planes(text: &str) -> Result<u8, &'static str> {
    match text.parse() {
        Ok(planes @ (1..=8 | 24 | 32)) => Ok(planes),
        _ => Err("give 1 to 8, 24 or 32"),
    }
}

impl Args {
    fn conversion(&self) -> Result<Conversion, Usage> {
        let Self { planes, ehb, ham6, dither, .. } = *self;
        let ending = self.output.extension().unwrap_or_default().to_string_lossy();
        let Some(format) = Format::of_ending(&ending) else {
            return Err(Usage(format!(
                "cannot tell the format of {}: end it in .iff, .png, .gif or .jpg, or use \
                 `copperfall render` for video",
                self.output.display()
            )));
        };
        if let Some(planes) = planes.filter(|&n| (ehb || ham6) && n != reduce::SPECIAL_MODE_PLANES)
        {
            return Err(Usage(format!(
                "EHB and HAM6 have six planes, not {planes}; leave out --planes"
            )));
        }
        if format == Format::Jpeg && !self.ranges.cycle.is_empty() {
            let advice =
                "a JPEG cannot store --cycle; `copperfall render` saves the moving picture";
            return Err(Usage(advice.into()));
        }
        let mode = reduce::Request { planes, ehb, ham6, dither };
        Ok(Conversion { format, mode, for_floppy: self.floppy, ranges: self.ranges.given() })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let conversion = args.conversion()?;
    let file = host::read(&args.input)?;
    let mut opened = read(&file, &host::plain())?;
    if let Some(time) = args.time {
        opened = opened.at_time(time).ok_or_else(|| player::Error::NoDay(file.path.clone()))?;
    }
    let output = Output::new([&args.input]);
    let mut job = Job { args, conversion, output, written: 0, losses: Vec::new() };
    let is_collection = |loss: &Loss| matches!(loss, Loss::OtherPictures(_));
    match Numbered::parse(&args.output) {
        Some(names) if opened.facts.losses.iter().any(is_collection) => {
            picture::open_each(&file.bytes, |member| {
                let member =
                    member.with_context(|| format!("cannot read {}", file.path.display()))?;
                job.each_frame(member, &names)
            })?;
        }
        Some(names) => job.each_frame(opened, &names)?,
        None => job.one_file(opened)?,
    }
    job.output.commit()?;
    let leftovers = Numbered::parse(&args.output).and_then(|names| names.leftovers(job.written));
    leftovers.into_iter().for_each(message::warn);
    for loss in job.losses {
        message::note(format_args!("{}: {loss}", file.path.display()));
    }
    Ok(())
}

struct Job<'a> {
    args: &'a Args,
    conversion: Conversion,
    output: Output,
    /// How many files there are so far.
    written: u64,
    losses: Vec<Loss>,
}

impl Job<'_> {
    fn prepare(&mut self, opened: Opened) -> Result<Opened> {
        for damage in &opened.facts.damage {
            message::warn(format_args!("{}: {damage}", self.args.input.display()));
        }
        self.lose(&opened.facts.losses);
        Ok(self.conversion.prepare(opened)?)
    }

    fn one_file(&mut self, opened: Opened) -> Result<()> {
        let opened = self.prepare(opened)?;
        let converted = self.conversion.whole(opened);
        self.write(&self.args.output, converted)
    }

    fn each_frame(&mut self, opened: Opened, names: &Numbered) -> Result<()> {
        let Opened { animation, facts } = self.prepare(opened)?;
        let count = animation.loop_durations().len();
        self.lose((count > 1).then_some(Loss::Timing).as_slice());
        let mut frames = animation.frames().take(count);
        loop {
            let batch: Vec<_> = frames.by_ref().take(rayon::current_num_threads()).collect();
            if batch.is_empty() {
                return Ok(());
            }
            let convert = |frame: iff_ilbm::Frame| self.conversion.frame(frame.picture, &facts);
            for converted in batch.into_par_iter().map(convert).collect::<Vec<_>>() {
                self.write(&names.path(self.written), converted)?;
            }
        }
    }

    fn write(&mut self, path: &Path, converted: picture::Result<Converted>) -> Result<()> {
        let converted = match converted {
            Err(picture::Error::Range(mistake)) => return Err(Usage(mistake.to_string()).into()),
            other => other.context(CannotWrite(path.to_owned()))?,
        };
        self.lose(&converted.losses);
        self.written += 1;
        self.output.write(path, |file| Ok(file.write_all(&converted.bytes)?))
    }

    fn lose(&mut self, losses: &[Loss]) {
        for loss in losses {
            if !self.losses.contains(loss) {
                self.losses.push(*loss);
            }
        }
    }
}
