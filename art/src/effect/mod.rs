//! The video effect: glowing code that rains down a picture and draws its figure.

mod band;
mod cells;
mod clock;
mod drops;
mod glow;
mod ink;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::Error;
use crate::glyphs::{Atlas, Caption, Chooser, Shape, load_shapes};
use crate::grid::{Axis, Column};
use crate::look::{Control, Look};
use crate::picture::Picture;
use band::{Lane, Painter, Scene};
pub use cells::Cell;
use clock::Clock;
use drops::{Drops, Swaps, Timing};

/// The cell size counts pixels of a frame whose shorter side is this long.
const REFERENCE_SIDE: f64 = 1080.0;
const SMALLEST_CELL: f64 = 2.0;

/// Draws a [`Look`]. A frame depends only on its picture and its time, never on earlier frames.
#[derive(Debug)]
pub struct Effect {
    look: Look,
    seed: u64,
    loop_seconds: Option<f64>,
    /// What keeps the drops in place across [`Effect::change_look`].
    head_start: Clock,
    shapes: Kept<u16, Vec<Shape>>,
    atlas: Kept<(u16, f64), Atlas>,
    caption: Kept<(u16, [usize; 2], bool), Caption>,
}

impl Effect {
    /// An effect whose columns and characters are decided by `seed`.
    pub fn new(look: Look, seed: u64) -> Self {
        Self {
            look,
            seed,
            loop_seconds: None,
            head_start: Clock::default(),
            shapes: Kept(None),
            atlas: Kept(None),
            caption: Kept(None),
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

    /// Replaces `out` with the frame at a moment: RGBA if the picture has alpha, else RGB.
    pub fn draw(
        &mut self,
        picture: &Picture,
        seconds: f64,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let scene = self.scene(picture, self.within_loop(seconds))?;
        let row_bytes = picture.width() * bytes_per_pixel(picture);
        out.resize(row_bytes * picture.height(), 0);
        let mut rest = &mut out[..];
        let bands = Vec::from_iter((0..scene.rows.cells()).map(|number| {
            let bytes = scene.rows.span(number).len() * row_bytes;
            rest.split_off_mut(..bytes).unwrap_or_default()
        }));
        let level = Level::new();
        bands.into_par_iter().enumerate().for_each_init(
            || Painter::new(&scene),
            |painter, (number, band)| dispatch!(level, _simd => painter.paint(number, band)),
        );
        Ok(())
    }

    fn scene<'a>(&'a mut self, picture: &'a Picture, seconds: f64) -> Result<Scene<'a>, Error> {
        let timing = self.timing(seconds);
        let cell = self.wanted_cell(picture, seconds).max(SMALLEST_CELL);
        let size = [picture.width(), picture.height()];
        let [columns, rows] = size.map(|pixels| Axis { pixels, cell });
        let lanes = Vec::from_iter((0..columns.cells()).map(|number| Lane {
            column: Column::new(self.seed, number),
            pixels: columns.span(number),
            centre: columns.centre(number),
        }));

        let look = &self.look;
        let weight = look.weight_at(seconds);
        let load = || load_shapes(&look.characters(), &look.font, weight);
        let shapes = self.shapes.get(weight, load)?;
        let draw = || Ok(Atlas::new(shapes, cell as f32, cell as f32));
        let lay_out = || Caption::new(look, weight, size, picture);
        Ok(Scene {
            picture,
            atlas: self.atlas.get((weight, cell), draw)?,
            caption: self.caption.get((weight, size, picture.has_figure()), lay_out)?,
            rows,
            drops: Vec::from_iter(lanes.iter().map(|lane| Drops::new(lane.column, timing))),
            lanes,
            swaps: Swaps::new(timing),
            chooser: Chooser::new(look, seconds, shapes.len()),
            colour: look.colour,
            amount: look.at(Control::Amount, seconds),
            background: look.at(Control::Background, seconds),
            black_level: look.at(Control::BlackLevel, seconds),
            glow_floor: look.at(Control::GlowFloor, seconds),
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

fn bytes_per_pixel(picture: &Picture) -> usize {
    3 + usize::from(picture.has_alpha())
}

/// A value that is made again only when its key changes.
#[derive(Debug)]
struct Kept<K, V>(Option<(K, V)>);

impl<K: PartialEq, V> Kept<K, V> {
    fn get(&mut self, key: K, make: impl FnOnce() -> Result<V, Error>) -> Result<&V, Error> {
        let entry = match self.0.take() {
            Some(entry) if entry.0 == key => entry,
            _ => (key, make()?),
        };
        Ok(&self.0.insert(entry).1)
    }
}
