//! `copperfall list`.

use std::path::PathBuf;

use anyhow::Result;
use player::source::program::Loaded;

use crate::host;
use crate::message;
use crate::observer::Stderr;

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
    /// A program, as text or tokenised, or a disk image
    #[arg(value_name = "PROGRAM")]
    file: PathBuf,
    /// Which program of a disk image
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
}

impl ProgramFile {
    pub fn load(&self) -> Result<Loaded> {
        Ok(Loaded::new(&host::read(&self.file)?, self.program.as_deref(), &Stderr)?)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let listing: String = args.program.load()?.program.listing().map(|line| line + "\n").collect();
    message::print(&listing)
}
