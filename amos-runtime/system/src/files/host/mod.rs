//! The host's file system as stores, and the constructors that take its paths. Nothing else in the
//! runtime touches it.

mod folder;
mod installation;
mod portable;
mod save_folder;
mod user_folder;

use std::fs;
use std::path::Path;
use std::rc::Rc;

use user_folder::UserFolder;

use super::disk::{Disk, MAX_DISK_BYTES};
use super::sandbox::{Medium, MountError, Sandbox};

pub use save_folder::SaveFolder;

impl Sandbox {
    /// For a program in `folder`. Inside an AMOS installation, that mounts the `AMOSPro_` volumes.
    pub fn in_folder(folder: &Path) -> Result<Self, MountError> {
        let own = UserFolder::open(if folder == "" { Path::new(".") } else { folder })?;
        let installed = installation::volumes_around(own.root());
        installed.into_iter().try_fold(Self::new(own.into()), |sandbox, (name, medium)| {
            sandbox.with_volume(&name, medium)
        })
    }

    /// Widens it to `folder`, which is around the program's own and is opened as a disk.
    pub fn within_folder(self, folder: &Path) -> Result<Self, MountError> {
        Ok(self.within(UserFolder::open(folder)?.into()))
    }

    /// Shows a folder, a disk image or an archive as the volume `name`, which may end with its colon.
    pub fn mount(self, name: &str, path: &Path) -> Result<Self, MountError> {
        let medium = if path.is_dir() {
            Medium::from(UserFolder::open(path)?)
        } else {
            Medium::from(&Disk::open(path)?)
        };
        self.with_volume(name, medium)
    }

    /// Keeps the layer in `folder`, which is made at the first write and then given to
    /// `on_first_write`.
    pub fn save_in(self, folder: &Path, on_first_write: impl FnOnce(&Path) + 'static) -> Self {
        let folder = folder.to_owned();
        self.with_saves(Rc::new(SaveFolder::new(&folder)), move || on_first_write(&folder))
    }
}

impl Disk {
    /// Reads the image at `path`, as [`Disk::from_image`] does.
    pub fn open(path: &Path) -> Result<Self, MountError> {
        let unreadable = |source| MountError::Unreadable { path: path.into(), source };
        let bad = |cause: String| MountError::NotADisk { path: path.into(), cause };
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() || metadata.len() > MAX_DISK_BYTES {
            return Err(bad(format!("it is not a file of at most {} MB", MAX_DISK_BYTES >> 20)));
        }
        Self::from_image(&fs::read(path).map_err(unreadable)?, &path.display().to_string())
            .map_err(|cause| bad(cause.to_string()))
    }
}
