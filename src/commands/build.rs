//! `copperfall build`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use player::package::{Build, Package, banks_in};
use player::work::{ProgramRecipe, Spelled, Work};

use crate::banks::renumbered;
use crate::export::page::{self, Page};
use crate::host::{HostFiles, SaveAccess};
use crate::message::{self, Usage};
use crate::options::program::{Selection, mount};
use crate::output::{CannotWrite, Output};

const EXAMPLES: &str = "\
Examples:
  copperfall build game.asc --bank bobs.abk --bank sounds.abk -o Game.AMOS
  copperfall build game.asc --bank Old.AMOS -o New.AMOS     the banks of another program
  copperfall build Game.AMOS --file ReadMe -o game.adf      a floppy, with the files that it uses
  copperfall build Game.AMOS -o game.html                   one page that plays it in a browser";

/// Make a program that real AMOS loads, with its banks and includes, or a floppy or page of it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A program, as text or tokenised; or a disk image, an archive or a folder
    #[arg(value_name = "PROGRAM")]
    input: PathBuf,
    /// A .AMOS program, or a .adf floppy or .html page that also holds the files which it uses
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Add the banks of an .abk file or of a program; N gives a lone bank a new number (repeatable)
    #[arg(long, value_name = "[N=]FILE")]
    bank: Vec<PathBuf>,
    /// Also put this file or folder on the disk or the page (repeatable)
    #[arg(long, value_name = "PATH")]
    file: Vec<PathBuf>,
    /// Look for its files in a folder, a disk image or an archive, as an Amiga volume (repeatable)
    #[arg(long, value_name = "NAME=DIR", value_parser = mount)]
    mount: Vec<(String, PathBuf)>,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Program,
    Floppy,
    Page,
}

impl Args {
    fn target(&self) -> Result<Target, Usage> {
        let ending = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("amos") if self.file.is_empty() => Ok(Target::Program),
            Some("amos") => Err(Usage("a .AMOS file holds banks, and no --file".into())),
            Some("adf") => Ok(Target::Floppy),
            _ if page::is_named(&self.output) => Ok(Target::Page),
            _ => Err(Usage(format!(
                "cannot tell the format of {}: end it in .AMOS, .adf or .html",
                self.output.display()
            ))),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let target = args.target()?;
    let files =
        HostFiles { volumes: args.mount.clone(), saves: SaveAccess::None, ..Default::default() };
    let host = files.into_host();
    let bank_files: Vec<_> = args.bank.iter().map(|it| numbered(it)).collect();
    let mut banks = Vec::new();
    for &(number, path) in &bank_files {
        let found = banks_in(&host.read(path)?, &Default::default(), &host)?;
        banks.extend(renumbered(found, number, path)?);
    }
    let input = host.read(&args.input)?;
    let build = Build::new(&input, &args.selection.for_player(), &banks, &host)?;
    let mounted = args.mount.iter().map(|(_, path)| path);
    let inputs = build.sources.iter().chain(&args.file).chain(mounted).map(PathBuf::as_path);
    let inputs = Vec::from_iter(inputs.chain(bank_files.iter().map(|&(_, path)| path)));
    let cannot_write = || CannotWrite(args.output.clone());
    let (bytes, report) = match target {
        Target::Program => (build.built.file.clone(), String::new()),
        Target::Floppy => {
            let package = build.package(&args.file, &host)?;
            let name = args.output.file_stem().unwrap_or_default().to_string_lossy();
            let disk = package.floppy(&name).with_context(cannot_write)?;
            (disk.adf, format!("{}{:7} bytes free\n", contents(&package), disk.free))
        }
        Target::Page => {
            let (page, package) = (Page::new(&args.output)?, build.package(&args.file, &host)?);
            let extensions = args.selection.extension.iter().cloned().map(Spelled).collect();
            let recipe = ProgramRecipe { extensions, ..Default::default() };
            let (recipe, files) = recipe.of_package(&build, package);
            return page.save((Work::new(page.title(), recipe), files), &inputs);
        }
    };
    let mut output = Output::new(inputs);
    output.write(&args.output, |file| Ok(file.write_all(&bytes)?))?;
    output.commit()?;
    message::print(&report)
}

/// Splits `N=FILE`, unless a file has that whole name.
fn numbered(argument: &Path) -> (Option<u16>, &Path) {
    let parts = argument.to_str().and_then(|text| text.split_once('='));
    let split = parts.and_then(|(number, path)| Some((Some(number.parse().ok()?), path.as_ref())));
    split.filter(|_| !argument.exists()).unwrap_or((None, argument))
}

/// A line for each file.
fn contents(package: &Package) -> String {
    package.files().map(|(path, bytes)| format!("{:7} {path}\n", bytes.len())).collect()
}
