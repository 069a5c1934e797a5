//! `copperfall convert`.

mod banks;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use player::file::Kind;
use player::picture::convert::{Conversion, Converted};
use player::picture::save::Format;
use player::picture::{self, Loss, Opened, reduce};
use player::source::picture::read;
use rayon::prelude::*;

use crate::host;
use crate::message::{self, Usage};
use crate::options::picture::{RangeOptions, parse_time};
use crate::options::program::Selection;
use crate::output::{CannotWrite, Numbered, Output};

const EXAMPLES: &str = "\
Examples:
  copperfall convert tut.iff tut.png                     indexed stays indexed
  copperfall convert boing.anim boing-%04d.png           a file for each frame
  copperfall convert photo.jpg photo.iff --ham6 --dither
  copperfall convert falls.png falls.iff --cycle 8-15@10
  copperfall convert bobs.abk bob-%04d.png               the images of a bank
  copperfall convert Game.AMOS sound-%04d.wav            the samples of a program";

/// Convert any picture to IFF, PNG, GIF or JPEG, pixel for pixel; or AMOS banks to pictures, WAV or MOD
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An IFF picture or animation, or a PNG, GIF, JPEG, WebP or other picture; or a bank or a program
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .iff, .png, .gif or .jpg file; name-%04d.png for each frame of an animation; of banks also .wav, .mod or .abk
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
    /// Take only the bank with this number
    #[arg(long, value_name = "N", help_heading = "Banks")]
    bank: Option<u16>,
    #[command(flatten, next_help_heading = "Banks")]
    selection: Selection,
}

fn parse_planes(text: &str) -> Result<u8, &'static str> {
    match text.parse() {
        Ok(planes @ (1..=8 | 24 | 32)) => Ok(planes),
        _ => Err("give 1 to 8, 24 or 32"),
    }
}

impl Args {
    fn refuse_picture_options(&self) -> Result<(), Usage> {
        let Self { planes, ehb, ham6, dither, floppy, time, .. } = *self;
        let changes = reduce::Request { planes, ehb, ham6, dither }.is_given() || floppy;
        if changes || time.is_some() || !self.ranges.cycle.is_empty() {
            return Err(Usage("a bank's pictures come out as they are; convert those".into()));
        }
        Ok(())
    }

    fn conversion(&self) -> Result<Conversion, Usage> {
        let Self { planes, ehb, ham6, dither, .. } = *self;
        if self.bank.is_some() || self.selection.program.is_some() {
            return Err(Usage("--bank and --program are for banks, not for a picture".into()));
        }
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
    let file = host::read(&args.input);
    if let Ok(file) = &file
        && !matches!(file.kind, Kind::Iff | Kind::Image)
    {
        args.refuse_picture_options()?;
        return banks::run(args, file);
    }
    let (conversion, file) = (args.conversion()?, file?);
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
