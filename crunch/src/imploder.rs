//! The files of the File Imploder. They can be read, not written.
//!
//! After the signature come the unpacked length and the offset of a trailer. That has the twelve
//! bytes of the stream which the header has displaced, the number of bytes that are copied first,
//! the first bits, and the file's own table of distances. The stream is read backwards, as whole
//! bytes and as bits from the top of a byte, and yields the last byte first.

use crate::LONGEST_DATA;

const MAGIC: &[u8] = b"IMP!";
const HEADER_BYTES: usize = 12;
const TRAILER_BYTES: usize = 46;
/// For each kind of match, the three sizes of the run of plain bytes that follows it: the least
/// length, and the number of bits that add to that.
const RUNS: [[(usize, u8); 3]; 4] = [
    [(0, 1), (2, 2), (6, 4)],
    [(0, 1), (2, 3), (10, 5)],
    [(0, 1), (2, 3), (10, 7)],
    [(0, 1), (2, 4), (18, 14)],
];

/// Whether `file` starts as imploded data does.
pub fn is_packed(file: &[u8]) -> bool {
    file.starts_with(MAGIC)
}

/// The contents of an imploded file, unless it is damaged or they are over 16 MB.
pub fn unpack(file: &[u8]) -> Option<Vec<u8>> {
    let long =
        |bytes: &[u8], at| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let length = long(file, 4).filter(|&length| is_packed(file) && length <= LONGEST_DATA)?;
    let (packed, trailer) = file.split_at_checked(long(file, 8)?)?;
    let trailer: &[u8; TRAILER_BYTES] = trailer.first_chunk()?;
    let mut bytes: Vec<u8> = trailer[..HEADER_BYTES].rchunks(4).flatten().copied().collect();
    bytes.extend(packed.get(HEADER_BYTES..)?);
    let is_padded = trailer[16] & 0x80 == 0;
    bytes.truncate(bytes.len() - usize::from(is_padded));
    // The lowest bit that is set marks the end of the first bits.
    let mut stream = Stream {
        bytes,
        bits: trailer[17],
        count: 7u32.saturating_sub(trailer[17].trailing_zeros()),
    };
    let (bases, widths) = trailer[18..].split_at(16);

    let (mut reversed, mut run) = (Vec::new(), long(trailer, 12)?);
    loop {
        for _ in 0..run {
            reversed.push(stream.bytes.pop()?);
        }
        if reversed.len() >= length {
            reversed.reverse();
            return (reversed.len() == length).then_some(reversed);
        }
        let ones = stream.ones(5)?;
        let count = match ones {
            ..4 => ones + 2,
            4 => 6 + stream.take(3)?,
            _ => usize::from(stream.bytes.pop()?.wrapping_sub(1)) + 1,
        };
        let kind = ones.min(3);
        let (least, width) = RUNS[kind][stream.ones(2)?];
        run = least + stream.take(width)?;
        let entry = 4 * stream.ones(2)? + kind;
        let base = entry.checked_sub(4).map_or(0, |at| u16::from_be_bytes(bases.as_chunks().0[at]));
        let distance = stream.take(widths[entry])?.checked_add(usize::from(base) + 1)?;
        for _ in 0..count {
            reversed.push(reversed[reversed.len().checked_sub(distance)?]);
        }
    }
}

struct Stream {
    bytes: Vec<u8>,
    /// The top `count` of these are yet to be read.
    bits: u8,
    count: u32,
}

impl Stream {
    fn bit(&mut self) -> Option<usize> {
        if self.count == 0 {
            (self.bits, self.count) = (self.bytes.pop()?, u8::BITS);
        }
        let bit = self.bits >> 7;
        (self.bits, self.count) = (self.bits << 1, self.count - 1);
        Some(bit.into())
    }

    fn take(&mut self, width: u8) -> Option<usize> {
        (0..width).try_fold(0, |value, _| Some(value << 1 | self.bit()?))
    }

    /// The number of ones before a zero, or `most` if no zero comes sooner.
    fn ones(&mut self, most: usize) -> Option<usize> {
        let mut ones = 0;
        while ones < most && self.bit()? == 1 {
            ones += 1;
        }
        Some(ones)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twelve plain bytes, a match of four at a distance of two, and no more.
    fn sample() -> Vec<u8> {
        let (lengths, first_bits) = ([0, 0, 0, 16, 0, 0, 0, 12], 0b1100_0011);
        let mut file =
            [MAGIC, &lengths, b"ijklefghabcd", &[0, 0, 0, 12, 0x80, first_bits]].concat();
        file.extend([0; 16].into_iter().chain([1; 12]));
        file
    }

    #[test]
    fn plain_bytes_and_a_match_come_out_from_the_end() {
        // 110 is a match of four; 0 0 is no run; 0 1 is a distance of two.
        assert_eq!(unpack(&sample()).unwrap(), b"abababcdefghijkl");
    }

    #[test]
    fn damage_is_never_a_panic() {
        for at in 0..sample().len() {
            assert_eq!(unpack(&sample()[..at]), None);
            for byte in [0, 1, 0x7F, 0xFF] {
                let mut file = sample();
                file[at] = byte;
                assert!(unpack(&file).is_none_or(|data| data.len() == usize::from(file[7])));
            }
        }
    }
}
