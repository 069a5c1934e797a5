//! Functions that compiled code calls for parts of statements and for the rarer operators.

use crate::error_code::ErrorCode;
use crate::keywords::{Native, native};
use crate::machine::Machine;
use crate::numbers::{parse, using};
use crate::stop::Result;
use crate::value::Value;

// The statics are told apart by their addresses.
pub(crate) static PRINT: Native = native!(print);
pub(crate) static PRINT_TO_FILE: Native = native!(print_to_file);
pub(crate) const USING: Native = native!(using);
pub(crate) const PROMPT: Native = native!(prompt);
pub(crate) static READ_ANSWERS: Native = native!(read_answers);
pub(crate) const NEXT_ANSWER: Native = native!(next_answer);
pub(crate) static INPUT_FROM_FILE: Native = native!(input_from_file);
pub(crate) const REMOVE: Native = native!(remove);
pub(crate) const ABS: Native = native!(abs);
pub(crate) const FLOOR: Native = native!(floor);

fn abs(_: &mut Machine, number: &Value) -> Value {
    match *number {
        Value::Float(x) => Value::Float(x.abs()),
        _ => Value::Int(number.to_int().wrapping_abs()),
    }
}

fn floor(_: &mut Machine, number: &Value) -> Value {
    match *number {
        Value::Float(x) => Value::Float(libm::floor(x)),
        _ => number.clone(),
    }
}

/// Deleting one match can make another, which goes too.
fn remove(_: &mut Machine, text: &[u8], unwanted: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(text.len());
    for &character in text {
        kept.push(character);
        if unwanted.last() == Some(&character) && kept.ends_with(unwanted) {
            kept.truncate(kept.len() - unwanted.len());
        }
    }
    kept
}

fn print(m: &mut Machine, value: &Value) -> Result {
    m.print(&m.language.format.text(value))
}

fn print_to_file(m: &mut Machine, channel: i32, value: &Value) -> Result {
    m.files.print(channel, &m.language.format.text(value))
}

fn using(m: &mut Machine, picture: &[u8], value: &Value) -> Result<Vec<u8>> {
    const LONGEST_PICTURE: usize = 119;
    ErrorCode::ILLEGAL_CALL.unless(picture.len() <= LONGEST_PICTURE)?;
    Ok(match value {
        Value::Text(text) => using::text(picture, text),
        number => using::number(picture, &m.language.format.text(number)),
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

fn prompt(m: &mut Machine, prompt: &[u8]) -> Result {
    m.language.answers.clear();
    m.print(prompt)
}

/// Reads lines until there is an answer for each variable, of which `is_text` gives the kinds.
fn read_answers(m: &mut Machine, first_prompt: &[u8], split: i32, is_text: &[i32]) -> Result {
    while m.language.answers.len() < is_text.len() {
        let line = m.read_line()?;
        let typed =
            line.split(|&c| c == b',' && split != 0).zip(&is_text[m.language.answers.len()..]);
        let answers: Option<Vec<_>> =
            typed.map(|(typed, &is_text)| answer(typed, is_text != 0)).collect();
        let Some(answers) = answers else {
            m.print(b"\r\nPlease redo from start\r\n")?;
            prompt(m, first_prompt)?;
            continue;
        };
        m.language.answers.extend(answers);
        if m.language.answers.len() < is_text.len() {
            m.print(b"\r\n?? ")?;
        }
    }
    Ok(())
}

fn next_answer(m: &mut Machine) -> Value {
    m.language.answers.pop_front().unwrap_or(Value::Int(0))
}

fn input_from_file(m: &mut Machine, channel: i32, split: i32, is_text: i32) -> Result<Value> {
    let typed = m.files.input(channel, split != 0)?;
    Ok(answer(&typed, is_text != 0).ok_or(ErrorCode::TYPE_MISMATCH)?)
}
