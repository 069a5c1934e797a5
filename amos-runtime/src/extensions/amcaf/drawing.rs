//! Points, discs and copies. All draw on the logical bitmap alone, whatever the Autoback mode.

use amiga::blit_micros;
use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::drawing::point;
use amos_vm::{ErrorCode, Result, require, within};
use ocs::{Channels, Corner, Minterm, Pixels, RectBlit};

use super::cost;
use super::operands::{self, bitmap, index_in, pixel_count};
use crate::parts::Amos;
use crate::table::keywords;

/// What the graphics library calls a copy through a mask, and an inverted one.
const MASKED_COPY: i32 = 0xE0;
const MASKED_INVERSE: i32 = 0x20;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Sets a pixel, whatever the clipping and the writing mode.
    "Turbo Plot" { 0x0388 "x,y,colour" => plot }
    /// The colour of a pixel, or -1 outside the screen.
    "Turbo Point" { 0x039E "(x,y) -> int" => colour_at }
    /// Draws a filled circle.
    "Fcircle" {
        0x05E6 "x,y,radius" => |amos: &mut Amos, x: i32, y: i32, radius: i32| {
            ellipse(amos, x, y, radius, radius)
        },
    }
    /// Draws a filled ellipse around a point, with a radius across and one down.
    "Fellipse" { 0x05F8 "x,y,across,down" => ellipse }
    /// Copies a screen, or an area of it, through a plane of its size that lies at an address.
    "Mask Copy" {
        0x086C "screen To target,mask" => |amos: &mut Amos, screen: i32, target: i32, mask: i32| {
            let far = i16::MAX.into();
            copy_through_mask(amos, screen, 0, 0, far, far, target, 0, 0, mask, None)
        },
        0x0882 "screen,x1,y1,x2,y2 To target,x,y,mask" => copy_through_mask,
        0x089A "screen,x1,y1,x2,y2 To target,x,y,mask,minterm" => copy_through_mask,
    }
    /// Enlarges an area, in whole bytes. `factors` is 16 times 1 to 15 down, plus 1, 2, 4 or 8 across.
    "Bzoom" { 0x1520 "screen,x1,y1,x2,y2 To target,x,y,factors" => zoom }
};

fn plot(amos: &mut Amos, x: i32, y: i32, colour: i32) -> Result {
    let bitmap = amos.screens.current()?.logic;
    bitmap.set_pixel(amos.amiga.chips.ram_mut(), x, y, colour as u8);
    amos.amiga.spend(cost::pixels(1, bitmap.depth()));
    Ok(())
}

fn colour_at(amos: &mut Amos, x: i32, y: i32) -> Result<i32> {
    let bitmap = amos.screens.current()?.logic;
    amos.amiga.spend(cost::pixels(1, bitmap.depth()));
    Ok(bitmap.pixel(amos.amiga.chips.ram(), x, y).map_or(-1, i32::from))
}

fn ellipse(amos: &mut Amos, x: i32, y: i32, across: i32, down: i32) -> Result {
    let radii = [within(across, ..0x8000)?, within(down, ..0x8000)?];
    amos.screens.paint_logic(&mut amos.amiga, |painter| painter.filled_ellipse(point(x, y), radii))
}

fn copy_through_mask(
    amos: &mut Amos,
    screen: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    target: i32,
    x: i32,
    y: i32,
    mask: i32,
    minterm: Option<i32>,
) -> Result {
    let (source, (target, _)) = (bitmap(amos, screen)?, amos.screens.resolve(target)?);
    let ([across, down], target) = (target.graphics.clip.clone(), target.logic);
    let clip = Rect { left: across.start, top: down.start, right: across.end, bottom: down.end };
    let (area, [x, y]) = (operands::area([x1, y1, x2, y2]), point(x, y));
    let (dx, dy) = (x - area.left, y - area.top);
    let to = area.intersection(source.bounds()).moved(dx, dy).intersection(clip);
    if to.is_empty() {
        return Ok(());
    }
    let inside = match minterm.unwrap_or(MASKED_COPY) & 0xF0 {
        MASKED_COPY => Minterm::B.0,
        MASKED_INVERSE => !Minterm::B.0,
        other => other as u8,
    };
    let mask = amos.amiga.read(mask as u32, source.first_planes(1).length());
    let depth = source.depth().min(target.depth());
    for plane in 0..depth {
        let from = source.corner(plane, to.left - dx, to.top - dy);
        RectBlit {
            mask: Pixels::Other(&mask, Corner { plane: 0, ..from }),
            source: Pixels::Ram(from),
            target: target.corner(plane, to.left, to.top),
            width: to.width() as usize,
            height: to.height() as usize,
            minterm: Minterm(inside & Minterm::A.0 | Minterm::C.0 & !Minterm::A.0),
        }
        .run(amos.amiga.chips.ram_mut());
    }
    amos.amiga.spend(cost::BLIT_SETUP + blit_micros(Channels::ABCD, to.words(), depth));
    Ok(())
}

fn zoom(
    amos: &mut Amos,
    screen: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    target: i32,
    x: i32,
    y: i32,
    factors: i32,
) -> Result {
    let (across, down) = (factors & 0xF, factors >> 4 & 0xF);
    require(factors >= 0 && down > 0 && across.count_ones() == 1, ErrorCode::ILLEGAL_CALL)?;
    let source = bitmap(amos, screen)?;
    let target = bitmap(amos, target)?.first_planes(source.depth());
    let area = operands::area([x1 & 0xFF8, y1, x2 & 0xFF8, y2]).intersection(source.bounds());
    let [x, y] = point(x & 0xFF0, y);
    let whole = Rect::sized(x, y, area.width() * across, area.height() * down);
    let seen = whole.intersection(target.bounds());
    let mut pixels = Vec::new();
    source.read_rows(amos.amiga.chips.ram(), area, |_, row| pixels.extend_from_slice(row));
    target.change_rows(amos.amiga.chips.ram_mut(), seen, |line, row| {
        let from = &pixels[index_in(area, area.left, area.top + (line - y) / down)..];
        row.chunks_mut(across as usize).zip(from).for_each(|(run, &colour)| run.fill(colour));
    });
    amos.amiga.spend(pixel_count(seen) / 16 * target.depth() * cost::WORD);
    Ok(())
}
