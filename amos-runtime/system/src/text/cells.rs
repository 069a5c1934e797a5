//! The cursor, clearing and scrolling. All of it works on whole bytes.

use std::ops::Range;

use super::window::{Area, Cursor, Style};
use crate::bitmaps::Bitmap;
use crate::cost;
use crate::drawing::Canvas;
use crate::glyphs::{CELL, Glyph};

/// One cell of every plane.
pub(super) type Cell = [Glyph; Bitmap::MAX_DEPTH];

/// A move by one character, unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub(super) enum Direction {
    /// By so many rows.
    Up(usize),
    Down,
    Left,
    Right,
}

/// All ones if `colour` has a bit in `plane`.
pub(super) fn spread(colour: u8, plane: usize) -> u64 {
    u64::from(colour >> plane & 1).wrapping_neg()
}

impl Canvas<'_> {
    /// Replaces a cell, plane by plane, by what `change` makes of it.
    #[inline]
    fn change_cell(&mut self, cell: Area, mut change: impl FnMut(usize, u64) -> u64) {
        let row_bytes = self.row_bytes;
        let first = cell.top * row_bytes + cell.left;
        for plane in 0..self.depth {
            let Some(bytes) = self.plane(plane).get_mut(first..=first + (CELL - 1) * row_bytes)
            else {
                return;
            };
            let old = u64::from_be_bytes(std::array::from_fn(|y| bytes[y * row_bytes]));
            for (y, byte) in change(plane, old).to_be_bytes().into_iter().enumerate() {
                bytes[y * row_bytes] = byte;
            }
        }
    }

    /// Draws the cursor, and keeps what it covers in `covered`.
    pub(super) fn put_cursor(&mut self, cell: Area, cursor: Cursor, covered: &mut Cell) {
        let shape = u64::from_be_bytes(cursor.shape);
        self.change_cell(cell, |plane, old| {
            covered[plane] = old.to_be_bytes();
            old & !shape | shape & spread(cursor.colour, plane)
        });
        self.charge_cursor();
    }

    pub(crate) fn charge_cursor(&mut self) {
        self.micros += cost::CURSOR_PLANE * self.depth;
    }

    pub(super) fn put_cell(&mut self, cell: Area, content: &Cell) {
        self.change_cell(cell, |plane, _| u64::from_be_bytes(content[plane]));
    }

    /// Calls `change` with the lines of `area`, at their full width, on each plane that `style`
    /// writes.
    fn change_lines(&mut self, area: Area, style: &Style, change: impl Fn(&mut [u8], u8)) {
        let lines = area.lines();
        let bytes = lines.start * self.row_bytes..lines.end.min(self.height) * self.row_bytes;
        for plane in (0..self.depth).filter(|plane| style.skipped_planes >> plane & 1 == 0) {
            if let Some(lines) = self.plane(plane).get_mut(bytes.clone()) {
                change(lines, spread(style.paper, plane) as u8);
            }
        }
        self.charge_cells(area);
    }

    /// For clearing or scrolling them.
    pub(super) fn charge_cells(&mut self, area: Area) {
        self.micros += area.columns * area.lines().len() * self.depth * cost::TEXT_16_BYTES / 16;
    }

    pub(super) fn clear_cells(&mut self, area: Area, style: &Style) {
        let row_bytes = self.row_bytes;
        self.change_lines(area, style, |lines, paper| fill(lines, row_bytes, area.bytes(), paper));
    }

    /// Moves the contents of `area`, and fills the gap with paper.
    pub(super) fn scroll_cells(&mut self, area: Area, direction: Direction, style: &Style) {
        let (row_bytes, bytes) = (self.row_bytes, area.bytes());
        self.change_lines(area, style, |lines, paper| {
            let rows = if let Direction::Up(rows) = direction { rows } else { 1 };
            let step = (rows * CELL * row_bytes).min(lines.len());
            let kept = lines.len() - step;
            let line_starts = || (0..kept).step_by(row_bytes).map(|start| start + bytes.start);
            let move_line =
                |lines: &mut [u8], from, to| lines.copy_within(from..from + bytes.len(), to);
            let is_full_width = bytes.len() == row_bytes;
            match direction {
                Direction::Up(_) if is_full_width => lines.copy_within(step.., 0),
                Direction::Down if is_full_width => lines.copy_within(..kept, step),
                Direction::Up(_) => line_starts().for_each(|at| move_line(lines, at + step, at)),
                Direction::Down => {
                    line_starts().rev().for_each(|at| move_line(lines, at, at + step))
                }
                Direction::Left => {
                    for_each_line(lines, row_bytes, &bytes, |line| line.rotate_left(1))
                }
                Direction::Right => {
                    for_each_line(lines, row_bytes, &bytes, |line| line.rotate_right(1))
                }
            }
            match direction {
                Direction::Up(_) => fill(&mut lines[kept..], row_bytes, bytes.clone(), paper),
                Direction::Down => fill(&mut lines[..step], row_bytes, bytes.clone(), paper),
                Direction::Left => fill(lines, row_bytes, bytes.end - 1..bytes.end, paper),
                Direction::Right => fill(lines, row_bytes, bytes.start..bytes.start + 1, paper),
            }
        });
    }
}

fn for_each_line(
    lines: &mut [u8],
    row_bytes: usize,
    bytes: &Range<usize>,
    change: impl Fn(&mut [u8]),
) {
    lines.chunks_exact_mut(row_bytes).for_each(|line| change(&mut line[bytes.clone()]));
}

fn fill(lines: &mut [u8], row_bytes: usize, bytes: Range<usize>, value: u8) {
    if bytes.len() == row_bytes {
        lines.fill(value);
    } else {
        for_each_line(lines, row_bytes, &bytes, |line| line.fill(value));
    }
}
