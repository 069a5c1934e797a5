//! Shade bobs, which count the colours under an image up or down; and planar tiles.

use amos_syntax::Keyword;
use amos_system::banks::ImageBank;
use amos_system::bitmaps::{Bitmap, Rect};
use amos_system::images::Mask;
use amos_vm::{ErrorCode, Result, require, within};

use super::operands::{bitmap, prepared};
use super::{Amcaf, cost};
use crate::parts::Amos;
use crate::table::keywords;

const TILE: i32 = 16;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Chooses whether shade bobs take their shape from an image's mask, or from its first plane.
    "Shade Bob Mask" {
        0x0F56 "flag" => |amcaf: &mut Amcaf, _: &mut Amos, flag: i32| {
            amcaf.settings.shading.uses_mask = flag != 0;
        },
    }
    /// Sets how many planes, from 1 to 6, shade bobs count in.
    "Shade Bob Planes" { 0x0F6C "planes" => set_planes }
    /// Adds one to the colour of each pixel under an image of the sprite bank.
    "Shade Bob Up" { 0x0F84 "screen,x,y,image" => shade::<1> }
    /// Takes one from the colour of each pixel under an image of the sprite bank.
    "Shade Bob Down" { 0x0F9E "screen,x,y,image" => shade::<{ u8::MAX }> }
    /// Adds one to the colour of a pixel, in all planes or in the first few.
    "Shade Pix" { 0x126A "x,y" => shade_pixel, 0x127E "x,y,planes" => shade_pixel }
    /// Chooses the bank of `Paste Ptile`.
    "Ptile Bank" {
        0x0A24 "bank" => |amcaf: &mut Amcaf, _: &mut Amos, bank: i32| amcaf.tile_bank = Some(bank),
    }
    /// Draws a tile of 16 by 16 pixels, counted from 0, at a column and a row of tiles.
    "Paste Ptile" { 0x0A36 "column,row,tile" => paste_tile }
};

#[derive(Clone, Copy)]
pub(super) struct Shading {
    uses_mask: bool,
    planes: usize,
}

impl Default for Shading {
    fn default() -> Self {
        Self { uses_mask: false, planes: Bitmap::MAX_DEPTH }
    }
}

fn set_planes(amcaf: &mut Amcaf, _: &mut Amos, planes: i32) -> Result {
    amcaf.settings.shading.planes = within(planes, 1..=Bitmap::MAX_DEPTH)?;
    Ok(())
}

fn shade<const STEP: u8>(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    x: i32,
    y: i32,
    image: i32,
) -> Result {
    let (Shading { uses_mask, planes }, amiga) = (amcaf.settings.shading, &amos.amiga);
    let slot =
        amos.banks.image_table(amiga, ImageBank::Sprites).and_then(|it| it.slot(image as u16));
    let (slot, image) =
        slot.and_then(|it| Some((it, it.image(amiga)?))).ok_or(ErrorCode::ILLEGAL_CALL)?;
    let stencil = match slot.mask(amiga, image) {
        Mask::At(mask) if uses_mask => mask,
        _ => image.planes,
    };
    let (target, shape) = (bitmap(amos, screen)?.first_planes(planes), image.shape);
    let stencil = amos.amiga.read(stencil, shape.row_bytes() * usize::from(shape.height));
    let (left, top) = shape.corner(x as i16, y as i16);
    let area = Rect::sized(left.into(), top.into(), shape.width(), shape.height.into());
    let seen = area.intersection(target.bounds());
    target.change_rows(amos.amiga.chips.ram_mut(), seen, |y, row| {
        let bits = &stencil[(y - area.top) as usize * shape.row_bytes()..];
        for (x, colour) in ((seen.left - area.left) as usize..).zip(row) {
            *colour = colour.wrapping_add(STEP * (bits[x / 8] << (x % 8) >> 7));
        }
    });
    amos.amiga.spend(cost::BLIT_SETUP + 2 * seen.words() * target.depth() * cost::WORD);
    Ok(())
}

fn shade_pixel(_: &mut Amcaf, amos: &mut Amos, x: i32, y: i32, planes: Option<i32>) -> Result {
    let planes =
        planes.filter(|&planes| planes > 0).map_or(Bitmap::MAX_DEPTH, |planes| planes as usize);
    let (bitmap, ram) =
        (amos.screens.current()?.logic.first_planes(planes), amos.amiga.chips.ram_mut());
    if let Some(colour) = bitmap.pixel(ram, x, y) {
        bitmap.set_pixel(ram, x, y, colour + 1);
    }
    amos.amiga.spend(cost::pixels(1, 2));
    Ok(())
}

/// The bank has the number of tiles and one less than their depth, then each tile plane by plane.
fn paste_tile(amcaf: &mut Amcaf, amos: &mut Amos, column: i32, row: i32, tile: i32) -> Result {
    type Plane = [[u8; 2]; TILE as usize];
    let start = amos.banks.start_or_address(prepared(amcaf.tile_bank, "Ptile Bank")?)?;
    let [count, last_plane] =
        [0, 2].map(|at| u16::from_be_bytes(amos.amiga.peek(start.wrapping_add(at))));
    let (tile, depth) = (usize::from(within(tile, ..count)?), usize::from(last_plane) + 1);
    require(depth <= Bitmap::MAX_DEPTH, ErrorCode::ILLEGAL_CALL)?;
    let length = depth * size_of::<Plane>();
    let planes = amos.amiga.read(start.wrapping_add((4 + tile * length) as u32), length);
    let bitmap = amos.screens.current()?.logic;
    let area = Rect::sized(column.saturating_mul(TILE), row.saturating_mul(TILE), TILE, TILE);
    let (seen, ram) = (area.intersection(bitmap.bounds()), amos.amiga.chips.ram_mut());
    for (plane, words) in planes.chunks(size_of::<Plane>()).take(bitmap.depth()).enumerate() {
        for (y, word) in (seen.top..seen.bottom).zip(words.chunks(2)).filter(|_| !seen.is_empty()) {
            ram[bitmap.row(plane, y as usize)][seen.left as usize / 8..][..2].copy_from_slice(word);
        }
    }
    amos.amiga.spend(length / 2 * cost::WORD);
    Ok(())
}
