//! What the player's own keys do.

use super::keys::Action;
use super::{Motion, Player, Request};

impl Player {
    pub(super) fn act(&mut self, action: Action) {
        match (action, self.motion) {
            (Action::Quit, _) => self.requests.push(Request::Quit),
            (Action::Pause | Action::Step, Motion::Over) => {}
            (Action::Pause, Motion::Paused(_)) => self.set_motion(Motion::Playing),
            (Action::Pause | Action::Step, Motion::Playing) => self.set_motion(Motion::Paused(0)),
            (Action::Step, Motion::Paused(steps)) => self.motion = Motion::Paused(steps + 1),
            (Action::Fullscreen, _) => self.requests.push(Request::ToggleFullscreen),
            (Action::Screenshot, _) => self.requests.push(Request::Screenshot),
            (Action::Help, _) => self.panels.turn_help(),
            (Action::Palette, _) => self.panels.palette ^= true,
            (Action::Inside, _) => self.panels.inside ^= true,
            (Action::Scroll(lines), _) => self.panels.scroll(lines),
            (Action::List, _) => self.pick(None),
            (Action::NextFile, _) => self.open_first(self.neighbours().into_iter()),
            (Action::PreviousFile, _) => self.open_first(self.neighbours().into_iter().rev()),
        }
    }
}
