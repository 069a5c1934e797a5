//! What the operators do to numbers.

use amos_syntax::Operator;

use super::functions::power;
use crate::error_code::ErrorCode;
use crate::value::Number;

type Result<T> = std::result::Result<T, ErrorCode>;

#[inline]
pub fn add(a: i32, b: i32) -> Result<i32> {
    a.checked_add(b).ok_or(ErrorCode::OVERFLOW)
}

#[inline]
pub(crate) fn subtract(a: i32, b: i32) -> Result<i32> {
    a.checked_sub(b).ok_or(ErrorCode::OVERFLOW)
}

/// Two magnitudes that fit the 68000's 16-bit multiplier are not checked for overflow.
#[inline]
pub(crate) fn multiply(a: i32, b: i32) -> Result<i32> {
    let (product, overflows) = a.overflowing_mul(b);
    if overflows {
        std::hint::cold_path();
        if a.unsigned_abs() | b.unsigned_abs() > 0xFFFF {
            return Err(ErrorCode::OVERFLOW);
        }
    }
    Ok(product)
}

#[inline]
pub(crate) fn divide(a: i32, b: i32) -> Result<i32> {
    if b == 0 { Err(ErrorCode::DIVISION_BY_ZERO) } else { Ok(a.wrapping_div(b)) }
}

/// Divides by two to the power `bits`.
#[inline]
pub fn halve(a: i32, bits: u8) -> i32 {
    let towards_zero = (a >> 31) & ((1 << bits) - 1);
    (a + towards_zero) >> bits
}

/// The left side counts as unsigned, the right side's sign is ignored, and `a mod 0` is `a`.
#[inline]
pub fn modulo(a: i32, b: i32) -> i32 {
    (a as u32).checked_rem(b.unsigned_abs()).map_or(a, |rest| rest as i32)
}

/// `Add` with bounds lands on the opposite bound; it is not a modulo.
#[inline]
pub(crate) fn wrap_between(value: i32, low: i32, high: i32) -> i32 {
    if value < low {
        high
    } else if value > high {
        low
    } else {
        value
    }
}

/// Applies the operator to numbers whose types were not known when they were compiled.
#[inline(always)]
pub(crate) fn apply(operator: Operator, a: Number, b: Number) -> Result<Number> {
    let (m, n, x, y) = (a.to_int(), b.to_int(), a.to_float(), b.to_float());
    let integers = matches!((a, b), (Number::Int(_), Number::Int(_)));
    Ok(match operator {
        Operator::Xor => Number::Int(m ^ n),
        Operator::Or => Number::Int(m | n),
        Operator::And => Number::Int(m & n),
        Operator::Modulo => Number::Int(modulo(m, n)),
        Operator::Compare(relation) => Number::Int(relation.test(&x, &y)),
        Operator::Add if integers => Number::Int(add(m, n)?),
        Operator::Subtract if integers => Number::Int(subtract(m, n)?),
        Operator::Multiply if integers => Number::Int(multiply(m, n)?),
        Operator::Divide if integers || y == 0.0 => Number::Int(divide(m, n)?),
        Operator::Add => Number::Float(x + y),
        Operator::Subtract => Number::Float(x - y),
        Operator::Multiply => Number::Float(x * y),
        Operator::Divide => Number::Float(x / y),
        Operator::Power => Number::Float(power(x, y, true)),
    })
}
