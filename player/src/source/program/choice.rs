//! Finds the program that is meant, among those of a disk or a folder.

use std::path::{Path, PathBuf};

use amos_runtime::{Disk, LoadError};

use crate::error::{Error, Result};
use crate::host::Host;

/// The path and the bytes of the program. `name` is the disk's.
pub(super) fn on_disk<'a>(
    disk: &'a Disk,
    name: &str,
    wanted: Option<&str>,
) -> Result<(String, &'a [u8])> {
    let is_named = |(path, _): &(String, _)| wanted.is_some_and(|it| plain(it) == plain(path));
    if let Some(found) = disk.files().find(is_named) {
        return Ok(found);
    }
    let programs: Vec<_> = disk.programs().collect();
    let is_compiled = |(_, bytes): &(_, &[u8])| {
        matches!(LoadError::of_executable(bytes), Some(LoadError::Compiled))
    };
    match disk.files().find(is_compiled).filter(|_| programs.is_empty()) {
        Some((compiled, _)) => Err(Error::OnlyCompiled { disk: name.into(), name: compiled }),
        None => choose(programs, name, wanted),
    }
}

/// The program's file; or that of the disk which holds it, and its path there.
pub(super) fn in_folder(
    folder: &Path,
    wanted: Option<&str>,
    host: &Host,
) -> Result<(PathBuf, Option<String>)> {
    let files = files_in(folder, host);
    if let Some(wanted) = wanted {
        // Two files of a host may differ in nothing but letter case.
        let exact = files.iter().filter(|(name, _)| name == wanted);
        let wanted = plain(wanted);
        for (name, path) in exact.chain(&files) {
            let inner = match wanted.strip_prefix(&plain(name)) {
                Some("") => None,
                Some(rest) if rest.starts_with('/') => Some(rest[1..].into()),
                _ => continue,
            };
            return Ok((path.clone(), inner));
        }
    }
    let (_, found) = choose(programs(files, host), &folder.display().to_string(), wanted)?;
    Ok(found)
}

/// The paths of the programs in `folder`, as `--program` takes them.
pub fn programs_in(folder: &Path, host: &Host) -> Vec<String> {
    programs(files_in(folder, host), host).into_iter().map(|(name, _)| name).collect()
}

/// Each by its path from `folder`, with `/` between the names.
fn files_in(folder: &Path, host: &Host) -> Vec<(String, PathBuf)> {
    let named = |path: PathBuf| {
        let steps: Vec<_> = path.iter().map(|step| step.to_string_lossy()).collect();
        (steps.join("/"), folder.join(&path))
    };
    let mut files: Vec<_> = host.files.within(folder).into_iter().map(named).collect();
    files.sort_by_cached_key(|(name, _)| name.to_lowercase());
    files
}

/// Disks and archives take time to open, so they are looked into only if there is nothing else.
fn programs(
    files: Vec<(String, PathBuf)>,
    host: &Host,
) -> Vec<(String, (PathBuf, Option<String>))> {
    let (loose, others): (Vec<_>, _) =
        files.into_iter().partition(|(name, _)| Disk::names_program(name));
    if !loose.is_empty() {
        return loose.into_iter().map(|(name, path)| (name, (path, None))).collect();
    }
    let mut found = Vec::new();
    for (name, path) in others.into_iter().filter(|(name, _)| Disk::names_disk(name)) {
        match host.read(&path).and_then(|file| file.disk()) {
            Ok(disk) => found.extend(
                disk.programs()
                    .map(|(inner, _)| (format!("{name}/{inner}"), (path.clone(), Some(inner)))),
            ),
            Err(error) => host.observer.warn(error.to_string()),
        }
    }
    found
}

/// `wanted` may leave out the folder and the ending, if that names only one.
fn choose<T>(
    mut programs: Vec<(String, T)>,
    place: &str,
    wanted: Option<&str>,
) -> Result<(String, T)> {
    if let Some(wanted) = wanted.map(plain) {
        programs.retain(|(path, _)| {
            let path = plain(path);
            let bare = path.rsplit_once('.').map_or(&*path, |(bare, _)| bare);
            [&path, bare].iter().any(|it| format!("/{it}").ends_with(&format!("/{wanted}")))
        });
    }
    match (programs.len(), wanted) {
        (1, _) => Ok(programs.remove(0)),
        (0, None) => Err(Error::NoProgram(place.into())),
        (0, Some(wanted)) => {
            Err(Error::NoSuchProgram { disk: place.into(), wanted: wanted.into() })
        }
        _ => Err(Error::SeveralPrograms {
            disk: place.into(),
            names: programs.into_iter().map(|(path, _)| path).collect(),
        }),
    }
}

/// A path without the differences that an Amiga, or the user's shell, would pass over.
fn plain(path: &str) -> String {
    path.trim_start_matches("./").replace('\\', "/").to_lowercase()
}
