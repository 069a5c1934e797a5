//! A scene is a bank with a width, a height and rows of tiles. Tile 0 shows icon 1.

use amiga::Amiga;
use amos_system::bitmaps::Rect;
use amos_vm::{ErrorCode, Result, require};

use super::error::Error;
use super::icons::ICON_BANK;
use crate::parts::Amos;

pub(super) const HEADER_BYTES: u32 = 4;

/// The banks that scenes use.
pub(super) struct Choice {
    pub(super) bank: Option<i32>,
    pub(super) icon_bank: i32,
    /// The colours that `Scene Palette` sets.
    pub(super) palette_mask: i32,
}

impl Default for Choice {
    fn default() -> Self {
        Self { bank: None, icon_bank: ICON_BANK, palette_mask: -1 }
    }
}

impl Choice {
    pub(super) fn reset(&mut self) {
        *self = Self { bank: self.bank, ..Self::default() };
    }

    pub(super) fn bank(&self) -> Result<i32> {
        Ok(self.bank.ok_or(Error::NoScene)?)
    }

    pub(super) fn scene(&self, amos: &mut Amos) -> Result<Scene> {
        Scene::in_bank(amos, self.bank()?)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scene {
    tiles: u32,
    pub(super) width: i32,
    pub(super) height: i32,
    /// 2, or 1 in a scene of release 1.0.
    tile_bytes: u32,
}

impl Scene {
    /// A bank that has room for only a byte for each tile holds a scene of release 1.0.
    pub(super) fn in_bank(amos: &mut Amos, number: i32) -> Result<Self> {
        let bank = amos.banks.get(number)?;
        let [width, height] = [0, 2].map(|at| u16::from_be_bytes(amos.amiga.peek(bank.start + at)));
        let room = bank.length.saturating_sub(HEADER_BYTES as usize);
        let each = room.checked_div(usize::from(width) * usize::from(height)).unwrap_or(0);
        Error::NotAScene.when(each == 0)?;
        let (width, height, tile_bytes) = (width.into(), height.into(), each.min(2) as u32);
        Ok(Self { tiles: bank.start + HEADER_BYTES, width, height, tile_bytes })
    }

    pub(super) fn in_bytes(self) -> Self {
        Self { tile_bytes: 1, ..self }
    }

    pub(super) fn bounds(self) -> Rect {
        Rect::sized(0, 0, self.width, self.height)
    }

    /// As much as the scene has of an area, whose first tile it must have.
    pub(super) fn part(self, x: i32, y: i32, width: i32, height: i32) -> Result<Rect> {
        require(self.bounds().contains(x, y) && width > 0 && height > 0, ErrorCode::ILLEGAL_CALL)?;
        Ok(Rect::sized(x, y, width, height).intersection(self.bounds()))
    }

    /// An x past the right edge goes on in the next row.
    pub(super) fn address(self, [x, y]: [i32; 2]) -> u32 {
        self.tiles + (y * self.width + x) as u32 * self.tile_bytes
    }

    pub(super) fn get(self, amiga: &mut Amiga, at: [i32; 2]) -> i32 {
        let word = u16::from_be_bytes(amiga.peek(self.address(at)));
        i32::from(if self.tile_bytes == 1 { word >> 8 } else { word })
    }

    pub(super) fn set(self, amiga: &mut Amiga, at: [i32; 2], tile: i32) {
        amiga.write(self.address(at), &tile.to_be_bytes()[4 - self.tile_bytes as usize..]);
    }
}
