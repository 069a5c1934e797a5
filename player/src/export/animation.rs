//! What GIF, APNG and WebP share: a repeated frame becomes a longer delay.

use rayon::prelude::*;

use super::{Plan, Sink};
use crate::error::Result;
use crate::frame::{Area, FrameBuf, FrameRef, Layout};
use crate::rate::Rate;

/// Browsers stretch a shorter delay to a tenth of a second.
const SHORTEST_MILLISECONDS: u32 = 11;

/// A picture and how long it stays.
pub struct Held {
    pub picture: FrameBuf,
    pub ticks: u16,
}

impl Held {
    /// The area in which it differs from `below`.
    pub fn change_from(&self, below: Option<FrameRef>) -> Area {
        fn change<const N: usize>(below: FrameRef, frame: FrameRef) -> Area {
            let (old, new) = (below.pixels.as_chunks::<N>().0, frame.pixels.as_chunks().0);
            Area::of_change(old, new, frame.width, PartialEq::eq)
        }
        let frame = self.picture.frame();
        match (below, frame.layout) {
            (None, _) => Area::whole(frame.width, frame.height),
            (Some(below), Layout::Rgb) => change::<3>(below, frame),
            (Some(below), Layout::Rgba) => change::<4>(below, frame),
        }
    }
}

/// The last picture of the batch before.
#[derive(Default)]
pub struct Previous(Option<FrameBuf>);

impl Previous {
    /// What `patch` makes of each picture and the one before it, on all cores.
    pub fn patches<T: Send>(
        &mut self,
        mut batch: Vec<Held>,
        patch: impl Fn(&Held, Option<FrameRef>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let patches = batch.par_iter().enumerate().map(|(at, held)| {
            let below = at.checked_sub(1).map(|before| &batch[before].picture).or(self.0.as_ref());
            patch(held, below.map(FrameBuf::frame))
        });
        let patches = patches.collect();
        self.0 = batch.pop().map(|held| held.picture);
        patches
    }
}

/// A file format in which every picture has its own delay.
pub trait Encoder {
    fn ticks_per_second(&self) -> u16;

    /// The shortest delay that players honour.
    fn min_ticks(&self) -> u16 {
        (u32::from(self.ticks_per_second()) * SHORTEST_MILLISECONDS).div_ceil(1000) as u16
    }

    fn write(&mut self, batch: Vec<Held>) -> Result<()>;

    fn finish(self) -> Result<()>;
}

pub struct Animation<E> {
    encoder: E,
    rate: Rate,
    frames: u64,
    /// The latest picture, whose delay is still open, and the tick at which it appears.
    showing: Option<(FrameBuf, u64)>,
    batch: Vec<Held>,
    batch_size: usize,
}

impl<E: Encoder> Animation<E> {
    pub fn new(encoder: E, plan: &Plan) -> Self {
        let (rate, batch_size) = (plan.format.rate, plan.batch_size());
        Self { encoder, rate, frames: 0, showing: None, batch: Vec::new(), batch_size }
    }

    /// Rounding moments rather than delays keeps a long animation from drifting.
    fn tick_of(&self, frame: u64) -> u64 {
        (self.rate.time_of(frame) * f64::from(self.encoder.ticks_per_second())).round() as u64
    }

    fn hold(&mut self, picture: FrameBuf, ticks: u64) {
        let ticks = u16::try_from(ticks).unwrap_or(u16::MAX).max(self.encoder.min_ticks());
        self.batch.push(Held { picture, ticks });
    }
}

impl<E: Encoder> Sink for Animation<E> {
    fn push(&mut self, frame: FrameRef, _samples: &[[i16; 2]]) -> Result<()> {
        let (now, next) = (self.tick_of(self.frames), self.tick_of(self.frames + 1));
        self.frames += 1;
        self.showing = Some(match self.showing.take() {
            Some((picture, since))
                if next - since <= u16::MAX.into()
                    && planar::same_bytes(&picture.pixels, frame.pixels) =>
            {
                (picture, since)
            }
            Some((_, since)) if now - since < self.encoder.min_ticks().into() => {
                (frame.to_buf(), since)
            }
            Some((picture, since)) => {
                self.hold(picture, now - since);
                (frame.to_buf(), now)
            }
            None => (frame.to_buf(), now),
        });
        if self.batch.len() >= self.batch_size {
            self.encoder.write(std::mem::take(&mut self.batch))?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        if let Some((picture, since)) = self.showing.take() {
            self.hold(picture, self.tick_of(self.frames) - since);
        }
        self.encoder.write(self.batch)?;
        self.encoder.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Encoder for &mut Vec<u16> {
        fn ticks_per_second(&self) -> u16 {
            100
        }

        fn write(&mut self, batch: Vec<Held>) -> Result<()> {
            self.extend(batch.iter().map(|held| held.ticks));
            Ok(())
        }

        fn finish(self) -> Result<()> {
            Ok(())
        }
    }

    fn delays(rate: Rate, shades: impl Iterator<Item = u8>) -> Vec<u16> {
        let mut delays = Vec::new();
        let encoder = &mut delays;
        let mut sink = Box::new(Animation {
            encoder,
            rate,
            frames: 0,
            showing: None,
            batch: Vec::new(),
            batch_size: 2,
        });
        for shade in shades {
            sink.push(
                FrameRef { width: 1, height: 1, layout: Layout::Rgb, pixels: &[shade; 3] },
                &[],
            )
            .unwrap();
        }
        sink.finish().unwrap();
        delays
    }

    #[test]
    fn a_repeated_frame_is_held() {
        assert_eq!(delays(Rate::PAL, [1, 1, 1, 2, 3, 3].into_iter()), [6, 2, 4]);
    }

    #[test]
    fn a_hold_too_long_for_one_delay_is_split() {
        assert_eq!(delays(Rate::PAL, std::iter::repeat_n(0, 40_000)), [65_534, 14_466]);
    }

    #[test]
    fn a_rate_that_players_cannot_follow_drops_frames_and_keeps_time() {
        let delays = delays(Rate { frames: 60, seconds: 1 }, 0..120);
        assert!(delays.iter().all(|&ticks| ticks >= 2));
        assert_eq!(delays.iter().sum::<u16>(), 200);
    }
}
