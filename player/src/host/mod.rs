//! What a shell supplies: files, and someone to tell.

mod files;
mod memory;
mod observer;
mod watch;

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::error::{Error, Result};
use crate::file::{InputFile, Kind};
use crate::script::Script;
pub use files::{Files, Stamp};
pub use memory::MemoryFiles;
pub use observer::{Notice, Notices, Observer, Progress};
pub(crate) use watch::Dependencies;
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

    /// Reads a file whole, whatever it holds.
    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.files.open(path).and_then(|(mut reader, _)| reader.read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|cause| Error::unreadable(path, cause))
    }

    /// [`Files::within`], in the order of a playlist.
    pub fn files_by_name(&self, folder: &Path) -> Vec<PathBuf> {
        let mut files = self.files.within(folder);
        files.sort_by_cached_key(|file| (file.as_os_str().to_ascii_lowercase(), file.clone()));
        files
    }

    /// Reads an input script.
    pub fn read_script(&self, path: &Path) -> Result<Script> {
        let text = self.files.open(path).and_then(|(reader, _)| read_text(reader));
        let text = text.map_err(|cause| Error::unreadable(path, cause))?;
        Script::parse(&text).map_err(|source| Error::Script { path: path.to_owned(), source })
    }
}

/// Any other file, however long, is refused by its start.
fn read_text(reader: impl Read) -> io::Result<String> {
    let mut reader = BufReader::new(reader);
    if reader.fill_buf()?.contains(&0) {
        return Err(io::Error::other("it is not text in UTF-8"));
    }
    io::read_to_string(reader)
}
