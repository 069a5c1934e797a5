//! Lossless WebP's prefix codes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::export::bits::Bits;

const LONGEST: u8 = 15;
/// The longest code of the code in which lengths are written.
const LONGEST_FOR_LENGTHS: u8 = 7;
const LENGTH_ORDER: [usize; 19] =
    [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// The symbols that stand for many zeros, each with its fewest zeros and its extra bits.
const ZEROS: [(usize, usize, u32); 2] = [(18, 11, 7), (17, 3, 3)];

/// For each symbol, its bits and how many there are.
pub struct Code(Vec<(u32, u8)>);

impl Code {
    /// Makes a code for symbols that come so often, and writes its description.
    pub fn describe(counts: &[u32], output: &mut Bits) -> Self {
        let mut used = (0..counts.len()).filter(|&symbol| counts[symbol] > 0);
        if let (only @ 0..256, None) = (used.next().unwrap_or(0), used.next()) {
            // A simple code, of one symbol, in eight bits. The symbol itself then takes none.
            output.write(0b101, 3);
            output.write(only as u32, 8);
            return Self(vec![(0, 0); counts.len()]);
        }
        let lengths = lengths_for(counts, LONGEST);
        let symbols = shorten(&lengths);
        let mut counts = [0; LENGTH_ORDER.len()];
        symbols.iter().for_each(|&(symbol, ..)| counts[symbol] += 1);
        let for_lengths = Self::canonical(&lengths_for(&counts, LONGEST_FOR_LENGTHS));
        // A normal code, with all the lengths of its own code, and then of every symbol.
        output.write(0, 1);
        output.write(LENGTH_ORDER.len() as u32 - 4, 4);
        LENGTH_ORDER.iter().for_each(|&symbol| output.write(for_lengths.0[symbol].1.into(), 3));
        output.write(0, 1);
        for (symbol, extra, width) in symbols {
            for_lengths.write(symbol, output);
            output.write(extra, width);
        }
        Self::canonical(&lengths)
    }

    #[inline]
    pub fn write(&self, symbol: usize, output: &mut Bits) {
        let (bits, length) = self.0[symbol];
        output.write(bits, length.into());
    }

    fn canonical(lengths: &[u8]) -> Self {
        let (mut codes, mut next) = (vec![(0, 0); lengths.len()], 0u32);
        for length in 1..=LONGEST {
            for (code, _) in codes.iter_mut().zip(lengths).filter(|(_, own)| **own == length) {
                *code = (next.reverse_bits() >> (u32::BITS - u32::from(length)), length);
                next += 1;
            }
            next <<= 1;
        }
        Self(codes)
    }
}

/// Lengths as symbols, each with its extra bits and their number.
fn shorten(lengths: &[u8]) -> Vec<(usize, u32, u32)> {
    let mut symbols = Vec::new();
    for run in lengths.chunk_by(u8::eq) {
        let mut left = run.len();
        for (symbol, fewest, width) in ZEROS {
            while run[0] == 0 && left >= fewest {
                let extra = (left - fewest).min((1 << width) - 1);
                symbols.push((symbol, extra as u32, width));
                left -= fewest + extra;
            }
        }
        symbols.resize(symbols.len() + left, (run[0].into(), 0, 0));
    }
    symbols
}

/// Huffman's lengths, for at least two symbols. Rare ones count for more until none is too long.
fn lengths_for(counts: &[u32], longest: u8) -> Vec<u8> {
    let mut used = Vec::from_iter((0..counts.len()).filter(|&symbol| counts[symbol] > 0));
    if let [only] = used[..] {
        used.push(usize::from(only == 0));
    }
    let mut least = 1;
    loop {
        let weight = |(node, &symbol): (usize, &usize)| Reverse((counts[symbol].max(least), node));
        let mut heap = BinaryHeap::from_iter(used.iter().enumerate().map(weight));
        let mut parents = vec![0; used.len()];
        while let (Some(Reverse(one)), Some(Reverse(other))) = (heap.pop(), heap.pop()) {
            let node = parents.len();
            (parents[one.1], parents[other.1]) = (node, node);
            parents.push(0);
            heap.push(Reverse((one.0.saturating_add(other.0), node)));
        }
        let mut depths = vec![0; parents.len()];
        for node in (0..parents.len() - 1).rev() {
            depths[node] = depths[parents[node]] + 1;
        }
        if depths.iter().all(|&depth| depth <= longest) {
            let mut lengths = vec![0; counts.len()];
            used.iter().zip(depths).for_each(|(&symbol, depth)| lengths[symbol] = depth);
            return lengths;
        }
        least *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_that_double_still_give_a_complete_code_within_the_limit() {
        let counts = Vec::from_iter((0..25).map(|power| 1 << power));
        let shares = lengths_for(&counts, LONGEST).into_iter().map(|it| 1u32 << (LONGEST - it));
        assert_eq!(shares.sum::<u32>(), 1 << LONGEST);
    }
}
