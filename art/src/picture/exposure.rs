//! Measures a picture's brightness, to spread it over all that the code can show.

use super::Picture;

const LEVELS: usize = 256;
/// A meter reads about this many pixels along a picture's shorter side.
const SAMPLES_PER_SIDE: usize = 180;
/// The share of the pixels that may go black, and that may go white.
const CLIPPED: [f64; 2] = [0.015, 0.01];
/// A picture with fewer levels than this is not stretched to the full, or its noise would show.
const NARROWEST_SPAN: usize = 40;
/// How far the curve goes from a plain stretch towards giving every tone an equal area.
const EQUALISING: f64 = 0.45;
/// No level counts for more than this many times the average, so that a plain wall stays plain.
const STEEPEST: f64 = 3.0;
/// A picture is lightened until this share of it reaches this tone, but by no more than a root.
const LIT_SHARE: f64 = 0.15;
const LIT_TONE: f32 = 0.53;

/// Counts the brightness of one picture, or of several frames of a video.
#[derive(Clone, Debug)]
pub struct Meter {
    counts: [u64; LEVELS],
}

impl Default for Meter {
    fn default() -> Self {
        Self { counts: [0; LEVELS] }
    }
}

impl Meter {
    /// Counts the visible parts of a picture.
    pub fn add(&mut self, picture: &Picture) {
        let step = (picture.width().min(picture.height()) / SAMPLES_PER_SIDE).max(1);
        for y in (0..picture.height()).step_by(step) {
            for (x, &luma) in picture.luma_row(y).iter().enumerate().step_by(step) {
                self.counts[usize::from(luma)] += u64::from(picture.alpha(x, y));
            }
        }
    }

    /// The exposure that suits all that it has counted.
    pub fn exposure(&self) -> Exposure {
        let counts = self.counts.map(|count| count as f64);
        let total: f64 = counts.iter().sum();
        let white = LEVELS - 1 - levels_within(counts.iter().rev(), total * CLIPPED[1]);
        let white = white.max(NARROWEST_SPAN);
        let black = levels_within(counts.iter(), total * CLIPPED[0]).min(white - NARROWEST_SPAN);

        let (kept, span) = (&counts[black + 1..=white], (white - black) as f64);
        let average = (kept.iter().sum::<f64>() / span).max(1.0);
        let slope = |count: f64| (1.0 - EQUALISING) + EQUALISING * (count / average).min(STEEPEST);
        let climb: f64 = kept.iter().copied().map(slope).sum();
        let mut tones = [1.0; LEVELS];
        tones[..=black].fill(0.0);
        let mut height = 0.0;
        for (tone, &count) in tones[black + 1..].iter_mut().zip(kept) {
            height += slope(count);
            *tone = (height / climb) as f32;
        }
        let lit = tones[LEVELS - 1 - levels_within(counts.iter().rev(), total * LIT_SHARE)];
        if lit > 0.0 && lit < LIT_TONE {
            let power = (libm::logf(LIT_TONE) / libm::logf(lit)).max(0.5);
            tones = tones.map(|tone| libm::powf(tone, power));
        }
        Exposure { tones }
    }
}

/// How many of the first levels hold no more than `limit` between them.
fn levels_within<'a>(counts: impl Iterator<Item = &'a f64>, limit: f64) -> usize {
    let mut sum = 0.0;
    let passes = |count: &f64| {
        sum += count;
        sum > limit
    };
    counts.into_iter().position(passes).unwrap_or(0)
}

/// A curve from a picture's brightness to tones that the code shows well.
#[derive(Clone, Debug, PartialEq)]
pub struct Exposure {
    tones: [f32; LEVELS],
}

impl Exposure {
    /// The tone of a brightness. Both run from 0 to 1.
    pub(crate) fn tone(&self, brightness: f32) -> f32 {
        self.tones[(brightness * (LEVELS - 1) as f32).round() as usize]
    }
}
