//! Strings.

use amos_syntax::{Keyword, latin1};
use amos_vm::{ErrorCode, MAX_TEXT_LENGTH, Result, require, within};
use memchr::memmem;

use crate::parts::Amos;
use crate::table::keywords;

const MOST_DIGITS: usize = 10;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// A 16-bit number as two characters.
    "Chr.w$" {
        0x08C4 "(word) -> text" [Computes] => |_: &mut Amos, n: i32| n.to_be_bytes()[2..].to_vec(),
    }
    /// A number as four characters.
    "Chr.l$" { 0x08D2 "(long) -> text" [Computes] => |_: &mut Amos, n: i32| n.to_be_bytes().to_vec() }
    /// The number from 0 to 65535 that the first two characters stand for.
    "Asc.w" { 0x098C "(text$) -> int" [Computes] => number_in::<2> }
    /// The number that the first four characters stand for.
    "Asc.l" { 0x0998 "(text$) -> int" [Computes] => number_in::<4> }
    /// A number in 1 to 10 characters, with zeros before it. All nines if it does not fit.
    "Lzstr$" { 0x0EB8 "(number,width) -> text" [Computes] => padded::<true> }
    /// A number in 1 to 10 characters, with spaces before it. All nines if it does not fit.
    "Lsstr$" { 0x0EC8 "(number,width) -> text" [Computes] => padded::<false> }
    /// A string with another put in after so many of its characters.
    "Insstr$" { 0x166A "(text$,insert$,after) -> text" [Computes] => insert }
    /// A string without some characters, counted from 1. As in AMCAF, a `Chr$(0)` follows it.
    "Cutstr$" { 0x167C "(text$,first To last) -> text" [Computes] => cut }
    /// A string with each occurrence of one text replaced by another.
    "Replacestr$" { 0x168E "(text$,old$ To new$) -> text" [Computes] => replace }
    /// An item, from 0, of a list with `|` or another character between them.
    "Itemstr$" {
        0x16A4 "(list$,item) -> text" [Computes] => item,
        0x16B6 "(list$,item,separator$) -> text" [Computes] => item,
    }
    /// The name of the key with a scan code, on a German keyboard.
    "Scanstr$" { 0x08B4 "(scancode) -> text" [Computes] => key_name }
};

fn number_in<const BYTES: usize>(_: &mut Amos, text: &[u8]) -> Result<i32> {
    let bytes = text.get(..BYTES).ok_or(ErrorCode::ILLEGAL_CALL)?;
    Ok(bytes.iter().fold(0, |number, &byte| number << 8 | i32::from(byte)))
}

fn padded<const ZEROS: bool>(_: &mut Amos, number: i32, width: i32) -> Result<Vec<u8>> {
    let width = within(width, 1..=MOST_DIGITS)?;
    let text = if ZEROS { format!("{number:0width$}") } else { format!("{number:width$}") };
    let sign = if number < 0 { "-" } else { "" };
    Ok(if text.len() > width { format!("{sign:9<width$}") } else { text }.into())
}

fn insert(_: &mut Amos, text: &[u8], insert: &[u8], after: i32) -> Result<Vec<u8>> {
    let (head, tail) = text.split_at(within(after, ..=text.len())?);
    require(text.len() + insert.len() <= MAX_TEXT_LENGTH, ErrorCode::STRING_TOO_LONG)?;
    Ok([head, insert, tail].concat())
}

fn cut(_: &mut Amos, text: &[u8], first: i32, last: i32) -> Result<Vec<u8>> {
    let first = within(first, 1..=text.len())?;
    Ok([&text[..first - 1], &text[within(last, first..=text.len())?..], &[0]].concat())
}

fn replace(_: &mut Amos, text: &[u8], old: &[u8], new: &[u8]) -> Result<Vec<u8>> {
    require(text.is_empty() || !old.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    let (mut result, mut done) = (Vec::new(), 0);
    for at in memmem::find_iter(text, old).filter(|_| !text.is_empty()) {
        result.extend([&text[done..at], new].into_iter().flatten());
        done = at + old.len();
        require(result.len() + text.len() - done <= MAX_TEXT_LENGTH, ErrorCode::STRING_TOO_LONG)?;
    }
    result.extend(&text[done..]);
    Ok(result)
}

fn item(_: &mut Amos, list: &[u8], number: i32, separator: Option<&[u8]>) -> Result<Vec<u8>> {
    let (&[separator], [all_but_last @ .., _]) = (separator.unwrap_or(b"|"), list) else {
        return Err(ErrorCode::ILLEGAL_CALL.into());
    };
    // For the first item, AMCAF never looks at the list's last character.
    let list = if number == 0 { all_but_last } else { list };
    let item = list.split(|&byte| byte == separator).nth(within(number, ..)?);
    Ok(item.ok_or(ErrorCode::ILLEGAL_CALL)?.into())
}

fn key_name(_: &mut Amos, scancode: i32) -> Result<Vec<u8>> {
    const ROWS: [&str; 4] = ["`1234567890ß \\", "qwertzuiopü+", "asdfghjklöä#", "<yxcvbnm,.-"];
    const EDITING: [&str; 7] = ["space", "backspace", "tab", "enter", "return", "escape", "del"];
    const ARROWS: [&str; 4] = ["up", "down", "right", "left"];
    const SHIFTS: [&str; 8] =
        ["l-shift", "r-shift", "caps lock", "ctrl", "l-alt", "r-alt", "l-amiga", "r-amiga"];
    let code: usize = within(scancode, ..)?;
    let keypad = |keys: &str, first: usize| format!("keypad {}", &keys[code - first..][..1]);
    let name = match code {
        0x0F => keypad("0", 0x0F),
        0x1D..=0x1F => keypad("123", 0x1D),
        0x2D..=0x2F => keypad("456", 0x2D),
        0x3C..=0x3F => keypad(".789", 0x3C),
        ..0x40 => {
            ROWS[code / 16].chars().nth(code % 16).into_iter().filter(|&c| c != ' ').collect()
        }
        0x40..=0x46 => EDITING[code - 0x40].into(),
        0x4A => keypad("-", 0x4A),
        0x4C..=0x4F => format!("curs {}", ARROWS[code - 0x4C]),
        0x50..=0x59 => format!("F{:2}", code - 0x4F),
        0x5A..=0x5E => keypad("[]/*+", 0x5A),
        0x5F => "help".into(),
        0x60..=0x67 => SHIFTS[code - 0x60].into(),
        _ => String::new(),
    };
    require(!name.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    Ok(latin1::encode(&name))
}
