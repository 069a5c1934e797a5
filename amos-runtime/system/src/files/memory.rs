//! Files in memory.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use super::name::{self, Name};
use super::store::{Entry, Store, overwrite, part_of};

/// The contents of each file by its path, and `None` for each folder.
pub(super) type Tree = BTreeMap<Vec<Name>, Option<Vec<u8>>>;

/// A [`Store`] in memory, which is empty at first.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    /// Shared with the disk that it came from.
    tree: RefCell<Arc<Tree>>,
    /// The disk image that the files came from.
    origin: Option<String>,
}

impl MemoryStore {
    pub(super) fn of_disk(tree: Arc<Tree>, origin: String) -> Self {
        Self { tree: tree.into(), origin: Some(origin) }
    }

    fn tree_mut(&self) -> RefMut<'_, Tree> {
        RefMut::map(self.tree.borrow_mut(), Arc::make_mut)
    }

    /// Adds a file, and the folders above it.
    pub(super) fn insert(&self, path: &[Name], bytes: &[u8]) {
        self.insert_folder(name::parent(path));
        let mut tree = self.tree_mut();
        // An insertion alone would keep the old spelling.
        tree.remove(path);
        tree.insert(path.to_vec(), Some(bytes.to_vec()));
    }

    fn insert_folder(&self, path: &[Name]) {
        for depth in 1..=path.len() {
            self.tree_mut().entry(path[..depth].to_vec()).or_default();
        }
    }

    fn paths_under(&self, folder: &[Name]) -> Vec<Vec<Name>> {
        let tree = self.tree.borrow();
        let onwards = tree.range(folder.to_vec()..).map(|(path, _)| path);
        onwards.take_while(|path| path.starts_with(folder)).cloned().collect()
    }

    fn with_file<T>(&self, path: &[Name], work: impl FnOnce(&[u8]) -> T) -> io::Result<T> {
        let tree = self.tree.borrow();
        Ok(work(tree.get(path).and_then(Option::as_ref).ok_or(io::ErrorKind::NotFound)?))
    }
}

fn entry(path: &[Name], contents: &Option<Vec<u8>>) -> Option<Entry> {
    let size = contents.as_ref().map(|bytes| bytes.len() as u64);
    Some(Entry { name: path.last()?.clone(), size, modified: None })
}

impl Store for MemoryStore {
    fn find(&self, path: &[Name]) -> Option<Entry> {
        let tree = self.tree.borrow();
        let (path, contents) = tree.get_key_value(path)?;
        entry(path, contents)
    }

    fn list(&self, folder: &[Name]) -> Vec<Entry> {
        let (tree, mut entries) = (self.tree.borrow(), Vec::new());
        let mut from = name::child(folder, &Name::default());
        while let Some((path, contents)) = tree.range(from..).next()
            && path.starts_with(folder)
        {
            let name = &path[folder.len()];
            entries.extend(entry(path, contents));
            // The first name after this one, which passes over all that a folder holds.
            from = name::child(folder, &Name::new([name.as_bytes(), &[0]].concat()));
        }
        entries
    }

    fn read(&self, path: &[Name]) -> io::Result<Vec<u8>> {
        self.with_file(path, <[u8]>::to_vec)
    }

    fn describe(&self, _: &[Name]) -> String {
        self.origin.clone().unwrap_or_else(|| "memory".into())
    }

    fn write(&self, path: &[Name], bytes: &[u8]) -> io::Result<()> {
        self.insert(path, bytes);
        Ok(())
    }

    fn make_folder(&self, path: &[Name]) -> io::Result<()> {
        self.insert_folder(path);
        Ok(())
    }

    fn remove(&self, path: &[Name]) -> io::Result<()> {
        for path in self.paths_under(path) {
            self.tree_mut().remove(&path);
        }
        Ok(())
    }

    fn read_at(&self, path: &[Name], offset: usize, length: usize) -> io::Result<Vec<u8>> {
        self.with_file(path, |file| part_of(file, offset, length).to_vec())
    }

    fn write_at(&self, path: &[Name], offset: usize, bytes: &[u8]) -> io::Result<()> {
        let mut tree = self.tree_mut();
        let file = tree.get_mut(path).and_then(Option::as_mut).ok_or(io::ErrorKind::NotFound)?;
        overwrite(file, offset, bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_lists_its_own_entries_and_nothing_below_or_beside_them() {
        let store = MemoryStore::default();
        for path in ["a/b/c", "a/B/d/e", "a/b b", "a/b.x", "a/C/f", "a b/g", "ab"] {
            store.insert(&name::split(path), b"");
        }
        let names = |folder| store.list(&name::split(folder)).into_iter().map(|entry| entry.name);
        assert_eq!(name::join(&Vec::from_iter(names("A"))), "b/b b/b.x/C");
        assert_eq!(name::join(&Vec::from_iter(names(""))), "a/a b/ab");
        assert_eq!(names("ab").count() + names("z").count(), 0);
    }
}
