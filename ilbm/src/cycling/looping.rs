//! Finding the length after which all cycles meet, and nudging them until they do.

use std::time::Duration;

use num_integer::Integer;

use super::{Cycle, Cycling, Rate};

/// A change of speed that nobody sees. The shortest loop within it beats a longer, truer one.
const UNNOTICEABLE: f64 = 0.01;
/// An exact loop of up to this length is not worth shortening.
const SHORT: Duration = Duration::from_secs(10);

/// Cycling that repeats without a seam.
#[derive(Debug, Clone, PartialEq)]
pub struct Loop {
    /// The frames after which it repeats.
    pub frames: u32,
    /// The cycles, at the rates that make it so.
    pub cycling: Cycling,
    /// The largest change to a rate, as a fraction of it: 0 if none was needed.
    pub nudge: f64,
}

impl Cycling {
    /// The fewest frames, each lasting `frame`, after which every cycle is exactly at its
    /// start. `None` if that is more than a `u32` holds.
    pub fn period(&self, frame: Duration) -> Option<u32> {
        self.cycles.iter().try_fold(1, |frames: u32, cycle| {
            let own = u32::try_from(cycle.rate.period(cycle.steps_per_turn(), frame)).ok()?;
            u64::from(frames).lcm(&own.into()).try_into().ok()
        })
    }

    /// A loop of at most `max_frames` frames (but at least one), each lasting `frame`.
    ///
    /// Each cycle gets a whole number of turns in the shortest loop that changes no rate by more
    /// than 1%, or failing that in the loop that changes them least. But the rates stay as they
    /// are if the exact [period](Self::period) fits, and is within ten seconds or less than
    /// twice that loop.
    pub fn close_loop(&self, frame: Duration, max_frames: u32) -> Loop {
        let max_frames = max_frames.max(1);
        let (frames, nudge) = self.best_length(frame, max_frames);
        let is_worth_keeping = |&exact: &u32| {
            exact <= max_frames && (frame.saturating_mul(exact) <= SHORT || exact / 2 < frames)
        };
        if let Some(frames) = self.period(frame).filter(is_worth_keeping) {
            return Loop { frames, cycling: self.clone(), nudge: 0.0 };
        }
        let length = frame.saturating_mul(frames);
        Loop { frames, cycling: self.cycles.iter().map(|c| c.fitted_to(length)).collect(), nudge }
    }

    /// The frames of the best nudged loop, and its nudge.
    fn best_length(&self, frame: Duration, max_frames: u32) -> (u32, f64) {
        let mut best = (1, f64::INFINITY);
        for frames in 1..=max_frames {
            let nudge = self.nudge_for(frame.saturating_mul(frames));
            if nudge < best.1 {
                best = (frames, nudge);
            } else if best.1 <= UNNOTICEABLE {
                break;
            }
        }
        best
    }

    fn nudge_for(&self, length: Duration) -> f64 {
        let nudges = self.cycles.iter().map(|cycle| {
            let (exact, whole) = cycle.turns_in(length);
            (whole / exact - 1.0).abs()
        });
        nudges.fold(0.0, f64::max)
    }
}

impl Cycle {
    /// The turns made in `length`, and the nearest whole number that still moves.
    fn turns_in(&self, length: Duration) -> (f64, f64) {
        let exact = length.as_secs_f64() / self.seconds_per_turn();
        (exact, exact.round().max(1.0))
    }

    fn fitted_to(&self, length: Duration) -> Self {
        let steps = self.steps_per_turn() as u32;
        let turns = (self.turns_in(length).1 as u32).min(u32::MAX / steps);
        Self { rate: Rate::new(turns * steps, length).unwrap_or(self.rate), ..self.clone() }
    }
}
