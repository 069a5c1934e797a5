//! The AMAL bank: recorded paths, then programs. Each part starts with a count and a table of
//! offsets in words, where zero marks an unused entry.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require, within};

use crate::banks::{Bank, Banks};
use crate::memory;

const NUMBER: i32 = 4;
/// The offset of the programs comes first.
const PATHS_OFFSET: u32 = 4;

pub(super) fn find(amiga: &Amiga, banks: &Banks) -> Option<Bank> {
    banks.find(NUMBER).filter(|&bank| bank.name(amiga).starts_with(b"Amal"))
}

/// The address of a path, counted from 1.
pub(super) fn path(amiga: &mut Amiga, banks: &Banks, number: i16) -> Option<u32> {
    let paths = find(amiga, banks)?.start + PATHS_OFFSET;
    let count = word(amiga, paths);
    let number = u32::try_from(number).ok().filter(|number| (1..=count).contains(number))?;
    let offset = word(amiga, paths + number * 2);
    (offset != 0).then_some(paths + offset * 2)
}

/// The text of a program, counted from 0.
pub fn bank_program(amiga: &mut Amiga, banks: &Banks, number: i32) -> Result<Vec<u8>> {
    let bank = find(amiga, banks).ok_or(ErrorCode::BANK_NOT_RESERVED)?;
    let offset = u32::from_be_bytes(amiga.peek(bank.start));
    require((1..bank.length).contains(&(offset as usize)), ErrorCode::ILLEGAL_CALL)?;
    let programs = bank.start + offset;
    let number: u32 = within(number, 0..=word(amiga, programs))?;
    let table = programs + 2;
    match word(amiga, table + number * 2) {
        0 => Ok(Vec::new()),
        offset => {
            let text = table + offset * 2;
            let length = word(amiga, text);
            memory::read(amiga, text + 2, length as usize)
        }
    }
}

fn word(amiga: &mut Amiga, address: u32) -> u32 {
    u16::from_be_bytes(amiga.peek(address)).into()
}
