//! Briks: small maps, counted from 1. Their bank begins with a count and the offset of each.

use amos_syntax::Keyword;
use amos_vm::{Result, within};

use super::map::Map;
use super::record::{BRIK_BANK, Field, Record};
use super::tiles::{self, Grid};
use super::{cost, on_record};
use crate::table::keywords;

const COUNT: Field = Field::Word(0);
const OFFSETS: Field = Field::Long(2);

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// The number of briks.
    "Briks" { 0x018E "-> int" => on_record!(count()) }
    /// A brik's width, in tiles.
    "Brik X" { 0x0126 "(brik) -> int" => on_record!(size(brik; 0)) }
    /// A brik's height, in tiles.
    "Brik Y" { 0x0134 "(brik) -> int" => on_record!(size(brik; 1)) }
    /// Copies a brik to a place of the map, without drawing it.
    "Map Brik" { 0x00EC "brik,x,y" => on_record!(put(brik, x, y)) }
    /// Draws a brik with its top left corner at a pixel.
    "Paste Brik" { 0x0110 "brik,x,y" => on_record!(paste(brik, x, y)) }
};

fn count(record: &mut Record) -> Result<i32> {
    record.bank(BRIK_BANK).map(|bank| COUNT.read(record.amos, bank))
}

fn numbered(record: &mut Record, number: i32) -> Result<Map> {
    let index = within(number, 1..=count(record)?)? - 1;
    let bank = record.bank(BRIK_BANK)?;
    let offset = OFFSETS.nth(index as u32).read(record.amos, bank);
    Ok(Map::at(record.amos, bank.wrapping_add_signed(offset)))
}

fn size(record: &mut Record, number: i32, axis: usize) -> Result<i32> {
    numbered(record, number).map(|brik| [brik.width, brik.height][axis])
}

fn put(record: &mut Record, number: i32, x: i32, y: i32) -> Result {
    let (map, brik) = (Map::whole(record)?, numbered(record, number)?);
    for [column, row] in brik.bounds().moved(x, y).intersection(map.bounds()).points() {
        let tile = brik.get(record.amos, [column - x, row - y]);
        map.set(record.amos, [column, row], tile);
        record.amos.amiga.spend(2 * cost::STEP);
    }
    Ok(())
}

fn paste(record: &mut Record, number: i32, x: i32, y: i32) -> Result {
    let (brik, icons) = (numbered(record, number)?, tiles::icons(record)?);
    let grid = Grid { corner: [x, y], cell: record.tile_size(), count: [brik.width, brik.height] };
    grid.cells()?.try_for_each(|(place, at)| {
        let tile = brik.get(record.amos, place);
        tiles::paste(record.amos, icons, tile, at)
    })
}
