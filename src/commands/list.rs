//! `copperfall list`.

use std::path::PathBuf;

use amos_runtime::Sandbox;
use amos_runtime::editing::Project;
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
    /// The program, with the files that it includes from its folder or disk.
    pub fn open(&self) -> Result<(String, Project)> {
        let Loaded { name, program, disk, member } = self.load()?;
        let sandbox = match (&disk, &member) {
            (Some((disk, path)), _) => Sandbox::on_disk(disk, path),
            (None, Some(member)) => {
                host::plain().files.folder_of(&member.path, Some(&self.file))?
            }
            (None, None) => host::plain().files.folder_of(&self.file, None)?,
        };
        Ok((name, Project::open(&program, &sandbox, |_| None)))
    }

    pub fn load(&self) -> Result<Loaded> {
        Ok(Loaded::new(&host::read(&self.file)?, &self.selection.for_player(), &host::plain())?)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut listing = String::new();
    args.program.load()?.program.list(|line| listing.extend([line, "\n"]));
    message::print(&listing)
}
