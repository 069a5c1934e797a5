//! The vector kernels, written once for every instruction set.
//!
//! Each handles only what it is fast at, and says how much that was; the caller's plain code does the
//! rest. Everything here must be inlined into `dispatch!`, which enables the instructions.

pub mod colours;
pub mod planes;

use fearless_simd::prelude::*;

/// The bytes that most instruction sets can shuffle among themselves in one step.
const BLOCK: usize = 16;

/// Where each vector of a run of `length` bytes begins: none if the run is shorter than a vector.
/// The last may overlap the one before it.
#[inline(always)]
fn vector_starts<S: Simd>(length: usize) -> impl Iterator<Item = usize> {
    let lanes = S::u8s::LEN;
    let count = if length < lanes { 0 } else { length.div_ceil(lanes) };
    (0..count).map(move |vector| (vector * lanes).min(length - lanes))
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> S::u8s {
    S::u8s::from_slice(simd, &bytes[..S::u8s::LEN])
}

/// A byte for each lane of the widest vector, worked out at compile time.
macro_rules! lanes {
    (|$lane:ident| $value:expr) => {{
        let mut bytes = [0; 64];
        let mut $lane = 0;
        while $lane < bytes.len() {
            bytes[$lane] = $value as u8;
            $lane += 1;
        }
        bytes
    }};
}
use lanes;
