//! One volume's part of a save folder.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::name::{self, Name};
use super::saves::{self, Change, Fingerprint, Saves, mark_of, record_of};
use super::store::{Entry, Store, walk};

/// What each file or folder takes beyond its contents, which also bounds their number.
pub(super) const ENTRY_COST: u64 = 4096;
/// The record of a change that was made where there was no original.
const NO_ORIGINAL: &str = "none";

pub(super) struct Layer {
    pub(super) saves: Saves,
    folder: Name,
    /// The paths at which the running program has a version of its own.
    private: BTreeSet<Vec<Name>>,
    /// The space that the layer takes.
    pub(super) used: u64,
}

fn space_of(entry: &Entry) -> u64 {
    ENTRY_COST + entry.size.unwrap_or(0)
}

/// The files and the deletions among `entries`.
fn changes_among(entries: Vec<(Vec<Name>, Entry)>) -> impl Iterator<Item = Vec<Name>> {
    let files = entries.into_iter().filter(|(_, entry)| !entry.is_folder());
    files.map(|(path, entry)| name::child(name::parent(&path), &Change::from_entry(entry).0))
}

impl Layer {
    /// The layer of `volume`, and the paths of the files that it has saved or deleted.
    pub(super) fn open(volume: &Name, saves: Saves) -> (Self, BTreeSet<Vec<Name>>) {
        let folder = saves::volume_folder(volume);
        let shared = walk(&*saves.store, std::slice::from_ref(&folder));
        let own = saves.private.clone().map(|own| walk(&*saves.store, &[own, folder.clone()]));
        let own = own.unwrap_or_default();
        let used = shared.iter().chain(&own).map(|(_, entry)| space_of(entry)).sum();
        let private: BTreeSet<_> = changes_among(own).collect();
        let changes = changes_among(shared).chain(private.iter().cloned()).collect();
        (Self { saves, folder, private, used }, changes)
    }

    pub(super) fn store(&self) -> &dyn Store {
        &*self.saves.store
    }

    /// Where `path` is in the save folder.
    pub(super) fn locate(&self, path: &[Name]) -> Vec<Name> {
        let own = self.saves.private.iter().filter(|_| self.is_private(path));
        own.chain([&self.folder]).chain(path).cloned().collect()
    }

    pub(super) fn is_private(&self, path: &[Name]) -> bool {
        !self.private.is_empty() && (1..=path.len()).any(|end| self.private.contains(&path[..end]))
    }

    pub(super) fn change_at(&self, path: &[Name]) -> Option<Change> {
        Change::at(self.store(), &self.locate(path))
    }

    /// The size of the saved file at `path`.
    pub(super) fn size(&self, path: &[Name]) -> Option<u64> {
        self.store().find(&self.locate(path))?.size
    }

    pub(super) fn list(&self, folder: &[Name]) -> BTreeMap<Name, Change> {
        let mut changes = BTreeMap::new();
        for (name, change) in
            self.store().list(&self.locate(folder)).into_iter().map(Change::from_entry)
        {
            if matches!(change, Change::Made(_)) || !changes.contains_key(&name) {
                changes.insert(name, change);
            }
        }
        for path in self.private.iter().filter(|path| name::parent(path) == folder) {
            let name = &path[folder.len()];
            changes.remove(name);
            changes.extend(self.change_at(path).map(|change| (name.clone(), change)));
        }
        changes
    }

    pub(super) fn read(&self, path: &[Name]) -> io::Result<Vec<u8>> {
        self.store().read(&self.locate(path))
    }

    /// The original that the change at `path` was made over, unless that is not on record.
    pub(super) fn base(&self, path: &[Name]) -> Option<Option<Fingerprint>> {
        let text =
            String::from_utf8(self.store().read(&record_of(&self.locate(path))).ok()?).ok()?;
        (!text.is_empty()).then(|| (text != NO_ORIGINAL).then_some(Fingerprint(text)))
    }

    pub(super) fn set_base(&self, path: &[Name], original: Option<Fingerprint>) -> io::Result<()> {
        let text = original.as_ref().map_or(NO_ORIGINAL, |fingerprint| &fingerprint.0);
        self.store().write(&record_of(&self.locate(path)), text.as_bytes())
    }

    /// Saves a file, with the letter case of `path`.
    pub(super) fn write(&mut self, path: &[Name], bytes: &[u8]) -> io::Result<()> {
        let path = self.locate(path);
        let freed = self.store().find(&path).as_ref().map_or(0, space_of);
        self.store().write(&path, bytes)?;
        self.used = self.used.saturating_sub(freed) + ENTRY_COST + bytes.len() as u64;
        self.remove(&mark_of(&path))
    }

    /// Changes part of a saved file of `size` bytes.
    pub(super) fn write_at(
        &mut self,
        path: &[Name],
        size: u64,
        offset: usize,
        bytes: &[u8],
    ) -> io::Result<()> {
        self.store().write_at(&self.locate(path), offset, bytes)?;
        self.used += ((offset + bytes.len()) as u64).saturating_sub(size);
        Ok(())
    }

    pub(super) fn ensure_folder(&mut self, path: &[Name]) -> io::Result<()> {
        let path = self.locate(path);
        if self.store().find(&path).is_none() {
            self.store().make_folder(&path)?;
            self.used += ENTRY_COST;
            self.remove(&mark_of(&path))?;
        }
        Ok(())
    }

    /// Hides the original, and drops what the layer has at `path`.
    pub(super) fn mark_deleted(&mut self, path: &[Name]) -> io::Result<()> {
        let path = self.locate(path);
        if self.store().find(&mark_of(&path)).is_none() {
            self.store().write(&mark_of(&path), &[])?;
            self.used += ENTRY_COST;
        }
        self.remove(&path)
    }

    /// Undoes every change at `path`.
    pub(super) fn discard(&mut self, path: &[Name]) -> io::Result<()> {
        let path = self.locate(path);
        self.remove(&mark_of(&path))?;
        self.remove(&path)?;
        saves::remove_if_present(self.store(), &record_of(&path))
    }

    /// Keeps a version of the file at `path` out of the way, and says where.
    pub(super) fn set_aside(&self, path: &[Name], bytes: &[u8]) -> io::Result<String> {
        saves::set_aside(self.store(), &self.locate(path), bytes)
    }

    /// `located` is a path in the save folder.
    fn remove(&mut self, located: &[Name]) -> io::Result<()> {
        if let Some(entry) = self.store().find(located) {
            let held = if entry.is_folder() { walk(self.store(), located) } else { Vec::new() };
            let space =
                space_of(&entry) + held.iter().map(|(_, entry)| space_of(entry)).sum::<u64>();
            self.store().remove(located)?;
            self.used = self.used.saturating_sub(space);
        }
        Ok(())
    }
}
