//! The two game ports and the keyboard's line, as the hardware registers show them.

use bitflags::bitflags;
use ocs::Register;

const JOY0DAT: Register = Register::at(0x00A);
const JOY1DAT: Register = Register::at(0x00C);
const POTGOR: Register = Register::at(0x016);
/// The second and third buttons of the other port, which are never pressed.
const POTGOR_IDLE: u16 = 0x5000;

bitflags! {
    /// The mouse buttons, as `Mouse Key` reports them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u8 {
        /// The selecting button.
        const LEFT = 1;
        /// The menu button.
        const RIGHT = 2;
        /// The third button, which few Amiga mice have.
        const MIDDLE = 4;
    }

    /// A joystick's switches, as `Joy` reports them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Joystick: u8 {
        /// Pushed away.
        const UP = 1;
        /// Pulled back.
        const DOWN = 2;
        /// Pushed left.
        const LEFT = 4;
        /// Pushed right.
        const RIGHT = 8;
        /// The button.
        const FIRE = 16;
    }
}

/// A socket for a joystick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    /// `Joy(0)`, which the mouse shares.
    Mouse,
    /// `Joy(1)`, which one-player games read.
    Joystick,
}

/// The state of the wires.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// By [`Port`]. The left mouse button is the fire button of its port.
    pub joysticks: [Joystick; 2],
    /// The mouse buttons that are held.
    pub buttons: Buttons,
    /// How far the mouse has moved across and down, in hardware pixels.
    pub mouse: [i32; 2],
    /// The last scan code that the keyboard sent, with bit 7 set for a release.
    pub last_key: u8,
    /// Set when the keyboard's register is read.
    pub keyboard_was_read: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            joysticks: Default::default(),
            buttons: Buttons::empty(),
            mouse: [0; 2],
            last_key: u8::MAX,
            keyboard_was_read: false,
        }
    }
}

impl Controls {
    pub(crate) const REGISTERS: [Register; 3] = [JOY0DAT, JOY1DAT, POTGOR];

    /// The value of a custom register, if it belongs to the ports. A pressed button reads as 0.
    pub(crate) fn read(&mut self, register: Register) -> Option<u16> {
        let [in_mouse_port, joystick] = self.joysticks.map(|switches| switches - Joystick::FIRE);
        let released = |button| u16::from(!self.buttons.contains(button));
        Some(match register {
            // The mouse counts twice for each hardware pixel.
            JOY0DAT if in_mouse_port.is_empty() => {
                u16::from_le_bytes(self.mouse.map(|n| (n as u8).wrapping_mul(2)))
            }
            JOY0DAT => direction_counters(in_mouse_port),
            JOY1DAT => direction_counters(joystick),
            POTGOR => released(Buttons::RIGHT) << 10 | released(Buttons::MIDDLE) << 8 | POTGOR_IDLE,
            _ => return None,
        })
    }

    /// The two high bits of CIA-A's port A.
    pub(crate) fn read_fire_buttons(&mut self) -> u8 {
        let [first, second] = self.joysticks.map(|port| u8::from(!port.contains(Joystick::FIRE)));
        second << 7 | first << 6
    }

    /// CIA-A's serial register: the keyboard sends its bits inverted, and bit 7 last.
    pub(crate) fn read_keyboard(&mut self) -> u8 {
        self.keyboard_was_read = true;
        !self.last_key.rotate_left(1)
    }
}

/// Each pair of switches drives the two low bits of a mouse counter as a Gray code.
fn direction_counters(joystick: Joystick) -> u16 {
    let counter = |sideways, lengthways| {
        let [high, low] = [sideways, lengthways].map(|switch| u8::from(joystick.contains(switch)));
        high << 1 | (high ^ low)
    };
    u16::from_be_bytes([
        counter(Joystick::LEFT, Joystick::UP),
        counter(Joystick::RIGHT, Joystick::DOWN),
    ])
}
