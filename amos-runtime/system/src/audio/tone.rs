//! A voice's pitch and volume, under the effects that AMOS music shares with tracker modules.

/// The periods of the three octaves of notes that trackers use.
pub(super) const PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, //
    428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226, //
    214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];
const LOWEST: u16 = PERIODS[0];
const HIGHEST: u16 = PERIODS[PERIODS.len() - 1];
/// A vibrato's cycle has this many steps.
pub(super) const VIBRATO_STEPS: u8 = 64;

/// A vibrato's wave, from -255 to 255.
pub(super) fn sine(step: u8) -> i16 {
    let turn = f64::from(step) / f64::from(VIBRATO_STEPS);
    (255.0 * libm::sin(std::f64::consts::TAU * turn)) as i16
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tone {
    pub(super) period: u16,
    pub(super) volume: u8,
    /// The period that a portamento is heading for.
    pub(super) goal: Option<u16>,
    pub(super) vibrato_step: u8,
}

impl Tone {
    /// Moves the period, within the range of the notes.
    pub(super) fn slide(&mut self, change: i16) {
        self.period = self.period.saturating_add_signed(change).clamp(HIGHEST, LOWEST);
    }

    /// Moves the period towards its goal.
    pub(super) fn glide(&mut self, speed: u8) {
        if let Some(goal) = self.goal {
            let speed = u16::from(speed);
            self.period =
                goal.clamp(self.period.saturating_sub(speed), self.period.saturating_add(speed));
            self.goal = self.goal.filter(|&goal| goal != self.period);
        }
    }

    /// Raises the volume by the high nibble of `nibbles`, or failing that lowers it by the low one.
    pub(super) fn slide_volume(&mut self, nibbles: u8, loudest: u8) {
        self.volume = match nibbles >> 4 {
            0 => self.volume.saturating_sub(nibbles),
            up => (self.volume + up).min(loudest),
        };
    }

    /// The period at a step of an arpeggio: the note, then raised by each nibble in semitones.
    pub(super) fn arpeggio(&self, nibbles: u8, step: u8) -> u16 {
        self.arpeggio_in(&PERIODS, nibbles, step)
    }

    /// The same among the notes of `scale`.
    pub(super) fn arpeggio_in(&self, scale: &[u16], nibbles: u8, step: u8) -> u16 {
        let semitones = match step % 3 {
            0 => return self.period,
            1 => nibbles >> 4,
            _ => nibbles & 0xF,
        };
        let note = scale.iter().position(|&period| period <= self.period);
        note.map_or(self.period, |note| {
            *scale.get(note + usize::from(semitones)).unwrap_or(&HIGHEST)
        })
    }

    /// The next period of a vibrato with speed and depth in `nibbles`. A depth of 1 swings the
    /// period by `swing` each way.
    pub(super) fn vibrate(&mut self, nibbles: u8, swing: u8) -> u16 {
        let sine = sine(self.vibrato_step);
        self.vibrato_step = (self.vibrato_step + (nibbles >> 4)) % VIBRATO_STEPS;
        self.period.saturating_add_signed(sine * i16::from(nibbles & 0xF) * i16::from(swing) / 256)
    }
}
