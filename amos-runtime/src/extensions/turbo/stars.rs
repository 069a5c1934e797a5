//! A field of stars, each a pixel of a screen's first plane. Nothing here erases one.

use amiga::Amiga;
use amos_syntax::Keyword;
use amos_system::bitmaps::Bitmap;
use amos_vm::{ErrorCode, Result, require, within};

use super::error::Error;
use super::{Turbo, cost, planes};
use crate::parts::Amos;
use crate::table::keywords;

const MOST_STARS: usize = 4000;
const BOTH_AXES: &[usize] = &[0, 1];
const ACROSS: &[usize] = &[0];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Makes up to 4000 stars for a screen of the current one's size.
    "Reserve Stars" { 0x03A2 "count" => reserve }
    /// Sets a star's position, and the pixels that it moves in each step.
    "Define Star" { 0x03B6 "star,x,y,dx,dy" => define }
    /// Draws the stars in the current screen's first plane, and then moves them.
    "Display Stars" { 0x03D0 "" => display }
    /// Draws the stars without moving them.
    "Stars Draw" { 0x040C "" => draw }
    /// The same as `Stars Draw`.
    "F Stars" { 0 "" => draw }
    /// Moves some stars without drawing them.
    "Stars Compute" { 0x03F6 "first To last" => compute }
    /// Sets the steps of two or more stars.
    "Stars Speed" { 0x041C "first To last,dx,dy" => set_speed }
    /// Sets the edges at which stars come round again.
    "Stars Clip" { 0x0434 "x1,y1,x2,y2" => clip }
    /// Forgets the stars.
    "Stars Erase" { 0x03E4 "" => |turbo: &mut Turbo, _: &mut Amos| turbo.sky.stars.clear() }
    /// Draws the stars and moves them sideways at each vertical blank, on the screen that they were
    /// reserved for. Unless `clear` is 0, it first clears their plane.
    "Stars Int On" { 0x047E "clear" => start }
    /// Ends `Stars Int On`.
    "Stars Int Off" { 0x0492 "" => |turbo: &mut Turbo, _: &mut Amos| turbo.sky.each_frame = None }
};

