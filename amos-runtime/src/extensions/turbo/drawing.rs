//! Pixels, lines and circles.

use amos_syntax::Keyword;
use amos_system::drawing::{Bounds, Point, point};
use amos_vm::{Result, within};
use ocs::{Line, Minterm};

use super::cost;
use super::numbers::rounded_root;
use crate::parts::Amos;
use crate::sequences::autoback;
use crate::table::keywords;

/// The blitter's functions that set and clear the dots of a line.
const SET_DOTS: Minterm = Minterm(Minterm::A.0 | Minterm::C.0);
const CLEAR_DOTS: Minterm = Minterm(!Minterm::A.0 & Minterm::C.0);
/// The square root of 2, times 256.
const DIAGONAL: i32 = 362;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Draws one pixel, whatever the `Clip`.
    "F Plot" { 0x036E "x,y,colour" => plot }
    /// The colour of a pixel; -1 outside the screen.
    "F Point" { 0x044C "(x,y) -> int" => colour_at }
    /// Draws a solid line in the ink, or one from the graphics cursor.
    "F Draw" { 0x04CC "x1,y1 To x2,y2" => draw, 0x04E0 "x,y" => draw_to }
    /// Draws a circle with a radius of up to 181, whatever the `Clip`.
    "F Circle" { 0x045C "x,y,radius,colour" => circle }
    /// Puts the graphics cursor at a point.
    "R Home" { 0x01A0 "x,y" => home }
    /// Moves the graphics cursor by a distance.
    "R Move" { 0x0172 "dx,dy" => move_by }
    /// Draws a line from the graphics cursor over a distance.
    "R Draw" { 0x0182 "dx,dy" => draw_by }
    /// Draws the outline of a rectangle with a corner at the graphics cursor.
    "R Box" { 0x0192 "dx,dy" => rectangle }
    /// Draws a filled rectangle with its top left corner at the graphics cursor.
    "R Bar" { 0x01B0 "dx,dy" => bar }
};

fn pixel_micros(depth: usize) -> usize {
    cost::PIXEL + depth * cost::PIXEL_PLANE
}

fn plot(amos: &mut Amos, x: i32, y: i32, colour: i32) -> Result {
    let colour = within::<u32>(colour, ..)? as u8;
    if !amos.screens.current()?.logic.bounds().contains(x, y) {
        return Ok(());
    }
    autoback::draw(amos, |amiga, _, bitmap| {
        bitmap.set_pixel(amiga.chips.ram_mut(), x, y, colour);
        amiga.spend(cost::PLOT + pixel_micros(bitmap.depth()));
    })
}

fn colour_at(amos: &mut Amos, x: i32, y: i32) -> Result<i32> {
    let bitmap = amos.screens.current()?.logic;
    amos.amiga.spend(pixel_micros(bitmap.depth()));
    Ok(bitmap.pixel(amos.amiga.chips.ram(), x, y).map_or(-1, i32::from))
}

/// Where a line, which rises along `axis`, is at `edge`. TURBO finds it by halving the line, and
/// the rounding of those halves decides the pixel.
fn crossing([mut low, mut high]: [Point; 2], axis: usize, edge: i32) -> Point {
    loop {
        let middle = [0, 1].map(|axis| (low[axis] + high[axis]) >> 1);
        match middle[axis].cmp(&edge) {
            std::cmp::Ordering::Less => low = middle,
            std::cmp::Ordering::Equal => return middle,
            std::cmp::Ordering::Greater => high = middle,
        }
    }
}

/// The part of a line within `clip`, from its top to its bottom.
fn clipped(mut ends: [Point; 2], clip: &Bounds) -> Option<[Point; 2]> {
    for (axis, range) in clip.iter().enumerate() {
        let (first, last) = (range.start, range.end - 1);
        ends.sort_by_key(|end| end[axis]);
        if ends[1][axis] > last {
            ends[1] = (ends[0][axis] <= last).then(|| crossing(ends, axis, last))?;
        }
        if ends[0][axis] < first {
            ends[0] = (ends[1][axis] > first).then(|| crossing(ends, axis, first))?;
        }
    }
    Some(ends)
}

