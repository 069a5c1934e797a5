//! Ed Ross's Data Compression, a quick packer with no header.
//!
//! Sixteen items follow each big-endian word of flags, whose top bit is for the first. An item with
//! a clear flag is a plain byte. Any other begins with a byte whose halves are a kind and `n`:
//!
//! | Kind | Then | Meaning |
//! |---|---|---|
//! | 0 | `byte` | `n` + 3 of that byte |
//! | 1 | `m`, `byte` | `n` + 16`m` + 19 of it |
//! | 2 | `m`, `count` | `count` + 16 bytes, from `n` + 16`m` + 3 back |
//! | 3 to 15 | `m` | as many bytes as the kind says, from the same distance |

use std::ops::RangeInclusive;

use crate::LONGEST_DATA;

const ITEMS_IN_A_GROUP: usize = 16;
const SHORTEST: usize = 3;
const LONG_RUNS: RangeInclusive<usize> = 19..=19 + 0xFFF;
const LONG_COPIES: RangeInclusive<usize> = 16..=16 + 0xFF;
const DISTANCES: RangeInclusive<usize> = SHORTEST..=SHORTEST + 0xFFF;
const HASH_BITS: u32 = 12;

/// The packed form of `data`, which may be the longer.
pub fn pack(data: &[u8]) -> Vec<u8> {
    let mut last_seen = vec![0; 1 << HASH_BITS];
    let (mut packed, mut at) = (Vec::new(), 0);
    while at < data.len() {
        let (group, mut flags) = (packed.len(), 0u16);
        packed.extend([0, 0]);
        for item in (0..ITEMS_IN_A_GROUP).rev() {
            if let Some(length) = put_repeat(&mut packed, data, at, &mut last_seen) {
                (at, flags) = (at + length, flags | 1 << item);
            } else if let Some(&byte) = data.get(at) {
                packed.push(byte);
                at += 1;
            }
        }
        packed[group..group + 2].copy_from_slice(&flags.to_be_bytes());
    }
    packed
}

/// Writes a run or a copy, if one begins at `at`, and gives its length.
fn put_repeat(
    packed: &mut Vec<u8>,
    data: &[u8],
    at: usize,
    last_seen: &mut [usize],
) -> Option<usize> {
    let mut put = |kind: usize, number: usize, last: Option<u8>| {
        packed.extend([(kind << 4 | number & 15) as u8]);
        packed.extend((kind > 0).then_some((number >> 4) as u8).into_iter().chain(last));
    };
    let rest = &data[at..];
    let &[byte, second, third] = rest.first_chunk()?;
    let run = rest.iter().take(*LONG_RUNS.end()).take_while(|&&next| next == byte).count();
    if run >= SHORTEST {
        match run.checked_sub(*LONG_RUNS.start()) {
            Some(more) => put(1, more, Some(byte)),
            None => put(0, run - SHORTEST, Some(byte)),
        }
        return Some(run);
    }
    let hash = u32::from_be_bytes([0, byte, second, third]).wrapping_mul(0x9E37_79B1);
    let from = std::mem::replace(&mut last_seen[(hash >> (32 - HASH_BITS)) as usize], at);
    let pairs = data[from..at].iter().zip(rest).take(*LONG_COPIES.end());
    let length = pairs.take_while(|(earlier, next)| earlier == next).count();
    (length >= SHORTEST && DISTANCES.contains(&(at - from))).then(|| {
        match length.checked_sub(*LONG_COPIES.start()) {
            Some(more) => put(2, at - from - SHORTEST, Some(more as u8)),
            None => put(length, at - from - SHORTEST, None),
        }
        length
    })
}

/// The data, unless `packed` is damaged or holds over 16 MB.
pub fn unpack(mut packed: &[u8]) -> Option<Vec<u8>> {
    let mut data = Vec::new();
    while let Some((&flags, rest)) = packed.split_first_chunk() {
        packed = rest;
        for item in (0..ITEMS_IN_A_GROUP).rev() {
            match packed.split_off_first() {
                Some(&byte) if u16::from_be_bytes(flags) >> item & 1 == 0 => data.push(byte),
                Some(&first) => expand(first, &mut packed, &mut data)?,
                None => break,
            }
        }
        if data.len() > LONGEST_DATA {
            return None;
        }
    }
    Some(data)
}

fn expand(first: u8, packed: &mut &[u8], data: &mut Vec<u8>) -> Option<()> {
    let mut next = || packed.split_off_first().map(|&byte| usize::from(byte));
    let (kind, low) = (usize::from(first >> 4), usize::from(first & 15));
    let number = if kind == 0 { low } else { low + (next()? << 4) };
    if kind < 2 {
        let length = number + if kind == 0 { SHORTEST } else { *LONG_RUNS.start() };
        data.resize(data.len() + length, next()? as u8);
    } else {
        let length = if kind == 2 { next()? + LONG_COPIES.start() } else { kind };
        let from = data.len().checked_sub(number + SHORTEST)?;
        (from..from + length).for_each(|at| data.push(data[at]));
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_item_has_its_bytes() {
        let text = b"the quick brown fox";
        let data = [&[7; 4][..], &[9; 40], text, text, b"!the"].concat();
        let packed = [
            &[0xC0, 0x00, 0x01, 7, 0x15, 0x01, 9][..],
            &text[..14],
            &[0x05, 0x00],
            &text[14..],
            &[0x20, 0x01, 3, b'!', 0x31, 0x01],
        ];
        assert_eq!(pack(&data), packed.concat());
        assert_eq!(unpack(&packed.concat()), Some(data));
    }

    #[test]
    fn long_and_far_repeats_come_back() {
        let noise = (0..5000u32).map(|n| (n.wrapping_mul(n).wrapping_mul(0x9E37_79B1) >> 24) as u8);
        let noise: Vec<_> = noise.collect();
        let data = [&noise[..], &[0; 9000], &noise[..4098], &noise, &noise[4000..]].concat();
        for length in (0..40).chain([data.len()]) {
            assert_eq!(unpack(&pack(&data[..length])).unwrap(), data[..length]);
        }
    }

    #[test]
    fn damage_is_refused() {
        assert_eq!(unpack(&[0x80, 0, 0x30, 0]), None);
        assert_eq!(unpack(&[0x80, 0, 0x10]), None);
        assert_eq!(
            unpack(&[&[0xFF; 2][..], &[0x1F, 0xFF, 0].repeat(16)].concat().repeat(300)),
            None
        );
    }
}
