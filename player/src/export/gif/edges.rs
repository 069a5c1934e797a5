//! Finds where rows change colour, without a step for each pixel.

const WORD_BITS: usize = u64::BITS as usize;

/// Room for the work on rows of one width.
pub struct Edges {
    /// One for each pixel that starts a stretch, and zeros up to a whole word.
    flags: Vec<u8>,
    bits: Vec<u8>,
}

impl Edges {
    /// For rows of at least one pixel.
    pub fn new(width: usize) -> Self {
        let mut flags = vec![0; width.next_multiple_of(WORD_BITS)];
        flags[0] = 1;
        Self { bits: vec![0; flags.len() / 8], flags }
    }

    /// Visits the start of each stretch in which both rows keep their colours, from the left.
    #[inline]
    pub fn for_each(&mut self, one: &[u8], other: &[u8], mut visit: impl FnMut(usize)) {
        let (ones, others) = (one.iter().zip(&one[1..]), other.iter().zip(&other[1..]));
        for (flag, (one, other)) in self.flags[1..].iter_mut().zip(ones.zip(others)) {
            *flag = u8::from((one.0 != one.1) | (other.0 != other.1));
        }
        planar::chunky_to_planes(&self.flags, &mut [&mut self.bits]);
        for (at, &bytes) in self.bits.as_chunks().0.iter().enumerate() {
            let mut word = u64::from_be_bytes(bytes).reverse_bits();
            while word != 0 {
                visit(at * WORD_BITS + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_in_either_row_starts_a_stretch() {
        let (mut one, mut other) = ([0; 131], [5; 131]);
        one[63] = 1;
        other[64..].fill(6);
        other[130] = 7;
        let (mut edges, mut found) = (Edges::new(131), Vec::new());
        edges.for_each(&one, &other, |x| found.push(x));
        edges.for_each(&[0; 131], &[1; 131], |x| found.push(x));
        assert_eq!(found, [0, 63, 64, 130, 0]);
    }
}
