//! Tags, which tell a program that some tile has come into view.

use amos_syntax::Keyword;
use amos_vm::Result;

use super::record::{Field, Record, TAG_COUNT, TAG_PLACES, TAGGED_TILES, TAGS_ON, TAGS_SEEN};
use super::{on_record, tiles};
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Makes the drawing of a map look out for tagged tiles.
    "Tile Tags On" { 0x03E6 "" => on_record!(|record| record.set(TAGS_ON, 1)) }
    /// Ends `Tile Tags On`.
    "Tile Tags Off" { 0x03F8 "" => on_record!(|record| record.set(TAGS_ON, 0)) }
    /// Gives a tile one of the tags 1 to 8. Tile 0 frees the tag.
    "Tile Tag Set" { 0x040C "tile,tag" => on_record!(set(tile, tag)) }
    /// A bit for each tag that the last drawing met. It reports them only once.
    "Tile Tag" { 0x0446 "-> int" => on_record!(|record| take_seen(record)) }
    /// The map's x at which a tag was last met.
    "Tile Tag X" {
        0x0422 "(tag) -> int" => on_record!(|record, tag| record.get(entry(TAG_PLACES[0], tag))),
    }
    /// The map's y at which a tag was last met.
    "Tile Tag Y" {
        0x0434 "(tag) -> int" => on_record!(|record, tag| record.get(entry(TAG_PLACES[1], tag))),
    }
};

fn entry(array: Field, tag: i32) -> Field {
    array.nth(tag.wrapping_sub(1) as u32 % TAG_COUNT)
}

/// A tile that has no icon gets no tag.
fn set(record: &mut Record, tile: i32, tag: i32) -> Result {
    if u16::from(tile as u8) < tiles::icons(record)?.count {
        record.set(entry(TAGGED_TILES, tag), tile);
    }
    Ok(())
}

fn take_seen(record: &mut Record) -> i32 {
    let seen = record.get(TAGS_SEEN);
    record.set(TAGS_SEEN, 0);
    seen
}

/// A tile is being drawn. Of several tags for it, the highest counts.
pub(super) fn notice(record: &mut Record, tile: u8, place: [i32; 2]) {
    if tile == 0 || !record.is(TAGS_ON) {
        return;
    }
    if let Some(tag) = (0..TAG_COUNT).rfind(|&tag| record.get(TAGGED_TILES.nth(tag)) == tile.into())
    {
        record.set_pair(TAG_PLACES.map(|array| array.nth(tag)), place);
        let seen = record.get(TAGS_SEEN);
        record.set(TAGS_SEEN, seen | 1 << tag);
    }
}
