//! Images of AmigaDOS disks (ADF).

use super::adf::{self, DiskError};
use super::memory::{MemoryStore, Tree};
use super::name::{self, Name};

/// The files of an Amiga disk image, in the old or the fast file system.
#[derive(Clone, Debug)]
pub struct Disk {
    pub(super) label: Name,
    tree: Tree,
    damaged: Vec<String>,
    origin: String,
}

impl Disk {
    /// Whether a file that begins with `bytes` is a disk image.
    pub fn recognises(bytes: &[u8]) -> bool {
        adf::variant(bytes).is_some()
    }

    /// Reads `image`, which messages call `origin`. Damaged files are left out, and named by
    /// [`Disk::damaged`].
    pub fn from_image(image: &[u8], origin: &str) -> Result<Self, DiskError> {
        let adf::Contents { label, tree, damaged } = adf::read(image)?;
        Ok(Self { label, tree, damaged, origin: origin.into() })
    }

    pub(super) fn to_store(&self) -> MemoryStore {
        MemoryStore::of_disk(self.tree.clone(), self.origin.clone())
    }

    /// The name of the volume.
    pub fn name(&self) -> String {
        self.label.to_string()
    }

    /// The path and the contents of each file, in alphabetical order.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.tree
            .iter()
            .filter_map(|(path, contents)| Some((name::join(path), contents.as_deref()?)))
    }

    /// The files that are AMOS programs: tokenised ones, and text named `.amos` or `.asc`.
    pub fn programs(&self) -> impl Iterator<Item = (String, &[u8])> {
        self.files().filter(|(path, bytes)| {
            let path = path.to_lowercase();
            let is_listing = path.ends_with(".amos") || path.ends_with(".asc");
            is_listing || amos_syntax::Notation::of(bytes) == Some(amos_syntax::Notation::Tokenised)
        })
    }

    /// The files that could not be read, and the folders (ending in `/`) that may lack some.
    pub fn damaged(&self) -> &[String] {
        &self.damaged
    }
}
