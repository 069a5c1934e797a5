//! The cells of the rain, and the chances that make each column and cell its own.

use std::ops::Range;

use crate::random::Random;

/// The x and y of every place in a rectangle.
pub(crate) fn places([width, height]: [usize; 2]) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// One side of a picture, cut into cells that need not be a whole number of pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis {
    pub(crate) pixels: usize,
    pub(crate) cell: f64,
}

impl Axis {
    /// The number of cells, the last of which may be cut short.
    pub(crate) fn cells(self) -> usize {
        ((self.pixels as f64 - 0.5) / self.cell) as usize + 1
    }

    /// The pixels whose centres lie in a cell.
    pub(crate) fn span(self, cell: usize) -> Range<usize> {
        let edge = |cell: usize| ((cell as f64 * self.cell - 0.5).ceil() as usize).min(self.pixels);
        edge(cell)..edge(cell + 1)
    }

    /// The cell whose span holds a pixel.
    pub(crate) fn cell_at(self, pixel: usize) -> usize {
        // Rounding can put a pixel on an edge in either cell, so the span decides.
        let cell = (((pixel as f64 + 0.5) / self.cell) as usize).min(self.cells() - 1);
        let span = self.span(cell);
        cell + usize::from(pixel >= span.end) - usize::from(pixel < span.start)
    }

    /// The cells that hold some pixels.
    pub(crate) fn cells_over(self, pixels: Range<usize>) -> Range<usize> {
        let cell_at = |pixel: usize| self.cell_at(pixel.min(self.pixels - 1));
        cell_at(pixels.start)..cell_at(pixels.end.saturating_sub(1)) + 1
    }

    /// The pixel in the middle of a cell, or the last one if the middle is cut off.
    pub(crate) fn centre(self, cell: usize) -> usize {
        (((cell as f64 + 0.5) * self.cell) as usize).min(self.pixels - 1)
    }
}

/// A column's lower keys are for its drops, pace, gap and phase.
const FIRST_CELL_KEY: u32 = 4;

/// The random values that belong to one column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column(Random);

impl Column {
    pub(crate) fn new(seed: u64, number: usize) -> Self {
        Self(Random::new(seed).branch(number as u32))
    }

    /// How fast it falls.
    pub(crate) fn pace(self) -> Random {
        self.0.branch(1)
    }

    /// How far apart its drops are.
    pub(crate) fn gap(self) -> Random {
        self.0.branch(2)
    }

    /// Where its drops start.
    pub(crate) fn phase(self) -> Random {
        self.0.branch(3)
    }

    /// What one of its drops is like.
    #[inline]
    pub(crate) fn drop(self, number: u32) -> Random {
        self.0.branch(0).branch(number)
    }

    /// When a drop sets out to dissolve the picture, or to write or wipe a message.
    pub(crate) fn errand(self, kind: u32) -> Random {
        self.phase().branch(kind)
    }

    /// What one of its cells shows.
    #[inline]
    pub(crate) fn cell(self, row: usize) -> Random {
        self.0.branch(FIRST_CELL_KEY + row as u32)
    }
}
