//! Packs numbers from the lowest bit up, as GIF and WebP do.

#[derive(Default)]
pub struct Bits {
    /// Longer than what is written, so that a whole word can be stored without a branch.
    bytes: Vec<u8>,
    written: usize,
    /// The bits of the byte that is not yet full.
    pending: u64,
}

impl Bits {
    /// Adds `value`, which fits in `width` bits, at most 32.
    #[inline]
    pub fn write(&mut self, value: u32, width: u32) {
        let (at, count) = (self.written / 8, (self.written % 8) as u32);
        let word = self.pending | u64::from(value) << count;
        match self.bytes.get_mut(at..at + size_of::<u64>()) {
            Some(room) => room.copy_from_slice(&word.to_le_bytes()),
            None => self.grow(at, word),
        }
        self.pending = word >> ((count + width) / 8 * 8);
        self.written += width as usize;
    }

    #[cold]
    fn grow(&mut self, at: usize, word: u64) {
        self.bytes.truncate(at);
        self.bytes.extend(word.to_le_bytes());
        self.bytes.resize(at + 4096, 0);
    }

    /// How many bits have been written.
    pub fn written(&self) -> usize {
        self.written
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.written.div_ceil(8));
        self.bytes
    }
}
