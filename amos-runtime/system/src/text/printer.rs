//! Prints to one window, and obeys the codes in the text.

use amos_syntax::latin1;
use amos_vm::{ErrorCode, Result, require, within_or};

use super::backlog::Backlog;
use super::cells::Direction;
use super::codes;
use super::codes::*;
use super::window::{Area, Combine, Escape, Parts, Window};
use crate::drawing::Canvas;
use crate::glyphs::{BLANK_FRAME, FRAMES};

const LONGEST_CENTRED: usize = 510;
const LONGEST_REPEAT: usize = 79;
/// A screen this deep may be in HAM, where AMOS counts 4096 colours.
const HAM_DEPTH: usize = 6;

/// What printing does beyond the window.
#[derive(Debug, Default)]
pub struct Effects {
    /// How many zones the screen has reserved.
    pub zone_count: usize,
    /// Each `Zone$`: its number and its cells.
    pub zones: Vec<(u8, Area)>,
    /// The characters, tabs and line ends, if a console wants them.
    pub transcript: Option<String>,
}

/// The cursor must be off the screen while this works.
pub struct Printer<'a, 'ram> {
    pub(crate) canvas: &'a mut Canvas<'ram>,
    pub(crate) window: &'a mut Window,
    pub(crate) effects: &'a mut Effects,
    /// Gets the text instead of the canvas, which is only charged for it.
    pub(crate) backlog: Option<&'a mut Backlog>,
}

impl Printer<'_, '_> {
    /// Prints Latin-1 text with its control codes. A line ends in 13, 10.
    pub fn print(&mut self, mut text: &[u8]) -> Result {
        while let [first, rest @ ..] = text {
            let (characters, after) = text.split_at(self.plain_characters(text));
            if characters.is_empty() {
                self.accept(*first)?;
                text = rest;
            } else {
                self.transcribe(characters);
                self.put(characters);
                text = after;
            }
        }
        Ok(())
    }

    /// How much of `text`'s start is only characters, and fits the row.
    fn plain_characters(&self, text: &[u8]) -> usize {
        let Window { area, x, escape, repeated, .. } = &*self.window;
        let room = if *escape == Escape::None && repeated.is_none() { area.columns - x } else { 0 };
        text.iter().take(room).take_while(|&&byte| byte >= b' ').count()
    }

    /// Moves the cursor, except along an axis that is `None`.
    pub fn locate(&mut self, x: Option<i32>, y: Option<i32>) -> Result {
        let given = |n: Option<i32>, now| n.map_or(now, |n| usize::from(n as u16));
        self.window.locate(given(x, self.window.x), given(y, self.window.y))
    }

    /// Text that is wider than the window starts at the cursor.
    pub fn centre(&mut self, text: &[u8]) -> Result {
        let text = latin1::until_nul(&text[..text.len().min(LONGEST_CENTRED)]);
        let width = codes::without_sequences(text).count();
        if let Some(spare) = self.window.area.columns.checked_sub(width) {
            self.window.x = spare / 2;
        }
        self.print(text)
    }

    fn accept(&mut self, byte: u8) -> Result {
        if self.window.repeated.is_some() {
            self.gather_repeat(byte);
            return Ok(());
        }
        match std::mem::take(&mut self.window.escape) {
            Escape::Started => self.window.escape = Escape::Letter(byte),
            Escape::Letter(letter) => return self.obey_sequence(letter, byte),
            Escape::None if byte == ESCAPE => self.window.escape = Escape::Started,
            Escape::None => {
                self.transcribe(&[byte]);
                if byte >= b' ' || self.window.is_graphic {
                    self.put(&[byte]);
                } else {
                    self.obey_code(byte);
                }
            }
        }
        Ok(())
    }

    fn transcribe(&mut self, text: &[u8]) {
        if let Some(transcript) = &mut self.effects.transcript {
            let is_text = |byte: &u8| matches!(*byte, TAB | LINE_FEED | b' '..=b'~' | 0xA0..);
            transcript.extend(text.iter().copied().filter(is_text).map(char::from));
        }
    }

    /// At least one character, and no more than the row has room for.
    fn put(&mut self, codes: &[u8]) {
        let window = &mut *self.window;
        if let Some(backlog) = &mut self.backlog {
            backlog.put(window, codes);
            self.canvas.charge_characters(codes.len());
        } else {
            let cells = window.ahead(codes.len());
            self.canvas.put_characters(cells, codes, window.glyphs(), &window.style);
        }
        window.x += codes.len() - 1;
        self.right();
    }

