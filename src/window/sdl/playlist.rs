//! The file on show: its neighbours in the folder, and changes to it on disk.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::source;
use crate::window::Origin;

const LOOK_EVERY: Duration = Duration::from_millis(150);

type Stamp = Option<(SystemTime, u64)>;

pub struct Playlist<'a> {
    /// The file on the command line, and its options.
    named: Option<&'a Path>,
    options: &'a source::Options,
    path: Option<PathBuf>,
    loaded: Stamp,
    seen: Stamp,
    looked: Instant,
}

impl<'a> Playlist<'a> {
    pub fn new(origin: Origin<'a>) -> Self {
        let loaded = origin.path.and_then(stamp);
        Self {
            named: origin.path,
            options: origin.options,
            path: origin.path.map(Path::to_owned),
            loaded,
            seen: loaded,
            looked: Instant::now(),
        }
    }

    /// The options to open `path` with: all of the command line's only for the file that it names.
    pub fn options_for(&self, path: &Path) -> source::Options {
        let is_named = |named| same_file::is_same_file(named, path).unwrap_or(false);
        if self.named.is_some_and(is_named) {
            self.options.clone()
        } else {
            self.options.for_another_file()
        }
    }

    /// Notes that `path` is on show now.
    pub fn select(&mut self, path: &Path) {
        // A reload keeps its stamp from before the read, so that a change during it is not missed.
        if self.path.as_deref() != Some(path) {
            (self.path, self.loaded) = (Some(path.to_owned()), stamp(path));
        }
    }

    /// The file, once it has changed and then stayed the same for a moment, as when a save is over.
    pub fn changed(&mut self) -> Option<PathBuf> {
        if self.looked.elapsed() < LOOK_EVERY {
            return None;
        }
        self.looked = Instant::now();
        let now = stamp(self.path.as_ref()?);
        let settled = std::mem::replace(&mut self.seen, now) == now;
        if !settled || now.is_none() || now == self.loaded {
            return None;
        }
        self.loaded = now;
        self.path.clone()
    }

    /// The folder's other files by name, from the one after this round to the one before it.
    pub fn following(&self) -> Vec<PathBuf> {
        let Some(current) = self.path.as_deref().and_then(|path| std::path::absolute(path).ok())
        else {
            return Vec::new();
        };
        let entries = current
            .parent()
            .and_then(|folder| folder.read_dir().ok())
            .into_iter()
            .flatten()
            .flatten();
        let mut files: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| path.is_file() && *path != current)
            .collect();
        let order = |path: &PathBuf| (path.as_os_str().to_ascii_lowercase(), path.clone());
        let here = order(&current);
        files.sort_by_cached_key(|path| (order(path) < here, order(path)));
        files
    }
}

fn stamp(path: &Path) -> Stamp {
    let facts = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Some((facts.modified().ok()?, facts.len()))
}
