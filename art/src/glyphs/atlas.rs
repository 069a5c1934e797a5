//! A row of characters, drawn at the size of their cell.

use ab_glyph::{GlyphId, OutlinedGlyph, PxScaleFactor, point};

use super::Shape;
use crate::grid::places;

/// The share of the cell's height that the tallest character spans.
const TALLEST: f32 = 0.88;
/// A wider character is narrowed to this share of the cell's width.
const WIDEST: f32 = 0.92;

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
        let size = [width, height].map(|side| (side.ceil() as usize).max(1));
        let tile_bytes = size[0] * size[1];
        let mut coverage = vec![0; shapes.len() * tile_bytes + Self::SLACK];
        let lettering = Lettering::fit(shapes, width, height);
        for (shape, tile) in shapes.iter().zip(coverage.chunks_exact_mut(tile_bytes)) {
            lettering.draw(shape, size, |[x, y], covered| {
                if x < size[0] && y < size[1] {
                    tile[y * size[0] + x] = (covered * 255.0).round() as u8;
                }
            });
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

/// Where characters sit in a cell, in pixels.
struct Lettering {
    em: f32,
    baseline: f32,
    cell_width: f32,
}

impl Lettering {
    fn fit(shapes: &[Shape], cell_width: f32, cell_height: f32) -> Self {
        let (mut top, mut bottom, mut tallest) = (f32::MIN, f32::MAX, f32::EPSILON);
        for shape in shapes {
            if let Shape::Outline { outline, unit } = shape {
                // An outline's y runs upwards from the baseline, with its top in `min`.
                let (high, low) = (outline.bounds.min.y * unit[1], outline.bounds.max.y * unit[1]);
                (top, bottom, tallest) = (top.max(high), bottom.min(low), tallest.max(high - low));
            }
        }
        let em = cell_height / (tallest / TALLEST).max(top - bottom);
        Self { em, baseline: (cell_height + (top + bottom) * em) / 2.0, cell_width }
    }

    fn draw(&self, shape: &Shape, size: [usize; 2], mut plot: impl FnMut([usize; 2], f32)) {
        match shape {
            Shape::Blank => {}
            Shape::Block(block) => {
                for (x, y) in places(size) {
                    plot([x, y], block.coverage([x, y], size));
                }
            }
            Shape::Outline { outline, unit } => {
                let fitting = WIDEST * self.cell_width / outline.bounds.width();
                let scale = PxScaleFactor {
                    horizontal: (self.em * unit[0]).min(fitting),
                    vertical: self.em * unit[1],
                };
                let middle = outline.bounds.min.x.midpoint(outline.bounds.max.x);
                let origin =
                    point(self.cell_width / 2.0 - middle * scale.horizontal, self.baseline);
                let placed = GlyphId(0).with_scale_and_position(self.em, origin);
                let glyph = OutlinedGlyph::new(placed, outline.clone(), scale);
                let corner = glyph.px_bounds().min;
                glyph.draw(|x, y, covered| {
                    let pixel = [corner.x + x as f32, corner.y + y as f32];
                    if pixel.iter().all(|&along| along >= 0.0) {
                        plot(pixel.map(|along| along as usize), covered);
                    }
                });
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
