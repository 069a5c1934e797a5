//! Frames as a canvas takes them.

use std::arch::wasm32::{u8x16, u8x16_swizzle, u32x4, u32x4_splat, v128, v128_or};

use player::frame::{FrameRef, Layout};
use serde::Serialize;

/// Red, green, blue and opacity, four pixels to an element.
#[derive(Default)]
pub struct Bitmap(Vec<v128>);

/// Where a bitmap lies in the module's memory, until it is next drawn.
#[derive(Serialize)]
pub struct Pixels {
    address: usize,
    width: usize,
    height: usize,
}

impl Bitmap {
    pub fn draw(&mut self, frame: FrameRef) -> Pixels {
        match frame.layout {
            Layout::Rgb => self.fill::<12>(frame.pixels, opaque),
            Layout::Rgba => self.fill::<16>(frame.pixels, |bytes| {
                u32x4(word(bytes, 0), word(bytes, 1), word(bytes, 2), word(bytes, 3))
            }),
        }
        Pixels { address: self.0.as_ptr().addr(), width: frame.width, height: frame.height }
    }

    fn fill<const N: usize>(&mut self, pixels: &[u8], widen: impl Fn(&[u8; N]) -> v128) {
        let ((whole, rest), mut last) = (pixels.as_chunks::<N>(), [0; N]);
        last[..rest.len()].copy_from_slice(rest);
        self.0.resize(whole.len() + 1, u32x4_splat(0));
        for (four, bytes) in self.0.iter_mut().zip(whole) {
            *four = widen(bytes);
        }
        self.0[whole.len()] = widen(&last);
    }
}

#[inline(always)]
fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

#[inline(always)]
fn opaque(bytes: &[u8; 12]) -> v128 {
    const SPREAD: v128 = u8x16(0, 1, 2, 12, 3, 4, 5, 12, 6, 7, 8, 12, 9, 10, 11, 12);
    let packed = u32x4(word(bytes, 0), word(bytes, 1), word(bytes, 2), 0);
    v128_or(u8x16_swizzle(packed, SPREAD), u32x4_splat(0xFF00_0000))
}
