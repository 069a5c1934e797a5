//! The files of a work that is held in memory.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use amos_runtime::{Program, Sandbox};

use crate::error::Result;
use crate::file::InputFile;
use crate::host::{Files, MemoryFiles, Observer};
use crate::saves::Shelf;

/// Files in memory, whose programs save on a [`Shelf`].
pub struct WorkFiles {
    /// The originals.
    pub files: Rc<MemoryFiles>,
    /// The saves.
    pub shelf: Rc<Shelf>,
    /// Who hears of a save that is set aside.
    pub observer: Rc<dyn Observer>,
}

impl Files for WorkFiles {
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read + '_>, Option<u64>)> {
        self.files.open(path)
    }

    fn folder_of(&self, path: &Path, opened: Option<&Path>) -> Result<Sandbox> {
        self.files.folder_of(path, opened)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.files.is_folder(path)
    }

    fn within(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.within(folder)
    }

    fn with_saves(&self, sandbox: Sandbox, _: &InputFile, _: &Program) -> Result<Sandbox> {
        let observer = Rc::clone(&self.observer);
        let sandbox = sandbox.with_saves(self.shelf.clone(), || {});
        Ok(sandbox.on_notice(move |notice| observer.note(notice.to_string())))
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        self.files.beside(path)
    }
}
