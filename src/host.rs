//! The computer's own files, as the player reaches them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::UNIX_EPOCH;

use amos_runtime::{Program, Sandbox};
use player::file::InputFile;
use player::host::{Files, Host, Stamp};
use player::{Error, Result};
use walkdir::{DirEntry, WalkDir};

use crate::ffmpeg;
use crate::observer::Stderr;
use crate::output::Output;
use crate::saves::{self, Saves};

/// What a program has of its saves in the user's data folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SaveAccess {
    None,
    #[default]
    Read,
    ReadAndWrite,
}

#[derive(Default)]
pub struct HostFiles {
    /// Folders and disk images, each with its name as a volume.
    pub volumes: Vec<(String, PathBuf)>,
    /// Where programs' writes are kept, in place of the data folder.
    pub save_dir: Option<PathBuf>,
    pub saves: SaveAccess,
    pub reads: Reads,
}

/// The files that programs have read, each as it was the first time.
#[derive(Clone, Default)]
pub struct Reads(Rc<RefCell<BTreeMap<PathBuf, Stamp>>>);

impl Reads {
    fn note(&self, path: &Path) {
        if let Some(stamp) = stamp(path) {
            self.0.borrow_mut().entry(path.into()).or_insert(stamp);
        }
    }
}

impl HostFiles {
    pub fn into_host(self) -> Host {
        Host { files: Rc::new(self), observer: Rc::new(Stderr) }
    }
}

/// The host for a command that runs no program.
pub fn plain() -> Host {
    HostFiles::default().into_host()
}

pub fn read(path: &Path) -> Result<InputFile> {
    plain().read(path)
}

fn stamp(path: &Path) -> Option<Stamp> {
    let facts = path.metadata().ok().filter(Metadata::is_file)?;
    let modified = facts.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Some(Stamp { modified, length: facts.len() })
}

impl Files for HostFiles {
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read + '_>, Option<u64>)> {
        let file = File::open(path)?;
        let facts = file.metadata()?;
        Ok((Box::new(file), facts.is_file().then_some(facts.len())))
    }

    fn folder_of(&self, path: &Path, opened: Option<&Path>) -> Result<Sandbox> {
        if opened.is_some() {
            self.reads.note(path);
        }
        let sandbox = Sandbox::in_folder(path.parent().unwrap_or(path))?;
        Ok(opened.into_iter().try_fold(sandbox, Sandbox::within_folder)?)
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn within(&self, folder: &Path) -> Vec<PathBuf> {
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let entries = WalkDir::new(folder).into_iter().filter_entry(is_shown).flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.into())).collect()
    }

    fn with_saves(&self, sandbox: Sandbox, file: &InputFile, program: &Program) -> Result<Sandbox> {
        let writes = self.saves == SaveAccess::ReadAndWrite;
        match &self.save_dir {
            Some(folder) => Ok(saves::keep_in(sandbox, folder)),
            None if self.saves == SaveAccess::None => Ok(sandbox),
            None => match Saves::of(file, program) {
                Some(saves) if writes => saves.keep(sandbox).map_err(Error::host),
                Some(saves) => saves.show(sandbox).map_err(Error::host),
                None if writes => {
                    Err(Error::host("there is no home folder to save in; give --save-dir"))
                }
                None => Ok(sandbox),
            },
        }
    }

    fn with_volumes(&self, sandbox: Sandbox) -> Result<Sandbox> {
        let reads = self.reads.clone();
        let sandbox = sandbox.on_read(move |path| reads.note(path));
        Ok(self
            .volumes
            .iter()
            .try_fold(sandbox, |sandbox, (name, path)| sandbox.mount(name, path))?)
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        let Ok(path) = std::path::absolute(path) else {
            return Vec::new();
        };
        let entries = path.parent().and_then(|folder| folder.read_dir().ok());
        let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|other| other.is_file() && *other != path).collect()
    }

    fn is_same(&self, one: &Path, other: &Path) -> bool {
        same_file::is_same_file(one, other).unwrap_or(false)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        stamp(path)
    }

    fn take_reads(&self) -> Vec<(PathBuf, Stamp)> {
        self.reads.0.take().into_iter().collect()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut output = Output::new::<&Path>([]);
        let written = output.write(path, |file| Ok(file.write_all(bytes)?));
        written.and_then(|()| output.commit()).map_err(Error::host)
    }

    fn decode_foreign(&self, file: &InputFile) -> Result<Vec<u8>> {
        // ffmpeg opens it again, which a pipe does not allow.
        if !file.path.is_file() {
            return Err(Error::host("this kind of picture must be in a plain file"));
        }
        match ffmpeg::open(&file.path).map_err(Error::host)? {
            ffmpeg::Opened::Still(png) => Ok(png),
            ffmpeg::Opened::Video(_) => {
                Err(Error::host("it is a video, which only `copperfall rain` takes"))
            }
        }
    }
}
