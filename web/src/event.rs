//! A browser's keyboard, pointer and controller events, as the player's.

use amos_runtime::{Buttons, Joystick};
use player::live::{Event, KeyPress, Modifiers, Place, Symbol};
use serde::Deserialize;

/// Runs of `KeyboardEvent.code`s, each with the USB usage code of its first.
const RUNS: [(u16, &str); 9] = [
    (0x04, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0"),
    (0x28, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"),
    (0x33, "Semicolon Quote Backquote Comma Period Slash CapsLock"),
    (0x3A, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"),
    (0x49, "Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp"),
    (
        0x54,
        "NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter Numpad1 Numpad2 Numpad3 \
         Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal IntlBackslash ContextMenu",
    ),
    (0x75, "Help"),
    (0xB6, "NumpadParenLeft NumpadParenRight"),
    (0xE0, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"),
];

/// `Input` in `page/engine/types.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    KeyDown { code: String, key: String, modifiers: u8, repeat: bool },
    KeyUp(String),
    Text(char),
    Pointer(Option<(f32, f32)>),
    Button(u8, bool),
    Wheel(i32),
    Controllers([u8; 2]),
    Resized(u32, u32, f32),
}

impl Input {
    pub fn translate(self) -> Option<Event> {
        Some(match self {
            Self::KeyDown { code, key, modifiers, repeat } => Event::KeyDown(KeyPress {
                place: place(&code),
                symbol: symbol(&key),
                modifiers: Modifiers::from_bits_truncate(modifiers),
                is_repeat: repeat,
            }),
            Self::KeyUp(code) => Event::KeyUp(place(&code)?),
            Self::Text(character) => Event::Text(character),
            Self::Pointer(Some((x, y))) => Event::PointerMoved(x, y),
            Self::Pointer(None) => Event::PointerLeft,
            Self::Button(number, true) => Event::ButtonDown(button(number)),
            Self::Button(number, false) => Event::ButtonUp(button(number)),
            Self::Wheel(notches) => Event::Wheel(notches),
            Self::Controllers(pads) => Event::Controllers(pads.map(Joystick::from_bits_truncate)),
            Self::Resized(width, height, density) => {
                Event::Resized { size: (width, height), density }
            }
        })
    }
}

fn place(code: &str) -> Option<Place> {
    let name = code.strip_prefix("Key").or(code.strip_prefix("Digit")).unwrap_or(code);
    let usb = RUNS.iter().find_map(|&(first, names)| {
        Some(first + names.split(' ').position(|known| known == name)? as u16)
    });
    Place::from_usb(usb?)
}

/// A key that types nothing has the name of its usual place.
fn symbol(key: &str) -> Option<Symbol> {
    match key.parse::<char>() {
        Ok(character) => Some(Symbol::Character(character.to_ascii_lowercase())),
        Err(_) => place(key).map(Symbol::Named),
    }
}

/// By `MouseEvent.button`.
fn button(number: u8) -> Buttons {
    match number {
        0 => Buttons::LEFT,
        1 => Buttons::MIDDLE,
        2 => Buttons::RIGHT,
        _ => Buttons::empty(),
    }
}
