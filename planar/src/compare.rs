//! How alike two pictures are.

const BLOCK: usize = 256;

/// `one == other`, which WebAssembly would do a byte at a time.
pub fn same_bytes(one: &[u8], other: &[u8]) -> bool {
    let ((blocks, rest), (other_blocks, other_rest)) =
        (one.as_chunks::<BLOCK>(), other.as_chunks::<BLOCK>());
    let is_same = |(one, other): (&[u8; BLOCK], &[u8; BLOCK])| {
        one.iter().zip(other).fold(0, |differing, (one, other)| differing | one ^ other) == 0
    };
    one.len() == other.len() && blocks.iter().zip(other_blocks).all(is_same) && rest == other_rest
}

/// In how many places they differ, as far as both reach.
pub fn differing_bytes(one: &[u8], other: &[u8]) -> usize {
    // A count that fits a byte can be kept in each lane of a vector.
    const MOST: usize = 128;
    let count = |(one, other): (&[u8], &[u8])| {
        one.iter()
            .zip(other)
            .fold(0, |count: u8, (one, other)| count.wrapping_add((one != other).into()))
    };
    one.chunks(MOST).zip(other.chunks(MOST)).map(count).map(usize::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_one_byte_or_the_length_makes_a_difference() {
        let picture = [7; 2 * BLOCK + 3];
        assert!(same_bytes(&picture, &picture) && !same_bytes(&picture, &picture[BLOCK..]));
        for at in 0..picture.len() {
            let mut other = picture;
            other[at] = 6;
            assert!(!same_bytes(&picture, &other), "{at}");
            assert_eq!(differing_bytes(&picture, &other), 1, "{at}");
        }
        assert_eq!(differing_bytes(&picture, &[0; 2 * BLOCK]), 2 * BLOCK);
    }
}
