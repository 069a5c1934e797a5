//! Joins one save folder to another.

use std::io;

use super::name::{self, Name};
use super::saves::{self, Change, Notice, PROGRAM_PREFIX, VOLUME_PREFIX, mark_of, record_of};
use super::store::{Store, walk};

/// How to add the saves that a program has elsewhere to those of its folder. Nothing is lost.
pub struct Merge<'a> {
    /// The saves of the folder.
    pub into: &'a dyn Store,
    /// The program's key, as for [`Sandbox::saving_as`](super::Sandbox::saving_as).
    pub program: &'a str,
    /// Where both have a different file of one name: whether the program's becomes the shared one.
    /// Otherwise the program keeps it to itself.
    pub replaces: bool,
    /// Hears of each such file.
    pub notify: &'a dyn Fn(&Notice),
}

impl Merge<'_> {
    /// Adds all that `from` holds, which is left as it is.
    pub fn add(&self, from: &dyn Store) -> io::Result<()> {
        let _lock = self.into.lock()?;
        let folders = |parent: &[Name], prefix: &str| -> Vec<Vec<Name>> {
            let mut entries = from.list(parent);
            entries.retain(|entry| entry.is_folder() && entry.name.strip_prefix(prefix).is_some());
            entries.iter().map(|entry| name::child(parent, &entry.name)).collect()
        };
        let parents = [Vec::new()].into_iter().chain(folders(&[], PROGRAM_PREFIX));
        for root in parents.flat_map(|parent| folders(&parent, VOLUME_PREFIX)) {
            for (path, entry) in walk(from, &root) {
                let (name, change) = Change::from_entry(entry);
                let path = [&root, name::parent(&path), &[name]].concat();
                if change.is_folder() {
                    self.add_folder(&path)?;
                } else if matches!(change, Change::Made(_)) || from.find(&path).is_none() {
                    self.add_file(from, &path, root.len() == 1)?;
                }
            }
        }
        Ok(())
    }

    fn add_folder(&self, path: &[Name]) -> io::Result<()> {
        if self.into.find(path).is_some_and(|entry| !entry.is_folder()) {
            self.set_aside(path)?;
            self.into.remove(path)?;
        }
        self.into.make_folder(path)?;
        saves::remove_if_present(self.into, &mark_of(path))
    }

    /// Adds a file or a deletion.
    fn add_file(&self, from: &dyn Store, path: &[Name], is_shared: bool) -> io::Result<()> {
        let contents = from.find(path).map(|_| from.read(path)).transpose()?;
        let differs = |path: &[Name]| {
            let present = Change::at(self.into, path)?;
            Some(present.is_folder() || self.into.read(path).ok() != contents)
        };
        let private = [&[saves::program_folder(self.program)], path].concat();
        let has_own = is_shared && differs(&private).is_some();
        let is_folder = self.into.find(path).is_some_and(|entry| entry.is_folder());
        let parts = is_shared && differs(path) == Some(true) && (is_folder || !self.replaces);
        let target = if has_own || parts { &private } else { path };
        match differs(target) {
            Some(false) => return Ok(()),
            Some(true) if self.into.find(target).is_some() => self.set_aside(target)?,
            _ => {}
        }
        match from.read(&record_of(path)) {
            Ok(record) => self.into.write(&record_of(target), &record)?,
            Err(_) => saves::remove_if_present(self.into, &record_of(target))?,
        }
        let mark = mark_of(target);
        let (made, stale) = if contents.is_some() { (target, &*mark) } else { (&*mark, target) };
        self.into.write(made, contents.as_deref().unwrap_or_default())?;
        saves::remove_if_present(self.into, stale)?;
        if parts && !has_own {
            let (file, kept) = (name::join(&path[1..]), self.into.describe(made));
            (self.notify)(&Notice::NotShared { file, kept });
        }
        Ok(())
    }

    fn set_aside(&self, path: &[Name]) -> io::Result<()> {
        let kept = saves::set_aside(self.into, path, &self.into.read(path)?)?;
        let file = path.last().map(Name::to_string).unwrap_or_default();
        (self.notify)(&Notice::Replaced { file, kept });
        Ok(())
    }
}
