//! Calls from BASIC into machine code and the system, with AMOS's use of the registers.

use std::rc::Rc;

use amiga::{Ram, Registers};
use amos_system::kickstart::{self, Callee, Library};
use amos_system::memory;
use amos_vm::{Entry, ErrorCode, Result};

use super::console;
use crate::parts::Amos;

/// Where AMOS's data zone has the address of the current screen's record.
const CURRENT_SCREEN: u32 = kickstart::DATA_ZONE + 0x52C;
/// Where it has the address of the word that leads to the first bank, and a place for that word.
const BANK_LIST: u32 = kickstart::DATA_ZONE + 0x5EA;
const FIRST_BANK: u32 = kickstart::DATA_ZONE + 0x2000;
/// Of the address registers, code can hand back only `A0` to `A2`.
const RETURNED_ADDRESSES: usize = 3;

/// `Call`, or a procedure in machine code. Gives `D0`.
pub(crate) fn call_code(amos: &mut Amos, entry: Entry, arguments: &[i32]) -> Result<i32> {
    let address = match entry {
        Entry::Address(address) => amos.banks.start_or_address(address)?,
        Entry::Procedure(index) => {
            *amos.program.procedures_in_code.get(index).ok_or(ErrorCode::ILLEGAL_CALL)?
        }
    };
    if !amos.kickstart.is_in_call() {
        let record = amos.screens.record(&mut amos.amiga).unwrap_or(0);
        amos.amiga.set_long(CURRENT_SCREEN, record);
        let first_bank = amos.banks.write_chain(&mut amos.amiga);
        amos.amiga.set_long(FIRST_BANK, first_bank);
        amos.amiga.set_long(BANK_LIST, FIRST_BANK);
    }
    let registers = call(amos, Callee::Code(address, arguments))?.map(u32::cast_signed);
    let (data, addresses) = registers.split_at(8);
    amos.program.data_registers.copy_from_slice(data);
    amos.program.address_registers[..RETURNED_ADDRESSES]
        .copy_from_slice(&addresses[..RETURNED_ADDRESSES]);
    Ok(data[0])
}

/// A library's function. It leaves `Dreg` and `Areg` as they are, and gives `D0`.
pub(crate) fn call_function(amos: &mut Amos, library: Library, offset: i32) -> Result<i32> {
    Ok(call(amos, Callee::Function(library, offset))?[0].cast_signed())
}

fn call(amos: &mut Amos, callee: Callee) -> Result<Registers> {
    let mut given = amos.program.data_registers.into_iter().chain(amos.program.address_registers);
    let registers = std::array::from_fn(|_| given.next().unwrap_or(0).cast_unsigned());
    let (kickstart, mut reach) = amos.kickstart_in_reach();
    let outcome = kickstart.call(&mut reach, callee, registers);
    show_output(amos);
    outcome
}

/// Lets the interrupts that machine code handles run up to the present.
#[cold]
pub(crate) fn catch_up(amos: &mut Amos) {
    let (kickstart, mut reach) = amos.kickstart_in_reach();
    kickstart.catch_up(&mut reach);
}

/// Lets them run to the end of the frame.
pub(crate) fn finish_frame(amos: &mut Amos) -> Result {
    let (kickstart, mut reach) = amos.kickstart_in_reach();
    let outcome = kickstart.finish_frame(&mut reach);
    show_output(amos);
    outcome
}

fn show_output(amos: &mut Amos) {
    let output = amos.kickstart.take_output();
    if !output.is_empty() {
        console::show(amos, &output);
    }
}

/// Gives each procedure in machine code a place in memory, which it keeps between calls.
pub(crate) fn load_procedures(amos: &mut Amos, procedures: &[Rc<[u8]>]) -> Result {
    for code in procedures {
        let address = memory::allocate(&mut amos.amiga, Ram::Fast, code.len())?;
        amos.amiga.write(address, code);
        amos.program.procedures_in_code.push(address);
    }
    Ok(())
}
