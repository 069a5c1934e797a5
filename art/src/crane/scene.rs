//! A volcano over a lake at sunset.

use libm::{expf, hypotf, roundf, sqrtf};

use super::gate::{gate, pagoda};
use super::{CLOUD, DUSK, FIRE, GLITTER, INK, SKY};
use crate::spot::{Point, Spot, rough, smooth, square};

pub(super) const SIZE: [usize; 2] = [320, 256];
const HORIZON: f32 = 178.0;
/// The game writes the score below this line.
const BANK: f32 = 238.0;
const SUN: Point = (226.0, 134.0);
const SUN_RADIUS: f32 = 31.0;
const PEAK: Point = (138.0, 92.0);
const PAGODA: Point = (40.0, 152.0);
/// Where the gate stands in the water.
const GATE: Point = (226.0, 207.0);
/// The middle, the length and the thickness of each bank of cloud.
const CLOUDS: [(Point, f32, f32); 7] = [
    ((282.0, 112.0), 66.0, 6.0),
    ((250.0, 143.0), 62.0, 3.5),
    ((198.0, 121.0), 34.0, 2.6),
    ((52.0, 86.0), 72.0, 7.0),
    ((8.0, 108.0), 52.0, 4.0),
    ((232.0, 80.0), 58.0, 4.5),
    ((110.0, 58.0), 50.0, 3.0),
];
/// Each twig of the cherry tree, with its thickness.
const TWIGS: [(Point, Point, f32); 9] = [
    ((324.0, 8.0), (296.0, 17.0), 3.2),
    ((296.0, 17.0), (272.0, 14.0), 2.3),
    ((272.0, 14.0), (248.0, 22.0), 1.5),
    ((248.0, 22.0), (228.0, 17.0), 0.8),
    ((299.0, 17.0), (288.0, 34.0), 1.5),
    ((288.0, 34.0), (270.0, 43.0), 0.8),
    ((274.0, 14.0), (260.0, 2.0), 1.0),
    ((324.0, 30.0), (310.0, 42.0), 1.5),
    ((310.0, 42.0), (305.0, 58.0), 0.8),
];

pub(super) fn colour(at: Spot) -> u8 {
    let behind = || if at.y < HORIZON { land(at) } else { lake(at) };
    bank(at).or_else(|| cherry(at)).or_else(|| gate(at.from(GATE))).unwrap_or_else(behind)
}

fn land(at: Spot) -> u8 {
    (near_hill(at).or_else(|| pagoda(at.from(PAGODA))).or_else(|| hills(at)))
        .or_else(|| volcano(at))
        .or_else(|| CLOUDS.iter().find_map(|&bank| cloud(at, bank)))
        .or_else(|| sun(at))
        .or_else(|| star(at))
        .unwrap_or(SKY)
}

fn star(at: Spot) -> Option<u8> {
    let is_star = at.chance(1) < 0.011 * square(1.0 - (at.y / 75.0).min(1.0));
    let all = [DUSK[4], DUSK[5], DUSK[6], GLITTER[0], GLITTER[2], GLITTER[3]];
    is_star.then(|| all[(at.chance(2) * all.len() as f32) as usize])
}

fn sun(at: Spot) -> Option<u8> {
    let Spot { x, y } = at.from(SUN);
    let out = hypotf(x, y) / SUN_RADIUS;
    (out < 1.0).then(|| at.shade(&FIRE, 5.7 - 0.7 * square(square(out)) - (y + 4.0) / 26.0))
}

/// It is lit from below, and brighter near the sun.
fn cloud(at: Spot, (middle, length, thickness): (Point, f32, f32)) -> Option<u8> {
    let Spot { x, y } = at.from(middle);
    let body = (1.0 - square(x / length)).max(0.0) * thickness;
    let billows = rough(3, at.x / 13.0, middle.1) * 2.0 - 0.25;
    let (top, bottom) = (-body * billows, body * (0.9 * rough(4, at.x / 30.0, middle.1) - 0.1));
    let is_gap = smooth(5, at.x / 26.0, at.y / 1.6) < 0.42 * square(x / length) + 0.08;
    let glow = 2.5 * expf(-square(hypotf((at.x - SUN.0) / 1.8, at.y - SUN.1) / 60.0));
    let level = || (at.y - 70.0) / 60.0 + glow * 0.6 + 2.3 * square((y - top) / (bottom - top));
    (y > top && y < bottom && !is_gap).then(|| at.shade(&CLOUD, level().min(2.2 + glow)))
}

fn volcano(at: Spot) -> Option<u8> {
    let Spot { x, y } = at.from(PEAK);
    let slope = 98.0 * (1.0 - expf(-(x.abs() - 9.0).max(0.0) / 88.0));
    if y < slope + 3.0 * rough(6, x / 4.0, 0.0) * expf(-x.abs() / 40.0) {
        return None;
    }
    // Gullies fan out from the summit.
    let around = x / (12.0 + y * (0.9 + y / 110.0)) + 0.05 * smooth(7, x / 9.0, y / 7.0);
    let gully = |around: f32| rough(8, around * 6.5, y / 45.0);
    let light = around * 0.9 + (gully(around - 0.03) - gully(around + 0.03)) * 5.0;
    let snow_line =
        9.0 + 40.0 * square(1.15 - gully(around)).min(1.0) + 5.0 * smooth(9, x / 2.0, y / 2.0);
    Some(if y < snow_line {
        at.shade(&DUSK, 7.4 + light.clamp(-1.3, 1.1) * 1.5)
    } else {
        let mist = 3.6 * square(y / 78.0);
        at.shade(&DUSK, 3.1 + mist + light.clamp(-0.7, 1.0) * (1.1 - y / 90.0))
    })
}

