//! `copperfall play`, which is also what the bare command does.

use std::path::PathBuf;

use anyhow::Result;

use crate::host::SaveAccess;
use crate::message::Usage;
use crate::options;
use crate::window::{self, Origin};

pub const EXAMPLES: &str = "\
Examples:
  copperfall play waterfall.iff             a cycling picture; press H for the keys
  copperfall play Game.AMOS --fullscreen
  copperfall play --screensaver             the built-in rain, until a key is pressed";

#[derive(clap::Args)]
pub struct Args {
    /// A program, picture, animation, disk image, archive or folder [default: the built-in rain]
    file: Option<PathBuf>,
    /// Save a program's keys, mouse and joystick as a script for --input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: window::Options,
    #[command(flatten)]
    source: options::Options,
}

pub fn run(mut args: Args) -> Result<()> {
    args.source.picture.is_live = true;
    if args.source.picture.max_loop.is_some() {
        let mistake = "--max-loop is for `copperfall render`; the window plays the true rates";
        return Err(Usage(mistake.into()).into());
    }
    let origin = Origin {
        path: args.file.as_deref(),
        options: &args.source,
        host: args.source.program.host(SaveAccess::ReadAndWrite),
        record: args.record.as_deref(),
    };
    window::play(origin, &args.window)
}
