//! What a key means, whatever the keyboard's layout.

use amos_runtime::{Key, Shifts};
use sdl2::keyboard::{Keycode, Mod, Scancode};

use super::keymap::amiga_scancode;

/// The modifiers that change which character a key types.
pub fn shifts_of(modifiers: Mod) -> Shifts {
    let mut shifts = Shifts::empty();
    shifts.set(Shifts::LEFT_SHIFT, modifiers.contains(Mod::LSHIFTMOD));
    shifts.set(Shifts::RIGHT_SHIFT, modifiers.contains(Mod::RSHIFTMOD));
    shifts.set(Shifts::CAPS_LOCK, modifiers.contains(Mod::CAPSMOD));
    shifts
}

/// What the key in this place types on an American keyboard.
pub fn american(place: Scancode, modifiers: Mod) -> Option<char> {
    let character = Key::at(amiga_scancode(place)?, shifts_of(modifiers)).character;
    character.is_ascii_graphic().then_some(character.into())
}

/// The key as the layout names it or, where that name is not ASCII, as an American keyboard does.
pub fn shortcut(key: Option<Keycode>, place: Option<Scancode>) -> Option<Keycode> {
    let is_ascii = |key: &Keycode| (0..0x80).contains(&key.into_i32());
    let by_place = || Keycode::from_i32(american(place?, Mod::NOMOD)? as i32);
    key.filter(is_ascii).or_else(by_place).or(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_goes_by_its_letter_and_else_by_its_place() {
        let at_s = |letter: char| shortcut(Keycode::from_i32(letter as i32), Some(Scancode::S));
        assert_eq!(['o', 'ы'].map(at_s), [Keycode::O, Keycode::S].map(Some));
        assert_eq!(shortcut(Some(Keycode::F11), Some(Scancode::F11)), Some(Keycode::F11));
    }
}
