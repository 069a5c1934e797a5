//! Which moments of a source an export shows.

use std::time::Duration;

use super::{Goal, Options};
use crate::error::{Error, Result};
use crate::rate::Rate;
use crate::source::{FrameSource, Span};

/// A change of speed that nobody sees, with which a loop may be made a whole number of frames.
const UNNOTICEABLE: f64 = 0.01;

/// The frames that are saved, and how they lie among the source's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The source's own rate.
    own: Rate,
    /// The source's frames that are passed through.
    pub span: Span,
    /// The rate that is saved.
    pub rate: Rate,
    /// How many frames are saved. `None` is until the source has no more.
    pub frames: Option<u64>,
    /// So many of the source's frames pass in so many saved ones.
    step: (u128, u128),
}

impl Timing {
    pub fn new(source: &mut dyn FrameSource, goal: Goal, options: &Options) -> Result<Self> {
        let own = source.format().rate;
        let rate =
            options.rate.filter(|_| !matches!(goal, Goal::Still | Goal::Sound)).unwrap_or(own);
        let times = |frames: u32, seconds: u32| u128::from(frames) * u128::from(seconds);
        let step = (times(own.frames, rate.seconds), times(rate.frames, own.seconds));
        let start = options.start.unwrap_or(0);
        let timing = Self { own, span: Span { start, frames: None }, rate, frames: None, step };
        let in_seconds = options.seconds.map(|it| ((it / rate.time_of(1)).round() as u64).max(1));
        let natural = match (goal, options.frames, in_seconds) {
            (Goal::Still, None | Some(1), None) => {
                let start = options.start.map_or_else(|| source.poster_frame(), Ok)?;
                return Ok(Self { span: Span { start, frames: None }, ..timing }.lasting(1));
            }
            (Goal::Still, ..) => return Err(Error::StillOfSeveralFrames),
            (_, Some(frames), _) | (Goal::Sound, _, Some(frames)) => {
                return Ok(timing.lasting(frames));
            }
            (Goal::Sound, ..) => source.sound_span(start),
            _ => source.natural_span(start),
        };
        match (natural, in_seconds) {
            // What does not repeat, or only by standing still, simply runs for that long.
            (
                Ok(Span { frames: None | Some(1), .. })
                | Err(Error::NoLoop { .. } | Error::KeyframesWithoutLength),
                Some(frames),
            ) => Ok(timing.lasting(frames)),
            (Ok(span @ Span { frames: Some(1), .. }), None) => {
                Ok(Self { span, ..timing }.lasting(1))
            }
            (Ok(Span { start, frames: Some(lap) }), least) => {
                Ok(timing.looping(start, lap, least.unwrap_or(1)))
            }
            (natural, _) => Ok(Self { span: natural?, ..timing }),
        }
    }

    /// When the first frame begins in the source, in seconds.
    pub fn start_seconds(&self) -> f64 {
        self.own.time_of(self.span.start)
    }

    fn lasting(self, frames: u64) -> Self {
        let passed = (u128::from(frames) * self.step.0).div_ceil(self.step.1);
        let span = Span { frames: Some(passed.try_into().unwrap_or(u64::MAX)), ..self.span };
        Self { span, frames: Some(frames), ..self }
    }

    /// The fewest whole laps that come to a whole number of frames, and to at least `least`.
    fn looping(self, start: u64, lap: u64, least: u64) -> Self {
        let frames_a_lap = lap as f64 * self.step.1 as f64 / self.step.0 as f64;
        let mut laps = (((least as f64 - 0.5) / frames_a_lap).ceil()).max(1.0);
        while ((laps * frames_a_lap).round() / (laps * frames_a_lap) - 1.0).abs() > UNNOTICEABLE {
            laps += 1.0;
        }
        let (passed, frames) =
            (lap.saturating_mul(laps as u64), (laps * frames_a_lap).round() as u64);
        let (span, step) = (Span { start, frames: Some(passed) }, (passed.into(), frames.into()));
        Self { span, frames: Some(frames), step, ..self }
    }

    /// Whether the saved frames are other than the source's own.
    pub fn resamples(&self) -> bool {
        self.step.0 != self.step.1
    }

    /// The source's frame in which saved frame `number` begins, and how long after its start.
    pub fn moment(&self, number: u64) -> (u64, Duration) {
        let (passed, per) = (u128::from(number) * self.step.0, self.step.1);
        let nanos = passed % per * 1_000_000_000 * u128::from(self.own.seconds);
        // Rounded up, or a step that falls due at this very moment would come a frame late.
        let past = nanos.div_ceil(per * u128::from(self.own.frames));
        (self.span.start.saturating_add((passed / per) as u64), Duration::from_nanos_u128(past))
    }
}
