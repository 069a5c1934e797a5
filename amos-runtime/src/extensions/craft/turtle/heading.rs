//! Where the turtle faces, with the rounding that CRAFT has: its drawings depend on that.

use std::f64::consts::{FRAC_PI_4, TAU};

/// One pixel, in the turtle's coordinates.
pub(super) const PIXEL: i32 = 1 << 16;
const TURN: f64 = (1u64 << 32) as f64;
const QUARTER: u32 = 1 << 30;
const HALF: u32 = 2 * QUARTER;

#[derive(Clone, Copy, Default)]
pub(super) struct Heading {
    /// Clockwise from straight up. A whole turn wraps round.
    pub(super) angle: i32,
    /// The step, if it has come from a target and not from the angle.
    aim: Option<[i32; 2]>,
}

impl Heading {
    pub(super) fn at(angle: i32) -> Self {
        Self { angle, aim: None }
    }

    pub(super) fn turned(self, degrees: i32) -> Self {
        let angle = libm::round(f64::from(degrees % 360) * TURN / 360.0) as i64;
        Self::at(self.angle.wrapping_add(angle as i32))
    }

    /// Towards a point that is so far right and down.
    pub(super) fn towards([x, y]: [f64; 2]) -> Option<Self> {
        let length = libm::hypot(x, y);
        (length > 0.0).then(|| Self {
            angle: libm::round(libm::atan2(x, -y) / TAU * TURN) as i64 as i32,
            aim: Some([x, y].map(|part| (part / length * f64::from(PIXEL)) as i32)),
        })
    }

    /// From -179 to 180. Those to the right are rounded, and those to the left rounded down.
    pub(super) fn degrees(self) -> i32 {
        let in_128ths = (self.angle >> 2) / 23302;
        match (in_128ths + if in_128ths < 0 { 0 } else { 64 }) >> 7 {
            -180 => 180,
            degrees => degrees,
        }
    }

    /// How far right and down one pixel forward leads.
    pub(super) fn step(self) -> [i32; 2] {
        self.aim.unwrap_or_else(|| {
            let from_top = self.angle.unsigned_abs();
            let from_upright = from_top.min(HALF - from_top);
            let is_steep = from_upright < QUARTER / 2 || from_top == QUARTER / 2;
            let [sine, cosine] = sine_and_cosine(from_upright.min(QUARTER - from_upright));
            let [x, y] = if is_steep { [sine, cosine] } else { [cosine, sine] };
            [if self.angle < 0 { -x } else { x }, if from_top <= QUARTER { -y } else { y }]
        })
    }
}

/// For up to 45 degrees. The cosine is four terms of its series, and the sine follows from that.
fn sine_and_cosine(angle: u32) -> [i32; 2] {
    let radians = libm::round(f64::from(angle >> 13) * FRAC_PI_4) as u64;
    let square = (radians * radians + (1 << 15)) >> 16;
    let fourth = (square * square) >> 16;
    let sixth = (fourth * square) >> 16;
    let term = |power: u64, factorial: u64| (power / (factorial / 2)).div_ceil(2) as i32;
    let cosine = PIXEL - term(square, 2) + term(fourth, 24) - term(sixth, 720);
    let [one, side] = [PIXEL, cosine].map(f64::from);
    [libm::round(libm::sqrt(one * one - side * side)) as i32, cosine]
}
