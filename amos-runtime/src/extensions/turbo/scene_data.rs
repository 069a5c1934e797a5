//! Making, reading and changing scenes.

use amiga::{Amiga, Ram};
use amos_syntax::Keyword;
use amos_system::banks::BankName;
use amos_system::bitmaps::Rect;
use amos_system::palette::masked;
use amos_vm::{ErrorCode, Result, require, within};

use super::icons::{Figure, images_of};
use super::memory::load_bank;
use super::scene::{HEADER_BYTES, Scene};
use super::{Turbo, cost};
use crate::parts::Amos;
use crate::table::keywords;

const BANK_NAME: &BankName = b"Scenery ";

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Makes a data bank for a scene, which is a map of tiles. Tile 0 shows icon 1.
    "Reserve Scene" { 0x0B6E "bank,width,height" => reserve }
    /// Loads a scene into a bank.
    "Scene Load" { 0x09B2 "file$,bank" => load }
    /// The same as `Scene Load`.
    "Scene Fast Load" { 0 "file$,bank" => load }
    /// Makes a scene with a word for each tile from one with a byte for each.
    "Scene Convert" { 0x0B58 "bank To new_bank" => convert }
    /// Chooses the scene that is read, changed and drawn.
    "Scene Bank" { 0x06C6 "bank" => choose }
    /// Chooses the bank of icons or sprites that scenes show, which is 2 at first.
    "Scene Icon Bank" { 0x0A72 "bank" => choose_icons }
    /// For an image of the `Scene Icon Bank`: 1 with a mask, -1 without, or 0 if there is none.
    "Icon Check" { 0x0A60 "(icon) -> int" => check_icon }
    /// Gives the current screen the colours of a bank of icons or sprites.
    "Scene Palette" { 0x0AAA "bank" => take_palette }
    /// Keeps `Scene Palette` to the colours with a bit in `mask`.
    "Scene Mask Palette" {
        0x0ABE "mask" => |turbo: &mut Turbo, _: &mut Amos, mask: i32| {
            turbo.scenes.palette_mask = mask;
        },
    }
    /// The scene's width, in tiles.
    "Scene X" { 0x090C "-> int" => size(|scene| scene.width) }
    /// The scene's height, in tiles.
    "Scene Y" { 0x091A "-> int" => size(|scene| scene.height) }
    /// The tile at a place of the scene.
    "Scene Check" { 0x06D8 "(x,y) -> int" => check::<1> }
    /// The tile at a pixel of the scene, with tiles of 16 by 16.
    "Scene 16 Check" { 0x06EC "(x,y) -> int" => check::<16> }
    /// The tile at a pixel of the scene, with tiles of 32 by 32.
    "Scene 32 Check" { 0x07A4 "(x,y) -> int" => check::<32> }
    /// Sets the tile at a place of the scene.
    "Scene Change" { 0x0704 "x,y,tile" => change::<1> }
    /// Sets the tile at a pixel of the scene, with tiles of 16 by 16.
    "Scene 16 Change" { 0x071C "x,y,tile" => change::<16> }
    /// Sets the first byte of the tile at a pixel of the scene, with tiles of 32 by 32.
    "Scene 32 Change" { 0x07BC "x,y,tile" => change_first_byte }
    /// How many steps along a row it is to a tile, or -1. Minus a tile finds any other.
    "Scene Scan X" { 0x0AE8 "(x,y,step,tile) -> int" => scan::<0> }
    /// How many steps along a column it is to a tile, or -1. Minus a tile finds any other.
    "Scene Scan Y" { 0x0B02 "(x,y,step,tile) -> int" => scan::<1> }
    /// Fills an area of a scene with one tile.
    "Scene Fill" { 0x0B3C "bank,x,y,width,height,tile" => fill }
    /// Replaces one tile by another in an area of a scene.
    "Scene Replace" { 0x0B9E "bank,x,y,width,height,old,new" => replace }
    /// Copies an area of a scene, from its top left corner on.
    "Scene Copy" { 0x0B1C "bank,x,y,width,height To other_bank,to_x,to_y" => copy }
};

fn reserve(_: &mut Turbo, amos: &mut Amos, bank: i32, width: i32, height: i32) -> Result {
    let size: [u16; 2] = [within(width, 1..)?, within(height, 1..)?];
    let tiles = usize::from(size[0]) * usize::from(size[1]);
    let length = tiles.saturating_mul(2).saturating_add(HEADER_BYTES as usize);
    let bank = amos.banks.reserve(&mut amos.amiga, bank, BANK_NAME, Ram::Fast, true, length)?;
    amos.amiga.write(bank.start, size.map(u16::to_be_bytes).as_flattened());
    amos.amiga.spend(amos_system::cost::copying(length));
    Ok(())
}

fn load(_: &mut Turbo, amos: &mut Amos, file: &[u8], bank: i32) -> Result {
    load_bank(amos, file, BANK_NAME, bank)
}

/// Calls `visit` with each place of an area, for the time that it takes.
fn sweep(amiga: &mut Amiga, area: Rect, mut visit: impl FnMut(&mut Amiga, [i32; 2])) {
    area.points().for_each(|at| visit(amiga, at));
    amiga.spend(area.width() as usize * area.height() as usize * cost::STEP);
}