/// Two wooded ridges, each fading into the mist at its foot.
fn hills(at: Spot) -> Option<u8> {
    let valley = 1.0 - 0.8 * expf(-square((at.x - SUN.0 + 12.0) / 52.0));
    [(10, 15.0, 2.4, 3.0), (11, 33.0, 4.0, 1.5)].into_iter().find_map(
        |(seed, rise, dark, trees)| {
            let height = rise * valley * (0.25 + 1.1 * rough(seed, at.x / 42.0, 0.0));
            let top = HORIZON - height - trees * smooth(seed + 2, at.x / 1.5, 0.0);
            (at.y > top).then(|| at.shade(&DUSK, dark + (at.y - top) / 11.0))
        },
    )
}

fn near_hill(at: Spot) -> Option<u8> {
    let ground = PAGODA.1 - 2.0 + square((at.x - 26.0).max(0.0) / 15.0);
    let treetops = |seed, sink: f32| ground + sink - 9.0 * rough(seed, at.x / 4.5, 0.0) + 3.0;
    let top = [(14, 16.0), (15, 8.0), (16, 0.0)].map(|(seed, sink)| treetops(seed, sink));
    let row = top.iter().position(|&top| at.y > top)?;
    Some(at.shade(&DUSK, 1.1 + row as f32 * 0.3 - (at.y - top[row]) / 7.0))
}

fn lake(at: Spot) -> u8 {
    let out = at.y - HORIZON;
    // Waves are longer and farther apart as they come near.
    let (along, away) = ((at.x - SUN.0) / (7.0 + out * 0.3), 11.0 * sqrtf(out + 4.0));
    let (wave, sway) = (smooth(17, along / 2.0, away), smooth(18, along / 5.0, away) - 0.5);
    let x = at.x + roundf(sway * (3.0 + out / 5.0));
    let below_gate = Spot { x, y: GATE.1 - (at.y - GATE.1) * 1.5 - 1.0 };
    if at.y >= GATE.1 && wave > 0.22 && gate(below_gate.from(GATE)).is_some() {
        return if wave > 0.5 { FIRE[0] } else { DUSK[2] };
    }
    let in_path = expf(-square((at.x - SUN.0) / (19.0 + out * 0.3)) - out / 110.0);
    if smooth(19, along * 1.6, away) < in_path * 0.8 - 0.05 {
        return GLITTER[(rough(20, along, away / 2.0) * 17.0) as usize % GLITTER.len()];
    }
    if wave < 0.1 + out / 420.0 {
        return SKY;
    }
    match land(Spot { x, y: HORIZON - 1.0 - roundf(out * 1.55) }) {
        own if let Some(level) = DUSK.iter().position(|&it| it == own) => {
            DUSK[level.saturating_sub(1 + level / 7)]
        }
        _ => SKY,
    }
}

/// Reeds grow at both sides.
fn bank(at: Spot) -> Option<u8> {
    const TALLEST: f32 = 42.0;
    let is_reed = at.y > BANK - TALLEST
        && (0..46).any(|index| {
            let chance = |seed| smooth(seed, index as f32, 0.0);
            let inset = 62.0 * square(chance(21));
            let foot = if index % 2 == 0 { inset } else { SIZE[0] as f32 - inset };
            let up = (BANK - at.y) / ((TALLEST - inset * 0.55) * (0.35 + 0.65 * chance(22)));
            let x = foot + (chance(23) - 0.4) * 20.0 * square(up);
            up < 1.0 && (at.x - x).abs() < 1.0 - 0.55 * up
        });
    (is_reed || at.y >= BANK - 3.0 * square(smooth(24, at.x / 1.3, 0.0))).then_some(INK)
}

fn cherry(at: Spot) -> Option<u8> {
    const REACH: f32 = 16.0;
    TWIGS.iter().find(|&&(from, to, _)| at.off_line(from, to) < REACH)?;
    let blossom = (0..150).find_map(|index| {
        let chance = |seed| smooth(seed, index as f32, 0.0);
        let ((x0, y0), (x1, y1), _) = TWIGS[index % TWIGS.len()];
        let place = |from: f32, to: f32, seed| {
            roundf(from + (to - from) * chance(25) * 1.1 + (chance(seed) - 0.5) * 14.0)
        };
        let Spot { x, y } = at.from((place(x0, x1, 26), place(y0, y1, 27)));
        // The first are in front, and catch the light.
        let level = 8.6 - index as f32 / 40.0 + (y - x) * 0.3;
        let petal = DUSK[(level as usize).min(DUSK.len() - 1)];
        let heart = if index < 45 { CLOUD[2] } else { petal };
        (hypotf(x, y) < 1.3 + chance(28) * 1.2)
            .then_some((index, if (x, y) == (0.0, 0.0) { heart } else { petal }))
    });
    let is_wood = TWIGS.iter().any(|&(from, to, thickness)| at.off_line(from, to) < thickness);
    match blossom {
        Some((index, colour)) if index < 50 || !is_wood => Some(colour),
        _ => is_wood.then_some(INK),
    }
}
