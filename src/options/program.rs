//! The command-line options of a program.

use std::path::PathBuf;

use amos_runtime::{ExtensionChoice, Speed};
use anyhow::{Context, Result, bail};
use ocs::{Area, PixelFormat, Scale, View};
use player::host::Host;
use player::source::program;

use crate::host::{HostFiles, SaveAccess};

/// How a program runs.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "program options")]
pub struct Options {
    /// The CPU's speed as a multiple of an Amiga 500's; frames stay at 50 a second
    #[arg(long, value_name = "N|max", default_value = "1", value_parser = speed)]
    pub speed: Speed,
    /// The part of the raster to show, in hardware coordinates [default: 128,42,320,256, grown so that no screen is cut]
    #[arg(long, value_name = "X,Y,W,H", value_parser = area)]
    pub view: Option<Area>,
    /// Show a folder, a disk image or an archive as an Amiga volume (repeatable)
    #[arg(long, value_name = "NAME=DIR", value_parser = mount)]
    pub mount: Vec<(String, PathBuf)>,
    /// Where the program's writes are kept [default: in your data folder, which only play and run write to]
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// A script of keys, mouse and joystick by frame number
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The seed of Rnd
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// Allow only what AMOS does on an Amiga 500 with 1 MB: Set Buffer, Set Stack, memory, bobs
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub selection: Selection,
}

/// Which program is meant, and how it is read.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "selection")]
pub struct Selection {
    /// Which program of a disk image, an archive or a folder
    #[arg(long, value_name = "PATH")]
    pub program: Option<String>,
    /// An extension that the program uses, where it does not settle that itself (repeatable)
    #[arg(long, value_name = "[SLOT=]NAME")]
    pub extension: Vec<ExtensionChoice>,
}

impl Selection {
    pub fn for_player(&self) -> program::Selection {
        program::Selection { program: self.program.clone(), extensions: self.extension.clone() }
    }
}

impl Options {
    pub fn for_player(&self) -> program::Options {
        let Self { speed, view, input, seed, strict: is_strict, selection, .. } = self.clone();
        program::Options { speed, view, input, seed, is_strict, selection: selection.for_player() }
    }

    /// `saves` counts only without `--save-dir`.
    pub fn host(&self, saves: SaveAccess) -> Host {
        let (volumes, save_dir) = (self.mount.clone(), self.save_dir.clone());
        HostFiles { volumes, save_dir, saves, ..HostFiles::default() }.into_host()
    }
}

fn speed(text: &str) -> Result<Speed> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Speed::MAX);
    }
    text.parse().ok().and_then(Speed::times).context("give a number from 0.01 to 5000, or max")
}

fn area(text: &str) -> Result<Area> {
    let numbers: Option<Vec<u16>> =
        text.split(',').map(|number| number.trim().parse::<u16>().ok()).collect();
    let Some(&[x, y, width, height]) = numbers.as_deref() else {
        bail!("give four whole numbers, such as 128,42,320,256");
    };
    Ok(View::new(Area { x, y, width, height }, Scale::Lores, PixelFormat::Rgb24)?.area())
}

pub fn mount(text: &str) -> Result<(String, PathBuf)> {
    let (name, path) =
        text.split_once('=').context("give a name and a folder, such as Work=~/amiga")?;
    Ok((name.into(), path.into()))
}
