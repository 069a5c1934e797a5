//! `copperfall sweep`.

mod names;
mod sheet;
mod trial;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use amos_runtime::Notation;
use anyhow::{Context, Result, ensure};
use player::export::write_png;
use player::frame::{FrameBuf, Scale};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::host;
use crate::message;
use crate::options::program;
use crate::output::{CannotWrite, Output};
use trial::Trial;

const EXAMPLES: &str = "\
Examples:
  copperfall sweep AMOS -o report            report/outcomes.tsv, sheet.png and two frames of each
  copperfall sweep games -o report --frames 5000 --input play.txt";

/// Text with these endings is taken for a listing; other text is more likely to be a note.
const LISTING_ENDINGS: [&str; 3] = ["amos", "asc", "bas"];

/// Run every program under a folder with scripted input, and report on each
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where to look for programs, at any depth
    folder: PathBuf,
    /// The folder for the table, the contact sheet and the frames
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How long each program runs
    #[arg(long, value_name = "N", default_value_t = 1500, value_parser = clap::value_parser!(u64).range(1..))]
    frames: u64,
    /// The frame to photograph; the built-in keys and clicks begin after it
    #[arg(long, value_name = "N", default_value_t = 450)]
    photo: u64,
    #[command(flatten, next_help_heading = "Programs")]
    options: program::Options,
}

pub fn run(args: &Args) -> Result<()> {
    let paths = programs_under(&args.folder)?;
    ensure!(!paths.is_empty(), "there is no AMOS program under {}", args.folder.display());
    std::fs::create_dir_all(&args.output).with_context(|| CannotWrite(args.output.clone()))?;
    let output = Mutex::new(Output::new(&paths));
    let save = |name: String, bytes: &[u8]| {
        let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
        output.write(&args.output.join(name), |file| Ok(file.write_all(bytes)?))
    };
    let save_png = |name: String, picture: &FrameBuf| {
        let mut png = Vec::new();
        write_png(&mut png, picture.frame(), Scale::ONE)?;
        save(name, &png)
    };

    let relative: Vec<_> = paths
        .iter()
        .map(|path| path.strip_prefix(&args.folder).ok().filter(|rest| *rest != "").unwrap_or(path))
        .map(|path| names::on_one_line(&path.display().to_string()))
        .collect();
    let stems = names::picture_stems(&relative);
    let try_one = |((path, name), stem): ((&PathBuf, String), String)| -> Result<Entry> {
        let mut trial = Trial::run(path, args);
        let thumbnail = trial.photo.as_ref().and_then(sheet::thumbnail);
        for (picture, ending) in [(trial.photo.take(), "png"), (trial.last.take(), "last.png")] {
            picture.map_or(Ok(()), |picture| save_png(format!("{stem}.{ending}"), &picture))?;
        }
        Ok(Entry { name, stem, trial, thumbnail })
    };
    let entries: Vec<_> = paths
        .par_iter()
        .zip(relative)
        .zip(stems)
        .with_max_len(1)
        .map(try_one)
        .collect::<Result<_>>()?;

    let table = table(&entries);
    save("outcomes.tsv".into(), table.as_bytes())?;
    save_png("sheet.png".into(), &sheet::draw(&entries).frame().to_buf())?;
    output.into_inner().unwrap_or_else(PoisonError::into_inner).commit()?;
    message::print(&format!("{table}{}\n", summary(&entries)))
}

struct Entry {
    name: String,
    /// What the names of its pictures begin with.
    stem: String,
    trial: Trial,
    thumbnail: Option<image::RgbImage>,
}

fn programs_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && is_program(&path) {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn is_program(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    LISTING_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
        || host::read(path).is_ok_and(|file| file.notation() == Some(Notation::Tokenised))
}

fn table(entries: &[Entry]) -> String {
    let rows = entries.iter().map(|Entry { name, stem, trial, thumbnail }| {
        let picture = if thumbnail.is_some() { format!("{stem}.png") } else { String::new() };
        let [name, detail, picture] = [name, &trial.detail, &picture].map(|text| names::cell(text));
        format!(
            "{name}\t{}\t{}\t{:.0}\t{detail}\t{picture}\n",
            trial.outcome.name(),
            trial.frames,
            trial.speed
        )
    });
    ["program\toutcome\tframes\ttimes_real_time\tdetail\tpicture\n".to_owned()]
        .into_iter()
        .chain(rows)
        .collect()
}

fn summary(entries: &[Entry]) -> String {
    let mut counts = BTreeMap::new();
    entries.iter().for_each(|entry| *counts.entry(entry.trial.outcome).or_insert(0) += 1);
    let counts: Vec<_> =
        counts.iter().map(|(outcome, count)| format!("{count} {}", outcome.name())).collect();
    let sound = entries.iter().map(|entry| &entry.trial).filter(|trial| trial.outcome.is_good());
    let mut speeds: Vec<_> = sound.map(|trial| trial.speed).collect();
    speeds.sort_by(f64::total_cmp);
    let median = speeds
        .get(speeds.len() / 2)
        .map(|speed| format!("; median speed {speed:.0} times real time"));
    format!("{} programs: {}{}", entries.len(), counts.join(", "), median.unwrap_or_default())
}
