//! Puts another file on show.

use std::path::{Path, PathBuf};

use super::pace::Pace;
use super::{Motion, Player, Playlist, Request};
use crate::error::{Error, Result};
use crate::source::FrameSource;

/// Takes a new source to its first frame.
pub fn begin(source: &mut dyn FrameSource) -> Result<()> {
    source.want_samples();
    source.advance()?.then_some(()).ok_or(Error::NoFrames)
}

impl Player {
    pub(super) fn neighbours(&self) -> Vec<PathBuf> {
        self.playlist.as_ref().map(Playlist::following).unwrap_or_default()
    }

    pub(super) fn open_first(&mut self, mut paths: impl Iterator<Item = PathBuf>) {
        if !paths.any(|path| self.open(&path).is_ok()) {
            self.panels.say("There is no other file to play here");
        }
    }

    pub(super) fn reload(&mut self) {
        if let Some(path) = self.playlist.as_ref().and_then(Playlist::current).map(Path::to_owned) {
            self.open_or_report(&path);
        }
    }

    /// Runs a program of the file on show or, with `None`, goes back to the list of them.
    pub(super) fn pick(&mut self, program: Option<String>) {
        if let Some(playlist) =
            self.playlist.as_mut().filter(|it| it.picked.is_some() || program.is_some())
        {
            playlist.picked = program;
            self.reload();
        }
    }

    pub(super) fn open_or_report(&mut self, path: &Path) {
        self.open(path).unwrap_or_else(|error| self.requests.push(Request::Report(error)));
    }

    /// On failure the old source plays on.
    fn open(&mut self, path: &Path) -> Result<()> {
        let playlist = self.playlist.as_mut().ok_or(Error::NoPlaylist)?;
        let mut source = playlist.open(path)?;
        begin(source.as_mut())?;
        playlist.select(path);
        self.title = playlist.title();
        if let Some(recorder) = &mut self.recorder {
            let recording = recorder.switch(self.source.as_mut(), source.as_mut());
            self.requests.extend(recording.map(Request::SaveRecording));
        }
        self.pace = Pace::new(source.format().rate);
        (self.source, self.original) = (source, false);
        self.refresh_editor();
        self.set_motion(Motion::Playing);
        self.panels.say(&self.title);
        Ok(())
    }
}
