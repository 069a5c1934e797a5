//! An animation's frames, laid out on the ticks of the display.

use std::rc::Rc;
use std::time::Duration;

use iff_ilbm::{Animation, Frames, Picture};

use super::TICK;

/// An animation that loops in a whole number of ticks. A still picture loops in one.
pub struct Reel {
    animation: Rc<Animation>,
    /// The tick at which each frame gives way to the next.
    ends: Vec<u64>,
    frames: Frames<Rc<Animation>>,
    /// How many of `frames` have been taken; the last of them is `picture`.
    taken: usize,
    pub picture: Picture,
    /// Empty unless the picture is indexed.
    pub indices: Vec<u8>,
}

impl Reel {
    pub fn new(animation: Animation) -> Self {
        let durations = animation.loop_durations();
        let total: Duration = durations.iter().sum();
        let ticks = total.div_duration_f64(TICK).round().max(1.0);
        let ends = durations.iter().scan(Duration::ZERO, |end, &duration| {
            *end += duration;
            Some((end.div_duration_f64(total) * ticks).round() as u64)
        });
        let animation = Rc::new(animation);
        Self {
            ends: ends.collect(),
            frames: Frames::new(Rc::clone(&animation)),
            taken: 0,
            picture: animation.first().clone(),
            indices: Vec::new(),
            animation,
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ends.last().copied().unwrap_or(1)
    }

    /// Moves to the frame that is shown at `time`, and says whether that is another one.
    pub fn seek(&mut self, time: Duration) -> bool {
        let tick = (time.as_nanos() / TICK.as_nanos() % u128::from(self.ticks())) as u64;
        let wanted = self.ends.partition_point(|&end| end <= tick) + 1;
        if wanted == self.taken {
            return false;
        }
        if wanted < self.taken {
            self.frames = Frames::new(Rc::clone(&self.animation));
            self.taken = 0;
        }
        if let Some(frame) = self.frames.nth(wanted - self.taken - 1) {
            self.picture = frame.picture;
        }
        self.taken = wanted;
        if self.picture.is_indexed() {
            self.indices = self.picture.indices();
        }
        true
    }

    /// Whether any frame may show each register.
    pub fn shown_registers(&self) -> [bool; 256] {
        let first = self.animation.first();
        if !first.is_indexed() {
            return [true; 256];
        }
        let registers = first.cycling_registers();
        let mut shown = [false; 256];
        for frame in self.animation.frames() {
            for index in frame.picture.indices() {
                shown[usize::from(index)] = true;
            }
        }
        // A half-bright pixel shows the register of its twin.
        for twin in registers..shown.len() {
            shown[twin % registers] |= shown[twin];
        }
        shown
    }
}
