//! What a key means, whatever the keyboard's layout.

use amos_runtime::{Key, Shifts};

use super::event::{Modifiers, Symbol};
use super::keymap::amiga_scancode;
use super::place::Place;

/// The modifiers that change which character a key types.
pub fn shifts_of(modifiers: Modifiers) -> Shifts {
    let mut shifts = Shifts::empty();
    shifts.set(Shifts::LEFT_SHIFT, modifiers.contains(Modifiers::LEFT_SHIFT));
    shifts.set(Shifts::RIGHT_SHIFT, modifiers.contains(Modifiers::RIGHT_SHIFT));
    shifts.set(Shifts::CAPS_LOCK, modifiers.contains(Modifiers::CAPS_LOCK));
    shifts
}

/// What the key in this place types on an American keyboard.
pub fn american(place: Place, modifiers: Modifiers) -> Option<char> {
    let character = Key::at(amiga_scancode(place)?, shifts_of(modifiers)).character;
    character.is_ascii_graphic().then_some(character.into())
}

impl Place {
    /// The key that types a character on an American keyboard, and whether it needs Shift.
    pub fn typing(character: char) -> Option<(Self, bool)> {
        let key = Key::typing(u8::try_from(character).ok()?);
        let place = Self::all().find(|&place| amiga_scancode(place) == Some(key.scancode))?;
        Some((place, !key.shifts.is_empty()))
    }
}

/// The key as the layout names it or, where that name is not ASCII, as an American keyboard does.
pub fn shortcut(key: Option<Symbol>, place: Option<Place>) -> Option<Symbol> {
    let is_ascii =
        |key: &Symbol| matches!(key, Symbol::Character(..='\x7F') | Symbol::Named(Place::Escape));
    let by_place = || american(place?, Modifiers::empty()).map(Symbol::Character);
    key.filter(is_ascii).or_else(by_place).or(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_goes_by_its_letter_and_else_by_its_place() {
        let at_s = |letter: char| shortcut(Some(Symbol::Character(letter)), Some(Place::S));
        assert_eq!(['o', 'ы'].map(at_s), ['o', 's'].map(Symbol::Character).map(Some));
        assert_eq!(
            shortcut(Some(Symbol::Named(Place::F11)), Some(Place::F11)),
            Some(Symbol::Named(Place::F11))
        );
    }
}
