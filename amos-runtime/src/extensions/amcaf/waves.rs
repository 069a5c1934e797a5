//! AMCAF's whole-number trigonometry: 1024 to a turn, and sines from -256 to 256.

use std::f64::consts::TAU;
use std::sync::LazyLock;

pub(super) const TURN: i32 = 1024;
pub(super) const QUARTER: i32 = TURN / 4;

/// The second quarter mirrors the first about a point between two entries, and the peak stands one
/// entry early.
static SINES: LazyLock<[i16; TURN as usize / 2]> = LazyLock::new(|| {
    let rising = |step: usize| (256.0 * libm::sin(step as f64 * TAU / f64::from(TURN))) as i16;
    std::array::from_fn(|step| match step {
        ..255 => rising(step),
        255 => 256,
        _ => rising(511 - step),
    })
});

pub(super) fn sine(angle: i32) -> i32 {
    let (half, angle) = (SINES.len(), angle.rem_euclid(TURN) as usize);
    i32::from(SINES[angle % half]) * if angle < half { 1 } else { -1 }
}

pub(super) fn cosine(angle: i32) -> i32 {
    sine(angle.wrapping_add(QUARTER))
}

/// The angle from the x axis to a point.
pub(super) fn angle_to(x: i32, y: i32) -> i32 {
    const STEPS: u64 = 512;
    let [across, down] = [x, y].map(|n| u64::from(n.unsigned_abs()));
    let slope = (STEPS * across.min(down)).checked_div(across.max(down)).unwrap_or(0);
    let shallow = (libm::atan(slope as f64 / STEPS as f64) * f64::from(TURN) / TAU) as i32;
    let angle = if across >= down { shallow } else { QUARTER - shallow };
    let angle = if x < 0 { 2 * QUARTER - angle } else { angle };
    if y < 0 { -angle } else { angle }.rem_euclid(TURN)
}

/// `number` shifted right, and rounded by the last bit that falls out.
pub(super) fn rounded_shift(number: i32, bits: u32) -> i32 {
    (number >> bits) + (number >> (bits - 1) & 1)
}

/// The whole number whose square is nearest, or the greater of two.
pub(super) fn root(number: u32) -> i32 {
    if number == 0 { 0 } else { (4 * u64::from(number) + 1).isqrt().div_ceil(2) as i32 }
}
