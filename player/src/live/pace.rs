//! Keeps a source's frame rate by the clock, whatever the monitor's.

use std::time::Duration;

use crate::rate::Rate;

/// The longest sleep, so that keys are answered when paused or at a low frame rate.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);
/// After a longer stall than this many frames, time is given up instead of made up.
const MOST_FRAMES_AT_ONCE: u32 = 4;

pub struct Pace {
    period: Duration,
    /// `None` until the clock is first read, so that the time taken to open a source is not made up.
    due: Option<Duration>,
}

impl Pace {
    /// Starts with a frame that is about to be shown.
    pub fn new(rate: Rate) -> Self {
        Self { period: Duration::from_secs_f64(rate.time_of(1)), due: None }
    }

    pub fn time_to_sleep(&self, now: Duration) -> Duration {
        self.due.unwrap_or(now).saturating_sub(now).min(LONGEST_SLEEP)
    }

    /// How many frames have fallen due since the last call.
    pub fn frames_due(&mut self, now: Duration) -> u32 {
        let due = self.due.get_or_insert(now + self.period);
        let mut frames = 0;
        while *due <= now {
            if frames == MOST_FRAMES_AT_ONCE {
                *due = now + self.period;
                break;
            }
            *due += self.period;
            frames += 1;
        }
        frames
    }

    /// Makes the next frame later, or earlier, by `share` of a frame, and at most by a whole one.
    pub fn nudge(&mut self, share: f32) {
        let shift = self.period.mul_f32(share.abs().min(1.0));
        self.due =
            self.due.map(|due| if share < 0.0 { due.saturating_sub(shift) } else { due + shift });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_monitor_gets_fifty_frames_a_second() {
        for hertz in [30, 60, 144] {
            let mut pace = Pace::new(Rate::PAL);
            let refreshes =
                (0..=10 * hertz).map(|refresh| Duration::from_secs(refresh) / hertz as u32);
            assert_eq!(refreshes.map(|now| pace.frames_due(now)).sum::<u32>(), 500, "{hertz} Hz");
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let (mut pace, later) = (Pace::new(Rate::PAL), Duration::from_secs(60));
        assert_eq!(pace.frames_due(Duration::ZERO), 0);
        assert_eq!([pace.frames_due(later), pace.frames_due(later)], [MOST_FRAMES_AT_ONCE, 0]);
    }
}
