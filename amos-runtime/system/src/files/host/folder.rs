//! Finds Amiga names in a folder of the host.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::name::Name;
use crate::files::store::Entry;

/// How names are spelled on the host.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    pub(super) to_host: fn(&Name) -> String,
    pub(super) from_host: fn(&OsStr) -> Name,
}

/// The names in a folder when it was last changed, so that a miss need not read it again.
struct Index {
    modified: Option<SystemTime>,
    names: BTreeMap<Name, OsString>,
}

pub(super) struct Folder {
    pub(super) root: PathBuf,
    spelling: Spelling,
    indices: RefCell<HashMap<PathBuf, Index>>,
}

fn modified(folder: &Path) -> Option<SystemTime> {
    folder.metadata().ok()?.modified().ok()
}

/// The paths in a folder, in order.
fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

impl Folder {
    pub(super) fn new(root: PathBuf, spelling: Spelling) -> Self {
        Self { root, spelling, indices: RefCell::default() }
    }

    /// The host's path for an entry that exists, if `admits` each step on the way.
    pub(super) fn resolve(&self, path: &[Name], admits: impl Fn(&Path) -> bool) -> Option<PathBuf> {
        path.iter().try_fold(self.root.clone(), |folder, name| {
            self.find_name(&folder, name).filter(|found| admits(found))
        })
    }

    pub(super) fn list(&self, folder: &[Name], admits: impl Fn(&Path) -> bool) -> Vec<Entry> {
        let paths =
            self.resolve(folder, &admits).map(|folder| paths_in(&folder)).unwrap_or_default();
        paths.iter().filter(|path| admits(path)).filter_map(|path| self.entry_at(path)).collect()
    }

    /// Pipes and devices are left out, because reading one might never end.
    pub(super) fn entry_at(&self, path: &Path) -> Option<Entry> {
        let metadata = path.metadata().ok().filter(|found| found.is_file() || found.is_dir())?;
        Some(Entry {
            name: (self.spelling.from_host)(path.file_name()?),
            size: metadata.is_file().then_some(metadata.len()),
            modified: metadata.modified().ok(),
        })
    }

    pub(super) fn describe(&self, path: &[Name]) -> String {
        let step = |folder: PathBuf, name| {
            self.find_name(&folder, name)
                .unwrap_or_else(|| folder.join((self.spelling.to_host)(name)))
        };
        path.iter().fold(self.root.clone(), step).display().to_string()
    }

    /// The path of `name` in `folder`, unless the host would read it as more than one plain name.
    pub(super) fn spelled_as(&self, folder: &Path, name: &Name) -> Option<PathBuf> {
        let name = (self.spelling.to_host)(name);
        (Path::new(&name).file_name() == Some(OsStr::new(&name))).then(|| folder.join(name))
    }

    /// The exact spelling if the folder has it, or else the first in another letter case.
    pub(super) fn find_name(&self, folder: &Path, name: &Name) -> Option<PathBuf> {
        let exact = self.spelled_as(folder, name).filter(|path| path.symlink_metadata().is_ok());
        exact.or_else(|| self.with_index(folder, |index| Some(folder.join(index.names.get(name)?))))
    }

    /// Lets `edit` make or remove the entry at `path`, and keeps the index of its folder true.
    pub(super) fn edit(
        &self,
        path: &Path,
        edit: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        let (folder, name) =
            path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
        self.with_index(folder, |index| {
            edit()?;
            match path.symlink_metadata() {
                Ok(_) => index.names.insert((self.spelling.from_host)(name), name.into()),
                Err(_) => index.names.remove(&(self.spelling.from_host)(name)),
            };
            index.modified = modified(folder);
            Ok(())
        })
    }

    fn with_index<T>(&self, folder: &Path, work: impl FnOnce(&mut Index) -> T) -> T {
        let (mut indices, modified) = (self.indices.borrow_mut(), modified(folder));
        let index = indices
            .entry(folder.into())
            .or_insert(Index { modified: None, names: BTreeMap::new() });
        if modified.is_none() || index.modified != modified {
            let paths = paths_in(folder);
            let names = paths.iter().rev().filter_map(|path| path.file_name());
            let names = names.map(|name| ((self.spelling.from_host)(name), name.into())).collect();
            *index = Index { modified, names };
        }
        work(index)
    }
}
