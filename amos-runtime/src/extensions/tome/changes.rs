//! Changing a map's tiles.

use amos_syntax::Keyword;
use amos_vm::{ErrorCode, Result, require};

use super::map::{Map, Values};
use super::record::Record;
use super::{cost, on_record, tiles, updates};
use crate::table::keywords;

/// What `Map Fall` makes of a tile, by its value in the second table.
const FALL_TABLE: i32 = 1;
const EMPTY: i8 = 0;
const ROUND: i8 = 2;
/// This one and all above it fall.
const LOOSE: i8 = 3;
const ROUND_AND_LOOSE: i8 = 4;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Sets the tile at a place of the map.
    "Map Plot" { 0x00A8 "tile,x,y" => on_record!(plot(tile, x, y)) }
    /// Exchanges two tiles throughout the map.
    "Map Swap Tile" { 0x036A "tile,other" => on_record!(swap(tile, other)) }
    /// Turns each tile that has no icon into tile 0, and gives their number.
    "Map Check" { 0x0200 "-> int" => on_record!(check()) }
    /// Lets tiles drop one place, leaving `empty` behind. In the second table of values, 0 is empty,
    /// 3 and 4 fall, and those roll off 2 and 4.
    "Map Fall" { 0x035A "empty" => on_record!(fall(empty)) }
};

/// A negative x reaches into the row above.
fn plot(record: &mut Record, tile: i32, x: i32, y: i32) -> Result {
    let map = Map::current(record)?;
    require(x < map.width && y < map.height, ErrorCode::ILLEGAL_CALL)?;
    map.set(record.amos, [x, y], tile as u8);
    updates::add_if_on(record, tile as u8, [x, y])
}

fn swap(record: &mut Record, one: i32, other: i32) -> Result {
    let (map, [one, other]) = (Map::whole(record)?, [one as u8, other as u8]);
    record.amos.amiga.spend(map.area() * cost::STEP);
    for place in map.bounds().points().rev() {
        let tile = match map.get(record.amos, place) {
            tile if tile == one => other,
            tile if tile == other => one,
            _ => continue,
        };
        map.set(record.amos, place, tile);
        updates::add_if_on(record, tile, place)?;
    }
    Ok(())
}

fn check(record: &mut Record) -> Result<i32> {
    let icons = tiles::icons(record)?.count;
    let mut count = 0;
    for tile in Map::whole(record)?.tiles(record.amos) {
        if u16::from(*tile) >= icons {
            (*tile, count) = (0, count + 1);
        }
    }
    Ok(count)
}

/// Each column but the outer ones is worked from the bottom up, and the top row stays.
fn fall(record: &mut Record, empty: i32) -> Result {
    let (map, values) = (Map::whole(record)?, Values::numbered(record, FALL_TABLE)?);
    let value_at = |record: &mut Record, place| {
        let tile = map.get(record.amos, place);
        values.of(record.amos, tile) as i8
    };
    record.amos.amiga.spend(map.area() * cost::STEP);
    for x in 1..map.width - 1 {
        // A tile that has just left still counts for the one above it.
        let mut value = value_at(record, [x, map.height - 1]);
        for y in (1..map.height - 1).rev() {
            let below = std::mem::replace(&mut value, value_at(record, [x, y]));
            let is_free =
                |&side: &i32| [y, y + 1].iter().all(|&y| value_at(record, [side, y]) == EMPTY);
            let to = match below {
                _ if value < LOOSE => None,
                EMPTY => Some([x, y + 1]),
                ROUND | ROUND_AND_LOOSE => {
                    [x - 1, x + 1].into_iter().find(is_free).map(|side| [side, y])
                }
                _ => None,
            };
            if let Some(to) = to {
                let tile = map.get(record.amos, [x, y]);
                for (tile, place) in [(tile, to), (empty as u8, [x, y])] {
                    map.set(record.amos, place, tile);
                    // As in the original, a tile that rolls is next drawn when it drops.
                    updates::add(record, tile, [x, place[1]])?;
                }
            }
        }
    }
    Ok(())
}
