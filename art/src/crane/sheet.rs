//! The sheet of bobs: cells of 32x32, each drawn around its middle.

use std::f32::consts::TAU;

use libm::{atan2f, cosf, floorf, hypotf, roundf, sinf};

use super::{DUSK, FIRE, INK, PAPER, WISP, lettering, outlined};
use crate::spot::{Point, Spot, square};

pub(super) const SIZE: [usize; 2] = [256, 160];
const CELL: f32 = 32.0;
/// How far the wings are raised in each picture of a flap, in degrees.
const FLAP: [f32; 6] = [62.0, 40.0, -14.0, -48.0, -22.0, 48.0];

pub(super) fn colour(at: Spot) -> Option<u8> {
    let (column, row) = (floorf(at.x / CELL), floorf(at.y / CELL));
    let at = at.from(((column + 0.5) * CELL, (row + 0.5) * CELL));
    let image = (row * SIZE[0] as f32 / CELL + column) as usize + 1;
    let phase = |first: usize, count: f32| (image - first) as f32 / count;
    match image {
        1..=6 => outlined(at, DUSK[1], |at| crane(at, FLAP[image - 1])),
        7..=10 => outlined(at, FIRE[0], |at| lantern(at, phase(7, 4.0))),
        11..=14 => outlined(at, WISP[0], |at| wisp(at, phase(11, 4.0))),
        15..=20 => burst(at, phase(15, 6.0), &FIRE[2..]),
        21..=26 => burst(at, phase(21, 6.0), &WISP),
        27..=36 => lettering::score(at, char::from(b'0' + (image - 27) as u8)),
        37 => lettering::score(at, 'x'),
        38 => crane(Spot { x: at.x * 1.6, y: at.y * 1.6 }, FLAP[0]),
        39 => lantern(Spot { x: at.x * 1.25, y: (at.y * 1.25).floor() }, 0.0),
        _ => None,
    }
}

/// Flat folds of paper, seen from the side and a little above.
fn crane(at: Spot, degrees: f32) -> Option<u8> {
    let (lift, reach) = (sinf(degrees.to_radians()), cosf(degrees.to_radians()));
    let wing = |side: f32, [front, back]: [u8; 2]| {
        let point = |x: f32, out: f32| {
            (x - side * reach * out * 0.26, 1.0 - lift * out + side * reach * out * 0.3)
        };
        let (root, tip) = (point(0.5, 0.0), point(-3.0, 16.5));
        [
            ([point(-0.6, 11.5), point(-3.4, 11.5), tip], FIRE[if side > 0.0 { 2 } else { 1 }]),
            ([root, point(5.0, 0.0), tip], front),
            ([root, point(-4.5, 0.0), tip], back),
        ]
    };
    let [dark, middle, light] = PAPER;
    let body: [([Point; 3], u8); 7] = [
        ([(8.6, -8.5), (10.6, -10.2), (14.9, -5.0)], FIRE[2]),
        ([(9.4, -8.5), (11.2, -8.0), (5.0, 6.0)], middle),
        ([(8.9, -8.5), (5.5, 6.0), (1.5, 4.5)], light),
        ([(0.0, -1.0), (5.5, 4.5), (0.0, 6.0)], middle),
        ([(0.0, -1.0), (-5.5, 5.5), (0.0, 6.0)], dark),
        ([(-14.9, -6.0), (-1.5, 2.0), (-3.5, 4.0)], light),
        ([(-14.9, -6.0), (-5.0, 5.8), (-3.0, 4.0)], middle),
    ];
    let mut folds =
        wing(1.0, [light, middle]).into_iter().chain(body).chain(wing(-1.0, [middle, dark]));
    folds.find(|&(corners, _)| at.is_within(corners)).map(|(_, colour)| colour)
}

/// A paper bag that glows from the flame in its mouth.
fn lantern(at: Spot, phase: f32) -> Option<u8> {
    let (x, y) = (at.x + 0.5, at.y);
    let shoulder = 1.0 - square(((-3.0 - y) / 5.6).max(0.0));
    let half = (6.0 - (y + 3.0).max(0.0) * 0.24) * libm::sqrtf(shoulder.max(0.0));
    let from_flame = hypotf(x * 1.15 - 0.6 * cosf(phase * TAU), (y - 4.5) * 0.8);
    let level = 6.9 + 0.35 * sinf(phase * TAU) - from_flame * 0.43 - square(square(x / half)) * 0.8;
    (x.abs() < half && y <= 7.0)
        .then(|| if y == 7.0 { FIRE[2] } else { FIRE[(level as usize).clamp(2, 6)] })
}

/// A cold flame with a face.
fn wisp(at: Spot, phase: f32) -> Option<u8> {
    let up = (2.0 - at.y).max(0.0) / 14.0;
    let x = at.x + 0.5 + 3.4 * up * sinf(up * 6.0 - phase * TAU);
    let out =
        hypotf(x / (6.4 * (1.0 - up * up * (2.0 - up)).max(0.05)), (at.y - 2.0).max(0.0) / 6.4);
    let is_eye =
        matches!(((at.x + 0.5).abs() as i32, at.y as i32), (3, 0..=2) | (2, 1..=2) | (1, 2));
    let level = 4.4 - 2.6 * square(out) - 2.4 * up;
    (out < 1.0 && up < 1.0).then(|| if is_eye { INK } else { WISP[(level as usize).clamp(1, 3)] })
}

/// A flash, and sparks that fly out of it and cool.
fn burst(at: Spot, age: f32, ramp: &[u8]) -> Option<u8> {
    const SPARKS: f32 = 12.0;
    let out = hypotf(at.x, at.y);
    let ray = roundf(atan2f(at.y, at.x) / TAU * SPARKS);
    let flown = (6.0 + 9.5 * libm::sqrtf(age)) * if ray % 2.0 == 0.0 { 1.0 } else { 0.72 };
    let along = |far: f32| (far * cosf(ray / SPARKS * TAU), far * sinf(ray / SPARKS * TAU));
    let is_spark = at.off_line(along(flown - 5.0 * (1.0 - age)), along(flown)) < 1.15 - age * 0.6;
    let heat = if out < 6.0 - age * 14.0 { 1.0 } else { 1.0 - age * 0.8 - (flown - out) / 14.0 };
    let colour = ramp[((heat * ramp.len() as f32) as usize).min(ramp.len() - 1)];
    (is_spark || out < 6.0 - age * 14.0).then_some(colour)
}
