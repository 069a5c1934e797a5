//! What a shell's own buttons and sliders do, beside the player's keys.

use art::Look;

use super::{Motion, Player};
use crate::error::Result;
use crate::script::Script;

impl Player {
    /// Whether it waits to be told to go on.
    pub fn is_paused(&self) -> bool {
        matches!(self.motion, Motion::Paused(_))
    }

    /// Holds the frame on show, or goes on.
    pub fn set_paused(&mut self, is_paused: bool) {
        if self.motion != Motion::Over && is_paused != self.is_paused() {
            self.set_motion(if is_paused { Motion::Paused(0) } else { Motion::Playing });
        }
    }

    /// Puts a monitor before the picture, or takes it away.
    pub fn set_crt(&mut self, has_crt: bool) {
        self.has_crt = has_crt;
        self.shown.clear();
    }

    /// Gives rain another look, at once.
    pub fn set_look(&mut self, look: Look) -> Result<()> {
        self.source.set_look(look)
    }

    /// A program's input so far, and how many frames it has run. A new run with the same files and
    /// that input repeats them.
    pub fn history(&mut self) -> Option<(Script, u64)> {
        self.source.controls().map(|controls| (controls.recording().clone(), controls.frames()))
    }
}
