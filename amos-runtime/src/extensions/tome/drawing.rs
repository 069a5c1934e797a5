//! Drawing a map on the current screen.

use amos_syntax::Keyword;
use amos_system::bitmaps::{Bitmap, Rect, copy_area};
use amos_vm::{Result, within};

use super::map::{Map, Values};
use super::record::{FIRST_PLACE, HANDLED_PLACE, Record, TAGS_SEEN, TINY_BANK};
use super::tiles::{self, Grid};
use super::{on_record, tags};
use crate::table::keywords;

/// `Map Handle` has drawn nothing yet.
const NOWHERE: i32 = -1;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Fills the view with tiles, from a place of the map on. The map repeats.
    "Map Do" { 0x0006 "x,y" => on_record!(show(x, y; Part::Whole)) }
    /// Draws only the left column of a `Map Do`.
    "Map Left" { 0x003C "x,y" => on_record!(show(x, y; Part::First(0))) }
    /// Draws only the right column of a `Map Do`.
    "Map Right" { 0x004E "x,y" => on_record!(show(x, y; Part::Last(0))) }
    /// Draws only the top row of a `Map Do`.
    "Map Top" { 0x0060 "x,y" => on_record!(show(x, y; Part::First(1))) }
    /// Draws only the bottom row of a `Map Do`.
    "Map Bottom" { 0x0070 "x,y" => on_record!(show(x, y; Part::Last(1))) }
    /// Like `Map Do`, for another rectangle than the view. It meets no tags.
    "Map Paste" { 0x0248 "x,y,x1,y1 To x2,y2" => on_record!(paste(x, y, x1, y1, x2, y2)) }
    /// Makes the next `Map Handle` draw the whole view.
    "Map Handle Init" {
        0x0318 "" => on_record!(|record| record.set_pair(HANDLED_PLACE, [NOWHERE; 2])),
    }
    /// Moves a screen's picture by one tile towards a new place of the map, and draws the edges
    /// that come into view.
    "Map Handle" { 0x032E "screen,x,y" => on_record!(handle(screen, x, y)) }
    /// Fills the view with small icons, `size` pixels apart. The high 4 bits of a tile's first value
    /// choose its icon.
    "Tiny Map" { 0x01DC "x,y,size" => on_record!(show_tiny(x, y, size)) }
    /// Draws every tile in the view, a pixel apart.
    "List Tile" { 0x029E "" => on_record!(list()) }
};

#[derive(Clone, Copy)]
enum Part {
    Whole,
    /// A single column or row, at one end of an axis.
    First(usize),
    Last(usize),
}

fn draw(
    record: &mut Record,
    first: [i32; 2],
    grid: Grid,
    notice: fn(&mut Record, u8, [i32; 2]),
) -> Result {
    let (map, icons) = (Map::current(record)?, tiles::icons(record)?);
    map.checked(record.amos)?;
    for ([column, row], at) in grid.cells()? {
        let place = map.wrapped([first[0] + column, first[1] + row]);
        let tile = map.get(record.amos, place);
        notice(record, tile, place);
        tiles::paste(record.amos, icons, tile, at)?;
    }
    Ok(())
}

/// Cuts a place to the 16 bits that count.
fn start_at(record: &mut Record, x: i32, y: i32) -> [i32; 2] {
    record.set_pair(FIRST_PLACE, [x, y]);
    record.pair(FIRST_PLACE)
}

fn show(record: &mut Record, x: i32, y: i32, part: Part) -> Result {
    let (mut first, view) = (start_at(record, x, y), record.view());
    let mut grid = Grid::over(view, record.tile_size());
    if let Part::First(axis) | Part::Last(axis) = part {
        grid.count[axis] = 1;
    }
    if let Part::Last(axis) = part {
        first[axis] +=
            i32::from(([view.width(), view.height()][axis] / grid.cell[axis]) as i16) - 1;
        grid.corner[axis] = [view.right, view.bottom][axis].wrapping_sub(grid.cell[axis]);
    }
    record.set(TAGS_SEEN, 0);
    draw(record, first, grid, tags::notice)
}

fn paste(
    record: &mut Record,
    x: i32,
    y: i32,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
) -> Result {
    let first = start_at(record, x, y);
    let grid = Grid::over(Rect { left, top, right, bottom }, record.tile_size());
    draw(record, first, grid, |_, _, _| {})
}

/// What moves begins at the screen's corner, wherever the view does.
fn handle(record: &mut Record, screen: i32, x: i32, y: i32) -> Result {
    let (old, new) = (record.pair(HANDLED_PLACE), start_at(record, x, y));
    if old[0] == NOWHERE {
        show(record, x, y, Part::Whole)?;
    } else if old != new {
        let (size, view) = (record.tile_size(), record.view());
        let [dx, dy] = [0, 1].map(|axis| (new[axis] - old[axis]).signum() * size[axis]);
        let (_, bitmap) = record.amos.screens.resolve(screen)?;
        let (area, to) =
            (Rect { left: dx.max(0), top: dy.max(0), ..view }, ((-dx).max(0), (-dy).max(0)));
        copy_area(&mut record.amos.amiga, &bitmap, area, &bitmap, to, Bitmap::COPY);
        for axis in (0..2).filter(|&axis| new[axis] != old[axis]) {
            let edge = if new[axis] < old[axis] { Part::First(axis) } else { Part::Last(axis) };
            show(record, x, y, edge)?;
        }
    }
    record.set_pair(HANDLED_PLACE, new);
    Ok(())
}

/// It ends at the map's edges. The icon bank stands in for a missing `Tiny Bank`.
fn show_tiny(record: &mut Record, x: i32, y: i32, size: i32) -> Result {
    let (map, values) = (Map::whole(record)?, Values::numbered(record, 0)?);
    let bank = record.get(TINY_BANK);
    let icons = record.amos.banks.find(bank).and_then(|bank| bank.image_table(&record.amos.amiga));
    let icons = icons.map_or_else(|| tiles::icons(record), Ok)?;
    let [x, y] = map.wrapped(start_at(record, x, y));
    let mut grid = Grid::over(record.view(), [within(size, 1..)?; 2]);
    grid.count = [grid.count[0].min(map.width - x), grid.count[1].min(map.height - y)];
    for ([column, row], at) in grid.cells()? {
        let tile = map.get(record.amos, [x + column, y + row]);
        if let Some(slot) = icons.slot((values.of(record.amos, tile) >> 4) as u16 + 1) {
            tiles::paste_slot(record.amos, slot, at)?;
        }
    }
    Ok(())
}

fn list(record: &mut Record) -> Result {
    let icons = tiles::icons(record)?;
    let grid = Grid::over(record.view(), record.tile_size().map(|side| side + 1));
    let mut icons = grid.cells()?.zip(icons.slots());
    icons.try_for_each(|((_, at), slot)| tiles::paste_slot(record.amos, slot, at))
}