#[derive(Clone, Copy, Default)]
struct Star {
    at: [i16; 2],
    speed: [i16; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Backdrop {
    Kept,
    Cleared,
}

#[derive(Default)]
pub(super) struct Sky {
    stars: Vec<Star>,
    /// The screen of `Reserve Stars`.
    screen: usize,
    low: [i16; 2],
    high: [i16; 2],
    each_frame: Option<Backdrop>,
}

impl Sky {
    pub(super) fn vertical_blank(&mut self, amos: &mut Amos) {
        if let (Some(backdrop), Ok(screen)) = (self.each_frame, amos.screens.screen(self.screen)) {
            if backdrop == Backdrop::Cleared {
                planes::clear(&mut amos.amiga, screen.logic, 0);
            }
            self.draw(&mut amos.amiga, screen.logic);
            self.step(&mut amos.amiga, 0..self.stars.len(), ACROSS);
        }
    }

    /// A star beyond the right edge shows in the next row.
    fn draw(&self, amiga: &mut Amiga, bitmap: Bitmap) {
        let (row_bytes, height) = (bitmap.row_bytes(), bitmap.height() as usize);
        let plane = amiga.ram_mut(bitmap.plane(0), row_bytes * height).unwrap_or_default();
        for &Star { at: [x, y], .. } in &self.stars {
            let offset = i32::from(y) * row_bytes as i32 + i32::from(x >> 3);
            if let Some(byte) = plane.get_mut(offset as usize) {
                *byte |= 0x80 >> (x & 7);
            }
        }
        amiga.spend(self.stars.len() * cost::STAR_DRAW);
    }

    fn step(&mut self, amiga: &mut Amiga, indexes: std::ops::Range<usize>, axes: &[usize]) {
        amiga.spend(indexes.len() * cost::STAR_MOVE);
        for &axis in axes {
            let mut high = self.high[axis];
            for star in self.stars[indexes.clone()].iter_mut().filter(|star| star.speed[axis] != 0)
            {
                let next = star.at[axis].wrapping_add(star.speed[axis]);
                star.at[axis] = if next >= high {
                    next.wrapping_sub(high)
                } else if next < self.low[axis] {
                    // As in the original, this moves the far edge for the stars that follow.
                    high = high.wrapping_add(next);
                    high
                } else {
                    next
                };
            }
        }
    }
}

fn reserve(turbo: &mut Turbo, amos: &mut Amos, count: i32) -> Result {
    let (sky, count) = (&mut turbo.sky, within(count, 1..=MOST_STARS)?);
    Error::StarsReserved.when(!sky.stars.is_empty())?;
    let screen = amos.screens.current()?;
    sky.stars = vec![Star::default(); count];
    sky.screen = screen.number;
    (sky.low, sky.high) = ([0, 0], [screen.width(), screen.height()].map(|size| size as i16 - 1));
    Ok(())
}

fn define(turbo: &mut Turbo, _: &mut Amos, star: i32, x: i32, y: i32, dx: i32, dy: i32) -> Result {
    let stars = &mut turbo.sky.stars;
    require(star > 0 && x >= 0 && y >= 0, ErrorCode::ILLEGAL_CALL)?;
    Error::NoStars.when(stars.is_empty())?;
    let index = within(star, 1..=stars.len())? - 1;
    stars[index] = Star { at: [x as i16, y as i16], speed: [dx as i16, dy as i16] };
    Ok(())
}

fn draw(turbo: &mut Turbo, amos: &mut Amos) -> Result {
    require(!turbo.sky.stars.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    turbo.sky.draw(&mut amos.amiga, amos.screens.current()?.logic);
    Ok(())
}

fn display(turbo: &mut Turbo, amos: &mut Amos) -> Result {
    draw(turbo, amos)?;
    turbo.sky.step(&mut amos.amiga, 0..turbo.sky.stars.len(), BOTH_AXES);
    Ok(())
}

/// The first star moves even if the last comes before it.
fn compute(turbo: &mut Turbo, amos: &mut Amos, first: i32, last: i32) -> Result {
    let all = 1..=turbo.sky.stars.len();
    let (first, last) = (within(first, all.clone())?, within(last, all)?);
    turbo.sky.step(&mut amos.amiga, first - 1..last.max(first), BOTH_AXES);
    Ok(())
}

fn set_speed(
    turbo: &mut Turbo,
    amos: &mut Amos,
    first: i32,
    last: i32,
    dx: i32,
    dy: i32,
) -> Result {
    let last = within(last, 1..=turbo.sky.stars.len())?;
    let stars = &mut turbo.sky.stars[within(first, 1..last)? - 1..last];
    stars.iter_mut().for_each(|star| star.speed = [dx as i16, dy as i16]);
    amos.amiga.spend(stars.len() * cost::STEP);
    Ok(())
}

fn clip(turbo: &mut Turbo, amos: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    let bounds = amos.screens.current()?.logic.bounds();
    require(bounds.contains(x1, y1) && x1 < x2 && y1 < y2, ErrorCode::ILLEGAL_CALL)?;
    turbo.sky.low = [x1 as i16, y1 as i16];
    turbo.sky.high = [x2.min(bounds.right - 1) as i16, y2.min(bounds.bottom - 1) as i16];
    Ok(())
}

fn start(turbo: &mut Turbo, _: &mut Amos, clear: i32) -> Result {
    Error::NoStars.when(turbo.sky.stars.is_empty())?;
    Error::StarsRunning.when(turbo.sky.each_frame.is_some())?;
    turbo.sky.each_frame = Some(if clear == 0 { Backdrop::Kept } else { Backdrop::Cleared });
    Ok(())
}
