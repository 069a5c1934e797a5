//! Finds a program's shelf among all that a shell has kept.
//!
//! Saves that turn up under another home are copied, so a wrong guess takes nothing from their owner.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::likeness::{checksum, sampled_lines, share_most_lines};
use crate::file::InputFile;
use crate::host::Host;
use crate::source::program::Loaded;

/// A program that has saved, or the disk that it is on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Likeness {
    name: String,
    checksum: String,
    lines: BTreeSet<u32>,
}

/// What a shelf remembers of those who save on it. Shells store this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner {
    /// Names the shelf for good.
    pub id: String,
    /// The name of what was opened, or the address of a shared page.
    pub home: String,
    programs: Vec<Likeness>,
}

/// Where a program saves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Claim {
    /// The record to store with its first save.
    pub owner: Owner,
    /// The shelf that it starts from: its own, or one to copy.
    pub source: Option<String>,
}

/// The shelf for the program that was `loaded` from `file`. `owners` has the latest to save first.
pub fn claim(
    home: &str,
    file: &InputFile,
    loaded: &Loaded,
    owners: &[Owner],
    host: &Host,
) -> Claim {
    let file = loaded.member.as_ref().unwrap_or(file);
    let program = Likeness {
        name: name_of(&file.path),
        checksum: checksum(&file.bytes),
        lines: sampled_lines(&loaded.program),
    };
    let beside = if loaded.disk.is_none() { host.files.beside(&file.path) } else { Vec::new() };
    let is_beside = |known: &Likeness| {
        let namesake = beside.iter().find(|path| name_of(path) == known.name);
        let bytes = namesake.and_then(|path| host.read_bytes(path).ok());
        bytes.is_some_and(|bytes| checksum(&bytes) == known.checksum)
    };
    let is_itself = |known: &Likeness| {
        known.checksum == program.checksum
            || known.name == program.name && share_most_lines(&known.lines, &program.lines)
    };
    let is_kin =
        |owner: &&Owner| owner.programs.iter().any(|known| is_itself(known) || is_beside(known));
    let own = owners.iter().filter(|owner| owner.home == home).find(is_kin);
    let source = own.or_else(|| owners.iter().find(is_kin));
    let mut programs = source.map_or_else(Vec::new, |owner| owner.programs.clone());
    // Of one name, the first version and the latest are remembered.
    let mut named = BTreeSet::new();
    programs.retain(|known| known.name != program.name || named.insert(known.name.clone()));
    let id = own.map_or_else(|| format!("{} {home}", program.checksum), |own| own.id.clone());
    if !programs.contains(&program) {
        programs.push(program);
    }
    Claim {
        owner: Owner { id, home: home.into(), programs },
        source: source.map(|owner| owner.id.clone()),
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::host::{MemoryFiles, Notices};

    const GAME: &str = "A=1\nB=2\nC=3\nD=4\n";

    /// The first of `files` is run.
    fn claim_of(home: &str, files: &[(&str, &str)], owners: &[Owner]) -> Claim {
        let held = Rc::new(MemoryFiles::from_iter(files.iter().copied()));
        let host = Host { files: held, observer: Rc::new(Notices::default()) };
        let file = host.read(Path::new(files[0].0)).unwrap();
        let loaded = Loaded::new(&file, &Default::default(), &host).unwrap();
        claim(home, &file, &loaded, owners, &host)
    }

    #[test]
    fn a_shelf_stays_with_an_edited_or_renamed_program_and_with_its_neighbours() {
        let owner = claim_of("Game", &[("main.asc", GAME)], &[]).owner;
        let edited = format!("{GAME}E=5\n");
        let versions: [&[_]; 3] = [
            &[("main.asc", &*edited)],
            &[("renamed.asc", GAME)],
            &[("editor.asc", "Print"), ("main.asc", GAME)],
        ];
        for files in versions {
            let claim = claim_of("Game", files, std::slice::from_ref(&owner));
            assert_eq!((&claim.owner.id, claim.source.as_ref()), (&owner.id, Some(&owner.id)));
        }
    }

    #[test]
    fn another_program_of_the_same_name_and_home_has_a_shelf_of_its_own() {
        let owner = claim_of("Game", &[("main.asc", GAME)], &[]).owner;
        let other = claim_of("Game", &[("main.asc", "Print 1")], std::slice::from_ref(&owner));
        assert_eq!(other.source, None);
        assert_ne!(other.owner.id, owner.id);
    }

    #[test]
    fn under_another_home_the_saves_are_copied() {
        let owner = claim_of("Game", &[("main.asc", GAME)], &[]).owner;
        let moved = claim_of("Game (1)", &[("main.asc", GAME)], std::slice::from_ref(&owner));
        assert_eq!(moved.source.as_ref(), Some(&owner.id));
        assert_ne!(moved.owner.id, owner.id);
    }
}
