//! Draws one row of cells: first what each cell shows, then its rows of pixels.

use std::ops::Range;

use planar::Rgb;

use super::drops::{Drops, Swaps};
use super::glow::{self, Blur};
use super::ink::{self, FULL_LIGHT, Row};
use crate::glyphs::{Atlas, Caption, Chooser, stray_tone};
use crate::grid::{Axis, Column};
use crate::light::{UNITY, rounded};
use crate::picture::{Channels, Picture};

/// A tail's brightness is the base plus the factor times the square of the tone.
const TONE_BASE: f32 = 0.05;
const TONE_FACTOR: f32 = 1.5;
/// The brightness of a tail where there is no picture.
const PURE_RAIN_BRIGHTNESS: f32 = 1.2;
/// How far a head turns towards white.
const HEAD_WHITE: f32 = 0.8;
/// The light that a head has of its own, however dark the picture.
const HEAD_LIGHT: f32 = 0.85;
/// What a passing trail adds to the glow's floor.
const GROUND_TRAIL: f32 = 0.4;
/// How far a message turns towards white.
const TEXT_WHITE: f32 = 0.6;

/// Cells are written this many pixels at a time; the next cell overwrites the excess.
const CHUNK: usize = Atlas::SLACK;

/// All that one frame is drawn from.
pub(super) struct Scene<'a> {
    pub(super) picture: &'a Picture,
    pub(super) atlas: &'a Atlas,
    pub(super) caption: &'a Caption,
    pub(super) rows: Axis,
    pub(super) lanes: Vec<Lane>,
    pub(super) drops: Vec<Drops>,
    pub(super) swaps: Swaps,
    pub(super) chooser: Chooser,
    pub(super) colour: Rgb,
    pub(super) amount: f32,
    pub(super) background: f32,
    pub(super) black_level: f32,
    pub(super) glow_floor: f32,
}

/// Where a column lies in the frame.
pub(super) struct Lane {
    pub(super) column: Column,
    pub(super) pixels: Range<usize>,
    pub(super) centre: usize,
}

