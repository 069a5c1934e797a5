//! The text windows of one screen.

use std::ops::Range;

use amos_syntax::latin1;
use amos_vm::{ErrorCode, Result, require};

use super::cells::Cell;
use super::codes::CLEAR_WINDOW;
use super::printer::{Effects, Printer};
use super::window::{Area, Window};
use crate::drawing::Canvas;
use crate::glyphs::{BLANK_FRAME, CELL, FRAMES};

/// The highest border number, which is drawn with spaces.
pub const BLANK_BORDER: u8 = 16;
const LONGEST_TITLE: usize = 79;
/// These bound a screen's memory. Past the second, as on a full Amiga, windows are no longer saved.
const MOST_WINDOWS: usize = 1024;
const MOST_SAVED_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug)]
pub enum Edge {
    Top,
    Bottom,
}

/// A copy of a window's pixels, plane by plane.
#[derive(Debug)]
struct Snapshot {
    row_bytes: usize,
    height: usize,
    bytes: Vec<u8>,
}

#[derive(Debug)]
struct Covered {
    window: Window,
    titles: [Vec<u8>; 2],
    snapshot: Option<Snapshot>,
}

#[derive(Debug)]
pub struct Windows {
    pub current: Window,
    titles: [Vec<u8>; 2],
    under_cursor: Cell,
    /// The others, from back to front.
    behind: Vec<Covered>,
    /// `Wind Save`.
    pub are_saved: bool,
}

/// All that printing changes outside the bitmap.
pub struct Bookmark(Window, Cell);

impl Default for Windows {
    fn default() -> Self {
        Self::new(2, CELL, 1)
    }
}

impl Windows {
    /// Window 0 alone. On a screen too low for one row, its text goes nowhere.
    pub(crate) fn new(row_bytes: usize, height: usize, depth: usize) -> Self {
        let area = Area { left: 0, top: 0, columns: row_bytes, rows: (height / CELL).max(1) };
        Self {
            current: Window::first(area, depth),
            titles: Default::default(),
            under_cursor: Cell::default(),
            behind: Vec::new(),
            are_saved: false,
        }
    }

    pub(crate) fn show_cursor(&mut self, canvas: &mut Canvas) {
        if self.current.cursor.is_on {
            canvas.put_cursor(self.current.ahead(1), self.current.cursor, &mut self.under_cursor);
        }
    }

    pub(crate) fn hide_cursor(&mut self, canvas: &mut Canvas) {
        if self.current.cursor.is_on {
            canvas.put_cell(self.current.ahead(1), &self.under_cursor);
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.current.clone(), self.under_cursor)
    }

    /// Goes back, so that the same can be printed on a second bitmap.
    pub fn return_to(&mut self, Bookmark(window, under_cursor): &Bookmark) {
        (self.current, self.under_cursor) = (window.clone(), *under_cursor);
    }

    /// `Wind Open`: the top left corner is in pixels and the size in characters.
    pub fn open(
        &mut self,
        canvas: &mut Canvas,
        number: u16,
        [x, y, columns, rows]: [u16; 4],
        border: u8,
    ) -> Result {
        let is_taken = self.current.number == number || self.position_of(number).is_some();
        require(!is_taken, ErrorCode::TEXT_WINDOW_ALREADY_OPENED)?;
        require(self.behind.len() < MOST_WINDOWS, ErrorCode::OUT_OF_MEMORY)?;
        let mut window = self.current.heir(number, border);
        let outer = Area {
            left: window.left_for(x),
            top: y.into(),
            columns: columns.into(),
            rows: rows.into(),
        };
        window.place(outer, (canvas.row_bytes, canvas.height))?;
        self.cover_with(canvas, Covered { window, titles: Default::default(), snapshot: None });
        self.redraw(canvas)
    }

