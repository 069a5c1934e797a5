//! A cycle as tables and whole numbers, for a player that can only add.

use std::time::Duration;

use super::Cycle;

/// How far a cycle's colours have moved in each frame, without blending.
///
/// Frame `n` is at phase `n * phases / frames`, rounded down and wrapped to [`Self::shifts`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Timetable {
    /// For each phase of one turn, the shift to give to [`Cycle::origin`].
    pub shifts: Vec<u8>,
    /// The phases that pass in [`Self::frames`].
    pub phases: u128,
    /// At least one, and with no factor in common with [`Self::phases`].
    pub frames: u128,
}

impl Cycle {
    /// Its movement, where each frame lasts `frame`.
    pub fn timetable(&self, frame: Duration) -> Timetable {
        // A swing can cross into another cell at any level of a step.
        let per_step = if self.gait.swings() { self.gait.levels() } else { 1 };
        let stride = self.gait.levels() / per_step;
        let shift = |phase| self.gait.shift(phase * stride, self.cells.len()).0 as u8;
        let (phases, frames) = self.rate.per_frame(frame, per_step);
        let shifts = (0..self.steps_per_turn() * per_step).map(shift).collect();
        Timetable { shifts, phases, frames }
    }
}
