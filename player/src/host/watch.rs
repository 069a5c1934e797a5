//! Notices that a file has been saved.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::{Files, Stamp};

const LOOK_EVERY: Duration = Duration::from_millis(150);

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
