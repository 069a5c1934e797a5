//! Linear light in 16 bits, and the bloom that the rain and the CRT share.
//!
//! The loops over pixels are shaped so that the compiler vectorises them for whichever instruction
//! set they are inlined into.

mod bloom;
mod halo;
mod plane;

pub(crate) use bloom::{Bloom, Spread};
pub(crate) use halo::Halo;

/// The factor that [`scale`] takes for 1.
pub(crate) const UNITY: f32 = 65536.0;

/// `value` times `factor` over [`UNITY`]: one instruction on a vector.
#[inline(always)]
pub(crate) fn scale(value: u16, factor: u16) -> u16 {
    ((u32::from(value) * u32::from(factor)) >> u16::BITS) as u16
}

/// A byte as a factor for [`scale`], with 255 as nearly 1.
#[inline(always)]
pub(crate) fn factor(byte: u8) -> u16 {
    u16::from(byte) * 0x101
}

/// Rounds a value from 0 to 65535. Unlike a cast, which saturates, this vectorises.
#[inline(always)]
pub(crate) fn rounded(value: f32) -> u16 {
    /// From here up a float's last bit is worth one, so a sum leaves a whole number in its low bits.
    const WHOLE_NUMBERS: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    (value + WHOLE_NUMBERS).to_bits() as u16
}

/// `value`, or `limit` if that is less. Unlike `f32::min`, this is one instruction on a vector.
#[inline(always)]
pub(crate) fn at_most(value: f32, limit: f32) -> f32 {
    if value < limit { value } else { limit }
}
