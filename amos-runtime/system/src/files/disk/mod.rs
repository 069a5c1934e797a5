//! Disk images and archives, as trees of files.

mod adf;
mod archives;
mod contents;
mod partitions;

use std::sync::Arc;

use amos_syntax::Notation;

use contents::{Contents, Room};
pub use contents::{DiskError, MAX_DISK_BYTES};

use super::memory::{MemoryStore, Tree};
use super::name::{self, Name};

/// An archive that is nested deeper stays a file.
const MOST_NESTED: usize = 4;
/// Within a disk, only a file with such a name is opened as a folder: others are a program's data.
const ENDINGS: [&str; 7] = ["adf", "adz", "gz", "hdf", "lha", "lzh", "zip"];

#[derive(Clone, Copy)]
enum Format {
    FileSystem,
    HardDisk,
    Gzip,
    Zip,
    Lha,
    Unsupported(&'static str),
}

impl Format {
    fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            _ if adf::variant(head).is_some() => Self::FileSystem,
            [0x1F, 0x8B, 8, ..] => Self::Gzip,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..] if matches!(head.get(20), Some(0..=3)) => {
                Self::Lha
            }
            [b'L', b'Z', b'X', 0..b'\t' | 0x0C, ..] => Self::Unsupported("LZX"),
            [b'D', b'M', b'S', b'!', ..] => Self::Unsupported("DMS"),
            _ => partitions::rigid_disk_block(head).map(|_| Self::HardDisk)?,
        })
    }
}

/// The files of a floppy or hard-disk image in the old or the fast file system, or of a ZIP or LHA
/// archive. Any of them may be gzipped. An image or an archive within it is a folder.
#[derive(Clone, Debug)]
pub struct Disk {
    /// The folders that are AmigaDOS volumes, each after its name. The top is one in an image.
    pub(super) volumes: Vec<(Name, Vec<Name>)>,
    tree: Arc<Tree>,
    damaged: Vec<String>,
    origin: String,
    is_archive: bool,
}

impl Disk {
    /// Whether a file that begins with `bytes` is a disk image or an archive.
    pub fn recognises(bytes: &[u8]) -> bool {
        Format::of(bytes).is_some()
    }

    /// Whether `name` is one that a disk image or an archive would have.
    pub fn names_disk(name: &str) -> bool {
        has_ending(name, &ENDINGS)
    }

    /// Whether `name` is one that an AMOS program would have.
    pub fn names_program(name: &str) -> bool {
        has_ending(name, &["amos", "asc"])
    }

    /// Reads `image`, which messages call `origin`. Damaged files are left out, and named by
    /// [`Disk::damaged`].
    pub fn from_image(image: &[u8], origin: &str) -> Result<Self, DiskError> {
        let Contents { volumes, tree, damaged } = read(image, &mut Room::default(), 0)?;
        let is_archive = matches!(Format::of(image), Some(Format::Zip | Format::Lha));
        Ok(Self { volumes, tree: tree.into(), damaged, origin: origin.into(), is_archive })
    }

    pub(super) fn to_store(&self) -> MemoryStore {
        MemoryStore::of_disk(self.tree.clone(), self.origin.clone())
    }

    /// Whether it is an archive, and not the image of a disk.
    pub fn is_archive(&self) -> bool {
        self.is_archive
    }

    /// The name of the volume. An archive has none.
    pub fn name(&self) -> String {
        let top = self.volumes.iter().find(|(_, path)| path.is_empty());
        top.map_or_else(String::new, |(label, _)| label.to_string())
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
            Self::names_program(path) || Notation::of(bytes) == Some(Notation::Tokenised)
        })
    }

    /// The files that could not be read, and the folders (ending in `/`) that may lack some.
    pub fn damaged(&self) -> &[String] {
        &self.damaged
    }
}

fn read(file: &[u8], room: &mut Room, depth: usize) -> Result<Contents, DiskError> {
    let mut contents = match Format::of(file).ok_or(DiskError::NoSignature)? {
        Format::FileSystem => file_system(file, room)?,
        Format::HardDisk => hard_disk(file, room)?,
        Format::Zip => archives::zip(file, room)?,
        Format::Lha => archives::lha(file, room)?,
        Format::Gzip if depth > MOST_NESTED => return Err(DiskError::NoSignature),
        Format::Gzip => return read(&archives::gzip(file, room)?, room, depth + 1),
        Format::Unsupported(packer) => return Err(DiskError::Unsupported(packer)),
    };
    let is_disk = |path: &[Name]| path.last().is_some_and(|it| Disk::names_disk(&it.to_string()));
    let nested = contents.tree.keys().filter(|path| depth < MOST_NESTED && is_disk(path));
    for path in nested.cloned().collect::<Vec<_>>() {
        match contents.tree[&path].as_ref().map(|file| read(file, room, depth + 1)) {
            Some(Ok(inner)) => contents.graft(&path, inner),
            Some(Err(refusal @ (DiskError::TooLarge | DiskError::Escapes(_)))) => {
                return Err(refusal);
            }
            // Such as a game's disk with no file system.
            _ => {}
        }
    }
    Ok(contents)
}

/// Its files are together no larger than the image, so their room is claimed afterwards.
fn file_system(image: &[u8], room: &mut Room) -> Result<Contents, DiskError> {
    let contents = adf::read(image)?;
    contents.tree.values().flatten().try_for_each(|file| room.claim(file.len() as u64))?;
    Ok(contents)
}

/// Each partition is a folder, and a volume by both its names.
fn hard_disk(image: &[u8], room: &mut Room) -> Result<Contents, DiskError> {
    let (mut contents, mut unclaimed) = (Contents::default(), image.len());
    for (drive, bytes) in partitions::partitions(image) {
        // Partitions that overlap could be read many times over.
        let bytes = bytes.filter(|bytes| bytes.len() <= unclaimed);
        unclaimed -= bytes.map_or(0, <[u8]>::len);
        match bytes.map(|bytes| file_system(bytes, room)) {
            Some(Ok(mut inner)) => {
                inner.volumes.push((drive.clone(), Vec::new()));
                contents.graft(&[drive], inner);
            }
            Some(Err(DiskError::TooLarge)) => return Err(DiskError::TooLarge),
            _ => contents.damaged.push(format!("{drive}/")),
        }
    }
    if contents.tree.is_empty() { Err(DiskError::NoPartition) } else { Ok(contents) }
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| endings.iter().any(|it| it.eq_ignore_ascii_case(own)))
}
