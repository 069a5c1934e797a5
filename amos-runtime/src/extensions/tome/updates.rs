//! The list of changed places that `Map Update` redraws. It follows the animation bank's header.

use amos_vm::Result;

use super::record::{
    ANIMATION_BANK, Field, HAS_UPDATES, MOST_UPDATES, Record, UPDATE_COUNT, UPDATES_ON,
};
use super::{cost, tags, tiles};

/// The header is the offset at which the animations begin.
pub(super) const HEADER_BYTES: u32 = 4;
pub(super) const ENTRY_BYTES: u32 = 8;
const TILE: Field = Field::Word(0);
const PLACE: [Field; 2] = [Field::Word(2), Field::Word(4)];

fn entry(record: &mut Record, index: u32) -> Result<u32> {
    Ok(record.bank(ANIMATION_BANK)?.wrapping_add(HEADER_BYTES + index * ENTRY_BYTES))
}

/// A full list takes no more.
pub(super) fn add(record: &mut Record, tile: u8, [x, y]: [i32; 2]) -> Result {
    let count = record.count(UPDATE_COUNT);
    let entry = entry(record, count)?;
    record.set(HAS_UPDATES, 1);
    if count < record.count(MOST_UPDATES) {
        for (field, value) in [(TILE, tile.into()), (PLACE[0], x), (PLACE[1], y)] {
            field.write(record.amos, entry, value);
        }
        record.set(UPDATE_COUNT, count as i32 + 1);
    }
    Ok(())
}

pub(super) fn add_if_on(record: &mut Record, tile: u8, place: [i32; 2]) -> Result {
    if record.is(UPDATES_ON) { add(record, tile, place) } else { Ok(()) }
}

pub(super) fn switch_on(record: &mut Record) {
    record.set(UPDATES_ON, 1);
    record.set(HAS_UPDATES, 0);
    record.set(UPDATE_COUNT, 0);
}

/// Draws those that are in a view which begins at the place `first`, and empties the list.
pub(super) fn draw(record: &mut Record, first: [i32; 2]) -> Result {
    let (view, size) = (record.view(), record.tile_size());
    let count = if record.is(HAS_UPDATES) { record.count(UPDATE_COUNT) } else { 0 };
    for index in 0..count {
        record.amos.amiga.spend(2 * cost::STEP);
        let entry = entry(record, index)?;
        let place = PLACE.map(|field| field.read(record.amos, entry));
        let [x, y] = [0, 1].map(|axis| {
            let pixels = place[axis].saturating_sub(first[axis]).saturating_mul(size[axis]);
            pixels.saturating_add([view.left, view.top][axis])
        });
        if view.contains(x, y) {
            let (tile, icons) = (TILE.read(record.amos, entry) as u8, tiles::icons(record)?);
            tags::notice(record, tile, place);
            tiles::paste(record.amos, icons, tile, [x, y])?;
        }
    }
    record.set(UPDATE_COUNT, 0);
    Ok(())
}
