//! A row of characters, drawn at the size of their cell.

use ab_glyph::{GlyphId, OutlinedGlyph, PxScaleFactor, point};

use super::Shape;
use crate::grid::places;

/// The share of the cell's height that the tallest character spans.
const TALLEST: f32 = 0.88;
/// A wider character is narrowed to this share of the cell's width.
const WIDEST: f32 = 0.92;
/// What the boldest cut adds to each side of a stroke, across and down, as a share of the cell.
const BOLDEST: [f32; 2] = [0.045, 0.025];
const COPIES: [[f32; 2]; 5] = [[0.0, 0.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];

/// How the characters are altered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cut {
    /// A factor for their width, as far as the cell allows.
    pub(crate) stretch: f32,
    /// From 0 to 1, how much their strokes are thickened.
    pub(crate) bold: f32,
    /// How far they are out of focus, as a share of the cell's height.
    pub(crate) blur: f32,
}

/// One tile of coverage, 0 to 255, for each shape.
#[derive(Clone, Debug)]
pub(crate) struct Atlas {
    width: usize,
    height: usize,
    coverage: Vec<u8>,
}

impl Atlas {
    /// This many bytes can be read from anywhere within a tile, even the last.
    pub(crate) const SLACK: usize = 16;

    /// Draws all the shapes in one font size, on one baseline.
    pub(crate) fn new(shapes: &[Shape], width: f32, height: f32) -> Self {
        Self::cut(shapes, [width, height], Cut { stretch: 1.0, bold: 0.0, blur: 0.0 })
    }

    pub(crate) fn cut(shapes: &[Shape], [width, height]: [f32; 2], cut: Cut) -> Self {
        let size = [width, height].map(|side| (side.ceil() as usize).max(1));
        let tile_bytes = size[0] * size[1];
        let mut coverage = vec![0; shapes.len() * tile_bytes + Self::SLACK];
        let lettering = Lettering::fit(shapes, width, height, cut);
        for (shape, tile) in shapes.iter().zip(coverage.chunks_exact_mut(tile_bytes)) {
            lettering.draw(shape, size, |[x, y], covered| {
                if x < size[0] && y < size[1] {
                    let level = &mut tile[y * size[0] + x];
                    *level = ((covered * 255.0).round() as u8).max(*level);
                }
            });
            if cut.blur > 0.0 {
                blur(tile, size[0], cut.blur * height);
            }
        }
        Self { width: size[0], height: size[1], coverage }
    }

    /// A tile's width and height in pixels.
    pub(crate) fn tile_size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// Where a tile starts in [`Atlas::rows_from`].
    #[inline]
    pub(crate) fn offset(&self, tile: usize) -> usize {
        tile * self.width * self.height
    }

    /// Coverage in which each tile's offset leads to its row `y`.
    #[inline]
    pub(crate) fn rows_from(&self, y: usize) -> &[u8] {
        &self.coverage[y.min(self.height - 1) * self.width..]
    }

    /// Row `y` of one tile.
    pub(crate) fn row(&self, tile: usize, y: usize) -> &[u8] {
        &self.rows_from(y)[self.offset(tile)..][..self.width]
    }
}

/// A Gaussian blur within a tile.
fn blur(tile: &mut [u8], width: usize, sigma: f32) {
    let reach = (2.0 * sigma).ceil() as isize;
    let bell = |step: isize| libm::expf(-0.5 * (step * step) as f32 / (sigma * sigma));
    let weights = Vec::from_iter((-reach..=reach).map(bell));
    let total: f32 = weights.iter().sum();
    for (stride, length) in [(1, width), (width, tile.len() / width)] {
        let sharp = tile.to_vec();
        for (at, level) in tile.iter_mut().enumerate() {
            let along = (at / stride % length) as isize;
            let taps = (-reach..).zip(&weights);
            let taps = taps.filter(|(step, _)| (0..length as isize).contains(&(along + step)));
            let tap =
                |step: isize| f32::from(sharp[at.wrapping_add_signed(step * stride as isize)]);
            *level = (taps.map(|(step, weight)| tap(step) * weight).sum::<f32>() / total) as u8;
        }
    }
}

