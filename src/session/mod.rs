//! What the window and the terminal both do for the player.

mod keepsakes;
mod recordings;
#[cfg(feature = "window")]
mod speaker;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use player::live::{Player, Request};

use crate::message;
pub use recordings::Recordings;

/// The requests that a window and a terminal answer differently.
pub trait Frontend {
    fn set_title(&mut self, title: &str);
    fn toggle_fullscreen(&mut self) -> Result<()>;
}

/// Work to be done between frames, which breaks to quit.
pub type Errand = Box<dyn FnMut() -> ControlFlow<()>>;

pub struct Session {
    pub errand: Option<Errand>,
    pub player: Player,
    recordings: Option<Recordings>,
    #[cfg(feature = "window")]
    speaker: speaker::Speaker,
}

impl Session {
    pub fn new(player: Player, recordings: Option<Recordings>) -> Self {
        Self {
            errand: None,
            player,
            recordings,
            #[cfg(feature = "window")]
            speaker: speaker::Speaker::default(),
        }
    }

    /// Carries out the player's requests, and breaks if one is to quit.
    pub fn serve(&mut self, frontend: &mut impl Frontend) -> ControlFlow<()> {
        let mut flow = self.errand.as_mut().map_or(ControlFlow::Continue(()), |errand| errand());
        for request in self.player.take_requests() {
            let mut outcome = Ok(());
            match request {
                Request::Quit => flow = ControlFlow::Break(()),
                Request::SetTitle(title) => frontend.set_title(&title),
                #[cfg(feature = "window")]
                Request::Sound(samples) => self.player.nudge(self.speaker.play(&samples)),
                #[cfg(not(feature = "window"))]
                Request::Sound(_) => {}
                Request::ToggleFullscreen => outcome = frontend.toggle_fullscreen(),
                Request::Screenshot => {
                    outcome = keepsakes::screenshot(&mut self.player).map(|path| self.saved(path));
                }
                Request::SavePreset(text) => {
                    outcome = keepsakes::preset(&text).map(|path| self.saved(path));
                }
                Request::SaveRecording(script) => {
                    outcome = self.recordings.as_mut().map_or(Ok(()), |files| files.save([script]));
                }
                Request::Report(error) => outcome = Err(error.into()),
            }
            if let Err(error) = outcome {
                message::report(&error);
                self.player.say(format!("{error:#}").lines().next().unwrap_or_default());
            }
        }
        flow
    }

    /// Saves the last recording whatever the outcome: the input that led to a failure is the most
    /// worth keeping.
    pub fn finish<T>(self, outcome: Result<T>) -> Result<T> {
        let last = self.player.finish();
        let saved = self.recordings.map_or(Ok(()), |mut recordings| recordings.save(last));
        outcome.and_then(|outcome| saved.map(|()| outcome))
    }

    fn saved(&mut self, path: PathBuf) {
        self.player.say(format!("Saved {}", path.display()));
    }
}
