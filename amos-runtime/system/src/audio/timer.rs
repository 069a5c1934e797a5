//! The CIA timer that paces a player. A frame's ticks are all worked out at its vertical blank, and
//! each is heard at its own moment within the frame.

use amiga::Amiga;
use ocs::{Beam, PAULA_HZ};

/// Time is counted in periods of Paula's clock, five of which are one count of the timer.
const FRAME: u32 = PAULA_HZ.div_ceil(50);
const COUNT: u32 = 5;
/// What the timer counts for a tick at one beat a minute, with 24 ticks to a beat.
pub(super) const COUNTS_A_TICK: u32 = PAULA_HZ / 2;
/// What a tick takes of the CPU, and what waiting for Paula adds to one with a row. Estimates.
const TICK_MICROS: usize = 300;
const ROW_MICROS: usize = 1000;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timer {
    /// When it next runs out, from the start of the coming frame.
    due: u32,
}

impl Timer {
    /// Starts now, to run out after `counts`.
    pub(super) fn start(amiga: &Amiga, counts: u32) -> Self {
        let now = u64::from(amiga.clock.beam().clocks()) * u64::from(FRAME)
            / u64::from(Beam::CLOCKS_PER_FRAME);
        Self { due: (now as u32 + COUNT * counts).saturating_sub(FRAME) }
    }

    /// The moment of this frame's next tick, which is to last `counts`. `None` ends the frame.
    pub(super) fn next_tick(&mut self, counts: u32) -> Option<Beam> {
        if self.due >= FRAME {
            self.due -= FRAME;
            return None;
        }
        let clocks = u64::from(self.due) * u64::from(Beam::CLOCKS_PER_FRAME) / u64::from(FRAME);
        self.due += COUNT * counts;
        Some(Beam::from_clocks(clocks as u32))
    }
}

/// Takes the time of a tick's interrupt from the program.
pub(super) fn charge_tick(amiga: &mut Amiga, has_row: bool) {
    amiga.spend(TICK_MICROS + if has_row { ROW_MICROS } else { 0 });
}
