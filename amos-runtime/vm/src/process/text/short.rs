//! A string that fits in two of the processor's registers.

use std::ops::Range;

/// As one number: the characters from the top down, then zeros, and in the low byte the length. So strings compare as their numbers do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::process) struct Short {
    pub(super) high: u64,
    pub(super) low: u64,
}

impl Short {
    pub(super) const LONGEST: usize = 15;
    pub(super) const EMPTY: Self = Self { high: 0, low: 0 };

    #[inline(always)]
    fn with_length(characters: u128, length: usize) -> Self {
        let low = characters as u64 | length as u64;
        Self { high: (characters >> 64) as u64, low }
    }

    /// Reads both ends, which may overlap, since a call of `memcpy` would take longer.
    #[inline(always)]
    pub(super) fn new(bytes: &[u8]) -> Option<Self> {
        #[inline(always)]
        fn placed<const COUNT: usize>(bytes: &[u8], from: usize) -> u128 {
            let mut word = [0; 16];
            word[..COUNT].copy_from_slice(&bytes[from..from + COUNT]);
            u128::from_be_bytes(word) >> (8 * from)
        }
        #[inline(always)]
        fn ends<const COUNT: usize>(bytes: &[u8]) -> u128 {
            placed::<COUNT>(bytes, 0) | placed::<COUNT>(bytes, bytes.len() - COUNT)
        }
        let characters = match bytes.len() {
            1 => ends::<1>(bytes),
            0 => 0,
            2..4 => ends::<2>(bytes),
            4..8 => ends::<4>(bytes),
            8..=Self::LONGEST => ends::<8>(bytes),
            _ => return None,
        };
        Some(Self::with_length(characters, bytes.len()))
    }

    #[inline(always)]
    fn characters(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low & !0xFF)
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.low as usize % (Self::LONGEST + 1)
    }

    /// The characters, and zeros after them.
    #[inline(always)]
    pub(super) fn padded(self) -> [u8; 16] {
        self.characters().to_be_bytes()
    }

    #[inline(always)]
    pub(super) fn joined(self, other: Self) -> Option<Self> {
        let length = self.len() + other.len();
        let characters = self.characters() | other.characters() >> (8 * self.len());
        (length <= Self::LONGEST).then(|| Self::with_length(characters, length))
    }

    /// `range` is within the string.
    #[inline(always)]
    pub(super) fn part(self, range: Range<usize>) -> Self {
        let length = range.end - range.start;
        let kept = !(u128::MAX >> (8 * length));
        Self::with_length(self.characters() << (8 * range.start) & kept, length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every length, with bytes at both extremes.
    fn samples() -> impl Iterator<Item = &'static [u8]> + Clone {
        let wholes: [&[u8]; 3] = [b"a\0b\xFFcdefghijklm", &[0; 15], &[0xFF; 15]];
        wholes.into_iter().flat_map(|whole| (0..=Short::LONGEST).map(move |end| &whole[..end]))
    }

    #[test]
    fn short_strings_behave_as_their_bytes_do() {
        for a in samples() {
            let short = Short::new(a).unwrap();
            assert_eq!(&short.padded()[..short.len()], a);
            for b in samples() {
                let other = Short::new(b).unwrap();
                assert_eq!(short.cmp(&other), a.cmp(b));
                assert!(short.joined(other) == Short::new(&[a, b].concat()));
            }
            for part in (0..=a.len()).flat_map(|end| (0..=end).map(move |start| start..end)) {
                assert!(Some(short.part(part.clone())) == Short::new(&a[part]));
            }
        }
    }
}
