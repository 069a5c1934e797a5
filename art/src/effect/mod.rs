//! The video effect: glowing code that rains down a picture and draws its figure.

mod band;
mod brush;
mod cells;
mod clock;
mod drops;
mod glow;
mod ink;
mod kept;
mod layer;
mod lighting;
mod writing;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::Error;
use crate::glyphs::{Atlas, Caption, Cut, Shape, ramp_shapes};
use crate::grid::Axis;
use crate::light::{Bloom, Spread};
use crate::look::{Control, Look};
use crate::picture::Picture;
use crate::shades::Shades;
use band::{Lamp, Painter, Scene};
pub use cells::Cell;
use clock::Clock;
use drops::Timing;
use kept::{Darkroom, Kept};
use layer::{DISTANCES, Layer, Shear};
use lighting::Lighting;
use writing::Writing;

/// The cell size counts pixels of a frame whose shorter side is this long.
const REFERENCE_SIDE: f64 = 1080.0;
const SMALLEST_CELL: f64 = 2.0;
/// The light that spills at full bloom: most of it close to the strokes, and a little as a haze.
const BLOOM: Spread = [0.28, 0.24, 0.1, 0.03, 0.012, 0.005];
/// About how long the rain takes to fill an empty screen.
const FILLING_SECONDS: f64 = 8.0;
/// Each layer's columns are decided by a seed this far from the last one's.
const LAYER_SEED_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// Draws a [`Look`]. A frame depends only on its picture and its time, never on earlier frames.
#[derive(Debug)]
pub struct Effect {
    look: Look,
    seed: u64,
    loop_seconds: Option<f64>,
    /// What keeps the drops in place across [`Effect::change_look`].
    head_start: Clock,
    shades: Shades,
    darkroom: Darkroom,
    bloom: Bloom,
    shapes: Kept<u16, Vec<Shape>>,
    atlases: [Kept<(u16, f64, Cut), Atlas>; DISTANCES.len()],
    caption: Kept<(u16, [usize; 2], bool), Caption>,
}

impl Effect {
    /// An effect whose columns and characters are decided by `seed`.
    pub fn new(look: Look, seed: u64) -> Self {
        Self {
            shades: Shades::new(&look),
            look,
            seed,
            loop_seconds: None,
            head_start: Clock::default(),
            darkroom: Darkroom::default(),
            bloom: Bloom::default(),
            shapes: Kept::default(),
            atlases: Default::default(),
            caption: Kept::default(),
        }
    }

    /// Makes the rain repeat seamlessly, with a whole number of drops and swaps in each loop.
    pub fn repeat_after(&mut self, seconds: f64) {
        self.loop_seconds = (seconds > 0.0).then_some(seconds);
    }

    /// The look that it draws.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Takes another look at a moment, with the drops carrying on from where they are.
    pub fn change_look(&mut self, look: Look, seconds: f64) {
        let seconds = self.within_loop(seconds);
        let head_start = self.timing(seconds).now - Clock::at(&look, seconds);
        *self = Self { head_start, loop_seconds: self.loop_seconds, ..Self::new(look, self.seed) };
    }

    /// Whether the cells would be under two pixels on this picture, and so are drawn larger.
    pub fn cells_are_enlarged(&self, picture: &Picture, seconds: f64) -> bool {
        self.wanted_cell(picture, seconds) < SMALLEST_CELL
    }

    /// The moment from which the rain has filled an empty start and written its message: the one
    /// to show in a single picture.
    pub fn settled_at(&self) -> f64 {
        let wanted = self.look.track(Control::WriteTime).at(0.0);
        let writing = Writing::settled_at(wanted, self.loop_seconds);
        let filling =
            self.loop_seconds.map_or(FILLING_SECONDS, |end| FILLING_SECONDS.min(end * 0.8));
        let waits = [(!self.look.text.is_empty(), writing), (self.look.empty_start, filling)];
        waits.into_iter().filter(|&(applies, _)| applies).map(|(_, wait)| wait).fold(0.0, f64::max)
    }

    /// Replaces `out` with the frame at a moment: RGBA if the picture has alpha, else RGB.
    pub fn draw(
        &mut self,
        picture: &Picture,
        seconds: f64,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        // From within the pool, the passes follow each other without waking its threads anew.
        rayon::scope(|_| {
            let seconds = self.within_loop(seconds);
            let strength = self.look.at(Control::Bloom, seconds);
            let mut bloom = std::mem::take(&mut self.bloom);
            let scene = self.scene(picture, seconds)?;
            if strength > 0.0 {
                let (size, level) = ([picture.width(), picture.height()], Level::new());
                bloom.gather(
                    size,
                    BLOOM.map(|share| share * strength),
                    || Lamp::new(&scene),
                    |lamp, y, light| dispatch!(level, _simd => lamp.shine(y, light)),
                );
            }
            paint(&scene, (strength > 0.0).then_some(&bloom), out);
            self.bloom = bloom;
            Ok(())
        })
    }

