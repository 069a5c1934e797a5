//! Draws a band of a frame, a row of pixels at a time.

use planar::Rgb;

use super::brush::{self, Brush, fixed, row_for};
use super::glow::{self, Blur};
use super::ink::{self, FULL_LIGHT, FlatRow};
use super::layer::Layer;
use crate::glyphs::Caption;
use crate::light::{Bloom, Halo, UNITY, factor, rounded, scale};
use crate::picture::{Channels, Picture};
use crate::shades::{BODY, Shades};

/// What a passing trail adds to the glow's floor.
pub(super) const GROUND_TRAIL: f32 = 0.4;
/// How far the flat palette turns a message towards white.
const TEXT_WHITE: f32 = 0.6;

/// All that one frame is drawn from.
pub(super) struct Scene<'a> {
    pub(super) picture: &'a Picture,
    /// The picture's brightness after the look's levels.
    pub(super) figure: &'a Picture,
    /// The one in focus comes first.
    pub(super) layers: Vec<Layer<'a>>,
    pub(super) caption: &'a Caption,
    /// `None` for the flat palette.
    pub(super) shades: Option<&'a Shades>,
    pub(super) colour: Rgb,
    pub(super) amount: f32,
    pub(super) dissolves: bool,
    pub(super) background: f32,
    pub(super) black_level: f32,
    pub(super) glow_floor: f32,
}

impl Scene<'_> {
    fn glows(&self) -> bool {
        self.figure.has_figure() && self.background > 0.0
    }

    /// The black level of the blurred picture.
    #[inline(always)]
    fn soft_black(&self) -> u16 {
        (self.black_level * glow::WHITE).ceil() as u16
    }

    /// What a light of 1 counts as in a row of pixels.
    fn unit(&self) -> f32 {
        if self.shades.is_some() { BODY } else { FULL_LIGHT }
    }
}

/// One thread's working space for the light of the characters, which is what blooms.
pub(super) struct Lamp<'a> {
    scene: &'a Scene<'a>,
    brushes: Vec<Brush<'a>>,
    /// The linear light of the picture.
    picture: Vec<u16>,
    /// The light that the message has in each cell of the sheet.
    letters: Vec<u16>,
}

impl<'a> Lamp<'a> {
    pub(super) fn new(scene: &'a Scene) -> Self {
        Self {
            scene,
            brushes: scene.layers.iter().map(Brush::new).collect(),
            picture: vec![0; scene.picture.width()],
            letters: row_for(&scene.layers[0]),
        }
    }

    /// Writes the light of all the layers and the message on row `y`.
    #[inline(always)]
    pub(super) fn shine(&mut self, y: usize, out: &mut [u16]) {
        self.shine_from(0, y, out);
        let unit = self.scene.unit();
        if let Some((left, coverage, letters)) = self.message(y, unit) {
            for ((out, &covered), &light) in out[left..].iter_mut().zip(coverage).zip(letters) {
                *out = out.saturating_add(scale(factor(covered), light));
            }
        }
    }

    /// Writes the light of the layers from `first` on.
    #[inline(always)]
    fn shine_from(&mut self, first: usize, y: usize, out: &mut [u16]) {
        let scene = self.scene;
        if scene.shades.is_some() {
            ink::linearise(scene.figure.luma_row(y), scene.black_level, &mut self.picture);
        }
        out.fill(0);
        for brush in self.brushes[first..].iter_mut().rev() {
            brush.shine(y, scene.unit(), &self.picture, out);
        }
    }

    /// Where the message starts on row `y`, and its coverage and light from there.
    #[inline(always)]
    fn message(&mut self, y: usize, unit: f32) -> Option<(usize, &[u8], &[u16])> {
        let (left, coverage) = self.scene.caption.row(y)?;
        self.brushes[0].spread(&mut self.letters, |cell| fixed(cell.letter * unit));
        Some((left, coverage, &self.letters[self.brushes[0].offset + left..]))
    }
}

