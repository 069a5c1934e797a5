//! Whether two pictures are the same.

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
        }
    }
}
