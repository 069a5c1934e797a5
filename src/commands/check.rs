//! `copperfall check`.

use amos_runtime::Program;
use anyhow::Result;

use super::list::ProgramFile;
use crate::message::{self, Rendered, snippet};

const EXAMPLES: &str = "\
Examples:
  copperfall check Game.AMOS
  copperfall check game.asc && copperfall game.asc";

/// Any text file can be checked, and would give a fault on every line.
const MOST_SHOWN: usize = 100;

/// Report syntax errors, and keywords or extensions that are missing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    program: ProgramFile,
    /// Also report what cannot fit an Amiga 500 with 1 MB, as far as that shows without a run
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (name, project) = args.program.open()?;
    let faults = project.faults(if args.strict { Program::check_strictly } else { Program::check });
    let count = match faults.len() {
        0 => return message::print(&format!("{name}: no problems\n")),
        1 => "1 problem".into(),
        count @ ..=MOST_SHOWN => format!("{count} problems"),
        count => format!("{count} problems, of which these are the first {MOST_SHOWN}"),
    };
    let shown: String =
        faults.iter().take(MOST_SHOWN).map(|fault| snippet(&name, fault) + "\n\n").collect();
    Err(Rendered(format!("{shown}{name}: {count}")).into())
}
