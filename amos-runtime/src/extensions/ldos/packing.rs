//! Packed data in memory.

use amos_syntax::Keyword;
use amos_system::cost::{PACKING_PASSES, copying};
use amos_system::memory;
use amos_vm::{ErrorCode, Result, within};
use crunch::{powerpacker, ross};

use super::cost;
use crate::parts::Amos;
use crate::table::keywords;

/// What LDos's manual asks to be left free of the room.
const SAFETY_MARGIN: usize = 16;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Packs memory quickly into so much room. Gives the packed length, or 0 if it does not fit.
    "Lcompress" { 0x0564 "(start,length To destination,room) -> int" => pack }
    /// Unpacks what `Lcompress` has packed, and gives its length.
    "Ldecompress" { 0x057A "(start,length To destination) -> int" => unpack }
    /// The unpacked length of the PowerPacker file that ends at an address.
    "Lpp Mem" {
        0x024E "(end) -> int" => |amos: &mut Amos, end: i32| {
            i32::from_be_bytes(amos.amiga.peek(end.wrapping_sub(4) as u32)) >> 8
        },
    }
    /// Unpacks a PowerPacker file that is in memory.
    "Lpp Decrunch" { 0x025C "start,end To destination" => decrunch }
};

fn read(amos: &mut Amos, start: i32, length: i32) -> Result<Vec<u8>> {
    memory::read(&mut amos.amiga, start as u32, within(length, 0..)?)
}

fn pack(amos: &mut Amos, start: i32, length: i32, destination: i32, room: i32) -> Result<i32> {
    let plain = read(amos, start, length)?;
    amos.amiga.spend(plain.len() * cost::PACKED_BYTE);
    let packed = ross::pack(&plain);
    if packed.len() + SAFETY_MARGIN > within(room, 0..)? {
        return Ok(0);
    }
    amos.amiga.write(destination as u32, &packed);
    Ok(packed.len() as i32)
}

fn unpack(amos: &mut Amos, start: i32, length: i32, destination: i32) -> Result<i32> {
    let damaged = || ErrorCode::FILE_FORMAT_NOT_RECOGNISED.with("`Lcompress` has not packed this");
    let plain = ross::unpack(&read(amos, start, length)?).ok_or_else(damaged)?;
    amos.amiga.spend(plain.len() * cost::UNPACKED_BYTE);
    amos.amiga.write(destination as u32, &plain);
    Ok(plain.len() as i32)
}

fn decrunch(amos: &mut Amos, start: i32, end: i32, destination: i32) -> Result {
    let stored = read(amos, start, end.wrapping_sub(start))?;
    // LDos does not look at the signature.
    let file = [b"PP20", stored.get(4..).unwrap_or_default()].concat();
    let plain = powerpacker::unpack(&file);
    let plain = plain.map_err(|cause| ErrorCode::FILE_FORMAT_NOT_RECOGNISED.with(cause))?;
    amos.amiga.spend(copying(plain.len() * PACKING_PASSES));
    amos.amiga.write(destination as u32, &plain);
    Ok(())
}
