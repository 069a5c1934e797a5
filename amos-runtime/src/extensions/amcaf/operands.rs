//! The banks, screens and areas that parameters stand for.

use amiga::Ram;
use amos_system::banks::{Bank, BankName};
use amos_system::bitmaps::{Bitmap, Rect};
use amos_system::{cost, memory};
use amos_vm::{ErrorCode, Result, require, within};

use super::errors::Fault;
use crate::parts::Amos;

pub(super) const WORK: &BankName = b"Work    ";

/// A bank that is given by its number or by its start, with its number.
pub(super) fn bank(amos: &Amos, bank: i32) -> Result<(i32, Bank)> {
    let start = amos.banks.start_or_address(bank)?;
    let found = amos.banks.all().into_iter().find(|(_, bank)| bank.start == start);
    Ok(found.ok_or(ErrorCode::BANK_NOT_RESERVED)?)
}

/// The same for a bank that must not hold images.
pub(super) fn plain_bank(amos: &Amos, value: i32) -> Result<(i32, Bank)> {
    let (number, bank) = bank(amos, value)?;
    match bank.image_table(&amos.amiga) {
        Some(_) => Err(Fault::HoldsImages.into()),
        None => Ok((number, bank)),
    }
}

/// The start and the contents of a bank or, with an `end`, of the memory up to that.
pub(super) fn contents(amos: &mut Amos, start: i32, end: Option<i32>) -> Result<(u32, Vec<u8>)> {
    let (start, length) = match end {
        Some(end) => (start as u32, within(end.wrapping_sub(start), 1..)?),
        None => plain_bank(amos, start).map(|(_, bank)| (bank.start, bank.length))?,
    };
    Ok((start, memory::read(&mut amos.amiga, start, length)?))
}

/// Reserves a zeroed work bank, and gives its start.
pub(super) fn reserve(amos: &mut Amos, number: i32, name: &BankName, length: usize) -> Result<u32> {
    let bank = amos.banks.reserve(&mut amos.amiga, number, name, Ram::Fast, false, length)?;
    amos.amiga.spend(cost::copying(length));
    Ok(bank.start)
}

/// Makes a bank of `bytes`. A negative number puts it in chip RAM.
pub(super) fn store(
    amos: &mut Amos,
    number: i32,
    name: &BankName,
    is_data: bool,
    bytes: &[u8],
) -> Result {
    let ram = if number < 0 { Ram::Chip } else { Ram::Fast };
    let number = number.wrapping_abs();
    amos.banks.store(&mut amos.amiga, number, name, ram, bytes)?;
    amos.banks.set_is_data(number, is_data)
}

/// The bitmap that is drawn on, even if the screen is given as `Physic(n)`.
pub(super) fn bitmap(amos: &Amos, screen: i32) -> Result<Bitmap> {
    Ok(amos.screens.resolve(screen)?.0.logic)
}

/// One plane of a bitmap, as a bitmap of its own.
pub(super) fn plane_of(bitmap: Bitmap, plane: i32) -> Result<Bitmap> {
    let address = bitmap.plane(within(plane, ..bitmap.depth())?);
    Ok(Bitmap::at(address, bitmap.width() as u16, bitmap.height() as u16, 1))
}

pub(super) fn plane(amos: &Amos, screen: i32, plane: i32) -> Result<Bitmap> {
    plane_of(bitmap(amos, screen)?, plane)
}

/// The area up to the second corner. Only the low 16 bits of each number count.
pub(super) fn area(corners: [i32; 4]) -> Rect {
    let [left, top, right, bottom] = corners.map(|n| (n as i16).into());
    Rect { left, top, right, bottom }
}

/// The same for an area that must not be empty.
pub(super) fn solid_area(corners: [i32; 4]) -> Result<Rect> {
    let area = area(corners);
    require(!area.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    Ok(area)
}

pub(super) fn pixel_count(area: Rect) -> usize {
    area.width() as usize * area.height() as usize
}

/// Where a pixel is among those of `area`, counted row by row.
pub(super) fn index_in(area: Rect, x: i32, y: i32) -> usize {
    (y - area.top) as usize * area.width() as usize + (x - area.left) as usize
}

/// What an earlier keyword should have set up.
pub(super) fn prepared<T>(thing: Option<T>, keyword: &str) -> Result<T> {
    thing.ok_or_else(|| ErrorCode::ILLEGAL_CALL.with(format!("`{keyword}` must come first")))
}
