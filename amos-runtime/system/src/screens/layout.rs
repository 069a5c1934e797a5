//! Which screen has which lines of the display.
//!
//! Only one screen shows on a line. The copper needs a line to set a screen up, so each screen
//! also claims the line above it, which stays blank.

use std::ops::Range;

use super::{Screen, Screens};

/// The first line on which a screen can be set up, and the line that ends the last one.
pub(super) const LINES: Range<i32> = 25..310;

/// A run of lines that belong to one screen, or to none.
#[derive(Clone, Debug)]
pub(super) struct Band<'a> {
    /// For a screen, the first of these is the blank one.
    pub(super) lines: Range<i32>,
    pub(super) screen: Option<&'a Screen>,
}

impl Screen {
    fn claim(&self) -> Range<i32> {
        let window = self.window();
        window.top - 1..window.bottom
    }
}

impl Screens {
    /// The bands from the first screen down. The last has no screen, and may have no lines.
    pub(super) fn bands(&self) -> Vec<Band<'_>> {
        let visible = self.screens().filter(|screen| !screen.hidden);
        let mut bands: Vec<Band<'_>> = Vec::new();
        let mut line = LINES.start;
        while line < LINES.end {
            let screen = visible.clone().find(|screen| screen.claim().contains(&line));
            let edges =
                visible.clone().flat_map(|screen| [screen.claim().start, screen.claim().end]);
            let next = edges.filter(|&edge| edge > line).fold(LINES.end, i32::min);
            let number = |screen: Option<&Screen>| screen.map(|screen| screen.number);
            match bands.last_mut() {
                Some(last) if number(last.screen) == number(screen) => last.lines.end = next,
                None if screen.is_none() => {}
                _ => bands.push(Band { lines: line..next, screen }),
            }
            line = next;
        }
        // A screen below the display also ends there, which lets rainbows run on to it.
        if bands.is_empty() || visible.clone().any(|screen| screen.claim().end >= LINES.end) {
            bands.push(Band { lines: LINES.end..LINES.end, screen: None });
        }
        bands
    }
}
