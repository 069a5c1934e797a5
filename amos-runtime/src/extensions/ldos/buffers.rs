//! Text in memory.

use amos_syntax::Keyword;
use amos_system::memory;
use amos_vm::{ErrorCode, Result, require};

use super::{Fault, Ldos, cost, ensure};
use crate::commands::memory::{LONGEST_RANGE, LONGEST_STRING, poke_text};
use crate::parts::Amos;
use crate::table::keywords;

const CASE_BIT: u8 = 0x20;

pub(super) struct LineEnd(u8);

impl Default for LineEnd {
    fn default() -> Self {
        Self(b'\n')
    }
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Memory as a string: up to the end of a line or to `end`, or else so many characters.
    "Lstr" {
        0x006C "(start To end) -> text" => line,
        0x007A "(start,length) -> text" => text,
    }
    /// Sets the character that ends a line for `Lstr`. At first it is 10.
    "Lset Eoln" {
        0x022A "code" => |ldos: &mut Ldos, _: &mut Amos, code: i32| ldos.line_end.0 = code as u8,
    }
    /// Writes the characters of a string.
    "Lbstr" {
        0x0084 "text$,address" => |_: &mut Ldos, amos: &mut Amos, text: &[u8], address: i32| {
            poke_text(amos, address, text)
        },
    }
    /// Replaces one byte by another, up to and including `end`.
    "Lreplace" {
        0x0274 "old,new,start To end"
            => |ldos: &mut Ldos, amos: &mut Amos, old: i32, new: i32, start: i32, end: i32| {
                filter(ldos, amos, old, old, new, start, end)
            },
    }
    /// Replaces the bytes from `low` to `high` by another, up to and including `end`.
    "Lfilter" { 0x028A "low,high,new,start To end" => filter }
    /// Makes the letters a to z capitals, up to `end`.
    "Lupbuffer" { 0x02A0 "start To end" => to_capitals }
    /// Makes the letters A to Z small, up to and including `end`. It changes `@` and `[` too.
    "Llobuffer" { 0x02B2 "start To end" => to_small }
    /// The address of the first byte that is not `code`, or else the one before `end`.
    "Lskip" { 0x02E4 "(code,start To end) -> int" => skip }
    /// The address of the nearest `code` below `start`, or else `end`, which is the lower address.
    "Lback Hunt" { 0x04C6 "(code,start To end) -> int" => hunt_back }
};

fn length_of(start: i32, end: i32) -> Result<u32> {
    let length = end.wrapping_sub(start);
    ensure(length >= 0, Fault::StartAfterEnd).map(|()| length as u32)
}

/// How many of `addresses` come before the first whose byte `is_wanted`.
fn search(
    amos: &mut Amos,
    addresses: impl Iterator<Item = u32>,
    is_wanted: impl Fn(u8) -> bool,
) -> usize {
    let addresses = addresses.take(LONGEST_RANGE as usize);
    let count = addresses.take_while(|&at| !is_wanted(amos.amiga.peek::<1>(at)[0])).count();
    amos.amiga.spend(count * cost::BYTE);
    count
}

fn upwards(start: i32, length: u32) -> impl Iterator<Item = u32> {
    (0..length).map(move |offset| offset.wrapping_add(start as u32))
}

fn line(ldos: &mut Ldos, amos: &mut Amos, start: i32, end: i32) -> Result<Vec<u8>> {
    let addresses = upwards(start, length_of(start, end)?.min(LONGEST_STRING + 1));
    let length = search(amos, addresses, |byte| byte == ldos.line_end.0);
    text(ldos, amos, start, length as i32)
}

fn text(_: &mut Ldos, amos: &mut Amos, start: i32, length: i32) -> Result<Vec<u8>> {
    require(length as u32 <= LONGEST_STRING, ErrorCode::STRING_TOO_LONG)?;
    amos.amiga.spend(length as usize * cost::BYTE / 2);
    memory::read(&mut amos.amiga, start as u32, length as usize)
}

fn convert(amos: &mut Amos, start: i32, length: u32, change: impl Fn(u8) -> u8) -> Result {
    let mut bytes = memory::read(&mut amos.amiga, start as u32, length as usize)?;
    bytes.iter_mut().for_each(|byte| *byte = change(*byte));
    amos.amiga.spend(bytes.len() * cost::BYTE);
    amos.amiga.write(start as u32, &bytes);
    Ok(())
}

fn filter(
    _: &mut Ldos,
    amos: &mut Amos,
    low: i32,
    high: i32,
    new: i32,
    start: i32,
    end: i32,
) -> Result {
    let change = |byte| if (low as u8..=high as u8).contains(&byte) { new as u8 } else { byte };
    convert(amos, start, length_of(start, end)? + 1, change)
}

fn to_capitals(_: &mut Ldos, amos: &mut Amos, start: i32, end: i32) -> Result {
    convert(amos, start, length_of(start, end)?, |byte| byte.to_ascii_uppercase())
}

fn to_small(_: &mut Ldos, amos: &mut Amos, start: i32, end: i32) -> Result {
    let change = |byte| if matches!(byte, b'@'..=b'[') { byte | CASE_BIT } else { byte };
    convert(amos, start, length_of(start, end)? + 1, change)
}

fn skip(_: &mut Ldos, amos: &mut Amos, code: i32, start: i32, end: i32) -> Result<i32> {
    let length = length_of(start, end)?;
    let skipped = search(amos, upwards(start, length), |byte| byte != code as u8) as i32;
    Ok(start.wrapping_add(skipped.min(length as i32 - 1)))
}

fn hunt_back(_: &mut Ldos, amos: &mut Amos, code: i32, start: i32, end: i32) -> Result<i32> {
    let length = length_of(end, start).map_err(|_| Fault::BadArgument)?;
    let addresses = (1..=length).map(|offset| (start as u32).wrapping_sub(offset));
    let passed = search(amos, addresses, |byte| byte == code as u8) as u32;
    Ok(start.wrapping_sub((passed + 1).min(length) as i32))
}
