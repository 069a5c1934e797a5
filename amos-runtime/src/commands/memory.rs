//! Memory.

use amiga::Ram;
use amos_syntax::Action::Intrinsic;
use amos_syntax::Intrinsic::{Peek, Poke};
use amos_syntax::{Keyword, Width};
use amos_system::{cost, memory};
use amos_vm::{ErrorCode, Result, require};
use memchr::memmem;

use crate::parts::Amos;
use crate::table::keywords;

/// `Peek$` gives no more than this.
pub(crate) const LONGEST_STRING: u32 = 0xFFC0;
/// Searches read this much at a time, so that an early match ends them early.
const SEARCH_STEP: usize = 4096;
/// `Hunt` and `Fill` go no further than this, which spans all of RAM.
pub(crate) const LONGEST_RANGE: u32 = 0x500_0000;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// The byte at an address.
    "Peek" { 0x21E6 "(address) -> int"; Intrinsic(Peek(Width::Byte)) }
    /// The 16-bit word at an address, from 0 to 65535.
    "Deek" { 0x21F2 "(address) -> int"; Intrinsic(Peek(Width::Word)) }
    /// The 32-bit long word at an address.
    "Leek" { 0x21FE "(address) -> int"; Intrinsic(Peek(Width::Long)) }
    /// Writes a byte.
    "Poke" { 0x21CA "address,value"; Intrinsic(Poke(Width::Byte)) }
    /// Writes a 16-bit word.
    "Doke" { 0x015A "address,value"; Intrinsic(Poke(Width::Word)) }
    /// Writes a 32-bit long word.
    "Loke" { 0x21D8 "address,value"; Intrinsic(Poke(Width::Long)) }
    /// Memory as a string, which ends early at the stop character.
    "Peek$" {
        0x28AE "(address,length) -> text" => peek_text,
        0x28BE "(address,length,stop$) -> text" => peek_text,
    }
    /// Writes the characters of a string.
    "Poke$" { 0x28A0 "address,text$" => poke_text }
    /// Copies the memory from one address up to another. The two places may overlap.
    "Copy" { 0x21AA "start,end To destination" => copy }
    /// Repeats a long word from one address up to another.
    "Fill" { 0x219A "start To end,value" => fill }
    /// The address at which a string first stands in memory, or 0.
    "Hunt" { 0x21BA "(start To end,text$) -> int" => hunt }
    /// The bytes of chip RAM that are not in use.
    "Chip Free" { 0x217A "-> int" => |amos: &mut Amos| amos.amiga.available(Ram::Chip) as i32 }
    /// The bytes of fast RAM that are not in use.
    "Fast Free" { 0x218A "-> int" => |amos: &mut Amos| amos.amiga.available(Ram::Fast) as i32 }
};

fn peek_text(amos: &mut Amos, address: i32, length: i32, stop: Option<&[u8]>) -> Result<Vec<u8>> {
    let length = (length as u32).min(LONGEST_STRING);
    let found = match stop.and_then(|stop| stop.get(..1)) {
        Some(stop) => search(amos, address as u32, length, stop)?,
        None => None,
    };
    let length = found.unwrap_or(length) as usize;
    amos.amiga.spend(cost::copying(length));
    memory::read(&mut amos.amiga, address as u32, length)
}

pub(crate) fn poke_text(amos: &mut Amos, address: i32, text: &[u8]) {
    amos.amiga.spend(cost::copying(text.len()));
    amos.amiga.write(address as u32, text);
}

/// The bytes from `start` up to `end`, of which there must be some.
pub(super) fn read_range(amos: &mut Amos, start: u32, end: i32) -> Result<Vec<u8>> {
    require(end as u32 > start, ErrorCode::ILLEGAL_CALL)?;
    memory::read(&mut amos.amiga, start, (end as u32 - start) as usize)
}

fn copy(amos: &mut Amos, start: i32, end: i32, destination: i32) -> Result {
    let bytes = read_range(amos, start as u32, end)?;
    poke_text(amos, destination, &bytes);
    Ok(())
}

fn fill(amos: &mut Amos, start: i32, end: i32, value: i32) -> Result {
    let start = amos.banks.start_or_address(start)?;
    let length = (end as u32).checked_sub(start).ok_or(ErrorCode::ILLEGAL_CALL)?;
    require(length <= LONGEST_RANGE, ErrorCode::ADDRESS_ERROR)?;
    let length = length as usize;
    let bytes = value.to_be_bytes().repeat(length.div_ceil(size_of::<i32>()));
    poke_text(amos, start as i32, &bytes[..length]);
    Ok(())
}

fn hunt(amos: &mut Amos, start: i32, end: i32, text: &[u8]) -> Result<i32> {
    let start = amos.banks.start_or_address(start)?;
    let length = if text.is_empty() { 0 } else { (end as u32).saturating_sub(start) };
    let found = search(amos, start, length.min(LONGEST_RANGE), text)?;
    Ok(found.map_or(0, |offset| start.wrapping_add(offset) as i32))
}

/// The first offset below `length` at which `text` begins. It may end beyond that.
fn search(amos: &mut Amos, start: u32, length: u32, text: &[u8]) -> Result<Option<u32>> {
    let finder = memmem::Finder::new(text);
    let step = SEARCH_STEP.max(text.len());
    for offset in (0..length).step_by(step) {
        let count = step.min((length - offset) as usize);
        let found = finder.find(&memory::read(
            &mut amos.amiga,
            start.wrapping_add(offset),
            count + text.len() - 1,
        )?);
        amos.amiga.spend(cost::copying(found.unwrap_or(count) * cost::SEARCH_PASSES));
        if let Some(index) = found {
            return Ok(Some(offset + index as u32));
        }
    }
    Ok(None)
}
