//! Decides which runs of a program have input to save.

use crate::error::{Error, Result};
use crate::script::Script;
use crate::source::FrameSource;

/// A script counts frames from the start of one run, so each run with input gets one of its own.
pub struct Recorder {
    /// The script that the first run was given, which is saved if the user adds nothing to any.
    fallback: Option<Script>,
    /// The one that the run on show was given.
    given: Script,
}

impl Recorder {
    pub fn new(source: &mut dyn FrameSource) -> Result<Self> {
        let given = script_of(source).ok_or(Error::NothingToRecord)?;
        Ok(Self { fallback: Some(given.clone()), given })
    }

    /// What to save of `old`, which is about to give way to `new`.
    pub fn switch(
        &mut self,
        old: &mut dyn FrameSource,
        new: &mut dyn FrameSource,
    ) -> Option<Script> {
        let recording = self.end_run(old);
        self.given = script_of(new).unwrap_or_default();
        recording
    }

    /// What to save at the end.
    pub fn finish(mut self, last: &mut dyn FrameSource) -> Option<Script> {
        self.end_run(last).or(self.fallback)
    }

    fn end_run(&mut self, source: &mut dyn FrameSource) -> Option<Script> {
        script_of(source).filter(|script| *script != self.given).inspect(|_| self.fallback = None)
    }
}

fn script_of(source: &mut dyn FrameSource) -> Option<Script> {
    source.controls().map(|controls| controls.recording().clone())
}
