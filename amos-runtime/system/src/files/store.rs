//! Trees of files, wherever they are kept.

use std::any::Any;
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use super::name::{self, Name};

/// How deep folders can be nested.
pub(super) const MAX_DEPTH: usize = 32;

/// A file or a folder in a [`Store`].
#[derive(Clone, Debug)]
pub struct Entry {
    /// As the store spells it.
    pub name: Name,
    /// `None` for a folder.
    pub size: Option<u64>,
    /// When it last changed, if the store knows.
    pub modified: Option<SystemTime>,
}

impl Entry {
    pub(crate) fn is_folder(&self) -> bool {
        self.size.is_none()
    }
}

/// A tree of files: the runtime's only way to the outside. Paths match without letter case.
///
/// A store of the user's own files needs only the first four methods, and is never asked for more.
/// One that keeps saves also needs `write`, `make_folder` and `remove`.
pub trait Store {
    /// The file or folder at `path`.
    fn find(&self, path: &[Name]) -> Option<Entry>;

    /// What is in a folder; nothing if there is no such folder.
    fn list(&self, folder: &[Name]) -> Vec<Entry>;

    /// The whole of a file.
    fn read(&self, path: &[Name]) -> io::Result<Vec<u8>>;

    /// Where the user would look for `path`, for messages.
    fn describe(&self, path: &[Name]) -> String;

    /// Where an entry is among the host's own files, if it is.
    fn location(&self, _path: &[Name]) -> Option<PathBuf> {
        None
    }

    /// Creates or replaces a file, whole or not at all, and makes the folders above it. The file
    /// takes the letter case of `path`.
    fn write(&self, _path: &[Name], _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Makes a folder and those above it, unless they exist.
    fn make_folder(&self, _path: &[Name]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Removes a file, or a folder with all that it holds.
    fn remove(&self, _path: &[Name]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// Up to `length` bytes of a file, from `offset`.
    fn read_at(&self, path: &[Name], offset: usize, length: usize) -> io::Result<Vec<u8>> {
        Ok(part_of(&self.read(path)?, offset, length).to_vec())
    }

    /// Overwrites or extends a file from `offset`, which is not past its end.
    fn write_at(&self, path: &[Name], offset: usize, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.read(path)?;
        overwrite(&mut file, offset, bytes);
        self.write(path, &file)
    }

    /// Keeps other processes from changing the store until the result is dropped.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}

/// Up to `length` bytes from `offset`.
pub(super) fn part_of(file: &[u8], offset: usize, length: usize) -> &[u8] {
    let rest = file.get(offset..).unwrap_or_default();
    &rest[..length.min(rest.len())]
}

/// Overwrites `file` from `offset`, which is not past its end, and extends it as needed.
pub(super) fn overwrite(file: &mut Vec<u8>, offset: usize, bytes: &[u8]) {
    file.splice(offset..file.len().min(offset + bytes.len()), bytes.iter().copied());
}

/// All that is under `root`, by its path from there. A folder comes before what it holds.
pub(super) fn walk(store: &dyn Store, root: &[Name]) -> Vec<(Vec<Name>, Entry)> {
    let (mut found, mut folders) = (Vec::new(), vec![Vec::new()]);
    while let Some(folder) = folders.pop() {
        for entry in store.list(&[root, &folder].concat()) {
            let path = name::child(&folder, &entry.name);
            if entry.is_folder() && path.len() < MAX_DEPTH {
                folders.push(path.clone());
            }
            found.push((path, entry));
        }
    }
    found
}
