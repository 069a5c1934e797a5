//! Files and folders as AmigaDOS's `Examine` describes them.

use std::collections::BTreeMap;

use amos_vm::{ErrorCode, Result, require};

use super::places::Place;
use super::{Entry, Files, Name, name};
use crate::calendar::Stamp;

/// Every volume has blocks of this many bytes.
pub const BLOCK_BYTES: u64 = 512;
const LONGEST_COMMENT: usize = 79;

/// What AmigaDOS keeps beside a file's bytes. The host's own are not shown, so that runs repeat,
/// and those that a program sets last until it ends.
#[derive(Clone, Debug)]
pub struct Details {
    pub protection: i32,
    comment: Vec<u8>,
    pub stamp: Stamp,
}

impl Default for Details {
    fn default() -> Self {
        Self { protection: 0, comment: Vec::new(), stamp: Stamp::START }
    }
}

impl Details {
    pub fn comment(&self) -> &[u8] {
        &self.comment
    }

    pub fn set_comment(&mut self, comment: &[u8]) -> Result {
        require(comment.len() <= LONGEST_COMMENT, ErrorCode::ILLEGAL_CALL)?;
        self.comment = comment.into();
        Ok(())
    }
}

/// The details that the program has set, by volume and path.
#[derive(Default)]
pub(super) struct ChangedDetails(BTreeMap<(usize, Vec<Name>), Details>);

impl ChangedDetails {
    /// What was at `old` has moved to `new`, or is gone.
    pub(super) fn follow(&mut self, old: &Place, new: Option<&Place>) {
        let later = self.0.range((old.volume, old.path.clone())..).map(|(key, _)| key.clone());
        let within =
            |(volume, path): &(_, Vec<_>)| *volume == old.volume && path.starts_with(&old.path);
        for key in later.take_while(within).collect::<Vec<_>>() {
            if let (Some(details), Some(new)) = (self.0.remove(&key), new) {
                let path = [&new.path, &key.1[old.path.len()..]].concat();
                self.0.insert((new.volume, path), details);
            }
        }
    }

    fn describe(&self, volume: usize, path: Vec<Name>, entry: Entry) -> DiskObject {
        let details = self.0.get(&(volume, path)).cloned().unwrap_or_default();
        DiskObject { name: entry.name, size: entry.size, details }
    }
}

/// A file or a folder.
#[derive(Clone, Debug)]
pub struct DiskObject {
    pub name: Name,
    /// `None` for a folder.
    pub size: Option<u64>,
    pub details: Details,
}

impl DiskObject {
    /// The length of a `FileInfoBlock`.
    pub const INFO_BYTES: usize = 260;

    /// AmigaDOS's type: 2 for a folder, and -3 for a file.
    pub fn kind(&self) -> i32 {
        if self.size.is_some() { -3 } else { 2 }
    }

    pub fn length(&self) -> i32 {
        self.size.unwrap_or(0).try_into().unwrap_or(i32::MAX)
    }

    pub fn blocks(&self) -> i32 {
        (self.length() as u64).div_ceil(BLOCK_BYTES) as i32
    }

    /// Its `FileInfoBlock`.
    pub fn info_block(&self) -> Vec<u8> {
        let text = |text: &[u8], room: usize| {
            let mut field = text[..text.len().min(room - 1)].to_vec();
            field.resize(room, 0);
            field
        };
        let Details { protection, stamp: Stamp { days, minutes, ticks }, .. } = self.details;
        let numbers = [protection, self.kind(), self.length(), self.blocks(), days, minutes, ticks];
        let mut block = [0, self.kind()].map(i32::to_be_bytes).concat();
        block.extend(text(self.name.as_bytes(), 108));
        block.extend(numbers.into_iter().flat_map(i32::to_be_bytes));
        block.extend(text(&self.details.comment, Self::INFO_BYTES - block.len()));
        block
    }
}

/// A walk through a folder, as with `Examine` and `ExNext`.
#[derive(Debug)]
pub struct Scan {
    /// At first, the folder itself.
    pub current: DiskObject,
    rest: std::vec::IntoIter<DiskObject>,
}

impl Scan {
    /// Goes on to the next object, unless there is none.
    pub fn advance(&mut self) -> Option<&DiskObject> {
        self.current = self.rest.next()?;
        Some(&self.current)
    }
}

impl Files {
    /// The file or folder at `path`. An empty path is the current folder.
    pub fn examine(&mut self, path: &[u8]) -> Result<DiskObject> {
        let (Place { volume, path }, entry) = self.object_at(path)?;
        Ok(self.details.describe(volume, path, entry))
    }

    /// Begins a walk through the folder at `path`, in alphabetical order. A file holds nothing.
    pub fn scan(&mut self, path: &[u8]) -> Result<Scan> {
        let (Place { volume, path }, entry) = self.object_at(path)?;
        let entries = if entry.is_folder() { self.volumes[volume].list(&path) } else { Vec::new() };
        let describe =
            |entry: Entry| self.details.describe(volume, name::child(&path, &entry.name), entry);
        let rest = entries.into_iter().map(describe).collect::<Vec<_>>().into_iter();
        Ok(Scan { current: self.details.describe(volume, path, entry), rest })
    }

    /// The details of the file or folder at `path`, to be changed.
    pub fn details_mut(&mut self, path: &[u8]) -> Result<&mut Details> {
        let (Place { volume, path }, _) = self.object_at(path)?;
        Ok(self.details.0.entry((volume, path)).or_default())
    }

    /// The blocks that are in use and those that are free, on the volume that `path` is on. The
    /// user's own files take no room.
    pub fn blocks(&self, path: &[u8]) -> Result<[i32; 2]> {
        let free = self.volume_info(path)?.1 / BLOCK_BYTES;
        Ok([super::volume::CAPACITY / BLOCK_BYTES - free, free].map(|blocks| blocks as i32))
    }

    fn object_at(&mut self, path: &[u8]) -> Result<(Place, Entry)> {
        self.flush()?;
        let place = self.places.innermost(self.parse(path)?);
        let entry = match (self.channels.draft_at(&place), place.path.last()) {
            (Some(bytes), Some(name)) => {
                Entry { name: name.clone(), size: Some(bytes.len() as u64), modified: None }
            }
            _ => self.volumes[place.volume].get(&place.path)?,
        };
        Ok((place, entry))
    }
}
