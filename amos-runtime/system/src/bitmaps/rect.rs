//! Rectangles of pixels.

use amos_vm::{ErrorCode, Result};

/// A rectangle that includes its left and top edges but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// What a keyword says of corners that hold nothing.
    pub const CORNER_RULE: &str =
        "the second corner must be to the right of the first, and below it";

    /// Raises `error` unless it holds something and lies within `bounds`.
    pub fn require_inside(self, bounds: Self, error: ErrorCode) -> Result {
        if self.is_empty() {
            return Err(error.with(Self::CORNER_RULE));
        }
        if self.intersection(bounds) != self {
            let Self { left, top, right, bottom } = self;
            let (width, height) = (bounds.width(), bounds.height());
            return Err(error.with(format_args!(
                "{left},{top} To {right},{bottom} is not inside the screen, which is {width} by {height}"
            )));
        }
        Ok(())
    }

    pub const fn sized(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// Zero if the edges are reversed.
    pub fn width(self) -> i32 {
        self.right.saturating_sub(self.left).max(0)
    }

    /// Zero if the edges are reversed.
    pub fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top).max(0)
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self {
            left: self.left.saturating_add(dx),
            top: self.top.saturating_add(dy),
            right: self.right.saturating_add(dx),
            bottom: self.bottom.saturating_add(dy),
        }
    }

    /// The x and y of each pixel, row by row.
    pub fn points(self) -> impl DoubleEndedIterator<Item = [i32; 2]> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| [x, y]))
    }

    /// How many words of a plane it touches, over all its rows.
    pub fn words(self) -> usize {
        if self.is_empty() {
            return 0;
        }
        (((self.right - 1) >> 4) - (self.left >> 4) + 1) as usize * self.height() as usize
    }
}
