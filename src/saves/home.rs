//! What saves belong to: a folder of programs, or a disk image.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use player::file::{InputFile, Kind};
use serde::{Deserialize, Serialize, Serializer};

const LONGEST_SAVE_NAME: usize = 40;
/// Larger files count as equal if their sizes are.
const LARGEST_COMPARED: u64 = 1 << 20;

/// What a file or a folder keeps when it is moved or renamed, and what no copy has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    inode: u64,
    /// When it was made, where the file system tells.
    pub born: Option<Duration>,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        path.metadata().map_or_else(
            |_| Self::default(),
            |metadata| {
                let born =
                    metadata.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                Self { inode: inode(&metadata), born: born.filter(|born| !born.is_zero()) }
            },
        )
    }

    /// An inode alone proves nothing, since it is used again.
    pub fn is(self, other: Self) -> bool {
        self == other && self.born.is_some() && self.inode != 0
    }
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> u64 {
    0
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    #[serde(serialize_with = "as_text")]
    pub path: PathBuf,
    pub stamp: Stamp,
}

fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

/// The paths in a folder, in order.
pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

impl Home {
    pub fn of(file: &InputFile) -> Self {
        let folder = file.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let path = if file.kind == Kind::Disk { &file.path } else { folder };
        Self::at(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }

    fn at(path: PathBuf) -> Self {
        Self { stamp: Stamp::of(&path), path }
    }

    /// Some file systems number their files anew at each mount.
    pub fn is(&self, other: &Self) -> bool {
        let is_as_old = self.stamp.born.is_some() && self.stamp.born == other.stamp.born;
        self.stamp.is(other.stamp)
            || self.path == other.path && (is_as_old || self.stamp == other.stamp)
    }

    /// The home as it is now, if it is where it was, under any name.
    pub fn look_up(&self) -> Option<Self> {
        let is_it = |home: &Self| home.path.exists() && home.is(self);
        let beside = || paths_in(self.path.parent()?).into_iter().map(Self::at).find(is_it);
        Some(Self::at(self.path.clone())).filter(is_it).or_else(beside)
    }

    /// The file that holds the program `name`.
    pub fn file(&self, name: &str) -> PathBuf {
        if self.path.is_dir() { self.path.join(name) } else { self.path.clone() }
    }

    /// Whether most of what is here, counting the program `name`, is in `other` too.
    pub fn is_mostly_in(&self, other: &Self, name: &str) -> bool {
        let is_copy = |path: &Path| {
            let twin = other.path.join(path.file_name()?);
            let (ours, theirs) = (path.metadata().ok()?, twin.metadata().ok()?);
            Some(match ours.len() {
                _ if !ours.is_file() || !theirs.is_file() => ours.file_type() == theirs.file_type(),
                size if size != theirs.len() => false,
                size => size > LARGEST_COMPARED || fs::read(path).ok()? == fs::read(twin).ok()?,
            })
        };
        let mut paths = paths_in(&self.path);
        paths.retain(|path| {
            !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        });
        let copies =
            paths.iter().filter(|path| path.ends_with(name) || is_copy(path) == Some(true));
        paths.is_empty() || 2 * copies.count() > paths.len()
    }

    /// A name for its save folder, which every host accepts and every instance arrives at.
    pub fn save_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let plain = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' });
        let identity =
            format!("{} {} {:?}", self.path.display(), self.stamp.inode, self.stamp.born);
        let name: String = plain.take(LONGEST_SAVE_NAME).collect();
        format!("{name}-{:08x}", crc32fast::hash(identity.as_bytes()))
    }
}