    fn right(&mut self) {
        self.window.x += 1;
        if self.window.x == self.window.area.columns {
            self.window.x = 0;
            self.down();
        }
    }

    fn left(&mut self) {
        if self.window.x == 0 {
            self.window.x = self.window.area.columns;
            self.up();
        }
        self.window.x -= 1;
    }

    fn down(&mut self) {
        match self.window.y + 1 {
            below if below < self.window.area.rows => self.window.y = below,
            _ if self.window.scrolls => self.scroll(self.window.area, Direction::Up(1)),
            _ => self.window.y = 0,
        }
    }

    fn up(&mut self) {
        match self.window.y {
            1.. => self.window.y -= 1,
            _ if self.window.scrolls => self.scroll(self.window.area, Direction::Down),
            _ => self.window.y = self.window.area.rows - 1,
        }
    }

    fn scroll(&mut self, area: Area, direction: Direction) {
        if let Some(backlog) = &mut self.backlog {
            backlog.scroll();
            self.canvas.charge_cells(area);
        } else {
            self.canvas.scroll_cells(area, direction, &self.window.style);
        }
    }

    fn clear(&mut self, area: Area) {
        self.canvas.clear_cells(area, &self.window.style);
    }

    fn obey_code(&mut self, code: u8) {
        let Window { area, x, y, tab, .. } = *self.window;
        let above = area.part(0..area.columns, 0..y + 1);
        let below = area.part(0..area.columns, y..area.rows);
        match code {
            LEFT | BACKSPACE => self.left(),
            RIGHT => self.right(),
            UP => self.up(),
            DOWN | LINE_FEED => self.down(),
            RETURN => self.window.x = 0,
            HOME | FORM_FEED => (self.window.x, self.window.y) = (0, 0),
            TAB => {
                let stop = (x + 1).checked_next_multiple_of(tab);
                self.window.x = stop.filter(|&stop| stop < area.columns).unwrap_or(x);
            }
            CLEAR_TO_END => self.clear(self.window.ahead(area.columns)),
            CLEAR_ROW => self.clear(area.row(y)),
            CLEAR_WINDOW => {
                self.clear(area);
                self.obey_code(HOME);
            }
            SCROLL_ROW_LEFT => self.scroll(area.row(y), Direction::Left),
            SCROLL_ALL_LEFT => self.scroll(area, Direction::Left),
            SCROLL_ROW_RIGHT => self.scroll(area.row(y), Direction::Right),
            SCROLL_ALL_RIGHT => self.scroll(area, Direction::Right),
            SCROLL_BELOW_DOWN => self.scroll(below, Direction::Down),
            SCROLL_ABOVE_DOWN => self.scroll(above, Direction::Down),
            SCROLL_ABOVE_UP => self.scroll(above, Direction::Up(1)),
            SCROLL_BELOW_UP => self.scroll(below, Direction::Up(1)),
            _ => {}
        }
    }

