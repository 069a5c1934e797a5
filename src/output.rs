//! Files that appear whole or not at all, and never in place of an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::is_same_file;
use tempfile::TempDir;

use crate::interrupt;

const WRITE_BUFFER_BYTES: usize = 1 << 16;

/// A set of files, written in a hidden folder beside their targets until [`Output::commit`].
///
/// Dropping it, or Ctrl-C, leaves the targets as they were.
pub struct Output {
    inputs: Vec<PathBuf>,
    folders: Vec<TempDir>,
    /// Pairs of staged file and target.
    files: Vec<(PathBuf, PathBuf)>,
}

impl Output {
    /// Starts an output that refuses to replace any of `inputs`.
    pub fn new<P: AsRef<Path>>(inputs: impl IntoIterator<Item = P>) -> Self {
        let inputs = inputs.into_iter().map(|path| path.as_ref().to_owned()).collect();
        Self { inputs, folders: Vec::new(), files: Vec::new() }
    }

    /// Writes the file `target` through `fill`.
    pub fn write(
        &mut self,
        target: &Path,
        fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let mut writer = self.create(target)?;
        fill(&mut writer).and_then(|()| Ok(writer.flush()?)).with_context(|| cannot_write(target))
    }

    /// Opens the file that will become `target`. Flush it before the commit.
    pub fn create(&mut self, target: &Path) -> Result<BufWriter<File>> {
        let file = File::create(self.stage(target)?).with_context(|| cannot_write(target))?;
        Ok(BufWriter::with_capacity(WRITE_BUFFER_BYTES, file))
    }

    /// Fails now if `target` could not be written later.
    pub fn check(&mut self, target: &Path) -> Result<()> {
        self.stage(target)?;
        self.files.pop();
        Ok(())
    }

    /// The absolute path at which to make the file that will become `target`.
    pub fn stage(&mut self, target: &Path) -> Result<PathBuf> {
        self.try_stage(target).with_context(|| cannot_write(target))
    }

    fn try_stage(&mut self, target: &Path) -> Result<PathBuf> {
        ensure!(!target.is_dir(), "it is a folder");
        let target = if target.is_file() {
            let is_input =
                |input: &PathBuf| input.is_file() && is_same_file(input, target).unwrap_or(false);
            ensure!(!self.inputs.iter().any(is_input), "it is the input; choose another name");
            ensure!(!target.metadata()?.permissions().readonly(), "it is read-only");
            // Write through a link, as a plain write would.
            target.canonicalize()?
        } else {
            std::path::absolute(target)?
        };
        let number = self.files.len().to_string();
        let staged = self.folder_in(target.parent().context("it names no file")?)?.join(number);
        self.files.push((staged.clone(), target));
        Ok(staged)
    }

    fn folder_in(&mut self, parent: &Path) -> io::Result<PathBuf> {
        let mut known = self.folders.iter().map(TempDir::path);
        if let Some(folder) = known.find(|folder| folder.parent() == Some(parent)) {
            return Ok(folder.to_owned());
        }
        let mut unfinished = interrupt::scratch_folders();
        let made = tempfile::Builder::new().prefix(".copperfall-").tempdir_in(parent);
        // The user never chose the staging folder's name, so keep it out of the message.
        let folder = made.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("no such folder"),
            kind => kind.into(),
        })?;
        let path = folder.path().to_owned();
        unfinished.push(path.clone());
        self.folders.push(folder);
        Ok(path)
    }

    /// Puts every file in its place.
    pub fn commit(self) -> Result<()> {
        let _hold_off_interruption = interrupt::scratch_folders();
        self.files.iter().try_for_each(|(staged, target)| {
            put_in_place(staged, target).with_context(|| cannot_write(target))
        })
    }
}

fn put_in_place(staged: &Path, target: &Path) -> io::Result<()> {
    match target.metadata() {
        Ok(old) if old.is_file() => fs::set_permissions(staged, old.permissions())?,
        // A device or a named pipe is fed, never replaced.
        Ok(_) => return io::copy(&mut File::open(staged)?, &mut File::create(target)?).map(drop),
        Err(_) => {}
    }
    fs::rename(staged, target)
}

/// The start of every message about a failed output.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}", .0.display())]
pub struct CannotWrite(pub PathBuf);

fn cannot_write(target: &Path) -> CannotWrite {
    CannotWrite(target.to_owned())
}

/// A file name with a place for a frame number, such as `name-%04d.png`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbered {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Numbered {
    /// Finds `%d` or `%0Nd` in the last part of `path`.
    ///
    /// Any other `%` is part of the name, as in `My%20dog.png`, `100%done.png` and `%d0%af.png`.
    pub fn parse(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = match width.strip_prefix('0') {
                Some(digits) => digits.parse::<u8>().ok()?,
                None if width.is_empty() && !after.starts_with(char::is_alphanumeric) => 0,
                None => return None,
            };
            Some(Self {
                folder: path.parent()?.to_owned(),
                before: name[..at].to_owned(),
                digits: digits.into(),
                after: after.to_owned(),
            })
        })
    }

    /// The path of file `number`.
    pub fn path(&self, number: u64) -> PathBuf {
        let Self { folder, before, digits, after } = self;
        folder.join(format!("{before}{number:0digits$}{after}"))
    }

    /// A warning, if files of this pattern lie beyond the `written` ones. They are the user's, so
    /// they stay, but a program that reads the sequence would take them for part of it.
    pub fn leftovers(&self, written: u64) -> Option<String> {
        let entries = Path::new(".").join(&self.folder).read_dir().ok()?;
        let number_of = |name: &str| {
            let number =
                name.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok()?;
            (number >= written && self.path(number).ends_with(name)).then_some(number)
        };
        let numbers: Vec<u64> =
            entries.filter_map(|entry| number_of(entry.ok()?.file_name().to_str()?)).collect();
        let (first, last) = (self.path(*numbers.iter().min()?), self.path(*numbers.iter().max()?));
        let (first, last) = (first.display(), last.display());
        Some(match numbers.len() {
            1 => format!("{first} is an older frame, and is still there"),
            count => format!("{count} older frames are still there, from {first} to {last}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_number_fills_its_place() {
        let path = |name: &str| Numbered::parse(Path::new(name)).map(|pattern| pattern.path(7));
        assert_eq!(path("a/50%-%04d.png"), Some("a/50%-0007.png".into()));
        assert_eq!(path("%d.png"), Some("7.png".into()));
        for name in ["%04d/100% red.png", "My%20dog.png", "100%done.png", "%d0%af.png", "a%2db.png"]
        {
            assert_eq!(path(name), None, "{name}");
        }
        assert_eq!(path("My%20dog-%02d.png"), Some("My%20dog-07.png".into()));
    }

    #[test]
    fn an_output_that_is_dropped_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut output = Output::new::<&Path>([]);
        output.write(&folder.path().join("a"), |file| Ok(file.write_all(b"a")?)).unwrap();
        drop(output);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
