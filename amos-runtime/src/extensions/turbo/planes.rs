//! Single bitplanes, which are numbered from 1.

use amiga::{Amiga, blit_micros};
use amos_syntax::Keyword;
use amos_system::bitmaps::Bitmap;
use amos_system::screens::USER_SCREENS;
use amos_vm::{ErrorCode, Result, require, within};
use ocs::Channels;

use super::Turbo;
use crate::parts::Amos;
use crate::table::keywords;

/// For each plane of each screen, the bytes by which `Plane Update` moves it.
pub(super) type Offsets = [[i32; Bitmap::MAX_DEPTH]; USER_SCREENS];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Keeps the current screen's lines, shapes, graphic text and scrolls to the planes with a bit
    /// in `mask`.
    "Set Planes" { 0x04FE "mask" => restrict }
    /// Clears one plane of the current screen or, with -1, those of `Set Planes`.
    "Blit Clear" { 0x0380 "plane" => clear_chosen }
    /// Exchanges two planes of a screen. `Plane Update` shows it.
    "Plane Swap" { 0x052A "screen,plane,other" => swap }
    /// Gives some planes of a screen the next higher numbers, and the last of them the lowest.
    "Plane Shift Up" { 0x0540 "screen,first To last" => rotate::<true> }
    /// Gives some planes of a screen the next lower numbers, and the first of them the highest.
    "Plane Shift Down" { 0x055A "screen,first To last" => rotate::<false> }
    /// Adds to the place from which a plane is shown. 0,0 puts it back, and plane -1 puts all back.
    "Plane Offset" { 0x0510 "screen,plane,bytes,rows" => displace }
    /// Shows the order and the offsets of a screen's planes.
    "Plane Update" { 0x0576 "screen" => update }
};

fn restrict(turbo: &mut Turbo, amos: &mut Amos, mask: i32) -> Result {
    turbo.icons.planes = mask as u8;
    amos.screens.graphics().map(|graphics| graphics.planes = mask as u8)
}

/// Clears one plane, counted from 0.
pub(super) fn clear(amiga: &mut Amiga, bitmap: Bitmap, plane: usize) {
    let length = bitmap.row_bytes() * bitmap.height() as usize;
    amiga.ram_mut(bitmap.plane(plane), length).unwrap_or_default().fill(0);
    amiga.spend(blit_micros(Channels::AD, length / 2, 1));
}

fn index(bitmap: Bitmap, plane: i32) -> Result<usize> {
    Ok(within(plane, 1..=bitmap.depth())? - 1)
}

fn clear_chosen(_: &mut Turbo, amos: &mut Amos, plane: i32) -> Result {
    let screen = amos.screens.current()?;
    let chosen = if plane < 0 { screen.graphics.planes } else { 1 << index(screen.logic, plane)? };
    for plane in (0..screen.depth()).filter(|plane| chosen >> plane & 1 == 1) {
        clear(&mut amos.amiga, screen.logic, plane);
    }
    Ok(())
}

/// Calls `change` with the planes of each of a screen's bitmaps, and the indexes of two of them.
fn reorder(
    amos: &mut Amos,
    screen: i32,
    planes: [i32; 2],
    change: impl Fn(&mut [u8], usize, usize),
) -> Result {
    let (screen, bitmap) = amos.screens.resolve(screen)?;
    let (one, other) = (index(bitmap, planes[0])?, index(bitmap, planes[1])?);
    require(bitmap.depth() > 1, ErrorCode::ILLEGAL_CALL)?;
    let screen = amos.screens.screen_mut(screen.number)?;
    for bitmap in [&mut screen.logic, &mut screen.physic] {
        *bitmap = bitmap.reordered(|planes| change(planes, one, other));
    }
    Ok(())
}

fn swap(_: &mut Turbo, amos: &mut Amos, screen: i32, plane: i32, other: i32) -> Result {
    reorder(amos, screen, [plane, other], <[u8]>::swap)
}

fn rotate<const IS_UP: bool>(
    _: &mut Turbo,
    amos: &mut Amos,
    screen: i32,
    first: i32,
    last: i32,
) -> Result {
    require(first < last, ErrorCode::ILLEGAL_CALL)?;
    let turn = if IS_UP { <[u8]>::rotate_right } else { <[u8]>::rotate_left };
    reorder(amos, screen, [first, last], |planes, first, last| turn(&mut planes[first..=last], 1))
}

fn offsets(turbo: &mut Turbo, screen: usize) -> Result<&mut [i32; Bitmap::MAX_DEPTH]> {
    Ok(turbo.plane_offsets.get_mut(screen).ok_or(ErrorCode::BAD_SCREEN_NUMBER)?)
}

fn displace(turbo: &mut Turbo, amos: &mut Amos, screen: i32, plane: i32, x: i32, y: i32) -> Result {
    let (screen, bitmap) = amos.screens.resolve(screen)?;
    let offsets = offsets(turbo, screen.number)?;
    if plane < 0 {
        offsets.fill(0);
    } else {
        let offset = &mut offsets[index(bitmap, plane)?];
        let bytes = x.wrapping_add(i32::from(y as i16) * bitmap.row_bytes() as i32);
        *offset = if bytes == 0 { 0 } else { offset.wrapping_add(bytes) };
    }
    Ok(())
}

fn update(turbo: &mut Turbo, amos: &mut Amos, screen: i32) -> Result {
    let number = amos.screens.resolve(screen)?.0.number;
    amos.screens.show_displaced(&mut amos.amiga, number, offsets(turbo, number)?)
}
