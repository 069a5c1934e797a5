//! Turns a layer's cells into rows of pixels.

use std::ops::Range;

use super::layer::{Lane, Layer};
use super::lighting::Lit;
use crate::glyphs::Atlas;
use crate::light::{at_most, factor, rounded, scale};

/// Cells are written this many pixels at a time; the next cell overwrites the excess.
const CHUNK: usize = Atlas::SLACK;
/// A cell hides all behind it from half a body's light on, which is the most light shifted by this.
const HIDING: u32 = 4;

/// Some pixels of a lane. Small numbers let the compiler leave out the checks for overflow.
#[derive(Clone, Copy)]
struct Chunk {
    x: u32,
    lane: u32,
    /// Where they start in the atlas, for the row of cells in hand.
    source: u32,
}

/// One thread's working space for one layer. Its rows are as wide as the layer's sheet.
pub(super) struct Brush<'a> {
    pub(super) layer: &'a Layer<'a>,
    /// The row of cells in hand, and its rows of pixels.
    number: usize,
    span: Range<usize>,
    /// Where the frame's row starts in the rows below.
    pub(super) offset: usize,
    /// The chunks that cover a row, from the left.
    chunks: Vec<Chunk>,
    /// How much of each pixel its character covers.
    coverage: Vec<u8>,
    light: Vec<u16>,
    figure: Vec<u16>,
}

impl<'a> Brush<'a> {
    pub(super) fn new(layer: &'a Layer) -> Self {
        let chunks = (0..).zip(&layer.lanes).flat_map(|(lane, Lane { pixels, .. })| {
            pixels.clone().step_by(CHUNK).map(move |x| Chunk { x: x as u32, lane, source: 0 })
        });
        Self {
            layer,
            number: 0,
            span: 0..0,
            offset: 0,
            chunks: chunks.collect(),
            coverage: row_for(layer),
            light: row_for(layer),
            figure: row_for(layer),
        }
    }

    /// Moves to row `y` of the frame, and says whether that is in another row of cells.
    #[inline(always)]
    pub(super) fn move_to(&mut self, y: usize) -> bool {
        let layer = self.layer;
        let is_new = !self.span.contains(&y);
        if is_new {
            self.number = layer.rows.cell_at(y);
            self.span = layer.rows.span(self.number);
            let cells = layer.cells(self.number);
            for Chunk { x, lane, source } in &mut self.chunks {
                let (lane, cell) = (&layer.lanes[*lane as usize], &cells[*lane as usize]);
                *source = (layer.atlas.offset(cell.choice.into())
                    + (*x as usize - lane.pixels.start)) as u32;
            }
        }
        let (tile_rows, coverage) =
            (layer.atlas.rows_from(y - self.span.start), &mut self.coverage[..]);
        for chunk in &self.chunks {
            let (x, source) = (chunk.x as usize, chunk.source as usize);
            coverage[x..x + CHUNK].copy_from_slice(&tile_rows[source..source + CHUNK]);
        }
        let offset = layer.shear.offset(y);
        self.offset = offset as usize;
        if offset.fract() > 0.0 {
            slide(&mut coverage[self.offset..], (offset.fract() * 256.0) as u16);
        }
        is_new
    }

    /// The first row of pixels of the row of cells in hand.
    pub(super) fn first_row(&self) -> usize {
        self.span.start
    }

    /// The coverage of the frame's row, and some slack.
    #[inline(always)]
    pub(super) fn coverage(&self) -> &[u8] {
        &self.coverage[self.offset..]
    }

    /// Fills each cell's pixels of a row with a value of the cell's.
    #[inline(always)]
    pub(super) fn spread<T: Copy>(&self, row: &mut [T], value: impl Fn(&Lit) -> T) {
        for (lane, cell) in self.layer.lanes.iter().zip(self.layer.cells(self.number)) {
            spread(row, &lane.pixels, value(cell));
        }
    }

    /// Fills each lane's pixels of a row with its own value.
    #[inline(always)]
    pub(super) fn spread_lanes(&self, row: &mut [u16], values: &[u16]) {
        for chunk in &self.chunks {
            let x = chunk.x as usize;
            row[x..x + CHUNK].copy_from_slice(&[values[chunk.lane as usize]; CHUNK]);
        }
    }

    /// Lays the light of the characters on row `y` over `out`, with `unit` for a light of 1. The
    /// picture's own light there is in `picture`.
    #[inline(always)]
    pub(super) fn shine(&mut self, y: usize, unit: f32, picture: &[u16], out: &mut [u16]) {
        if self.move_to(y) {
            let unit = unit * self.layer.light;
            for (lane, cell) in self.layer.lanes.iter().zip(self.layer.cells(self.number)) {
                spread(&mut self.light, &lane.pixels, fixed(cell.light * unit));
                spread(&mut self.figure, &lane.pixels, fixed(cell.figure * unit));
            }
        }
        let width = out.len();
        let (coverage, picture) = (&self.coverage()[..width], &picture[..width]);
        let light = &self.light[self.offset..][..width];
        let figure = &self.figure[self.offset..][..width];
        for x in 0..width {
            let lit = light[x].saturating_add(scale(picture[x], figure[x]));
            // A lit cell hides what lies behind it, or the two would make a tangle.
            let behind = scale(out[x], !(lit.min(u16::MAX >> HIDING) << HIDING));
            out[x] = behind.saturating_add(scale(factor(coverage[x]), lit));
        }
    }
}

/// Light in 16 bits.
#[inline(always)]
pub(super) fn fixed(light: f32) -> u16 {
    rounded(at_most(light, u16::MAX.into()))
}

/// A row as wide as a layer's sheet, with slack.
pub(super) fn row_for<T: Copy + Default>(layer: &Layer) -> Vec<T> {
    vec![T::default(); layer.lanes.last().map_or(0, |lane| lane.pixels.end) + CHUNK]
}

/// Fills a cell's pixels, and up to a chunk more.
#[inline(always)]
pub(super) fn spread<T: Copy>(row: &mut [T], pixels: &Range<usize>, value: T) {
    let mut x = pixels.start;
    while x < pixels.end {
        row[x..x + CHUNK].copy_from_slice(&[value; CHUNK]);
        x += CHUNK;
    }
}

/// Moves a row to the left by so many 256ths of a pixel.
#[inline(always)]
fn slide(row: &mut [u8], weight: u16) {
    for x in 1..row.len() {
        row[x - 1] = super::ink::mix(row[x - 1], row[x], weight);
    }
}