fn draw(amos: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    let screen = amos.screens.current_mut()?;
    screen.graphics.cursor = point(x2, y2);
    amos.amiga.spend(cost::LINE);
    let Some(ends) = clipped([point(x1, y1), point(x2, y2)], &screen.graphics.clip) else {
        return Ok(());
    };
    let [from, to] = ends.map(|[x, y]| (x as u16, y as u16));
    let (bitmap, ink) = (screen.logic, screen.graphics.ink);
    // With a single plane, every ink but 1 clears.
    let ink = if bitmap.depth() == 1 { (ink == 1).into() } else { ink };
    for (index, plane) in bitmap.planes().enumerate() {
        let minterm = if ink >> index & 1 == 1 { SET_DOTS } else { CLEAR_DOTS };
        let mut line =
            Line { minterm, ..Line::between(plane, bitmap.row_bytes() as i16, from, to) };
        line.draw(amos.amiga.chips.ram_mut());
        amos.amiga.spend(amiga::line_micros(line.length.into(), 1));
    }
    Ok(())
}

fn draw_to(amos: &mut Amos, x: i32, y: i32) -> Result {
    let [from_x, from_y] = amos.screens.graphics()?.cursor;
    draw(amos, from_x, from_y, x, y)
}

/// An eighth of the circle is worked out, in 16 bits, and mirrored.
fn circle(amos: &mut Amos, x: i32, y: i32, radius: i32, colour: i32) -> Result {
    let colour = within::<u32>(colour, ..)? as u8;
    let radius = i32::from(within::<i32>(radius, 1..)? as u16);
    let (bitmap, [x, y]) = (amos.screens.current()?.logic, point(x, y));
    let eighth = radius * 256 / DIAGONAL;
    for near in 0..=eighth + eighth.signum() {
        let far = rounded_root(((radius - near).wrapping_mul(radius + near) as i16).into());
        for [right, down] in [[near, far], [far, near]] {
            for [dx, dy] in [[right, down], [right, -down], [-right, down], [-right, -down]] {
                bitmap.set_pixel(amos.amiga.chips.ram_mut(), x + dx, y + dy, colour);
            }
        }
        amos.amiga.spend(cost::ROOT + 8 * pixel_micros(bitmap.depth()));
    }
    Ok(())
}

fn home(amos: &mut Amos, x: i32, y: i32) -> Result {
    amos.screens.graphics().map(|graphics| graphics.cursor = point(x, y))
}

/// The graphics cursor, and the point at a distance from it.
fn from_cursor(amos: &mut Amos, dx: i32, dy: i32) -> Result<[Point; 2]> {
    let [x, y] = amos.screens.graphics()?.cursor;
    Ok([[x, y], point(x.wrapping_add(dx), y.wrapping_add(dy))])
}

fn move_by(amos: &mut Amos, dx: i32, dy: i32) -> Result {
    let [_, [x, y]] = from_cursor(amos, dx, dy)?;
    home(amos, x, y)
}

fn draw_by(amos: &mut Amos, dx: i32, dy: i32) -> Result {
    let ends = from_cursor(amos, dx, dy)?;
    amos.screens.paint_logic(&mut amos.amiga, |painter| painter.polyline(&ends))
}

fn rectangle(amos: &mut Amos, dx: i32, dy: i32) -> Result {
    let sides = [(dx, 0), (0, dy), (dx.wrapping_neg(), 0), (0, dy.wrapping_neg())];
    sides.into_iter().try_for_each(|(dx, dy)| draw_by(amos, dx, dy))
}

fn bar(amos: &mut Amos, dx: i32, dy: i32) -> Result {
    let [from, to] = from_cursor(amos, within(dx, 0..)?, within(dy, 0..)?)?;
    amos.screens.paint_logic(&mut amos.amiga, |painter| painter.bar(from, to))
}
