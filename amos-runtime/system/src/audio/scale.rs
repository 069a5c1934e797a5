//! The periods of ProTracker's notes at each finetune, which MED shares.

use std::sync::LazyLock;

use super::tone::PERIODS;

pub(super) const NOTES: usize = PERIODS.len();
const FINETUNES: usize = 16;
/// The finetune that is a whole semitone flat, and so repeats the plain notes.
const FLATTEST: usize = 8;
/// Where ProTracker's table is one off equal temperament: the finetune, the note and the error.
const SLIPS: [(usize, usize, i16); 9] = [
    (1, 4, -1),
    (1, 22, 1),
    (1, 24, 1),
    (2, 23, 1),
    (4, 9, 1),
    (7, 24, 1),
    (9, 6, -1),
    (9, 26, -1),
    (12, 34, -1),
];

static TABLE: LazyLock<[u16; FINETUNES * NOTES]> = LazyLock::new(|| {
    std::array::from_fn(|index| match (index / NOTES, index % NOTES) {
        (0, note) => PERIODS[note],
        (FLATTEST, note @ 1..) => PERIODS[note - 1],
        (finetune, note) => {
            let eighths = (8 * note + (finetune + FLATTEST) % FINETUNES) as f64 - FLATTEST as f64;
            let even = libm::round(f64::from(PERIODS[0]) * libm::exp2(-eighths / 96.0)) as u16;
            let slip = SLIPS.iter().find(|slip| (slip.0, slip.1) == (finetune, note));
            even.saturating_add_signed(slip.map_or(0, |slip| slip.2))
        }
    })
});

/// The notes of one finetune, from the lowest.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scale {
    pub(super) finetune: u8,
}

impl Scale {
    /// Its periods, and those of the finetunes after it, into which a high arpeggio strays.
    pub(super) fn onward(self) -> &'static [u16] {
        &TABLE[NOTES * usize::from(self.finetune)..]
    }

    /// The period of a note that a pattern gives without finetune.
    pub(super) fn tune(self, period: u16) -> u16 {
        self.onward()[Self::default().note_at(period)]
    }

    /// The period of the nearest note that is no lower than `period`.
    pub(super) fn snap(self, period: u16) -> u16 {
        self.onward()[self.note_at(period)]
    }

    fn note_at(self, period: u16) -> usize {
        self.onward()[..NOTES - 1].partition_point(|&note| note > period)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finetunes_give_protracker_s_periods() {
        let tuned = |period| [0, 1, 7, 8, 15].map(|finetune| Scale { finetune }.tune(period));
        assert_eq!(tuned(856), [856, 850, 814, 907, 862]);
        assert_eq!(tuned(214), [214, 213, 204, 226, 216]);
        assert_eq!(tuned(113), [113, 113, 108, 120, 114]);
    }
}
