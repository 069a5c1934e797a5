//! PowerPacker (`PP20`), a wrapper that Amiga users put around any kind of file.

use std::borrow::Cow;

use crate::LONGEST_DATA;
use crate::bits::{Bits, LONG_BITS};
use crate::matching::{LONG_MATCH, SHORTEST_MATCH, Step, reversed, steps};

const MAGIC: &[u8] = b"PP20";
const ENCRYPTED_MAGIC: &[u8] = b"PX20";
/// A long match may have an offset of this many bits in place of the file's widest.
const SHORT_OFFSET_BITS: u8 = 7;
const WIDEST_FIELD: u8 = 32;

/// What we write for each kind of match.
const OFFSET_WIDTHS: [u8; 4] = [9, 10, 12, 13];
/// The signature and the widths, which stand before the stream.
pub const HEADER_BYTES: usize = MAGIC.len() + OFFSET_WIDTHS.len();

/// Why a crunched file cannot be unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Error {
    #[error("the PowerPacker data is damaged")]
    Damaged,
    #[error("the PowerPacker data is encrypted")]
    Encrypted,
}

/// Whether `file` starts as PowerPacker data does.
pub fn is_packed(file: &[u8]) -> bool {
    file.starts_with(MAGIC) || file.starts_with(ENCRYPTED_MAGIC)
}

/// The contents of a crunched file, at most 16 MB. Any other file is returned as it is.
pub fn unpack(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    match file.strip_prefix(MAGIC) {
        Some(packed) => decrunch(packed).map(Cow::Owned).ok_or(Error::Damaged),
        None if is_packed(file) => Err(Error::Encrypted),
        None => Ok(Cow::Borrowed(file)),
    }
}

/// The crunched file for `data`, unless that is over 16 MB.
pub fn pack(data: &[u8]) -> Option<Vec<u8>> {
    (data.len() <= LONGEST_DATA).then(|| [MAGIC, &OFFSET_WIDTHS, &crunch(data)].concat())
}

fn crunch(data: &[u8]) -> Vec<u8> {
    let mut bits = Bits::default();
    for Step { literals, repeat } in steps(&reversed(data)) {
        bits.put(literals.is_empty().into(), 1);
        if let Some(more) = literals.len().checked_sub(1) {
            bits.put_sum(more, 2);
            bits.put_bytes(literals);
        }
        if let Some(repeat) = repeat {
            let is_long = repeat.kind() == LONG_MATCH;
            bits.put(repeat.kind(), 2);
            if is_long {
                // Its distance has the full width.
                bits.put(1, 1);
            }
            bits.put(repeat.distance - 1, OFFSET_WIDTHS[repeat.kind()]);
            if is_long {
                bits.put_sum(repeat.length - SHORTEST_MATCH - LONG_MATCH, 3);
            }
        }
    }
    let unused = bits.0.len().next_multiple_of(LONG_BITS) - bits.0.len();
    bits.0.splice(..0, vec![false; unused]);
    bits.longs().chain([(data.len() << 8 | unused) as u32]).flat_map(u32::to_be_bytes).collect()
}

/// The stream runs from its end to its start, and yields the last byte first.
fn decrunch(packed: &[u8]) -> Option<Vec<u8>> {
    let (offset_widths, packed) = packed.split_first_chunk::<4>()?;
    let (stream, &[high, middle, low, unused_bits]) = packed.split_last_chunk()?;
    let length = u32::from_be_bytes([0, high, middle, low]) as usize;
    let mut bits = BackwardBits { stream, waiting: 0, count: 0 };
    bits.take(unused_bits)?;

    let mut out = Vec::new();
    while out.len() < length {
        if bits.take(1)? == 0 {
            for _ in 0..=bits.take_sum(2)? {
                out.push(bits.take(8)? as u8);
            }
            if out.len() >= length {
                break;
            }
        }
        let kind = bits.take(2)?;
        let is_long = kind == LONG_MATCH;
        let width =
            if is_long && bits.take(1)? == 0 { SHORT_OFFSET_BITS } else { offset_widths[kind] };
        let from = out.len().checked_sub(bits.take(width)?)?.checked_sub(1)?;
        let count = SHORTEST_MATCH + kind + if is_long { bits.take_sum(3)? } else { 0 };
        for at in from..from + count.min(length - out.len()) {
            out.push(out[at]);
        }
    }
    out.truncate(length);
    out.reverse();
    Some(out)
}

struct BackwardBits<'a> {
    stream: &'a [u8],
    /// The next `count` bits, the first of them highest.
    waiting: u64,
    count: u8,
}

impl BackwardBits<'_> {
    fn take(&mut self, width: u8) -> Option<usize> {
        if width > WIDEST_FIELD {
            return None;
        }
        while self.count < width {
            let byte = self.stream.split_off_last()?;
            self.waiting = self.waiting << 8 | u64::from(byte.reverse_bits());
            self.count += 8;
        }
        self.count -= width;
        Some((self.waiting >> self.count & ((1 << width) - 1)) as usize)
    }

    /// Adds up fields until one is not all ones.
    fn take_sum(&mut self, width: u8) -> Option<usize> {
        let mut sum = 0;
        loop {
            let field = self.take(width)?;
            sum += field;
            if field != (1 << width) - 1 {
                return Some(sum);
            }
        }
    }
}
