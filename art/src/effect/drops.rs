//! Where the drops are, and how often the characters have swapped.

use super::clock::Clock;
use crate::grid::Column;
use crate::random::Random;

/// The average fall at speed 1.
const ROWS_PER_SECOND: f64 = 12.0;
const SWAPS_PER_SECOND: f64 = 2.0;
/// A column's pace and spacing are each 0.6 to 1.4 times the average.
const VARIATION_MIN: f64 = 0.6;
const VARIATION_SPAN: f64 = 0.8;
/// A short loop draws the drops together this far, and past that makes them fall faster.
const TIGHTEST_SQUEEZE: f64 = 0.6;

/// The rain's progress at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) now: Clock,
    /// The clock at the end of a loop, where everything must be back at its start.
    pub(super) lap: Option<Clock>,
    pub(super) spacing: f64,
    pub(super) trail: f64,
}

impl Timing {
    /// The timing of a layer whose drops fall at another pace, and lie further apart.
    pub(super) fn scaled(self, pace: f64, spacing: f64) -> Self {
        let scale =
            |clock: Clock| Clock { travel_per_row: clock.travel_per_row * pace / spacing, ..clock };
        Self {
            now: scale(self.now),
            lap: self.lap.map(scale),
            spacing: self.spacing * spacing,
            ..self
        }
    }
}

/// Where the tails of one column lie.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trail {
    /// The drops that have passed row 0, less the whole ones, so that hours cost no precision.
    phase: f32,
    drops_per_row: f32,
    /// The spacing over the length of the tail.
    steepness: f32,
}

impl Trail {
    /// The light of the tail: 1 at the head, fading with the square to 0 at its end.
    #[inline(always)]
    pub(super) fn fade(self, row: f32) -> f32 {
        let tail = self.left(row);
        tail * tail
    }

    /// How much of the tail has still to pass `row`.
    #[inline(always)]
    fn left(self, row: f32) -> f32 {
        (1.0 - self.gone_past(row) * self.steepness).max(0.0)
    }

    /// How far the last head has fallen past `row`, as a share of the spacing.
    #[inline(always)]
    fn gone_past(self, row: f32) -> f32 {
        let drops = self.drops_past(row);
        drops - drops.floor()
    }

    #[inline(always)]
    fn drops_past(self, row: f32) -> f32 {
        self.phase - row * self.drops_per_row
    }
}

/// The drops of one column at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drops {
    trail: Trail,
    spacing: f32,
    /// The whole drops that have passed row 0, and after how many they repeat.
    passed: f64,
    period: f64,
}

impl Drops {
    pub(super) fn new(column: Column, timing: Timing) -> Self {
        let vary = |random: Random| VARIATION_MIN + VARIATION_SPAN * f64::from(random.unit());
        let gap = vary(column.gap());
        let passed_by =
            |clock: Clock| clock.travel_per_row * ROWS_PER_SECOND * vary(column.pace()) / gap;
        let (mut passed, mut spacing) = (passed_by(timing.now), timing.spacing * gap);
        let mut period = f64::from(u32::MAX);
        if let Some(per_lap) = timing.lap.map(passed_by) {
            period = per_lap.round().max(1.0);
            passed *= period / per_lap;
            spacing *= (per_lap / period).max(TIGHTEST_SQUEEZE);
        }
        passed += f64::from(column.phase().unit());
        let trail = Trail {
            phase: passed.fract() as f32,
            drops_per_row: spacing.recip() as f32,
            steepness: (spacing / (timing.trail * spacing).max(1.0)) as f32,
        };
        Self { trail, spacing: spacing as f32, passed: passed.trunc(), period }
    }

    #[inline(always)]
    pub(super) fn trail(self) -> Trail {
        self.trail
    }

    /// How many rows the last head has fallen past `row`, and how much of its tail is to come.
    #[inline(always)]
    pub(super) fn passing(self, row: f32) -> (f32, f32) {
        (self.trail.gone_past(row) * self.spacing, self.trail.left(row))
    }

    /// Which drop last passed `row`.
    #[inline(always)]
    pub(super) fn number(self, row: f32) -> u32 {
        let number = self.passed + f64::from(self.trail.drops_past(row).floor());
        (number - (number / self.period).floor() * self.period) as u32
    }

    /// The row of the first drop to come in at the top since the start.
    pub(super) fn first_head(self) -> f32 {
        (self.passed as f32 - 1.0 + self.trail.phase) * self.spacing
    }
}

/// The swaps so far, which each cell counts from a moment of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swaps {
    /// The count for a cell that has not yet made the current swap, and for one that has.
    counts: [u32; 2],
    progress: f32,
}

impl Swaps {
    pub(super) fn new(timing: Timing) -> Self {
        let mut swaps = timing.now.travel * SWAPS_PER_SECOND;
        let mut period = f64::from(u32::MAX);
        if let Some(lap) = timing.lap {
            period = (lap.travel * SWAPS_PER_SECOND).round().max(1.0);
            swaps = timing.now.travel / lap.travel * period;
        }
        Self {
            counts: [swaps, swaps + 1.0].map(|count| (count % period) as u32),
            progress: swaps.fract() as f32,
        }
    }

    /// The draw that a cell made at its latest swap.
    #[inline(always)]
    pub(super) fn draw(self, cell: Random) -> Random {
        cell.branch(self.counts[usize::from(self.progress + cell.unit() >= 1.0)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Look;

    fn timing(seconds: f64) -> Timing {
        Timing { now: Clock::at(&Look::default(), seconds), lap: None, spacing: 32.0, trail: 0.5 }
    }

    #[test]
    fn ten_hours_in_a_drop_moves_as_evenly_as_at_the_start() {
        let column = Column::new(0, 0);
        let fall = |from: f64| {
            let [before, after] = [from, from + 0.02].map(|at| Drops::new(column, timing(at)));
            (after.trail.phase - before.trail.phase).rem_euclid(1.0) * after.spacing
        };
        assert!((fall(36_000.0) - fall(0.0)).abs() < 1e-4);
    }

    #[test]
    fn a_cell_swaps_twice_a_second() {
        let cell = Column::new(0, 3).cell(5);
        let draw = |frame| Swaps::new(timing(f64::from(frame) / 50.0)).draw(cell).unit();
        assert_eq!((0..500).filter(|&at| draw(at) != draw(at + 1)).count(), 20);
    }
}
