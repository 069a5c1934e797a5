//! Motorola's Fast Floating Point: a 24-bit mantissa, a sign bit, and a 7-bit exponent in excess
//! 64.

const SIGN: u32 = 0x80;
const EXPONENT: u32 = 0x7F;
/// What is added to an FFP exponent to give that of an `f32`.
const BIAS_DIFFERENCE: u32 = 126 - 64;

pub fn decode(bits: u32) -> f32 {
    if bits >> 8 == 0 {
        return 0.0;
    }
    let exponent = (bits & EXPONENT) + BIAS_DIFFERENCE;
    f32::from_bits((bits & SIGN) << 24 | exponent << 23 | (bits >> 8) & 0x7F_FFFF)
}

/// A number too small for FFP becomes zero, and one too large becomes the largest.
pub fn encode(value: f32) -> u32 {
    let bits = value.to_bits();
    let sign = (bits >> 24) & SIGN;
    match ((bits >> 23) & 0xFF).checked_sub(BIAS_DIFFERENCE) {
        None => 0,
        Some(exponent @ ..=EXPONENT) => 1 << 31 | bits << 8 | sign | exponent,
        Some(_) => !SIGN | sign,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_values_convert_both_ways() {
        for (value, bits) in
            [(0.0, 0), (1.0, 0x8000_0041), (-2.5, 0xA000_00C2), (0.75, 0xC000_0040)]
        {
            assert_eq!((encode(value), decode(bits)), (bits, value));
        }
        assert_eq!((encode(1e-30), encode(1e30)), (0, 0xFFFF_FF7F));
    }
}
