//! Saves for a run that is taken again from its start, and must not save anything twice.
//!
//! The first take has the real saves. A later one works on a copy of them as they were at the start,
//! until it has caught up with the first or has gone another way.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use super::memory::MemoryStore;
use super::name::Name;
use super::sandbox::Sandbox;
use super::saves::{self, PROGRAM_PREFIX, RECORDS, Saves, VOLUME_PREFIX};
use super::store::{Entry, Store, walk};

/// The paths that any take has changed.
type Touched = Rc<RefCell<BTreeSet<Vec<Name>>>>;

/// Hands out the sandbox of each take.
pub struct Retakes {
    sandbox: Sandbox,
    at_start: MemoryStore,
    touched: Touched,
    latest: Option<Rc<Take>>,
}

struct Take {
    real: Rc<dyn Store>,
    copy: RefCell<Option<Rc<dyn Store>>>,
    touched: Touched,
}

impl Retakes {
    /// Reads the saves of `sandbox` as they are now.
    pub fn new(sandbox: Sandbox) -> io::Result<Self> {
        let at_start = MemoryStore::default();
        if let Some(Saves { store, .. }) = &sandbox.saves {
            for root in
                store.list(&[]).into_iter().map(|entry| [entry.name]).filter(|it| is_save(it))
            {
                for (path, entry) in walk(&**store, &root) {
                    let path = [&root[..], &path].concat();
                    match entry.size {
                        Some(_) => at_start.write(&path, &store.read(&path)?)?,
                        None => at_start.make_folder(&path)?,
                    }
                }
            }
        }
        Ok(Self { sandbox, at_start, touched: Touched::default(), latest: None })
    }

    /// For a new take. What the one before still does, as it is dropped, is lost.
    pub fn next_take(&mut self) -> Sandbox {
        let mut sandbox = self.sandbox.clone();
        if let Some(saves) = &mut sandbox.saves {
            let copy = || -> Rc<dyn Store> { Rc::new(self.at_start.clone()) };
            let has_earlier =
                self.latest.take().map(|earlier| earlier.copy.replace(Some(copy()))).is_some();
            let take = Rc::new(Take {
                real: saves.store.clone(),
                copy: has_earlier.then(copy).into(),
                touched: self.touched.clone(),
            });
            let (own, notify) = (take.clone(), saves.notify.clone());
            saves.notify = Rc::new(move |notice| {
                if own.copy.borrow().is_none() {
                    notify(notice);
                }
            });
            saves.store = take.clone();
            self.latest = Some(take);
        }
        sandbox
    }

    /// Gives the latest take the real saves, and makes them what its copy has. Nothing is written
    /// if it has done what the earlier takes did.
    pub fn go_live(&self) -> io::Result<()> {
        let Some((real, copy)) =
            self.latest.as_ref().and_then(|it| Some((&it.real, it.copy.take()?)))
        else {
            return Ok(());
        };
        for path in self.touched.borrow().iter().filter(|path| is_save(path)) {
            let kind = |store: &dyn Store| store.find(path).map(|entry| entry.is_folder());
            let (wanted, present) = (kind(&*copy), kind(&**real));
            let bytes = (wanted == Some(false)).then(|| copy.read(path)).transpose()?;
            if wanted == present && (bytes.is_none() || real.read(path).ok() == bytes) {
                continue;
            }
            let _lock = real.lock()?;
            if wanted != present {
                saves::remove_if_present(&**real, path)?;
            }
            match bytes {
                Some(bytes) => real.write(path, &bytes)?,
                None if wanted.is_some() => real.make_folder(path)?,
                None => {}
            }
        }
        Ok(())
    }
}

/// The folder may hold other things too, and the versions that were set aside stay.
fn is_save(path: &[Name]) -> bool {
    let starts_with = |prefix| path.first().is_some_and(|top| top.strip_prefix(prefix).is_some());
    [RECORDS, VOLUME_PREFIX, PROGRAM_PREFIX].into_iter().any(starts_with)
}

impl Take {
    fn store(&self) -> Rc<dyn Store> {
        self.copy.borrow().clone().unwrap_or_else(|| self.real.clone())
    }

    fn changing(&self, path: &[Name]) -> Rc<dyn Store> {
        self.touched.borrow_mut().insert(path.to_vec());
        self.store()
    }
}

impl Store for Take {
    fn find(&self, path: &[Name]) -> Option<Entry> {
        self.store().find(path)
    }

    fn list(&self, folder: &[Name]) -> Vec<Entry> {
        self.store().list(folder)
    }

    fn read(&self, path: &[Name]) -> io::Result<Vec<u8>> {
        self.store().read(path)
    }

    fn describe(&self, path: &[Name]) -> String {
        self.real.describe(path)
    }

    fn write(&self, path: &[Name], bytes: &[u8]) -> io::Result<()> {
        self.changing(path).write(path, bytes)
    }

    fn make_folder(&self, path: &[Name]) -> io::Result<()> {
        self.changing(path).make_folder(path)
    }

    fn remove(&self, path: &[Name]) -> io::Result<()> {
        let inside = walk(self, path).into_iter().map(|(inner, _)| [path, &inner].concat());
        self.touched.borrow_mut().extend(inside);
        self.changing(path).remove(path)
    }

    fn read_at(&self, path: &[Name], offset: usize, length: usize) -> io::Result<Vec<u8>> {
        self.store().read_at(path, offset, length)
    }

    fn write_at(&self, path: &[Name], offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.changing(path).write_at(path, offset, bytes)
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        self.store().lock()
    }
}
