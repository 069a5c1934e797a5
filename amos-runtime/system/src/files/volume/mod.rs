//! A volume: the user's files, which never change, under a layer of the program's changes.

mod changes;
mod originals;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use amos_vm::{ErrorCode, Result, Stop};

use super::layer::Layer;
use super::name::{self, Name};
use super::saves::{Change, Fingerprint, Saves, marked_by};
use super::store::{Entry, Store};

/// The most that a volume's layer holds, and the largest file that a program can open.
pub(super) const CAPACITY: u64 = 64 << 20;

pub(super) type OnRead = Rc<dyn Fn(&Path)>;

pub(super) struct Volume {
    pub(super) name: Name,
    original: Rc<dyn Store>,
    layer: Layer,
    /// Each saved file as this program last knew it. Any other content is another program's work.
    known: BTreeMap<Vec<Name>, Known>,
    /// The changes whose originals are not on record yet.
    unrecorded: Vec<Vec<Name>>,
    pub(super) on_read: Option<OnRead>,
}

enum Known {
    Fingerprint(Fingerprint),
    /// A log is opened again for each line, and must not be read again each time.
    Appended(Vec<u8>),
}

impl Known {
    fn is(&self, bytes: &[u8]) -> bool {
        match self {
            Self::Fingerprint(fingerprint) => *fingerprint == Fingerprint::of(bytes),
            Self::Appended(own) => own == bytes,
        }
    }
}

/// Where the program's view of an entry comes from.
enum Version {
    Original(Entry),
    Changed(Entry),
}

impl Version {
    fn into_entry(self) -> Entry {
        let (Self::Original(entry) | Self::Changed(entry)) = self;
        entry
    }
}

impl Volume {
    pub(super) fn new(name: Name, original: Rc<dyn Store>, saves: Saves) -> Self {
        let (layer, changes) = Layer::open(&name, saves);
        let (known, unrecorded, on_read) = Default::default();
        let mut volume = Self { name, original, layer, known, unrecorded, on_read };
        volume.compare_originals(changes);
        volume
    }

    pub(super) fn free(&self) -> u64 {
        CAPACITY.saturating_sub(self.layer.used)
    }

    pub(super) fn check_room(&self, bytes: u64) -> Result {
        if bytes <= self.free() {
            return Ok(());
        }
        let limit = CAPACITY >> 20;
        Err(ErrorCode::DISC_FULL.with(format!("a program may write {limit} MB to {}:", self.name)))
    }

    /// How much of the volume's room the contents of the file at `path` take.
    pub(super) fn saved_size(&self, path: &[Name]) -> u64 {
        self.layer.size(path).unwrap_or(0)
    }

    fn version(&self, path: &[Name]) -> Option<Version> {
        if path.iter().any(|name| marked_by(name).is_some()) {
            return None;
        }
        if path.is_empty() {
            return Some(Version::Original(Entry {
                name: self.name.clone(),
                size: None,
                modified: None,
            }));
        }
        // The deepest change decides, since the layer has all the folders above it.
        let mut changes =
            (1..=path.len()).rev().map(|depth| (depth, self.layer.change_at(&path[..depth])));
        match changes.find_map(|(depth, change)| Some((depth, change?))) {
            Some((depth, change)) if depth == path.len() => {
                change.into_entry().map(Version::Changed)
            }
            Some((_, change)) if !change.is_folder() => None,
            _ => self.original.find(path).map(Version::Original),
        }
    }

    pub(super) fn find(&self, path: &[Name]) -> Option<Entry> {
        self.version(path).map(Version::into_entry)
    }

    /// The entry, or an error that says where it was looked for.
    pub(super) fn get(&self, path: &[Name]) -> Result<Entry> {
        self.find(path).ok_or_else(|| self.missing(path))
    }

    fn missing(&self, path: &[Name]) -> Stop {
        let (path, place) = (name::join(path), self.original.describe(&[]));
        ErrorCode::FILE_NOT_FOUND.with(format!("looked for \"{path}\" in {place}"))
    }

    fn spell(&self, path: &[Name]) -> String {
        format!("{}:{}", self.name, name::join(path))
    }

    pub(super) fn error(&self, code: ErrorCode, path: &[Name], cause: impl ToString) -> Stop {
        code.with(format!("{}: {}", self.spell(path), cause.to_string()))
    }

    /// What is in a folder, in alphabetical order.
    pub(super) fn list(&self, folder: &[Name]) -> Vec<Entry> {
        let mut entries = self.layer.list(folder);
        for entry in self.original.list(folder) {
            if marked_by(&entry.name).is_none() {
                entries.entry(entry.name.clone()).or_insert(Change::Made(entry));
            }
        }
        entries.into_values().filter_map(Change::into_entry).collect()
    }

    pub(super) fn read(&mut self, path: &[Name]) -> Result<Vec<u8>> {
        let version = self.version(path).ok_or_else(|| self.missing(path))?;
        let is_saved = matches!(version, Version::Changed(_));
        if let Some(tell) = &self.on_read
            && let Some(location) = self.location(path)
        {
            tell(&location);
        }
        let bytes = match version.into_entry().size {
            Some(..=CAPACITY) if is_saved => self.layer.read(path),
            Some(..=CAPACITY) => self.original.read(path),
            Some(_) => {
                let cause = format!("it is larger than {} MB", CAPACITY >> 20);
                return Err(self.error(ErrorCode::OUT_OF_MEMORY, path, cause));
            }
            None => return Err(self.error(ErrorCode::I_O_ERROR, path, "it is a folder")),
        };
        let bytes = bytes.map_err(|cause| self.error(ErrorCode::I_O_ERROR, path, cause))?;
        if is_saved {
            self.know(path, &bytes);
        }
        Ok(bytes)
    }

    /// Where the host has the file that shows at `path`, unless that is a save.
    pub(super) fn location(&self, path: &[Name]) -> Option<PathBuf> {
        let location = self.original.location(path)?;
        // The save folder may lie within the program's own.
        let saves = self.layer.store().location(&self.layer.locate(&[]));
        let is_save = saves.is_some_and(|saves| location.starts_with(saves));
        (!is_save && matches!(self.version(path)?, Version::Original(_))).then_some(location)
    }

    /// Notes that the program takes the file at `path` to hold `bytes`.
    pub(super) fn know(&mut self, path: &[Name], bytes: &[u8]) {
        self.known.insert(path.to_vec(), Known::Fingerprint(Fingerprint::of(bytes)));
    }

    /// The same for a file that it has appended to, and may soon again.
    pub(super) fn know_appended(&mut self, path: &[Name], bytes: Vec<u8>) {
        self.known.insert(path.to_vec(), Known::Appended(bytes));
    }

    /// [`read`](Self::read), spared if nobody has changed the file's size since the last append.
    pub(super) fn read_to_append(&mut self, path: &[Name]) -> Result<Vec<u8>> {
        match self.known.get_mut(path) {
            Some(Known::Appended(bytes)) if self.layer.size(path) == Some(bytes.len() as u64) => {
                let bytes = std::mem::take(bytes);
                self.known.remove(path);
                Ok(bytes)
            }
            _ => self.read(path),
        }
    }
}
