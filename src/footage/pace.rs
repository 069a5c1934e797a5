//! Chooses the steady rate at which to play a video, from the times of its pictures.

use player::rate::Rate;

/// How far a gap between pictures may be from a whole number of frames, in frames.
const JITTER: f64 = 0.3;
/// The share of pictures that may be out of step in a video that still counts as steady.
const STRAYS: f64 = 0.01;
/// Anything slower is a slide show, whose pictures are held.
const SLOWEST_VIDEO: f64 = 5.0;
/// The rates at which rain may fall on held pictures.
const SMOOTH: std::ops::RangeInclusive<f64> = 23.9..=60.1;
/// What a recording that states no rate may have been made at.
const USUAL: [u32; 7] = [30, 25, 24, 20, 15, 60, 50];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub rate: Rate,
    /// Whether each picture is one frame.
    pub is_steady: bool,
}

impl Pace {
    /// A steady video keeps its rate. Any other gets one that shows each picture for its own time.
    ///
    /// `times` are in seconds and in any order. `stated` are the file's claims, the best first.
    pub fn of(mut times: Vec<f64>, last_duration: Option<f64>, stated: &[Rate]) -> Self {
        times.sort_by(f64::total_cmp);
        times.dedup();
        let mut gaps: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_by(f64::total_cmp);
        let Some(&short_gap) = gaps.get(gaps.len() / 4) else {
            let rate = stated.iter().copied().find(|&rate| per_second(rate) <= *SMOOTH.end());
            let rate = rate.filter(|&rate| per_second(rate) >= SLOWEST_VIDEO);
            return Self { rate: rate.unwrap_or(Rate::PAL), is_steady: true };
        };
        let timeline = Timeline { times, gaps, last_duration };
        // H.264 may state how many fields it has a second, even where it has only whole frames.
        let halved =
            stated.iter().map(|&rate| Rate { seconds: rate.seconds.saturating_mul(2), ..rate });
        let mut own = stated.iter().copied().chain(halved).chain(USUAL.map(whole));
        if let Some(rate) = own.find(|&rate| timeline.is_steady_at(rate)) {
            return Self { rate, is_steady: true };
        }
        // A fast rate fits anything, so it must also be needed.
        let is_needed = |rate: &Rate| {
            per_second(*rate) <= *SMOOTH.end() || short_gap < rate.time_of(1) * (1.0 + JITTER)
        };
        let with_holds = (stated.iter().copied())
            .filter(|&rate| per_second(rate) <= 240.0 && is_needed(&rate) && timeline.fits(rate))
            .map(smooth)
            .next();
        let rate = with_holds.unwrap_or_else(|| match short_gap * 60.0 * (1.0 + JITTER) {
            _ if timeline.lost_at(Rate::PAL) == 0 => Rate::PAL,
            1.0.. => whole(60),
            0.5.. => whole(120),
            _ => whole(240),
        });
        Self { rate, is_steady: false }
    }
}

struct Timeline {
    times: Vec<f64>,
    gaps: Vec<f64>,
    last_duration: Option<f64>,
}

impl Timeline {
    fn are_few(&self, count: usize) -> bool {
        count as f64 <= STRAYS * self.gaps.len() as f64
    }

    /// How many pictures would share a frame with the one before.
    fn lost_at(&self, rate: Rate) -> usize {
        let frame = |time: f64| ((time - self.times[0]) * per_second(rate)).round();
        self.times.windows(2).filter(|pair| frame(pair[0]) == frame(pair[1])).count()
    }

    /// Whether the pictures last whole numbers of frames.
    fn fits(&self, rate: Rate) -> bool {
        let lengths = self.gaps.iter().map(|gap| gap * per_second(rate));
        let strays = lengths.filter(|frames| (frames - frames.round().max(1.0)).abs() > JITTER);
        self.are_few(strays.count()) && self.are_few(self.lost_at(rate))
    }

    fn is_steady_at(&self, rate: Rate) -> bool {
        let durations = self.gaps.iter().chain(&self.last_duration);
        let held = durations.filter(|&&seconds| seconds > 1.5 * rate.time_of(1)).count();
        per_second(rate) >= SLOWEST_VIDEO && self.are_few(held) && self.fits(rate)
    }
}

fn whole(frames: u32) -> Rate {
    Rate { frames, seconds: 1 }
}

fn per_second(rate: Rate) -> f64 {
    rate.time_of(1).recip()
}

/// The least multiple of `rate` at which rain looks smooth.
fn smooth(rate: Rate) -> Rate {
    let times = (SMOOTH.start() / per_second(rate)).ceil() as u32;
    rate.frames.checked_mul(times).map_or(Rate::PAL, |frames| Rate { frames, ..rate })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames a second for pictures that last so many milliseconds, over and over.
    fn chosen(milliseconds: &[f64], pictures: usize, stated: &[u32]) -> f64 {
        let durations = || milliseconds.iter().cycle().take(pictures).map(|each| each / 1000.0);
        let times = durations().scan(0.0, |now, each| Some(std::mem::replace(now, *now + each)));
        let stated: Vec<_> = stated.iter().copied().map(whole).collect();
        per_second(Pace::of(times.collect(), durations().last(), &stated).rate).round()
    }

    #[test]
    fn a_steady_video_keeps_its_rate_despite_rounded_times() {
        assert_eq!(chosen(&[33.0, 34.0, 33.0], 300, &[30]), 30.0);
        assert_eq!(chosen(&[100.0], 5, &[10]), 10.0);
        assert_eq!(chosen(&[1.0], 50, &[1000]), 1000.0);
    }

    #[test]
    fn a_false_claim_is_passed_over() {
        assert_eq!(chosen(&[40.0], 50, &[50, 25]), 25.0);
        assert_eq!(chosen(&[31.0, 36.0, 33.0], 90, &[1000]), 30.0);
    }

    #[test]
    fn rain_moves_on_over_held_pictures() {
        assert_eq!(chosen(&[100.0, 100.0, 2000.0], 3, &[10]), 30.0);
        assert_eq!(chosen(&[1000.0], 3, &[1]), 24.0);
    }

    #[test]
    fn a_varying_rate_follows_its_fast_part() {
        assert_eq!(chosen(&[30.0, 70.0, 500.0], 9, &[100, 5]), 50.0);
        assert_eq!(chosen(&[17.0, 16.0, 17.0, 17.0, 900.0], 100, &[1000]), 60.0);
        assert_eq!(chosen(&[8.0, 9.0, 8.0, 8.0, 900.0], 100, &[1000]), 120.0);
    }
}
