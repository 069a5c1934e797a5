//! Writes a stream of bits.

pub(crate) const LONG_BITS: usize = 32;

/// Bits in the order in which they will be read.
#[derive(Default)]
pub(crate) struct Bits(pub(crate) Vec<bool>);

impl Bits {
    pub(crate) fn put(&mut self, value: usize, width: u8) {
        self.0.extend((0..width).rev().map(|bit| value >> bit & 1 == 1));
    }

    pub(crate) fn put_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.put(byte.into(), 8));
    }

    /// Fields that add up to `value`, of which all but the last are full.
    pub(crate) fn put_sum(&mut self, value: usize, width: u8) {
        let full = (1 << width) - 1;
        (0..value / full).for_each(|_| self.put(full, width));
        self.put(value % full, width);
    }

    pub(crate) fn longs(&self) -> impl Iterator<Item = u32> {
        self.0
            .rchunks(LONG_BITS)
            .map(|bits| bits.iter().rfold(0, |long, &bit| long << 1 | u32::from(bit)))
    }
}
