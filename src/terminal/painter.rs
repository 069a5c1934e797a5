//! Turns a grid of cells into the few bytes that bring a terminal up to date.

use art::Cell;
use player::live::TextScene;
use unicode_width::UnicodeWidthChar;

use super::ink::{Depth, Ink};

/// A terminal that knows these shows all that lies between them at once.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";
/// A glow changes nearly every cell in every frame, mostly by too little to see.
const GLOW_SLACK: u8 = 3;

#[derive(Clone, Copy)]
struct Mark {
    /// `None` is the right half of a wide character.
    character: Option<char>,
    colour: Ink,
    background: Ink,
}

pub struct Painter {
    depth: Depth,
    /// What the terminal shows. It is empty when that is not known.
    shown: Vec<Option<Mark>>,
    columns: usize,
    bytes: Vec<u8>,
    cursor: Option<[usize; 2]>,
    colour: Option<Ink>,
    background: Option<Ink>,
}

impl Painter {
    /// Its first scene is painted whole.
    pub fn new(depth: Depth) -> Self {
        let (shown, bytes) = Default::default();
        Self { depth, shown, columns: 0, bytes, cursor: None, colour: None, background: None }
    }

    /// What to write to change the last scene into this one.
    pub fn paint(&mut self, scene: &TextScene) -> &[u8] {
        if (self.columns, self.shown.len()) != (scene.columns, scene.cells.len()) {
            (self.columns, self.shown) = (scene.columns, vec![None; scene.cells.len()]);
        }
        let slack = if scene.is_exact { 0 } else { GLOW_SLACK };
        BEGIN_FRAME.clone_into(&mut self.bytes);
        for (y, row) in scene.cells.chunks(scene.columns).enumerate() {
            let mut is_covered = false;
            for (x, cell) in row.iter().enumerate() {
                let (character, width) = safe_character(&row[x..]);
                let mark = Mark {
                    character: Some(character).filter(|_| !is_covered),
                    colour: self.depth.ink(cell.colour),
                    background: self.depth.ink(cell.background),
                };
                is_covered = width == 2;
                let shown = &mut self.shown[y * scene.columns + x];
                if !shown.is_some_and(|shown| shown.looks_like(mark, slack)) {
                    *shown = Some(mark);
                    self.put([x, y], mark, width, slack);
                }
            }
        }
        if self.bytes == BEGIN_FRAME {
            return &[];
        }
        self.bytes.extend(END_FRAME);
        &self.bytes
    }

    fn put(&mut self, [x, y]: [usize; 2], mark: Mark, width: usize, slack: u8) {
        let Some(character) = mark.character else {
            return;
        };
        match self.cursor {
            Some(cursor) if cursor == [x, y] => {}
            Some([_, row]) if row == y => self.command(&[x + 1], b'G'),
            _ => self.command(&[y + 1, x + 1], b'H'),
        }
        let (mut numbers, mut count) = ([0; 10], 0);
        let colour = (character != ' ').then_some((38, mark.colour, &mut self.colour));
        for (layer, ink, pen) in
            colour.into_iter().chain([(48, mark.background, &mut self.background)])
        {
            if pen.is_some_and(|pen| pen.is_near(ink, slack / 2)) {
                continue;
            }
            *pen = Some(ink);
            let choice: &[u8] = match ink {
                Ink::Rgb([red, green, blue]) => &[layer, 2, red, green, blue],
                Ink::Index(index) => &[layer, 5, index],
            };
            for &number in choice {
                numbers[count] = number.into();
                count += 1;
            }
        }
        if count > 0 {
            self.command(&numbers[..count], b'm');
        }
        self.bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
        self.cursor = Some([x + width, y]);
    }

    fn command(&mut self, numbers: &[usize], letter: u8) {
        self.bytes.extend(b"\x1b[");
        for &number in numbers {
            self.bytes.extend(itoa::Buffer::new().format(number).as_bytes());
            self.bytes.push(b';');
        }
        self.bytes.pop();
        self.bytes.push(letter);
    }
}

impl Mark {
    fn looks_like(self, other: Self, slack: u8) -> bool {
        self.character == other.character
            && self.background.is_near(other.background, slack)
            && (self.character == Some(' ') || self.colour.is_near(other.colour, slack))
    }
}

/// The first cell's character and its width. Whatever could drive the terminal, or would not fill
/// exactly its place, gives way to a question mark.
fn safe_character(cells: &[Cell]) -> (char, usize) {
    let Some(character) = cells[0].character else {
        return (' ', 1);
    };
    let has_room = cells.get(1).is_some_and(|next| next.character.is_none());
    match character.width() {
        Some(1) if !matches!(character, '\u{2028}' | '\u{2029}') => (character, 1),
        Some(2) if has_room => (character, 2),
        _ => ('?', 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An underscore stands for the right half of a wide character.
    fn cells(text: &str, colour: [u8; 3]) -> Vec<Cell> {
        let cell = |character| Cell {
            character: Some(character).filter(|&character| character != '_'),
            colour,
            background: [0, 9, 0],
        };
        text.chars().map(cell).collect()
    }

    fn paint(painter: &mut Painter, cells: &[Cell], is_exact: bool) -> String {
        let bytes = painter.paint(&TextScene { columns: 4, cells, is_exact });
        String::from_utf8(bytes.to_vec()).unwrap()
    }

    #[test]
    fn only_what_changed_is_written() {
        let mut painter = Painter::new(Depth::TrueColour);
        paint(&mut painter, &cells("abcdefgh", [9; 3]), true);
        assert_eq!(paint(&mut painter, &cells("abcdefgh", [9; 3]), true), "");
        let change = paint(&mut painter, &cells("aXcYefgh", [9; 3]), true);
        assert_eq!(change, "\x1b[?2026h\x1b[1;2HX\x1b[4GY\x1b[?2026l");
    }

    #[test]
    fn a_glow_may_lag_a_little_but_does_not_drift() {
        let mut painter = Painter::new(Depth::TrueColour);
        let mut is_written =
            |level, is_exact| !paint(&mut painter, &cells("abcd", [level; 3]), is_exact).is_empty();
        assert_eq!([10, 12, 14].map(|level| is_written(level, false)), [true, false, true]);
        assert!(is_written(15, true));
    }

    #[test]
    fn any_text_stays_text_and_in_its_place() {
        let (mut painter, mut terminal) = (
            Painter::new(Depth::Indexed),
            vt100::Parser::new(1.try_into().unwrap(), 4.try_into().unwrap(), 0),
        );
        for (text, shown) in [
            ("\x1b\u{9b}\u{202e}\u{301}", "????"),
            ("雨_ｱb", "雨ｱb"),
            ("a雨_b", "a雨b"),
            ("雨a_雨", "?a ?"),
            ("雨_雨_", "雨雨"),
            ("x_雨_", "x 雨"),
        ] {
            terminal.process(paint(&mut painter, &cells(text, [255; 3]), true).as_bytes());
            assert_eq!(terminal.screen().contents(), shown);
        }
    }
}
