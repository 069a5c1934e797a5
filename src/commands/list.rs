//! `copperfall list`.

use std::path::PathBuf;

use anyhow::Result;
use player::source::program::Loaded;

use crate::host;
use crate::message;
use crate::options::program::Selection;

const EXAMPLES: &str = "\
Examples:
  copperfall list Game.AMOS > game.asc
  copperfall list disk.adf --program Game";

/// Print a tokenised program as UTF-8 text
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    program: ProgramFile,
}

/// A program that is only read, not run.
#[derive(clap::Args)]
pub struct ProgramFile {
    /// A program, as text or tokenised; or a disk image, an archive or a folder
    #[arg(value_name = "PROGRAM")]
    file: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

impl ProgramFile {
    pub fn load(&self) -> Result<Loaded> {
        Ok(Loaded::new(&host::read(&self.file)?, &self.selection.for_player(), &host::plain())?)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let listing: String = args.program.load()?.program.listing().map(|line| line + "\n").collect();
    message::print(&listing)
}
