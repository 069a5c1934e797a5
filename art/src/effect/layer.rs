//! One sheet of rain: where its columns lie, and what each of its cells shows.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::drops::Trail;
use super::lighting::{Lighting, Lit, Stream};
use crate::glyphs::Atlas;
use crate::grid::{Axis, Column};
use crate::picture::Picture;

const ROWS_PER_TASK: usize = 8;

/// How a layer differs from the one in focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Distance {
    /// Its cells' size, its drops' pace in rows and their spacing, each as a factor.
    pub(super) size: f64,
    pub(super) pace: f64,
    pub(super) spacing: f64,
    /// Its light at full depth.
    pub(super) light: f32,
    /// How far it is out of focus, as a share of a cell.
    pub(super) blur: f32,
}

/// The layer in focus, then those that `depth` adds.
pub(super) const DISTANCES: [Distance; 3] = [
    Distance { size: 1.0, pace: 1.0, spacing: 1.0, light: 1.0, blur: 0.0 },
    Distance { size: 0.64, pace: 0.85, spacing: 1.5, light: 0.22, blur: 0.045 },
    Distance { size: 0.41, pace: 0.7, spacing: 1.5, light: 0.1, blur: 0.11 },
];

/// Slanting rain is drawn upright on a wider sheet, whose rows are then slid sideways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shear {
    /// How far a drop moves to the right for each pixel that it falls.
    slope: f64,
    height: usize,
}

impl Shear {
    pub(super) fn new(degrees: f64, height: usize) -> Self {
        Self { slope: libm::tan(degrees.to_radians()), height }
    }

    /// How much wider the sheet is than the frame.
    pub(super) fn margin(self) -> usize {
        (self.slope.abs() * self.height as f64).ceil() as usize
    }

    /// Where row `y` of the frame starts on the sheet.
    #[inline]
    pub(super) fn offset(self, y: usize) -> f64 {
        self.slope.abs() * if self.slope > 0.0 { self.height.saturating_sub(y) } else { y } as f64
    }
}

/// Where a column lies on the sheet.
pub(super) struct Lane {
    pub(super) pixels: Range<usize>,
    centre: usize,
}

pub(super) struct Layer<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) shear: Shear,
    pub(super) rows: Axis,
    pub(super) lanes: Vec<Lane>,
    pub(super) trails: Vec<Trail>,
    streams: Vec<Stream>,
    /// A factor for all its light.
    pub(super) light: f32,
    cells: Vec<Lit>,
}

impl<'a> Layer<'a> {
    /// Lights every cell of a sheet, over the brightness of `figure`.
    pub(super) fn new(
        [columns, rows]: [Axis; 2],
        shear: Shear,
        atlas: &'a Atlas,
        (lighting, light): (&Lighting, f32),
        figure: &Picture,
        seed: u64,
    ) -> Self {
        let lane = |number| Lane { pixels: columns.span(number), centre: columns.centre(number) };
        let lanes = Vec::from_iter((0..columns.cells()).map(lane));
        let stream = |number| lighting.stream(Column::new(seed, number), number);
        let streams = Vec::from_iter((0..lanes.len()).map(stream));
        let trails = streams.iter().map(|stream| stream.drops.trail()).collect();
        let mut layer =
            Self { atlas, shear, rows, lanes, trails, streams, light, cells: Vec::new() };

        let mut cells = vec![Lit::default(); layer.lanes.len() * rows.cells()];
        let tasks = cells.par_chunks_mut(layer.lanes.len()).with_min_len(ROWS_PER_TASK);
        tasks.enumerate().for_each(|(number, cells)| {
            dispatch!(Level::new(), _simd => layer.light_row(lighting, figure, number, cells));
        });
        layer.cells = cells;
        layer
    }

    /// One row of cells.
    #[inline]
    pub(super) fn cells(&self, number: usize) -> &[Lit] {
        &self.cells[number * self.lanes.len()..][..self.lanes.len()]
    }

    /// The row of pixels through the middle of a row of cells, and for each lane its pixel there.
    #[inline]
    pub(super) fn centres(
        &self,
        number: usize,
        width: usize,
    ) -> (usize, impl Iterator<Item = usize>) {
        let y = self.rows.centre(number);
        let offset = self.shear.offset(y) as usize;
        (y, self.lanes.iter().map(move |lane| lane.centre.saturating_sub(offset).min(width - 1)))
    }

    #[inline(always)]
    fn light_row(&self, lighting: &Lighting, figure: &Picture, number: usize, cells: &mut [Lit]) {
        let (y, centres) = self.centres(number, figure.width());
        let luma = figure.luma_row(y);
        for ((cell, stream), x) in cells.iter_mut().zip(&self.streams).zip(centres) {
            *cell = lighting.cell(stream, number, luma.get(x).copied());
        }
    }
}
