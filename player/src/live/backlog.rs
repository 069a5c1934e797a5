//! Keeps a sound device's queue neither dry nor long. Its clock is not the shell's.

use crate::source::SAMPLE_RATE;

/// The sound kept in hand against a late frame: 60 ms.
const LEAD_SAMPLES: usize = SAMPLE_RATE as usize * 60 / 1000;
/// Beyond this the device has stalled, and more sound would only come late.
const MOST_SAMPLES: usize = 5 * LEAD_SAMPLES;
/// The most by which the frame rate gives way to the sound device's clock.
const MOST_DRIFT: f32 = 0.01;

/// How to add a frame's sound to a queue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backlog {
    /// The samples of silence that go first.
    pub silence: usize,
    /// What to give [`Player::nudge`](super::Player::nudge).
    pub nudge: f32,
}

impl Backlog {
    /// For a queue of so many samples. With `None`, the frame's sound is left out.
    pub fn of(queued: usize) -> Option<Self> {
        let silence = if queued == 0 { LEAD_SAMPLES } else { 0 };
        let excess = (queued.saturating_add(silence)) as f32 / LEAD_SAMPLES as f32 - 1.0;
        (queued <= MOST_SAMPLES).then_some(Self { silence, nudge: excess.min(1.0) * MOST_DRIFT })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dry_queue_is_filled_a_long_one_slows_the_frames_and_a_stalled_one_gets_nothing() {
        assert_eq!(Backlog::of(0), Some(Backlog { silence: LEAD_SAMPLES, nudge: 0.0 }));
        assert_eq!(Backlog::of(3 * LEAD_SAMPLES), Some(Backlog { silence: 0, nudge: MOST_DRIFT }));
        assert_eq!(Backlog::of(MOST_SAMPLES + 1), None);
    }
}
