//! Whole numbers.

use amos_syntax::Action::Intrinsic;
use amos_syntax::{Intrinsic as I, Keyword};
use amos_vm::{ErrorCode, Result, require, within};

use super::Amcaf;
use super::waves::{angle_to, cosine, root, rounded_shift, sine};
use crate::commands::NO_EFFECT;
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Two to the power of a number from 0 to 31.
    "Binexp" { 0x04F8 "(power) -> int" [Computes] => power_of_two }
    /// The power of two that a number is. Any other number is an error.
    "Binlog" { 0x0506 "(number) -> int" [Computes] => logarithm }
    /// A number shifted left.
    "Lsl" {
        0x092E "(number,bits) -> int" [Computes] => |_: &mut Amos, number: i32, bits: i32| {
            (i64::from(number) << (bits & 63)) as i32
        },
    }
    /// A number shifted right. It keeps its sign.
    "Lsr" {
        0x093A "(number,bits) -> int" [Computes] => |_: &mut Amos, number: i32, bits: i32| {
            (i64::from(number) >> (bits & 63)) as i32
        },
    }
    /// A number with its two words exchanged.
    "Wordswap" { 0x0946 "(number) -> int" [Computes] => |_: &mut Amos, n: i32| n.rotate_left(16) }
    /// Whether a number is even.
    "Even" { 0x16D0 "(number) -> int" [Computes] => |_: &mut Amos, n: i32| n % 2 == 0 }
    /// Whether a number is odd.
    "Odd" { 0x16DC "(number) -> int" [Computes] => |_: &mut Amos, n: i32| n % 2 != 0 }
    /// The nearest value to a number within a range.
    "Vclip" {
        0x1632 "(number,low To high) -> int" [Computes] =>
            |_: &mut Amos, number: i32, low: i32, high: i32| number.min(high).max(low),
    }
    /// Whether a number is within a range.
    "Vin" {
        0x1642 "(number,low To high) -> int" [Computes] =>
            |_: &mut Amos, number: i32, low: i32, high: i32| (low..=high).contains(&number),
    }
    /// A number wrapped into a range. Whole periods below it give one more than `high`.
    "Vmod" {
        0x1650 "(number,high) -> int" [Computes] =>
            |amos: &mut Amos, number: i32, high: i32| wrap(amos, number, 0, high),
        0x165E "(number,low To high) -> int" [Computes] => wrap,
    }
    /// `radius` times the sine of an angle, of which 1024 make a turn.
    "Qsin" {
        0x1106 "(angle,radius) -> int" [Computes] =>
            |_: &mut Amos, angle: i32, radius: i32| scaled(sine(angle), radius),
    }
    /// `radius` times the cosine of an angle, of which 1024 make a turn.
    "Qcos" {
        0x1114 "(angle,radius) -> int" [Computes] =>
            |_: &mut Amos, angle: i32, radius: i32| scaled(cosine(angle), radius),
    }
    /// The angle of a point from the x axis, from 0 to 1023.
    "Qarc" { 0x16C2 "(x,y) -> int" [Computes] => |_: &mut Amos, x: i32, y: i32| angle_to(x, y) }
    /// A square root, rounded. From 65536 up only its highest eight bits are right.
    "Qsqr" { 0x1366 "(number) -> int" [Computes] => square_root }
    /// The word at an address, from -32768 to 32767.
    "Sdeek" {
        0x0BE4 "(address) -> int" => |amos: &mut Amos, address: i32| {
            i32::from(i16::from_be_bytes(amos.amiga.peek(address as u32)))
        },
    }
    /// The byte at an address, from -128 to 127.
    "Speek" {
        0x0BF0 "(address) -> int" => |amos: &mut Amos, address: i32| {
            i32::from(i8::from_be_bytes(amos.amiga.peek(address as u32)))
        },
    }
    /// Does nothing, for timing a loop.
    "Nop" { 0x04A0 ""; NO_EFFECT }
    /// A function that does nothing, for timing a loop. Here it gives 0.
    "Nfn" { 0x04AA "-> int"; Intrinsic(I::Constant(0)) }
};

pub(super) static RANDOM: &[Keyword] = keywords! {
    with_state;

    /// A random number from 0 to `most`, the ends half as often as the rest. 0 repeats the last.
    "Qrnd" { 0x11B8 "(most) -> int" => random }
};

fn power_of_two(_: &mut Amos, power: i32) -> Result<i32> {
    Ok(1 << within(power, ..i32::BITS)?)
}

fn logarithm(_: &mut Amos, number: i32) -> Result<i32> {
    require(number.count_ones() == 1, ErrorCode::ILLEGAL_CALL)?;
    Ok(number.trailing_zeros() as i32)
}

fn wrap(_: &mut Amos, number: i32, low: i32, high: i32) -> Result<i32> {
    let period = i64::from(within::<i32>(high.wrapping_sub(low), 1..)?) + 1;
    let offset = i64::from(number.wrapping_sub(low));
    Ok(low.wrapping_add((offset % period + if offset < 0 { period } else { 0 }) as i32))
}

fn scaled(sine: i32, radius: i32) -> i32 {
    (rounded_shift(sine * i32::from(radius as i16), 8) as i16).into()
}

fn square_root(_: &mut Amos, number: i32) -> Result<i32> {
    let number: u32 = within(number, ..)?;
    let halvings = (u32::BITS - number.leading_zeros()).saturating_sub(16).div_ceil(2);
    Ok(root(number >> (2 * halvings)) << halvings)
}

fn random(Amcaf { dice, .. }: &mut Amcaf, amos: &mut Amos, most: i32) -> i32 {
    if most != 0 {
        dice.last = rounded_shift(dice.roll(amos, 0x7FFF) * (most & 0xFFFF), 15) as u16;
    }
    dice.last.into()
}
