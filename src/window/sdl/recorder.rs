//! `--record`: saves the input of each run of a program.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::message::{self, Usage};
use crate::output::Output;
use crate::source::Source;
use crate::source::program::Script;
use crate::window::Origin;

/// A script counts frames from the start of one run, so each run with input gets a file of its own.
pub struct Recorder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    /// What `--input` gave the first run, which is saved if the user adds nothing to any.
    first: Script,
    /// What it gave the run on show.
    given: Script,
    /// Runs that are over, but could not be saved yet.
    unsaved: Vec<Script>,
    saved: usize,
}

impl Recorder {
    /// Fails now, not after the game, if the recording could not be saved.
    pub fn new(origin: &Origin, source: &mut dyn Source) -> Result<Option<Self>> {
        let Some(path) = origin.record else {
            return Ok(None);
        };
        let first = script_of(source).ok_or_else(|| Usage("--record needs a program".into()))?;
        let inputs = [origin.path, origin.options.program.input.as_deref()];
        let inputs: Vec<_> = inputs.into_iter().flatten().map(Path::to_owned).collect();
        Output::new(&inputs).check(path)?;
        let (path, given) = (path.to_owned(), first.clone());
        Ok(Some(Self { path, inputs, first, given, unsaved: Vec::new(), saved: 0 }))
    }

    /// Saves the input of `old`, which is about to give way to `new`.
    pub fn switch(&mut self, old: &mut dyn Source, new: &mut dyn Source) -> Result<()> {
        self.end_run(old);
        self.given = script_of(new).unwrap_or_default();
        self.save()
    }

    /// Saves the input of the last source.
    pub fn finish(mut self, last: &mut dyn Source) -> Result<()> {
        self.end_run(last);
        if self.saved == 0 && self.unsaved.is_empty() {
            self.unsaved.push(std::mem::take(&mut self.first));
        }
        self.save()
    }

    fn end_run(&mut self, source: &mut dyn Source) {
        self.unsaved.extend(script_of(source).filter(|script| *script != self.given));
    }

    fn save(&mut self) -> Result<()> {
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

fn script_of(source: &mut dyn Source) -> Option<Script> {
    source.controls().map(|controls| controls.recording().clone())
}
