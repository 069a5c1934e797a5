//! The one-line editor of `Input`.

use crate::input::{Key, Shifts};

/// Text that scrolls sideways within a field of fixed width.
#[derive(Clone, Debug, Default)]
pub struct LineEditor {
    pub text: Vec<u8>,
    /// The index at which the next character goes in.
    pub(crate) caret: usize,
    first_shown: usize,
    longest: usize,
}

impl LineEditor {
    /// The caret starts at the end of `text`.
    pub fn new(mut text: Vec<u8>, longest: usize) -> Self {
        text.truncate(longest);
        Self { caret: text.len(), text, first_shown: 0, longest }
    }

    /// With Shift the arrows move by words and the deleting keys clear the line. With Ctrl or Alt
    /// the arrows go to its ends.
    pub fn press(&mut self, key: Key) {
        let is_shifted = key.shifts.has_shift();
        let to_end = key.shifts.intersects(Shifts::CONTROL | Shifts::LEFT_ALT);
        let length = self.text.len();
        let starts_word = |&at: &usize| {
            self.text[at - 1].is_ascii() && !self.text[at - 1].is_ascii_alphanumeric()
        };
        match key.scancode {
            Key::LEFT if is_shifted => self.caret = (1..self.caret).rfind(starts_word).unwrap_or(0),
            Key::LEFT if to_end => self.caret = 0,
            Key::LEFT => self.caret = self.caret.saturating_sub(1),
            Key::RIGHT if is_shifted => {
                self.caret = (self.caret + 1..length).find(starts_word).unwrap_or(length)
            }
            Key::RIGHT if to_end => self.caret = length,
            Key::RIGHT => self.caret = length.min(self.caret + 1),
            Key::BACKSPACE | Key::DELETE if is_shifted => {
                *self = Self::new(Vec::new(), self.longest)
            }
            Key::BACKSPACE if self.caret > 0 => {
                self.caret -= 1;
                self.text.remove(self.caret);
            }
            Key::DELETE if self.caret < length => _ = self.text.remove(self.caret),
            Key::BACKSPACE | Key::DELETE => {}
            _ if key.character >= b' ' && length < self.longest => {
                self.text.insert(self.caret, key.character);
                self.caret += 1;
            }
            _ => {}
        }
    }

    /// Puts the caret in a column of what is shown.
    pub fn point_at(&mut self, column: usize) {
        self.caret = self.text.len().min(self.first_shown + column);
    }

    /// What a field of `width` characters shows, and the caret's column in it.
    pub fn view(&mut self, width: usize) -> (&[u8], usize) {
        let last_column = width.saturating_sub(1);
        self.first_shown =
            self.first_shown.clamp(self.caret.saturating_sub(last_column), self.caret);
        let shown = &self.text[self.first_shown..];
        (&shown[..shown.len().min(width)], self.caret - self.first_shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_edit_at_the_caret_and_the_view_follows_it() {
        let mut editor = LineEditor::new(b"one two".into(), 9);
        editor.press(Key::at(Key::LEFT, Shifts::LEFT_SHIFT));
        editor.press(Key::at(Key::BACKSPACE, Shifts::empty()));
        editor.press(Key::at(Key::DELETE, Shifts::empty()));
        b"12345".iter().for_each(|&c| editor.press(Key::typing(c)));
        assert_eq!(editor.text, b"one1234wo");
        assert_eq!(editor.view(4), (&b"234w"[..], 3));
    }
}
