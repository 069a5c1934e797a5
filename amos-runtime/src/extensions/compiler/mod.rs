//! The Compiler extension. Its two packers work; the compiler itself is not here.

use amos_syntax::{Keyword, LoadError, latin1};
use amos_system::banks::packing;
use amos_system::{cost, memory};
use amos_vm::{ErrorCode, Result, require, within};

use crate::commands::NO_EFFECT;
use crate::commands::banks::{read, write};
use crate::extension::{Extension, State};
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static EXTENSION: Extension = Extension {
    name: "Compiler",
    slot: 5,
    is_stock: true,
    tables: &[KEYWORDS, LOADING],
    start: Some(|| Box::<Compiler>::default()),
};

static KEYWORDS: &[Keyword] = keywords! {
/// Compresses memory in place. Gives the new length, or -1 if nothing would be gained.
"Squash" { 0x00CE "(address,length,fast,reach,colour) -> int" => squash }
/// Expands squashed memory in place. Gives the new length, or -1 if it is damaged.
"Unsquash" { 0x00E4 "(address,length) -> int" => unsquash }
/// Saves a bank compressed with PowerPacker.
"Ppsave" {
    0x00F6 "file$,bank" [Leaves] => save_packed,
    0x0106 "file$,bank,effort" [Leaves] => save_packed,
}
/// Loads a bank that `Ppsave` has saved.
"Ppload" {
    0x0112 "file$" => load_packed,
    0x0120 "file$,bank" => load_packed,
}
/// Gives options to the AMOS compiler. No effect here.
"Comp Options" { 0x0014 "options$"; NO_EFFECT }
/// Makes compiled code check for events. No effect here.
"Comp Test On" { 0x0028 ""; NO_EFFECT }
/// Keeps compiled code from checking for events. No effect here.
"Comp Test Off" { 0x003A ""; NO_EFFECT }
/// Makes compiled code check for events once. No effect here.
"Comp Test" { 0x004E ""; NO_EFFECT }
/// Calls the AMOS compiler.
"Cmpcall" { 0x0006 "" }
/// Compiles a program to machine code.
"Compile" { 0x005E "command_line$", 0x006E "command_line$,step" }
};

static LOADING: &[Keyword] = keywords! { with_state;
    /// Loads the compiler's program, which only `Compile` would run.
    "Comp Load" { 0x0088 "" => load, 0x0098 "file$" => load }
    /// Frees the compiler's program.
    "Comp Del" { 0x00A0 "" => |compiler: &mut Compiler, _: &mut Amos| compiler.is_loaded = false }
    /// Whether the compiler's program is loaded.
    "Comp Here" { 0x00AE "-> int" => |compiler: &mut Compiler, _: &mut Amos| compiler.is_loaded }
    /// The message of the last compilation's error.
    "Comp Err$" { 0x0078 "-> text" }
    /// The size of the last compiled program.
    "Comp Size" { 0x00BE "-> int" }
};

#[derive(Default)]
struct Compiler {
    is_loaded: bool,
}

impl State for Compiler {
    fn reset(&mut self, _: &mut Amos) {}

    fn vertical_blank(&mut self, _: &mut Amos) {}
}

fn load(compiler: &mut Compiler, amos: &mut Amos, file: Option<&[u8]>) -> Result {
    if !compiler.is_loaded {
        let program = amos.files.read(file.unwrap_or(b"AMOSPro_System:APSystem/APCmp"))?;
        require(LoadError::of_executable(&program).is_some(), ErrorCode::FILE_NOT_FOUND)?;
        compiler.is_loaded = true;
    }
    Ok(())
}

fn squash(
    amos: &mut Amos,
    address: i32,
    length: i32,
    _fast: i32,
    reach: i32,
    colour: i32,
) -> Result<i32> {
    require((256..4096).contains(&reach) && (0..32).contains(&colour), ErrorCode::ILLEGAL_CALL)?;
    convert_in_place(amos, address, length, crunch::squash::pack)
}

fn unsquash(amos: &mut Amos, address: i32, length: i32) -> Result<i32> {
    convert_in_place(amos, address, length, crunch::squash::unpack)
}

fn convert_in_place(
    amos: &mut Amos,
    address: i32,
    length: i32,
    convert: fn(&[u8]) -> Option<Vec<u8>>,
) -> Result<i32> {
    let bytes = memory::read(&mut amos.amiga, address as u32, within(length, 1..)?)?;
    amos.amiga.spend(cost::copying(bytes.len() * cost::PACKING_PASSES));
    Ok(convert(&bytes).map_or(-1, |converted| {
        amos.amiga.write(address as u32, &converted);
        converted.len() as i32
    }))
}

fn save_packed(amos: &mut Amos, name: &[u8], bank: i32, effort: Option<i32>) -> Result {
    require(effort.is_none_or(|effort| (0..5).contains(&effort)), ErrorCode::ILLEGAL_CALL)?;
    let file = amos.banks.file_of(&mut amos.amiga, bank)?;
    amos.amiga.spend(cost::copying(file.len() * cost::PACKING_PASSES));
    let too_large = || ErrorCode::OUT_OF_MEMORY.with("PowerPacker holds at most 16 MB");
    write(amos, name, &packing::pack_bank(&file).ok_or_else(too_large)?)
}

fn load_packed(amos: &mut Amos, name: &[u8], bank: Option<i32>) -> Result {
    let (file, name) = (read(amos, name)?, latin1::decode(name));
    let file = packing::unpack_bank(&file).ok_or_else(|| {
        ErrorCode::FILE_FORMAT_NOT_RECOGNISED.with(format!("{name}: it is not a packed bank"))
    })?;
    amos.banks.load(&mut amos.amiga, &name, &file, bank)
}
