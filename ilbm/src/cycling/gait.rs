//! How far a cycle's colours have moved at each point of its turn.

use super::mix;
use crate::Rgb;

/// The parts into which blending divides a step of [`Gait::Paint`].
const PAINT_LEVELS: usize = 256;
/// Canvas Cycle counts in hundredths of a step.
const CANVAS_LEVELS: usize = 100;
/// Canvas Cycle's circle. It is just short, so a wave never quite reaches its crest.
const CANVAS_TAU: f64 = 6.283_185_2;

/// The way that a cycle goes through its steps. All but the first are Canvas Cycle's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Gait {
    /// Round and round, as in a paint program.
    #[default]
    Paint,
    /// Round and round. It differs only in how blended colours are rounded.
    Steady,
    /// Once round, and then back.
    PingPong,
    /// Half-way round and back, along a sine wave, in the time of one round.
    HalfSine,
    /// All the way round and back, along a sine wave, in the time of one round.
    Sine,
}

impl Gait {
    /// Whether colours turn back, which no range of an IFF file does.
    pub fn swings(self) -> bool {
        !matches!(self, Self::Paint | Self::Steady)
    }

    /// The steps of its rate after which a ring of `cells` repeats.
    pub(super) fn steps_per_turn(self, cells: usize) -> usize {
        if self == Self::PingPong { 2 * cells } else { cells }
    }

    /// The phases in one step.
    pub(super) fn levels(self) -> usize {
        if self == Self::Paint { PAINT_LEVELS } else { CANVAS_LEVELS }
    }

    /// The whole cells that colours have moved at `phase`, and the levels towards the next.
    pub(super) fn shift(self, phase: usize, cells: usize) -> (usize, usize) {
        let (levels, round) = (self.levels() as f64, cells as f64);
        // Floats, as their rounding shows: 1.29 steps are 29 levels past one, and 2.3 are too.
        let steps = phase as f64 / levels;
        let wave = || libm::sin(steps * CANVAS_TAU / round) + 1.0;
        let moved = match self {
            Self::PingPong if steps >= round => 2.0 * round - steps,
            Self::Paint | Self::Steady | Self::PingPong => steps,
            Self::HalfSine => wave() * (round / 4.0),
            Self::Sine => wave() * (round / 2.0),
        };
        (moved as usize % cells, (moved.fract() * levels) as usize)
    }

    /// The colour that is so many levels on from one towards another.
    pub(super) fn blend(self, from: Rgb, to: Rgb, level: usize) -> Rgb {
        match self {
            Self::Paint => mix(from, to, level, PAINT_LEVELS),
            _ => fade(from, to, level, CANVAS_LEVELS),
        }
    }
}

/// The colour `part / whole` of the way from one to another, rounded down as in Canvas Cycle.
pub(super) fn fade(from: Rgb, to: Rgb, part: usize, whole: usize) -> Rgb {
    std::array::from_fn(|gun| {
        ((usize::from(from[gun]) * (whole - part) + usize::from(to[gun]) * part) / whole) as u8
    })
}
