//! `copperfall info`.

mod banks;
mod picture;
mod program;

use std::path::PathBuf;

use anyhow::Result;
use player::file::Kind;

use crate::host;
use crate::message;
use crate::options::check_program_options;
use crate::options::program::Options;

const EXAMPLES: &str = "\
Examples:
  copperfall info waterfall.iff           size, mode, palette and ranges
  copperfall info Game.AMOS --json        procedures and banks, for a script
  copperfall info Demo.AMOS --frame 100   the copper list two seconds in";

/// Show what a picture, program, bank or disk holds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to describe
    file: PathBuf,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
    /// Run the program to this frame, and show its colours and copper list
    #[arg(long, value_name = "N")]
    frame: Option<u64>,
    #[command(flatten, next_help_heading = "Programs")]
    options: Options,
}

/// The same facts for a reader and for a script.
#[derive(Default)]
struct Report {
    /// Whole lines, each with its line feed.
    text: String,
    json: serde_json::Value,
}

impl Report {
    /// Adds lines under one label, none if `text` is empty, and the fields of a JSON object.
    fn add(&mut self, label: &str, text: &str, fields: serde_json::Value) {
        for (line, label) in text.lines().zip([label].into_iter().chain(std::iter::repeat(""))) {
            self.text += &format!("{label:13}{line}\n");
        }
        for (name, value) in fields.as_object().into_iter().flatten() {
            self.json[name] = value.clone();
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let file = host::read(&args.file)?;
    check_program_options(&args.options, Some(&file))?;
    let is_whole = args.options.selection.program.is_none();
    let report = match (file.kind, args.frame) {
        (_, Some(number)) => program::frame_report(&file, &args.options, number)?,
        (Kind::Iff | Kind::Image, _) => picture::report(&file)?,
        (Kind::Bank, _) => program::bank_report(&file)?,
        (Kind::Disk, _) if is_whole => program::disk_report(&file)?,
        (Kind::Folder, _) if is_whole => program::folder_report(&file),
        (Kind::Program | Kind::Disk | Kind::Folder, _) => program::report(&file, &args.options)?,
    };
    message::print(&if args.json { format!("{:#}\n", report.json) } else { report.text })
}
