//! What the host lets a program see, and where it keeps what the program writes.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::disk::Disk;
use super::memory::MemoryStore;
use super::merge::Merge;
use super::name::{self, Name};
use super::places::{Place, Places};
use super::saves::{self, Notice, Saves};
use super::store::Store;
use super::volume::{OnRead, Volume};

/// AmigaDOS's name for the folder of the running program.
const OWN_VOLUME: &str = "PROGDIR";
/// The volume of a folder that is opened as a disk. Saves are kept by it, so they outlast a rename.
const OPENED_VOLUME: &str = "Host";

/// Why a folder or a disk image cannot be given to a program.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum MountError {
    #[error("cannot read {}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{} cannot be opened as a disk: {cause}", path.display())]
    NotADisk { path: PathBuf, cause: String },
    #[error("\"{0}\" cannot be the name of a volume")]
    BadName(String),
}

/// Files that can be a volume.
#[derive(Clone)]
pub struct Medium {
    store: Rc<dyn Store>,
    /// A disk also answers to its own name, and so does each disk within it.
    labels: Vec<(Name, Vec<Name>)>,
    location: Option<PathBuf>,
    /// If `store` shows only part of a folder: the whole, for when another volume holds it anyway.
    pub(super) whole: Option<Rc<dyn Store>>,
}

impl Medium {
    /// The files of `store`, which is only ever read.
    pub fn new(store: impl Store + 'static) -> Self {
        Self { store: Rc::new(store), labels: Vec::new(), location: None, whole: None }
    }

    /// These files, each with its path.
    pub fn in_memory<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let store = MemoryStore::default();
        files.into_iter().for_each(|(path, bytes)| store.insert(&name::split(path), bytes));
        Self::new(store)
    }

    /// Says which folder the files are. Where one volume's lies in another's, all routes to a
    /// file lead to the same saved version.
    pub fn located(self, location: PathBuf) -> Self {
        Self { location: Some(location), ..self }
    }

    fn host_name(&self) -> Option<Name> {
        self.location.as_ref()?.file_name().map(Name::from_host)
    }

    fn shows(&self, path: &[Name]) -> bool {
        path.is_empty() || self.store.find(path).is_some()
    }

    /// Where this folder is, if it is `outer` or inside it.
    fn path_within(&self, outer: &Self) -> Option<Vec<Name>> {
        let rest = self.location.as_ref()?.strip_prefix(outer.location.as_ref()?).ok()?;
        Some(rest.iter().map(Name::from_host).collect())
    }
}

impl Default for Medium {
    fn default() -> Self {
        Self::new(MemoryStore::default())
    }
}

impl From<&Disk> for Medium {
    fn from(disk: &Disk) -> Self {
        Self { labels: disk.volumes.clone(), ..Self::new(disk.to_store()) }
    }
}

/// The files that a program can reach. It changes none of them: its writes go to a layer on top.
///
/// The default is an empty folder in memory, with a layer that is thrown away.
#[derive(Clone, Default)]
pub struct Sandbox {
    own: Medium,
    /// The program's folder, if `own` is a disk or an archive.
    folder_on_disk: Option<Vec<Name>>,
    mounts: Vec<(Name, Medium)>,
    /// `None` if there are no saves to read.
    pub(super) saves: Option<Saves>,
    /// The saves are read, and changes to them are thrown away.
    is_rehearsal: bool,
    on_read: Option<OnRead>,
}

impl Sandbox {
    /// For a program whose folder is `own`.
    pub fn new(own: Medium) -> Self {
        Self { own, ..Self::default() }
    }

    /// For the program at the path `program` on `disk`. The image that holds it is in drive `DF0:`.
    pub fn on_disk(disk: &Disk, program: &str) -> Self {
        let folder = name::parent(&name::split(program)).to_vec();
        Self { folder_on_disk: Some(folder), ..Self::new(disk.into()) }
    }

