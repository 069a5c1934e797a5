//! The speed of a cycle, as an exact fraction.

use std::time::Duration;

use num_integer::Integer;

const NANOS_PER_SECOND: f64 = 1e9;

/// A whole number of steps in a span of time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rate {
    // In lowest terms, so that equal rates compare equal.
    steps: u32,
    nanos: u64,
}

impl Rate {
    /// `steps` in every `span`. `None` if either is zero, or the span is several centuries.
    pub fn new(steps: u32, span: Duration) -> Option<Self> {
        let nanos = u64::try_from(span.as_nanos()).ok()?;
        (steps > 0 && nanos > 0).then(|| {
            let common = nanos.gcd(&steps.into());
            Self { steps: (u64::from(steps) / common) as u32, nanos: nanos / common }
        })
    }

    /// The rate as a plain number.
    pub fn steps_per_second(self) -> f64 {
        f64::from(self.steps) * NANOS_PER_SECOND / self.nanos as f64
    }

    /// How far `time` is into a turn of `steps`, in `levels` parts of a step.
    pub(super) fn phase(self, time: Duration, steps: usize, levels: usize) -> usize {
        let nanos = u128::from(self.nanos);
        let (taken, rest) = (time.as_nanos() * u128::from(self.steps)).div_rem(&nanos);
        (taken % steps as u128) as usize * levels + (rest * levels as u128 / nanos) as usize
    }

    /// So many parts of a step, which has `levels`, pass in so many frames; in lowest terms.
    pub(super) fn per_frame(self, frame: Duration, levels: usize) -> (u128, u128) {
        let parts = (frame.as_nanos() * u128::from(self.steps)).saturating_mul(levels as u128);
        let common = parts.gcd(&self.nanos.into());
        (parts / common, u128::from(self.nanos) / common)
    }

    /// The fewest frames that hold a whole number of turns of `steps`.
    pub(super) fn period(self, steps: usize, frame: Duration) -> u128 {
        let turn = u128::from(self.nanos) * steps as u128;
        turn / turn.gcd(&(frame.as_nanos() * u128::from(self.steps)))
    }
}
