//! What scenes are painted with: a place in the picture, noise and dithering.

use crate::random::Random;

pub(crate) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Spot {
    pub(crate) fn moved(self, across: f32, down: f32) -> Self {
        Self { x: self.x + across, y: self.y + down }
    }

    /// As seen from another origin.
    pub(crate) fn from(self, (x, y): Point) -> Self {
        self.moved(-x, -y)
    }

    /// How far it is from the line between two points.
    pub(crate) fn off_line(self, start: Point, end: Point) -> f32 {
        let (own, way) = (self.from(start), (end.0 - start.0, end.1 - start.1));
        let along = (own.x * way.0 + own.y * way.1) / (square(way.0) + square(way.1));
        let off = own.from((way.0 * along.clamp(0.0, 1.0), way.1 * along.clamp(0.0, 1.0)));
        libm::hypotf(off.x, off.y)
    }

    pub(crate) fn is_within(self, [a, b, c]: [Point; 3]) -> bool {
        let side = |from: Point, to: Point| {
            (to.0 - from.0) * (self.y - from.1) - (to.1 - from.1) * (self.x - from.0)
        };
        let sides = [side(a, b), side(b, c), side(c, a)];
        sides.iter().all(|&it| it >= 0.0) || sides.iter().all(|&it| it <= 0.0)
    }

    /// The colour `level` steps up a ramp, dithered only over the middle of a step.
    pub(crate) fn shade(self, ramp: &[u8], level: f32) -> u8 {
        ramp[((level + 0.15 + 0.7 * self.threshold()).max(0.0) as usize).min(ramp.len() - 1)]
    }

    /// Bayer's ordered dither.
    pub(crate) fn threshold(self) -> f32 {
        const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        (f32::from(ORDER[self.y as usize % 4][self.x as usize % 4]) + 0.5) / 16.0
    }

    pub(crate) fn chance(self, seed: u64) -> f32 {
        smooth(seed, self.x, self.y)
    }
}

pub(crate) fn square(value: f32) -> f32 {
    value * value
}

/// Noise from 0 to 1, with a new value at each whole `x` and `y`.
pub(crate) fn smooth(seed: u64, x: f32, y: f32) -> f32 {
    let [(left, across), (top, down)] = [x, y].map(|place| {
        let part = place - libm::floorf(place);
        (libm::floorf(place) as i32, part * part * (3.0 - 2.0 * part))
    });
    let corner = |x: i32, y: i32| Random::new(seed).branch(x as u32).branch(y as u32).unit();
    let row = |y| corner(left, y) * (1.0 - across) + corner(left + 1, y) * across;
    row(top) * (1.0 - down) + row(top + 1) * down
}

/// The same, with finer detail added.
pub(crate) fn rough(seed: u64, x: f32, y: f32) -> f32 {
    let octaves = [(1.0, 0.57), (2.1, 0.28), (4.3, 0.15)];
    octaves.into_iter().map(|(zoom, share)| share * smooth(seed, x * zoom, y * zoom)).sum()
}
