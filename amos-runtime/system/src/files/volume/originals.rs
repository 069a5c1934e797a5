//! Finds the originals that have changed since a program saved over them.

use std::io;

use super::{CAPACITY, Volume};
use crate::files::name::Name;
use crate::files::saves::{Fingerprint, Notice, RECORDS};

impl Volume {
    /// Lets each changed original take the place of what was saved over it.
    pub(super) fn compare_originals(&mut self, changes: impl IntoIterator<Item = Vec<Name>>) {
        for path in changes {
            if let Ok(bytes) = self.layer.read(&path) {
                self.know(&path, &bytes);
            }
            if self.layer.base(&path).is_none() {
                self.mention_later_original(&path);
                self.unrecorded.push(path);
            } else if self.is_outdated(&path)
                && let Err(cause) = self.give_way(&path)
            {
                let (file, cause) = (self.spell(&path), cause.to_string());
                (self.layer.saves.notify)(&Notice::CannotSetAside { file, cause });
            }
        }
        // A folder without records is left untouched until the program writes.
        if !self.unrecorded.is_empty()
            && self.layer.store().find(&[RECORDS.into()]).is_some()
            && let Ok(_lock) = self.layer.store().lock()
        {
            // What fails is tried again, and reported, at the first write.
            _ = self.complete_records();
        }
    }

    /// Takes the originals as they are now for those that the unrecorded changes were made over.
    pub(super) fn complete_records(&mut self) -> io::Result<()> {
        while let Some(path) = self.unrecorded.last() {
            self.record_original(path)?;
            self.unrecorded.pop();
        }
        Ok(())
    }

    pub(super) fn record_original(&self, path: &[Name]) -> io::Result<()> {
        self.layer.set_base(path, self.fingerprint_of_original(path))
    }

    /// A folder is known by the names in it, and a file that no program can open by its size.
    fn fingerprint_of_original(&self, path: &[Name]) -> Option<Fingerprint> {
        let bytes = match self.original.find(path)?.size {
            Some(..=CAPACITY) => self.original.read(path).ok()?,
            Some(size) => size.to_string().into(),
            None => {
                let entries = self.original.list(path);
                let mut names: Vec<_> = entries.iter().map(|entry| entry.name.as_bytes()).collect();
                names.sort();
                names.join(&b'/')
            }
        };
        Some(Fingerprint::of(&bytes))
    }

    /// An original that is missing may come back, and outdates nothing.
    fn is_outdated(&self, path: &[Name]) -> bool {
        let now = self.fingerprint_of_original(path);
        now.is_some() && self.layer.base(path).is_some_and(|base| base != now)
    }

    fn give_way(&mut self, path: &[Name]) -> io::Result<()> {
        let _lock = self.layer.store().lock()?;
        // Another instance may have done this already, and saved again.
        if !self.is_outdated(path) {
            return Ok(());
        }
        let save = self.layer.size(path).map(|_| self.layer.read(path)).transpose()?;
        let save =
            save.filter(|save| Some(Fingerprint::of(save)) != self.fingerprint_of_original(path));
        let kept = save.map(|save| self.layer.set_aside(path, &save)).transpose()?;
        self.layer.discard(path)?;
        if let Some(kept) = kept {
            (self.layer.saves.notify)(&Notice::OriginalChanged { file: self.spell(path), kept });
        }
        Ok(())
    }

    /// Without a record, a later date may mean a change or only a copy. The save stays in use.
    fn mention_later_original(&self, path: &[Name]) {
        let (store, located) = (self.layer.store(), self.layer.locate(path));
        if let Some(saved) = store.find(&located).and_then(|save| save.modified)
            && self.original.find(path).is_some_and(|original| original.modified > Some(saved))
        {
            let (original, save) = (self.original.describe(path), store.describe(&located));
            let notice = Notice::OriginalIsLater { file: self.spell(path), original, save };
            (self.layer.saves.notify)(&notice);
        }
    }
}
