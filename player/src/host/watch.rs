//! Notices that a file has been saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::{Files, Stamp};

const LOOK_EVERY: Duration = Duration::from_millis(150);
/// Looking at more would slow the frames down.
const MOST_DEPENDENCIES: usize = 1000;

/// A file, and the version of it that is in use.
pub struct Watch {
    files: Rc<dyn Files>,
    path: PathBuf,
    loaded: Option<Stamp>,
    seen: Option<Stamp>,
    looked: Duration,
}

impl Watch {
    /// Takes the present version as the one in use.
    pub fn new(files: Rc<dyn Files>, path: &Path) -> Self {
        let loaded = files.stamp(path);
        Self::since(files, path, loaded)
    }

    fn since(files: Rc<dyn Files>, path: &Path, loaded: Option<Stamp>) -> Self {
        Self { files, path: path.to_owned(), loaded, seen: loaded, looked: Duration::ZERO }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file has changed and then stayed the same for a moment, as when a save is over.
    pub fn has_changed(&mut self, now: Duration) -> bool {
        if now < self.looked + LOOK_EVERY {
            return false;
        }
        self.looked = now;
        let stamp = self.files.stamp(&self.path);
        let settled = std::mem::replace(&mut self.seen, stamp) == stamp;
        settled && stamp.is_some() && std::mem::replace(&mut self.loaded, stamp) != stamp
    }
}

/// The files that a program has included or loaded so far.
#[derive(Default)]
pub(crate) struct Dependencies(BTreeMap<PathBuf, Watch>);

impl Dependencies {
    /// As [`Watch::has_changed`], for any of them.
    pub(crate) fn have_changed(&mut self, files: &Rc<dyn Files>, now: Duration) -> bool {
        for (path, stamp) in files.take_reads() {
            if self.0.len() < MOST_DEPENDENCIES {
                let watch = |path: &PathBuf| Watch::since(files.clone(), path, Some(stamp));
                self.0.entry(path).or_insert_with_key(watch);
            }
        }
        self.0.values_mut().any(|watch| watch.has_changed(now))
    }

    /// Takes their present versions as the ones in use, so that one reload serves them all.
    pub(crate) fn catch_up(&mut self) {
        for watch in self.0.values_mut() {
            *watch = Watch::new(watch.files.clone(), &watch.path);
        }
    }
}