/// One thread's working space for drawing rows of cells.
pub(super) struct Painter<'a> {
    scene: &'a Scene<'a>,
    blur: Blur,
    row: Row,
    /// For each column, where its character starts in the atlas.
    tiles: Vec<usize>,
    /// For each column, the strength of the glow on the row of pixels in hand.
    glows: Vec<u16>,
    /// For each pixel of a picture with alpha, the alpha of its cell and the rain before fading.
    cell_alpha: Vec<u8>,
    opaque: Vec<Rgb>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        let width = scene.picture.width();
        let with_alpha = if scene.picture.has_alpha() { width } else { 0 };
        Self {
            scene,
            blur: Blur::new(width, scene.rows.cell),
            row: Row::new(width, CHUNK),
            tiles: vec![0; scene.lanes.len()],
            glows: vec![0; scene.lanes.len()],
            cell_alpha: vec![0; with_alpha + CHUNK],
            opaque: vec![Rgb::default(); with_alpha],
        }
    }

    /// Draws row `number` of the cells into `out`, which holds just its rows of pixels.
    #[inline(always)]
    pub(super) fn paint(&mut self, number: usize, out: &mut [u8]) {
        let Scene { picture, amount, .. } = *self.scene;
        let rows = self.scene.rows.span(number);
        self.light_cells(number);
        let out_rows = out.chunks_exact_mut(picture.width() * super::bytes_per_pixel(picture));
        let mut opaque = std::mem::take(&mut self.opaque);
        for ((y_in_cell, y), out) in rows.enumerate().zip(out_rows) {
            let rain = match picture.channels() {
                Channels::Rgba => &mut opaque[..],
                _ => out.as_chunks_mut().0,
            };
            self.paint_row(y, y_in_cell, rain);
            match picture.channels() {
                Channels::Rgba => ink::fade_with_alpha(
                    picture.colour_row(y).as_chunks().0,
                    (&opaque, &self.cell_alpha),
                    amount,
                    out.as_chunks_mut().0,
                ),
                _ if amount == 1.0 => {}
                Channels::Rgb => ink::fade_from_rgb(picture.colour_row(y), amount, out),
                Channels::Grey => ink::fade_from_grey(picture.luma_row(y), amount, rain),
            }
        }
        self.opaque = opaque;
    }

    /// Gives each cell of a row its character, its light and its alpha.
    #[inline(always)]
    fn light_cells(&mut self, number: usize) {
        let scene = self.scene;
        let y = scene.rows.centre(number);
        let luma = scene.picture.luma_row(y);
        let colour = scene.colour.map(|level| f32::from(level) / 255.0);
        for ((lane, drops), tile) in scene.lanes.iter().zip(&scene.drops).zip(&mut self.tiles) {
            let cell = lane.column.cell(number);
            let (tone, brightness) = match luma.get(lane.centre) {
                Some(&luma) => {
                    let tone = scene.chooser.tone(f32::from(luma) / 255.0);
                    (tone, TONE_BASE + TONE_FACTOR * tone * tone)
                }
                None => (stray_tone(cell), PURE_RAIN_BRIGHTNESS),
            };
            *tile = scene.atlas.offset(scene.chooser.choose(tone, scene.swaps.draw(cell)));

            let head = drops.head(number as f32);
            let head_light = if scene.chooser.is_dark(tone) { 0.0 } else { head * HEAD_LIGHT };
            let light = (drops.fade(number as f32) * brightness).max(head_light);
            for (channel, level) in self.row.light.iter_mut().zip(colour) {
                let lit = whiten(level, head * HEAD_WHITE) * light * FULL_LIGHT;
                spread(channel, &lane.pixels, rounded(lit));
            }
            if scene.picture.has_alpha() {
                spread(&mut self.cell_alpha, &lane.pixels, scene.picture.alpha(lane.centre, y));
            }
        }
    }

    #[inline(always)]
    fn paint_row(&mut self, y: usize, y_in_cell: usize, out: &mut [Rgb]) {
        let scene = self.scene;
        if scene.picture.has_figure() && scene.background > 0.0 {
            self.blur.row(scene.picture, y, &mut self.row.soft);
            self.light_ground(y);
        }
        let tile_rows = scene.atlas.rows_from(y_in_cell);
        let (coverage, glow) = (&mut self.row.coverage[..], &mut self.row.glow[..]);
        for ((lane, &tile), &strength) in scene.lanes.iter().zip(&self.tiles).zip(&self.glows) {
            let (mut x, mut from) = (lane.pixels.start, tile);
            while x < lane.pixels.end {
                coverage[x..x + CHUNK].copy_from_slice(&tile_rows[from..from + CHUNK]);
                glow[x..x + CHUNK].copy_from_slice(&[strength; CHUNK]);
                (x, from) = (x + CHUNK, from + CHUNK);
            }
        }
        let black_level = (scene.black_level * glow::WHITE).ceil() as u16;
        self.row.ink(black_level, scene.colour, out);
        if let Some((left, coverage)) = scene.caption.row(y) {
            let pale = |level| (whiten(f32::from(level) / 255.0, TEXT_WHITE) * 255.0) as u8;
            ink::letter(coverage, scene.colour.map(pale), &mut out[left..]);
        }
    }

    /// The glow follows the trail at the pixel's exact height, not in steps of whole cells.
    #[inline(always)]
    fn light_ground(&mut self, y: usize) {
        let scene = self.scene;
        let height = ((y as f64 + 0.5) / scene.rows.cell) as f32;
        let span = (1.0 - scene.black_level) * glow::WHITE;
        let strength = scene.background * FULL_LIGHT * UNITY / span;
        let floor = scene.glow_floor;
        for (glow, drops) in self.glows.iter_mut().zip(&scene.drops) {
            *glow = rounded(strength * (floor + GROUND_TRAIL * drops.fade(height)));
        }
    }
}

#[inline(always)]
fn whiten(level: f32, share: f32) -> f32 {
    level + (1.0 - level) * share
}

/// Fills a cell's pixels, and up to a chunk more.
#[inline(always)]
fn spread<T: Copy>(row: &mut [T], pixels: &Range<usize>, value: T) {
    let mut x = pixels.start;
    while x < pixels.end {
        row[x..x + CHUNK].copy_from_slice(&[value; CHUNK]);
        x += CHUNK;
    }
}
