//! A folder of the host that keeps saves.

use std::any::Any;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::portable::PORTABLE;
use crate::files::name::{self, Name};
use crate::files::saves::RECORDS;
use crate::files::store::{Entry, Store};

/// A [`Store`] for saves on the host. Its folder is made at the first write.
pub struct SaveFolder(Folder);

impl SaveFolder {
    /// The saves in `folder`, which need not exist.
    pub fn new(folder: &Path) -> Self {
        Self(Folder::new(folder.into(), PORTABLE))
    }

    /// A name as a save folder spells it, which every host accepts.
    pub fn spell(name: &Name) -> String {
        (PORTABLE.to_host)(name)
    }

    /// The name that [`SaveFolder::spell`] spells so.
    pub fn name_of(spelled: &OsStr) -> Name {
        (PORTABLE.from_host)(spelled)
    }

    /// A link is followed only if it stays inside.
    fn admits(&self, path: &Path) -> bool {
        let is_inside =
            || Some(path.canonicalize().ok()?.starts_with(self.0.root.canonicalize().ok()?));
        !path.is_symlink() || is_inside() == Some(true)
    }

    fn existing(&self, path: &[Name]) -> io::Result<PathBuf> {
        Ok(self.0.resolve(path, |path| self.admits(path)).ok_or(io::ErrorKind::NotFound)?)
    }

    fn spelled_as(&self, folder: &Path, name: Option<&Name>) -> io::Result<PathBuf> {
        Ok(name
            .and_then(|name| self.0.spelled_as(folder, name))
            .ok_or(io::ErrorKind::InvalidFilename)?)
    }

    /// The host's path for a folder, which is made if need be.
    fn folder(&self, path: &[Name]) -> io::Result<PathBuf> {
        if path.is_empty() {
            return fs::create_dir_all(&self.0.root).map(|()| self.0.root.clone());
        }
        self.existing(path).or_else(|_| {
            let new = self.spelled_as(&self.folder(name::parent(path))?, path.last())?;
            // Another instance may get there first, before either has the lock.
            self.0
                .edit(&new, || fs::create_dir(&new))
                .map(|()| new)
                .or_else(|cause| self.existing(path).or(Err(cause)))
        })
    }
}

impl Store for SaveFolder {
    fn find(&self, path: &[Name]) -> Option<Entry> {
        self.0.entry_at(&self.existing(path).ok()?)
    }

    fn location(&self, path: &[Name]) -> Option<PathBuf> {
        self.existing(path).ok()?.canonicalize().ok()
    }

    fn list(&self, folder: &[Name]) -> Vec<Entry> {
        self.0.list(folder, |path| self.admits(path))
    }

    fn read(&self, path: &[Name]) -> io::Result<Vec<u8>> {
        fs::read(self.existing(path)?)
    }

    fn describe(&self, path: &[Name]) -> String {
        self.0.describe(path)
    }

    fn write(&self, path: &[Name], bytes: &[u8]) -> io::Result<()> {
        // Among the records, a program never sees what a kill leaves behind.
        let scratch = self.folder(&[RECORDS.into()])?;
        let mut file = tempfile::Builder::new().make_in(scratch, |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        let new = self.spelled_as(&self.folder(name::parent(path))?, path.last())?;
        let old = self.existing(path).ok().filter(|old| *old != new);
        self.0.edit(&new, || {
            old.map_or(Ok(()), |old| fs::rename(old, &new))?;
            Ok(file.persist(&new).map(drop)?)
        })
    }

    fn make_folder(&self, path: &[Name]) -> io::Result<()> {
        self.folder(path).map(drop)
    }

    fn remove(&self, path: &[Name]) -> io::Result<()> {
        let path = self.existing(path)?;
        self.0.edit(&path, || {
            if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) }
        })
    }

    fn read_at(&self, path: &[Name], offset: usize, length: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(self.existing(path)?)?, Vec::new());
        file.seek(SeekFrom::Start(offset as u64))?;
        file.take(length as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write_at(&self, path: &[Name], offset: usize, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options().write(true).open(self.existing(path)?)?;
        let length = file.metadata()?.len();
        // The new end goes first: it is the part that a full disk refuses, and it can be undone.
        let (inside, beyond) =
            bytes.split_at((length as usize).saturating_sub(offset).min(bytes.len()));
        file.seek(SeekFrom::End(0))?;
        file.write_all(beyond).inspect_err(|_| _ = file.set_len(length))?;
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(inside)
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        let file = File::create(self.folder(&[RECORDS.into()])?.join("lock"))?;
        match file.lock() {
            Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(cause),
            _ => Ok(Box::new(file)),
        }
    }
}
