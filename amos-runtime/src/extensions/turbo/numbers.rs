//! Bits, whole numbers and words of a sentence.

use amos_syntax::Keyword;
use amos_vm::{ErrorCode, Result, require, within};

use super::cost;
use crate::parts::Amos;
use crate::table::keywords;

const BYTE: u32 = 0xFF;
const WORD: u32 = 0xFFFF;
const LONG: u32 = u32::MAX;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// A number with its low byte shifted left.
    "Lsl.b" { 0x0024 "(value,bits) -> int" [Computes] => shift_left::<BYTE> }
    /// A number with its low word shifted left.
    "Lsl.w" { 0x0032 "(value,bits) -> int" [Computes] => shift_left::<WORD> }
    /// A number shifted left.
    "Lsl.l" { 0x0040 "(value,bits) -> int" [Computes] => shift_left::<LONG> }
    /// A number with its low byte shifted right.
    "Lsr.b" { 0x004E "(value,bits) -> int" [Computes] => shift_right::<BYTE> }
    /// A number with its low word shifted right.
    "Lsr.w" { 0x005C "(value,bits) -> int" [Computes] => shift_right::<WORD> }
    /// A number shifted right, with zeros coming in.
    "Lsr.l" { 0x006A "(value,bits) -> int" [Computes] => shift_right::<LONG> }
    /// A number with its two words exchanged.
    "L Swap" { 0x0078 "(value) -> int" [Computes] => |_: &mut Amos, n: i32| n.rotate_left(16) }
    /// True if the low bytes of two numbers are equal.
    "Test.b" {
        0x0086 "(a,b) -> int" [Computes] => |_: &mut Amos, a: i32, b: i32| a as u8 == b as u8,
    }
    /// True if the low words of two numbers are equal.
    "Test.w" {
        0x0096 "(a,b) -> int" [Computes] => |_: &mut Amos, a: i32, b: i32| a as u16 == b as u16,
    }
    /// A number with `width` of its bits, from bit `first` up, replaced by `field`.
    "Bit Field Ins" { 0x0938 "(value,first,width,field) -> int" [Computes] => insert_field }
    /// `width` bits of a number, from bit `first` up.
    "Bit Field Ext" { 0x0952 "(value,first,width) -> int" [Computes] => extract_field }
    /// A whole square root. It rounds up a little early, so that 2 gives 2 and 0 gives 1.
    "F Sqr" { 0x0472 "(value) -> int" [Computes] => square_root }
    /// A number, kept within two limits.
    "Range" { 0x0A08 "(value,low To high) -> int" [Computes] => range }
    /// True if the middle number lies between the other two, and equals neither.
    "Between" { 0x0A98 "(limit,value,other_limit) -> int" [Computes] => between }
    /// One of two numbers, by whether a condition holds.
    "Texp" { 0x0A18 "(condition,if_true,if_false) -> int" [Computes] => choose }
    /// The same as `Texp`.
    "T If" { 0 "(condition,if_true,if_false) -> int" [Computes] => choose }
    /// A number rounded towards zero, to a multiple of `step`.
    "T Clip" { 0x0A88 "(value,step) -> int" [Computes] => round_to_step }
    /// Which of the choices, each with a `|` after it, is the given word of a sentence.
    "Parse$" { 0x0C5C "(sentence$,word,choices$,otherwise) -> int" [Computes] => parse }
};

/// Shifts the bits in `part`. The 68000 takes the count modulo 64.
fn shift(value: i32, part: u32, by: fn(u32, u32) -> u32, bits: i32) -> i32 {
    let value = value as u32;
    (value & !part | by(value & part, bits as u32 % 64) & part) as i32
}

fn shift_left<const PART: u32>(_: &mut Amos, value: i32, bits: i32) -> i32 {
    shift(value, PART, u32::unbounded_shl, bits)
}

fn shift_right<const PART: u32>(_: &mut Amos, value: i32, bits: i32) -> i32 {
    shift(value, PART, u32::unbounded_shr, bits)
}

/// A field's lowest bit and its width, each modulo 32. `None` for a width of 0.
fn field(first: i32, width: i32) -> Result<Option<(u32, u32)>> {
    Ok(match within::<u32>(width, ..)? % 32 {
        0 => None,
        width => Some((within::<u32>(first, ..)? % 32, width)),
    })
}

fn insert_field(_: &mut Amos, value: i32, first: i32, width: i32, bits: i32) -> Result<i32> {
    let Some((first, width)) = field(first, width)? else {
        return Ok(value);
    };
    require(first + width <= 32, ErrorCode::ILLEGAL_CALL)?;
    let mask = !(-1 << width) << first;
    Ok(value & !mask | bits << first & mask)
}

fn extract_field(_: &mut Amos, value: i32, first: i32, width: i32) -> Result<i32> {
    let extract = |(first, width): (u32, u32)| (value as u32 >> first & !(LONG << width)) as i32;
    Ok(field(first, width)?.map_or(value, extract))
}

/// TURBO's root is that of one less, and goes up once the remainder is as large as itself.
pub(super) fn rounded_root(value: i32) -> i32 {
    let root = value.saturating_sub(1).max(0).isqrt();
    root + i32::from(value - root * root >= root)
}

fn square_root(amos: &mut Amos, value: i32) -> i32 {
    amos.amiga.spend(cost::ROOT);
    (rounded_root(value) as i16).into()
}

fn range(_: &mut Amos, value: i32, low: i32, high: i32) -> i32 {
    if value > high { high } else { value.max(low) }
}

fn between(_: &mut Amos, limit: i32, value: i32, other: i32) -> bool {
    limit.min(other) < value && value < limit.max(other)
}

fn choose(_: &mut Amos, condition: i32, if_true: i32, if_false: i32) -> i32 {
    if condition != 0 { if_true } else { if_false }
}

/// The 68000's division, which leaves the number as it was if the quotient needs over 16 bits.
pub(super) fn divide(value: i32, divisor: i16) -> Result<i16> {
    require(divisor != 0, ErrorCode::DIVISION_BY_ZERO)?;
    Ok((i64::from(value) / i64::from(divisor)).try_into().unwrap_or(value as i16))
}

fn round_to_step(_: &mut Amos, value: i32, step: i32) -> Result<i32> {
    let step = within::<i32>(step, 1..)? as i16;
    Ok(i32::from(divide(value, step)?) * i32::from(step))
}

/// A word ends at a space, or at a comma or a full stop together with one space after it.
fn nth_word(mut sentence: &[u8], index: usize) -> Option<&[u8]> {
    let ends_word = |letter: &u8| b" ,.".contains(letter);
    for _ in 0..index {
        sentence = match &sentence[sentence.iter().position(ends_word)?..] {
            [b',' | b'.', b' ', rest @ ..] => rest,
            rest => &rest[1..],
        };
    }
    sentence.split(ends_word).next().filter(|word| !word.is_empty())
}

/// The search ends at the first choice that begins with the word, even if that is longer.
fn parse(amos: &mut Amos, text: &[u8], word: i32, choices: &[u8], otherwise: i32) -> Result<i32> {
    amos.amiga.spend((text.len() + choices.len()) * cost::STEP);
    let found = nth_word(text, within::<usize>(word, 1..)? - 1).and_then(|word| {
        let mut choices = choices.split_inclusive(|&letter| letter == b'|').zip(1..);
        let (choice, number) = choices.find(|(choice, _)| choice.starts_with(word))?;
        (choice[word.len()..] == *b"|").then_some(number)
    });
    Ok(found.unwrap_or(otherwise))
}
