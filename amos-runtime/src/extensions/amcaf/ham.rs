//! Hold-and-modify pictures, and grey ones.

use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::palette::{COLOURS, Colours};
use amos_system::screens::approach;
use amos_vm::{ErrorCode, Result, require};

use super::colours::{components, nearest};
use super::cost;
use super::operands::{bitmap, index_in, pixel_count};
use crate::parts::Amos;
use crate::table::keywords;

/// The pens below this are colours of the palette.
const PLAIN_PENS: u8 = 16;
/// The first pen that changes red, green and blue, and where in `$RGB` that lies.
const MODIFIERS: [(i32, i32); 3] = [(32, 8), (48, 4), (16, 0)];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// The colour that a pen shows on the current HAM screen, to the right of another colour.
    "Ham Colour" {
        0x09E8 "(pen,left) -> int" => |amos: &mut Amos, pen: i32, left: i32| {
            amos.screens.current().map(|screen| shown(screen.palette(), left, pen as u8))
        },
    }
    /// The pen that comes nearest to a colour on the current HAM screen, to the right of another.
    "Ham Best" { 0x09FC "(rgb,left) -> int" => best_pen }
    /// The colour that a pixel of the current HAM screen shows; outside it, colour 0.
    "Ham Point" { 0x16E6 "(x,y) -> int" => point }
    /// Darkens a HAM screen by one step in sixteen.
    "Ham Fade Out" { 0x0FBA "screen" => fade }
    /// Copies any screen to one whose pens stand for greys, from black up.
    "Convert Grey" { 0x0976 "screen To target" => convert_to_grey }
};

fn shown(palette: &Colours, left: i32, pen: u8) -> i32 {
    let (control, level) = (i32::from(pen & 0x30), i32::from(pen & 0xF));
    match MODIFIERS.into_iter().find(|modifier| modifier.0 == control) {
        Some((_, shift)) => left & !(0xF << shift) | level << shift,
        None => palette[level as usize].into(),
    }
}

fn best_pen(amos: &mut Amos, rgb: i32, left: i32) -> Result<i32> {
    let palette = amos.screens.current()?.palette();
    let [red, green, blue] = MODIFIERS.map(|(first, shift)| first + (rgb >> shift & 0xF));
    if rgb as u16 == left as u16 {
        return Ok(blue);
    }
    let pens = (0..PLAIN_PENS.into()).rev().chain([red, green, blue]);
    amos.amiga.spend(pens.clone().count() * cost::COLOUR);
    Ok(nearest(rgb, pens.map(|pen| (pen, shown(palette, left, pen as u8)))))
}

fn point(amos: &mut Amos, x: i32, y: i32) -> Result<i32> {
    let screen = amos.screens.current()?;
    let (bitmap, palette) = (screen.logic, screen.palette());
    let mut rgb = palette[0].into();
    if bitmap.bounds().contains(x, y) {
        bitmap.read_rows(amos.amiga.chips.ram(), Rect::sized(0, y, x + 1, 1), |_, pens| {
            let start = pens.iter().rposition(|&pen| pen < PLAIN_PENS).unwrap_or(0);
            rgb = pens[start..].iter().fold(rgb, |left, &pen| shown(palette, left, pen));
        });
        // A typical picture has set all three components within a few pixels.
        amos.amiga.spend(cost::pixels(3, bitmap.depth()));
    }
    Ok(rgb)
}

fn fade(amos: &mut Amos, screen: i32) -> Result {
    let (screen, _) = amos.screens.resolve(screen)?;
    require(screen.mode.ham, ErrorCode::ILLEGAL_CALL)?;
    let (number, bitmap, palette) = (screen.number, screen.logic, *screen.palette());
    for (index, &rgb) in palette[..PLAIN_PENS.into()].iter().enumerate() {
        amos.screens.set_colour(&mut amos.amiga, number, index, approach(rgb, 0));
    }
    bitmap.change_rows(amos.amiga.chips.ram_mut(), bitmap.bounds(), |_, pens| {
        pens.iter_mut().for_each(|pen| *pen -= u8::from(*pen >= PLAIN_PENS && *pen & 0xF != 0));
    });
    amos.amiga.spend(bitmap.length() / 2 * cost::WORD / 2);
    Ok(())
}

fn convert_to_grey(amos: &mut Amos, screen: i32, target: i32) -> Result {
    let (target, (screen, _)) = (bitmap(amos, target)?, amos.screens.resolve(screen)?);
    let (source, palette) = (screen.logic, screen.palette());
    let area = source.bounds().intersection(target.bounds());
    let grey = |rgb: i32, halvings: usize| {
        let sum: i32 = components(rgb).iter().sum();
        (((sum << target.depth() >> (4 + halvings)) + 1) / 3) as u8
    };
    let mut greys = Vec::new();
    source.read_rows(amos.amiga.chips.ram(), area, |_, pens| {
        let mut left = palette[0].into();
        greys.extend(pens.iter().map(|&pen| match screen.mode.ham {
            true => {
                left = shown(palette, left, pen);
                grey(left, 0)
            }
            false => grey(palette[usize::from(pen) % COLOURS].into(), usize::from(pen) / COLOURS),
        }));
    });
    target.change_rows(amos.amiga.chips.ram_mut(), area, |y, pens| {
        pens.copy_from_slice(&greys[index_in(area, 0, y)..][..pens.len()]);
    });
    amos.amiga.spend(cost::pixels(pixel_count(area), source.depth() + target.depth()));
    Ok(())
}
