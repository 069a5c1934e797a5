//! Register writes that wait for the beam, as those of a timer's interrupt do.

use ocs::{Beam, Register};

use crate::Amiga;

/// The writes that are still to be made in this frame, the earliest first.
pub(crate) type Agenda = std::collections::VecDeque<(Beam, Register, u16)>;

impl Amiga {
    /// Writes a register when the beam reaches a place in this frame.
    pub fn write_at(&mut self, beam: Beam, register: Register, value: u16) {
        let place = self.agenda.partition_point(|&(due, ..)| due <= beam);
        self.agenda.insert(place, (beam, register, value));
    }

    /// Drops the chosen ones of the writes that are still waiting.
    pub fn cancel_writes(&mut self, is_chosen: impl Fn(Register, u16) -> bool) {
        self.agenda.retain(|&(_, register, value)| !is_chosen(register, value));
    }

    pub(crate) fn make_writes_due_by(&mut self, now: Beam) {
        while let Some((due, register, value)) = self.agenda.pop_front_if(|(due, ..)| *due <= now) {
            self.chips.run_to(due);
            self.chips.write(register, value);
        }
    }
}
