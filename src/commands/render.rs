//! `copperfall render`.

use std::path::PathBuf;

use anyhow::Result;

use crate::export::{self, Target, floppy, page};
use crate::host::SaveAccess;
use crate::{open, options};

const EXAMPLES: &str = "\
Examples:
  copperfall render -o rain.gif --scale 3        one loop of the built-in rain
  copperfall render waterfall.iff -o loop.mp4    a cycling picture as video
  copperfall render fire.iff --size 1080x1080 --fps 30 --seconds 10 -o post.mp4
  copperfall render -o rain.adf                  a floppy for a real Amiga
  copperfall render fire.iff -o fire.html        one page that plays it in a browser
  copperfall render Game.AMOS -o title.png       the picture that a program settles on";

/// Save the frames of a program, picture or animation, without a window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program, picture or animation [default: the built-in rain]
    file: Option<PathBuf>,
    /// A .png, name-%04d.png, .gif, .apng, .webp, .mp4, .webm or .wav file; .adf for a floppy
    /// that boots an Amiga; .html for a page that plays it; - for PPM frames on stdout
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    export: export::Options,
    #[command(flatten)]
    source: options::Options,
}

pub fn run(args: &Args) -> Result<()> {
    if floppy::is_named(&args.output) {
        return floppy::render(args.file.as_deref(), &args.source, &args.export, &args.output);
    }
    if page::is_named(&args.output) {
        return page::render(args.file.as_deref(), &args.source, &args.export, &args.output);
    }
    let target = Target::parse(&args.output)?;
    let host = args.source.program.host(SaveAccess::Read);
    let mut source = open::file_or_rain(args.file.as_deref(), &args.source, &host)?;
    export::run(source.as_mut(), &target, &args.export, args.file.as_deref().as_slice())
}
