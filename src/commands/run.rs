//! `copperfall run`.

use std::path::PathBuf;

use amos_runtime::Status;
use anyhow::Result;
use player::source::program::{Launch, Run};

use crate::console::Terminal;
use crate::host::SaveAccess;
use crate::options::{check_program_options, program};

const EXAMPLES: &str = "\
Examples:
  copperfall run sieve.asc --speed max
  echo 42 | copperfall run guess.asc            Input reads standard input
  copperfall run Game.AMOS --frames 500 --save-dir saves";

/// The frames from the last input to the first look for an endless wait. Later looks grow rarer.
const FIRST_LOOK: u64 = 10;
/// Five emulated minutes, for a waiting program that has something to print and has not done so.
const FRAMES_TO_PRINT: u64 = 15_000;

/// Run a program without a window: Print goes to stdout, Input reads stdin
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program, as text or tokenised; or a disk image, an archive or a folder
    #[arg(value_name = "PROGRAM")]
    file: PathBuf,
    /// Stop after this many frames, at 50 to an emulated second
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    #[command(flatten)]
    options: program::Options,
}

pub fn run(args: Args) -> Result<()> {
    let terminal = Terminal::new(args.frames.is_some() || args.options.input.is_some());
    let host = args.options.host(SaveAccess::ReadAndWrite);
    let file = host.read(&args.file)?;
    check_program_options(&args.options, Some(&file))?;
    let mut run = Launch::from_file(&file, &args.options.for_player(), &host)?
        .start(Some(Box::new(terminal.clone())))?;
    let mut watch = args.frames.is_none().then(|| Watch::new(&run));
    while Some(run.frames) != args.frames {
        let status = run.step();
        let has_printed = terminal.flush()?;
        if status? == Status::Ended {
            break;
        }
        if let Some(watch) = &mut watch {
            watch.check(&mut run, has_printed)?;
        }
    }
    Ok(())
}

/// Ends a run that has nothing left to do but wait for input.
struct Watch {
    last_input: u64,
    next_look: u64,
    /// The frame at which the program was first found waiting, and whether it has printed since.
    waiting: Option<(u64, bool)>,
}

impl Watch {
    fn new(run: &Run) -> Self {
        let last_input = run.script.last_frame().unwrap_or(0);
        Self { last_input, next_look: last_input + FIRST_LOOK, waiting: None }
    }

    fn check(&mut self, run: &mut Run, has_printed: bool) -> Result<()> {
        if let Some((_, since_then)) = &mut self.waiting {
            *since_then |= has_printed;
        }
        if run.frames < self.next_look {
            return Ok(());
        }
        self.next_look += FIRST_LOOK + (run.frames - self.last_input) / 4;
        if let Some(wait) = run.runtime.endless_wait() {
            let (since, has_printed) = *self.waiting.get_or_insert((run.frames, false));
            if !wait.may_print || has_printed || run.frames > since + FRAMES_TO_PRINT {
                return Err(run.failure(wait.fault).into());
            }
        }
        Ok(())
    }
}
