//! The save folders of version 0.1, which gave one to each program: its name without the ending,
//! and the checksum of its path.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use player::file::Kind;

use super::home::{Home, paths_in};
use super::record::Writer;

/// In a folder whose saves have been taken over. The folder is otherwise left as it was.
const RETIRED: &str = "copied-to.txt";
/// What a program that has since been renamed is likely to have ended with.
const ENDINGS: [&str; 7] = [".AMOS", ".Amos", ".amos", ".asc", ".ASC", ".bas", ""];

pub struct PerProgram {
    pub folder: PathBuf,
    pub program: Writer,
    /// Whether the program is still there under that name.
    pub is_present: bool,
}

fn is_disk(path: &Path) -> bool {
    fs::File::open(path).is_ok_and(|file| Kind::of(path, file) == Some(Kind::Disk))
}

fn folder_name(program: &Path) -> OsString {
    let mut name = program.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{:08x}", crc32fast::hash(program.as_os_str().as_encoded_bytes())));
    name
}

/// Those in `data` that belong to the programs of `home`, with the one of `running` first.
pub fn find(data: &Path, home: &Home, running: &Path) -> Vec<PerProgram> {
    let mut folders = paths_in(data);
    folders.retain(|folder| folder.is_dir() && !folder.join(RETIRED).exists());
    let mut names: BTreeSet<_> = folders.iter().filter_map(|folder| folder.file_name()).collect();
    let stems: Vec<_> =
        names.iter().filter_map(|name| Some(name.to_str()?.rsplit_once('-')?.0)).collect();
    let mut programs = vec![running.to_owned()];
    if home.path.is_dir() && !stems.is_empty() {
        programs.extend(paths_in(&home.path));
        for stem in stems {
            programs.extend(ENDINGS.map(|ending| home.path.join(format!("{stem}{ending}"))));
        }
    }
    let mut found = Vec::new();
    for path in programs {
        let name = folder_name(&path.canonicalize().unwrap_or_else(|_| path.clone()));
        // A disk image is a home of its own.
        if names.remove(&*name) && (path == running || !is_disk(&path)) {
            let program = Writer::read(&path);
            let is_present = program.is_some();
            let program = program.unwrap_or_else(|| Writer::new(&path, &[]));
            found.push(PerProgram { folder: data.join(name), program, is_present });
        }
    }
    found
}

impl PerProgram {
    /// Keeps the saves from being taken over twice.
    pub fn retire(&self, successor: &Path) -> io::Result<()> {
        fs::write(self.folder.join(RETIRED), format!("{}\n", successor.display()))
    }
}
