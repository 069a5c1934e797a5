//! How much of the display the open screens can ever take up.

use ocs::Area;

use super::window::Window;
use crate::bitmaps::Rect;
use crate::screens::{Mode, Screen, Screens};

/// Denise's horizontal counter goes no further.
const LAST_STOP: u16 = 0x1C7;

impl Screens {
    /// Each screen's mode and its window in hardware coordinates, hidden or not, as of the next
    /// list. `None` if the program writes that list, or may have poked a screen's record.
    pub fn extents(&self) -> Option<impl Iterator<Item = (Mode, Rect)>> {
        let is_ours = self.copper.manual.is_none() && self.screens().all(|it| it.record.is_none());
        is_ours.then(|| self.screens().map(|screen| (screen.mode, extent(screen))))
    }
}

fn extent(&Screen { mode, logic, requested, shown, .. }: &Screen) -> Rect {
    let mut next = Screen { mode, logic, requested, shown, ..Screen::default() };
    next.settle();
    let (start, stop) = Window::of(&next).registers();
    let [left, right] = match [start & 0xFF, stop & 0xFF | 0x100] {
        // A window that never closes shows whatever is fetched, and that follows the offset.
        [_, stop] if stop > LAST_STOP => [0, Area::RASTER.width.into()],
        edges => edges.map(|x| i32::from(x) - 1),
    };
    Rect { left, right, ..next.window() }
}