    /// `Window`.
    pub fn activate(&mut self, canvas: &mut Canvas, number: u16) -> Result {
        if self.current.number != number {
            let index = self.position_of(number).ok_or(ErrorCode::TEXT_WINDOW_NOT_OPENED)?;
            let chosen = self.behind.remove(index);
            let snapshot = self.cover_with(canvas, chosen);
            self.paste_current(canvas, snapshot, self.current.outer);
        }
        Ok(())
    }

    /// `Wind Close`. Without `Wind Save`, the window leaves a patch of its paper.
    pub fn close(&mut self, canvas: &mut Canvas) -> Result {
        require(self.current.number != 0, ErrorCode::CANNOT_CLOSE_WINDOW_0)?;
        canvas.clear_cells(self.current.outer, &self.current.style);
        self.uncover(canvas);
        if let Some(next) = self.behind.pop() {
            (self.current, self.titles) = (next.window, next.titles);
        }
        Ok(())
    }

    /// Forgets all windows but number 0, and clears that.
    pub(crate) fn clear(&mut self, canvas: &mut Canvas) -> Result {
        if let Some(first) = self.behind.drain(..).find(|covered| covered.window.number == 0) {
            (self.current, self.titles) = (first.window, first.titles);
        }
        self.redraw(canvas)
    }

    /// `Wind Move`. The contents come along only with `Wind Save`.
    pub fn relocate(&mut self, canvas: &mut Canvas, x: u16, y: u16) -> Result {
        let outer = Area { left: self.current.left_for(x), top: y.into(), ..self.current.outer };
        let snapshot = self.replace(canvas, outer)?;
        self.paste_current(canvas, snapshot, outer);
        Ok(())
    }

    /// `Wind Size`. The text that still fits stays only with `Wind Save`.
    pub fn resize(&mut self, canvas: &mut Canvas, columns: u16, rows: u16) -> Result {
        let old = self.current.area;
        let outer = Area { columns: columns.into(), rows: rows.into(), ..self.current.outer };
        let snapshot = self.replace(canvas, outer)?;
        self.redraw(canvas)?;
        let new = self.current.area;
        let kept = new.part(0..old.columns.min(new.columns), 0..old.rows.min(new.rows));
        self.paste_current(canvas, snapshot, kept);
        Ok(())
    }

    /// `Border`. Whatever is `None` stays as it is. A window that was opened without a border
    /// gets one over its outermost cells.
    pub fn set_border(
        &mut self,
        canvas: &mut Canvas,
        number: Option<u8>,
        paper: Option<u8>,
        pen: Option<u8>,
    ) {
        let window = &mut self.current;
        window.border = number.filter(|&number| number != 0).unwrap_or(window.border);
        window.border_style.paper = paper.unwrap_or(window.border_style.paper);
        window.border_style.pen = pen.unwrap_or(window.border_style.pen);
        self.draw_border(canvas);
    }

    pub fn set_title(&mut self, canvas: &mut Canvas, edge: Edge, title: &[u8]) -> Result {
        require(self.current.border != 0, ErrorCode::WINDOW_HAS_NO_BORDER)?;
        self.titles[edge as usize] =
            latin1::until_nul(title).iter().copied().take(LONGEST_TITLE).collect();
        self.draw_border(canvas);
        Ok(())
    }

    fn position_of(&self, number: u16) -> Option<usize> {
        self.behind.iter().position(|covered| covered.window.number == number)
    }

    /// Makes `front` the current window, and hands back its snapshot.
    fn cover_with(&mut self, canvas: &mut Canvas, front: Covered) -> Option<Snapshot> {
        let snapshot = self.snapshot(canvas);
        let window = std::mem::replace(&mut self.current, front.window);
        let titles = std::mem::replace(&mut self.titles, front.titles);
        self.behind.push(Covered { window, titles, snapshot });
        front.snapshot
    }

