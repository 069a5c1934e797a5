//! The control codes and escape sequences that `Print` obeys. Most text keywords just print one.

pub(crate) const CLEAR_TO_END: u8 = 7;
pub(crate) const BACKSPACE: u8 = 8;
pub const TAB: u8 = 9;
pub(crate) const LINE_FEED: u8 = 10;
pub(crate) const FORM_FEED: u8 = 12;
pub(crate) const RETURN: u8 = 13;
/// The first of the four codes of `Hscroll`.
pub const SCROLL_ROW_LEFT: u8 = 16;
pub(crate) const SCROLL_ALL_LEFT: u8 = 17;
pub(crate) const SCROLL_ROW_RIGHT: u8 = 18;
pub(crate) const SCROLL_ALL_RIGHT: u8 = 19;
/// The first of the four codes of `Vscroll`. Both "below" and "above" include the cursor's row.
pub const SCROLL_BELOW_DOWN: u8 = 20;
pub(crate) const SCROLL_ABOVE_DOWN: u8 = 21;
pub(crate) const SCROLL_ABOVE_UP: u8 = 22;
pub(crate) const SCROLL_BELOW_UP: u8 = 23;
pub const HOME: u8 = 24;
pub const CLEAR_WINDOW: u8 = 25;
pub const CLEAR_ROW: u8 = 26;
pub const ESCAPE: u8 = 27;
pub const RIGHT: u8 = 28;
pub const LEFT: u8 = 29;
pub const UP: u8 = 30;
pub const DOWN: u8 = 31;

// The letters that follow `ESCAPE`.
pub const PAPER: u8 = b'B';
pub const CURSOR: u8 = b'C';
pub const CURSOR_PEN: u8 = b'D';
pub const FRAME: u8 = b'E';
pub const INVERSE: u8 = b'I';
pub(crate) const PLANES: u8 = b'J';
pub(crate) const GRAPHIC: u8 = b'K';
pub const MEMORY: u8 = b'M';
pub const MOVE_X: u8 = b'N';
pub const MOVE_Y: u8 = b'O';
pub const PEN: u8 = b'P';
pub const CLEAR_CELLS: u8 = b'Q';
pub const REPEAT: u8 = b'R';
pub const SHADE: u8 = b'S';
pub const SET_TAB: u8 = b'T';
pub const UNDERLINE: u8 = b'U';
pub const SCROLL: u8 = b'V';
pub const WRITING: u8 = b'W';
pub const LOCATE_X: u8 = b'X';
pub const LOCATE_Y: u8 = b'Y';
pub const ZONE: u8 = b'Z';

// The values of `MEMORY`.
pub const MEMORIZE_X: u8 = 0;
pub const REMEMBER_X: u8 = 1;
pub const MEMORIZE_Y: u8 = 2;
pub const REMEMBER_Y: u8 = 3;

/// The largest value of a sequence, which is written as a character from "0" up.
pub const LARGEST: u8 = u8::MAX - b'0';

pub const fn sequence(letter: u8, value: u8) -> [u8; 3] {
    [ESCAPE, letter, value.wrapping_add(b'0')]
}

/// A `MOVE_X` or `MOVE_Y`, whose distance is written with 128 added.
pub const fn movement(letter: u8, distance: i8) -> [u8; 3] {
    [ESCAPE, letter, (distance as u8).wrapping_add(128)]
}

/// The bytes of `text` that are not part of an escape sequence.
pub(crate) fn without_sequences(text: &[u8]) -> impl Iterator<Item = u8> {
    let mut bytes = text.iter().copied();
    std::iter::from_fn(move || {
        loop {
            match bytes.next()? {
                ESCAPE => _ = bytes.nth(1),
                byte => return Some(byte),
            }
        }
    })
}
