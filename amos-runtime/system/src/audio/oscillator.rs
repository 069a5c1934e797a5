//! The wave behind a vibrato or a tremolo.

use super::tone::{VIBRATO_STEPS, sine};

const PEAK: i16 = 255;
/// The bit of a shape that lets the wave run on through a new note.
const RUNS_ON: u8 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Oscillator {
    /// The speed and the depth.
    pub(super) nibbles: u8,
    /// In its low two bits: a sine, a ramp, or else a square.
    pub(super) shape: u8,
    pub(super) step: u8,
}

impl Oscillator {
    /// A nibble of 0 keeps the old speed or depth.
    pub(super) fn adjust(&mut self, nibbles: u8) {
        let pick = |mask| if nibbles & mask == 0 { self.nibbles & mask } else { nibbles & mask };
        self.nibbles = pick(0xF0) | pick(0x0F);
    }

    pub(super) fn begin_note(&mut self) {
        if self.shape & RUNS_ON == 0 {
            self.step = 0;
        }
    }

    /// The next value. A depth of 1 gives almost `swing` each way.
    pub(super) fn advance(&mut self, swing: u8) -> i16 {
        let half = VIBRATO_STEPS / 2;
        let (is_negative, rise) = (self.step >= half, 8 * i16::from(self.step % half));
        let level = match (self.shape & 3, is_negative) {
            (0, _) => sine(self.step),
            (1, false) => rise,
            (1, true) => rise - PEAK,
            (_, false) => PEAK,
            (_, true) => -PEAK,
        };
        self.step = (self.step + (self.nibbles >> 4)) % VIBRATO_STEPS;
        level * i16::from(self.nibbles & 0xF) * i16::from(swing) / 256
    }
}
