//! Banks.

use amiga::{Amiga, Ram};
use amos_syntax::{Keyword, latin1};
use amos_system::banks::{BankName, Banks};
use amos_system::cost;
use amos_vm::{ErrorCode, Result, within};

use super::memory::read_range;
use crate::parts::Amos;
use crate::sequences::console;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Reserves a zeroed bank that is not saved with the program.
    "Reserve As Work" { 0x20F2 "bank,length" => |amos: &mut Amos, bank: i32, length: i32| {
        reserve(amos, bank, length, Ram::Fast, false)
    } }
    /// Reserves a work bank in chip RAM.
    "Reserve As Chip Work" { 0x210A "bank,length" => |amos: &mut Amos, bank: i32, length: i32| {
        reserve(amos, bank, length, Ram::Chip, false)
    } }
    /// Reserves a zeroed bank that is saved with the program.
    "Reserve As Data" { 0x2128 "bank,length" => |amos: &mut Amos, bank: i32, length: i32| {
        reserve(amos, bank, length, Ram::Fast, true)
    } }
    /// Reserves a data bank in chip RAM.
    "Reserve As Chip Data" { 0x2140 "bank,length" => |amos: &mut Amos, bank: i32, length: i32| {
        reserve(amos, bank, length, Ram::Chip, true)
    } }
    /// The address of a bank.
    "Start" { 0x0140 "(bank) -> int" => start }
    /// The size of a bank in bytes, or its number of images; 0 if there is no such bank.
    "Length" { 0x014C "(bank) -> int" => length }
    /// Removes a bank, if it exists.
    "Erase" {
        0x215E "bank" => |amos: &mut Amos, bank: i32| amos.banks.erase(&mut amos.amiga, bank),
    }
    /// Removes every work bank.
    "Erase Temp" {
        0x26C8 "" => |amos: &mut Amos| {
            amos.banks.erase_chosen(&mut amos.amiga, |bank| !bank.is_data)
        },
    }
    /// Removes every bank.
    "Erase All" {
        0x26D8 "" => |amos: &mut Amos| amos.banks.erase_chosen(&mut amos.amiga, |_| true),
    }
    /// Prints the number, name, address and length of each bank.
    "List Bank" { 0x216A "" => list_banks }
    /// Exchanges the numbers of two banks.
    "Bank Swap" { 0x2498 "bank,other" => |amos: &mut Amos, a: i32, b: i32| amos.banks.swap(a, b) }
    /// Cuts a bank short.
    "Bank Shrink" { 0x2A9C "bank To length" => shrink }
    /// Loads a bank, or a set of banks. For images, a number other than 0 adds them to the bank.
    "Load" {
        0x184E "file$" => load,
        0x185A "file$,bank" => load,
    }
    /// Saves all banks, or one.
    "Save" {
        0x1838 "file$" [Leaves] => save,
        0x1844 "file$,bank" [Leaves] => save,
    }
    /// Copies a file to an address, or to the start of a bank.
    "Bload" { 0x180C "file$,address" => load_bytes }
    /// Saves the memory from one address up to another.
    "Bsave" { 0x181A "file$,start To end" [Leaves] => save_bytes }
};

fn reserve(amos: &mut Amos, bank: i32, length: i32, ram: Ram, is_data: bool) -> Result {
    let name: &BankName = if is_data { b"Data    " } else { b"Work    " };
    let length = within(length, 1..)?;
    amos.banks.reserve(&mut amos.amiga, bank, name, ram, is_data, length)?;
    amos.amiga.spend(cost::copying(length));
    Ok(())
}

fn shrink(amos: &mut Amos, bank: i32, length: i32) -> Result {
    amos.banks.shrink(&mut amos.amiga, bank, length)
}

fn start(amos: &mut Amos, bank: i32) -> Result<i32> {
    Ok(amos.banks.get(bank)?.start as i32)
}

fn length(amos: &mut Amos, bank: i32) -> i32 {
    length_in(&amos.banks, &amos.amiga, bank)
}

pub(super) fn length_in(banks: &Banks, amiga: &Amiga, bank: i32) -> i32 {
    banks.find(bank).map_or(0, |bank| {
        bank.image_table(amiga).map_or(bank.length as i32, |table| table.count.into())
    })
}

fn list_banks(amos: &mut Amos) -> Result {
    for (number, bank) in amos.banks.all() {
        let (name, length) = (latin1::decode(&bank.name(&amos.amiga)), length(amos, number));
        let line = format!("{number:2} - {name} S: ${:08X} L: {length}\r\n", bank.start);
        console::print(amos, &latin1::encode(&line))?;
    }
    Ok(())
}

/// The contents of a file, for the time that loading them takes.
pub(crate) fn read(amos: &mut Amos, name: &[u8]) -> Result<Vec<u8>> {
    amos.amiga.spend(cost::DISK_ACCESS);
    let file = amos.files.read(name)?;
    amos.amiga.spend(cost::copying(file.len()));
    Ok(file)
}

pub(crate) fn write(amos: &mut Amos, name: &[u8], file: &[u8]) -> Result {
    amos.amiga.spend(cost::DISK_ACCESS);
    amos.amiga.spend(cost::copying(file.len()));
    amos.files.write(name, file)
}

fn load(amos: &mut Amos, name: &[u8], bank: Option<i32>) -> Result {
    bank.map(|bank| within(bank, ..=i32::from(u16::MAX))).transpose()?;
    let (file, name) = (read(amos, name)?, latin1::decode(name));
    if amos.program.language.is_strict && file.starts_with(b"PP20") {
        return Err(ErrorCode::I_O_ERROR.with(format!("{name}: AMOS loads no crunched bank")));
    }
    let file = crunch::powerpacker::unpack(&file)
        .map_err(|cause| ErrorCode::FILE_FORMAT_NOT_RECOGNISED.with(format!("{name}: {cause}")))?;
    amos.banks.load(&mut amos.amiga, &name, &file, bank)
}

fn save(amos: &mut Amos, name: &[u8], bank: Option<i32>) -> Result {
    let file = match bank {
        Some(bank) => amos.banks.file_of(&mut amos.amiga, bank)?,
        None => amos.banks.file_of_all(&mut amos.amiga)?,
    };
    write(amos, name, &file)
}

fn load_bytes(amos: &mut Amos, name: &[u8], address: i32) -> Result {
    let address = amos.banks.start_or_address(address)?;
    let file = read(amos, name)?;
    amos.amiga.write(address, &file);
    Ok(())
}

fn save_bytes(amos: &mut Amos, name: &[u8], start: i32, end: i32) -> Result {
    let bytes = read_range(amos, amos.banks.start_or_address(start)?, end)?;
    write(amos, name, &bytes)
}