    fn scene<'a>(&'a mut self, picture: &'a Picture, seconds: f64) -> Result<Scene<'a>, Error> {
        let (timing, wanted_cell) = (self.timing(seconds), self.wanted_cell(picture, seconds));
        let size @ [width, height] = [picture.width(), picture.height()];
        let look = &self.look;
        let at = |control| look.at(control, seconds);
        let weight = look.weight_at(seconds);
        let shapes = self.shapes.try_get(weight, || ramp_shapes(look, weight))?;
        let lay_out = || Caption::new(look, weight, size, picture);
        let caption = self.caption.try_get((weight, size, picture.has_figure()), lay_out)?;
        let figure = self.darkroom.figure(picture, look, seconds);
        let shear = Shear::new(look.track(Control::Slant).at(seconds), height);

        let mut layers = Vec::new();
        let count = if at(Control::Depth) > 0.0 { DISTANCES.len() } else { 1 };
        for (number, (distance, atlas)) in
            DISTANCES.iter().zip(&mut self.atlases).enumerate().take(count)
        {
            let cell = (wanted_cell * distance.size).max(SMALLEST_CELL);
            let axes @ [columns, rows] =
                [width + shear.margin(), height].map(|pixels| Axis { pixels, cell });
            let cut =
                Cut { stretch: at(Control::Stretch), bold: at(Control::Bold), blur: distance.blur };
            let atlas =
                atlas.get((weight, cell, cut), || Atlas::cut(shapes, [cell as f32; 2], cut));
            let timing = timing.scaled(distance.pace, distance.spacing);
            let mut lighting = Lighting::new(look, seconds, timing, rows.cells());
            lighting.writing = caption.area(height).map(|[across, down]| {
                let [top, bottom] = [down.start, down.end].map(|y| shear.offset(y) as usize);
                let across = across.start + top.min(bottom)..across.end + top.max(bottom);
                let cells = [columns.cells_over(across), rows.cells_over(down)];
                Writing::new(cells, seconds, at(Control::WriteTime).into(), self.loop_seconds)
            });
            let light = if number == 0 { 1.0 } else { distance.light * at(Control::Depth) };
            let seed = self.seed.wrapping_add(LAYER_SEED_STEP.wrapping_mul(number as u64));
            layers.push(Layer::new(axes, shear, atlas, (&lighting, light), figure, seed));
        }
        Ok(Scene {
            picture,
            figure,
            layers,
            caption,
            shades: (!look.is_flat()).then_some(&self.shades),
            colour: look.colour,
            amount: at(Control::Amount),
            dissolves: look.dissolve && at(Control::Amount) < 1.0,
            background: at(Control::Background),
            black_level: at(Control::BlackLevel),
            glow_floor: at(Control::GlowFloor),
        })
    }

    fn within_loop(&self, seconds: f64) -> f64 {
        self.loop_seconds.map_or(seconds, |length| seconds % length)
    }

    fn wanted_cell(&self, picture: &Picture, seconds: f64) -> f64 {
        let shorter_side = picture.width().min(picture.height()) as f64;
        self.look.track(Control::CellSize).at(seconds) * shorter_side / REFERENCE_SIDE
    }

    fn timing(&self, seconds: f64) -> Timing {
        let lap = self.loop_seconds.map(|end| Clock::at(&self.look, end));
        Timing {
            now: Clock::at(&self.look, seconds) + self.head_start,
            lap: lap.filter(|lap| lap.travel_per_row.is_normal()),
            spacing: self.look.track(Control::Spacing).at(seconds),
            trail: self.look.track(Control::Trail).at(seconds),
        }
    }
}

fn paint(scene: &Scene, bloom: Option<&Bloom>, out: &mut Vec<u8>) {
    let (picture, rows) = (scene.picture, scene.layers[0].rows);
    let row_bytes = picture.width() * bytes_per_pixel(picture);
    out.resize(row_bytes * picture.height(), 0);
    let mut rest = &mut out[..];
    let bands = Vec::from_iter((0..rows.cells()).map(|number| {
        rest.split_off_mut(..rows.span(number).len() * row_bytes).unwrap_or_default()
    }));
    let level = Level::new();
    bands.into_par_iter().enumerate().for_each_init(
        || Painter::new(scene, bloom),
        |painter, (number, band)| dispatch!(level, _simd => painter.paint(number, band)),
    );
}

fn bytes_per_pixel(picture: &Picture) -> usize {
    3 + usize::from(picture.has_alpha())
}
