//! A text window's place and settings.

use std::ops::Range;

use amos_vm::{ErrorCode, Result, require, within_or};

use crate::glyphs::{CELL, GLYPHS, Glyph};

const UNDERSCORE_CURSOR: Glyph = [0, 0, 0, 0, 0, 0, 0xFF, 0xFF];

pub(super) type Font = [Glyph; 256];

/// A rectangle of characters. It starts on a byte, but on any line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// In bytes.
    pub left: usize,
    /// In lines.
    pub top: usize,
    pub columns: usize,
    pub rows: usize,
}

impl Area {
    pub(crate) fn bytes(&self) -> Range<usize> {
        self.left..self.left + self.columns
    }

    pub(crate) fn lines(&self) -> Range<usize> {
        self.top..self.top + self.rows * CELL
    }

    pub(super) fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let (left, top) = (self.left + columns.start, self.top + rows.start * CELL);
        Self { left, top, columns: columns.len(), rows: rows.len() }
    }

    pub(super) fn row(&self, row: usize) -> Self {
        self.part(0..self.columns, row..row + 1)
    }
}

/// How a character is combined with what is on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Combine {
    #[default]
    Replace,
    Or,
    Xor,
    And,
    Ignore,
}

/// Which pixels of a character keep their colour. The others count as colour 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Parts {
    #[default]
    Both,
    Paper,
    Pen,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub(super) pen: u8,
    pub(super) paper: u8,
    /// Whether `pen` and `paper` have changed places.
    pub(super) is_inverse: bool,
    pub(super) is_shaded: bool,
    pub(super) is_underlined: bool,
    pub(super) combine: Combine,
    pub(super) parts: Parts,
    /// A bit for each plane that is left alone.
    pub(super) skipped_planes: u8,
}

impl Style {
    pub(super) fn plain(pen: u8, paper: u8) -> Self {
        Self { pen, paper, ..Self::default() }
    }

    pub(super) fn set_inverse(&mut self, is_inverse: bool) {
        if std::mem::replace(&mut self.is_inverse, is_inverse) != is_inverse {
            std::mem::swap(&mut self.pen, &mut self.paper);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub(crate) is_on: bool,
    pub(super) colour: u8,
    pub(crate) shape: Glyph,
}

/// How much of an escape sequence has been printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Escape {
    #[default]
    None,
    Started,
    Letter(u8),
}

#[derive(Clone, Debug)]
pub struct Window {
    pub number: u16,
    /// With the border.
    pub(super) outer: Area,
    /// Without it.
    pub area: Area,
    /// The cursor's column and row, always within `area`.
    pub x: usize,
    pub y: usize,
    pub(super) style: Style,
    /// Characters of its own, in the place of the built-in ones.
    pub font: Option<std::rc::Rc<Font>>,
    pub(crate) cursor: Cursor,
    /// From 1; 0 for none.
    pub(super) border: u8,
    pub(super) border_style: Style,
    pub(super) tab: usize,
    pub(super) scrolls: bool,
    /// Whether control codes are printed as characters.
    pub(super) is_graphic: bool,
    pub(super) escape: Escape,
    /// The text of an unfinished `Repeat$`.
    pub(super) repeated: Option<Vec<u8>>,
    pub(super) memorized: (Option<usize>, usize),
    /// Where the text of a `Zone$` or a `Border$` began.
    pub(super) zone_start: (usize, usize),
    pub(super) frame_start: (usize, usize),
}

impl Window {
    /// Window 0 of a new screen.
    pub(super) fn first(area: Area, depth: usize) -> Self {
        let (style, colour) =
            if depth == 1 { (Style::plain(1, 0), 1) } else { (Style::plain(2, 1), 3) };
        Self {
            number: 0,
            outer: area,
            area,
            x: 0,
            y: 0,
            style,
            font: None,
            cursor: Cursor { is_on: true, colour, shape: UNDERSCORE_CURSOR },
            border: 0,
            border_style: style,
            tab: 4,
            scrolls: true,
            is_graphic: false,
            escape: Escape::None,
            repeated: None,
            memorized: (None, 0),
            zone_start: (0, 0),
            frame_start: (0, 0),
        }
    }

    /// A new window that inherits this one's colours and tabs. It has yet to be placed.
    pub(super) fn heir(&self, number: u16, border: u8) -> Self {
        let fresh = Self::first(self.area, 0);
        Self {
            number,
            style: Style::plain(self.style.pen, self.style.paper),
            cursor: Cursor { colour: self.cursor.colour, ..fresh.cursor },
            border,
            border_style: self.border_style,
            tab: self.tab,
            ..fresh
        }
    }

    pub fn glyph(&self, code: u8) -> Glyph {
        self.glyphs()[usize::from(code)]
    }

    pub(super) fn glyphs(&self) -> &Font {
        self.font.as_deref().unwrap_or(&GLYPHS)
    }

    /// The pen and the paper.
    pub fn colours(&self) -> (u8, u8) {
        (self.style.pen, self.style.paper)
    }

    /// The first byte of the window when it is asked for at pixel `x`. Its text starts on a word.
    pub(super) fn left_for(&self, x: u16) -> usize {
        usize::from(x / 16 * 2) + usize::from(self.border != 0)
    }

    /// Moves or resizes the window, if it then fits a screen of so many bytes by so many lines.
    pub(super) fn place(&mut self, mut outer: Area, (row_bytes, height): (usize, usize)) -> Result {
        outer.columns &= !1;
        let margin = usize::from(self.border != 0);
        require(outer.columns.min(outer.rows) > 2 * margin, ErrorCode::TEXT_WINDOW_TOO_SMALL)?;
        require(
            outer.bytes().end <= row_bytes && outer.lines().end <= height,
            ErrorCode::TEXT_WINDOW_TOO_LARGE,
        )?;
        self.outer = outer;
        self.area = outer.part(margin..outer.columns - margin, margin..outer.rows - margin);
        (self.x, self.y) = (self.x.min(self.area.columns - 1), self.y.min(self.area.rows - 1));
        Ok(())
    }

    pub(super) fn locate(&mut self, x: usize, y: usize) -> Result {
        // A program's numbers have been cut to words.
        let inside = |n: usize, count: usize| {
            within_or(ErrorCode::ILLEGAL_TEXT_WINDOW_PARAMETER, (n as i16).into(), ..count)
        };
        (self.x, self.y) = (inside(x, self.area.columns)?, inside(y, self.area.rows)?);
        Ok(())
    }

    /// Up to `count` cells, from the cursor to the end of its row.
    pub(super) fn ahead(&self, count: usize) -> Area {
        let end = self.x.saturating_add(count).min(self.area.columns);
        self.area.part(self.x..end, self.y..self.y + 1)
    }
}
