//! Scales a picture smoothly, a row at a time and on all cores.

use std::ops::Range;

use rayon::prelude::*;

use crate::frame::{Area, FrameBuf, FrameRef, Layout};

/// How a pixel's neighbours count. Both are polynomials, and so the same on every host.
#[derive(Clone, Copy)]
pub(crate) enum Filter {
    Triangle,
    /// Sharper.
    CatmullRom,
}

impl Filter {
    fn reach(self) -> f64 {
        match self {
            Self::Triangle => 1.0,
            Self::CatmullRom => 2.0,
        }
    }

    fn weight(self, distance: f64) -> f64 {
        match (self, distance.abs()) {
            (Self::Triangle, x) => (1.0 - x).max(0.0),
            (Self::CatmullRom, x @ ..1.0) => (1.5 * x - 2.5) * x * x + 1.0,
            (Self::CatmullRom, x @ ..2.0) => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
            (Self::CatmullRom, _) => 0.0,
        }
    }

    /// Those of `length` old pixels that make pixel `index` of `count` new ones.
    fn taps(self, length: usize, count: usize, index: usize) -> Taps {
        let step = length as f64 / count as f64;
        let (centre, spread) = ((index as f64 + 0.5) * step, step.max(1.0));
        let reach = self.reach() * spread;
        let pixels = (centre - reach) as usize..((centre + reach).ceil() as usize).min(length);
        let weights = pixels.clone().map(|at| self.weight((at as f64 + 0.5 - centre) / spread));
        let sum: f64 = weights.clone().sum();
        Taps { weights: weights.map(|weight| (weight / sum) as f32).collect(), pixels }
    }
}

struct Taps {
    pixels: Range<usize>,
    weights: Vec<f32>,
}

/// The `part` of `frame`, at a size that is not empty. Alpha is a channel like the others.
pub(crate) fn resize(frame: FrameRef, part: &Area, size: [usize; 2], filter: Filter) -> FrameBuf {
    let ([width, height], layout) = (size, frame.layout);
    let bytes = layout.bytes_per_pixel();
    let columns = Vec::from_iter((0..width).map(|x| filter.taps(part.columns.len(), width, x)));
    let corner = &frame.pixels[part.rows.start * frame.row_bytes() + part.columns.start * bytes..];
    let mut pixels = vec![0; width * height * bytes];
    pixels.par_chunks_mut(width * bytes).enumerate().for_each_init(Vec::new, |sums, (y, row)| {
        let Taps { pixels: rows, weights } = filter.taps(part.rows.len(), height, y);
        sums.clear();
        sums.resize(part.columns.len() * bytes, 0.0);
        for (above, weight) in corner.chunks(frame.row_bytes()).skip(rows.start).zip(weights) {
            sums.iter_mut().zip(above).for_each(|(sum, &level)| *sum += weight * f32::from(level));
        }
        match layout {
            Layout::Rgb => scale_row::<3>(sums, &columns, row),
            Layout::Rgba => scale_row::<4>(sums, &columns, row),
        }
    });
    FrameBuf { width, height, layout, pixels }
}

fn scale_row<const BYTES: usize>(levels: &[f32], columns: &[Taps], row: &mut [u8]) {
    let old = levels.as_chunks::<BYTES>().0;
    for (pixel, taps) in row.as_chunks_mut::<BYTES>().0.iter_mut().zip(columns) {
        let mut sums = [0.5; BYTES];
        for (levels, weight) in old[taps.pixels.clone()].iter().zip(&taps.weights) {
            sums.iter_mut().zip(levels).for_each(|(sum, level)| *sum += weight * level);
        }
        *pixel = sums.map(|sum| sum as u8);
    }
}

#[cfg(test)]
mod tests {
    use image::RgbImage;
    use image::imageops::{self, FilterType};

    use super::*;

    #[test]
    fn it_agrees_with_the_image_crate() {
        let level = |x: u32, y: u32, channel: u32| ((x * x + 7 * y) * (channel + 3) % 256) as u8;
        let whole = RgbImage::from_fn(60, 41, |x, y| [0, 1, 2].map(|it| level(x, y, it)).into());
        let frame = FrameRef { width: 60, height: 41, layout: Layout::Rgb, pixels: &whole };
        let (part, cut) =
            (Area { columns: 5..60, rows: 3..41 }, imageops::crop_imm(&whole, 5, 3, 55, 38));
        for (ours, theirs) in
            [(Filter::Triangle, FilterType::Triangle), (Filter::CatmullRom, FilterType::CatmullRom)]
        {
            for size @ [width, height] in [[1, 1], [17, 9], [54, 38], [130, 20]] {
                let wanted = imageops::resize(&*cut, width as u32, height as u32, theirs);
                let got = resize(frame, &part, size, ours).pixels;
                assert!(got.iter().zip(&*wanted).all(|(a, b)| a.abs_diff(*b) <= 1), "{size:?}");
            }
        }
    }
}
