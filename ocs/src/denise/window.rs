//! The left and right edges of the display window.

use std::ops::Range;

/// An edge that the beam never meets.
const NEVER: u16 = u16::MAX;

/// A flip-flop that one position sets and another clears. It keeps its state from line to line, so
/// a right edge beyond the end of the line leaves no border at all.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    left: u16,
    right: u16,
    open: bool,
}

impl Default for Window {
    fn default() -> Self {
        Self { left: NEVER, right: NEVER, open: false }
    }
}

impl Window {
    pub fn set_start(&mut self, diwstrt: u16) {
        self.left = edge(diwstrt & 0xFF);
    }

    pub fn set_stop(&mut self, diwstop: u16) {
        self.right = edge(diwstop & 0xFF | 0x100);
    }

    /// Its two edges, and 1 if it is open.
    #[inline]
    pub fn state(self) -> [u16; 3] {
        [self.left, self.right, self.open.into()]
    }

    /// Moves `x` to the end of the next span before `end` in which the window is open, or to `end`
    /// if there is none.
    #[inline]
    pub fn next_opening(&mut self, x: &mut u16, end: u16) -> Option<Range<u16>> {
        let from = *x;
        if from >= end {
            return None;
        }
        *x = end;
        let start = if self.open { from } else { self.left };
        if !(from..end).contains(&start) {
            return None;
        }
        self.open = !(start..end).contains(&self.right);
        if !self.open {
            *x = self.right;
        }
        Some(start..*x)
    }
}

/// The pixel at which Denise's horizontal counter has this value.
fn edge(counter: u16) -> u16 {
    if (2..=0x1C7).contains(&counter) { counter - 1 } else { NEVER }
}
