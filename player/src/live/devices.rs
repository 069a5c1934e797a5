//! Turns the host's keyboard, mouse and game controllers into an Amiga's.

use amos_runtime::{Buttons, InputEvent, Joystick, Key, Port, Shifts};

use super::event::{Event, KeyPress, Modifiers};
use super::joystick_keys::JoystickKeys;
use super::keymap::amiga_scancode;
use super::layout;
use super::place::Place;

const CAPS_LOCK: u8 = 0x62;
/// With one of these held, a key sends no text. Nor does the keypad without Num Lock, which an
/// Amiga lacks.
const SHORTCUT_MODIFIERS: Modifiers =
    Modifiers::CTRL.union(Modifiers::LEFT_ALT).union(Modifiers::SYSTEM);
/// The first controller is the one that one-player games read.
const PORTS: [Port; 2] = [Port::Joystick, Port::Mouse];

pub struct Devices {
    /// The keys of each joystick.
    pub keys: [JoystickKeys; 2],
    /// The switches of the game controllers.
    pub pads: [Joystick; 2],
    /// The keys that went to the program and are still down.
    held: Vec<Place>,
    buttons: Buttons,
    joysticks: [Joystick; 2],
    typing: Typing,
    events: Vec<InputEvent>,
}

/// A shell reports a key and then, apart from it, the character that the user's layout gives it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Typing {
    #[default]
    Idle,
    /// The next text belongs to the last key.
    Awaited {
        /// Its character on an American keyboard.
        american: u8,
        /// Whether it types nothing without that text.
        is_blank: bool,
    },
    /// The next text belongs to a repeat or to a key of the player.
    Unwanted,
}

impl Default for Devices {
    fn default() -> Self {
        let (pads, held, buttons, joysticks, typing, events) = Default::default();
        let keys = [JoystickKeys::arrows(), JoystickKeys::default()];
        Self { keys, pads, held, buttons, joysticks, typing, events }
    }
}

impl Devices {
    /// Whether a key works a joystick.
    pub fn is_joystick(&self, key: Place) -> bool {
        self.keys.iter().any(|keys| keys.switch(key).is_some())
    }

    /// Notes an event that is meant for a program.
    pub fn handle(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(KeyPress { is_repeat: true, .. }) => self.ignore_text(),
            Event::KeyDown(KeyPress { place, modifiers, .. }) => self.press(place, modifiers),
            Event::KeyUp(place) => self.release(place),
            Event::Text(character) => self.type_in(character),
            Event::ButtonDown(button) => self.click(button, true),
            Event::ButtonUp(button) => self.click(button, false),
            Event::Controllers(switches) => self.pads = switches,
            _ => {}
        }
        self.read_joysticks();
    }

    /// Drops the character of a key that the program does not get.
    pub fn ignore_text(&mut self) {
        self.typing = Typing::Unwanted;
    }

    /// Moves the mouse, in hardware coordinates.
    pub fn point_at(&mut self, x: i32, y: i32) {
        self.events.pop_if(|last| matches!(last, InputEvent::MouseMove { .. }));
        self.events.push(InputEvent::MouseMove { x, y });
    }

    /// What has happened since the last call.
    pub fn take(&mut self) -> Vec<InputEvent> {
        std::mem::take(&mut self.events)
    }

    fn press(&mut self, place: Option<Place>, modifiers: Modifiers) {
        self.typing = Typing::Idle;
        let Some((host_key, scancode)) = place.zip(place.and_then(amiga_scancode)) else {
            // A key that an Amiga lacks may still work a joystick.
            self.held.extend(place);
            return;
        };
        let shifts = layout::shifts_of(modifiers);
        if scancode == CAPS_LOCK && !shifts.contains(Shifts::CAPS_LOCK) {
            // The Amiga's stays down for as long as it is lit.
            self.events.push(InputEvent::KeyUp(CAPS_LOCK));
            return;
        }
        self.held.push(host_key);
        let mut key = Key::at(scancode, shifts);
        // A dead key sends no text, and must type nothing.
        let sends_text = !modifiers.intersects(SHORTCUT_MODIFIERS) && !host_key.is_on_keypad();
        let is_blank = sends_text && key.character.is_ascii_graphic();
        self.typing = Typing::Awaited { american: key.character, is_blank };
        if is_blank {
            key.character = 0;
        }
        self.events.push(InputEvent::KeyDown(key));
    }

    fn release(&mut self, host_key: Place) {
        if self.held.contains(&host_key) {
            self.held.retain(|&key| key != host_key);
            self.events.extend(
                amiga_scancode(host_key).filter(|&code| code != CAPS_LOCK).map(InputEvent::KeyUp),
            );
        }
    }

    fn type_in(&mut self, typed: char) {
        let typing = std::mem::replace(&mut self.typing, Typing::Idle);
        let character = match (u8::try_from(typed), typing) {
            (_, Typing::Unwanted) => return,
            (Ok(character), _) => character,
            // An Amiga lacks this alphabet, so its keys stay of use as Latin ones.
            (Err(_), Typing::Awaited { american, .. }) if typed.is_alphabetic() => american,
            (Err(_), _) => return,
        };
        let last_key = self.events.iter_mut().rev().find_map(|event| match event {
            InputEvent::KeyDown(key) => Some(key),
            _ => None,
        });
        match (typing, last_key) {
            (Typing::Awaited { .. }, Some(key)) => key.character = character,
            // Its key has gone to the program with a character already.
            (Typing::Awaited { is_blank: false, .. }, None) => {}
            // Composed, late, or from a key that an Amiga lacks.
            _ => {
                let key = Key::typing(character);
                self.events.extend([InputEvent::KeyDown(key), InputEvent::KeyUp(key.scancode)]);
            }
        }
    }

    fn click(&mut self, button: Buttons, down: bool) {
        if button.is_empty() {
            return;
        }
        self.buttons.set(button, down);
        self.events.push(InputEvent::MouseButtons(self.buttons));
    }

    fn read_joysticks(&mut self) {
        let mut states = self.pads;
        for &key in &self.held {
            let mut ports = self.keys.iter().zip(&mut states).rev();
            if let Some((switch, state)) =
                ports.find_map(|(keys, state)| Some((keys.switch(key)?, state)))
            {
                *state |= switch;
            }
        }
        for ((port, state), known) in PORTS.into_iter().zip(states).zip(&mut self.joysticks) {
            if std::mem::replace(known, state) != state {
                self.events.push(InputEvent::Joystick(port, state));
            }
        }
    }
}
