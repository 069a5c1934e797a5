//! Planar to chunky and back. A plane's bits are a mask over a vector of pixels.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::{BLOCK, lanes, load, vector_starts};

/// Masks count from a byte's low bit, and pixels from its high bit.
const MIRROR_EIGHTS: [u8; 64] = lanes!(|lane| (lane % BLOCK) ^ 7);

/// The pixels in a block of each plane.
const TILE: usize = 8 * BLOCK;

/// How many pixels from the start of a row the kernels can handle.
#[inline(always)]
fn whole_bytes<S: Simd>(pixels: usize, row_lengths: impl Iterator<Item = usize>) -> usize {
    let length = 8 * row_lengths.fold(pixels / 8, usize::min);
    if length < S::u8s::LEN { 0 } else { length }
}

/// Returns the number of pixels done.
#[inline(always)]
pub fn to_chunky<S: Simd>(simd: S, planes: &[&[u8]], pixels: &mut [u8]) -> usize {
    match *planes {
        [] => to_chunky_unrolled(simd, [], pixels),
        [a] => to_chunky_unrolled(simd, [a], pixels),
        [a, b] => to_chunky_unrolled(simd, [a, b], pixels),
        [a, b, c] => to_chunky_unrolled(simd, [a, b, c], pixels),
        [a, b, c, d] => to_chunky_unrolled(simd, [a, b, c, d], pixels),
        [a, b, c, d, e] => to_chunky_unrolled(simd, [a, b, c, d, e], pixels),
        [a, b, c, d, e, f] => to_chunky_unrolled(simd, [a, b, c, d, e, f], pixels),
        [a, b, c, d, e, f, g] => to_chunky_unrolled(simd, [a, b, c, d, e, f, g], pixels),
        [a, b, c, d, e, f, g, h, ..] => to_chunky_unrolled(simd, [a, b, c, d, e, f, g, h], pixels),
    }
}

#[inline(always)]
fn to_chunky_unrolled<S: Simd, const DEPTH: usize>(
    simd: S,
    mut planes: [&[u8]; DEPTH],
    pixels: &mut [u8],
) -> usize {
    let lanes = S::u8s::LEN;
    let length = whole_bytes::<S>(pixels.len(), planes.iter().map(|row| row.len()));
    // With rows of one length, one bounds check serves them all.
    for row in &mut planes {
        *row = &row[..length / 8];
    }
    if lanes == BLOCK && DEPTH > 2 && length >= TILE {
        for tile in 0..length.div_ceil(TILE) {
            let at = (tile * TILE).min(length - TILE);
            transpose_tile(simd, &planes, at / 8, &mut pixels[at..at + TILE]);
        }
        return length;
    }
    for at in vector_starts::<S>(length) {
        let mut indices = S::u8s::splat(simd, 0);
        for (plane, row) in planes.iter().enumerate() {
            let mut bits = [0; 8];
            bits[..lanes / 8].copy_from_slice(&row[at / 8..at / 8 + lanes / 8]);
            let set = S::mask8s::from_bitmask(simd, u64::from_le_bytes(bits));
            indices |= set.select(S::u8s::splat(simd, 1 << plane), S::u8s::splat(simd, 0));
        }
        indices
            .swizzle_dyn_within_blocks(load(simd, &MIRROR_EIGHTS))
            .store_slice(&mut pixels[at..at + lanes]);
    }
    length
}

/// For narrow vectors, whose masks hold few pixels: it turns each 8 by 8 square of bits over, and
/// then puts the bytes in order.
#[inline(always)]
fn transpose_tile<S: Simd>(simd: S, planes: &[&[u8]], column: usize, pixels: &mut [u8]) {
    let mut rows = [u16x8::splat(simd, 0); 8];
    for (vector, row) in rows.iter_mut().zip(planes) {
        *vector = u8x16::from_slice(simd, &row[column..column + BLOCK]).bitcast();
    }
    swap_bits(&mut rows, 1, 0x5555);
    swap_bits(&mut rows, 2, 0x3333);
    swap_bits(&mut rows, 4, 0x0F0F);
    // The last row now has the first pixel of each eight.
    let mut bytes = [u8x16::splat(simd, 0); 8];
    for (vector, row) in bytes.iter_mut().zip(rows.iter().rev()) {
        *vector = row.bitcast();
    }
    let ordered = riffle(riffle(riffle(bytes)));
    for (vector, out) in ordered.iter().zip(pixels.as_chunks_mut::<BLOCK>().0) {
        vector.store_slice(out);
    }
}

/// Exchanges bits that are `step` rows and `step` columns apart.
#[inline(always)]
fn swap_bits<S: Simd>(rows: &mut [u16x8<S>; 8], step: usize, mask: u16) {
    for pair in 0..4 {
        let upper = pair / step * 2 * step + pair % step;
        let differing = ((rows[upper] >> step as u32) ^ rows[upper + step]) & mask;
        rows[upper + step] ^= differing;
        rows[upper] ^= differing << step as u32;
    }
}

/// Interleaves the first half of the bytes with the second.
#[inline(always)]
fn riffle<S: Simd>(bytes: [u8x16<S>; 8]) -> [u8x16<S>; 8] {
    let mut riffled = bytes;
    for at in 0..4 {
        (riffled[2 * at], riffled[2 * at + 1]) = bytes[at].interleave(bytes[at + 4]);
    }
    riffled
}

/// Returns the number of pixels done.
#[inline(always)]
pub fn from_chunky<S: Simd>(simd: S, pixels: &[u8], planes: &mut [&mut [u8]]) -> usize {
    let lanes = S::u8s::LEN;
    let length = whole_bytes::<S>(pixels.len(), planes.iter().map(|row| row.len()));
    for at in vector_starts::<S>(length) {
        let indices =
            load(simd, &pixels[at..]).swizzle_dyn_within_blocks(load(simd, &MIRROR_EIGHTS));
        let mut bit = S::u8s::splat(simd, 1);
        for row in planes.iter_mut() {
            let bits = (indices & bit).simd_eq(bit).to_bitmask().to_le_bytes();
            row[at / 8..][..lanes / 8].copy_from_slice(&bits[..lanes / 8]);
            bit += bit;
        }
    }
    length
}
