//! Filling, moving, searching and loading memory.

use std::borrow::Cow;

use amiga::{Amiga, Ram};
use amos_syntax::Keyword;
use amos_system::banks::BankName;
use amos_system::cost::copying;
use amos_system::memory;
use amos_vm::{ErrorCode, Result, Stop, require, within};

use super::{Turbo, cost};
use crate::commands::banks;
use crate::parts::Amos;
use crate::table::keywords;

/// The most bytes that `String Hunt` may have to compare.
const MOST_COMPARISONS: u64 = 1 << 32;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Repeats a string from one address to another, which is included.
    "Memory Fill" { 0x09C6 "start To last,pattern$" => fill }
    /// Copies the memory from one address up to another. The two places may overlap.
    "Move Mem" { 0x0C70 "start,end To destination" => copy }
    /// The address of the first signed byte that is `low` (mode 0), from `low` to `high` (1) or
    /// outside those (-1); or 0.
    "Byte Hunt" { 0x0986 "(start To last,mode,low To high) -> int" => hunt_byte }
    /// Like `Byte Hunt`, for words at even addresses before `end`.
    "Word Hunt" { 0x0B86 "(start To end,mode,low To high) -> int" => hunt_word }
    /// The address at which a string stands (mode 0) or differs in every byte (1), or 0. A negative
    /// step searches back from the end.
    "String Hunt" { 0x0BE2 "(start To last,mode,step,text$) -> int" => hunt_text }
    /// The address after a bank's last byte, or minus its number of images.
    "Bank End" { 0x0AD8 "(bank) -> int" => bank_end }
};

pub(super) static LOADING: &[Keyword] = keywords! {
    with_state;

    /// Loads a whole file into a new data bank with a name. An Amiga does it in the background.
    "Multi Bload" { 0x0C1E "file$,name$,bank" => load_quietly }
    /// True when every `Multi Bload` has ended, which here is at once.
    "Multi Bl Ended" { 0x0C48 "-> int" => |_: &mut Turbo, _: &mut Amos| true }
    /// Raises the error that a `Multi Bload` has met, if any.
    "Multi Bl Error" {
        0x0C34 "" => |turbo: &mut Turbo, _: &mut Amos| turbo.load_failure.take().map_or(Ok(()), Err),
    }
};

/// RAM is lent, so that a search which ends early costs no more than that.
fn view(amiga: &mut Amiga, start: u32, length: usize) -> Result<Cow<'_, [u8]>> {
    if amiga.ram(start, length).is_none() {
        return memory::read(amiga, start, length).map(Cow::Owned);
    }
    Ok(amiga.ram(start, length).unwrap_or_default().into())
}

/// The lower of two addresses, and how far off the other is.
fn span(one: i32, other: i32) -> (u32, usize) {
    (one.min(other) as u32, one.abs_diff(other) as usize)
}

fn fill(amos: &mut Amos, start: i32, last: i32, pattern: &[u8]) -> Result {
    require(!pattern.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    let (start, distance) = span(start, last);
    require(distance < amiga::FAST_RAM.len(), ErrorCode::ADDRESS_ERROR)?;
    amos.amiga.write(start, &pattern.repeat(distance / pattern.len() + 1)[..=distance]);
    amos.amiga.spend(distance * cost::STEP);
    Ok(())
}

fn copy(amos: &mut Amos, start: i32, end: i32, destination: i32) -> Result {
    require(end as u32 > start as u32, ErrorCode::ILLEGAL_CALL)?;
    let bytes = memory::read(&mut amos.amiga, start as u32, end.wrapping_sub(start) as usize)?;
    amos.amiga.write(destination as u32, &bytes);
    amos.amiga.spend(copying(bytes.len()));
    Ok(())
}

/// Looks among `count` values of `N` bytes.
fn hunt<const N: usize>(
    amos: &mut Amos,
    (start, count): (u32, usize),
    mode: i32,
    [low, high]: [i16; 2],
    value: impl Fn([u8; N]) -> i16,
) -> Result<i32> {
    let is_wanted = |value: i16| match mode {
        0 => value == low,
        _ => (low..=high).contains(&value) == (mode > 0),
    };
    let bytes = view(&mut amos.amiga, start, count.saturating_mul(N))?;
    let found = bytes.as_chunks().0.iter().position(|&bytes| is_wanted(value(bytes)));
    amos.amiga.spend(found.unwrap_or(count) * cost::STEP);
    Ok(found.map_or(0, |index| start.wrapping_add((index * N) as u32) as i32))
}

fn hunt_byte(
    amos: &mut Amos,
    start: i32,
    last: i32,
    mode: i32,
    low: i32,
    high: i32,
) -> Result<i32> {
    let (start, distance) = span(start, last);
    let limits = [low, high].map(|limit| (limit as i8).into());
    hunt(amos, (start, distance.saturating_add(1)), mode, limits, |[byte]| (byte as i8).into())
}

fn hunt_word(amos: &mut Amos, start: i32, end: i32, mode: i32, low: i32, high: i32) -> Result<i32> {
    let (start, distance) = span(start & !1, end & !1);
    hunt(amos, (start, (distance / 2).max(1)), mode, [low as i16, high as i16], i16::from_be_bytes)
}

fn hunt_text(
    amos: &mut Amos,
    start: i32,
    last: i32,
    mode: i32,
    step: i32,
    text: &[u8],
) -> Result<i32> {
    require(step != 0 && start < last && !text.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    let (start, distance) = span(start, last);
    let stride = step.unsigned_abs() as usize;
    if (distance / stride) as u64 * text.len() as u64 > MOST_COMPARISONS {
        return Err(ErrorCode::ILLEGAL_CALL.with("the string is too long for so wide a search"));
    }
    let bytes = view(&mut amos.amiga, start, distance.saturating_add(text.len()))?;
    let is_wanted = |offset: usize| {
        bytes[offset..].iter().zip(text).all(|(byte, letter)| (byte == letter) == (mode == 0))
    };
    let offset_after = |gone: usize| if step > 0 { gone } else { distance - gone };
    let gone = (0..=distance).step_by(stride).find(|&gone| is_wanted(offset_after(gone)));
    amos.amiga.spend(gone.unwrap_or(distance) / stride * 2 * cost::STEP);
    Ok(gone.map_or(0, |gone| start.wrapping_add(offset_after(gone) as u32) as i32))
}

fn bank_end(amos: &mut Amos, number: i32) -> Result<i32> {
    let bank = amos.banks.get(number)?;
    let end = bank.start as i32 + bank.length as i32;
    Ok(bank.image_table(&amos.amiga).map_or(end, |table| -i32::from(table.count)))
}

/// Makes a data bank of a whole file. TURBO calls any file that it cannot open an I/O error.
pub(super) fn load_bank(amos: &mut Amos, file: &[u8], name: &BankName, bank: i32) -> Result {
    let bytes = banks::read(amos, file).map_err(|stop| match stop {
        Stop::Error(_, detail) => Stop::Error(ErrorCode::I_O_ERROR, detail),
        other => other,
    })?;
    amos.banks.store(&mut amos.amiga, bank, name, Ram::Fast, &bytes).map(|_| ())
}

fn load_quietly(turbo: &mut Turbo, amos: &mut Amos, file: &[u8], name: &[u8], bank: i32) -> Result {
    within::<u16>(bank, 1..)?;
    let name = std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '));
    if let Err(failure) = load_bank(amos, file, &name, bank) {
        turbo.load_failure = Some(failure);
    }
    Ok(())
}
