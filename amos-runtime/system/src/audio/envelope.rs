//! How a note's volume changes, frame by frame.

use super::FULL_VOLUME;

/// `Set Envel` can give this many phases.
const PHASES: usize = 7;
/// Volumes are worked out in 256ths.
const FRACTION_BITS: u32 = 8;

/// Phases of a duration in frames and the volume to reach by then, as a part of the voice's own.
/// A duration of 0 ends the note, and a negative one starts the envelope again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape([(i16, u8); PHASES + 1]);

impl Shape {
    pub(super) const DEFAULT: Self = Self::new(&[(1, 64), (4, 55), (5, 50), (25, 0)]);
    pub(super) const BELL: Self = Self::new(&[(1, 64), (4, 40), (25, 0)]);
    pub(super) const BOOM: Self = Self::new(&[(1, 64), (10, 50), (50, 0)]);
    pub(super) const SHOOT: Self = Self::new(&[(1, 64), (10, 0)]);

    const fn new(phases: &[(i16, u8)]) -> Self {
        let mut all = [(0, 0); PHASES + 1];
        all.split_at_mut(phases.len()).0.copy_from_slice(phases);
        Self(all)
    }

    /// Sets a phase and makes it the last. Returns false if there can be no such phase.
    pub(super) fn set_last(&mut self, phase: usize, frames: i16, volume: u8) -> bool {
        let possible = phase < PHASES && (phase, frames) != (0, 0);
        if possible {
            self.0[phase] = (frames, volume);
            self.0[phase + 1].0 = 0;
        }
        possible
    }
}

/// A note's progress through a [`Shape`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Envelope {
    shape: Shape,
    next_phase: usize,
    frames_left: i16,
    level: i32,
    step: i32,
}

impl Envelope {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, next_phase: 0, frames_left: 0, level: 0, step: 0 }
    }

    /// The volume for the coming frame, or `None` when the note is over.
    pub(super) fn advance(&mut self, voice_volume: u8) -> Option<u8> {
        if self.frames_left == 0 {
            self.begin_phase(voice_volume)?;
        }
        self.frames_left -= 1;
        self.level += self.step;
        Some((self.level >> FRACTION_BITS) as u8)
    }

    fn begin_phase(&mut self, voice_volume: u8) -> Option<()> {
        if self.shape.0[self.next_phase].0 < 0 {
            self.next_phase = 0;
        }
        let (frames, part) = Some(self.shape.0[self.next_phase]).filter(|phase| phase.0 > 0)?;
        let target = i32::from(voice_volume) * i32::from(part) / i32::from(FULL_VOLUME);
        self.level = self.level >> FRACTION_BITS << FRACTION_BITS;
        self.step = ((target << FRACTION_BITS) - self.level) / i32::from(frames);
        self.frames_left = frames;
        self.next_phase += 1;
        Some(())
    }
}
