//! The file on show: its neighbours in a list or a folder, and changes to it on disk.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use amos_runtime::Program;

use super::editor::Document;
use crate::error::Result;
use crate::file::{InputFile, Kind};
use crate::host::{Dependencies, Host, Watch};
use crate::picture::ranges::Given;
use crate::source::{self, FrameSource};

/// Called only through these pointers, so that a shell with no playlist links neither the decoders
/// nor the runtime on the player's account.
struct Openers {
    source: fn(&InputFile, &source::Options, &Host) -> Result<Box<dyn FrameSource>>,
    cannot_start: fn(&[u8], &source::Options) -> bool,
    document: fn(&Path, &Given, &Host) -> Option<Document>,
}

const OPENERS: Openers = Openers {
    source: |file, options, host| source::or_picker(source::open(file, options, host)),
    cannot_start: |bytes, options| {
        let program = Program::load_with(bytes, &options.program.selection.extensions);
        program.ok().is_none_or(|program| program.cannot_start())
    },
    document: Document::open,
};

/// The file on show, and the way to others.
pub struct Playlist {
    host: Host,
    openers: Openers,
    /// The first file, and its options.
    named: Option<PathBuf>,
    options: source::Options,
    /// The files to go through. With none, they are those of the folder.
    list: Vec<PathBuf>,
    current: Option<Watch>,
    dependencies: Dependencies,
    /// The program of that file which the user has picked.
    pub(super) picked: Option<String>,
}

pub fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

impl Playlist {
    /// Starts at `path`, which was opened with `options`, or with no file.
    pub fn new(path: Option<&Path>, options: source::Options, host: Host) -> Self {
        let current = path.map(|path| Watch::new(host.files.clone(), path));
        Self {
            host,
            openers: OPENERS,
            named: path.map(Path::to_owned),
            options,
            list: Vec::new(),
            current,
            dependencies: Dependencies::default(),
            picked: None,
        }
    }

    /// Files in this order, each once, for [`Player::of_list`](super::Player::of_list).
    pub fn of(mut list: Vec<PathBuf>, options: source::Options, host: Host) -> Self {
        let mut seen = HashSet::new();
        list.retain(|path| seen.insert(path.clone()));
        Self { named: list.first().cloned(), list, ..Self::new(None, options, host) }
    }

    /// The file on show.
    pub fn current(&self) -> Option<&Path> {
        self.current.as_ref().map(Watch::path)
    }

    /// Its name, without its folder.
    pub fn title(&self) -> String {
        self.current().map(title_of).unwrap_or_default()
    }

    /// The file on show, for the range editor.
    pub(super) fn document(&self) -> Option<Document> {
        let path = self.current()?;
        (self.openers.document)(path, &self.options_for(path).picture.ranges, &self.host)
    }

    /// Only the first file gets the options that describe one particular file.
    fn options_for(&self, path: &Path) -> source::Options {
        let is_named =
            self.named.as_ref().is_some_and(|named| self.host.files.is_same(named, path));
        if is_named { self.options.clone() } else { self.options.for_another_file() }
    }

    /// `false` for text that is no program. Finding that out by opening it would take a look at its
    /// whole folder, for each such file in it.
    pub(super) fn is_worth_opening(&self, path: &Path) -> bool {
        let kind = self.host.files.open(path).ok().and_then(|(reader, _)| Kind::of(path, reader));
        let is_refused =
            |file: InputFile| (self.openers.cannot_start)(&file.bytes, &self.options_for(path));
        kind != Some(Kind::Program) || !self.host.read(path).is_ok_and(is_refused)
    }

    pub(super) fn open(&self, path: &Path) -> Result<Box<dyn FrameSource>> {
        let mut options = self.options_for(path);
        if self.picked.is_some() && self.current() == Some(path) {
            options.program.selection.program.clone_from(&self.picked);
        }
        (self.openers.source)(&self.host.read(path)?, &options, &self.host)
    }

    /// Notes that `path` is on show now.
    pub(super) fn select(&mut self, path: &Path) {
        // A reload keeps its stamp from before the read, so that a change during it is not missed.
        if self.current() != Some(path) {
            (self.picked, self.dependencies) = Default::default();
            self.current = Some(Watch::new(self.host.files.clone(), path));
        }
    }

    pub(super) fn has_changed(&mut self, now: Duration) -> bool {
        let has_changed = self.current.as_mut().is_some_and(|watch| watch.has_changed(now))
            || self.dependencies.have_changed(&self.host.files, now);
        if has_changed {
            self.dependencies.catch_up();
        }
        has_changed
    }

    /// The other files of the list, or of the folder by name, from the one after this round to the
    /// one before it.
    pub(super) fn following(&self) -> Vec<PathBuf> {
        if !self.list.is_empty() {
            let here = self.list.iter().position(|path| Some(path.as_path()) == self.current());
            return here
                .map_or(self.list.clone(), |at| [&self.list[at + 1..], &self.list[..at]].concat());
        }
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
