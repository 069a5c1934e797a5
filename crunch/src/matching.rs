//! Finds the repeats that both packers write.

const LONGEST_MATCH: usize = 256;
/// The bits of distance for a match of 2, 3, 4 and more bytes. They are Squash's, and fit
/// PowerPacker too.
pub(crate) const DISTANCE_WIDTHS: [u8; 4] = [8, 9, 10, 12];
pub(crate) const SHORTEST_MATCH: usize = 2;
/// The kind of match whose length is written out.
pub(crate) const LONG_MATCH: usize = 3;

/// Bytes that stand as they are, and then a repeat of earlier ones, unless the data ends.
pub(crate) struct Step<'a> {
    pub(crate) literals: &'a [u8],
    pub(crate) repeat: Option<Repeat>,
}

#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    pub(crate) length: usize,
    pub(crate) distance: usize,
}

impl Repeat {
    pub(crate) fn kind(self) -> usize {
        (self.length - SHORTEST_MATCH).min(LONG_MATCH)
    }
}

/// Greedy matching against the last place at which each pair of bytes was seen.
pub(crate) fn steps(data: &[u8]) -> Vec<Step<'_>> {
    let mut last_seen = vec![None; 1 << u16::BITS];
    let (mut steps, mut covered) = (Vec::new(), 0);
    for (at, &pair) in data.array_windows().enumerate() {
        let earlier = last_seen[usize::from(u16::from_be_bytes(pair))].replace(at);
        let Some(earlier) = earlier.filter(|_| at >= covered) else {
            continue;
        };
        let same = data[at..].iter().zip(&data[earlier..]).take_while(|(a, b)| a == b);
        let repeat = Repeat { length: same.take(LONGEST_MATCH).count(), distance: at - earlier };
        if repeat.distance < 1 << DISTANCE_WIDTHS[repeat.kind()] {
            steps.push(Step { literals: &data[covered..at], repeat: Some(repeat) });
            covered = at + repeat.length;
        }
    }
    steps.push(Step { literals: &data[covered..], repeat: None });
    steps
}

pub(crate) fn reversed(data: &[u8]) -> Vec<u8> {
    data.iter().rev().copied().collect()
}
