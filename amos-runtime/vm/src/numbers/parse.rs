//! Reads the numbers that `Val` and `Input` are given.

use amos_syntax::number::{Number, unsigned};

use crate::value::Value;

/// What `Val` makes of `text`, and the text that it leaves. Where there is no number, that is 0.
pub fn value(text: &[u8]) -> (Value, &[u8]) {
    let (sign, digits) = match text.trim_ascii_start() {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] => (1, digits),
        digits => (1, digits),
    };
    match unsigned(digits) {
        Some((Number::Int(n, _), rest)) => (Value::Int(n.wrapping_mul(sign)), rest),
        Some((Number::Float(x), rest)) => (Value::Float(x * f64::from(sign)), rest),
        Some((Number::TooLarge, _)) | None => (Value::Int(0), text),
    }
}