/// One thread's working space for finished rows.
pub(super) struct Painter<'a> {
    scene: &'a Scene<'a>,
    lamp: Lamp<'a>,
    halo: Option<Halo<'a>>,
    blur: Blur,
    /// For each pixel of the frame's row: its light, its shade, and the blurred picture.
    light: Vec<u16>,
    shades: Vec<u8>,
    soft: Vec<u16>,
    /// For each lane and each pixel of the sheet, the factor that turns `soft` into the glow.
    lane_glows: Vec<u16>,
    glow: Vec<u16>,
    /// For each lane, all ones if the rain has come to the row of cells in hand.
    reached: Vec<u16>,
    /// For each pixel of the sheet: the red, green and blue of its character in the flat palette,
    /// the weight of the rain against the picture, and the alpha of its cell.
    tint: [Vec<u16>; 3],
    weight: Vec<u16>,
    cell_alpha: Vec<u8>,
    /// The rain before it is faded into a picture with alpha.
    opaque: Vec<Rgb>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(scene: &'a Scene, bloom: Option<&'a Bloom>) -> Self {
        let (width, front) = (scene.picture.width(), &scene.layers[0]);
        let with_alpha = if scene.picture.has_alpha() { width } else { 0 };
        Self {
            scene,
            lamp: Lamp::new(scene),
            halo: bloom.map(Halo::new),
            blur: Blur::new(width, front.rows.cell),
            light: vec![0; width],
            shades: vec![0; width],
            soft: vec![0; width],
            lane_glows: vec![0; front.lanes.len()],
            reached: vec![0; front.lanes.len()],
            glow: row_for(front),
            tint: [(); 3].map(|()| row_for(front)),
            weight: vec![ink::weight_of(scene.amount); row_for::<u8>(front).len()],
            cell_alpha: row_for(front),
            opaque: vec![Rgb::default(); with_alpha],
        }
    }

    /// Draws row `number` of the cells into `out`, which holds just its rows of pixels.
    #[inline(always)]
    pub(super) fn paint(&mut self, number: usize, out: &mut [u8]) {
        let Scene { picture, amount, dissolves, .. } = *self.scene;
        let rows = self.scene.layers[0].rows.span(number);
        self.prepare_cells(number);
        let out_rows = out.chunks_exact_mut(picture.width() * super::bytes_per_pixel(picture));
        let mut opaque = std::mem::take(&mut self.opaque);
        for (y, out) in rows.zip(out_rows) {
            let rain = match picture.channels() {
                Channels::Rgba => &mut opaque[..],
                _ => out.as_chunks_mut().0,
            };
            match self.scene.shades {
                Some(shades) => self.shade_row(y, shades, rain),
                None => self.flat_row(y, rain),
            }
            let offset = self.lamp.brushes[0].offset;
            let (colours, weight) = (picture.colour_row(y), &self.weight[offset..]);
            match picture.channels() {
                Channels::Rgba => ink::fade_with_alpha(
                    colours.as_chunks().0,
                    (&opaque, &self.cell_alpha[offset..]),
                    weight,
                    out.as_chunks_mut().0,
                ),
                _ if amount == 1.0 => {}
                Channels::Rgb if dissolves => {
                    ink::dissolve(colours.as_chunks().0.iter().copied(), weight, rain);
                }
                Channels::Grey if dissolves => {
                    ink::dissolve(picture.luma_row(y).iter().map(|&grey| [grey; 3]), weight, rain);
                }
                Channels::Rgb => ink::fade_from_rgb(colours, amount, out),
                Channels::Grey => ink::fade_from_grey(picture.luma_row(y), amount, rain),
            }
        }
        self.opaque = opaque;
    }

    /// Spreads what holds for all the rows of a cell.
    #[inline(always)]
    fn prepare_cells(&mut self, number: usize) {
        let (scene, front) = (self.scene, &self.scene.layers[0]);
        let cells = || front.lanes.iter().zip(front.cells(number));
        for (reached, cell) in self.reached.iter_mut().zip(front.cells(number)) {
            *reached = if cell.is_reached { u16::MAX } else { 0 };
        }
        if scene.shades.is_none() {
            let colour = scene.colour.map(|level| f32::from(level) / 255.0);
            for (lane, cell) in cells() {
                for (tint, level) in self.tint.iter_mut().zip(colour) {
                    let lit = whiten(level, cell.white) * cell.light * FULL_LIGHT;
                    brush::spread(tint, &lane.pixels, rounded(lit));
                }
            }
        }
        if scene.dissolves {
            for (lane, cell) in cells() {
                brush::spread(&mut self.weight, &lane.pixels, ink::weight_of(cell.dissolved));
            }
        }
        if scene.picture.has_alpha() {
            let (y, centres) = front.centres(number, scene.picture.width());
            for (lane, x) in front.lanes.iter().zip(centres) {
                brush::spread(&mut self.cell_alpha, &lane.pixels, scene.picture.alpha(x, y));
            }
        }
    }

    /// Sums all light, and colours it through the palette.
    #[inline(always)]
    fn shade_row(&mut self, y: usize, shades: &Shades, out: &mut [Rgb]) {
        self.lamp.shine(y, &mut self.light);
        if self.scene.glows() {
            // The glow is soft enough for two rows to share it.
            if y.is_multiple_of(2) || y == self.lamp.brushes[0].first_row() {
                self.light_ground(y);
            }
            let glow = &self.glow[self.lamp.brushes[0].offset..];
            ink::add_ground(&self.soft, self.scene.soft_black(), glow, &mut self.light);
        }
        if let Some(halo) = &mut self.halo {
            halo.add_to(y, &mut self.light);
        }
        shades.paint(&self.light, y, &mut self.shades, out);
    }

    /// Tints the characters in focus, over all other light in the look's colour.
    #[inline(always)]
    fn flat_row(&mut self, y: usize, out: &mut [Rgb]) {
        let scene = self.scene;
        self.lamp.brushes[0].move_to(y);
        let has_light_behind = self.halo.is_some() || scene.layers.len() > 1;
        if has_light_behind {
            self.lamp.shine_from(1, y, &mut self.light);
        }
        if let Some(halo) = &mut self.halo {
            halo.add_to(y, &mut self.light);
        }
        if scene.glows() {
            self.light_ground(y);
        }
        let front = &self.lamp.brushes[0];
        let row = FlatRow {
            soft: &self.soft,
            glow: &self.glow[front.offset..],
            behind: has_light_behind.then_some(&self.light),
            coverage: front.coverage(),
            tint: self.tint.each_ref().map(|tint| &tint[front.offset..]),
        };
        row.ink(scene.soft_black(), scene.colour, out);
        if let Some((left, coverage, letters)) = self.lamp.message(y, FULL_LIGHT) {
            let pale = |level| (whiten(f32::from(level) / 255.0, TEXT_WHITE) * 255.0) as u8;
            ink::letter(coverage, letters, scene.colour.map(pale), &mut out[left..]);
        }
    }

    /// Fills `soft` and `glow`.
    ///
    /// The glow follows the trail at the pixel's exact height, not in steps of whole cells.
    #[inline(always)]
    fn light_ground(&mut self, y: usize) {
        let (scene, front) = (self.scene, &self.scene.layers[0]);

        self.blur.row(scene.figure, y, &mut self.soft);
        let height = ((y as f64 + 0.5) / front.rows.cell) as f32;
        let span = (1.0 - scene.black_level) * glow::WHITE;
        let strength = scene.background * FULL_LIGHT * UNITY / span;
        let floor = scene.glow_floor;
        let lanes = self.lane_glows.iter_mut().zip(&front.trails).zip(&self.reached);
        for ((glow, trail), reached) in lanes {
            *glow = rounded(strength * (floor + GROUND_TRAIL * trail.fade(height))) & reached;
        }
        self.lamp.brushes[0].spread_lanes(&mut self.glow, &self.lane_glows);
    }
}

#[inline(always)]
fn whiten(level: f32, share: f32) -> f32 {
    level + (1.0 - level) * share
}
