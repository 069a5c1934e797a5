//! Stepping the colours of an area's pixels. An area does not include its second corner.

use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::memory;
use amos_vm::Result;

use super::cost;
use super::operands::{bitmap, index_in, pixel_count, reserve, solid_area};
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Raises by one the pixels of an area that have colours in a range; the last becomes the first.
    "Pix Shift Up" {
        0x0BFC "screen,first,last,x1,y1 To x2,y2" => step::<true, true>,
        0x0C1C "screen,first,last,x1,y1 To x2,y2,mask" => step::<true, true>,
    }
    /// Lowers by one the pixels of an area that have colours in a range; the first becomes the last.
    "Pix Shift Down" {
        0x0C32 "screen,first,last,x1,y1 To x2,y2" => step::<false, true>,
        0x0C54 "screen,first,last,x1,y1 To x2,y2,mask" => step::<false, true>,
    }
    /// Like `Pix Shift Up`, but the last colour stays.
    "Pix Brighten" {
        0x0C6A "screen,first,last,x1,y1 To x2,y2" => step::<true, false>,
        0x0C8A "screen,first,last,x1,y1 To x2,y2,mask" => step::<true, false>,
    }
    /// Like `Pix Shift Down`, but the first colour stays.
    "Pix Darken" {
        0x0CA0 "screen,first,last,x1,y1 To x2,y2" => step::<false, false>,
        0x0CBE "screen,first,last,x1,y1 To x2,y2,mask" => step::<false, false>,
    }
    /// Makes a mask for `Pix Shift Up` and its kin: a bank with a byte for each pixel of plane 0.
    "Make Pix Mask" { 0x0CD4 "screen,x1,y1 To x2,y2,bank" => make_mask }
    /// The number of pixels in an area that do not have a colour.
    "Count Pixels" {
        0x0CF2 "(screen,colour,x1,y1 To x2,y2) -> int" =>
            |amos: &mut Amos, screen: i32, colour: i32, x1: i32, y1: i32, x2: i32, y2: i32| {
                unlike(amos, screen, colour, solid_area([x1, y1, x2, y2])?).map(|it| it.len() as i32)
            },
    }
};

fn step<const UP: bool, const WRAPS: bool>(
    amos: &mut Amos,
    screen: i32,
    first: i32,
    last: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    mask: Option<i32>,
) -> Result {
    let (bitmap, area) = (bitmap(amos, screen)?, solid_area([x1, y1, x2, y2])?);
    let mask = mask.map(|mask| amos.banks.start_or_address(mask)).transpose()?;
    let mask = mask.map(|at| memory::read(&mut amos.amiga, at, pixel_count(area))).transpose()?;
    let (first, last) = (first as u8, last as u8);
    let (end, other_end) = if UP { (last, first) } else { (first, last) };
    let stepped = |colour: u8| match colour {
        _ if !(first..=last).contains(&colour) => colour,
        _ if colour == end => {
            if WRAPS {
                other_end
            } else {
                end
            }
        }
        _ if UP => colour + 1,
        _ => colour - 1,
    };
    let seen = area.intersection(bitmap.bounds());
    bitmap.change_rows(amos.amiga.chips.ram_mut(), seen, |y, row| {
        for (at, colour) in (index_in(area, seen.left, y)..).zip(row) {
            if mask.as_ref().is_none_or(|mask| mask[at] != 0) {
                *colour = stepped(*colour);
            }
        }
    });
    amos.amiga.spend(cost::pixels(pixel_count(seen), 2 * bitmap.depth()));
    Ok(())
}

fn make_mask(
    amos: &mut Amos,
    screen: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    bank: i32,
) -> Result {
    let (plane, area) = (bitmap(amos, screen)?.first_planes(1), solid_area([x1, y1, x2, y2])?);
    let start = reserve(amos, bank, b"Pix Mask", pixel_count(area))?;
    let (seen, mut mask) = (area.intersection(plane.bounds()), vec![0; pixel_count(area)]);
    plane.read_rows(amos.amiga.chips.ram(), seen, |y, row| {
        mask[index_in(area, seen.left, y)..][..row.len()].copy_from_slice(row);
    });
    amos.amiga.write(start, &mask);
    amos.amiga.spend(cost::pixels(pixel_count(seen), 0));
    Ok(())
}

/// The pixels of an area that do not have a colour, row by row.
pub(super) fn unlike(
    amos: &mut Amos,
    screen: i32,
    colour: i32,
    area: Rect,
) -> Result<Vec<[i32; 2]>> {
    let bitmap = bitmap(amos, screen)?;
    let (area, mut found) = (area.intersection(bitmap.bounds()), Vec::new());
    bitmap.read_rows(amos.amiga.chips.ram(), area, |y, row| {
        let others = (area.left..).zip(row).filter(|&(_, &pixel)| pixel != colour as u8);
        found.extend(others.map(|(x, _)| [x, y]));
    });
    amos.amiga.spend(cost::pixels(pixel_count(area), bitmap.depth()));
    Ok(found)
}
