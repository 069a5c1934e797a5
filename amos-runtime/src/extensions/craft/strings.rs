//! Strings.

use amos_syntax::Keyword;
use amos_system::files::split_path;
use amos_vm::{ErrorCode, Result, require, within};
use memchr::memmem;

use super::cost;
use crate::parts::Amos;
use crate::table::keywords;

/// What tells a small Latin-1 letter from its capital.
const CASE_BIT: u8 = 0x20;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// A string in capitals, accented letters included.
    "Up Case$" {
        0x0006 "(text$) -> text" => |amos: &mut Amos, text: &[u8]| flip(amos, text, is_small),
    }
    /// A string in small letters, accented ones included.
    "Lo Case$" {
        0x0016 "(text$) -> text" => |amos: &mut Amos, text: &[u8]| flip(amos, text, is_capital),
    }
    /// A string with its capitals made small, and its small letters capitals.
    "Flip Case$" {
        0x0026 "(text$) -> text" => |amos: &mut Amos, text: &[u8]| {
            flip(amos, text, |byte| is_small(byte) || is_capital(byte))
        },
    }
    /// A string without the spaces, or any of the given characters, at its start.
    "Left Trim$" {
        0x004C "(text$) -> text" => trim_start,
        0x0038 "(text$,characters$) -> text" => trim_start,
    }
    /// A string without the spaces, or any of the given characters, at its end.
    "Right Trim$" {
        0x006A "(text$) -> text" => trim_end,
        0x0054 "(text$,characters$) -> text" => trim_end,
    }
    /// Where `wanted$` last begins in a string, or in its first `length` characters; else 0.
    "Bw Instr" {
        0x0086 "(text$,wanted$) -> int" => find_last,
        0x0072 "(text$,wanted$,length) -> int" => find_last,
    }
    /// A string with one character code replaced by another.
    "Chr Conv$" { 0x0090 "(text$,old To new) -> text" => replace }
    /// How often `wanted$` stands in a string, without overlaps.
    "Str Count" { 0x00A4 "(text$,wanted$) -> int" => count }
    /// What follows the last `/` or `:` of a path.
    "Dr File$" {
        0x01FE "(path$) -> text" => |_: &mut Amos, path: &[u8]| split_path(path).1.to_vec(),
    }
    /// A path up to and including its last `/` or `:`.
    "Dr Path$" {
        0x020E "(path$) -> text" => |_: &mut Amos, path: &[u8]| split_path(path).0.to_vec(),
    }
};

/// CRAFT takes the signs for times and divide to be a pair of letters too.
fn is_capital(byte: u8) -> bool {
    matches!(char::from(byte), 'A'..='Z' | 'À'..='Þ')
}

fn is_small(byte: u8) -> bool {
    is_capital(byte ^ CASE_BIT)
}

fn convert(amos: &mut Amos, text: &[u8], change: impl Fn(u8) -> u8) -> Vec<u8> {
    amos.amiga.spend(text.len() * cost::BYTE);
    text.iter().copied().map(change).collect()
}

fn flip(amos: &mut Amos, text: &[u8], is_chosen: fn(u8) -> bool) -> Vec<u8> {
    convert(amos, text, |byte| if is_chosen(byte) { byte ^ CASE_BIT } else { byte })
}

fn replace(amos: &mut Amos, text: &[u8], old: i32, new: i32) -> Result<Vec<u8>> {
    let (old, new): (u8, u8) = (within(old, ..)?, within(new, ..)?);
    Ok(convert(amos, text, |byte| if byte == old { new } else { byte }))
}

/// How many of the first `bytes` are among `characters`, or are spaces.
fn margin<'a>(
    amos: &mut Amos,
    bytes: impl ExactSizeIterator<Item = &'a u8>,
    characters: Option<&[u8]>,
) -> Result<usize> {
    let characters = characters.unwrap_or(b" ");
    require(!characters.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    amos.amiga.spend(bytes.len() * cost::BYTE);
    Ok(bytes.take_while(|byte| characters.contains(byte)).count())
}

fn trim_start(amos: &mut Amos, text: &[u8], characters: Option<&[u8]>) -> Result<Vec<u8>> {
    Ok(text[margin(amos, text.iter(), characters)?..].into())
}

fn trim_end(amos: &mut Amos, text: &[u8], characters: Option<&[u8]>) -> Result<Vec<u8>> {
    Ok(text[..text.len() - margin(amos, text.iter().rev(), characters)?].into())
}

fn find_last(amos: &mut Amos, text: &[u8], wanted: &[u8], length: Option<i32>) -> Result<i32> {
    let text = &text[..within(length.unwrap_or(i32::MAX), 0..).map(|n| text.len().min(n))?];
    let found = memmem::rfind(text, wanted).filter(|_| !wanted.is_empty());
    amos.amiga.spend((text.len() - found.unwrap_or(0)) * cost::BYTE);
    Ok(found.map_or(0, |index| index as i32 + 1))
}

pub(super) fn count(amos: &mut Amos, text: &[u8], wanted: &[u8]) -> i32 {
    amos.amiga.spend(text.len() * cost::BYTE);
    if wanted.is_empty() { 0 } else { memmem::find_iter(text, wanted).count() as i32 }
}
