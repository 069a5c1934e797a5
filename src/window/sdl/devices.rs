//! Turns the host's keyboard, mouse and game controllers into an Amiga's.

use std::ops::RangeInclusive;

use amos_runtime::{Buttons, InputEvent, Joystick, Key, Port, Shifts};
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use sdl2::keyboard::{Mod, Scancode};
use sdl2::mouse::MouseButton;
use sdl2::{GameControllerSubsystem, Sdl};

use super::keymap::amiga_scancode;
use super::layout;

const CAPS_LOCK: u8 = 0x62;
/// With one of these held, a key sends no text.
const SHORTCUT_MODIFIERS: Mod =
    Mod::LCTRLMOD.union(Mod::RCTRLMOD).union(Mod::LALTMOD).union(Mod::LGUIMOD).union(Mod::RGUIMOD);
/// Nor do these without Num Lock, which an Amiga lacks.
const KEYPAD: RangeInclusive<i32> = Scancode::KpDivide as i32..=Scancode::KpPeriod as i32;
/// How far a stick must lean to close a switch.
const LEAN: i16 = i16::MAX / 2;
/// The first controller is the one that one-player games read.
const PORTS: [Port; 2] = [Port::Joystick, Port::Mouse];

pub struct Devices {
    sdl: Sdl,
    /// Started with the first program, as the search for controllers takes a while.
    controllers: Option<Result<GameControllerSubsystem, String>>,
    pads: Vec<GameController>,
    /// The keys that went to the program and are still down.
    held: Vec<Scancode>,
    buttons: Buttons,
    joysticks: [Joystick; 2],
    typing: Typing,
    events: Vec<InputEvent>,
}

/// SDL reports a key and then, apart from it, the character that the user's layout gives it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typing {
    Idle,
    /// The next text belongs to the last key.
    Awaited {
        /// Its character on an American keyboard.
        american: u8,
        /// Whether it types nothing without that text.
        is_blank: bool,
    },
    /// The next text belongs to a repeat or to a key of the window.
    Unwanted,
}

impl Devices {
    pub fn new(sdl: &Sdl) -> Self {
        Self {
            sdl: sdl.clone(),
            controllers: None,
            pads: Vec::new(),
            held: Vec::new(),
            buttons: Buttons::empty(),
            joysticks: [Joystick::empty(); 2],
            typing: Typing::Idle,
            events: Vec::new(),
        }
    }

    /// Notes an event that is meant for a program.
    pub fn handle(&mut self, event: &Event) {
        match *event {
            Event::KeyDown { repeat: true, .. } => self.ignore_text(),
            Event::KeyDown { scancode: Some(key), keymod, .. } => self.press(key, keymod),
            Event::KeyUp { scancode: Some(key), .. } => self.release(key),
            Event::TextInput { ref text, .. } => {
                text.chars().for_each(|character| self.type_in(character))
            }
            Event::MouseButtonDown { mouse_btn, .. } => self.click(mouse_btn, true),
            Event::MouseButtonUp { mouse_btn, .. } => self.click(mouse_btn, false),
            Event::ControllerDeviceAdded { which, .. } => {
                if let Some(Ok(controllers)) = &self.controllers {
                    self.pads.extend(controllers.open(which));
                }
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                self.pads.retain(|pad| pad.instance_id() != which)
            }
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
        self.controllers.get_or_insert_with(|| self.sdl.game_controller());
        std::mem::take(&mut self.events)
    }

    fn press(&mut self, host_key: Scancode, modifiers: Mod) {
        self.typing = Typing::Idle;
        let Some(scancode) = amiga_scancode(host_key) else {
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
        let sends_text =
            !modifiers.intersects(SHORTCUT_MODIFIERS) && !KEYPAD.contains(&(host_key as i32));
        let is_blank = sends_text && key.character.is_ascii_graphic();
        self.typing = Typing::Awaited { american: key.character, is_blank };
        if is_blank {
            key.character = 0;
        }
        self.events.push(InputEvent::KeyDown(key));
    }

    fn release(&mut self, host_key: Scancode) {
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

    fn click(&mut self, button: MouseButton, down: bool) {
        let button = match button {
            MouseButton::Left => Buttons::LEFT,
            MouseButton::Right => Buttons::RIGHT,
            MouseButton::Middle => Buttons::MIDDLE,
            _ => return,
        };
        self.buttons.set(button, down);
        self.events.push(InputEvent::MouseButtons(self.buttons));
    }

    fn read_joysticks(&mut self) {
        let mut states =
            [0, 1].map(|number| self.pads.get(number).map_or(Joystick::empty(), pad_state));
        states[0].extend(self.held.iter().filter_map(|&key| key_switch(key)));
        for ((port, state), known) in PORTS.into_iter().zip(states).zip(&mut self.joysticks) {
            if std::mem::replace(known, state) != state {
                self.events.push(InputEvent::Joystick(port, state));
            }
        }
    }
}

/// The joystick switch that a key stands for.
pub fn key_switch(key: Scancode) -> Option<Joystick> {
    Some(match key {
        Scancode::Up => Joystick::UP,
        Scancode::Down => Joystick::DOWN,
        Scancode::Left => Joystick::LEFT,
        Scancode::Right => Joystick::RIGHT,
        Scancode::LCtrl | Scancode::RCtrl | Scancode::RShift => Joystick::FIRE,
        _ => return None,
    })
}

fn pad_state(pad: &GameController) -> Joystick {
    let (x, y) = (pad.axis(Axis::LeftX), pad.axis(Axis::LeftY));
    let mut state = Joystick::empty();
    state.set(Joystick::UP, pad.button(Button::DPadUp) || y < -LEAN);
    state.set(Joystick::DOWN, pad.button(Button::DPadDown) || y > LEAN);
    state.set(Joystick::LEFT, pad.button(Button::DPadLeft) || x < -LEAN);
    state.set(Joystick::RIGHT, pad.button(Button::DPadRight) || x > LEAN);
    state.set(
        Joystick::FIRE,
        [Button::A, Button::B, Button::X, Button::Y].into_iter().any(|button| pad.button(button)),
    );
    state
}
