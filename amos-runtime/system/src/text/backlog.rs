//! Text that is printed but not yet drawn. Most of a long output scrolls away unseen, and never is.

use std::ops::Range;

use super::cells::Direction;
use super::codes::{LINE_FEED, RETURN, TAB};
use super::window::{Escape, Window};
use crate::drawing::Canvas;

/// This bounds its memory.
const MOST_CODES: usize = 1 << 15;

/// Characters side by side.
#[derive(Debug)]
struct Run {
    x: usize,
    /// Its row, had the window never scrolled.
    line: usize,
    codes: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Backlog {
    runs: Vec<Run>,
    codes: Vec<u8>,
    scrolls: usize,
}

impl Backlog {
    /// Whether `text` can join it: that must only write characters and scroll the whole window up.
    pub(crate) fn takes(&self, window: &Window, text: &[u8]) -> bool {
        let is_plain = |&byte: &u8| matches!(byte, TAB | LINE_FEED | RETURN | b' '..);
        self.codes.len() < MOST_CODES
            && window.escape == Escape::None
            && window.repeated.is_none()
            && text.iter().all(is_plain)
    }

    pub(super) fn put(&mut self, window: &Window, codes: &[u8]) {
        let place = self.codes.len()..self.codes.len() + codes.len();
        self.runs.push(Run { x: window.x, line: window.y + self.scrolls, codes: place });
        self.codes.extend(codes);
    }

    pub(super) fn scroll(&mut self) {
        self.scrolls += 1;
    }

    /// Draws what is still in the window, and forgets it all.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, window: &Window) {
        let (scrolls, area) = (std::mem::take(&mut self.scrolls), window.area);
        if scrolls > 0 {
            canvas.scroll_cells(area, Direction::Up(scrolls.min(area.rows)), &window.style);
        }
        for Run { x, line, codes } in self.runs.drain(..) {
            if let Some(y) = line.checked_sub(scrolls) {
                let cells = area.part(x..x + codes.len(), y..y + 1);
                canvas.put_characters(cells, &self.codes[codes], window.glyphs(), &window.style);
            }
        }
        self.codes.clear();
    }
}
