//! What a save folder remembers of its owner.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use amos_runtime::{Name, Program, SaveFolder, Store};
use player::saves::{checksum, sampled_lines, share_most_lines};
use serde::{Deserialize, Serialize};

use super::home::{Home, Stamp, paths_in};

const FILE: [&str; 2] = [".copperfall", "owner.json"];

/// A program that has saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Writer {
    /// Names the saves that it does not share, and stays when all else changes.
    pub key: String,
    pub name: String,
    pub checksum: String,
    pub stamp: Stamp,
    pub lines: BTreeSet<u32>,
}

impl Writer {
    pub fn new(path: &Path, bytes: &[u8]) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let checksum = checksum(bytes);
        let key = format!("{:08x}", crc32fast::hash(format!("{name} {checksum}").as_bytes()));
        Self { key, name, checksum, stamp: Stamp::of(path), lines: BTreeSet::new() }
    }

    pub fn read(path: &Path) -> Option<Self> {
        Some(Self::new(path, &path.is_file().then(|| fs::read(path))?.ok()?))
    }

    pub fn with_lines_of(self, program: &Program) -> Self {
        Self { lines: sampled_lines(program), ..self }
    }

    /// Whether the two have one name, and most of their lines in common.
    pub fn is_version_of(&self, other: &Self) -> bool {
        self.name == other.name && share_most_lines(&self.lines, &other.lines)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub home: Home,
    pub programs: Vec<Writer>,
    /// When a program last began to save.
    pub used: Duration,
    /// The homes that have had a copy of these saves. None gets a second.
    pub heirs: Vec<Home>,
    /// Whether the programs have gone on with one of those copies.
    pub is_superseded: bool,
}

impl Record {
    pub fn new(home: &Home) -> Self {
        let (programs, heirs) = (Vec::new(), Vec::new());
        Self { home: home.clone(), programs, used: Duration::ZERO, heirs, is_superseded: false }
    }

    /// Each save folder in `library` that has a record.
    pub fn all_in(library: &Path) -> Vec<(PathBuf, Self)> {
        let read = |folder: PathBuf| Self::read(&folder).map(|record| (folder, record));
        paths_in(library).into_iter().filter_map(read).collect()
    }

    pub fn read(folder: &Path) -> Option<Self> {
        serde_json::from_slice(&SaveFolder::new(folder).read(&FILE.map(Name::from)).ok()?).ok()
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        if Self::read(folder).as_ref() == Some(self) {
            return Ok(());
        }
        SaveFolder::new(folder).write(&FILE.map(Name::from), &serde_json::to_vec(self)?)
    }

    pub fn touch(&mut self) {
        (self.used, self.is_superseded) = (UNIX_EPOCH.elapsed().unwrap_or_default(), false);
    }

    /// The entry for `program`, which may have been renamed or edited since.
    pub fn entry_of(&self, program: &Writer) -> Option<&Writer> {
        let find =
            |is_it: &dyn Fn(&Writer) -> bool| self.programs.iter().find(|known| is_it(known));
        find(&|known| known.stamp.is(program.stamp))
            .or_else(|| find(&|known| known.name == program.name))
            .or_else(|| find(&|known| known.checksum == program.checksum))
    }

    pub fn key_of<'a>(&'a self, program: &'a Writer) -> &'a str {
        &self.entry_of(program).unwrap_or(program).key
    }

    /// Adds `program`, or brings its entry up to date.
    pub fn enrol(&mut self, program: &Writer) {
        let known = self.programs.iter().find(|known| known.name == program.name);
        // Two programs with the same contents stay two, unless one is the other under a new name.
        let renamed = self.entry_of(program).filter(|known| !self.home.file(&known.name).exists());
        let renamed = renamed.or(self.programs.iter().find(|known| known.stamp.is(program.stamp)));
        let before = renamed.or(known).unwrap_or(program).clone();
        self.programs.retain(|known| known.name != program.name && known.name != before.name);
        self.programs.push(Writer { key: before.key, ..program.clone() });
        self.programs.sort_by(|a, b| a.name.cmp(&b.name));
    }
}
