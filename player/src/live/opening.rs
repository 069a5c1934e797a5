//! Puts another file on show.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::pace::Pace;
use super::playlist::title_of;
use super::room::Fitting;
use super::stage::Fit;
use super::{Motion, Player, Playlist, Request};
use crate::error::{Error, Result};
use crate::source::FrameSource;

/// Takes a new source to its first frame.
pub fn begin(source: &mut dyn FrameSource) -> Result<()> {
    source.want_samples();
    source.advance()?.then_some(()).ok_or(Error::NoFrames)
}

/// Gives each file its turn.
pub struct Timer {
    turn: Duration,
    /// When the turn of the file on show began.
    since: Option<Duration>,
}

impl Player {
    /// Plays the first file of a list that can be played. If none can, the error is the first's.
    pub fn of_list(mut playlist: Playlist) -> Result<Self> {
        let mut first_error = None;
        for path in playlist.following() {
            if first_error.is_some() && !playlist.is_worth_opening(&path) {
                continue;
            }
            match playlist.open(&path).and_then(|source| Self::new(source, &title_of(&path))) {
                Ok(player) => {
                    playlist.select(&path);
                    // One file's failure does not end the others.
                    return Ok(Self { original: false, ..player.with_playlist(playlist) });
                }
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.unwrap_or(Error::NoFrames))
    }

    /// Has it go on to the next file each time that `turn` has passed. A pause holds it.
    pub fn stepping_every(self, turn: Duration) -> Self {
        Self { timer: Some(Timer { turn, since: None }), ..self }
    }

    pub(super) fn follow_timer(&mut self, now: Duration) {
        let Some(Timer { turn, since }) = &mut self.timer else {
            return;
        };
        if matches!(self.motion, Motion::Paused(_)) {
            *since = None;
        } else if now.saturating_sub(*since.get_or_insert(now)) >= *turn {
            *since = None;
            // With nothing else to play, the file on show has another turn.
            self.neighbours().iter().any(|path| self.tries(path));
        }
    }

    pub(super) fn neighbours(&self) -> Vec<PathBuf> {
        self.playlist.as_ref().map(Playlist::following).unwrap_or_default()
    }

    pub(super) fn open_first(&mut self, mut paths: impl Iterator<Item = PathBuf>) {
        if !paths.any(|path| self.tries(&path)) {
            self.panels.say("There is no other file to play here");
        }
    }

    /// Opens a file if it plays, and says whether it does.
    fn tries(&mut self, path: &Path) -> bool {
        self.playlist.as_ref().is_some_and(|it| it.is_worth_opening(path))
            && self.open(path).is_ok()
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
        (self.fit, self.fitting) = (Fit::Whole, Fitting::default());
        self.shown.clear();
        if let Some(timer) = &mut self.timer {
            timer.since = None;
        }
        self.set_motion(Motion::Playing);
        if self.screensaver.is_none() {
            self.panels.say(&self.title);
        }
        Ok(())
    }
}
