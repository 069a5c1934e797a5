//! Moving a panel or an item with the left button.

use super::item::{Flags, Item};
use super::list::List;
use crate::drawing::{Bounds, Painter, Point, Writing};

const DASHES: u16 = 0x00FF;

#[derive(Debug)]
pub(super) struct Drag {
    /// The first entry that moves, and the first after it that stays.
    moved: usize,
    following: usize,
    start: Point,
    size: Point,
    /// The outline's top left corner, and that less the mouse's position.
    at: Point,
    grip: Point,
    limits: Bounds,
}

impl Drag {
    /// Takes hold of an entry, or of its panel if it is the first there, unless that is fixed.
    pub(super) fn start(list: &List, index: usize, mouse: Point, screen: Point) -> Option<Self> {
        let entry = &list.entries[index];
        let panel = list.panels.iter().find(|panel| panel.entries.contains(&index))?;
        let (needed, following, size, limits) = if panel.entries.start == index {
            let size = panel.inner.clone().map(|range| range.end - range.start);
            let limits = [0, 1].map(|axis| 1 - size[axis]..screen[axis] + size[axis] - 2);
            (Flags::PANEL_MOVES, panel.entries.end, size, limits)
        } else {
            (Flags::ITEM_MOVES, index + 1, entry.size, panel.inner.clone())
        };
        let grip = [0, 1].map(|axis| entry.at[axis] - mouse[axis]);
        let drag =
            Self { moved: index, following, start: entry.at, size, at: entry.at, grip, limits };
        entry.flags.contains(needed).then_some(drag)
    }

    pub(super) fn follow(&mut self, mouse: Point) {
        self.at = [0, 1].map(|axis| {
            let limits = &self.limits[axis];
            (mouse[axis] + self.grip[axis]).max(limits.start).min(limits.end - self.size[axis])
        });
    }

    /// Draws the outline, or takes it away again.
    pub(super) fn toggle_outline(&self, painter: &mut Painter) {
        let settings = painter.graphics.clone();
        (painter.graphics.writing, painter.graphics.line_pattern) = (Writing::COMPLEMENT, DASHES);
        painter.rectangle(self.at, [0, 1].map(|axis| self.at[axis] + self.size[axis] - 1));
        *painter.graphics = settings;
    }

    /// Moves the child of `parent` for good, and keeps those after it where they were.
    pub(super) fn finish(&self, parent: &mut Item) {
        for (index, sign) in [(self.moved, 1), (self.following, -1)] {
            if let Some(item) = parent.children.get_mut(index) {
                let [x, y] = [0, 1]
                    .map(|axis| item.offset[axis] + sign * (self.at[axis] - self.start[axis]));
                item.place(Some(x), Some(y));
            }
        }
    }
}
