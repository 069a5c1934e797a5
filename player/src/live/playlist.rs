//! The file on show: its neighbours in the folder, and changes to it on disk.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::Result;
use crate::host::{Host, Stamp};
use crate::source::{self, FrameSource};

const LOOK_EVERY: Duration = Duration::from_millis(150);

/// The file on show, and the way to others.
pub struct Playlist {
    host: Host,
    /// The first file, and its options.
    named: Option<PathBuf>,
    options: source::Options,
    path: Option<PathBuf>,
    /// The program of that file which the user has picked.
    pub(super) picked: Option<String>,
    loaded: Option<Stamp>,
    seen: Option<Stamp>,
    looked: Duration,
}

impl Playlist {
    /// Starts at `path`, which was opened with `options`, or with no file.
    pub fn new(path: Option<&Path>, options: source::Options, host: Host) -> Self {
        let loaded = path.and_then(|path| host.files.stamp(path));
        let path = path.map(Path::to_owned);
        Self {
            host,
            named: path.clone(),
            options,
            path,
            picked: None,
            loaded,
            seen: loaded,
            looked: Duration::ZERO,
        }
    }

    /// The file on show.
    pub fn current(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its name, without its folder.
    pub fn title(&self) -> String {
        self.current().and_then(Path::file_name).unwrap_or_default().display().to_string()
    }

    pub(super) fn host(&self) -> &Host {
        &self.host
    }

    /// Only the first file gets the options that describe one particular file.
    pub(super) fn options_for(&self, path: &Path) -> source::Options {
        let is_named =
            self.named.as_ref().is_some_and(|named| self.host.files.is_same(named, path));
        if is_named { self.options.clone() } else { self.options.for_another_file() }
    }

    pub(super) fn open(&self, path: &Path) -> Result<Box<dyn FrameSource>> {
        let mut options = self.options_for(path);
        if self.picked.is_some() && self.current() == Some(path) {
            options.program.selection.program.clone_from(&self.picked);
        }
        source::or_picker(source::open(&self.host.read(path)?, &options, &self.host))
    }

    /// Notes that `path` is on show now.
    pub(super) fn select(&mut self, path: &Path) {
        // A reload keeps its stamp from before the read, so that a change during it is not missed.
        if self.current() != Some(path) {
            self.picked = None;
            (self.path, self.loaded) = (Some(path.to_owned()), self.host.files.stamp(path));
        }
    }

    /// Whether the file has changed and then stayed the same for a moment, as when a save is over.
    pub(super) fn has_changed(&mut self, now: Duration) -> bool {
        if now < self.looked + LOOK_EVERY {
            return false;
        }
        self.looked = now;
        let stamp = self.current().and_then(|path| self.host.files.stamp(path));
        let settled = std::mem::replace(&mut self.seen, stamp) == stamp;
        settled && stamp.is_some() && std::mem::replace(&mut self.loaded, stamp) != stamp
    }

    /// The folder's other files by name, from the one after this round to the one before it.
    pub(super) fn following(&self) -> Vec<PathBuf> {
        let Some(current) = self.current() else {
            return Vec::new();
        };
        let order = |path: &Path| {
            let name = path.file_name().unwrap_or_default();
            (name.to_ascii_lowercase(), name.to_owned())
        };
        let (mut files, here) = (self.host.files.beside(current), order(current));
        files.sort_by_cached_key(|path| (order(path) < here, order(path)));
        files
    }
}
