//! From notes to periods.

use crate::audio::scale::{NOTES, Scale};

pub(super) const OCTAVE: i32 = 12;
/// No slide goes above this note.
pub(super) const SHORTEST_PERIOD: u16 = 113;

/// How an instrument's notes lie among the three octaves that a tracker has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tuning {
    /// Eighths of a semitone.
    pub(super) finetune: i8,
    /// Semitones that are added to each note.
    pub(super) shift: i32,
}

impl Tuning {
    /// A synthetic instrument begins two octaves lower, and so has five.
    pub(super) const LOW_SHIFT: i32 = -2 * OCTAVE;

    /// The period of a note, from 0. Higher notes than Paula has repeat its top octave.
    pub(super) fn period(self, note: i32) -> u16 {
        let note = (note + self.shift).max(Self::LOW_SHIFT);
        let octave = note.div_euclid(OCTAVE);
        let top = NOTES as i32 / OCTAVE - 1;
        let index = octave.clamp(0, top) * OCTAVE + note.rem_euclid(OCTAVE);
        let scale = Scale { finetune: self.finetune.cast_unsigned() & 0xF };
        scale.onward()[index as usize] << (-octave).max(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_synthetic_instrument_has_five_octaves() {
        let low = Tuning { finetune: 0, shift: Tuning::LOW_SHIFT };
        assert_eq!([0, 11, 24, 59, 60].map(|note| low.period(note)), [3424, 1812, 856, 113, 214]);
    }
}
