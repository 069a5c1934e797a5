//! Changes the rate of a sound, with a windowed sinc that keeps out what the new rate cannot hold.

use std::f64::consts::PI;

/// The zero crossings of the sinc on each side.
const LOBES: f64 = 16.0;
/// The filter turns a little below the limit, so that it has fallen by then.
const PASSED: f64 = 0.92;
/// How finely a new value is placed. The error is then far below the last of eight bits.
const PHASES_A_LOBE: f64 = 2048.0;
const LANES: usize = 8;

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
    let reach = ((LOBES * spacing).ceil() as usize).min(values.len());
    let phases = (PHASES_A_LOBE / spacing).ceil() as usize;
    // The weights of the values around each place that a new one can have between two old ones.
    let weights = Vec::from_iter((0..=phases).map(|phase| {
        let centre = reach as f64 + phase as f64 / phases as f64;
        let weight = |at: usize| (kernel((at as f64 - centre) / spacing) / spacing) as f32;
        Vec::from_iter((0..(2 * reach + 2).next_multiple_of(LANES)).map(weight))
    }));
    let padded = [&vec![0.0; reach][..], &values, &vec![0.0; reach + 2 + LANES]].concat();
    let at = |index: usize| {
        let centre = index as f64 * step;
        weigh(&padded[centre as usize..], &weights[(centre.fract() * phases as f64 + 0.5) as usize])
    };
    (0..length_at(values.len(), from, to)).map(at).collect()
}

/// In several sums side by side, which is quicker and still has one order on every host.
fn weigh(values: &[f32], weights: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (values, weights) in
        values.as_chunks::<LANES>().0.iter().zip(weights.as_chunks::<LANES>().0)
    {
        (0..LANES).for_each(|lane| sums[lane] += values[lane] * weights[lane]);
    }
    sums.iter().sum()
}

/// A sinc under Hann's window.
fn kernel(lobes: f64) -> f64 {
    let angle = PI * lobes;
    let sinc = if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle };
    if lobes.abs() < LOBES { sinc * (1.0 + libm::cos(angle / LOBES)) / 2.0 } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_keeps_its_shape_at_any_rate() {
        let tone =
            |rate: u32, at: usize| libm::sin(at as f64 * 2000.0 * 2.0 * PI / f64::from(rate));
        for (from, to) in [(44_100, 28_603), (48_000, 8_363), (8_000, 22_050)] {
            let values = resample((0..3000).map(|at| tone(from, at) as f32).collect(), from, to);
            let errors = (100..400).map(|at| (f64::from(values[at]) - tone(to, at)).abs());
            assert!(errors.fold(0.0, f64::max) < 1.0 / 512.0, "{from} to {to}");
        }
    }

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
