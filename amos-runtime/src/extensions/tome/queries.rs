//! What a map holds.

use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_vm::Result;

use super::map::{Map, Values};
use super::record::Record;
use super::{cost, on_record};
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// The map's width, in tiles.
    "Map X" { 0x00BC "-> int" => on_record!(size(; 0)) }
    /// The map's height, in tiles.
    "Map Y" { 0x00C8 "-> int" => on_record!(size(; 1)) }
    /// The tile at a place of the map.
    "Map Tile" { 0x0096 "(x,y) -> int" => on_record!(tile(x, y)) }
    /// The value of the tile at a place of the map, in a table counted from 0.
    "Tile Val" { 0x0142 "(x,y,table) -> int" => on_record!(value(x, y, table)) }
    /// How often the map has a tile.
    "Tile Count" { 0x0474 "(tile) -> int" => on_record!(count(tile)) }
    /// The x of the first place in an area with a tile or, given a table from 1, with a value; or
    /// -1. The far edges are left out.
    "Map Scan X" {
        0x0156 "(wanted,x1,y1 To x2,y2,table) -> int" => on_record!(scan(n, x1, y1, x2, y2, table; 0)),
    }
    /// The y of the place that `Map Scan X` finds, or -1.
    "Map Scan Y" {
        0x0172 "(wanted,x1,y1 To x2,y2,table) -> int" => on_record!(scan(n, x1, y1, x2, y2, table; 1)),
    }
};

fn size(record: &mut Record, axis: usize) -> Result<i32> {
    Map::current(record).map(|map| [map.width, map.height][axis])
}

fn tile(record: &mut Record, x: i32, y: i32) -> Result<i32> {
    let map = Map::current(record)?;
    map.require_place([x, y])?;
    Ok(map.get(record.amos, [x, y]).into())
}

fn value(record: &mut Record, x: i32, y: i32, table: i32) -> Result<i32> {
    let tile = tile(record, x, y)? as u8;
    Ok(Values::numbered(record, table)?.of(record.amos, tile))
}

fn count(record: &mut Record, wanted: i32) -> Result<i32> {
    let tiles = Map::whole(record)?.tiles(record.amos);
    Ok(tiles.iter().filter(|&&tile| tile == wanted as u8).count() as i32)
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn scan(
    record: &mut Record,
    wanted: i32,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
    table: i32,
    axis: usize,
) -> Result<i32> {
    let map = Map::whole(record)?;
    let values =
        (table != 0).then(|| Values::numbered(record, table.wrapping_sub(1))).transpose()?;
    let area = Rect { left, top, right, bottom };
    let area = Rect::sized(left, top, area.width().max(1), area.height().max(1));
    let found = area.intersection(map.bounds()).points().find(|&place| {
        record.amos.amiga.spend(2 * cost::STEP);
        let tile = map.get(record.amos, place);
        values.map_or(tile.into(), |values| values.of(record.amos, tile)) == wanted
    });
    Ok(found.map_or(-1, |place| place[axis]))
}
