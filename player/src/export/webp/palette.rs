//! A picture with a palette as a lossless WebP bitstream (RFC 9649, section 3).

use super::copies::{self, Token};
use super::prefix::Code;
use crate::export::bits::Bits;
use crate::frame::Scale;
use crate::indexed::Indexed;

const SIGNATURE: u32 = 0x2F;
const COLOUR_INDEXING: u32 = 3;
/// The symbols of green, which go on with lengths; of red, blue and alpha; and of distances.
const ALPHABETS: [usize; 5] = [FIRST_LENGTH + 24, 256, 256, 256, 40];
const FIRST_LENGTH: usize = 256;
const DISTANCES: usize = 4;

/// Compresses rows of `width` pixels, enlarged.
pub fn compress(picture: &Indexed, width: usize, scale: Scale) -> Vec<u8> {
    let mut pixels = Vec::new();
    scale.apply::<1>(&picture.indices, width, &mut pixels);
    let (width, palette) = (width * scale.x, &picture.palette);
    let mut output = Bits::default();
    output.write(SIGNATURE, 8);
    output.write(width as u32 - 1, 14);
    output.write((pixels.len() / width) as u32 - 1, 14);
    output.write(palette.iter().any(|colour| colour[3] < u8::MAX).into(), 1);
    // The version, and then one transform.
    output.write(0, 3);
    output.write(1 | COLOUR_INDEXING << 1, 3);
    output.write(palette.len() as u32 - 1, 8);
    let steps = palette.iter().scan([0; 4], |last, &colour| {
        let before = std::mem::replace(last, colour);
        Some(Token::Pixel([1, 0, 2, 3].map(|part| colour[part].wrapping_sub(before[part]))))
    });
    // No colour cache.
    output.write(0, 1);
    write_tokens(&Vec::from_iter(steps), &mut output);

    // A small palette's numbers share a byte.
    let per_byte = match palette.len() {
        ..=2 => 8,
        3..=4 => 4,
        5..=16 => 2,
        _ => 1,
    };
    if per_byte > 1 {
        let pack =
            |group: &[u8]| group.iter().rfold(0, |byte, number| byte << (8 / per_byte) | number);
        pixels = pixels.chunks(width).flat_map(|row| row.chunks(per_byte)).map(pack).collect();
    }
    // No more transforms, no colour cache, and one set of codes.
    output.write(0, 3);
    let key_bytes = (5 * scale.x / per_byte).clamp(4, 8);
    write_tokens(&copies::find(&pixels, width.div_ceil(per_byte), key_bytes), &mut output);
    output.finish()
}

fn write_tokens(tokens: &[Token], output: &mut Bits) {
    let mut counts = ALPHABETS.map(|symbols| vec![0; symbols]);
    for &token in tokens {
        spell(token, |alphabet, symbol, _| counts[alphabet][symbol] += 1);
    }
    let codes = counts.map(|counts| Code::describe(&counts, output));
    for &token in tokens {
        spell(token, |alphabet, symbol, (extra, width)| {
            codes[alphabet].write(symbol, output);
            output.write(extra, width);
        });
    }
}

/// Gives `take` each alphabet and symbol of a token, with its extra bits and their number.
#[inline]
fn spell(token: Token, mut take: impl FnMut(usize, usize, (u32, u32))) {
    match token {
        Token::Pixel(parts) => {
            (0..).zip(parts).for_each(|(at, part)| take(at, part.into(), (0, 0)))
        }
        Token::Copy { length, distance_code } => {
            for (alphabet, first, value) in
                [(0, FIRST_LENGTH, u32::from(length) - 1), (DISTANCES, 0, distance_code - 1)]
            {
                // The symbol holds the two highest bits, and how many follow.
                let width = (value | 2).ilog2() - 1;
                let symbol = 2 * width + (value >> width);
                take(alphabet, first + symbol as usize, (value & ((1 << width) - 1), width));
            }
        }
    }
}
