//! Points, lines and filled shapes, drawn with a screen's settings.

use super::graphics::{Bounds, Brush, Graphics, Writing, between, overlap};
use super::mask::{Mask, bits_within, words_of};
use super::outlines::{line_steps, trace_ellipse, trace_line};
use super::{Canvas, Point};
use crate::cost;

const LEFTMOST: u16 = 0x8000;

/// Coordinates have 16 bits: see [`point`](super::point). Corners and ends are included.
pub struct Painter<'a> {
    pub canvas: Canvas<'a>,
    pub graphics: &'a mut Graphics,
}

impl Painter<'_> {
    fn is_visible(&self, [x, y]: Point) -> bool {
        self.graphics.clip[0].contains(&x) && self.graphics.clip[1].contains(&y)
    }

    /// The colour at a point, unless it is clipped.
    pub fn colour_at(&mut self, point: Point) -> Option<u8> {
        self.canvas.micros += cost::POINT;
        self.canvas.pixel(point).filter(|_| self.is_visible(point))
    }

    pub fn plot(&mut self, point: Point) {
        self.canvas.micros += cost::POINT;
        if self.is_visible(point) {
            self.canvas.dab(point, self.graphics.brush(), true);
        }
    }

    /// Joins the points, and leaves the cursor on the last. No joint is drawn twice.
    pub fn polyline(&mut self, points: &[Point]) {
        let brush = self.graphics.brush();
        let is_closed = points.len() > 2 && points.first() == points.last();
        for (index, &[from, to]) in points.array_windows().enumerate() {
            let Graphics { line_pattern, line_phase, .. } = *self.graphics;
            let mut dots = 0;
            let skips_first =
                brush.writing.contains(Writing::COMPLEMENT) && (index > 0 || is_closed);
            trace_line(from, to, &self.graphics.clip, |step, point| {
                if step > 0 || !skips_first {
                    let is_set = line_pattern << ((line_phase + step) % 16) & LEFTMOST != 0;
                    self.canvas.dab(point, brush, is_set);
                    dots += 1;
                }
            });
            self.graphics.line_phase = (line_phase + line_steps(from, to)) % 16;
            self.graphics.cursor = to;
            self.canvas.micros += cost::SHAPE + amiga::line_micros(dots, self.canvas.depth);
        }
    }

    pub fn rectangle(&mut self, [x1, y1]: Point, [x2, y2]: Point) {
        self.polyline(&[[x1, y1], [x1, y2], [x2, y2], [x2, y1], [x1, y1]]);
    }

    pub fn ellipse(&mut self, [x, y]: Point, radii: [u16; 2]) {
        let brush = self.graphics.brush();
        self.canvas.micros += cost::SHAPE;
        trace_ellipse(radii, |[right, down]| {
            self.canvas.micros += cost::ELLIPSE_PIXEL;
            if self.is_visible([x + right, y + down]) {
                self.canvas.dab([x + right, y + down], brush, true);
            }
        });
    }

    /// An ellipse and all that is inside it, in the fill pattern.
    pub fn filled_ellipse(&mut self, [x, y]: Point, radii: [u16; 2]) {
        let [across, down] = radii.map(i32::from);
        self.canvas.micros += cost::SHAPE;
        let extent = between([x - across, y - down], [x + across, y + down]);
        if let Some(bounds) = overlap(&extent, &self.graphics.clip) {
            let mut mask = Mask::new(bounds.clone());
            trace_ellipse(radii, |[right, down]| {
                self.canvas.micros += cost::ELLIPSE_PIXEL;
                if right >= 0 && bounds[1].contains(&(y + down)) {
                    mask.set_run(x - right..x + right + 1, y + down, true);
                }
            });
            self.fill(&bounds, self.graphics.brush(), 0, |y| mask.row(y));
        }
        self.outline(|painter| painter.ellipse([x, y], radii));
    }

    pub fn bar(&mut self, from: Point, to: Point) {
        self.canvas.micros += cost::SHAPE;
        if let Some(bounds) = overlap(&between(from, to), &self.graphics.clip) {
            let row: Vec<u16> =
                words_of(&bounds[0]).map(|index| bits_within(&bounds[0], index)).collect();
            self.fill(&bounds, self.graphics.brush(), 0, |_| &row);
        }
        self.outline(|painter| painter.rectangle(from, to));
    }

    /// Fills by the even-odd rule, edges included, as the blitter does.
    pub fn polygon(&mut self, corners: &[Point]) {
        let closed: Vec<Point> = corners.iter().chain(corners.first()).copied().collect();
        let extreme = |pick: fn(i32, i32) -> i32| {
            corners
                .iter()
                .copied()
                .reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])
                .unwrap_or_default()
        };
        self.canvas.micros += cost::SHAPE * closed.len();
        if let Some(bounds) =
            overlap(&between(extreme(i32::min), extreme(i32::max)), &self.graphics.clip)
        {
            let mask = polygon_mask(&closed, &bounds);
            self.fill(&bounds, self.graphics.brush(), 0, |y| mask.row(y));
        }
        self.outline(|painter| painter.polyline(&closed));
    }

    /// Fills the area of one colour around `seed`. It always writes both ink and paper.
    pub fn paint(&mut self, seed: Point) {
        let Some(colour) = self.colour_at(seed) else {
            return;
        };
        let clip = self.graphics.clip.clone();
        let (region, pixels) = self.canvas.pixels_of(colour, &clip).region_around(seed);
        self.canvas.micros +=
            pixels * cost::PAINT_PIXEL + clip[0].len() * clip[1].len() * cost::PAINT_SEARCH;
        let brush = Brush { writing: Writing::JAM2, ..self.graphics.brush() };
        self.fill(&clip, brush, clip[1].start, |y| region.row(y));
    }

    /// Puts the pattern, whose first row is at `pattern_top`, wherever the words of `mask` have a
    /// bit.
    fn fill<'m>(
        &mut self,
        bounds: &Bounds,
        brush: Brush,
        pattern_top: i32,
        mask: impl Fn(i32) -> &'m [u16],
    ) {
        let pattern = &self.graphics.pattern;
        self.canvas.change_rows(bounds, |plane, y, words| {
            let bits = pattern.row(plane, (y - pattern_top) as usize);
            // Whatever the mode, each bit is kept, set, cleared or inverted.
            let [from_clear, from_set] =
                [0, u16::MAX].map(|old| brush.apply(plane, old, bits, u16::MAX));
            for (word, mask) in words.iter_mut().zip(mask(y)) {
                let old = u16::from_be_bytes(*word);
                let new = old & from_set | !old & from_clear;
                *word = (old ^ (old ^ new) & mask).to_be_bytes();
            }
        });
    }

    fn outline(&mut self, draw: impl FnOnce(&mut Self)) {
        let Graphics { has_outline, ink, outline, cursor, .. } = *self.graphics;
        if has_outline {
            self.graphics.ink = outline;
            draw(self);
            (self.graphics.ink, self.graphics.cursor) = (ink, cursor);
        }
    }
}

fn polygon_mask(closed: &[Point], bounds: &Bounds) -> Mask {
    let mut mask = Mask::new(bounds.clone());
    let mut crossings = Vec::new();
    for y in bounds[1].clone() {
        let crossing = |&[[x1, y1], [x2, y2]]: &[Point; 2]| {
            ((y1 <= y) != (y2 <= y)).then(|| {
                let (top_x, down, across) =
                    if y1 < y2 { (x1, y - y1, x2 - x1) } else { (x2, y - y2, x1 - x2) };
                top_x
                    + (i64::from(down) * i64::from(across)).div_euclid((y2 - y1).abs().into())
                        as i32
            })
        };
        crossings.clear();
        crossings.extend(closed.array_windows().filter_map(crossing));
        crossings.sort_unstable();
        for &[left, right] in crossings.as_chunks().0 {
            mask.set_run(left + 1..right + 1, y, true);
        }
    }
    for &[from, to] in closed.array_windows() {
        trace_line(from, to, bounds, |_, point| mask.add_bits(point, LEFTMOST));
    }
    mask
}