    /// For a program whose folder is these files, each with its path.
    pub fn in_memory<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        Self::new(Medium::in_memory(files))
    }

    /// Shows `medium` as the volume `name`, which may end with its colon.
    pub fn with_volume(mut self, name: &str, medium: Medium) -> Result<Self, MountError> {
        let bare = name.strip_suffix(':').unwrap_or(name);
        let is_plain = |c: char| u8::try_from(c).is_ok() && !c.is_control() && !":/".contains(c);
        let is_taken = bare.eq_ignore_ascii_case(OWN_VOLUME);
        if bare.is_empty() || is_taken || !bare.chars().all(is_plain) {
            return Err(MountError::BadName(name.into()));
        }
        let name = Name::from(bare);
        self.mounts.retain(|(other, _)| *other != name);
        self.mounts.push((name, medium));
        Ok(self)
    }

    /// Widens it to `folder`, which must be [located](Medium::located) around the program's own.
    pub fn within(mut self, mut folder: Medium) -> Self {
        if folder.location != self.own.location {
            let name = folder.host_name().filter(|name| *name != Name::from("RAM"));
            folder.labels.extend(name.map(|name| (name, Vec::new())));
            self.mounts.insert(0, (OPENED_VOLUME.into(), folder));
        }
        self
    }

    /// Keeps the layer in `store`. `on_first_write` is called once the program has changed it.
    pub fn with_saves(self, store: Rc<dyn Store>, on_first_write: impl FnOnce() + 'static) -> Self {
        self.change_saves(|saves| {
            saves.store = store;
            saves.on_first_write = Rc::new(Cell::new(Some(Box::new(on_first_write))));
        })
    }

    /// Says which program this is, so that it sees the files that a [`Merge`] has kept for it alone.
    pub fn saving_as(self, key: &str) -> Self {
        self.change_saves(|saves| saves.private = Some(saves::program_folder(key)))
    }

    /// Has `notify` told of each save that is set aside.
    pub fn on_notice(self, notify: impl Fn(&Notice) + 'static) -> Self {
        self.change_saves(|saves| saves.notify = Rc::new(notify))
    }

    /// Has `tell` told of each of the host's files just before the program reads it. Its saves do
    /// not count.
    pub fn on_read(self, tell: impl Fn(&Path) + 'static) -> Self {
        Self { on_read: Some(Rc::new(tell)), ..self }
    }

    fn change_saves(mut self, change: impl FnOnce(&mut Saves)) -> Self {
        change(self.saves.get_or_insert_default());
        self
    }

    /// A sandbox that shows the same files, saved ones included, and throws its writes away.
    pub fn rehearsal(&self) -> Self {
        Self { is_rehearsal: true, ..self.clone() }
    }

    /// Whether what a program writes outlasts its run.
    pub fn keeps_writes(&self) -> bool {
        self.saves.is_some() && !self.is_rehearsal
    }

    /// The volumes, with the program's own first, and the names that lead to them.
    pub(super) fn open(self) -> io::Result<(Vec<Volume>, Places)> {
        let saves = match self.saves {
            Some(saves) if self.is_rehearsal => copy_of(saves)?,
            saves => saves.unwrap_or_default(),
        };
        let mut places = Places::default();
        places.own_name = self.own.host_name();
        if let Some(folder) = self.folder_on_disk {
            let images = self.own.labels.iter().filter(|(_, path)| folder.starts_with(path));
            if let Some((_, path)) = images.max_by_key(|(_, path)| path.len()) {
                places.assign("DF0".into(), Place { volume: 0, path: path.clone() });
            }
            places.own.path = folder;
        }
        let mounts: Vec<_> =
            [(OWN_VOLUME.into(), self.own)].into_iter().chain(self.mounts).collect();
        places.assign("RAM".into(), Place::root(mounts.len()));
        for (index, (_, medium)) in mounts.iter().enumerate() {
            for (label, path) in medium.labels.iter().filter(|(it, _)| !it.as_bytes().is_empty()) {
                places.assign(label.clone(), Place { volume: index, path: path.clone() });
            }
        }
        let mut volumes = Vec::new();
        for (index, (name, medium)) in mounts.iter().enumerate() {
            places.assign(name.clone(), Place::root(index));
            let mut store = &medium.store;
            for (volume, (_, outer)) in mounts.iter().enumerate() {
                if let Some(path) = medium.path_within(outer) {
                    if volume != index && outer.shows(&path) {
                        store = medium.whole.as_ref().unwrap_or(store);
                    }
                    places.nest(Place { volume, path }, index);
                }
            }
            volumes.push(Volume::new(name.clone(), store.clone(), saves.clone()));
        }
        volumes.iter_mut().for_each(|volume| volume.on_read.clone_from(&self.on_read));
        places.start(|place| mounts[place.volume].1.shows(&place.path));
        places.top_name = mounts[places.home.volume].1.host_name();

        let ram = Name::from("Ram Disk");
        places.assign(ram.clone(), Place::root(volumes.len()));
        volumes.push(Volume::new(ram, Medium::default().store, Saves::default()));
        Ok((volumes, places))
    }
}

/// The same saves in memory, about which nobody is told.
fn copy_of(saves: Saves) -> io::Result<Saves> {
    let copy = Saves { private: saves.private, ..Saves::default() };
    Merge { into: &*copy.store, program: "", replaces: true, notify: &|_| {} }
        .add(&*saves.store)
        .map_err(|cause| io::Error::other(format!("{}: {cause}", saves.store.describe(&[]))))?;
    Ok(copy)
}
