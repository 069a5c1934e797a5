//! Words, comparisons and patterns.

use std::cmp::Ordering;

use amos_syntax::{Keyword, latin1};
use amos_system::files::DosPattern;
use amos_vm::Result;

use super::{Fault, cost, ensure};
use crate::parts::Amos;
use crate::table::keywords;

const SEPARATORS: &[u8] = b" ,\t";
const QUOTE: u8 = b'"';
const LONGEST_PATTERN: usize = 50;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// How many words a string has, between spaces, tabs and commas. What is in quotes is one word.
    "Lwords" {
        0x0512 "(text$) -> int" => |amos: &mut Amos, text: &[u8]| words(amos, text).count() as i32,
    }
    /// One word of a string, counted from 1, with its quotes.
    "Lword" { 0x0520 "(number,text$) -> text" => word }
    /// 0 if two strings are equal, 1 if the first comes later, and 2 if the second does.
    "Lstrcmp" { 0x05CC "(first$,second$) -> int" => compare }
    /// Whether a string fits an AmigaDOS pattern such as `#?.iff`. Both must end with `Chr$(0)`.
    "Lmatch" { 0x03E8 "(text$,pattern$) -> int" => matches }
    /// 1 if a string has AmigaDOS wildcards, 0 if it has none, and -1 if they make no sense.
    "Lwild" {
        0x052E "(pattern$) -> int" => |_: &mut Amos, source: &[u8]| {
            pattern(source).map(|pattern| pattern.map_or(-1, |it| i32::from(it.has_wildcards)))
        },
    }
};

fn words<'a>(amos: &mut Amos, mut rest: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    amos.amiga.spend(rest.len() * cost::BYTE);
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(|byte| !SEPARATORS.contains(byte))?..];
        let length = match rest {
            [QUOTE, quoted @ ..] => memchr::memchr(QUOTE, quoted).map(|inside| inside + 2),
            _ => rest.iter().position(|byte| SEPARATORS.contains(byte)),
        };
        rest.split_off(..length.unwrap_or(rest.len()))
    })
}

fn word(amos: &mut Amos, number: i32, text: &[u8]) -> Result<Vec<u8>> {
    let Some(index) = (number as u32 as usize).checked_sub(1) else {
        return Ok(Vec::new());
    };
    Ok(match words(amos, text).nth(index).ok_or(Fault::TooFewWords)? {
        quoted @ [QUOTE, _, ..] => quoted.into(),
        // A quote inside a word hides the rest of it.
        plain => plain.split(|&byte| byte == QUOTE).next().unwrap_or_default().into(),
    })
}

fn compare(amos: &mut Amos, first: &[u8], second: &[u8]) -> Result<i32> {
    ensure(!first.is_empty() && !second.is_empty(), Fault::EmptyComparison)?;
    amos.amiga.spend(first.len().min(second.len()) * cost::BYTE);
    Ok(match first.cmp(second) {
        Ordering::Equal => 0,
        Ordering::Greater => 1,
        Ordering::Less => 2,
    })
}

fn pattern(source: &[u8]) -> Result<Option<DosPattern>> {
    ensure(source.len() <= LONGEST_PATTERN, Fault::BadPattern)?;
    Ok(DosPattern::parse(latin1::until_nul(source)))
}

fn matches(amos: &mut Amos, text: &[u8], source: &[u8]) -> Result<bool> {
    ensure(source.ends_with(&[0]), Fault::NotTerminated)?;
    let pattern = pattern(source)?.filter(|it| it.has_wildcards).ok_or(Fault::BadPattern)?;
    ensure(text.ends_with(&[0]), Fault::NotTerminated)?;
    amos.amiga.spend((text.len() + source.len()) * cost::MATCHED_BYTE);
    pattern.matches(latin1::until_nul(text))
}
