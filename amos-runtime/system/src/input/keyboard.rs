//! Held keys, the type-ahead buffer, auto-repeat and function-key macros.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Key, Shifts, Switches};

const BUFFER_KEYS: usize = 31;
const FUNCTION_KEYS: RangeInclusive<u8> = 0x50..=0x59;
const MODIFIER_KEYS: RangeInclusive<u8> = 0x60..=0x67;
const SCANCODE_MASK: u8 = 0x7F;
/// F1 to F10 with the left Amiga key, then with the right.
pub const MACRO_KEYS: usize = 20;
const MACRO_LENGTH: usize = 22;
/// In the text of `Put Key`, this is followed by the shifts, the scan code and the character.
pub const SCANCODE_FOLLOWS: u8 = 1;
/// In the text of `Put Key`, these enclose a remark.
const REMARK: u8 = b'\'';

#[derive(Debug)]
pub struct Keyboard {
    keys: Switches,
    buffer: VecDeque<Key>,
    /// The held key that will repeat, and the frames until it does.
    repeating: Option<(Key, u32)>,
    /// Frames before the first repeat, and between later ones.
    pub repeat_frames: (u32, u32),
    macros: [Vec<u8>; MACRO_KEYS],
    /// What `Scancode` and `Scanshift` report: the last key that `Inkey$` took.
    pub taken: Key,
    /// The last key pressed, until the menus have looked at it.
    pub shortcut: Option<Key>,
    /// What `Input$` has gathered so far.
    pub gathered: Vec<u8>,
    /// The last scan code sent to the computer, with bit 7 set for a release.
    pub(super) last_sent: u8,
    /// Whether the program has asked about the keyboard yet.
    pub was_read: bool,
    /// Set by Ctrl-C, for the interpreter to clear.
    pub break_pressed: bool,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self {
            keys: Switches::default(),
            buffer: VecDeque::new(),
            repeating: None,
            repeat_frames: (25, 2),
            macros: Default::default(),
            taken: Key::default(),
            shortcut: None,
            gathered: Vec::new(),
            last_sent: u8::MAX,
            was_read: false,
            break_pressed: false,
        }
    }
}

impl Keyboard {
    pub(super) fn press(&mut self, mut key: Key) {
        key.scancode &= SCANCODE_MASK;
        self.keys.set(self.keys.held | 1 << key.scancode);
        self.last_sent = key.scancode;
        if !MODIFIER_KEYS.contains(&key.scancode) {
            key.shifts |= shifts_among(self.keys.held);
            self.repeating = Some((key, self.repeat_frames.0));
            self.strike(key);
        }
    }

    pub(super) fn release(&mut self, scancode: u8) {
        let scancode = scancode & SCANCODE_MASK;
        self.keys.set(self.keys.held & !(1 << scancode));
        self.last_sent = scancode | !SCANCODE_MASK;
        self.repeating.take_if(|(key, _)| key.scancode == scancode);
    }

    pub(super) fn vertical_blank(&mut self) {
        self.keys.vertical_blank();
        match &mut self.repeating {
            Some((key, frames @ 0)) => {
                *frames = self.repeat_frames.1.saturating_sub(1);
                let key = *key;
                self.strike(key);
            }
            Some((_, frames)) => *frames -= 1,
            None => {}
        }
    }

    fn strike(&mut self, key: Key) {
        if key.shifts.contains(Shifts::CONTROL) && key.character.eq_ignore_ascii_case(&b'c') {
            self.break_pressed = true;
        } else if let Some(text) = self.macro_of(key) {
            self.put(&text);
        } else {
            self.shortcut = Some(key);
            self.push(key);
        }
    }

    fn macro_of(&self, key: Key) -> Option<Vec<u8>> {
        let amiga_keys = [Shifts::LEFT_AMIGA, Shifts::RIGHT_AMIGA];
        let set = amiga_keys.iter().position(|&amiga| key.shifts.contains(amiga))?;
        let number = FUNCTION_KEYS.into_iter().position(|code| code == key.scancode)?;
        let text = &self.macros[set * FUNCTION_KEYS.len() + number];
        (!text.is_empty()).then(|| text.clone())
    }

