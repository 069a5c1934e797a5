//! `Bset`, `Rol.b` and their like.

use amos_syntax::{BitOperation, Width};

/// `amount` is the number of a bit, or how far to rotate.
#[inline(always)]
pub fn apply(operation: BitOperation, value: i32, amount: i32) -> i32 {
    let bit = 1i32.rotate_left(amount.cast_unsigned());
    match operation {
        BitOperation::Test => -i32::from(value & bit != 0),
        BitOperation::Set => value | bit,
        BitOperation::Clear => value & !bit,
        BitOperation::Change => value ^ bit,
        BitOperation::RotateLeft(width) => rotate_left(value, width, amount),
        BitOperation::RotateRight(width) => rotate_left(value, width, amount.wrapping_neg()),
    }
}

#[inline(always)]
fn rotate_left(value: i32, width: Width, by: i32) -> i32 {
    let by = by.cast_unsigned();
    match width {
        Width::Byte => value & !0xFF | i32::from((value as u8).rotate_left(by)),
        Width::Word => value & !0xFFFF | i32::from((value as u16).rotate_left(by)),
        Width::Long => value.rotate_left(by),
    }
}
