//! `--record`: saves the input of each run of a program.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use player::script::Script;

use crate::message;
use crate::output::Output;

/// Each run gets a file of its own.
pub struct Recordings {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    /// Runs that are over, but could not be saved yet.
    unsaved: Vec<Script>,
    saved: usize,
}

impl Recordings {
    /// Fails now, not after the game, if the recording could not be saved.
    pub fn new(path: &Path, inputs: Vec<PathBuf>) -> Result<Self> {
        Output::new(&inputs).check(path)?;
        Ok(Self { path: path.to_owned(), inputs, unsaved: Vec::new(), saved: 0 })
    }

    pub fn save(&mut self, scripts: impl IntoIterator<Item = Script>) -> Result<()> {
        self.unsaved.extend(scripts);
        while let Some(script) = self.unsaved.first() {
            let path = if self.saved == 0 { self.path.clone() } else { self.free_name()? };
            let mut output = Output::new(&self.inputs);
            output.write(&path, |file| Ok(write!(file, "{script}")?))?;
            output.commit()?;
            if self.saved > 0 {
                message::note(format_args!(
                    "{} has the input of an earlier run, so that of this one is in {}",
                    self.path.display(),
                    path.display()
                ));
            }
            self.unsaved.remove(0);
            self.saved += 1;
        }
        Ok(())
    }

    /// `keys-2.txt` for `keys.txt`, or the next number that is free.
    fn free_name(&self) -> Result<PathBuf> {
        let numbered = |number: u32| {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            let ending = self.path.extension().unwrap_or_default();
            self.path.with_file_name(name).with_added_extension(ending)
        };
        (2..).map(numbered).find(|path| path.symlink_metadata().is_err()).context("no free name")
    }
}
