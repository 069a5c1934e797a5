//! The files that the command line names, with those in its folders.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use player::host::Host;
use player::source::program::programs_in;

/// A folder gives way to all the files within it, by name. One that holds programs stays, as a
/// disk, unless `opens_all`.
pub fn entries(paths: &[PathBuf], opens_all: bool, host: &Host) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for path in paths {
        let unreadable = |cause| player::Error::unreadable(path, cause);
        let is_folder = path.metadata().map_err(unreadable)?.is_dir();
        if is_folder && (opens_all || programs_in(path, host).is_empty()) {
            path.read_dir().map_err(unreadable)?;
            let files = host.files_by_name(path);
            ensure!(!files.is_empty(), player::Error::NothingToPlay(path.clone()));
            entries.extend(files.iter().map(|file| path.join(file)));
        } else {
            entries.push(path.clone());
        }
    }
    Ok(entries)
}
