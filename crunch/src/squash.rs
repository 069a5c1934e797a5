//! The format of `Squash` in AMOS's Compiler extension.

use crate::LONGEST_DATA;
use crate::bits::{Bits, LONG_BITS};
use crate::matching::{DISTANCE_WIDTHS, LONG_MATCH, Step, reversed, steps};

/// Squash has two codes for bytes that stand as they are, for runs up to these lengths.
const SHORT_RUN: usize = 8;
const LONG_RUN: usize = SHORT_RUN + 256;
/// `Squash` gives up unless it saves this much.
const LEAST_GAIN: usize = 24;

/// `None` if too little would be gained.
pub fn pack(data: &[u8]) -> Option<Vec<u8>> {
    if data.len() > LONGEST_DATA {
        return None;
    }
    let mut bits = Bits::default();
    for Step { literals, repeat } in steps(&reversed(data)) {
        for run in literals.chunks(LONG_RUN) {
            match run.len() {
                ..=SHORT_RUN => bits.put(run.len() - 1, 5),
                _ => bits.put(0b111 << 8 | (run.len() - SHORT_RUN - 1), 11),
            }
            bits.put_bytes(run);
        }
        if let Some(repeat) = repeat {
            match repeat.kind() {
                0 => bits.put(0b01, 2),
                LONG_MATCH => bits.put(0b110 << 8 | (repeat.length - 1), 11),
                kind => bits.put(0b100 | (kind - 1), 3),
            }
            bits.put(repeat.distance, DISTANCE_WIDTHS[repeat.kind()]);
        }
    }
    // The long word that is read first is not full, and has a set bit above those that count.
    bits.0.insert(bits.0.len() % LONG_BITS, true);
    let first = Bits(bits.0.drain(..=(bits.0.len() - 1) % LONG_BITS).collect());
    let mut longs: Vec<_> = bits.longs().chain(first.longs()).collect();
    longs.extend([longs.iter().fold(0, |sum, long| sum ^ long), data.len() as u32]);
    let packed: Vec<_> = longs.into_iter().flat_map(u32::to_be_bytes).collect();
    (packed.len() + LEAST_GAIN < data.len()).then_some(packed)
}

/// `None` if the data is damaged.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut longs = packed.as_rchunks::<4>().1.iter().rev().map(|&long| u32::from_be_bytes(long));
    let length = Some(longs.next()? as usize).filter(|&length| length <= LONGEST_DATA)?;
    if longs.clone().fold(0, |sum, long| sum ^ long) != 0 {
        return None;
    }
    let first = longs.nth(1)?;
    let longs =
        [(first, first.checked_ilog2()?)].into_iter().chain(longs.map(|long| (long, u32::BITS)));
    let mut bits =
        longs.flat_map(|(long, count)| (0..count).map(move |bit| long as usize >> bit & 1));
    let mut take = |width: u8| (0..width).try_fold(0, |value, _| Some(value << 1 | bits.next()?));
    let mut data = Vec::new();
    while data.len() < length {
        let code = if take(1)? == 0 { take(1)? } else { 0b100 | take(2)? };
        let (count, kind) = match code {
            0b00 => (take(3)? + 1, None),
            0b111 => (take(8)? + SHORT_RUN + 1, None),
            0b110 => (take(8)? + 1, Some(LONG_MATCH)),
            0b01 => (2, Some(0)),
            0b100 => (3, Some(1)),
            _ => (4, Some(2)),
        };
        let distance = kind.map(|kind| take(DISTANCE_WIDTHS[kind]));
        for _ in 0..count {
            data.push(match distance {
                Some(distance) => *data.get(data.len().checked_sub(distance?)?)?,
                None => take(8)? as u8,
            });
        }
    }
    (data.len() == length).then(|| reversed(&data))
}
