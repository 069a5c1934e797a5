//! The files that a program sees: AmigaDOS paths, on volumes that keep the user's files safe.

mod channel;
mod channels;
mod disk;
mod handles;
mod host;
mod layer;
mod listing;
mod memory;
mod merge;
mod name;
mod objects;
mod old_paths;
mod pattern;
mod places;
mod ports;
mod retakes;
mod sandbox;
mod saves;
mod store;
mod volume;

pub use channel::Mode;

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;

use amos_vm::{ErrorCode, Result, require};

use channels::Channels;
use objects::ChangedDetails;
use old_paths::{Index, Search};
use places::{Place, Places};
use ports::Spools;
use volume::Volume;

pub use disk::{Disk, DiskError, MAX_DISK_BYTES};
pub use handles::{Handle, OpenFiles};
pub use host::SaveFolder;
pub use listing::{Listing, split_path, split_pattern};
pub use memory::MemoryStore;
pub use merge::Merge;
pub use name::Name;
pub use objects::{BLOCK_BYTES, Details, DiskObject, Scan};
pub use pattern::DosPattern;
pub use ports::Port;
pub use retakes::Retakes;
pub use sandbox::{Medium, MountError, Sandbox};
pub use saves::Notice;
pub use store::{Entry, Store};

/// AMOS refuses a longer path.
const LONGEST_PATH: usize = 107;
const MOST_ASSIGNS: usize = 1024;

pub struct Files {
    volumes: Vec<Volume>,
    places: Places,
    channels: Channels,
    spools: Spools,
    details: ChangedDetails,
    pub listing: Listing,
    /// Of the widest volume around the program, once an old path has needed it.
    index: OnceCell<Index>,
    last_path: RefCell<Vec<u8>>,
}

impl Files {
    pub fn new(sandbox: Sandbox) -> Result<Self> {
        let unreadable =
            |cause| ErrorCode::I_O_ERROR.with(format!("cannot read the saves in {cause}"));
        let (volumes, places) = sandbox.open().map_err(unreadable)?;
        let (channels, spools, details, listing, index, last_path) = Default::default();
        Ok(Self { volumes, places, channels, spools, details, listing, index, last_path })
    }

    /// The whole of a file.
    pub fn read(&mut self, name: &[u8]) -> Result<Vec<u8>> {
        self.flush()?;
        self.read_at(&self.locate(name)?)
    }

