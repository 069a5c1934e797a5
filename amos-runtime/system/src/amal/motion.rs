//! The two instructions that last for several frames: `Move` and `Play`.

use super::target::{Axis, Target};
use super::{Countdown, Stage, bank};

/// A straight line in equal steps, in 256ths of a pixel.
#[derive(Debug)]
pub(super) struct Glide {
    speeds: [i16; 2],
    fractions: [u8; 2],
    steps_left: i16,
    has_begun: bool,
}

impl Glide {
    pub(super) fn new(distances: [i16; 2], steps: i16) -> Self {
        let steps = steps.max(1);
        // As on the 68000, a quotient past 16 bits is lost, and one past 15 changes sign.
        let speeds = distances.map(|distance| {
            let speed = (u32::from(distance.unsigned_abs()) << 8) / steps as u32;
            (u16::try_from(speed).unwrap_or(0) as i16).wrapping_mul(distance.signum())
        });
        // Starting at a half rounds each position to the nearest pixel.
        Self { speeds, fractions: [0x80; 2], steps_left: steps, has_begun: false }
    }

    /// Returns false when there was no step left to take.
    pub(super) fn step(&mut self, stage: &mut Stage, target: Target) -> bool {
        if self.steps_left == 0 {
            return false;
        }
        for ((axis, speed), fraction) in
            Axis::BOTH.into_iter().zip(self.speeds).zip(&mut self.fractions)
        {
            let travel = i32::from(*fraction) + i32::from(speed);
            *fraction = travel as u8;
            // A write has the object redrawn, so later steps leave an idle axis alone.
            if travel >> 8 != 0 || !self.has_begun {
                target.shift(stage, axis, (travel >> 8) as i16);
            }
        }
        (self.steps_left, self.has_begun) = (self.steps_left - 1, true);
        true
    }
}

/// A path from the AMAL bank, as the AMAL editor records it from the mouse.
#[derive(Debug)]
pub(super) struct Replay {
    tracks: [Track; 2],
    delay: Countdown,
}

/// The bytes for one axis, with a zero at each end. Each is a signed step of 7 bits or, with the
/// top bit set, the length of a rest.
#[derive(Debug)]
struct Track {
    address: u32,
    rest_left: Option<u8>,
}

const REST: u8 = 0x80;

impl Replay {
    /// The path with this number, and the speed that it was recorded at.
    pub(super) fn open(stage: &mut Stage, number: i16) -> Option<(Self, i16)> {
        let path = bank::path(stage.amiga, stage.banks, number)?;
        let speed = i16::from_be_bytes(stage.amiga.peek(path));
        let y_offset = u16::from_be_bytes(stage.amiga.peek(path + 2));
        let tracks = [4, y_offset]
            .map(|offset| Track { address: path + u32::from(offset) + 1, rest_left: None });
        Some((Self { tracks, delay: Countdown(1) }, speed))
    }

    /// A `direction` of 0 plays backwards, and a negative one stops. Returns false at the end.
    pub(super) fn step(
        &mut self,
        stage: &mut Stage,
        target: Target,
        speed: i16,
        direction: i16,
    ) -> bool {
        if !self.delay.tick() {
            return true;
        }
        self.delay = Countdown(speed.max(1));
        let sign = if direction == 0 { -1 } else { 1 };
        let mut tracks = Axis::BOTH.into_iter().zip(&mut self.tracks);
        direction >= 0 && tracks.all(|(axis, track)| track.step(stage, target, axis, sign))
    }
}

impl Track {
    fn step(&mut self, stage: &mut Stage, target: Target, axis: Axis, sign: i8) -> bool {
        match stage.amiga.peek(self.address) {
            [0] => return false,
            [rest @ REST..=u8::MAX] => {
                let left = self.rest_left.map_or(rest - REST, |left| left - 1);
                self.rest_left = (left > 0).then_some(left);
                if left > 0 {
                    return true;
                }
            }
            [step] => {
                target.shift(stage, axis, ((step << 1) as i8 / 2 * sign).into());
            }
        }
        self.address = self.address.wrapping_add_signed(sign.into());
        true
    }
}
