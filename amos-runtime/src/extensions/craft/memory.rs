//! Memory.

use amiga::{FAST_RAM, Ram};
use amos_syntax::Keyword;
use amos_system::banks::Bank;
use amos_system::cost::copying;
use amos_system::memory;
use amos_vm::{ErrorCode, Result, require, within};

use super::{cost, strings};
use crate::commands::memory::{LONGEST_STRING, poke_text};
use crate::parts::Amos;
use crate::table::keywords;

const BYTES_IN_A_GROUP: i32 = 4;
/// Exec's flags for kinds of memory.
const PUBLIC: i32 = 1;
const CHIP: i32 = 2;
const FAST: i32 = 4;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Memory in hexadecimal, with a space after every four bytes or every `group`; 0 for none.
    "Hex Dump$" {
        0x011E "(address,length) -> text" => dump_numbers,
        0x0108 "(address,length,group) -> text" => dump_numbers,
    }
    /// Memory as a string, with a dot for each character that cannot be printed.
    "Chr Dump$" { 0x0128 "(address,length) -> text" => dump_characters }
    /// Memory as a string, up to the stop character. If that is not found, one character is lost.
    "Str Peek$" {
        0x0150 "(address,length) -> text" => peek_text,
        0x013A "(address,length,stop$) -> text" => peek_text,
    }
    /// Writes the characters of a string.
    "Str Poke" { 0x015A "address,text$" => poke_text }
    /// How often a string stands in a bank, or in memory up to and including `end`: 64 KB at most.
    "Mem Str Count" {
        0x00D0 "(bank,wanted$) -> int" => count_in_bank,
        0x00B6 "(start To end,wanted$) -> int" => count_in_range,
    }
    /// Copies memory up to and including `end`, from the lowest byte upwards.
    "Mem Copy" { 0x0194 "start,end To destination" => copy }
    /// The kind of RAM at an even address or a bank: 3 for chip, 5 for fast, and 0 for none.
    "Mem Type" { 0x01A8 "(address) -> int" => kind }
    /// The length of the largest free block of chip RAM.
    "Chip Max Block" {
        0x016C "-> int" => |amos: &mut Amos| amos.amiga.largest_free(Ram::Chip) as i32,
    }
    /// The length of the largest free block of fast RAM.
    "Fast Max Block" {
        0x0180 "-> int" => |amos: &mut Amos| amos.amiga.largest_free(Ram::Fast) as i32,
    }
    /// The low byte of a number, with its halves exchanged.
    "B.swap" {
        0x0AC0 "(value) -> int" => |_: &mut Amos, value: i32| i32::from((value as u8).rotate_left(4)),
    }
    /// The low word of a number, with its bytes exchanged.
    "W.swap" {
        0x0ACE "(value) -> int" => |_: &mut Amos, value: i32| i32::from((value as u16).swap_bytes()),
    }
    /// A number with its two words exchanged.
    "L.swap" { 0x0ADC "(value) -> int" => |_: &mut Amos, value: i32| value.rotate_left(16) }
};

pub(super) fn bank(amos: &Amos, number: i32) -> Result<Bank> {
    amos.banks.get(within::<u16>(number, 1..)?.into())
}

/// An address, or the start of a bank.
pub(super) fn even_address(amos: &Amos, address: i32) -> Result<u32> {
    let address = amos.banks.start_or_address(address)?;
    require(address % 2 == 0, ErrorCode::ADDRESS_ERROR)?;
    Ok(address)
}

fn bytes_to_dump(amos: &mut Amos, address: i32, length: i32) -> Result<Vec<u8>> {
    require(length as u32 <= LONGEST_STRING, ErrorCode::STRING_TOO_LONG)?;
    memory::read(&mut amos.amiga, address as u32, length as usize)
}

fn dump_numbers(amos: &mut Amos, address: i32, length: i32, group: Option<i32>) -> Result<Vec<u8>> {
    let group = match within::<u16>(group.unwrap_or(BYTES_IN_A_GROUP), ..)? {
        0 => usize::MAX,
        group => group.into(),
    };
    let bytes = bytes_to_dump(amos, address, length)?;
    amos.amiga.spend(bytes.len() * cost::DUMPED_BYTE);
    let digits = |group: &[u8]| group.iter().map(|byte| format!("{byte:02X}")).collect();
    let text = bytes.chunks(group).map(digits).collect::<Vec<String>>().join(" ");
    require(text.len() <= LONGEST_STRING as usize, ErrorCode::STRING_TOO_LONG)?;
    Ok(text.into())
}

fn dump_characters(amos: &mut Amos, address: i32, length: i32) -> Result<Vec<u8>> {
    let bytes = bytes_to_dump(amos, address, length)?;
    amos.amiga.spend(bytes.len() * cost::BYTE);
    Ok(bytes.into_iter().map(|byte| if byte & 0x7F < b' ' { b'.' } else { byte }).collect())
}

fn peek_text(amos: &mut Amos, address: i32, length: i32, stop: Option<&[u8]>) -> Result<Vec<u8>> {
    let mut text = bytes_to_dump(amos, address, (length as u32).min(LONGEST_STRING) as i32)?;
    if let Some(&stop) = stop.and_then(<[u8]>::first) {
        text.truncate(memchr::memchr(stop, &text).unwrap_or(text.len().saturating_sub(1)));
    }
    amos.amiga.spend(text.len() * cost::BYTE);
    Ok(text)
}

fn count_in_range(amos: &mut Amos, start: i32, end: i32, wanted: &[u8]) -> Result<i32> {
    let last = within::<u16>(end.wrapping_sub(start), ..)?;
    let bytes = memory::read(&mut amos.amiga, start as u32, usize::from(last) + 1)?;
    Ok(strings::count(amos, &bytes, wanted))
}

fn count_in_bank(amos: &mut Amos, number: i32, wanted: &[u8]) -> Result<i32> {
    let Bank { start, length, .. } = bank(amos, number)?;
    count_in_range(amos, start as i32, start as i32 + length as i32 - 1, wanted)
}

fn copy(amos: &mut Amos, start: i32, end: i32, destination: i32) -> Result {
    let length = within(end.wrapping_sub(start).wrapping_add(1), 0..)?;
    let mut bytes = memory::read(&mut amos.amiga, start as u32, length)?;
    // Where it writes ahead of itself, it reads what it has written.
    let lead = destination.wrapping_sub(start) as u32 as usize;
    (lead..length).for_each(|index| bytes[index] = bytes[index - lead]);
    amos.amiga.spend(copying(length));
    amos.amiga.write(destination as u32, &bytes);
    Ok(())
}

fn kind(amos: &mut Amos, address: i32) -> Result<i32> {
    let address = even_address(amos, address)?;
    Ok(match amos.amiga.ram(address, 1) {
        _ if FAST_RAM.contains(&address) => PUBLIC | FAST,
        Some(_) => PUBLIC | CHIP,
        None => 0,
    })
}
