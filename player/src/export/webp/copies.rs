//! Finds the stretches of a picture that repeat earlier ones.

const LONGEST: usize = 4096;
/// Distances up to this number name a neighbour, and the others are counted on from it.
const NEIGHBOURS: usize = 120;
const FARTHEST: usize = (1 << 20) - NEIGHBOURS;
const HASH_BITS: u32 = 15;
/// How many earlier places are compared.
const TRIES: usize = 16;
/// Past this length a copy is not worth bettering, nor its middle worth remembering.
const LONG: usize = 128;
/// Rough costs, by which a copy is weighed against its pixels.
const PIXEL_BITS: isize = 4;
const COPY_BITS: isize = 9;

#[derive(Clone, Copy)]
pub enum Token {
    /// Green, red, blue and alpha.
    Pixel([u8; 4]),
    Copy {
        length: u16,
        distance_code: u32,
    },
}

/// Codes rows of `width` colour numbers. Far copies are found by their first `key_bytes`, 1 to 8.
pub fn find(pixels: &[u8], width: usize, key_bytes: usize) -> Vec<Token> {
    let hash = |at: usize| {
        let key = u64::from_le_bytes(*pixels[at..].first_chunk()?) << (64 - 8 * key_bytes);
        Some(((key ^ key >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS)) as usize)
    };
    // The last place with each hash, and for each place the one before it, counted from 1.
    let mut latest = vec![0u32; 1 << HASH_BITS];
    let mut earlier = vec![0u32; pixels.len().next_power_of_two().min(1 << 20)];
    let (mut tokens, mut at, wrap) = (Vec::new(), 0, earlier.len() - 1);
    while at < pixels.len() {
        let ahead = &pixels[at..pixels.len().min(at + LONGEST)];
        let mut best = (0, 1, Token::Pixel([pixels[at], 0, 0, 0]));
        // Gives the length of the best so far.
        let mut weigh = |distance: usize, code: usize| {
            // Each costs no less than the last, so it must be longer than the best to better it.
            if (1..=at).contains(&distance)
                && ahead.get(best.1).is_some_and(|&next| next == pixels[at - distance + best.1])
            {
                let length = shared(&pixels[at - distance..], ahead);
                let gain = length as isize * PIXEL_BITS - COPY_BITS - code.ilog2() as isize;
                if gain > best.0 {
                    let copy = Token::Copy { length: length as u16, distance_code: code as u32 };
                    best = (gain, length, copy);
                }
            }
            best.1
        };
        // Above, to the left, above left and above right.
        let mut length = 0;
        for (code, distance) in (1..).zip([width, 1, width + 1, width - 1]) {
            length = weigh(distance, code);
        }
        let mut place = hash(at).map_or(0, |hash| latest[hash] as usize);
        for _ in 0..TRIES {
            let distance = at + 1 - place;
            if place == 0 || distance > FARTHEST || length >= LONG {
                break;
            }
            length = weigh(distance, distance + NEIGHBOURS);
            place = earlier[(place - 1) & wrap] as usize;
        }
        tokens.push(best.2);
        for place in (if length < LONG { at } else { at + length - key_bytes })..at + length {
            if let Some(hash) = hash(place) {
                earlier[place & wrap] = std::mem::replace(&mut latest[hash], place as u32 + 1);
            }
        }
        at += length;
    }
    tokens
}

/// How many bytes the two begin with alike.
#[inline]
fn shared(one: &[u8], other: &[u8]) -> usize {
    let mut length = 0;
    for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
        match u64::from_le_bytes(*one) ^ u64::from_le_bytes(*other) {
            0 => length += 8,
            difference => return length + difference.trailing_zeros() as usize / 8,
        }
    }
    length + one[length..].iter().zip(&other[length..]).take_while(|(a, b)| a == b).count()
}
