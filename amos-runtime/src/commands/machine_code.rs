//! Machine code.

use amiga::Ram;
use amos_syntax::{Action, Keyword, Syntax, latin1};
use amos_vm::{ErrorCode, Result, require, within};

use super::banks;
use crate::parts::Amos;
use crate::table::keywords;

/// The long words that open an Amiga program, and its first piece of code.
const HUNK_HEADER: [u8; 4] = 0x3F3u32.to_be_bytes();
const HUNK_CODE: [u8; 4] = 0x3E9u32.to_be_bytes();

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Calls machine code at an address or in a bank. It finds the values at `A3`, the last first.
    "Call" { 0x01EE "address,value?,..."; Action::Syntax(Syntax::Call) }
    /// Stands for the body of a procedure in machine code, which gives `D0` as `Param`.
    "@_apml_@" { 0x258C ""; Action::Syntax(Syntax::MachineCode) }
    /// Loads the code of an Amiga program into a bank; into chip RAM if its number is negative.
    "Pload" { 0x182A "file$,bank" => load_code }
    /// A data register, as machine code or a library will get it, or as machine code has left it.
    "Dreg" {
        0x22A2 "(number) -> int" => |amos: &mut Amos, n: i32| {
            register(&mut amos.program.data_registers, n).copied()
        },
        0x22A2 "(number)=value" => |amos: &mut Amos, n: i32, value: i32| {
            register(&mut amos.program.data_registers, n).map(|register| *register = value)
        },
    }
    /// An address register, as `Dreg`. Machine code gets and gives back only 0 to 2.
    "Areg" {
        0x2296 "(number) -> int" => |amos: &mut Amos, n: i32| {
            register(&mut amos.program.address_registers, n).copied()
        },
        0x2296 "(number)=value" => |amos: &mut Amos, n: i32, value: i32| {
            register(&mut amos.program.address_registers, n).map(|register| *register = value)
        },
    }
};

fn register(registers: &mut [i32], number: i32) -> Result<&mut i32> {
    Ok(&mut registers[within(number, ..registers.len())?])
}

/// As in AMOS, only the first piece of code is taken, and nothing is relocated.
fn load_code(amos: &mut Amos, name: &[u8], bank: i32) -> Result {
    require(bank != 0, ErrorCode::ILLEGAL_CALL)?;
    let file = banks::read(amos, name)?;
    let refuse = |code: ErrorCode, why: &str| code.with(format!("{}: {why}", latin1::decode(name)));
    let [HUNK_HEADER, longs @ ..] = file.as_chunks().0 else {
        return Err(refuse(ErrorCode::FILE_FORMAT_NOT_RECOGNISED, "it is not an Amiga program"));
    };
    let code = longs.iter().position(|&long| long == HUNK_CODE).and_then(|start| {
        let (&length, rest) = longs[start + 1..].split_first()?;
        rest.get(..u32::from_be_bytes(length) as usize)
    });
    let code =
        code.ok_or_else(|| refuse(ErrorCode::I_O_ERROR, "its code is missing or cut short"))?;
    let ram = if bank < 0 { Ram::Chip } else { Ram::Fast };
    amos.banks.store(
        &mut amos.amiga,
        bank.wrapping_abs(),
        b"Asm     ",
        ram,
        code.as_flattened(),
    )?;
    Ok(())
}
