//! What a shell supplies: files, and someone to tell.

mod files;
mod memory;
mod observer;
mod watch;

use std::path::Path;
use std::rc::Rc;

use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::script::Script;
pub use files::{Files, Stamp};
pub use memory::MemoryFiles;
pub use observer::{Notice, Notices, Observer, Progress};
pub use watch::Watch;

/// All that opening a source takes from outside.
#[derive(Clone)]
pub struct Host {
    /// Where files come from.
    pub files: Rc<dyn Files>,
    /// Who hears notices and progress.
    pub observer: Rc<dyn Observer>,
}

impl Host {
    /// Reads a file whole, and tells its kind.
    pub fn read(&self, path: &Path) -> Result<InputFile> {
        if self.files.is_folder(path) {
            return Ok(InputFile { path: path.into(), kind: Kind::Folder, bytes: Vec::new() });
        }
        let (reader, length) =
            self.files.open(path).map_err(|cause| Error::unreadable(path, cause))?;
        InputFile::read(path, reader, length)
    }

    /// Reads an input script.
    pub fn read_script(&self, path: &Path) -> Result<Script> {
        let text = self.files.open(path).and_then(|(reader, _)| std::io::read_to_string(reader));
        let text = text.map_err(|cause| Error::unreadable(path, cause))?;
        Script::parse(&text).map_err(|source| Error::Script { path: path.to_owned(), source })
    }
}
