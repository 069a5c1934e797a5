//! Writing to a volume, beside other programs that may be doing the same.

use std::io;

use amos_vm::{ErrorCode, Result};

use super::Volume;
use crate::files::layer::ENTRY_COST;
use crate::files::name::{self, Name};
use crate::files::saves::{Change, Notice, marked_by};
use crate::files::store::MAX_DEPTH;

impl Volume {
    /// Checks that a file of `size` bytes can be saved at `path`.
    pub(in crate::files) fn check_writable(&self, path: &[Name], size: usize) -> Result {
        if self.find(path).is_some_and(|entry| entry.is_folder()) {
            return Err(self.error(ErrorCode::I_O_ERROR, path, "it is a folder"));
        }
        self.check_new(path)?;
        let freed = self.layer.size(path).map_or(0, |size| size + ENTRY_COST);
        self.check_room((ENTRY_COST + size as u64).saturating_sub(freed))
    }

    /// Creates or replaces a file. One that has been saved before keeps its letter case.
    pub(in crate::files) fn write(&mut self, path: &[Name], bytes: &[u8]) -> Result {
        self.check_writable(path, bytes.len())?;
        let saved = self.layer.change_at(path).and_then(Change::into_entry);
        let path =
            saved.map_or(path.to_vec(), |saved| name::child(name::parent(path), &saved.name));
        self.change(&path, |volume| volume.replace(&path, bytes))
    }

    /// Adds to the end of the file as it is now, whoever has added to it since it was opened.
    pub(in crate::files) fn append(&mut self, path: &[Name], bytes: &[u8]) -> Result {
        self.check_room(bytes.len() as u64)?;
        self.change(path, |volume| {
            if let Some(size) = volume.layer.size(path) {
                return volume.layer.write_at(path, size, size as usize, bytes);
            }
            let start = volume.find(path).map(|_| volume.original.read(path)).transpose()?;
            volume.replace(path, &[&start.unwrap_or_default(), bytes].concat())
        })
    }

    /// Writes `after` at `offset` of a saved file, if `before` is still there. Says whether it was.
    pub(in crate::files) fn patch(
        &mut self,
        path: &[Name],
        offset: usize,
        before: &[u8],
        after: &[u8],
    ) -> Result<bool> {
        self.check_room((after.len() - before.len()) as u64)?;
        self.change(path, |volume| {
            let layer = &mut volume.layer;
            let Some(size) = layer.size(path).filter(|&size| offset as u64 <= size) else {
                return Ok(false);
            };
            let is_as_expected =
                layer.store().read_at(&layer.locate(path), offset, after.len())? == before;
            if is_as_expected {
                layer.write_at(path, size, offset, after)?;
            }
            Ok(is_as_expected)
        })
    }

    /// Keeps a rewrite that was never closed out of the way, where the user can find it.
    pub(in crate::files) fn keep_unfinished(&self, path: &[Name], bytes: &[u8]) -> Result {
        let store = self.layer.store();
        let kept = store.lock().and_then(|_lock| self.layer.set_aside(path, bytes));
        let kept = kept.map_err(|cause| self.error(ErrorCode::I_O_ERROR, path, cause))?;
        (self.layer.saves.notify)(&Notice::Unfinished { file: self.spell(path), kept });
        Ok(())
    }

    pub(in crate::files) fn make_folder(&mut self, path: &[Name]) -> Result {
        self.check_new(path)?;
        self.check_room(ENTRY_COST)?;
        self.change(path, |volume| {
            volume.layer.ensure_folder(path)?;
            // A new folder is empty, even in the place of a deleted original.
            let mut hidden = volume.original.list(path).into_iter();
            hidden.try_for_each(|entry| volume.mark_deleted(&name::child(path, &entry.name)))
        })
    }

    /// Gives a file the letter case of `path`. A folder keeps its own.
    pub(in crate::files) fn respell(&mut self, path: &[Name]) -> Result {
        if self.get(path)?.is_folder() {
            return Ok(());
        }
        let bytes = self.read(path)?;
        self.check_writable(path, bytes.len())?;
        self.change(path, |volume| volume.replace(path, &bytes))
    }

