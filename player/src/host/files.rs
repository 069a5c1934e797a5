//! The way to files, wherever they are.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use amos_runtime::{Program, Sandbox};

use crate::error::Result;
use crate::file::InputFile;
use crate::picture;

/// What tells one version of a file from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// When it was last written, from any fixed moment.
    pub modified: Duration,
    /// Its size in bytes.
    pub length: u64,
}

/// A disk, an archive or a browser's dropped files. Only the first two methods are required.
pub trait Files {
    /// A file's bytes, and how many there are if that is known.
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read + '_>, Option<u64>)>;

    /// The files that the program at `path` sees: its own folder, or all of the one that was
    /// `opened` around it.
    fn folder_of(&self, path: &Path, opened: Option<&Path>) -> Result<Sandbox>;

    /// Whether `path` is a folder.
    fn is_folder(&self, _path: &Path) -> bool {
        false
    }

    /// The files at any depth in `folder` that are not hidden, by their paths from there.
    fn within(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Adds the saves of `program`, which was read from `file`.
    fn with_saves(
        &self,
        sandbox: Sandbox,
        _file: &InputFile,
        _program: &Program,
    ) -> Result<Sandbox> {
        Ok(sandbox)
    }

    /// Adds the volumes that every program sees.
    fn with_volumes(&self, sandbox: Sandbox) -> Result<Sandbox> {
        Ok(sandbox)
    }

    /// The other files in the folder of `path`, in any order.
    fn beside(&self, _path: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether two paths lead to one file.
    fn is_same(&self, one: &Path, other: &Path) -> bool {
        one == other
    }

    /// The file's present version. With `None`, it is not watched for changes.
    fn stamp(&self, _path: &Path) -> Option<Stamp> {
        None
    }

    /// The files that programs have read since this was last asked, each with its version then.
    /// Their saves are not among them.
    fn take_reads(&self) -> Vec<(PathBuf, Stamp)> {
        Vec::new()
    }

    /// Saves a file that the user has asked for, whole or not at all.
    fn write(&self, _path: &Path, _bytes: &[u8]) -> Result<()> {
        Err(io::Error::from(io::ErrorKind::Unsupported).into())
    }

    /// A picture that has no decoder here, as a PNG file.
    fn decode_foreign(&self, _file: &InputFile) -> Result<Vec<u8>> {
        Err(picture::Error::Foreign.into())
    }
}
