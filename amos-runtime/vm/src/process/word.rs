//! The contents of a numeric register: an integer or a float, as the code says.

use std::ops::{Add, Div, Mul, Neg, Sub};

use amos_syntax::ffp;

/// `u32` in single precision, `u64` in double.
pub trait Word: Copy + Default + PartialEq + 'static {
    type Float: Copy
        + Default
        + PartialOrd
        + Into<f64>
        + Add<Output = Self::Float>
        + Sub<Output = Self::Float>
        + Mul<Output = Self::Float>
        + Div<Output = Self::Float>
        + Neg<Output = Self::Float>;

    const DOUBLE: bool = size_of::<Self>() == size_of::<f64>();

    fn int(self) -> i32;
    fn from_int(n: i32) -> Self;
    fn float(self) -> Self::Float;
    fn from_float(x: Self::Float) -> Self;
    /// The nearest float of this precision.
    fn rounded(x: f64) -> Self;
    /// The float as it stands in an Amiga's memory, in the low bytes.
    fn float_in_memory(self) -> u64;
    fn from_float_in_memory(bits: u64) -> Self;
}

macro_rules! word {
    ($word:ty, $float:ty, $to_memory:expr, $from_memory:expr) => {
        impl Word for $word {
            type Float = $float;

            #[inline(always)]
            fn int(self) -> i32 {
                self as i32
            }

            #[inline(always)]
            fn from_int(n: i32) -> Self {
                n.cast_unsigned().into()
            }

            #[inline(always)]
            fn float(self) -> $float {
                <$float>::from_bits(self)
            }

            #[inline(always)]
            fn from_float(x: $float) -> Self {
                x.to_bits()
            }

            #[inline(always)]
            fn rounded(x: f64) -> Self {
                Self::from_float(x as $float)
            }

            fn float_in_memory(self) -> u64 {
                $to_memory(self.float())
            }

            fn from_float_in_memory(bits: u64) -> Self {
                Self::from_float($from_memory(bits))
            }
        }
    };
}

word!(u32, f32, |x| ffp::encode(x).into(), |bits| ffp::decode(bits as u32));
word!(u64, f64, f64::to_bits, f64::from_bits);
