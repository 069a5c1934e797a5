//! The keyboard, the mouse and two joysticks.

mod key;
mod keyboard;
mod mouse;

use amiga::{Buttons, Controls, Joystick, Port};

pub use key::{Key, Shifts};
pub use keyboard::{Keyboard, MACRO_KEYS, SCANCODE_FOLLOWS};

pub use mouse::Mouse;

/// Something that the user does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    /// A key goes down. Leave out the host's repeats: a held key repeats in emulated time.
    KeyDown(Key),
    /// The key with this scan code comes up.
    KeyUp(u8),
    /// The mouse moves to a place in hardware coordinates.
    MouseMove {
        /// 128 is the left edge of the default screen.
        x: i32,
        /// 50 is its top edge.
        y: i32,
    },
    /// The mouse buttons that are now held.
    MouseButtons(Buttons),
    /// The switches of a joystick that are now closed.
    Joystick(Port, Joystick),
}

/// A set of switches. One that is tapped between two frames still counts as closed for a frame.
#[derive(Clone, Copy, Debug, Default)]
struct Switches {
    held: u128,
    pressed_since_blank: u128,
    pressed_before_blank: u128,
}

impl Switches {
    fn set(&mut self, held: u128) {
        self.pressed_since_blank |= held & !self.held;
        self.held = held;
    }

    fn closed(&self) -> u128 {
        self.held | self.pressed_before_blank
    }

    fn vertical_blank(&mut self) {
        self.pressed_before_blank = std::mem::take(&mut self.pressed_since_blank);
    }
}

#[derive(Debug, Default)]
pub struct Input {
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    joysticks: [Switches; 2],
}

impl Input {
    pub fn apply(&mut self, event: InputEvent) {
        match event {
            InputEvent::KeyDown(key) => self.keyboard.press(key),
            InputEvent::KeyUp(scancode) => self.keyboard.release(scancode),
            InputEvent::MouseMove { x, y } => self.mouse.follow(x, y),
            InputEvent::MouseButtons(buttons) => self.mouse.hold(buttons),
            InputEvent::Joystick(port, state) => {
                self.joysticks[port as usize].set(state.bits().into());
            }
        }
    }

    pub fn vertical_blank(&mut self) {
        self.keyboard.vertical_blank();
        self.mouse.vertical_blank();
        self.joysticks.iter_mut().for_each(Switches::vertical_blank);
    }

    /// Puts the present state on the machine's wires.
    pub fn drive(&self, controls: &mut Controls) {
        controls.joysticks = [Port::Mouse, Port::Joystick].map(|port| self.joystick(port));
        (controls.buttons, controls.mouse) = (self.mouse.buttons(), self.mouse.unlimited);
        controls.last_key = self.keyboard.last_sent;
    }

    /// The left mouse button is wired to the same pin as the fire button of its port.
    pub fn joystick(&self, port: Port) -> Joystick {
        let mut state = Joystick::from_bits_retain(self.joysticks[port as usize].closed() as u8);
        if port == Port::Mouse && self.mouse.buttons().contains(Buttons::LEFT) {
            state |= Joystick::FIRE;
        }
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_frames_lasts_for_one_frame() {
        let mut input = Input::default();
        input.apply(InputEvent::MouseButtons(Buttons::LEFT));
        input.apply(InputEvent::MouseButtons(Buttons::empty()));
        input.vertical_blank();
        assert_eq!(input.mouse.buttons(), Buttons::LEFT);
        assert_eq!(input.joystick(Port::Mouse), Joystick::FIRE);
        input.vertical_blank();
        assert_eq!(input.mouse.buttons(), Buttons::empty());
    }
}