    /// Deletes a file, or a folder with all that it holds.
    pub(in crate::files) fn delete(&mut self, path: &[Name]) -> Result {
        if path.is_empty() {
            return Err(self.error(ErrorCode::I_O_ERROR, path, "it is a volume"));
        }
        self.change(path, |volume| {
            volume.keep_unknown_version(path, None)?;
            volume.known.remove(path);
            // The mark also keeps a name private, which would else show the shared file.
            if volume.original.find(path).is_some() || volume.layer.is_private(path) {
                volume.mark_deleted(path)
            } else {
                volume.layer.discard(path)
            }
        })
    }

    /// Checks that an entry can be made at `path`.
    fn check_new(&self, path: &[Name]) -> Result {
        let is_plain = |&byte: &u8| byte != b'\\' && !char::from(byte).is_control();
        let is_legal = |name: &Name| name.as_bytes().iter().all(is_plain);
        match path.split_last() {
            Some((name, folder))
                if is_legal(name) && marked_by(name).is_none() && folder.len() < MAX_DEPTH =>
            {
                let found = self.get(folder)?.is_folder();
                if found { Ok(()) } else { Err(self.missing(path)) }
            }
            _ => Err(self.error(ErrorCode::ILLEGAL_FILE_NAME, path, "it cannot be saved")),
        }
    }

    /// Makes one change to the layer at `path`, after giving the layer the folders above it.
    fn change<T>(
        &mut self,
        path: &[Name],
        edit: impl FnOnce(&mut Self) -> io::Result<T>,
    ) -> Result<T> {
        let result = self.layer.store().lock().and_then(|_lock| {
            self.complete_records()?;
            let is_made = |&depth: &usize| {
                self.layer.change_at(&path[..depth]).is_some_and(|change| change.is_folder())
            };
            let made = (1..path.len()).rfind(is_made).unwrap_or(0);
            (made + 1..path.len())
                .try_for_each(|depth| self.layer.ensure_folder(&path[..depth]))?;
            edit(self)
        });
        let result = result.map_err(|cause| {
            let cause = format!("cannot save in {}: {cause}", self.layer.store().describe(&[]));
            self.error(ErrorCode::I_O_ERROR, path, cause)
        })?;
        if let Some(announce) = self.layer.saves.on_first_write.take() {
            announce();
        }
        Ok(result)
    }

    fn replace(&mut self, path: &[Name], bytes: &[u8]) -> io::Result<()> {
        self.keep_unknown_version(path, Some(bytes))?;
        self.record_if_first(path)?;
        self.layer.write(path, bytes)?;
        self.know(path, bytes);
        Ok(())
    }

    fn mark_deleted(&mut self, path: &[Name]) -> io::Result<()> {
        self.record_if_first(path)?;
        self.layer.mark_deleted(path)
    }

    /// The record comes before the change, so that no change is ever judged by an older one.
    fn record_if_first(&self, path: &[Name]) -> io::Result<()> {
        match self.layer.change_at(path) {
            Some(change) if !change.is_folder() => Ok(()),
            _ => self.record_original(path),
        }
    }

    /// Sets the saved file aside, if another program wrote it and `next` would lose that.
    fn keep_unknown_version(&self, path: &[Name], next: Option<&[u8]>) -> io::Result<()> {
        if self.layer.size(path).is_none() {
            return Ok(());
        }
        let present = self.layer.read(path)?;
        if !self.known.get(path).is_some_and(|known| known.is(&present)) {
            // Even an equal result is worth the note: two counters may each have added one.
            let kept = match next {
                Some(next) if next == present => {
                    self.layer.store().describe(&self.layer.locate(path))
                }
                _ => self.layer.set_aside(path, &present)?,
            };
            (self.layer.saves.notify)(&Notice::SavedElsewhere { file: self.spell(path), kept });
        }
        Ok(())
    }
}
