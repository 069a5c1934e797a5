//! Changes the rate of a sound, with a windowed sinc that keeps out what the new rate cannot hold.

use std::f64::consts::PI;

/// The zero crossings of the sinc on each side.
const LOBES: f64 = 16.0;
/// The filter turns a little below the limit, so that it has fallen by then.
const PASSED: f64 = 0.92;

/// How many values `length` of them become.
pub(super) fn length_at(length: usize, from: u32, to: u32) -> usize {
    (length as u64 * u64::from(to)).div_ceil(from.into()).try_into().unwrap_or(usize::MAX)
}

pub(super) fn resample(values: Vec<f32>, from: u32, to: u32) -> Vec<f32> {
    if from == to {
        return values;
    }
    let step = f64::from(from) / f64::from(to);
    let spacing = step.max(1.0) / PASSED;
    let at = |index: usize| {
        let centre = index as f64 * step;
        let first = (centre - LOBES * spacing).ceil() as usize;
        let near =
            values.iter().enumerate().take((centre + LOBES * spacing) as usize + 1).skip(first);
        let weighed =
            near.map(|(at, &value)| f64::from(value) * kernel((at as f64 - centre) / spacing));
        (weighed.sum::<f64>() / spacing) as f32
    };
    (0..length_at(values.len(), from, to)).map(at).collect()
}

/// A sinc under Hann's window.
fn kernel(lobes: f64) -> f64 {
    let angle = PI * lobes;
    let sinc = if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle };
    sinc * (1.0 + libm::cos(angle / LOBES)) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_low_tone_is_kept_and_one_past_the_new_limit_is_not() {
        let peak = |hertz: f32| {
            let tone =
                (0..4410).map(|at| libm::sinf(at as f32 * hertz * std::f32::consts::TAU / 44100.0));
            let slower = resample(tone.collect(), 44100, 11025);
            assert_eq!(slower.len(), 1103);
            slower[100..1000].iter().fold(0.0, |peak: f32, value| peak.max(value.abs()))
        };
        assert!((peak(1000.0) - 1.0).abs() < 0.01 && peak(6500.0) < 1.0 / 256.0);
    }
}
