//! Files that are held in memory.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use amos_runtime::{Medium, MemoryStore, Name, Sandbox, Store};

use super::Files;
use crate::error::Result;

/// Files by their paths, with `/` between folders. What a program writes is thrown away.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl<P: Into<PathBuf>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect())
    }
}

impl MemoryFiles {
    /// Adds a file, in place of any of that path.
    pub fn insert(&mut self, path: impl Into<PathBuf>, bytes: Vec<u8>) {
        self.0.insert(path.into(), bytes);
    }

    /// Each file and its path, in the order of those.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.under(Path::new(""))
    }

    /// Adds a folder that may stay empty. Like Git, it keeps one by a hidden file.
    pub fn insert_folder(&mut self, path: &Path) {
        self.insert(path.join(".keep"), Vec::new());
    }

    /// Those of its files that a program can see.
    pub fn shown(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.shown_under(Path::new(""))
    }

    fn under(&self, folder: &Path) -> impl Iterator<Item = (&Path, &[u8])> {
        let files = self.0.iter();
        files.filter_map(move |(path, bytes)| Some((path.strip_prefix(folder).ok()?, &bytes[..])))
    }

    fn shown_under(&self, folder: &Path) -> impl Iterator<Item = (&Path, &[u8])> {
        self.under(folder).filter(|(path, _)| !path.iter().any(is_hidden))
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

impl Files for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<(Box<dyn Read + '_>, Option<u64>)> {
        let bytes = self.0.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok((Box::new(bytes.as_slice()), Some(bytes.len() as u64)))
    }

    fn folder_of(&self, path: &Path, opened: Option<&Path>) -> Result<Sandbox> {
        let medium = |folder: &Path| {
            let store = MemoryStore::default();
            for (path, bytes) in self.under(folder) {
                let names = path.iter().take_while(|name| !is_hidden(name));
                let names = Vec::from_iter(names.map(|name| Name::from(&*name.to_string_lossy())));
                match path.iter().any(is_hidden) {
                    true => store.make_folder(&names)?,
                    false => store.write(&names, bytes)?,
                }
            }
            io::Result::Ok(Medium::new(store).located(folder.into()))
        };
        let sandbox = Sandbox::new(medium(path.parent().unwrap_or(path))?);
        Ok(opened.map(medium).transpose()?.into_iter().fold(sandbox, Sandbox::within))
    }

    fn is_folder(&self, path: &Path) -> bool {
        !self.0.contains_key(path) && self.under(path).next().is_some()
    }

    fn within(&self, folder: &Path) -> Vec<PathBuf> {
        self.shown_under(folder).map(|(path, _)| path.into()).collect()
    }

    fn beside(&self, path: &Path) -> Vec<PathBuf> {
        let is_beside = |other: &&PathBuf| other.parent() == path.parent() && *other != path;
        self.0.keys().filter(is_beside).cloned().collect()
    }
}
