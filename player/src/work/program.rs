//! An AMOS program as a work.

use std::path::{Path, PathBuf};

use amos_runtime::{ExtensionChoice, ExtensionUse, Program, Speed};
use serde::{Deserialize, Serialize};

use super::review::lines_of;
use super::{Purpose, Recipe, Review, Spelled};
use crate::error::{Error, Result};
use crate::file::InputFile;
use crate::host::{Host, MemoryFiles};
use crate::package::{Build, Package};
use crate::script::Script;
use crate::source::FrameSource;
use crate::source::program::{Launch, Loaded, Options, Playback, Selection};

/// The folder of a gathered program, unless it knows its disk by a name.
const TOP: &str = "Disk";

/// A program, and how it runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProgramRecipe {
    /// Its file, or the disk or folder that holds it.
    pub path: PathBuf,
    /// Which program of a disk or a folder.
    pub program: Option<String>,
    /// Text that runs in place of its own, with its banks and its files.
    pub listing: Option<String>,
    /// The extensions that it uses, where it does not settle that itself.
    pub extensions: Vec<Spelled<ExtensionChoice>>,
    /// The speed of the CPU, as a multiple of an Amiga 500's.
    pub speed: Option<f64>,
    /// The left, top, width and height of the part of the raster to show.
    pub view: Option<[u16; 4]>,
    /// The first seed of `Rnd`.
    pub seed: u32,
    /// The text of an input script.
    pub input: Option<String>,
}

impl ProgramRecipe {
    /// The recipe and the files for a program that has been built.
    pub fn of_package(&self, build: &Build, package: Package) -> (Self, MemoryFiles) {
        let label = package.label.as_deref().filter(|label| !label.starts_with('.'));
        let (path, mut files) = (PathBuf::from(label.unwrap_or(TOP)), MemoryFiles::default());
        for (name, bytes) in package.entries {
            match bytes {
                Some(bytes) => files.insert(path.join(name), bytes),
                None => files.insert_folder(&path.join(name)),
            }
        }
        // Tokens may fit more extensions than the names that they were made from.
        let choice = |used: &ExtensionUse| format!("{}={}", used.slot, used.name).parse().ok();
        let used = build.built.extensions.iter().filter_map(choice).map(Spelled).collect();
        let extensions = if self.extensions.is_empty() { used } else { self.extensions.clone() };
        let program = Some(package.program);
        (Self { path, program, listing: None, extensions, ..self.clone() }, files)
    }

    /// Its file, and the program as that has it.
    pub fn original(&self, host: &Host) -> Result<(InputFile, Loaded)> {
        let file = host.read(&self.path)?;
        Loaded::new(&file, &self.options().selection, host).map(|loaded| (file, loaded))
    }

    /// The text of [`ProgramRecipe::original`].
    pub fn original_listing(&self, host: &Host) -> Result<String> {
        let (_, loaded) = self.original(host)?;
        Ok(lines_of(&loaded.program).into_iter().map(|line| line + "\n").collect())
    }

    /// The faults and the colours of what would run.
    pub fn review(&self, host: &Host) -> Result<Review> {
        let (_, Loaded { name, program, .. }) = self.original(host)?;
        Ok(Review::of(&self.edited(program, &name)?))
    }

    /// An AmigaDOS floppy with the program and the files that it uses.
    pub fn floppy(&self, host: &Host) -> Result<Vec<u8>> {
        let package = self.build(host)?.package(&[], host)?;
        let name = Path::new(&package.program).file_stem().unwrap_or_default().to_string_lossy();
        Ok(package.floppy(&name).map_err(Error::library)?.adf)
    }

    fn build(&self, host: &Host) -> Result<Build> {
        let (file, mut loaded) = self.original(host)?;
        loaded.program = self.edited(loaded.program, &loaded.name)?;
        Build::of(loaded, &file, &[], host)
    }

    fn edited(&self, original: Program, name: &str) -> Result<Program> {
        let Some(listing) = &self.listing else {
            return Ok(original);
        };
        original.with_listing(listing).map_err(|source| Error::Load { name: name.into(), source })
    }

    fn options(&self) -> Options {
        let extensions = self.extensions.iter().map(|choice| choice.0.clone()).collect();
        Options {
            speed: self.speed.and_then(Speed::times).unwrap_or_default(),
            view: self.view.map(|[x, y, width, height]| ocs::Area { x, y, width, height }),
            seed: self.seed,
            selection: Selection { program: self.program.clone(), extensions },
            ..Options::default()
        }
    }
}

impl Recipe for ProgramRecipe {
    const ENGINE: &str = "program";

    fn open(&self, _: Purpose, host: &Host) -> Result<Box<dyn FrameSource>> {
        let options = self.options();
        let mut launch = Launch::from_file(&host.read(&self.path)?, &options, host)?;
        launch.program = self.edited(launch.program, &launch.name)?;
        if let Some(text) = &self.input {
            launch.script = Script::parse(text).map_err(Error::library)?;
        }
        Ok(Box::new(Playback::new(launch, options.view)?))
    }

    fn gather(&self, host: &Host) -> Result<(Self, MemoryFiles)> {
        let build = self.build(host)?;
        Ok(self.of_package(&build, build.package(&[], host)?))
    }
}