    fn obey_sequence(&mut self, letter: u8, operand: u8) -> Result {
        let value = operand.wrapping_sub(b'0');
        let distance = isize::from(operand) - 128;
        let is_on = value != 0;
        let colour = || checked_colour(value.into(), self.canvas.depth);
        let window = &mut *self.window;
        match letter {
            PAPER | PEN => {
                let colour = colour()?;
                window.style.set_inverse(false);
                *(if letter == PEN { &mut window.style.pen } else { &mut window.style.paper }) =
                    colour;
            }
            CURSOR => window.cursor.is_on = is_on,
            CURSOR_PEN => window.cursor.colour = colour()?,
            INVERSE => window.style.set_inverse(is_on),
            SHADE => window.style.is_shaded = is_on,
            UNDERLINE => window.style.is_underlined = is_on,
            PLANES => window.style.skipped_planes = !value,
            GRAPHIC => window.is_graphic = is_on,
            SCROLL => window.scrolls = is_on,
            WRITING => {
                use Combine::*;
                let style = &mut window.style;
                let combine = [Replace, Or, Xor, And, Ignore].get(usize::from(value & 7));
                let parts =
                    [Parts::Both, Parts::Paper, Parts::Pen].get(usize::from(value >> 3 & 3));
                style.combine = combine.copied().unwrap_or(style.combine);
                style.parts = parts.copied().unwrap_or(style.parts);
            }
            SET_TAB => {
                let tab = value.into();
                require(tab < window.area.columns, ErrorCode::ILLEGAL_TEXT_WINDOW_PARAMETER)?;
                window.tab = tab;
            }
            LOCATE_X => window.locate(value.into(), window.y)?,
            LOCATE_Y => window.locate(window.x, value.into())?,
            MOVE_X => window.locate(window.x.wrapping_add_signed(distance), window.y)?,
            MOVE_Y => window.locate(window.x, window.y.wrapping_add_signed(distance))?,
            MEMORY => match (value, window.memorized) {
                (MEMORIZE_X, _) => window.memorized.0 = Some(window.x),
                (MEMORIZE_Y, _) => window.memorized.1 = window.y,
                (REMEMBER_X, (Some(x), _)) if x < window.area.columns => window.x = x,
                (REMEMBER_Y, (_, y)) if y < window.area.rows => window.y = y,
                _ => {}
            },
            CLEAR_CELLS => self.clear(self.window.ahead(value.into())),
            REPEAT if !is_on => window.repeated = Some(Vec::new()),
            ZONE if !is_on => window.zone_start = (window.x, window.y),
            ZONE => self.close_zone(value)?,
            FRAME if !is_on => window.frame_start = (window.x, window.y),
            FRAME => self.close_frame(value),
            _ => {}
        }
        Ok(())
    }

    /// Keeps the text of a `Repeat$` until its count arrives, and then prints it.
    fn gather_repeat(&mut self, byte: u8) {
        let mut text = self.window.repeated.take().unwrap_or_default();
        if let Some(text) = text.strip_suffix(&codes::sequence(REPEAT, 0)[..2]) {
            return self.repeat(text, byte.saturating_sub(b'0').max(1));
        }
        text.push(byte);
        if text.len() >= LONGEST_REPEAT {
            return self.repeat(&text, 1);
        }
        self.window.repeated = Some(text);
    }

    /// Here a bad control code is passed over, and the text goes on.
    fn repeat(&mut self, text: &[u8], count: u8) {
        (0..count).flat_map(|_| text).for_each(|&byte| _ = self.accept(byte));
    }

    fn close_zone(&mut self, number: u8) -> Result {
        self.left();
        let Window { area, x, y, zone_start: (left, top), .. } = *self.window;
        self.right();
        require(self.effects.zone_count > 0, ErrorCode::NO_ZONES_DEFINED)?;
        let fits = usize::from(number) <= self.effects.zone_count && left <= x && top <= y;
        // An odd error, but AMOS's own.
        require(fits, ErrorCode::OUT_OF_MEMORY)?;
        self.effects.zones.push((number, area.part(left..x + 1, top..y + 1)));
        Ok(())
    }

    /// Walks the cursor once round the text of a `Border$`. At an edge it wraps or scrolls, as
    /// ever.
    fn close_frame(&mut self, style: u8) {
        let Window { x, y, frame_start: (left, top), .. } = *self.window;
        let (Some(width), Some(below)) = (x.checked_sub(left), y.checked_sub(top)) else {
            return;
        };
        let frame = FRAMES.get(usize::from(style & 7).wrapping_sub(1)).unwrap_or(&BLANK_FRAME);
        let counts = [1, width, 1, below + 1, 1, width, 1, below + 1];
        let (onwards, down, back, up) =
            (&[][..], &[LEFT, DOWN][..], &[LEFT, LEFT][..], &[LEFT, UP][..]);
        let moves = [onwards, onwards, down, down, back, back, up, up];
        (self.window.x, self.window.y) = (left, top);
        self.left();
        self.up();
        for ((&piece, count), moves) in frame.iter().zip(counts).zip(moves) {
            for _ in 0..count {
                self.put(&[piece]);
                moves.iter().for_each(|&code| self.obey_code(code));
            }
        }
        (self.window.x, self.window.y) = (x, y);
    }
}

/// `colour` as a pen or a paper on a screen of `depth` planes.
pub fn checked_colour(colour: i32, depth: usize) -> Result<u8> {
    let last = if depth >= HAM_DEPTH { u8::MAX } else { (1 << depth) - 1 };
    within_or(ErrorCode::ILLEGAL_TEXT_WINDOW_PARAMETER, colour, ..=last)
}
