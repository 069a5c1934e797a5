//! Environment variables, fonts, free memory, other programs and ARexx.

use std::collections::BTreeMap;

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::cost;
use amos_system::files::Name;
use amos_vm::Result;

use super::{Fault, Ldos, ensure};
use crate::parts::Amos;
use crate::table::keywords;

const MOST_VARIABLES: usize = 1024;
/// LDos has room for no more of a value.
const LONGEST_VALUE: usize = 49;
const FAST: i32 = 1;

/// The program's own: it cannot see the host's.
pub(super) type Variables = BTreeMap<Name, Vec<u8>>;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Sets an environment variable until the program ends, and says whether it could.
    "Lset Var" { 0x041E "(name$,value$) -> int" => set_variable }
    /// The first line of an environment variable, up to 49 characters; empty if there is none.
    "Lget Var" {
        0x0430 "(name$) -> text" => |ldos: &mut Ldos, _: &mut Amos, name: &[u8]| {
            variable(name).map(|name| ldos.variables.get(&name).cloned().unwrap_or_default())
        },
    }
    /// Removes an environment variable, and says whether there was one.
    "Ldelete Var" {
        0x0440 "(name$) -> int" => |ldos: &mut Ldos, _: &mut Amos, name: &[u8]| {
            variable(name).map(|name| ldos.variables.remove(&name).is_some())
        },
    }
    /// Loads a font such as `ruby.font` in its nearest size, so that `Get Rom Fonts` lists it.
    /// Gives a positive number, or 0 if there is no such font.
    "Ldisk Font" { 0x0326 "(name$,size) -> int" => load_font }
    /// The length of the largest free block: of fast RAM for 1, and otherwise of chip RAM.
    "Llargest Free" {
        0x02F4 "(kind) -> int" => |_: &mut Ldos, amos: &mut Amos, kind: i32| {
            amos.amiga.largest_free(if kind == FAST { Ram::Fast } else { Ram::Chip }) as i32
        },
    }
    /// Runs AmigaDOS commands in a shell window of their own.
    "Lrun" { 0x0308 "(commands$,window$) -> int" }
    /// Runs another Amiga program.
    "Lexecute" { 0x0316 "(command$) -> int" }
    /// Opens a port at which ARexx scripts can reach the program.
    "Lrexx Make Host" { 0x033A "(name$) -> int" }
    /// Closes the program's ARexx port.
    "Lrexx Remove Host" { 0x0350 "" }
    /// Takes the next message from the program's ARexx port.
    "Lrexx Get Msg" { 0x0368 "(wait) -> text" }
    /// Starts an ARexx script.
    "Lrexx Execute" { 0x037C "(script$) -> int" }
    /// Answers an ARexx message.
    "Lrexx Reply" { 0x0390 "result$,first,second" }
    /// The first result of the last ARexx message.
    "Lrexx Result1" { 0x03A6 "-> int" }
    /// The second result of the last ARexx message.
    "Lrexx Result2" { 0x03BA "-> int" }
    /// Sends a command to another program's ARexx port, and gives the answer.
    "Lrexx Send Msg" { 0x03CE "(port$,command$,wait) -> text" }
};

fn variable(name: &[u8]) -> Result<Name> {
    ensure(!name.is_empty(), Fault::BadArgument).map(|()| Name::new(name))
}

fn set_variable(ldos: &mut Ldos, _: &mut Amos, name: &[u8], value: &[u8]) -> Result<bool> {
    let name = variable(name)?;
    let has_room = ldos.variables.len() < MOST_VARIABLES || ldos.variables.contains_key(&name);
    if has_room {
        let line = value.iter().take_while(|byte| !b"\n\0".contains(byte)).take(LONGEST_VALUE);
        ldos.variables.insert(name, line.copied().collect());
    }
    Ok(has_room)
}

fn load_font(_: &mut Ldos, amos: &mut Amos, name: &[u8], size: i32) -> Result<i32> {
    ensure(!name.is_empty(), Fault::BadArgument)?;
    amos.amiga.spend(2 * cost::DISK_ACCESS);
    Ok(amos.fonts.keep_in_memory(&mut amos.files, name, size as u16).is_ok().into())
}