    /// Takes the current window off the screen and gives it a new place, where it is yet to be
    /// drawn.
    fn replace(&mut self, canvas: &mut Canvas, outer: Area) -> Result<Option<Snapshot>> {
        require(self.current.number != 0, ErrorCode::CANNOT_CLOSE_WINDOW_0)?;
        let mut placed = self.current.clone();
        placed.place(outer, (canvas.row_bytes, canvas.height))?;
        let snapshot = self.snapshot(canvas);
        self.uncover(canvas);
        self.current = placed;
        Ok(snapshot)
    }

    fn redraw(&mut self, canvas: &mut Canvas) -> Result {
        self.draw_border(canvas);
        let effects = &mut Effects::default();
        Printer { canvas, window: &mut self.current, effects, backlog: None }.print(&[CLEAR_WINDOW])
    }

    fn draw_border(&self, canvas: &mut Canvas) {
        let Window { outer, border, border_style, .. } = self.current;
        let frame = match border {
            0 => return,
            BLANK_BORDER => &BLANK_FRAME,
            _ => FRAMES.get(usize::from(border) - 1).unwrap_or(&FRAMES[0]),
        };
        let [top_left, top, top_right, right, bottom_right, bottom, bottom_left, left] = *frame;
        let mut put = |x, y, code| {
            let cell = outer.part(x..x + 1, y..y + 1);
            canvas.put_characters(cell, &[code], self.current.glyphs(), &border_style)
        };
        let edges = [
            (0, [top_left, top, top_right]),
            (outer.rows - 1, [bottom_left, bottom, bottom_right]),
        ];
        for ((y, [first, middle, last]), title) in edges.into_iter().zip(&self.titles) {
            let between = title.iter().copied().chain(std::iter::repeat(middle));
            let between = between.take(outer.columns.saturating_sub(2));
            let codes = [first].into_iter().chain(between).chain([last]);
            codes.enumerate().for_each(|(x, code)| put(x, y, code));
        }
        for y in 1..outer.rows - 1 {
            put(0, y, left);
            put(outer.columns - 1, y, right);
        }
    }

    fn snapshot(&self, canvas: &mut Canvas) -> Option<Snapshot> {
        let saved = self.behind.iter().filter_map(|covered| covered.snapshot.as_ref());
        if !self.are_saved
            || saved.map(|snapshot| snapshot.bytes.len()).sum::<usize>() > MOST_SAVED_BYTES
        {
            return None;
        }
        let outer = self.current.outer;
        let mut bytes = Vec::new();
        canvas.for_bytes(outer.bytes(), outer.lines(), |_, _, line| bytes.extend_from_slice(line));
        Some(Snapshot { row_bytes: outer.columns, height: outer.lines().len(), bytes })
    }

    fn paste_current(&self, canvas: &mut Canvas, snapshot: Option<Snapshot>, part: Area) {
        if let Some(snapshot) = snapshot {
            snapshot.paste(canvas, self.current.outer, part.bytes(), part.lines());
        }
    }

    /// Redraws the saved windows on the lines that the current one takes up.
    fn uncover(&self, canvas: &mut Canvas) {
        let exposed = self.current.outer.lines();
        for Covered { window, snapshot, .. } in &self.behind {
            let lines = window.outer.lines();
            let lines = lines.start.max(exposed.start)..lines.end.min(exposed.end);
            if let Some(snapshot) = snapshot {
                snapshot.paste(canvas, window.outer, window.outer.bytes(), lines);
            }
        }
    }
}

impl Snapshot {
    /// Redraws some bytes of some lines of the screen, as if the snapshot had been taken of
    /// `outer`.
    fn paste(&self, canvas: &mut Canvas, outer: Area, bytes: Range<usize>, lines: Range<usize>) {
        let left = bytes.start - outer.left;
        canvas.for_bytes(bytes, lines, |plane, y, line| {
            let start = (plane * self.height + y - outer.top) * self.row_bytes + left;
            if let Some(saved) = self.bytes.get(start..start + line.len()) {
                line.copy_from_slice(saved);
            }
        });
    }
}
