//! What has been read from a disk image or an archive, and the limits on that.

use std::io::{self, Read};

use crate::files::memory::Tree;
use crate::files::name::{self, Name};
use crate::files::store::MAX_DEPTH;

/// The most that a disk may hold, with all that is nested in it.
pub const MAX_DISK_BYTES: u64 = 512 << 20;
const MOST_FILES: usize = 100_000;

/// Why a file cannot be opened as a disk.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum DiskError {
    #[error("it does not begin with the mark of an AmigaDOS file system, or of an archive")]
    NoSignature,
    #[error("it has no root block")]
    NoRoot,
    #[error("it has no partition in the old or the fast file system")]
    NoPartition,
    #[error("it is packed with {0}, which is not supported; unpack it first")]
    Unsupported(&'static str),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it unpacks to more than {} MB or {MOST_FILES} files", MAX_DISK_BYTES >> 20)]
    TooLarge,
    #[error("it names a file outside itself: {0:?}")]
    Escapes(String),
}

impl DiskError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// What may still be unpacked.
pub(super) struct Room {
    bytes: u64,
    files: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self { bytes: MAX_DISK_BYTES, files: MOST_FILES }
    }
}

impl Room {
    /// Takes the room for one file, before it is unpacked.
    pub(super) fn claim(&mut self, size: u64) -> Result<(), DiskError> {
        self.bytes = self.bytes.checked_sub(size).ok_or(DiskError::TooLarge)?;
        self.files = self.files.checked_sub(1).ok_or(DiskError::TooLarge)?;
        Ok(())
    }
}

/// All of `stream`, which must be as long as was claimed for it.
pub(super) fn read_exactly(stream: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(io::Error::other("a size is wrong")) }
}

#[derive(Default)]
pub(super) struct Contents {
    pub(super) tree: Tree,
    /// The folders that are disks themselves, each after the name of its volume.
    pub(super) volumes: Vec<(Name, Vec<Name>)>,
    pub(super) damaged: Vec<String>,
}

impl Contents {
    /// Adds a file, or with `None` a folder, and the folders above it. The last of a name counts.
    pub(super) fn add(&mut self, path: Vec<Name>, file: Option<Vec<u8>>) {
        for depth in 1..path.len() {
            *self.tree.entry(path[..depth].to_vec()).or_default() = None;
        }
        if !matches!(self.tree.get(&path), Some(None)) {
            self.tree.insert(path, file);
        }
    }

    /// Makes `inner` the folder at `path`.
    pub(super) fn graft(&mut self, path: &[Name], inner: Self) {
        let moved = |own: Vec<Name>| [path, &own].concat();
        self.tree.insert(path.to_vec(), None);
        self.tree.extend(inner.tree.into_iter().map(|(own, file)| (moved(own), file)));
        self.volumes.extend(inner.volumes.into_iter().map(|(label, own)| (label, moved(own))));
        self.damaged.extend(inner.damaged.iter().map(|own| format!("{}/{own}", name::join(path))));
    }
}

/// The path of an archive's member; `None` if it is one that a host would hide.
pub(super) fn member_path(stored: &[u8]) -> Result<Option<Vec<Name>>, DiskError> {
    let steps = stored.split(|byte| b"/\\:\xFF".contains(byte));
    let steps: Vec<_> = steps.filter(|step| !matches!(*step, b"" | b".")).collect();
    if steps.iter().any(|step| *step == b"..") {
        return Err(DiskError::Escapes(Name::from_stored(stored).to_string()));
    }
    let is_hidden = steps.iter().any(|step| step.starts_with(b".") || *step == b"__MACOSX");
    let is_shown = !is_hidden && (1..MAX_DEPTH).contains(&steps.len());
    Ok(is_shown.then(|| steps.into_iter().map(Name::from_stored).collect()))
}
