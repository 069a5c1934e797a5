//! A program that runs on top of another, and the editor, which is never there.

use amos_syntax::Keyword;
use amos_system::banks::Banks;
use amos_vm::{ErrorCode, Result, require};

use super::banks;
use crate::parts::Amos;
use crate::table::keywords;

/// Each program holds memory for as long as its guest runs.
const MOST_PROGRAMS_UNDER: usize = 16;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Runs another program and comes back, with the number of its error or 0 as `Param`.
    "Prun" { 0x2394 "file$" [Leaves] => run }
    /// Whether this program was started by `Prun`.
    "Prg Under" { 0x2AB0 "-> int" => |amos: &mut Amos| !amos.banks_under.is_empty() }
    /// Takes a bank from the program that started this one with `Prun`.
    "Bgrab" { 0x23A0 "bank" => grab }
    /// Gives a bank to the program that started this one with `Prun`.
    "Bsend" { 0x2A90 "bank" => send }
    /// The address of a bank of the program that started this one with `Prun`.
    "Bstart" { 0x2A74 "(bank) -> int" => |amos: &mut Amos, bank: i32| {
        under(&mut amos.banks_under, ErrorCode::BANK_NOT_RESERVED)?.get(bank).map(|it| it.start as i32)
    } }
    /// The `Length` of a bank of the program that started this one with `Prun`; 0 if none did.
    "Blength" { 0x2A82 "(bank) -> int" => |amos: &mut Amos, bank: i32| {
        amos.banks_under.last().map_or(0, |banks| banks::length_in(banks, &amos.amiga, bank))
    } }
    /// Runs a command of the editor. Without the editor, as here, it is an illegal function call.
    "Call Editor" {
        0x2676 "command" => call_editor,
        0x268A "command,value" => call_editor,
        0x2694 "command,value,text$" => call_editor,
    }
    /// Asks the editor a question. Without the editor, as here, it is an illegal function call.
    "Ask Editor" {
        0x26A0 "question" => call_editor,
        0x26B2 "question,value" => call_editor,
        0x26BC "question,value,text$" => call_editor,
    }
};

fn run(amos: &mut Amos, name: &[u8]) -> Result {
    require(amos.banks_under.len() < MOST_PROGRAMS_UNDER, ErrorCode::OUT_OF_MEMORY)?;
    banks::read(amos, name)?;
    amos.program.guest = Some(name.into());
    amos.waits.sleep(1);
    Ok(())
}

fn under(banks_under: &mut [Banks], error: ErrorCode) -> Result<&mut Banks> {
    banks_under.last_mut().ok_or_else(|| error.with("no program has started this one with `Prun`"))
}

/// The program's own bank of that number is gone even if there is none to take.
fn grab(amos: &mut Amos, number: i32) -> Result {
    require(number > 0, ErrorCode::ILLEGAL_CALL)?;
    amos.banks.erase(&mut amos.amiga, number);
    let source = under(&mut amos.banks_under, ErrorCode::BANK_NOT_RESERVED)?;
    source.get(number)?;
    amos.banks.take_from(source, &mut amos.amiga, number);
    Ok(())
}

fn send(amos: &mut Amos, number: i32) -> Result {
    require(number > 0, ErrorCode::ILLEGAL_CALL)?;
    let destination = under(&mut amos.banks_under, ErrorCode::ILLEGAL_CALL)?;
    destination.take_from(&mut amos.banks, &mut amos.amiga, number);
    Ok(())
}

fn call_editor(_: &mut Amos, _: i32, _: Option<i32>, _: Option<&[u8]>) -> Result {
    Err(ErrorCode::ILLEGAL_CALL.with("the program needs AMOS's editor"))
}