    fn push(&mut self, key: Key) {
        if self.buffer.len() < BUFFER_KEYS {
            self.buffer.push_back(key);
        }
    }

    /// Takes the oldest key from the buffer.
    pub fn take(&mut self) -> Option<Key> {
        self.was_read = true;
        self.buffer.pop_front()
    }

    /// The last key in the buffer, which stays there.
    pub(crate) fn newest(&mut self) -> Option<Key> {
        self.was_read = true;
        self.buffer.back().copied()
    }

    /// Whether no key is waiting, and none will come by itself.
    pub fn is_quiet(&self) -> bool {
        self.buffer.is_empty() && self.repeating.is_none()
    }

    pub fn clear(&mut self) {
        self.buffer.clear();
    }

    pub fn is_down(&mut self, scancode: u8) -> bool {
        self.was_read = true;
        self.keys.closed() >> (scancode & SCANCODE_MASK) & 1 != 0
    }

    pub fn shifts(&self) -> Shifts {
        shifts_among(self.keys.closed())
    }

    /// Adds `text` to the buffer as if it had been typed.
    pub fn put(&mut self, text: &[u8]) {
        let mut bytes = text.iter().copied();
        while let Some(character @ 1..) = bytes.next() {
            match character {
                REMARK => _ = bytes.find(|&byte| byte == REMARK),
                SCANCODE_FOLLOWS => {
                    let [shifts, scancode, character] = [(); 3].map(|()| bytes.next().unwrap_or(0));
                    let shifts = Shifts::from_bits_retain(shifts);
                    self.push(Key { scancode, shifts, character });
                }
                _ => self.push(Key { character, ..Key::default() }),
            }
        }
    }

    /// Defines what macro key `index` types. A backquote stands for Return.
    pub fn set_macro(&mut self, index: usize, text: &[u8]) {
        let keys = text.iter().map(|&byte| if byte == b'`' { b'\r' } else { byte });
        self.macros[index] = keys.take(MACRO_LENGTH).collect();
    }

    /// The definition of macro key `index`, made printable.
    pub fn macro_text(&self, index: usize) -> Vec<u8> {
        let printable = |&byte| match byte {
            b'\r' => Some(b'`'),
            REMARK => None,
            ..b' ' => Some(b'.'),
            _ => Some(byte),
        };
        self.macros[index].iter().filter_map(printable).collect()
    }
}

fn shifts_among(keys: u128) -> Shifts {
    Shifts::from_bits_retain((keys >> MODIFIER_KEYS.start()) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(keyboard: &mut Keyboard) -> Vec<u8> {
        std::iter::from_fn(|| keyboard.take()).map(|key| key.character).collect()
    }

    #[test]
    fn a_held_key_repeats_after_the_delay() {
        let mut keyboard = Keyboard { repeat_frames: (10, 5), ..Keyboard::default() };
        keyboard.press(Key::typing(b'a'));
        let frames: Vec<_> = (0..21)
            .filter(|_| {
                keyboard.vertical_blank();
                keyboard.take().is_some()
            })
            .collect();
        assert_eq!(frames, [0, 10, 15, 20]);
    }

    #[test]
    fn control_c_is_a_break_and_not_a_key() {
        let mut keyboard = Keyboard::default();
        keyboard.press(Key::at(0x63, Shifts::empty()));
        keyboard.press(Key::typing(b'c'));
        assert!(keyboard.break_pressed);
        assert_eq!(keyboard.shifts(), Shifts::CONTROL);
        assert_eq!(keyboard.take(), None);
    }

    #[test]
    fn amiga_and_a_function_key_types_its_macro_without_remarks() {
        let mut keyboard = Keyboard::default();
        keyboard.set_macro(11, b"a'note'b`");
        keyboard.press(Key::at(0x51, Shifts::RIGHT_AMIGA));
        assert_eq!(typed(&mut keyboard), b"ab\r");
    }
}
