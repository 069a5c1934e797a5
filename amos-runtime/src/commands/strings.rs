//! Strings.

use amos_syntax::Action::Intrinsic;
use amos_syntax::{Intrinsic as I, Keyword, Slice};
use amos_vm::numbers::parse;
use amos_vm::{ErrorCode, MAX_TEXT_LENGTH, Result, Value, require, within};

use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// The number of characters.
    "Len" { 0x05DA "(text$) -> int"; Intrinsic(I::Len) }
    /// The code of the first character, or 0 if there is none.
    "Asc" { 0x01DC "(text$) -> int"; Intrinsic(I::Asc) }
    /// The character with this code.
    "Chr$" { 0x0552 "(code) -> text"; Intrinsic(I::Chr) }
    /// Reads or overwrites the first characters.
    "Left$" {
        0x0528 "(text$,count) -> text"; Intrinsic(I::Slice(Slice::Left)),
        0x0528 "(variable$,count)=text$"; Intrinsic(I::Slice(Slice::Left)),
    }
    /// Reads or overwrites the last characters.
    "Right$" {
        0x0536 "(text$,count) -> text"; Intrinsic(I::Slice(Slice::Right)),
        0x0536 "(variable$,count)=text$"; Intrinsic(I::Slice(Slice::Right)),
    }
    /// Reads or overwrites characters from a position, counted from 1.
    "Mid$" {
        0x050E "(text$,start,count) -> text"; Intrinsic(I::Slice(Slice::Mid)),
        0x051E "(text$,start) -> text"; Intrinsic(I::Slice(Slice::Mid)),
        0x050E "(variable$,start,count)=text$"; Intrinsic(I::Slice(Slice::Mid)),
        0x051E "(variable$,start)=text$"; Intrinsic(I::Slice(Slice::Mid)),
    }
    /// The position of one string in another, or 0.
    "Instr" {
        0x05E4 "(text$,wanted$) -> int"; Intrinsic(I::Instr),
        0x05F4 "(text$,wanted$,start) -> int"; Intrinsic(I::Instr),
    }
    /// The string backwards.
    "Flip$" { 0x0546 "(text$) -> text" => flip }
    /// With a to z in capitals.
    "Upper$" {
        0x057C "(text$) -> text" [Computes] => |_: &mut Amos, text: &[u8]| {
            text.to_ascii_uppercase()
        },
    }
    /// With A to Z in small letters.
    "Lower$" {
        0x058A "(text$) -> text" [Computes] => |_: &mut Amos, text: &[u8]| {
            text.to_ascii_lowercase()
        },
    }
    /// So many spaces.
    "Space$" { 0x055E "(count) -> text" => |amos: &mut Amos, count: i32| string(amos, b" ", count) }
    /// So many of a string's first character.
    "String$" { 0x056C "(text$,count) -> text" => string }
    /// A number as it prints, after its minus sign or a space.
    "Str$" { 0x0598 "(number?) -> text" => str }
    /// The number that a string starts with: an integer or a float, as it is written.
    "Val" { 0x05A4 "(text$) -> any" [Computes] => |_: &mut Amos, text: &[u8]| parse::value(text).0 }
    /// A number in hexadecimal, after `$`. A width keeps the low digits.
    "Hex$" { 0x05C4 "(number) -> text" => hex, 0x05D0 "(number,width) -> text" => hex }
    /// A number in binary, after `%`. A width keeps the low digits.
    "Bin$" { 0x05AE "(number) -> text" => bin, 0x05BA "(number,width) -> text" => bin }
};

fn flip(_: &mut Amos, text: &[u8]) -> Vec<u8> {
    text.iter().rev().copied().collect()
}

fn string(amos: &mut Amos, text: &[u8], count: i32) -> Result<Vec<u8>> {
    let count = within(count, 0usize..)?;
    require(count <= MAX_TEXT_LENGTH, ErrorCode::STRING_TOO_LONG)?;
    amos.amiga.spend(count);
    Ok(text.first().map(|&first| vec![first; count]).unwrap_or_default())
}

fn str(amos: &mut Amos, number: &Value) -> Result<Vec<u8>> {
    require(number.as_text().is_none(), ErrorCode::TYPE_MISMATCH)?;
    Ok(amos.program.language.format.text(number))
}

fn hex(_: &mut Amos, number: i32, width: Option<i32>) -> Vec<u8> {
    digits(b'$', 4, number.cast_unsigned(), width)
}

fn bin(_: &mut Amos, number: i32, width: Option<i32>) -> Vec<u8> {
    digits(b'%', 1, number.cast_unsigned(), width)
}

/// A width that is out of range counts as none.
fn digits(prefix: u8, bits_each: u32, number: u32, width: Option<i32>) -> Vec<u8> {
    let width = width.map(i32::cast_unsigned).filter(|&width| width <= u32::BITS / bits_each);
    let width = width.unwrap_or((number | 1).ilog2() / bits_each + 1);
    let digit =
        |place| b"0123456789ABCDEF"[(number >> (place * bits_each)) as usize % (1 << bits_each)];
    [prefix].into_iter().chain((0..width).rev().map(digit)).collect()
}
