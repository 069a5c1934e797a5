//! Blocks and cblocks: numbered pieces of a screen that are in no bank.

use std::collections::BTreeMap;

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result};

use super::stamp::{Blend, Patch, Stamp, grab};
use crate::bitmaps::{Bitmap, Rect};
use crate::images::{Flips, Slot};
use crate::screens::Screens;
use crate::{cost, memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BlockKind {
    /// An image, which can be masked, flipped and put anywhere.
    Plain,
    /// Whole bytes. AMOS packs them; here they are only kept out of chip RAM.
    Compressed,
}

#[derive(Clone, Copy, Debug)]
struct Block {
    /// Of a plain block's slot, or of a cblock's bytes.
    address: u32,
    /// Where it was taken from.
    area: Rect,
    depth: usize,
}

#[derive(Debug, Default)]
pub struct Blocks(BTreeMap<(BlockKind, u16), Block>);

fn require_inside(area: Rect, bitmap: Bitmap) -> Result {
    area.require_inside(bitmap.bounds(), ErrorCode::ILLEGAL_BLOCK_PARAMETERS)
}

fn bytes_in(area: Rect, depth: usize) -> usize {
    (area.width() / 8 * area.height()) as usize * depth
}

impl Blocks {
    pub fn get(
        &mut self,
        amiga: &mut Amiga,
        screens: &Screens,
        number: u16,
        area: Rect,
        is_masked: bool,
    ) -> Result {
        let bitmap = screens.current()?.logic;
        require_inside(area, bitmap)?;
        let slot =
            Slot(self.insert(amiga, BlockKind::Plain, number, area, bitmap, Slot::LENGTH)?);
        let image = grab(amiga, slot, bitmap, area)?;
        slot.refuse_mask(amiga);
        if is_masked {
            slot.make_mask(amiga, image)?;
        }
        Ok(())
    }

    /// Draws a block on the logical bitmap, by default where it was taken from.
    pub fn put(
        &mut self,
        amiga: &mut Amiga,
        screens: &Screens,
        number: u16,
        x: Option<i32>,
        y: Option<i32>,
        blend: Blend,
    ) -> Result {
        let (slot, area) = self.plain(number)?;
        let screen = screens.current()?;
        let at = [x.unwrap_or(area.left), y.unwrap_or(area.top)];
        let flips = slot.image(amiga).map_or(Flips::empty(), |image| image.shape.flips);
        Stamp::on(screen, slot, flips, at, blend).draw(amiga, screen.logic);
        amiga.spend(cost::PASTE);
        Ok(())
    }

    pub fn flip(&mut self, amiga: &mut Amiga, number: u16, flip: Flips) -> Result {
        let (slot, _) = self.plain(number)?;
        if let Some(image) = slot.image(amiga) {
            slot.flip(amiga, image, image.shape.flips ^ flip);
        }
        Ok(())
    }

    /// The image of a plain block, and where it was taken from.
    pub fn plain(&self, number: u16) -> Result<(Slot, Rect)> {
        let block = self.0.get(&(BlockKind::Plain, number)).copied();
        Ok(block.map(|it| (Slot(it.address), it.area)).ok_or(ErrorCode::BLOCK_NOT_DEFINED)?)
    }

    /// The left edge and the width are rounded down to whole bytes.
    pub fn get_compressed(
        &mut self,
        amiga: &mut Amiga,
        screens: &Screens,
        number: u16,
        area: Rect,
    ) -> Result {
        let bitmap = screens.current()?.logic;
        let area = Rect::sized(area.left & !7, area.top, area.width() & !7, area.height());
        require_inside(area, bitmap)?;
        let mut bytes = Vec::new();
        Patch { area, planes: u8::MAX }.save(amiga.chips.ram(), bitmap, &mut bytes);
        let address =
            self.insert(amiga, BlockKind::Compressed, number, area, bitmap, bytes.len())?;
        amiga.write(address, &bytes);
        amiga.spend(bytes_in(area, bitmap.depth()) * cost::CBLOCK_PACK_BYTE);
        Ok(())
    }

    /// Draws a cblock, which must fit the screen, on the logical bitmap.
    pub fn put_compressed(
        &mut self,
        amiga: &mut Amiga,
        screens: &Screens,
        number: u16,
        x: Option<i32>,
        y: Option<i32>,
    ) -> Result {
        let block = self.0.get(&(BlockKind::Compressed, number)).copied();
        let Block { address, area, depth } = block.ok_or(ErrorCode::BLOCK_NOT_FOUND)?;
        let bitmap = screens.current()?.logic;
        let (left, top) = (x.unwrap_or(area.left) & !7, y.unwrap_or(area.top));
        let area = Rect::sized(left, top, area.width(), area.height());
        require_inside(area, bitmap)?;

        let planes = Blend::NORMAL.up_to(depth as u16).planes;
        let patch = Patch { area, planes };
        let bytes = memory::read(amiga, address, patch.length(depth))?;
        patch.restore(amiga.chips.ram_mut(), bitmap, &bytes);
        amiga.spend(bytes_in(area, depth) * cost::CBLOCK_UNPACK_BYTE);
        Ok(())
    }

    fn insert(
        &mut self,
        amiga: &mut Amiga,
        kind: BlockKind,
        number: u16,
        area: Rect,
        bitmap: Bitmap,
        length: usize,
    ) -> Result<u32> {
        self.delete(amiga, kind, number);
        let address = memory::allocate(amiga, Ram::Fast, length)?;
        self.0.insert((kind, number), Block { address, area, depth: bitmap.depth() });
        Ok(address)
    }

    /// Returns false if there is no such block.
    pub fn delete(&mut self, amiga: &mut Amiga, kind: BlockKind, number: u16) -> bool {
        let Some(block) = self.0.remove(&(kind, number)) else {
            return false;
        };
        if kind == BlockKind::Plain {
            Slot(block.address).empty(amiga);
        }
        amiga.free(block.address);
        true
    }

    pub fn delete_all(&mut self, amiga: &mut Amiga, kind: BlockKind) {
        while let Some((&(_, number), _)) = self.0.range((kind, 0)..=(kind, u16::MAX)).next() {
            self.delete(amiga, kind, number);
        }
    }
}
