//! The layout of a save folder, which docs/files.md describes, and what the user is told about it.

use std::cell::Cell;
use std::fmt;
use std::io;
use std::rc::Rc;

use super::memory::MemoryStore;
use super::name::{self, Name};
use super::store::{Entry, Store};

/// The folder of what the user has no need to see.
pub(super) const RECORDS: &str = ".copperfall";
pub(super) const VOLUME_PREFIX: &str = "volume-";
pub(super) const PROGRAM_PREFIX: &str = "program-";
const SET_ASIDE: &str = "set-aside";
/// An empty file with this before its name says that the original is deleted.
const DELETED: &str = ".deleted-";

/// Something that has happened to a save, and that the user should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`file` is the Amiga's path, and `kept` is where a copy is")]
pub enum Notice {
    /// The original has changed, and so has taken the place of the save.
    OriginalChanged { file: String, kept: String },
    /// The same, but the save could not be moved and is still in use.
    CannotSetAside { file: String, cause: String },
    /// A save from before originals were recorded hides an original with a later date.
    OriginalIsLater { file: String, original: String, save: String },
    /// Another running program had saved the file in the meantime.
    SavedElsewhere { file: String, kept: String },
    /// The program was stopped while it rewrote the file.
    Unfinished { file: String, kept: String },
    /// Saves that came from another folder have taken the place of this one.
    Replaced { file: String, kept: String },
    /// Two programs each came with a save of this name, and go on seeing their own.
    NotShared { file: String, kept: String },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OriginalChanged { file, kept } => {
                write!(
                    f,
                    "the original of {file} has changed and is used; the save is kept as {kept}"
                )
            }
            Self::CannotSetAside { file, cause } => {
                write!(f, "the original of {file} has changed, but the save stays in use: {cause}")
            }
            Self::OriginalIsLater { file, original, save } => {
                write!(
                    f,
                    "the save of {file} is used, though {original} is newer; to undo it, delete {save}"
                )
            }
            Self::SavedElsewhere { file, kept } => {
                write!(
                    f,
                    "another running program also saved {file}; its version is kept as {kept}"
                )
            }
            Self::Unfinished { file, kept } => {
                write!(
                    f,
                    "{file} was not closed, so its earlier version stays; the unfinished one is kept as {kept}"
                )
            }
            Self::Replaced { file, kept } => {
                write!(
                    f,
                    "the program has brought its own {file}; the earlier save is kept as {kept}"
                )
            }
            Self::NotShared { file, kept } => {
                write!(
                    f,
                    "two programs of this folder saved {file}; each keeps its own, the second in {kept}"
                )
            }
        }
    }
}

type Announce = Box<dyn FnOnce()>;

/// Where the changes to all volumes are kept.
#[derive(Clone)]
pub(super) struct Saves {
    pub(super) store: Rc<dyn Store>,
    /// The folder of the saves that the running program does not share.
    pub(super) private: Option<Name>,
    pub(super) on_first_write: Rc<Cell<Option<Announce>>>,
    pub(super) notify: Rc<dyn Fn(&Notice)>,
}

impl Default for Saves {
    fn default() -> Self {
        Self {
            store: Rc::new(MemoryStore::default()),
            private: None,
            on_first_write: Rc::default(),
            notify: Rc::new(|_| {}),
        }
    }
}

/// Tells one content from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fingerprint(pub(super) String);

impl Fingerprint {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self(format!("{:08x} {}", crc32fast::hash(bytes), bytes.len()))
    }
}

/// What a program has done at a path.
pub(super) enum Change {
    Made(Entry),
    Deleted,
}

impl Change {
    /// What `entry` of a save folder stands for, and under which name.
    pub(super) fn from_entry(entry: Entry) -> (Name, Self) {
        match marked_by(&entry.name) {
            Some(name) => (name, Self::Deleted),
            None => (entry.name.clone(), Self::Made(entry)),
        }
    }

    pub(super) fn at(store: &dyn Store, path: &[Name]) -> Option<Self> {
        let deleted = || store.find(&mark_of(path)).map(|_| Self::Deleted);
        store.find(path).map(Self::Made).or_else(deleted)
    }

    pub(super) fn into_entry(self) -> Option<Entry> {
        match self {
            Self::Made(entry) => Some(entry),
            Self::Deleted => None,
        }
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self, Self::Made(entry) if entry.is_folder())
    }
}

/// The prefix keeps a layer apart from whatever else the save folder holds.
pub(super) fn volume_folder(volume: &Name) -> Name {
    let spell = |&byte: &u8| match char::from(byte) {
        c if c.is_ascii_alphanumeric() || c == '_' => c.to_ascii_lowercase().to_string(),
        _ => format!("%{byte:02x}"),
    };
    Name::new(VOLUME_PREFIX.to_owned() + &volume.as_bytes().iter().map(spell).collect::<String>())
}

pub(super) fn program_folder(key: &str) -> Name {
    Name::from(&*format!("{PROGRAM_PREFIX}{key}"))
}

/// The path of the mark that says that `path` is deleted.
pub(super) fn mark_of(path: &[Name]) -> Vec<Name> {
    let mut path = path.to_vec();
    if let Some(name) = path.last_mut() {
        *name = Name::new([DELETED.as_bytes(), name.as_bytes()].concat());
    }
    path
}

/// The name that a mark stands for.
pub(super) fn marked_by(mark: &Name) -> Option<Name> {
    mark.strip_prefix(DELETED).map(Name::new)
}

/// The file that has the fingerprint of the original which the change at `path` was made over.
/// The endings keep the record of a file from meeting those of a later folder of its name.
pub(super) fn record_of(path: &[Name]) -> Vec<Name> {
    let names = (1..).zip(path).map(|(depth, name)| {
        let ending: &[u8] = if depth == path.len() { b".crc" } else { b".d" };
        Name::new([name.as_bytes(), ending].concat())
    });
    [RECORDS.into()].into_iter().chain(names).collect()
}

pub(super) fn remove_if_present(store: &dyn Store, path: &[Name]) -> io::Result<()> {
    store.find(path).map_or(Ok(()), |_| store.remove(path))
}

/// Keeps `bytes`, a version of the file at `path`, where no program sees it, and says where.
pub(super) fn set_aside(store: &dyn Store, path: &[Name], bytes: &[u8]) -> io::Result<String> {
    let version = Name::new(format!("{:08x}", crc32fast::hash(bytes)));
    let path = [&name::child(&[SET_ASIDE.into()], &version), path].concat();
    store.write(&path, bytes)?;
    Ok(store.describe(&path))
}