fn convert(turbo: &mut Turbo, amos: &mut Amos, bank: i32, new_bank: i32) -> Result {
    let old = Scene::in_bank(amos, bank)?.in_bytes();
    let tiles = amos.amiga.read(old.address([0, 0]), (old.width * old.height) as usize);
    reserve(turbo, amos, new_bank, old.width, old.height)?;
    let new = Scene::in_bank(amos, new_bank)?;
    sweep(&mut amos.amiga, new.bounds(), |amiga, [x, y]| {
        new.set(amiga, [x, y], tiles[(y * new.width + x) as usize].into());
    });
    Ok(())
}

/// The scene is chosen even if its icons are missing.
fn choose(turbo: &mut Turbo, amos: &mut Amos, bank: i32) -> Result {
    amos.banks.get(bank)?;
    turbo.scenes.bank = Some(bank);
    images_of(amos, turbo.scenes.icon_bank).map(|_| ())
}

fn choose_icons(turbo: &mut Turbo, amos: &mut Amos, bank: i32) -> Result {
    turbo.scenes.icon_bank = bank;
    images_of(amos, bank).map(|_| ())
}

fn check_icon(turbo: &mut Turbo, amos: &mut Amos, number: i32) -> Result<i32> {
    let number = within(number, 1..)?;
    let figure = images_of(amos, turbo.scenes.icon_bank)
        .and_then(|images| Figure::numbered(&amos.amiga, images, number));
    Ok(figure.map_or(0, |figure| if figure.mask.is_some() { 1 } else { -1 }))
}

fn take_palette(turbo: &mut Turbo, amos: &mut Amos, bank: i32) -> Result {
    let palette = images_of(amos, within(bank, 1..)?)?.palette(&amos.amiga);
    amos.screens.set_palette(&mut amos.amiga, &masked(&palette, turbo.scenes.palette_mask))
}

fn size(read: fn(Scene) -> i32) -> impl Fn(&mut Turbo, &mut Amos) -> Result<i32> {
    move |turbo, amos| turbo.scenes.scene(amos).map(read)
}

/// The scene, and the place under a point. TURBO allows one column and one row too many.
fn locate(
    turbo: &Turbo,
    amos: &mut Amos,
    [x, y]: [i32; 2],
    side: i32,
) -> Result<(Scene, [i32; 2])> {
    let scene = turbo.scenes.scene(amos)?;
    let x = within(x.div_euclid(side), 0..=scene.width)?;
    Ok((scene, [x, within(y.div_euclid(side), 0..=scene.height)?]))
}

fn check<const SIDE: i32>(turbo: &mut Turbo, amos: &mut Amos, x: i32, y: i32) -> Result<i32> {
    let (scene, at) = locate(turbo, amos, [x, y], SIDE)?;
    Ok(scene.get(&mut amos.amiga, at))
}

fn change<const SIDE: i32>(
    turbo: &mut Turbo,
    amos: &mut Amos,
    x: i32,
    y: i32,
    tile: i32,
) -> Result {
    let (scene, at) = locate(turbo, amos, [x, y], SIDE)?;
    scene.set(&mut amos.amiga, at, tile);
    Ok(())
}

/// The original never learnt here that tiles had grown from bytes to words.
fn change_first_byte(turbo: &mut Turbo, amos: &mut Amos, x: i32, y: i32, tile: i32) -> Result {
    let (scene, at) = locate(turbo, amos, [x, y], 32)?;
    amos.amiga.write(scene.address(at), &[tile as u8]);
    Ok(())
}

fn scan<const AXIS: usize>(
    turbo: &mut Turbo,
    amos: &mut Amos,
    x: i32,
    y: i32,
    step: i32,
    tile: i32,
) -> Result<i32> {
    require(step != 0, ErrorCode::ILLEGAL_CALL)?;
    let (scene, mut at) = locate(turbo, amos, [x, y], 1)?;
    let mut steps = 0;
    while (0..[scene.width, scene.height][AXIS]).contains(&at[AXIS]) {
        amos.amiga.spend(2 * cost::STEP);
        if (scene.get(&mut amos.amiga, at) as u16 == tile.unsigned_abs() as u16) == (tile >= 0) {
            return Ok(steps);
        }
        (at[AXIS], steps) = (at[AXIS].saturating_add(step), steps + 1);
    }
    Ok(-1)
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn fill(
    _: &mut Turbo,
    amos: &mut Amos,
    bank: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    tile: i32,
) -> Result {
    let (tile, scene) = (within(tile, 0..)?, Scene::in_bank(amos, bank)?);
    sweep(&mut amos.amiga, scene.part(x, y, width, height)?, |amiga, at| {
        scene.set(amiga, at, tile)
    });
    Ok(())
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn replace(
    _: &mut Turbo,
    amos: &mut Amos,
    bank: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    old: i32,
    new: i32,
) -> Result {
    require(old >= 0 && new >= 0, ErrorCode::ILLEGAL_CALL)?;
    let scene = Scene::in_bank(amos, bank)?;
    sweep(&mut amos.amiga, scene.part(x, y, width, height)?, |amiga, at| {
        if scene.get(amiga, at) == old {
            scene.set(amiga, at, new);
        }
    });
    Ok(())
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn copy(
    _: &mut Turbo,
    amos: &mut Amos,
    bank: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    other_bank: i32,
    to_x: i32,
    to_y: i32,
) -> Result {
    let (source, target) = (Scene::in_bank(amos, bank)?, Scene::in_bank(amos, other_bank)?);
    let from = source.part(x, y, width, height)?;
    let area = target.part(to_x, to_y, from.width(), from.height())?;
    sweep(&mut amos.amiga, area, |amiga, [column, row]| {
        let tile = source.get(amiga, [column - to_x + x, row - to_y + y]);
        target.set(amiga, [column, row], tile);
    });
    Ok(())
}
