//! Banks, sizes and coordinates.

use amos_syntax::Keyword;

use super::map::HEADER_BYTES;
use super::on_record;
use super::record::{BRIK_BANK, MAP_BANK, Record, TINY_BANK, VALUE_BANK, VIEW_END, VIEW_START};
use crate::parts::Amos;
use crate::table::keywords;

const LARGEST_TILE: i32 = 32;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Chooses the map's bank, which is 6 at first. It holds a width, a height, and a byte for each
    /// tile. Tile 0 shows icon 1.
    "Map Bank" { 0x0016 "bank" => on_record!(|record, bank| record.set(MAP_BANK, bank)) }
    /// Chooses the bank of briks, which is 7 at first. A brik is a small map.
    "Brik Bank" { 0x0100 "bank" => on_record!(|record, bank| record.set(BRIK_BANK, bank)) }
    /// Chooses the bank of tile values, which is 8 at first. It holds tables of 256 bytes.
    "Tile Typ Bank" { 0x01BA "bank" => on_record!(|record, bank| record.set(VALUE_BANK, bank)) }
    /// The same as `Tile Typ Bank`.
    "Tile Val Bank" { 0 "bank" => on_record!(|record, bank| record.set(VALUE_BANK, bank)) }
    /// Chooses the bank of icons for `Tiny Map`, which is 10 at first.
    "Tiny Bank" { 0x01F0 "bank" => on_record!(|record, bank| record.set(TINY_BANK, bank)) }
    /// Sets the size of a tile, up to the 32 by 32 that it is at first.
    "Tile Size" {
        0x0084 "width,height" => on_record!(|record, width, height| {
            record.set_tile_size([width, height].map(|n| n.wrapping_sub(1).rem_euclid(LARGEST_TILE) + 1));
        }),
    }
    /// Sets the rectangle of the screen that shows the map.
    "Map View" {
        0x0026 "x1,y1 To x2,y2" => on_record!(|record, x1, y1, x2, y2| {
            record.set_pair(VIEW_START, [x1, y1]);
            record.set_pair(VIEW_END, [x2, y2]);
        }),
    }
    /// The column of the view that has a screen's x.
    "Map Pos X" { 0x0454 "(x) -> int" => on_record!(|record, x| in_view(record, 0, x)) }
    /// The row of the view that has a screen's y.
    "Map Pos Y" { 0x0464 "(y) -> int" => on_record!(|record, y| in_view(record, 1, y)) }
    /// The same as `Map Pos X`.
    "Xtile" { 0x00D4 "(x) -> int" => on_record!(|record, x| in_view(record, 0, x)) }
    /// The same as `Map Pos Y`.
    "Ytile" { 0x00E0 "(y) -> int" => on_record!(|record, y| in_view(record, 1, y)) }
    /// The whole tiles in a distance across.
    "Map Hx" { 0x0210 "(pixels) -> int" => on_record!(|record, n| whole_tiles(record, 0, n)) }
    /// The whole tiles in a distance down.
    "Map Hy" { 0x021E "(pixels) -> int" => on_record!(|record, n| whole_tiles(record, 1, n)) }
    /// The pixels that `Map Hx` leaves over, if a tile's width is a power of 2.
    "Map Fx" { 0x022C "(pixels) -> int" => on_record!(|record, n| n & (record.tile_size()[0] - 1)) }
    /// The pixels that `Map Hy` leaves over, if a tile's height is a power of 2.
    "Map Fy" { 0x023A "(pixels) -> int" => on_record!(|record, n| n & (record.tile_size()[1] - 1)) }
    /// The address of TOME's own variables.
    "Map Base" { 0x019A "-> int" => on_record!(|record| record.address as i32) }
};

pub(super) static FACTS: &[Keyword] = keywords! {
    /// The bytes that a map of some size needs.
    "Map Length" { 0x02AE "(width,height) -> int" [Computes] => map_length }
    /// The release of TOME that Copperfall follows.
    "Tme Ver$" { 0x01CE "-> text" => |_: &mut Amos| b"TOME V4.24Plus".to_vec() }
    /// Who wrote the original TOME.
    "Tme Credit$" {
        0x01A8 "-> text" => |_: &mut Amos| b"TOME: Aaron Fothergill, Shadow Software".to_vec(),
    }
};

/// The 68000's unsigned division, which leaves the number as it was if the quotient needs over 16
/// bits.
fn whole_tiles(record: &mut Record, axis: usize, pixels: i32) -> i32 {
    let tiles = pixels as u32 / record.tile_size()[axis] as u32;
    u16::try_from(tiles).unwrap_or(pixels as u16).into()
}

fn in_view(record: &mut Record, axis: usize, pixel: i32) -> i32 {
    let distance = pixel.wrapping_sub(record.get(VIEW_START[axis]));
    whole_tiles(record, axis, distance)
}

fn map_length(_: &mut Amos, width: i32, height: i32) -> i32 {
    (u32::from(width as u16) * u32::from(height as u16) + HEADER_BYTES) as i32
}
