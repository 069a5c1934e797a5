//! A folder of the user's, out of which no name or link leads.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::folder::{Folder, Spelling};
use crate::files::name::Name;
use crate::files::sandbox::{Medium, MountError};
use crate::files::store::{Entry, Store};

const AS_IT_IS: Spelling = Spelling { to_host: Name::to_string, from_host: Name::from_host };

pub(super) struct UserFolder {
    folder: Folder,
    /// The only names that show at the top, if not all do.
    only: Option<Vec<Name>>,
}

impl UserFolder {
    pub(super) fn open(path: &Path) -> Result<Self, MountError> {
        let unreadable = |source| MountError::Unreadable { path: path.into(), source };
        Ok(Self {
            folder: Folder::new(path.canonicalize().map_err(unreadable)?, AS_IT_IS),
            only: None,
        })
    }

    pub(super) fn showing_only(self, names: Vec<Name>) -> Self {
        Self { only: Some(names), ..self }
    }

    pub(super) fn root(&self) -> &Path {
        &self.folder.root
    }

    pub(super) fn resolve(&self, path: &[Name]) -> Option<PathBuf> {
        self.folder.resolve(path, |path| self.admits(path))
    }

    /// A link shows only if its target would.
    fn admits(&self, path: &Path) -> bool {
        let leads_inside = |target: PathBuf| {
            let mut steps = target.ancestors().take_while(|&step| step != self.root());
            target.starts_with(self.root()) && steps.all(|step| self.shows(step))
        };
        self.shows(path) && (!path.is_symlink() || path.canonicalize().is_ok_and(leads_inside))
    }

    fn shows(&self, path: &Path) -> bool {
        let name = Name::from_host(path.file_name().unwrap_or_default());
        let only = self.only.as_ref().filter(|_| path.parent() == Some(self.root()));
        !name.as_bytes().starts_with(b".")
            && !is_flagged_hidden(path)
            && only.is_none_or(|only| only.contains(&name))
    }
}

#[cfg(windows)]
fn is_flagged_hidden(path: &Path) -> bool {
    use std::os::windows::fs::MetadataExt;
    const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
    path.symlink_metadata().is_ok_and(|found| found.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0)
}

#[cfg(target_os = "macos")]
fn is_flagged_hidden(path: &Path) -> bool {
    use std::os::macos::fs::MetadataExt;
    const UF_HIDDEN: u32 = 0x8000;
    path.symlink_metadata().is_ok_and(|found| found.st_flags() & UF_HIDDEN != 0)
}

#[cfg(not(any(windows, target_os = "macos")))]
fn is_flagged_hidden(_: &Path) -> bool {
    false
}

impl From<UserFolder> for Medium {
    fn from(folder: UserFolder) -> Self {
        let location = folder.root().into();
        Self::new(folder).located(location)
    }
}

impl Store for UserFolder {
    fn find(&self, path: &[Name]) -> Option<Entry> {
        self.folder.entry_at(&self.resolve(path)?)
    }

    fn list(&self, folder: &[Name]) -> Vec<Entry> {
        self.folder.list(folder, |path| self.admits(path))
    }

    fn read(&self, path: &[Name]) -> io::Result<Vec<u8>> {
        fs::read(self.resolve(path).ok_or(io::ErrorKind::NotFound)?)
    }

    fn location(&self, path: &[Name]) -> Option<PathBuf> {
        self.resolve(path)?.canonicalize().ok()
    }

    fn describe(&self, path: &[Name]) -> String {
        self.folder.describe(path)
    }
}
