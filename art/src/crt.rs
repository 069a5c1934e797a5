//! A monitor's look for any frame: scanlines, an aperture grille and glow.

use std::f32::consts::TAU;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::Error;
use crate::light::{Bloom, Halo, Spread, at_most, rounded};
use crate::picture::Picture;

/// A small frame is enlarged to about this many rows.
const WANTED_ROWS: usize = 1080;
/// A scanline needs this many rows to have a shape.
const FINEST_PITCH: usize = 3;
/// A frame with more rows than a monitor has lines keeps its size.
const MOST_LINES: usize = 600;
/// The lines that are laid over such a frame.
const OVERLAID_LINES: usize = 360;

/// How much of a dim line's light, and of a white one's, moves from its edges to its middle.
const DIM_BEAM: f32 = 0.9;
const WHITE_BEAM: f32 = 0.3;
/// What a stripe of the grille passes of the other two colours, and of its own.
const GRILLE: [f32; 2] = [0.8, 1.4];
/// The share of a pixel's width over which the beam changes to the next one.
const BEAM_RISE: f32 = 0.7;
const GLOW: Spread = [0.07, 0.05, 0.035, 0.025, 0.015, 0.0];
/// The light that stays in the beam.
const DIRECT: f32 = 0.92;

/// Light is the square of a level.
const WHITE: f32 = 255.0 * 255.0;
const ROWS_PER_TASK: usize = 32;

/// Draws RGB frames of one size as a monitor would show them.
#[derive(Clone, Debug)]
pub struct Crt {
    input: [usize; 2],
    output: [usize; 2],
    /// For each column of the output, the pixel to its left, the next, and the share of the next.
    columns: Vec<(usize, usize, f32)>,
    /// For each colour, what the grille passes in each column.
    grille: [Vec<f32>; 3],
    blooms: [Bloom; 3],
}

impl Crt {
    /// The size that suits a frame whose pixels are `pixel_aspect` times as wide as they are high.
    ///
    /// Each row of a small frame becomes a scanline, so 320x256 becomes 1280x1024. A frame of more
    /// than 600 rows keeps its height.
    pub fn wanted_size([width, height]: [usize; 2], pixel_aspect: f32) -> [usize; 2] {
        let width = f64::from(pixel_aspect) * width as f64;
        let pitch = match height {
            0..=MOST_LINES => (WANTED_ROWS / height.max(1)).clamp(FINEST_PITCH, 2 * FINEST_PITCH),
            _ => 1,
        };
        [((width * pitch as f64).round() as usize).max(1), height * pitch]
    }

    /// A monitor that stretches frames of the size `input` to the size `output`.
    pub fn new(input: [usize; 2], output: [usize; 2]) -> Result<Self, Error> {
        for [width, height] in [input, output] {
            Picture::empty(width, height)?;
        }
        let column = |x: usize| {
            let place = ((x as f64 + 0.5) * input[0] as f64 / output[0] as f64 - 0.5).max(0.0);
            let share = ((place.fract() as f32 - 0.5) / BEAM_RISE + 0.5).clamp(0.0, 1.0);
            let [left, right] = [0, 1].map(|next| (place as usize + next).min(input[0] - 1));
            (left, right, share * share * (3.0 - 2.0 * share))
        };
        let stripe = (output[1] / WANTED_ROWS).max(1);
        let grille = [0, 1, 2].map(|colour| {
            let passes = |x: usize| DIRECT * GRILLE[usize::from(x / stripe % 3 == colour)];
            (0..output[0]).map(passes).collect()
        });
        let columns = (0..output[0]).map(column).collect();
        Ok(Self { input, output, columns, grille, blooms: Default::default() })
    }

    /// The size of the frames that it takes.
    pub fn input_size(&self) -> [usize; 2] {
        self.input
    }

    /// The size of the frames that it draws.
    pub fn output_size(&self) -> [usize; 2] {
        self.output
    }

