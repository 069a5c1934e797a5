//! Colour cycling: the palette at any time, and loops without a seam.
//!
//! Everything is a function of the time alone, which is counted in whole numbers, so nothing drifts.
//!
//! ```
//! use std::time::Duration;
//! use iff_ilbm::cycling::{Cycle, Cycling, Direction, Motion, Rate};
//!
//! let ten_a_second = Rate::new(10, Duration::from_secs(1)).unwrap();
//! let cycling = Cycling::from_iter(Cycle::of_registers(1..=3, ten_a_second, Direction::Up));
//!
//! let mut palette = [[0; 3], [1; 3], [2; 3], [3; 3]];
//! cycling.apply(&mut palette, Duration::from_millis(100), Motion::Stepped);
//! assert_eq!(palette, [[0; 3], [3; 3], [1; 3], [2; 3]]);
//!
//! // At 50 frames a second, it repeats after 15 frames.
//! assert_eq!(cycling.period(Duration::from_millis(20)), Some(15));
//! ```

mod day;
mod gait;
mod looping;
mod rate;
mod timetable;

use std::ops::RangeInclusive;
use std::time::Duration;

pub use day::Day;
pub use gait::Gait;
pub use looping::Loop;
pub use rate::Rate;
pub use timetable::Timetable;

use crate::Rgb;

/// One place in a [`Cycle`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    /// A colour register, which shows the colours that pass through.
    Register(u8),
    /// A colour that starts outside the palette.
    Colour(Rgb),
    /// A colour on the way from the nearest other cell before it to the nearest after it.
    Shade,
}

/// The way that colours move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// Each to the next higher cell.
    Up,
    /// Each to the next lower cell.
    Down,
}

impl Direction {
    /// [`Self::Down`] if `reverse`, else [`Self::Up`].
    pub fn down_if(reverse: bool) -> Self {
        if reverse { Self::Down } else { Self::Up }
    }
}

/// What happens between two steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Motion {
    /// Nothing, as on the Amiga.
    #[default]
    Stepped,
    /// Each colour fades into the next.
    Blended,
}

/// A ring of cells whose colours move on at a rate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cycle {
    cells: Vec<Cell>,
    rate: Rate,
    direction: Direction,
    gait: Gait,
}

impl Cycle {
    /// The most cells in a cycle.
    pub const MAX_CELLS: usize = 256;

    /// `None` unless there are 2 to [`Self::MAX_CELLS`] cells, with a register among them.
    pub fn new(cells: Vec<Cell>, rate: Rate, direction: Direction) -> Option<Self> {
        let cycle = Self { cells, rate, direction, gait: Gait::Paint };
        let can_move = (2..=Self::MAX_CELLS).contains(&cycle.cells.len());
        (can_move && cycle.registers().next().is_some()).then_some(cycle)
    }

    /// A cycle of neighbouring registers; `None` unless there are two or more.
    pub fn of_registers(
        registers: RangeInclusive<u8>,
        rate: Rate,
        direction: Direction,
    ) -> Option<Self> {
        Self::new(registers.map(Cell::Register).collect(), rate, direction)
    }

    /// The same cycle with another gait.
    pub fn with_gait(self, gait: Gait) -> Self {
        Self { gait, ..self }
    }

    /// Its cells, from the lowest.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The registers that it changes.
    pub fn registers(&self) -> impl Iterator<Item = u8> {
        self.cells.iter().filter_map(|cell| match cell {
            Cell::Register(register) => Some(*register),
            _ => None,
        })
    }

    /// How fast it steps.
    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// The way that its colours move.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The way that it goes through its steps.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// The seconds until its movement repeats.
    pub fn seconds_per_turn(&self) -> f64 {
        self.steps_per_turn() as f64 / self.rate.steps_per_second()
    }

    fn steps_per_turn(&self) -> usize {
        self.gait.steps_per_turn(self.cells.len())
    }

    /// The cell whose colour is in `cell` once colours have moved by `shift` cells.
    pub fn origin(&self, cell: usize, shift: usize) -> usize {
        let count = self.cells.len();
        match self.direction {
            Direction::Up => (cell + count - shift % count) % count,
            Direction::Down => (cell + shift) % count,
        }
    }

    /// The cycle without any registers from `count` on, if it still moves.
    pub fn within(mut self, count: usize) -> Option<Self> {
        self.cells.retain(|cell| !matches!(cell, Cell::Register(n) if usize::from(*n) >= count));
        Some(Self::new(self.cells, self.rate, self.direction)?.with_gait(self.gait))
    }

    fn apply(&self, palette: &mut [Rgb], time: Duration, motion: Motion) {
        let colours = self.colours(palette);
        let phase = self.rate.phase(time, self.steps_per_turn(), self.gait.levels());
        let (shift, level) = self.gait.shift(phase, colours.len());
        for (at, cell) in self.cells.iter().enumerate() {
            if let Cell::Register(register) = *cell
                && let Some(colour) = palette.get_mut(usize::from(register))
            {
                *colour = colours[self.origin(at, shift)];
                if motion == Motion::Blended {
                    *colour = self.gait.blend(*colour, colours[self.origin(at, shift + 1)], level);
                }
            }
        }
    }

    /// The colour that starts in each cell.
    pub fn colours(&self, palette: &[Rgb]) -> Vec<Rgb> {
        let known = self.cells.iter().enumerate().filter_map(|(at, cell)| {
            let colour = match *cell {
                Cell::Register(n) => palette.get(usize::from(n)).copied().unwrap_or_default(),
                Cell::Colour(colour) => colour,
                Cell::Shade => return None,
            };
            Some((at, colour))
        });
        let count = self.cells.len();
        let mut colours = vec![Rgb::default(); count];
        for ((start, from), (end, to)) in known.clone().zip(known.cycle().skip(1)) {
            let distance = (end + count - start - 1) % count + 1;
            for step in 0..distance {
                colours[(start + step) % count] = mix(from, to, step, distance);
            }
        }
        colours
    }
}

/// The colour `part / whole` of the way from one to another.
fn mix(from: Rgb, to: Rgb, part: usize, whole: usize) -> Rgb {
    std::array::from_fn(|gun| {
        let sum = usize::from(from[gun]) * (whole - part) + usize::from(to[gun]) * part;
        ((sum + whole / 2) / whole) as u8
    })
}

/// All the cycles of a picture. Where they overlap, each moves what those before it left.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cycling {
    /// The cycles, in the order in which they apply.
    pub cycles: Vec<Cycle>,
}

impl Cycling {
    /// Turns the palette at the start into the palette at `time`.
    pub fn apply(&self, palette: &mut [Rgb], time: Duration, motion: Motion) {
        for cycle in &self.cycles {
            cycle.apply(palette, time, motion);
        }
    }

    /// Only the cycles that can change one of the registers for which `is_shown` holds.
    pub fn visible(&self, is_shown: impl Fn(u8) -> bool) -> Self {
        let mut matters: [bool; 256] = std::array::from_fn(|register| is_shown(register as u8));
        let mut cycles = Vec::new();
        // A later cycle can carry an earlier one's colours into view.
        for cycle in self.cycles.iter().rev() {
            if cycle.registers().any(|n| matters[usize::from(n)]) {
                for register in cycle.registers() {
                    matters[usize::from(register)] = true;
                }
                cycles.push(cycle.clone());
            }
        }
        cycles.into_iter().rev().collect()
    }
}

impl FromIterator<Cycle> for Cycling {
    fn from_iter<I: IntoIterator<Item = Cycle>>(cycles: I) -> Self {
        Self { cycles: cycles.into_iter().collect() }
    }
}
