//! The blitter's lines, and outlines for it to fill.

use amiga::line_micros;
use amos_syntax::Keyword;
use amos_system::bitmaps::Bitmap;
use amos_system::drawing::{Point, point};
use amos_vm::{Result, within};
use ocs::{Line, Minterm};

use super::cost;
use super::operands::plane_of;
use super::waves::{root, rounded_shift};
use crate::parts::Amos;
use crate::table::keywords;

/// Inverts the dot where the texture is set. Where that is clear, so is the whole word.
const OUTLINE: Minterm = Minterm(0x48);

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Draws a line in all planes or in those with a bit in `planes`, whatever the clipping. If
    /// that is negative, it inverts one dot a row, as `Blitter Fill` needs.
    "Turbo Draw" {
        0x1016 "x1,y1 To x2,y2,colour" => draw,
        0x1030 "x1,y1 To x2,y2,colour,planes" => draw,
    }
    /// Inverts the outline of a circle in one plane, as `Blitter Fill` needs it.
    "Bcircle" { 0x1372 "x,y,radius,plane" => circle }
};

struct Pen {
    bitmap: Bitmap,
    colour: i32,
    planes: u32,
    texture: u16,
    is_outline: bool,
}

fn draw(
    amos: &mut Amos,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    colour: i32,
    planes: Option<i32>,
) -> Result {
    let screen = amos.screens.current()?;
    let (bitmap, planes) = (screen.logic, planes.unwrap_or(0xFF));
    let texture = screen.graphics.line_pattern.rotate_right(1);
    let pen =
        Pen { bitmap, colour, planes: planes.unsigned_abs(), texture, is_outline: planes < 0 };
    amos.amiga.spend(cost::BLIT_SETUP);
    pen.clip_and_draw(amos, [point(x1, y1), point(x2, y2)]);
    Ok(())
}

/// One side of a screen: its axis, and the last place inside it.
#[derive(Clone, Copy)]
enum Edge {
    Near(usize),
    Far(usize, i32),
}

impl Edge {
    fn excludes(self, point: Point) -> bool {
        match self {
            Self::Near(axis) => point[axis] < 0,
            Self::Far(axis, last) => point[axis] > last,
        }
    }

    /// What is left of a line. An end that has been moved to the edge comes first.
    fn clip(self, [a, b]: [Point; 2]) -> Option<[Point; 2]> {
        let (outer, inner) = match [a, b].map(|end| self.excludes(end)) {
            [true, true] => return None,
            [false, false] => return Some([a, b]),
            [true, false] => (a, b),
            [false, true] => (b, a),
        };
        // A half is rounded up at the far edges, and down at the near ones.
        let (axis, place, sign) = match self {
            Self::Near(axis) => (axis, 0, -1),
            Self::Far(axis, last) => (axis, last, 1),
        };
        let span = |axis: usize| i64::from(outer[axis] - inner[axis]);
        let halves = 2 * span(1 - axis) * i64::from(place - inner[axis]) / span(axis);
        let mut end = [place; 2];
        end[1 - axis] = inner[1 - axis] + sign * rounded_shift(sign * halves as i32, 1);
        Some([end, inner])
    }
}

impl Pen {
    fn clip_and_draw(&self, amos: &mut Amos, ends: [Point; 2]) -> Option<()> {
        let last_column = self.bitmap.width() - 1;
        let (right, bottom) = (Edge::Far(0, last_column), Edge::Far(1, self.bitmap.height() - 1));
        let ends = Edge::Near(1).clip(Edge::Near(0).clip(ends)?)?;
        let inside = right.clip(ends);
        // What lies beyond the right edge is pressed against it, so that the fill starts there.
        if self.is_outline && ends.iter().any(|&end| right.excludes(end)) {
            let pressed = ends.map(|end| match inside {
                Some([crossing, _]) if !right.excludes(end) => crossing,
                _ => [last_column, end[1]],
            });
            self.clip_and_draw(amos, pressed);
        }
        self.draw(amos, bottom.clip(inside?)?);
        Some(())
    }

    fn draw(&self, amos: &mut Amos, [a, b]: [Point; 2]) {
        if self.is_outline && a[1] == b[1] {
            return;
        }
        let (from, to) = if b[1] > a[1] { (a, b) } else { (b, a) };
        let [start, end] = [from, to].map(|[x, y]| (x as u16, y as u16));
        for plane in (0..self.bitmap.depth()).filter(|plane| self.planes >> plane & 1 != 0) {
            let mut line =
                Line::between(self.bitmap.plane(plane), self.bitmap.row_bytes() as i16, start, end);
            // AMCAF starts with half the usual error, so its lines turn a little off centre.
            line.error /= 2;
            line.texture = if self.colour >> plane & 1 != 0 { self.texture } else { 0 };
            let ram = amos.amiga.chips.ram_mut();
            if self.is_outline {
                (line.single_dot, line.minterm) = (true, OUTLINE);
                // Inverted twice, the top dot is left to the line that ends there.
                invert(ram, self.bitmap, plane, from);
            }
            line.draw(ram);
            amos.amiga.spend(line_micros(line.length.into(), 1));
        }
    }
}

fn invert(ram: &mut [u8], bitmap: Bitmap, plane: usize, [x, y]: Point) {
    if bitmap.bounds().contains(x, y) {
        ram[bitmap.row(plane, y as usize)][x as usize / 8] ^= 0x80 >> (x % 8);
    }
}

fn circle(amos: &mut Amos, x: i32, y: i32, radius: i32, plane: i32) -> Result {
    let bitmap = plane_of(amos.screens.current()?.logic, plane)?;
    let ([x, y], radius) = (point(x, y), within(radius, 0..0x8000)?);
    for down in -radius..=radius {
        let across = root((radius * radius - down * down) as u32);
        for x in [x - across, x + across] {
            invert(amos.amiga.chips.ram_mut(), bitmap, 0, [x.min(bitmap.width() - 1), y + down]);
        }
    }
    amos.amiga.spend(radius as usize * cost::CIRCLE_ROW);
    Ok(())
}