    /// Replaces `out` with the monitor's picture of a frame. Both are RGB, with no padding.
    pub fn draw(&mut self, rgb: &[u8], out: &mut Vec<u8>) -> Result<(), Error> {
        let [width, height] = self.input;
        if rgb.len() != width * height * 3 {
            return Err(Error::FrameLength { width, height, bytes: rgb.len() });
        }
        let (pixels, level) = (rgb.as_chunks().0, Level::new());
        let mut blooms = std::mem::take(&mut self.blooms);
        for (colour, bloom) in blooms.iter_mut().enumerate() {
            let shine = |(): &mut (), y: usize, light: &mut [u16]| {
                let row = self.source_row(pixels, y);
                for (light, &(left, right, share)) in light.iter_mut().zip(&self.columns) {
                    *light = u16::from(row[if share < 0.5 { left } else { right }][colour]).pow(2);
                }
            };
            bloom.gather(self.output, GLOW, || (), shine);
        }
        self.blooms = blooms;

        let width = self.output[0];
        out.resize(width * self.output[1] * 3, 0);
        out.as_chunks_mut().0.par_chunks_mut(width * ROWS_PER_TASK).enumerate().for_each_init(
            || Beam::new(self, pixels),
            |beam, (task, rows)| {
                for (y, row) in (task * ROWS_PER_TASK..).zip(rows.chunks_exact_mut(width)) {
                    dispatch!(level, _simd => beam.sweep(y, row));
                }
            },
        );
        Ok(())
    }

    fn line(&self, y: usize) -> usize {
        ((2 * y as u64 + 1) * self.input[1] as u64 / (2 * self.output[1] as u64)) as usize
    }

    fn source_row<'a>(&self, pixels: &'a [[u8; 3]], y: usize) -> &'a [[u8; 3]] {
        &pixels[self.line(y) * self.input[0]..][..self.input[0]]
    }

    /// From 1 in the middle of a scanline to -1 between two, and 0 on average.
    fn profile(&self, y: usize) -> f32 {
        let mut pitch = self.output[1] as f64 / self.input[1] as f64;
        if pitch < FINEST_PITCH as f64 {
            pitch = (self.output[1] / OVERLAID_LINES).max(FINEST_PITCH) as f64;
        }
        // Measured from a row's top, so that one row is the gap, where two would share it.
        -libm::cosf(TAU * (y as f64 / pitch).fract() as f32)
    }
}

/// One thread's working space.
struct Beam<'a> {
    crt: &'a Crt,
    pixels: &'a [[u8; 3]],
    halos: [Halo<'a>; 3],
    /// The input's row that `signal` holds, as light from 0 to 1 for each column of the output.
    line: Option<usize>,
    signal: [Vec<f32>; 3],
    glow: Vec<u16>,
    levels: [Vec<u8>; 3],
}

impl<'a> Beam<'a> {
    fn new(crt: &'a Crt, pixels: &'a [[u8; 3]]) -> Self {
        let width = crt.output[0];
        Self {
            crt,
            pixels,
            halos: crt.blooms.each_ref().map(Halo::new),
            line: None,
            signal: [(); 3].map(|()| vec![0.0; width]),
            glow: vec![0; width],
            levels: [(); 3].map(|()| vec![0; width]),
        }
    }

    #[inline(always)]
    fn sweep(&mut self, y: usize, out: &mut [[u8; 3]]) {
        let (crt, width) = (self.crt, out.len());
        if self.line.replace(crt.line(y)) != self.line {
            self.receive(crt.source_row(self.pixels, y));
        }
        let profile = crt.profile(y);
        for colour in 0..3 {
            self.halos[colour].write(y, &mut self.glow);
            let (signal, grille) = (&self.signal[colour][..width], &crt.grille[colour][..width]);
            let (glow, levels) = (&self.glow[..width], &mut self.levels[colour][..width]);
            for x in 0..width {
                // A bright beam is wider, and fills more of the gap.
                let beam = 1.0 + profile * (DIM_BEAM + (WHITE_BEAM - DIM_BEAM) * signal[x]);
                let light = signal[x] * beam * grille[x] * WHITE + f32::from(glow[x]);
                levels[x] = rounded(at_most(light, WHITE).sqrt()) as u8;
            }
        }
        let [red, green, blue] = &self.levels;
        for (((out, &red), &green), &blue) in out.iter_mut().zip(red).zip(green).zip(blue) {
            *out = [red, green, blue];
        }
    }

    #[inline(always)]
    fn receive(&mut self, row: &[[u8; 3]]) {
        let light = |level: u8| f32::from(level) * f32::from(level) * WHITE.recip();
        let [red, green, blue] = &mut self.signal;
        let signal = red.iter_mut().zip(green).zip(blue);
        if row.len() == self.crt.columns.len() {
            for (((red, green), blue), pixel) in signal.zip(row) {
                (*red, *green, *blue) = (light(pixel[0]), light(pixel[1]), light(pixel[2]));
            }
            return;
        }
        for (((red, green), blue), &(left, right, share)) in signal.zip(&self.crt.columns) {
            let (left, right) = (row[left], row[right]);
            let mix = |at: usize| light(left[at]) + (light(right[at]) - light(left[at])) * share;
            (*red, *green, *blue) = (mix(0), mix(1), mix(2));
        }
    }
}
