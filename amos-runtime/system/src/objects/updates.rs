//! When the housekeeping redraws bobs and sprites.

use amiga::Clock;

/// What the housekeeping does without being asked.
#[derive(Debug)]
pub struct Updates {
    pub bobs: bool,
    pub sprites: bool,
    /// The least number of frames from one update to the next.
    pub every: u16,
    last_frame: u64,
    /// The last update ran past a vertical blank, which therefore starts none.
    has_overrun: bool,
}

impl Default for Updates {
    fn default() -> Self {
        Self { bobs: true, sprites: true, every: 0, last_frame: 0, has_overrun: false }
    }
}

impl Updates {
    /// Whether there may be an update now.
    pub fn is_due(&mut self, clock: &Clock) -> bool {
        if self.has_overrun {
            self.has_overrun = clock.remaining() <= 0;
            return false;
        }
        clock.frame() - self.last_frame >= self.every.into()
    }

    /// Notes that one has just ended.
    pub fn done(&mut self, clock: &Clock) {
        (self.last_frame, self.has_overrun) = (clock.frame(), clock.remaining() <= 0);
    }
}
