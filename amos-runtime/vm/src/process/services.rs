//! Functions that compiled code calls for parts of statements and for the rarer operators.

use crate::error_code::ErrorCode;
use crate::host::{Entry, Host};
use crate::numbers::{parse, using};
use crate::stop::{Result, require_that};
use crate::value::Value;

pub(super) fn abs<H: Host>(_: &mut H, number: &Value) -> Value {
    match *number {
        Value::Float(x) => Value::Float(x.abs()),
        _ => Value::Int(number.to_int().wrapping_abs()),
    }
}

pub(super) fn floor<H: Host>(_: &mut H, number: &Value) -> Value {
    match *number {
        Value::Float(x) => Value::Float(libm::floor(x)),
        _ => number.clone(),
    }
}

pub(super) fn call_code<H: Host>(host: &mut H, address: i32, values: &[i32]) -> Result {
    host.call_code(Entry::Address(address), values).map(drop)
}

pub(super) fn procedure_in_code<H: Host>(host: &mut H, index: i32, values: &[i32]) -> Result<i32> {
    host.call_code(Entry::Procedure(index as usize), values)
}

pub(super) fn float_bits<H: Host>(_: &mut H, number: &Value) -> i32 {
    amos_syntax::ffp::encode(number.to_float() as f32).cast_signed()
}

/// Deleting one match can make another, which goes too.
pub(super) fn remove<H: Host>(_: &mut H, text: &[u8], unwanted: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(text.len());
    if let [only] = unwanted {
        kept.extend(text.iter().filter(|&character| character != only));
        return kept;
    }
    for &character in text {
        kept.push(character);
        if unwanted.last() == Some(&character) && kept.ends_with(unwanted) {
            kept.truncate(kept.len() - unwanted.len());
        }
    }
    kept
}

/// AMOS prints in bursts, of which the last carries the ending. The bursts show, because a NUL or a
/// bad control code drops the rest of its own.
pub(super) fn print<H: Host>(host: &mut H, value: &Value, ending: &[u8]) -> Result {
    const BURST: usize = 121;
    let text = host.language().format.text(value);
    let mut bursts = text.chunks(BURST);
    let last = bursts.next_back().unwrap_or_default();
    bursts.try_for_each(|burst| host.print(None, burst))?;
    host.print(None, &[last, ending].concat())
}

pub(super) fn show<H: Host>(host: &mut H, value: &Value, ending: &[u8]) {
    let text = host.language().format.text(value);
    host.show(&[&text, ending].concat());
}

pub(super) fn print_to_file<H: Host>(
    host: &mut H,
    channel: i32,
    value: &Value,
    ending: &[u8],
) -> Result {
    let text = host.language().format.text(value);
    host.print(Some(channel), &[&text, ending].concat())
}

pub(super) fn using<H: Host>(host: &mut H, picture: &[u8], value: &Value) -> Result<Vec<u8>> {
    const LONGEST_PICTURE: usize = 119;
    require_that(picture.len() <= LONGEST_PICTURE, "a format has at most 119 characters")?;
    Ok(match value {
        Value::Text(text) => using::text(picture, text),
        number => using::number(picture, &host.language().format.text(number)),
    })
}

/// The value that was typed, unless a number is wanted and there is more than one.
fn answer(typed: &[u8], is_text: bool) -> Option<Value> {
    if is_text {
        return Some(Value::Text(typed.into()));
    }
    let (number, rest) = parse::value(typed);
    rest.trim_ascii().is_empty().then_some(number)
}

pub(super) fn prompt<H: Host>(host: &mut H, prompt: &[u8]) -> Result {
    host.language().answers.clear();
    host.print(None, prompt)
}

/// Reads lines until there is an answer for each variable, of which `is_text` gives the kinds.
pub(super) fn read_answers<H: Host>(
    host: &mut H,
    first_prompt: &[u8],
    split: i32,
    is_text: &[i32],
) -> Result {
    while host.language().answers.len() < is_text.len() {
        let line = host.read_line()?;
        let typed =
            line.split(|&c| c == b',' && split != 0).zip(&is_text[host.language().answers.len()..]);
        let answers: Option<Vec<_>> =
            typed.map(|(typed, &is_text)| answer(typed, is_text != 0)).collect();
        let Some(answers) = answers else {
            host.print(None, b"\r\nPlease redo from start\r\n")?;
            prompt(host, first_prompt)?;
            continue;
        };
        host.language().answers.extend(answers);
        if host.language().answers.len() < is_text.len() {
            host.print(None, b"\r\n?? ")?;
        }
    }
    Ok(())
}

pub(super) fn next_answer<H: Host>(host: &mut H) -> Value {
    host.language().answers.pop_front().unwrap_or(Value::Int(0))
}

pub(super) fn input_from_file<H: Host>(
    host: &mut H,
    channel: i32,
    split: i32,
    is_text: i32,
) -> Result<Value> {
    let typed = host.read_field(channel, split != 0)?;
    Ok(answer(&typed, is_text != 0).ok_or(ErrorCode::TYPE_MISMATCH)?)
}
