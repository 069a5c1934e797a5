//! A save folder in memory, which tells its shell what has changed.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;

use amos_runtime::{Entry, MemoryStore, Name, Store};

/// A save folder, laid out as one on a disk is.
#[derive(Debug, Default)]
pub struct Shelf {
    store: MemoryStore,
    touched: RefCell<BTreeSet<Vec<Name>>>,
}

/// What a shelf has at a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kept {
    /// A file, with these contents.
    File(Vec<u8>),
    /// A folder.
    Folder,
}

/// Something for the shell to store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// With `/` between the names. Paths that differ only in letter case are the same.
    pub path: String,
    /// `None` if it is gone.
    pub kept: Option<Kept>,
}

impl Shelf {
    /// Puts back what a shell has stored, which is no change.
    pub fn restore(&self, path: &str, kept: &Kept) -> io::Result<()> {
        let path: Vec<_> = path.split('/').map(Name::from).collect();
        match kept {
            Kept::File(bytes) => self.store.write(&path, bytes),
            Kept::Folder => self.store.make_folder(&path),
        }
    }

    /// What has changed since the last call.
    pub fn take_changes(&self) -> Vec<Change> {
        let change = |mut path: Vec<Name>| {
            let entry = self.store.find(&path);
            let kept = entry.map(|entry| {
                path.pop();
                path.push(entry.name);
                self.store.read(&path).map_or(Kept::Folder, Kept::File)
            });
            let names: Vec<_> = path.iter().map(Name::to_string).collect();
            Change { path: names.join("/"), kept }
        };
        self.touched.take().into_iter().map(change).collect()
    }

    /// The paths of all that `folder` holds, each folder before its contents.
    pub(super) fn paths_under(&self, folder: &[Name]) -> Vec<Vec<Name>> {
        let branch = |entry: Entry| {
            let path = [folder, &[entry.name]].concat();
            let inner = if entry.size.is_none() { self.paths_under(&path) } else { Vec::new() };
            std::iter::once(path).chain(inner)
        };
        self.store.list(folder).into_iter().flat_map(branch).collect()
    }

    /// Notes a change at `path`, and the folders that it will make.
    fn touch(&self, path: &[Name]) {
        let folders = (1..path.len()).map(|depth| &path[..depth]);
        let new = folders.filter(|folder| self.store.find(folder).is_none());
        self.touched.borrow_mut().extend(new.chain([path]).map(<[Name]>::to_vec));
    }
}

impl Store for Shelf {
    fn find(&self, path: &[Name]) -> Option<Entry> {
        self.store.find(path)
    }

    fn list(&self, folder: &[Name]) -> Vec<Entry> {
        self.store.list(folder)
    }

    fn read(&self, path: &[Name]) -> io::Result<Vec<u8>> {
        self.store.read(path)
    }

    fn describe(&self, path: &[Name]) -> String {
        path.iter().fold("saves".into(), |text, name| format!("{text}/{name}"))
    }

    fn write(&self, path: &[Name], bytes: &[u8]) -> io::Result<()> {
        self.touch(path);
        self.store.write(path, bytes)
    }

    fn make_folder(&self, path: &[Name]) -> io::Result<()> {
        self.touch(path);
        self.store.make_folder(path)
    }

    fn remove(&self, path: &[Name]) -> io::Result<()> {
        self.touch(path);
        self.touched.borrow_mut().extend(self.paths_under(path));
        self.store.remove(path)
    }

    fn read_at(&self, path: &[Name], offset: usize, length: usize) -> io::Result<Vec<u8>> {
        self.store.read_at(path, offset, length)
    }

    fn write_at(&self, path: &[Name], offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.touch(path);
        self.store.write_at(path, offset, bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_change_is_told_once_with_the_folders_that_it_made_or_took() {
        let (shelf, path) = (Shelf::default(), ["Data", "Scores"].map(Name::from));
        shelf.restore("Old", &Kept::File(b"kept".into())).unwrap();
        shelf.write(&path, b"1").unwrap();
        shelf.write_at(&path, 1, b"2").unwrap();
        let change = |path: &str, kept| Change { path: path.into(), kept };
        let made = [
            change("Data", Some(Kept::Folder)),
            change("Data/Scores", Some(Kept::File(b"12".into()))),
        ];
        assert_eq!(shelf.take_changes(), made);
        assert_eq!(shelf.take_changes(), []);
        shelf.remove(&path[..1]).unwrap();
        assert_eq!(shelf.take_changes(), [change("Data", None), change("Data/Scores", None)]);
    }
}
