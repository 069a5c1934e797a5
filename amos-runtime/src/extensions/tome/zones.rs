//! Rectangles of a map, counted from 1. Their bank holds a count, and two corners for each.

use amos_syntax::Keyword;
use amos_vm::{Result, within};

use super::record::{Field, Record, ZONE_BANK};
use super::{Tome, cost, on_record};
use crate::parts::Amos;
use crate::table::keywords;

const COUNT: Field = Field::Word(0);
const CORNERS: Field = Field::Word(2);
const UNSET: [i32; 4] = [-1; 4];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// The bytes that `Map Zone Bank` needs.
    "Map Zb Length" {
        0x04B8 "(zones) -> int" [Computes] => |_: &mut Tome, _: &mut Amos, zones: i32| {
            zones.wrapping_mul(8) + 2
        },
    }
    /// Chooses the bank for a map's zones, and clears them.
    "Map Zone Bank" { 0x0486 "bank,zones" => on_record!(choose_bank(bank, zones)) }
    /// Makes a rectangle of the map a zone. Both corners belong to it.
    "Map Set Zone" { 0x049C "zone,x1,y1 To x2,y2" => on_record!(set(zone, x1, y1, x2, y2)) }
    /// The highest number of a zone at a place of the map, or 0.
    "Map Zone" { 0x04CC "(x,y) -> int" => on_record!(find(x, y)) }
};

fn fields(zone: i32) -> [Field; 4] {
    [0, 1, 2, 3].map(|index| CORNERS.nth(4 * (zone - 1) as u32 + index))
}

fn write(amos: &mut Amos, bank: u32, zone: i32, corners: [i32; 4]) {
    fields(zone).into_iter().zip(corners).for_each(|(field, n)| field.write(amos, bank, n));
}

fn choose_bank(record: &mut Record, bank: i32, zones: i32) -> Result {
    let zones = within(zones, 0..=i32::from(i16::MAX))?;
    record.set(ZONE_BANK, bank);
    let bank = record.bank(ZONE_BANK)?;
    COUNT.write(record.amos, bank, zones);
    (1..=zones).for_each(|zone| write(record.amos, bank, zone, UNSET));
    Ok(())
}

/// TOME passes over a number that the bank has no room for.
fn set(record: &mut Record, zone: i32, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    let bank = record.bank(ZONE_BANK)?;
    if (1..=COUNT.read(record.amos, bank)).contains(&zone) {
        write(record.amos, bank, zone, [x1, y1, x2, y2]);
    }
    Ok(())
}

fn find(record: &mut Record, x: i32, y: i32) -> Result<i32> {
    let (bank, amos) = (record.bank(ZONE_BANK)?, &mut *record.amos);
    let found = (1..=COUNT.read(amos, bank)).rfind(|&zone| {
        amos.amiga.spend(cost::STEP);
        let [x1, y1, x2, y2] = fields(zone).map(|field| field.read(amos, bank));
        (x1..=x2).contains(&x) && (y1..=y2).contains(&y)
    });
    Ok(found.unwrap_or(0))
}
