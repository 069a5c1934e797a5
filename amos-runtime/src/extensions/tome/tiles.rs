//! Drawing tiles, as `Paste Icon` would.

use amos_system::banks::{ImageBank, ImageTable};
use amos_system::bitmaps::Rect;
use amos_system::images::{Flips, Slot};
use amos_system::objects::{Blend, Stamp};
use amos_vm::{ErrorCode, Result};

use super::cost;
use super::record::{ICON_COUNT, ICONS_ADDRESS, Record};
use crate::parts::Amos;
use crate::sequences::autoback;

/// Enough for single pixels on the largest screen.
const MOST_TILES: i64 = 1 << 20;

pub(super) fn icons(record: &mut Record) -> Result<ImageTable> {
    let Amos { amiga, banks, .. } = &*record.amos;
    let table = banks.image_table(amiga, ImageBank::Icons);
    let table = table.ok_or_else(|| ErrorCode::ILLEGAL_CALL.with("a map needs an icon bank"))?;
    let address = banks.get(ImageBank::Icons.number())?.start;
    record.set(ICONS_ADDRESS, address as i32);
    record.set(ICON_COUNT, table.count.into());
    Ok(table)
}

pub(super) fn paste_slot(amos: &mut Amos, slot: Slot, at: [i32; 2]) -> Result {
    amos.amiga.spend(cost::TILE);
    let screen = amos.screens.current()?;
    let stamp = Stamp::on(screen, slot, Flips::empty(), at, Blend::NORMAL);
    match slot.image(&amos.amiga).and_then(|image| stamp.footprint(image.shape, screen.logic)) {
        Some(_) => autoback::draw(amos, |amiga, _, bitmap| stamp.draw(amiga, bitmap)),
        None => Ok(()),
    }
}

pub(super) fn paste(amos: &mut Amos, icons: ImageTable, tile: u8, at: [i32; 2]) -> Result {
    paste_slot(amos, icons.slot(u16::from(tile) + 1).ok_or(ErrorCode::ICON_NOT_DEFINED)?, at)
}

/// Rows and columns of cells on a screen.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) corner: [i32; 2],
    pub(super) cell: [i32; 2],
    pub(super) count: [i32; 2],
}

impl Grid {
    /// The cells that begin inside an area, and at least one.
    pub(super) fn over(area: Rect, cell: [i32; 2]) -> Self {
        let count = |length: i32, cell: i32| (length - 1).max(0) / cell + 1;
        let count = [count(area.width(), cell[0]), count(area.height(), cell[1])];
        Self { corner: [area.left, area.top], cell, count }
    }

    /// The column and row of each cell, and its top left pixel.
    pub(super) fn cells(self) -> Result<impl Iterator<Item = ([i32; 2], [i32; 2])>> {
        let Self { corner, cell, count } = self;
        if i64::from(count[0]) * i64::from(count[1]) > MOST_TILES {
            let cause = format_args!("at most {MOST_TILES} tiles can be drawn at once");
            return Err(ErrorCode::ILLEGAL_CALL.with(cause));
        }
        Ok(Rect::sized(0, 0, count[0], count[1]).points().map(move |place| {
            (
                place,
                [0, 1].map(|axis| corner[axis].wrapping_add(place[axis].wrapping_mul(cell[axis]))),
            )
        }))
    }
}
