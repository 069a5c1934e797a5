//! Decides whether an event is the player's or the program's.

use super::event::{Event, KeyPress, Modifiers};
use super::keys::Action;
use super::{Place, Player, Request, layout};

const WHEEL_LINES: isize = 3;

impl Player {
    /// Takes an event. What follows from it is among the requests, or in the next scene.
    pub fn handle(&mut self, event: Event) {
        if self.viewport.resize(&event) {
            return self.shown.clear();
        }
        if let Some(screensaver) = &mut self.screensaver {
            return self.requests.extend(screensaver.is_ended_by(&event).then_some(Request::Quit));
        }
        if self.edit(&event) {
            return;
        }
        if let Event::KeyDown(key) = event
            && let Some(action) = self.action_of(key)
        {
            self.devices.ignore_text();
            self.unanswered = None;
            if !key.is_repeat || action.repeats() {
                self.act(action);
            }
            return;
        }
        self.pass_to_program(&event);
        match event {
            Event::Quit => self.act(Action::Quit),
            Event::KeyDown(KeyPress { place, modifiers, .. }) => {
                self.unanswered = place.and_then(|place| layout::american(place, modifiers));
            }
            Event::Text(character) if !self.program_has_keys() => self.type_in(character),
            Event::PointerMoved(x, y) => self.panels.pointer = Some(self.viewport.locate(x, y)),
            Event::PointerLeft => self.panels.pointer = None,
            Event::Wheel(notches) => {
                self.panels.scroll((notches as isize).saturating_mul(-WHEEL_LINES))
            }
            Event::Controllers(switches) => self.devices.pads = switches,
            Event::FileDropped(path) => self.open_or_report(&path),
            Event::FileChanged => self.reload(),
            _ => {}
        }
    }

    /// Whether a program reads the keyboard, so that the player's own keys need Alt.
    pub fn program_has_keys(&mut self) -> bool {
        self.source.controls().is_some_and(|controls| controls.reads_keyboard())
    }

    /// What a key means to the player, unless it belongs to a program.
    pub(super) fn action_of(&mut self, key: KeyPress) -> Option<Action> {
        let is_joystick =
            self.has_controls() && key.place.is_some_and(|place| self.devices.is_joystick(place));
        let is_ours = key.modifiers.intersects(Modifiers::LEFT_ALT | Modifiers::RIGHT_ALT)
            || !is_joystick && (key.place == Some(Place::Home) || !self.program_has_keys());
        Action::of(layout::shortcut(key.symbol, key.place)?).filter(|_| is_ours)
    }

    fn pass_to_program(&mut self, event: &Event) {
        let Some(controls) = self.source.controls() else {
            return;
        };
        self.devices.handle(event);
        if let &Event::PointerMoved(x, y) = event {
            let (area, (across, down)) = (controls.area(), self.viewport.locate_in_picture(x, y));
            let along = |start: u16, length: u16, part: f32| {
                i32::from(start).saturating_add((f32::from(length) * part).floor() as i32)
            };
            self.devices
                .point_at(along(area.x, area.width, across), along(area.y, area.height, down));
        }
    }

    fn type_in(&mut self, typed: char) {
        let by_place = self.unanswered.take();
        match if typed.is_ascii() { Some(typed) } else { by_place } {
            Some('?') => self.act(Action::Help),
            // Some layouts have it under Shift, where it names no key.
            Some('.') if by_place.is_some() => self.act(Action::Step),
            Some('k' | 'K') if let Some(text) = self.source.preset() => {
                self.requests.push(Request::SavePreset(text));
            }
            Some(character) => {
                if let Some(status) = self.source.press(character.to_ascii_lowercase()) {
                    self.panels.say(status);
                }
            }
            None => {}
        }
    }
}
