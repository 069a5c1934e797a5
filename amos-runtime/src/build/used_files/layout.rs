//! Lays files out on one disk, so that the paths which a program has written lead to them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use amos_system::files::Name;

use super::UsedFiles;
use crate::build::BuildNote;

/// These mean the top of the program's disk.
const OWN_DISK: [&str; 3] = ["", "DF0", "SYS"];
/// An Amiga has its own use for these, so no disk can take their name.
const TAKEN: [&str; 15] = [
    "C", "CD0", "Devs", "DF1", "DF2", "DF3", "DH0", "DH1", "DH2", "DH3", "Env", "Fonts", "L",
    "Libs", "S",
];

/// `found` has each path as it is written, with its bytes unless it is a folder. `home` is the
/// full path of the program's folder.
pub(super) fn lay_out(
    found: Vec<(Vec<u8>, Option<Vec<u8>>)>,
    home: &[u8],
    mut notes: Vec<BuildNote>,
) -> UsedFiles {
    let home = follow(Vec::new(), split_volume(home).1).unwrap_or_default();
    let climbs = |path: &[u8]| matches!(split_volume(path), (None, rest) if follow(Vec::new(), rest).is_none());
    let home = if found.iter().any(|(path, _)| climbs(path)) { home } else { Vec::new() };
    let (mut label, mut tree) = (None, BTreeMap::new());
    for (path, bytes) in found {
        let (volume, rest) = split_volume(&path);
        let is_among = |name: &Name, names: &[&str]| names.iter().any(|&it| *name == it.into());
        let start = match volume {
            None => home.clone(),
            Some(name) if is_among(&name, &["PROGDIR"]) => home.clone(),
            Some(name) if is_among(&name, &OWN_DISK) => Vec::new(),
            Some(name)
                if !is_among(&name, &TAKEN) && *label.get_or_insert(name.clone()) == name =>
            {
                Vec::new()
            }
            Some(name) => {
                let note = BuildNote::Volume(name.to_string());
                notes.extend((!notes.contains(&note)).then_some(note));
                vec![name]
            }
        };
        let Some(place) = follow(start, rest).filter(|place| !place.is_empty()) else {
            continue;
        };
        match tree.entry(place) {
            Entry::Vacant(entry) => _ = entry.insert(bytes),
            Entry::Occupied(entry) if *entry.get() == bytes => {}
            Entry::Occupied(entry) => notes.push(BuildNote::SamePath(spell(entry.key()))),
        }
    }
    UsedFiles {
        label: label.map(|name| name.to_string()),
        home: spell(&home),
        entries: tree.into_iter().map(|(path, bytes)| (spell(&path), bytes)).collect(),
        notes,
    }
}

fn split_volume(path: &[u8]) -> (Option<Name>, &[u8]) {
    match path.iter().position(|&byte| byte == b':') {
        Some(colon) => (Some(Name::new(&path[..colon])), &path[colon + 1..]),
        None => (None, path),
    }
}

/// Where `path` leads from the folder `place`, unless that is above the top.
fn follow(mut place: Vec<Name>, path: &[u8]) -> Option<Vec<Name>> {
    for step in path.split_inclusive(|&byte| byte == b'/') {
        match step.strip_suffix(b"/").unwrap_or(step) {
            b"." => {}
            b"" | b".." => _ = place.pop()?,
            name => place.push(Name::new(name)),
        }
    }
    Some(place)
}

fn spell(path: &[Name]) -> String {
    path.iter().map(Name::to_string).collect::<Vec<_>>().join("/")
}
