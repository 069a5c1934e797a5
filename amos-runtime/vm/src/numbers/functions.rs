//! The functions of one float. They come from `libm`, which gives the same bits on every host.

use amos_syntax::Function;

use crate::error_code::ErrorCode;

/// With `degrees`, angles count in those. Without `double`, a float's precision is enough.
#[inline(always)]
pub fn apply(function: Function, x: f64, degrees: bool, double: bool) -> Result<f64, ErrorCode> {
    let of = |x: f64, in_single: fn(f32) -> f32, in_double: fn(f64) -> f64| match double {
        true => in_double(x),
        false => in_single(x as f32).into(),
    };
    let angle = || if degrees { x.to_radians() } else { x };
    let as_angle = |radians: f64| if degrees { radians.to_degrees() } else { radians };
    Ok(match function {
        Function::Sqr | Function::Log | Function::Ln if x < 0.0 => {
            return Err(ErrorCode::ILLEGAL_CALL);
        }
        Function::Floor => floor(x),
        Function::Sqr => x.sqrt(),
        Function::Log => of(x, libm::log10f, libm::log10),
        Function::Ln => of(x, libm::logf, libm::log),
        Function::Exp => of(x, libm::expf, libm::exp),
        Function::Sin => of(angle(), libm::sinf, libm::sin),
        Function::Cos => of(angle(), libm::cosf, libm::cos),
        Function::Tan => of(angle(), libm::tanf, libm::tan),
        Function::Asin => as_angle(libm::asin(x.clamp(-1.0, 1.0))),
        Function::Acos => as_angle(libm::acos(x.clamp(-1.0, 1.0))),
        Function::Atan => as_angle(libm::atan(x)),
        Function::Hsin => of(angle(), libm::sinhf, libm::sinh),
        Function::Hcos => of(angle(), libm::coshf, libm::cosh),
        Function::Htan => of(angle(), libm::tanhf, libm::tanh),
    })
}

/// Baseline x86-64 has no instruction for it, and the library's routine is slow.
#[inline(always)]
fn floor(x: f64) -> f64 {
    const ALL_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let cut = if x.abs() < ALL_WHOLE { x as i64 as f64 } else { x };
    if cut > x { cut - 1.0 } else { cut }
}

/// Without `double`, a float's precision is enough.
#[inline]
pub fn power(x: f64, y: f64, double: bool) -> f64 {
    match y {
        2.0 => x * x,
        _ if double => libm::pow(x, y),
        _ => libm::powf(x as f32, y as f32).into(),
    }
}
