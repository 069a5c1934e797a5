//! PowerPacker and the Imploder. A negative bank number asks for chip RAM.

use amos_syntax::Keyword;
use amos_vm::{ErrorCode, Result, require};
use crunch::{imploder, powerpacker};

use super::cost;
use super::errors::Fault;
use super::operands::{WORK, contents, store};
use crate::commands::NO_EFFECT;
use crate::commands::banks::{read, write};
use crate::parts::Amos;
use crate::table::keywords;

const ENCRYPTED: &[u8] = b"PX20";

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Saves the contents of a bank as a PowerPacker file. Every effort packs alike here.
    "Pptodisk" {
        0x04B4 "file$,bank" [Leaves] => save,
        0x04C6 "file$,bank,effort" [Leaves] => save,
    }
    /// Unpacks a bank of PowerPacker data into a work bank; in chip RAM if its number is negative.
    "Ppunpack" {
        0x04D2 "bank To target" => |amos: &mut Amos, bank: i32, target: i32| {
            unpack_bank(amos, bank, target, decrunch)
        },
    }
    /// Loads a file into a work bank, and unpacks it if it is PowerPacker's or the Imploder's.
    "Ppfromdisk" { 0x04E4 "file$,bank" => load }
    /// Unpacks a bank of imploded data into a work bank; in chip RAM if its number is negative.
    "Imploder Unpack" {
        0x0E8A "bank To target" => |amos: &mut Amos, bank: i32, target: i32| {
            unpack_bank(amos, bank, target, explode)
        },
    }
    /// The same as `Ppfromdisk`.
    "Imploder Load" { 0x0EA2 "file$,bank" => load }
    /// Once unpacked RNC data. No effect here, nor in AMCAF 1.40 and 1.50.
    "Rnc Unpack" { 0x03FC "bank To target"; NO_EFFECT }
    /// Once read the serial number of a copy-protected floppy.
    "Rnp" { 0x0410 "-> int" }
};

fn decrunch(packed: &[u8]) -> Result<Vec<u8>> {
    let data = powerpacker::unpack(packed).ok().filter(|_| powerpacker::is_packed(packed));
    let fault = if packed.starts_with(ENCRYPTED) { Fault::Encrypted } else { Fault::NotPacked };
    Ok(data.ok_or(fault)?.into_owned())
}

fn explode(packed: &[u8]) -> Result<Vec<u8>> {
    Ok(imploder::unpack(packed).ok_or(Fault::NotImploded)?)
}

fn keep_unpacked(amos: &mut Amos, bank: i32, data: &[u8]) -> Result {
    amos.amiga.spend(data.len() * cost::UNPACK_BYTE);
    store(amos, bank, WORK, false, data)
}

fn unpack_bank(
    amos: &mut Amos,
    bank: i32,
    target: i32,
    unpack: fn(&[u8]) -> Result<Vec<u8>>,
) -> Result {
    require(bank != target, ErrorCode::ILLEGAL_CALL)?;
    let (_, packed) = contents(amos, bank, None)?;
    keep_unpacked(amos, target, &unpack(&packed)?)
}

fn load(amos: &mut Amos, name: &[u8], bank: i32) -> Result {
    let file = read(amos, name)?;
    if imploder::is_packed(&file) {
        keep_unpacked(amos, bank, &explode(&file)?)
    } else if powerpacker::is_packed(&file) || file.starts_with(ENCRYPTED) {
        keep_unpacked(amos, bank, &decrunch(&file)?)
    } else {
        store(amos, bank, WORK, false, &file)
    }
}

fn save(amos: &mut Amos, name: &[u8], bank: i32, _effort: Option<i32>) -> Result {
    let (_, bytes) = contents(amos, bank, None)?;
    amos.amiga.spend(amos_system::cost::copying(bytes.len() * amos_system::cost::PACKING_PASSES));
    let too_large = || ErrorCode::OUT_OF_MEMORY.with("PowerPacker holds at most 16 MB");
    write(amos, name, &powerpacker::pack(&bytes).ok_or_else(too_large)?)
}