    fn read_at(&mut self, place: &Place) -> Result<Vec<u8>> {
        match self.channels.draft_at(place) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => self.volumes[place.volume].read(&place.path),
        }
    }

    /// Creates or replaces a file, or sends its bytes to a port.
    pub fn write(&mut self, name: &[u8], bytes: impl AsRef<[u8]>) -> Result {
        if let Some(port) = Port::named(name) {
            return self.send(port, bytes.as_ref());
        }
        let place = self.locate_unused(name)?;
        self.volumes[place.volume].write(&place.path, bytes.as_ref())
    }

    /// Where the host has a file, unless it is a save or on a disk.
    pub fn location(&self, name: &[u8]) -> Option<PathBuf> {
        let place = self.locate(name).ok()?;
        self.volumes[place.volume].location(&place.path)
    }

    pub fn exists(&self, name: &[u8]) -> bool {
        self.locate(name).is_ok_and(|place| self.is_taken(&place))
    }

    pub fn make_folder(&mut self, name: &[u8]) -> Result {
        let place = self.locate(name)?;
        self.check_absent(&place)?;
        self.volumes[place.volume].make_folder(&place.path)
    }

    /// Deletes a file or an empty folder.
    pub fn delete(&mut self, name: &[u8]) -> Result {
        let place = self.locate_unused(name)?;
        let (volume, path) = (&mut self.volumes[place.volume], &place.path);
        if volume.get(path)?.is_folder() && !volume.list(path).is_empty() {
            return Err(volume.error(ErrorCode::DIRECTORY_NOT_EMPTY, path, "it holds files"));
        }
        self.details.follow(&place, None);
        volume.delete(path)
    }

    pub fn rename(&mut self, old: &[u8], new: &[u8]) -> Result {
        let (old, new) = (self.locate_unused(old)?, self.locate(new)?);
        let entry = self.volumes[old.volume].get(&old.path)?;
        if old == new {
            return self.volumes[new.volume].respell(&new.path);
        }
        self.check_absent(&new)?;
        let volume = &self.volumes[new.volume];
        if new.is_within(&old) || old.path.is_empty() {
            return Err(volume.error(ErrorCode::I_O_ERROR, &new.path, "it cannot be moved there"));
        }
        let copied = self.copy(&old, &entry, &new);
        if copied.is_ok() {
            self.details.follow(&old, Some(&new));
            self.volumes[old.volume].delete(&old.path)?;
        } else if self.is_taken(&new) {
            self.volumes[new.volume].delete(&new.path)?;
        }
        copied
    }

    fn copy(&mut self, from: &Place, entry: &Entry, to: &Place) -> Result {
        if !entry.is_folder() {
            let bytes = self.volumes[from.volume].read(&from.path)?;
            return self.volumes[to.volume].write(&to.path, &bytes);
        }
        self.volumes[to.volume].make_folder(&to.path)?;
        for entry in self.volumes[from.volume].list(&from.path) {
            let child = |of: &Place| Place { path: name::child(&of.path, &entry.name), ..*of };
            self.copy(&child(from), &entry, &child(to))?;
        }
        Ok(())
    }

    /// The current folder, as `Dir$` gives it.
    pub fn current_folder(&self) -> Vec<u8> {
        self.spell(&self.places.current)
    }

    /// The full path of a folder, with each name as its entry has it.
    pub fn full_path(&self, folder: &[u8]) -> Result<Vec<u8>> {
        Ok(self.spell(&self.folder(folder)?))
    }

    pub fn enter(&mut self, folder: &[u8]) -> Result {
        self.places.current = self.folder(folder)?;
        Ok(())
    }

    pub fn enter_parent(&mut self) {
        self.places.current.path.pop();
    }

    /// Makes `name`, which has no colon, stand for `folder`, or for nothing if that is empty.
    pub fn assign(&mut self, name: &[u8], folder: &[u8]) -> Result {
        let name = Name::new(name);
        if self.volumes.iter().any(|volume| volume.name == name) {
            return Err(ErrorCode::FILE_ALREADY_EXISTS.with(format!("{name}: is a volume")));
        }
        if folder.is_empty() {
            self.places.names.remove(&name);
        } else {
            require(self.places.names.len() < MOST_ASSIGNS, ErrorCode::OUT_OF_MEMORY)?;
            self.places.assign(name, self.folder(folder)?);
        }
        Ok(())
    }

    /// The names that can stand before a colon, and whether each is a whole volume.
    pub fn devices(&self) -> impl Iterator<Item = (&Name, bool)> {
        self.places.names.iter().map(|(name, place)| (name, place.path.is_empty()))
    }

    /// The name of the volume that `path` is on, and how many more bytes can be written to it.
    pub fn volume_info(&self, path: &[u8]) -> Result<(&Name, u64)> {
        let place = self.parse(path)?;
        let name = &self.volumes[place.volume].name;
        let Place { volume, path } = self.places.innermost(place);
        self.volumes[volume].get(&path)?;
        Ok((name, self.volumes[volume].free()))
    }

    fn spell(&self, folder: &Place) -> Vec<u8> {
        let mut text = [self.volumes[folder.volume].name.as_bytes(), b":"].concat();
        for name in &folder.path {
            text.extend([name.as_bytes(), b"/"].concat());
        }
        text
    }

    /// A folder that exists, with each name as its entry has it.
    fn folder(&self, path: &[u8]) -> Result<Place> {
        let wanted = self.parse(path)?;
        let mut place = Place::root(wanted.volume);
        for name in wanted.path {
            let next = Place { path: name::child(&place.path, &name), ..place };
            let Place { volume, path } = self.places.innermost(next);
            let volume = &self.volumes[volume];
            let entry = volume.get(&path)?;
            if !entry.is_folder() {
                return Err(volume.error(ErrorCode::DIRECTORY_NOT_FOUND, &path, "it is a file"));
            }
            place.path.push(if path.is_empty() { name } else { entry.name });
        }
        Ok(place)
    }

    fn is_taken(&self, place: &Place) -> bool {
        self.channels.draft_at(place).is_some()
            || self.volumes[place.volume].find(&place.path).is_some()
    }

    fn check_absent(&self, place: &Place) -> Result {
        if self.is_taken(place) {
            let volume = &self.volumes[place.volume];
            return Err(volume.error(
                ErrorCode::FILE_ALREADY_EXISTS,
                &place.path,
                "the name is taken",
            ));
        }
        Ok(())
    }

    fn parse(&self, path: &[u8]) -> Result<Place> {
        path.clone_into(&mut self.last_path.borrow_mut());
        let literal = self.places.parse(path, |place| self.is_taken(place))?;
        let Some(steps) = self.places.old_path(path) else {
            return Ok(literal);
        };
        let home = &self.places.home;
        let search = Search {
            home,
            top_name: self.places.top_name.as_ref(),
            exists: &|place| {
                let place = self.places.innermost(place.clone());
                place.path.is_empty() || self.is_taken(&place)
            },
            index: &|| self.index.get_or_init(|| Index::of(&self.volumes[home.volume])),
        };

        Ok(search.existing(&steps, &literal).unwrap_or_else(|| search.new_place(&steps, literal)))
    }

    /// The path that the program has asked for last.
    pub fn last_path(&self) -> Vec<u8> {
        self.last_path.borrow().clone()
    }

    /// Where the file `name` is kept.
    fn locate(&self, name: &[u8]) -> Result<Place> {
        if !(1..=LONGEST_PATH).contains(&name.len()) {
            let cause = format!("a file name has 1 to {LONGEST_PATH} characters");
            return Err(ErrorCode::ILLEGAL_CALL.with(cause));
        }
        Ok(self.places.innermost(self.parse(name)?))
    }

    /// Like [`locate`](Self::locate), for what is to be replaced or removed.
    fn locate_unused(&self, name: &[u8]) -> Result<Place> {
        let place = self.locate(name)?;
        self.check_unused(&place, |_| true)?;
        Ok(place)
    }
}

impl Sandbox {
    /// Whether a program that has just started would find `path`, which is in Latin-1.
    pub fn shows(&self, path: &[u8]) -> bool {
        Files::new(self.rehearsal()).is_ok_and(|files| files.exists(path))
    }
}

impl Drop for Files {
    /// The last resort for a program that was stopped from outside.
    fn drop(&mut self) {
        self.abandon_all().ok();
    }
}
