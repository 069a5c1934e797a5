//! The system's libraries and structures.

use amos_syntax::{Keyword, latin1};
use amos_system::kickstart::{self, Equate, Field, Library};
use amos_vm::{ErrorCode, Result, require, within};

use super::NO_EFFECT;
use crate::parts::Amos;
use crate::sequences::machine_code::call_function;
use crate::table::keywords;

/// `Struc$` takes this for "no string".
const NULL_TEXT: &[u8] = b"|00|";

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Calls a function of Exec with `Dreg` and `Areg`, and gives its result.
    "Execall" { 0x01F8 "(offset) -> int" [Leaves] => |amos: &mut Amos, offset: i32| {
        call_function(amos, Library::EXEC, offset)
    } }
    /// Calls a function of the graphics library, as `Execall`.
    "Gfxcall" { 0x0206 "(offset) -> int" => |amos: &mut Amos, offset: i32| {
        call_function(amos, Library::GRAPHICS, offset)
    } }
    /// Calls a function of AmigaDOS, as `Execall`.
    "Doscall" { 0x0214 "(offset) -> int" [Leaves] => |amos: &mut Amos, offset: i32| {
        call_function(amos, Library::DOS, offset)
    } }
    /// Names a function of Intuition, none of which is here, and so stops the program.
    "Intcall" { 0x0222 "(offset) -> int" [Leaves] => |amos: &mut Amos, offset: i32| {
        call_function(amos, Library::INTUITION, offset)
    } }
    /// Opens a library of at least some version on a channel from 0 to 7.
    "Lib Open" { 0x29F2 "channel,name$,version" => open }
    /// Closes every library, or one.
    "Lib Close" {
        0x2A06 "" => |amos: &mut Amos| amos.program.libraries.fill(None),
        0x2A16 "channel" => |amos: &mut Amos, number: i32| {
            channel(amos, number).map(|library| *library = None)
        },
    }
    /// Calls a function of an open library, as `Execall`.
    "Lib Call" { 0x2A1E "(channel,offset) -> int" [Leaves] => call }
    /// The address of an open library, or 0.
    "Lib Base" { 0x2A30 "(channel) -> int" => |amos: &mut Amos, number: i32| {
        channel(amos, number).map(|library| library.map_or(0, |it| it.base().cast_signed()))
    } }
    /// One of the system's constants, such as `MEMF_CHIP`.
    "Equ" { 0x2A40 "(name$) -> int" => |amos: &mut Amos, name: &[u8]| {
        equate(amos, name).map(|equate| equate.value)
    } }
    /// The offset of a library's function, such as `AllocMem`.
    "Lvo" { 0x2A4A "(function$) -> int" => |amos: &mut Amos, function: &[u8]| {
        equate(amos, &[b"_LVO", function].concat()).map(|equate| equate.value)
    } }
    /// A number in one of the system's structures, by the name of its field.
    "Struc" {
        0x2A54 "(address,field$) -> int" => number,
        0x2A54 "(address,field$)=value" => set_number,
    }
    /// The text that a field of one of the system's structures points to.
    "Struc$" {
        0x2A64 "(address,field$) -> text" => text,
        0x2A64 "(address,field$)=text$" => set_text,
    }
    /// Has no effect, as in AMOS.
    "Set Equate Bank" { 0x2BCC "bank"; NO_EFFECT }
};

fn channel(amos: &mut Amos, number: i32) -> Result<&mut Option<Library>> {
    let libraries = &mut amos.program.libraries;
    Ok(&mut libraries[within(number, ..libraries.len())?])
}

fn open(amos: &mut Amos, number: i32, name: &[u8], version: i32) -> Result {
    require(!name.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    let slot = channel(amos, number)?;
    require(slot.is_none(), ErrorCode::LIBRARY_ALREADY_OPENED)?;
    let library = Library::open(latin1::until_nul(name), version.cast_unsigned());
    *slot = Some(library.ok_or_else(|| ErrorCode::CANNOT_OPEN_LIBRARY.with(latin1::decode(name)))?);
    Ok(())
}

fn call(amos: &mut Amos, number: i32, offset: i32) -> Result<i32> {
    let library = channel(amos, number)?.ok_or(ErrorCode::LIBRARY_NOT_OPENED)?;
    call_function(amos, library, offset)
}

fn equate(amos: &mut Amos, name: &[u8]) -> Result<Equate> {
    amos.equates.get(&mut amos.files, &latin1::decode(name))
}

/// The address and the kind of a field.
fn locate(amos: &mut Amos, structure: i32, name: &[u8]) -> Result<(u32, Field)> {
    let Equate { value, field } = equate(amos, name)?;
    let not_a_field = || format!("{} is a constant, and no field", latin1::decode(name));
    let field = field.ok_or_else(|| ErrorCode::TYPE_MISMATCH.with(not_a_field()))?;
    let address = structure.wrapping_add(value).cast_unsigned();
    require(field.bytes() == 1 || address.is_multiple_of(2), ErrorCode::ADDRESS_ERROR)?;
    Ok((address, field))
}

fn number(amos: &mut Amos, structure: i32, name: &[u8]) -> Result<i32> {
    let (address, field) = locate(amos, structure, name)?;
    let amiga = &mut amos.amiga;
    Ok(match field {
        Field::Byte => i8::from_be_bytes(amiga.peek(address)).into(),
        Field::UnsignedByte => u8::from_be_bytes(amiga.peek(address)).into(),
        Field::Word => i16::from_be_bytes(amiga.peek(address)).into(),
        Field::UnsignedWord => u16::from_be_bytes(amiga.peek(address)).into(),
        Field::Long | Field::UnsignedLong | Field::Pointer => amiga.long(address).cast_signed(),
    })
}

fn set_number(amos: &mut Amos, structure: i32, name: &[u8], value: i32) -> Result {
    let (address, field) = locate(amos, structure, name)?;
    // AMOS stores the wrong register in a byte: twice the number of the field's kind.
    let value = if field.bytes() == 1 { 2 * field as i32 } else { value };
    amos.amiga.write(address, &value.to_be_bytes()[4 - field.bytes() as usize..]);
    Ok(())
}

fn locate_pointer(amos: &mut Amos, structure: i32, name: &[u8]) -> Result<u32> {
    let (address, field) = locate(amos, structure, name)?;
    require(field == Field::Pointer, ErrorCode::TYPE_MISMATCH).map(|()| address)
}

fn text(amos: &mut Amos, structure: i32, name: &[u8]) -> Result<Vec<u8>> {
    let address = locate_pointer(amos, structure, name)?;
    Ok(match amos.amiga.long(address) {
        0 => Vec::new(),
        pointer => kickstart::text_at(&mut amos.amiga, pointer),
    })
}

/// As in AMOS, the pointer leads to the string's length word, and not to its characters.
fn set_text(amos: &mut Amos, structure: i32, name: &[u8], text: &[u8]) -> Result {
    let address = locate_pointer(amos, structure, name)?;
    let string = [&(text.len() as u16 + 1).to_be_bytes(), text, b"\0"].concat();
    let is_null = text.starts_with(NULL_TEXT);
    let pointer = if is_null { 0 } else { amos.kickstart.keep(&mut amos.amiga, &string)? };
    amos.amiga.set_long(address, pointer);
    Ok(())
}
