//! Keys, and the layout of an American Amiga keyboard.

use bitflags::bitflags;

bitflags! {
    /// The modifier keys, as `Key Shift` reports them. Bit n is the key with scan code `$60` + n.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Shifts: u8 {
        /// The left Shift key.
        const LEFT_SHIFT = 1;
        /// The right Shift key.
        const RIGHT_SHIFT = 2;
        /// Caps Lock, which stays down while it is lit.
        const CAPS_LOCK = 4;
        /// Ctrl.
        const CONTROL = 8;
        /// The left Alt key.
        const LEFT_ALT = 16;
        /// The right Alt key.
        const RIGHT_ALT = 32;
        /// The left Amiga key.
        const LEFT_AMIGA = 64;
        /// The right Amiga key.
        const RIGHT_AMIGA = 128;
    }
}

impl Shifts {
    pub(crate) fn has_shift(self) -> bool {
        self.intersects(Self::LEFT_SHIFT | Self::RIGHT_SHIFT)
    }
}

/// One key press, as the keyboard buffer holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key {
    /// The Amiga's number for the key's place, below 128.
    pub scancode: u8,
    /// The modifiers that go with it. Those whose own keys are down are added.
    pub shifts: Shifts,
    /// What `Inkey$` gives, in Latin-1; 0 for a key without a character.
    pub character: u8,
}

/// Runs of keys: the first scan code, and the characters without and with Shift.
/// The keypad comes last, so that a digit is looked up on the top row.
const LAYOUT: [(u8, &[u8], &[u8]); 12] = [
    (0x00, b"`1234567890-=\\", b"~!@#$%^&*()_+|"),
    (0x10, b"qwertyuiop[]", b"QWERTYUIOP{}"),
    (0x20, b"asdfghjkl;'", b"ASDFGHJKL:\""),
    (0x31, b"zxcvbnm,./", b"ZXCVBNM<>?"),
    (0x44, b"\r\x1B", b"\r\x1B"),
    (0x40, b" \x08\t\r", b" \x08\t\r"),
    (0x4C, b"\x1E\x1F\x1C\x1D", b"\x1E\x1F\x1C\x1D"),
    (0x0F, b"0", b"0"),
    (0x1D, b"123", b"123"),
    (0x2D, b"456", b"456"),
    (0x3C, b".789", b".789"),
    (0x5A, b"()/*+", b"()/*+"),
];
const KEYPAD_MINUS: (u8, u8, u8) = (0x4A, b'-', b'-');
/// A scan code that no key has.
const NO_KEY: u8 = 0x7F;

fn layout() -> impl Iterator<Item = (u8, u8, u8)> {
    let run = |(first, plain, shifted): (u8, &'static [u8], &'static [u8])| {
        (first..).zip(plain.iter().zip(shifted)).map(|(code, (&a, &b))| (code, a, b))
    };
    LAYOUT.into_iter().flat_map(run).chain([KEYPAD_MINUS])
}

impl Key {
    pub(crate) const BACKSPACE: u8 = 0x41;
    pub(crate) const DELETE: u8 = 0x46;
    pub const RIGHT: u8 = 0x4E;
    pub const LEFT: u8 = 0x4F;

    /// The key with this scan code, and the character that an American keyboard gives it.
    pub fn at(scancode: u8, shifts: Shifts) -> Self {
        let character = match layout().find(|&(code, ..)| code == scancode) {
            Some((_, _, shifted)) if shifts.has_shift() => shifted,
            Some((_, plain, _)) if shifts.contains(Shifts::CAPS_LOCK) => plain.to_ascii_uppercase(),
            Some((_, plain, _)) => plain,
            None => 0,
        };
        Self { scancode, shifts, character }
    }

    /// The key that types a Latin-1 character on an American keyboard.
    pub fn typing(character: u8) -> Self {
        let found = layout().find(|&(_, plain, shifted)| [plain, shifted].contains(&character));
        let (scancode, plain, _) = found.unwrap_or((NO_KEY, character, character));
        let shifts = if plain == character { Shifts::empty() } else { Shifts::LEFT_SHIFT };
        Self { scancode, shifts, character }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ascii_character_has_a_key_that_types_it() {
        for character in b' '..=b'~' {
            let key = Key::typing(character);
            assert_eq!(Key::at(key.scancode, key.shifts).character, character);
        }
        assert_eq!([b'a', b'1', b' ', b'\r'].map(|c| Key::typing(c).scancode), [32, 1, 64, 68]);
    }
}
