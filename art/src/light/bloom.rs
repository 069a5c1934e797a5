//! Light that spills into its surroundings, at several radii.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::plane::Plane;
use super::{at_most, rounded};

/// The bloom is worked out on a grid with this many rows, or up to twice as many, so that its cost
/// does not grow with the frame.
const FEWEST_ROWS: usize = 180;
/// The radius of the first of a [`Spread`]'s octaves, as a share of the frame's shorter side.
const FIRST_RADIUS: f32 = 1.0 / 270.0;
const OCTAVES: usize = 6;
const ROWS_PER_TASK: usize = 16;

/// The share of the light that spills to each radius: about 4 pixels of a 1080p frame, then 8, and
/// so on.
pub(crate) type Spread = [f32; OCTAVES];

/// A pyramid of blurs. It keeps its memory from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bloom {
    /// The side of one of the grid's squares, in pixels: a power of two.
    pub(super) step: usize,
    sharp: [Plane; OCTAVES],
    blurred: [Plane; OCTAVES],
    /// The sum of the blurs, on the finest grid.
    pub(super) total: Vec<u16>,
    pub(super) columns: usize,
}

impl Bloom {
    /// Blooms a frame. `shine` writes the light of one of its rows, with the working space that
    /// `prepare` makes for each thread. It is asked for only some of the rows.
    pub(crate) fn gather<W>(
        &mut self,
        [width, height]: [usize; 2],
        spread: Spread,
        prepare: impl Fn() -> W + Sync,
        shine: impl Fn(&mut W, usize, &mut [u16]) + Sync,
    ) {
        let side = width.min(height);
        let step = 1 << (side / FEWEST_ROWS).max(1).ilog2();
        let (columns, level) = (width.div_ceil(step), Level::new());
        (self.step, self.columns) = (step, columns);
        self.sharp[0].resize(columns, height.div_ceil(step));
        self.sharp[0].light.par_chunks_mut(columns * ROWS_PER_TASK).enumerate().for_each_init(
            || (prepare(), [(); 2].map(|()| vec![0; columns * step])),
            |(space, samples), (task, rows)| {
                for (row, out) in (task * ROWS_PER_TASK..).zip(rows.chunks_exact_mut(columns)) {
                    for (sample, quarter) in samples.iter_mut().zip([1, 3]) {
                        let y = (row * step + step * quarter / 4).min(height - 1);
                        shine(space, y, &mut sample[..width]);
                        let edge = sample[width - 1];
                        sample[width..].fill(edge);
                    }
                    dispatch!(level, _simd => average(samples, step, out));
                }
            },
        );
        let first_octave = libm::log2f(step as f32 / (side as f32 * FIRST_RADIUS));
        let weights = shift(spread, first_octave);
        dispatch!(level, _simd => self.blur(weights));
    }

    #[inline(always)]
    fn blur(&mut self, weights: Spread) {
        let mut padded = Vec::new();
        for octave in 1..OCTAVES {
            let (larger, smaller) = self.sharp.split_at_mut(octave);
            smaller[0].halve(&larger[octave - 1], &mut padded);
        }
        for octave in (0..OCTAVES).rev() {
            let (own, smaller) = self.blurred.split_at_mut(octave + 1);
            own[octave].blur(&self.sharp[octave], weights[octave], &mut padded);
            if let Some(smaller) = smaller.first() {
                own[octave].add_doubled(smaller, &mut padded);
            }
        }
        self.total.resize(self.blurred[0].light.len(), 0);
        for (total, &light) in self.total.iter_mut().zip(&self.blurred[0].light) {
            *total = rounded(at_most(light, u16::MAX.into()));
        }
    }
}

/// Shares each radius between the two nearest levels of a pyramid that starts at `first_octave`,
/// so that a frame of any size blooms alike.
fn shift(spread: Spread, first_octave: f32) -> Spread {
    let mut weights = [0.0; OCTAVES];
    for (octave, share) in spread.into_iter().enumerate() {
        let place = (octave as f32 - first_octave).clamp(0.0, (OCTAVES - 1) as f32);
        weights[place as usize] += share * (1.0 - place.fract());
        weights[place.ceil() as usize] += share * place.fract();
    }
    weights
}

#[inline(always)]
fn average(samples: &[Vec<u16>; 2], step: usize, out: &mut [f32]) {
    // Known steps let the compiler vectorise the sums.
    match step {
        2 => average_runs(samples, 2, out),
        4 => average_runs(samples, 4, out),
        8 => average_runs(samples, 8, out),
        _ => average_runs(samples, step, out),
    }
}

#[inline(always)]
fn average_runs([upper, lower]: &[Vec<u16>; 2], step: usize, out: &mut [f32]) {
    let (upper, lower) = (&upper[..out.len() * step], &lower[..out.len() * step]);
    let share = 0.5 / step as f32;
    for ((out, upper), lower) in
        out.iter_mut().zip(upper.chunks_exact(step)).zip(lower.chunks_exact(step))
    {
        let mut total = 0;
        for x in 0..step {
            total += i32::from(upper[x]) + i32::from(lower[x]);
        }
        *out = total as f32 * share;
    }
}
