//! Mathematics and bits.

use std::f64::consts::PI;

use amos_syntax::Action::{self, Intrinsic};
use amos_syntax::{BitOperation as Bits, Function, Intrinsic as I, Keyword, Width};
use ocs::Beam;

use crate::parts::Amos;
use crate::table::keywords;

const fn bits(operation: Bits) -> Action {
    Intrinsic(I::Bit(operation))
}

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// The magnitude of a number.
    "Abs" { 0x06AA "(number?) -> any"; Intrinsic(I::Abs) }
    /// -1, 0 or 1, by the sign of a number.
    "Sgn" { 0x06A0 "(number?) -> int"; Intrinsic(I::Sgn) }
    /// Rounds down. A float stays a float.
    "Int" { 0x06B4 "(number?) -> any"; Intrinsic(I::Int) }
    /// The greater of two numbers or strings.
    "Max" { 0x06F6 "(a?,b?) -> any"; Intrinsic(I::Max) }
    /// The lesser of two numbers or strings.
    "Min" { 0x06EA "(a?,b?) -> any"; Intrinsic(I::Min) }
    /// A random number from 0 to the limit's magnitude; for 0, the last one again.
    "Rnd" { 0x0686 "(limit) -> int" => rnd }
    /// Seeds `Rnd`. Only draws with a negative limit depend on nothing else.
    "Randomize" {
        0x0690 "seed" => |amos: &mut Amos, seed: i32| amos.program.random.seed = seed as u32,
    }
    /// Sets how many decimals floats print with: 16 for as many as needed, negative for an
    /// exponent.
    "Fix" {
        0x06E0 "decimals" => |amos: &mut Amos, decimals: i32| {
            amos.program.language.format.fix(decimals)
        },
    }
    /// The square root.
    "Sqr" { 0x0768 "(x#) -> float"; Intrinsic(I::Math(Function::Sqr)) }
    /// The logarithm to base 10.
    "Log" { 0x0772 "(x#) -> float"; Intrinsic(I::Math(Function::Log)) }
    /// The natural logarithm.
    "Ln" { 0x077C "(x#) -> float"; Intrinsic(I::Math(Function::Ln)) }
    /// e to a power.
    "Exp" { 0x0786 "(x#) -> float"; Intrinsic(I::Math(Function::Exp)) }
    /// The ratio of a circle's circumference to its diameter.
    "Pi#" { 0x06D6 "-> float" => |_: &mut Amos| PI }
    /// Makes angles count in degrees.
    "Degree" { 0x06CA "" => |amos: &mut Amos| amos.program.language.degrees = true }
    /// Makes angles count in radians, as they do at first.
    "Radian" { 0x06BE "" => |amos: &mut Amos| amos.program.language.degrees = false }
    /// The sine.
    "Sin" { 0x0702 "(angle#) -> float"; Intrinsic(I::Math(Function::Sin)) }
    /// The cosine.
    "Cos" { 0x070C "(angle#) -> float"; Intrinsic(I::Math(Function::Cos)) }
    /// The tangent.
    "Tan" { 0x0716 "(angle#) -> float"; Intrinsic(I::Math(Function::Tan)) }
    /// The angle with this sine.
    "Asin" { 0x0720 "(x#) -> float"; Intrinsic(I::Math(Function::Asin)) }
    /// The angle with this cosine.
    "Acos" { 0x072C "(x#) -> float"; Intrinsic(I::Math(Function::Acos)) }
    /// The angle with this tangent.
    "Atan" { 0x0738 "(x#) -> float"; Intrinsic(I::Math(Function::Atan)) }
    /// The hyperbolic sine.
    "Hsin" { 0x0744 "(angle#) -> float"; Intrinsic(I::Math(Function::Hsin)) }
    /// The hyperbolic cosine.
    "Hcos" { 0x0750 "(angle#) -> float"; Intrinsic(I::Math(Function::Hcos)) }
    /// The hyperbolic tangent.
    "Htan" { 0x075C "(angle#) -> float"; Intrinsic(I::Math(Function::Htan)) }
    /// Tests a bit of an integer variable or, given any other expression, of the byte at that
    /// address.
    "Btst" { 0x2234 "(bit,target) -> int"; bits(Bits::Test) }
    /// Sets a bit of a variable, or of the byte at an address.
    "Bset" { 0x220A "bit,target"; bits(Bits::Set) }
    /// Clears a bit of a variable, or of the byte at an address.
    "Bclr" { 0x2218 "bit,target"; bits(Bits::Clear) }
    /// Inverts a bit of a variable, or of the byte at an address.
    "Bchg" { 0x2226 "bit,target"; bits(Bits::Change) }
    /// Rotates the low byte of a variable, or the byte at an address, to the left.
    "Rol.b" { 0x226C "bits,target"; bits(Bits::RotateLeft(Width::Byte)) }
    /// Rotates the low word of a variable, or the word at an address, to the left.
    "Rol.w" { 0x227A "bits,target"; bits(Bits::RotateLeft(Width::Word)) }
    /// Rotates a variable, or the long word at an address, to the left.
    "Rol.l" { 0x2288 "bits,target"; bits(Bits::RotateLeft(Width::Long)) }
    /// Rotates the low byte of a variable, or the byte at an address, to the right.
    "Ror.b" { 0x2242 "bits,target"; bits(Bits::RotateRight(Width::Byte)) }
    /// Rotates the low word of a variable, or the word at an address, to the right.
    "Ror.w" { 0x2250 "bits,target"; bits(Bits::RotateRight(Width::Word)) }
    /// Rotates a variable, or the long word at an address, to the right.
    "Ror.l" { 0x225E "bits,target"; bits(Bits::RotateRight(Width::Long)) }
};

fn rnd(amos: &mut Amos, limit: i32) -> i32 {
    // What `VHPOSR` would read.
    let Beam { line, clock } = amos.amiga.clock.beam();
    amos.program.random.next(limit, line << 8 | clock)
}
