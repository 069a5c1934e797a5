//! Where the children of one item lie on the screen while they are shown.

use std::ops::Range;

use super::item::{Flags, Item, MARGIN, Path, Role};
use crate::drawing::{Bounds, Canvas, Point, between, overlap, point};

/// One item, as it is shown.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) number: u16,
    pub(super) flags: Flags,
    pub(super) at: Point,
    pub(super) size: Point,
}

impl Entry {
    pub(super) fn bounds(&self) -> Bounds {
        [0, 1].map(|axis| self.at[axis]..self.at[axis] + self.size[axis])
    }
}

/// A run of entries that share a frame.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) entries: Range<usize>,
    /// What the entries take up.
    pub(super) inner: Bounds,
    /// With the frame, if there is one.
    pub(super) outer: Bounds,
    /// The ink and the outline of the frame.
    pub(super) frame: Option<(u8, u8)>,
}

#[derive(Debug)]
pub(super) struct List {
    pub(super) parent: Path,
    pub(super) origin: Point,
    pub(super) entries: Vec<Entry>,
    pub(super) panels: Vec<Panel>,
    /// The part of the screen that the panels cover, and its bytes.
    covered: Option<(Bounds, Vec<u8>)>,
}

impl List {
    /// Lays out the children of `item`, and keeps a copy of what they will cover.
    pub(super) fn new(item: &Item, parent: Path, origin: Point, canvas: &mut Canvas) -> Self {
        let screen = [0..canvas.row_bytes as i32 * 8, 0..canvas.height as i32];
        let mut at = origin;
        let entry = |child: &Item| {
            at = point(at[0] + child.offset[0], at[1] + child.offset[1]);
            Entry { number: child.number, flags: child.flags, at, size: child.size }
        };
        let entries: Vec<_> = item.children.iter().map(entry).collect();

        let mut panels: Vec<Panel> = Vec::new();
        for run in item.children.chunk_by(|_, next| !next.flags.contains(Flags::SEPARATE)) {
            let start = panels.last().map_or(0, |panel| panel.entries.end);
            let members = start..start + run.len();
            let inner = entries[members.clone()]
                .iter()
                .map(Entry::bounds)
                .reduce(enclosing)
                .unwrap_or_default();
            let (head, mut outer) = (&run[0], inner.clone());
            let frame =
                head.design(Role::Background).is_none().then_some((head.inks[1], head.inks[2]));
            if frame.is_some() {
                outer = outer.map(|range| range.start - MARGIN..range.end + MARGIN);
                if head.flags & (Flags::FULL_WIDTH | Flags::COLUMN) == Flags::FULL_WIDTH {
                    outer[0] = screen[0].clone();
                }
            }
            panels.push(Panel { entries: members, inner, outer, frame });
        }

        // Like AMOS, keep a pixel more and then whole words: bold or italic text overhangs its
        // item.
        let all =
            panels.iter().map(|panel| panel.outer.clone()).reduce(enclosing).unwrap_or_default();
        let words = between([all[0].start & !15, all[1].start], [all[0].end | 15, all[1].end]);
        let covered = overlap(&words, &screen).map(|bounds| {
            let mut bytes = Vec::new();
            canvas.change_rows(&bounds, |_, _, row| bytes.extend(row.as_flattened()));
            (bounds, bytes)
        });
        Self { parent, origin, entries, panels, covered }
    }

    /// Puts back what the list covered.
    pub(super) fn erase(&self, canvas: &mut Canvas) {
        if let Some((bounds, bytes)) = &self.covered {
            let mut saved = bytes.iter();
            canvas.change_rows(bounds, |_, _, row| {
                row.as_flattened_mut()
                    .iter_mut()
                    .zip(&mut saved)
                    .for_each(|(byte, saved)| *byte = *saved);
            });
        }
    }

    /// The last entry at a pixel. The line just past an entry's far edges counts as its own.
    pub(super) fn entry_at(&self, pixel: Point) -> Option<usize> {
        let covers = |entry: &Entry| {
            (0..2).all(|axis| (0..=entry.size[axis]).contains(&(pixel[axis] - entry.at[axis])))
        };
        self.entries.iter().rposition(covers)
    }

    pub(super) fn path_to(&self, entry: usize) -> Path {
        [&self.parent[..], &[self.entries[entry].number]].concat()
    }
}

fn enclosing(a: Bounds, b: Bounds) -> Bounds {
    [0, 1].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
}
