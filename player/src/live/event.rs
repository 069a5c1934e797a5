//! What a shell tells the player.

use std::path::PathBuf;

use amos_runtime::{Buttons, Joystick};

use super::place::Place;

/// Something that the user or the host has done.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The user has closed the window.
    Quit,
    /// A key has gone down, or repeats. What it types follows as [`Event::Text`].
    KeyDown(KeyPress),
    /// A key has come up.
    KeyUp(Place),
    /// A character has been typed. With no key before it, a program gets a tap of its key.
    Text(char),
    /// The pointer is at this x and y, in points from the top left.
    PointerMoved(f32, f32),
    /// The pointer has left the window.
    PointerLeft,
    /// A mouse button has gone down. One that an Amiga lacks is empty.
    ButtonDown(Buttons),
    /// A mouse button has come up.
    ButtonUp(Buttons),
    /// The wheel has turned by so many notches, away from the user.
    Wheel(i32),
    /// The screen has been touched, or any button of a game controller pressed.
    Touched,
    /// The switches of the first two game controllers are now these.
    Controllers([Joystick; 2]),
    /// The room to draw in, which a shell also sends at the start. The next scene is drawn anew.
    Resized {
        /// In the screen's own pixels.
        size: (u32, u32),
        /// How many of those make one point of the pointer's.
        density: f32,
    },
    /// The same for a terminal, whose pointer then counts in characters.
    TextResized {
        /// How many characters fit across.
        columns: usize,
        /// How many fit down.
        rows: usize,
    },
    /// The sizes of the other monitors that it shows on.
    OtherMonitors(Vec<(u32, u32)>),
    /// The user asks for this file.
    FileDropped(PathBuf),
    /// The file on show has changed, on a host that gives no [`Stamp`](crate::host::Stamp)s.
    FileChanged,
}

/// A key that goes down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyPress {
    /// Where it lies on the keyboard.
    pub place: Option<Place>,
    /// What the user's layout calls it.
    pub symbol: Option<Symbol>,
    /// What is held with it.
    pub modifiers: Modifiers,
    /// Whether it is down already.
    pub is_repeat: bool,
}

/// The name of a key in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// What it types without Shift, space included.
    Character(char),
    /// It types nothing, and acts as the key in this place usually does.
    Named(Place),
}

bitflags::bitflags! {
    /// The keys that change what others do.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u8 {
        /// The left Shift.
        const LEFT_SHIFT = 1;
        /// The right Shift.
        const RIGHT_SHIFT = 2;
        /// Caps Lock is lit.
        const CAPS_LOCK = 4;
        /// Either Ctrl.
        const CTRL = 8;
        /// The left Alt.
        const LEFT_ALT = 16;
        /// The right Alt, with which many layouts type characters.
        const RIGHT_ALT = 32;
        /// Either Windows or Command key.
        const SYSTEM = 64;
    }
}