/// Where characters sit in a cell, in pixels.
struct Lettering {
    em: f32,
    baseline: f32,
    cell_width: f32,
    stretch: f32,
    /// What is added to each side of a stroke, across and down.
    thickening: [f32; 2],
}

impl Lettering {
    fn fit(shapes: &[Shape], cell_width: f32, cell_height: f32, cut: Cut) -> Self {
        let (mut top, mut bottom, mut tallest) = (f32::MIN, f32::MAX, f32::EPSILON);
        for shape in shapes {
            if let Shape::Outline { outline, unit, .. } = shape {
                // An outline's y runs upwards from the baseline, with its top in `min`.
                let (high, low) = (outline.bounds.min.y * unit[1], outline.bounds.max.y * unit[1]);
                (top, bottom, tallest) = (top.max(high), bottom.min(low), tallest.max(high - low));
            }
        }
        let thickening =
            [cell_width * BOLDEST[0], cell_height * BOLDEST[1]].map(|most| most * cut.bold);
        let em = (cell_height - 2.0 * thickening[1]) / (tallest / TALLEST).max(top - bottom);
        Self {
            em,
            baseline: (cell_height + (top + bottom) * em) / 2.0,
            cell_width,
            stretch: cut.stretch,
            thickening,
        }
    }

    fn draw(&self, shape: &Shape, size: [usize; 2], mut plot: impl FnMut([usize; 2], f32)) {
        match shape {
            Shape::Blank => {}
            Shape::Block(block) => {
                for (x, y) in places(size) {
                    plot([x, y], block.coverage([x, y], size));
                }
            }
            Shape::Outline { outline, unit, is_mirrored } => {
                let [across, down] = self.thickening;
                let fitting = WIDEST * (self.cell_width - 2.0 * across) / outline.bounds.width();
                let scale = PxScaleFactor {
                    horizontal: (self.em * unit[0] * self.stretch).min(fitting),
                    vertical: self.em * unit[1],
                };
                let middle = outline.bounds.min.x.midpoint(outline.bounds.max.x);
                let left = self.cell_width / 2.0 - middle * scale.horizontal;
                // Copies a little apart make a thicker stroke together.
                let copies = if across > 0.0 { &COPIES[..] } else { &COPIES[..1] };
                for [right, below] in copies {
                    let origin = point(left + right * across, self.baseline + below * down);
                    let placed = GlyphId(0).with_scale_and_position(self.em, origin);
                    let glyph = OutlinedGlyph::new(placed, outline.clone(), scale);
                    let corner = glyph.px_bounds().min;
                    glyph.draw(|x, y, covered| {
                        let mut pixel = [corner.x + x as f32, corner.y + y as f32];
                        if *is_mirrored {
                            pixel[0] = self.cell_width.round() - 1.0 - pixel[0];
                        }
                        if pixel.iter().all(|&along| along >= 0.0) {
                            plot(pixel.map(|along| along as usize), covered);
                        }
                    });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glyphs::load_shapes;
    use crate::look::FontChoice;

    fn atlas(characters: &[char], side: f32) -> Atlas {
        let shapes = load_shapes(characters, &FontChoice::Monospace, 600).unwrap();
        Atlas::new(&shapes, side, side)
    }

    #[test]
    fn the_tallest_character_spans_88_percent_of_the_cell() {
        let atlas = atlas(&['x', 'H'], 100.0);
        let inked = |tile| (0..100).filter(|&y| atlas.row(tile, y).contains(&255)).count();
        assert_eq!(inked(1), 88);
        assert!(inked(0) < 70);
    }

    #[test]
    fn a_full_block_leaves_no_seam_in_a_fractional_cell() {
        let atlas = atlas(&['█'], 9.3);
        assert!((0..10).all(|y| atlas.row(0, y) == [255; 10]));
    }
}
