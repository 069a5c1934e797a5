//! Turns a signal that jumps between levels at Paula's clock into 48 kHz samples, without aliasing.
//!
//! Each jump adds a windowed sinc pulse to a buffer of differences, whose running sum is the signal
//! with everything above the audible band taken out. The work goes by jumps, not by clock ticks, and
//! is in integers, so that the sum never drifts.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::{FRAME_TICKS, SAMPLE_RATE, SAMPLES_PER_FRAME};

const TAPS: usize = 32;
/// The places between two samples that a jump can have.
const PHASES: usize = 512;
/// What each pulse's taps add up to.
const UNITY: i32 = 1 << 15;
const CUTOFF_HZ: f64 = 19_500.0;

static PULSES: LazyLock<Vec<[i16; TAPS]>> = LazyLock::new(|| (0..PHASES).map(pulse).collect());

fn pulse(phase: usize) -> [i16; TAPS] {
    let shape: [f64; TAPS] = std::array::from_fn(|tap| {
        let time = (tap + 1) as f64 - (TAPS / 2) as f64 - (phase as f64 + 0.5) / PHASES as f64;
        let turn = 2.0 * PI * time / TAPS as f64;
        let blackman = 0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn);
        blackman * libm::sin(2.0 * PI * CUTOFF_HZ / f64::from(SAMPLE_RATE) * time) / time
    });
    // Rounding the running sum, not each tap, makes the total exact.
    let scale = f64::from(UNITY) / shape.iter().sum::<f64>();
    let (mut exact, mut rounded) = (0.0, 0);
    shape.map(|tap| {
        exact += tap * scale;
        let before = std::mem::replace(&mut rounded, exact.round() as i32);
        (rounded - before) as i16
    })
}

/// One side of the stereo output.
#[derive(Clone, Debug)]
pub struct Resampler {
    differences: [i32; SAMPLES_PER_FRAME + TAPS],
    sum: i32,
    /// Whether `differences` holds anything.
    pending: bool,
}

impl Default for Resampler {
    fn default() -> Self {
        Self { differences: [0; SAMPLES_PER_FRAME + TAPS], sum: 0, pending: false }
    }
}

impl Resampler {
    /// Changes the level by `change` at a tick of the current frame.
    #[inline]
    pub fn jump(&mut self, tick: u32, change: i16) {
        let place = (u64::from(tick) * (SAMPLES_PER_FRAME * PHASES) as u64 / u64::from(FRAME_TICKS))
            as usize;
        let pulse = &PULSES[place % PHASES];
        for (difference, &tap) in self.differences[place / PHASES..][..TAPS].iter_mut().zip(pulse) {
            *difference = difference.wrapping_add(i32::from(tap) * i32::from(change));
        }
        self.pending = true;
    }

    pub fn is_silent(&self) -> bool {
        !self.pending && self.sum == 0
    }

    /// Gives the frame's levels to `output` in order, and begins the next frame.
    #[inline]
    pub fn end_frame(&mut self, mut output: impl FnMut(usize, f32)) {
        for (index, difference) in self.differences[..SAMPLES_PER_FRAME].iter().enumerate() {
            self.sum = self.sum.wrapping_add(*difference);
            output(index, self.sum as f32 / UNITY as f32);
        }
        self.differences.copy_within(SAMPLES_PER_FRAME.., 0);
        self.differences[TAPS..].fill(0);
        self.pending = self.differences[..TAPS] != [0; TAPS];
    }
}
