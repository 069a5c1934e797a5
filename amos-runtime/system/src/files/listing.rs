//! Directory listings.

use amos_vm::{ErrorCode, Result, require};

use super::{Entry, Files, Name, name};

const DEFAULT_NAME_WIDTH: usize = 30;
const SIZE_WIDTH: usize = 8;

/// What `Set Dir` has chosen, and the lines that `Dir Next$` has yet to give.
pub struct Listing {
    /// The width of a name, with the mark before it.
    pub name_width: usize,
    /// Patterns for the files to leave out.
    pub hidden: Vec<u8>,
    pending: std::vec::IntoIter<Vec<u8>>,
}

impl Default for Listing {
    fn default() -> Self {
        Self { name_width: DEFAULT_NAME_WIDTH, hidden: Vec::new(), pending: Vec::new().into_iter() }
    }
}

impl Listing {
    /// Starts to give `lines`, and returns the first.
    pub fn start(&mut self, lines: Vec<Vec<u8>>) -> Vec<u8> {
        self.pending = lines.into_iter();
        self.next_line()
    }

    /// The next line, which is empty after the last.
    pub fn next_line(&mut self) -> Vec<u8> {
        self.pending.next().unwrap_or_default()
    }

    /// A marked name, and the size if there is one, in their columns.
    pub fn line(&self, mark: u8, name: &[u8], size: Option<u64>) -> Vec<u8> {
        let mut line = [&[mark], name].concat();
        line.resize(self.name_width, b' ');
        line.extend(size.map(|size| size.to_string()).unwrap_or_default().bytes());
        line.resize(self.name_width + SIZE_WIDTH, b' ');
        line
    }
}

impl Entry {
    /// What stands before the name in a listing.
    pub fn mark(&self) -> u8 {
        if self.is_folder() { b'*' } else { b' ' }
    }
}

/// Splits a path after its last `/` or `:`.
pub fn split_path(path: &[u8]) -> (&[u8], &[u8]) {
    path.split_at(path.iter().rposition(|byte| b":/".contains(byte)).map_or(0, |index| index + 1))
}

/// Splits a path into its folder and the pattern at its end, which may be empty.
pub fn split_pattern(path: &[u8]) -> (&[u8], &[u8]) {
    let Some(wildcard) = path.iter().position(|byte| b"*?".contains(byte)) else {
        return (path, &[]);
    };
    path.split_at(split_path(&path[..wildcard]).0.len())
}

impl Files {
    /// The folders and then the files at `path`, which may end with a pattern or a file's name.
    pub fn list(&mut self, path: &[u8]) -> Result<Vec<Entry>> {
        self.flush()?;
        let (folder, pattern) = split_pattern(path);
        require(!pattern.iter().any(|byte| b":/".contains(byte)), ErrorCode::ILLEGAL_CALL)?;
        let mut place = self.places.innermost(self.parse(folder)?);
        let volume = &self.volumes[place.volume];
        let is_file =
            self.channels.draft_at(&place).is_some() || !volume.get(&place.path)?.is_folder();
        let file = if is_file { place.path.pop() } else { None };
        let pattern = file.as_ref().map_or(pattern, Name::as_bytes);
        let is_wanted = |name: &Name| {
            (pattern.is_empty() || name.matches(pattern)) && !name.matches(&self.listing.hidden)
        };
        let mut entries = volume.list(&place.path);
        for (at, bytes) in self.channels.drafts() {
            if at.volume == place.volume && name::parent(&at.path) == place.path {
                let (name, size) = (&at.path[place.path.len()], Some(bytes.len() as u64));
                match entries.binary_search_by(|entry| entry.name.cmp(name)) {
                    Ok(index) => entries[index].size = size,
                    Err(index) => {
                        entries.insert(index, Entry { name: name.clone(), size, modified: None })
                    }
                }
            }
        }
        entries.retain(|entry| entry.is_folder() || is_wanted(&entry.name));
        entries.sort_by_key(|entry| !entry.is_folder());
        Ok(entries)
    }
}
