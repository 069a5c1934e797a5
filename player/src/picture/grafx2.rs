//! Cycling ranges as GrafX2 stores them in a PNG or a GIF: each is the last six bytes of a `CRNG`.

use iff_ilbm::cycling::{Cell, Cycle, Direction};
use iff_ilbm::{ColourMode, ColourRange, Crng, Picture};

use super::MAX_RANGES_READ;

pub const PNG_CHUNK: [u8; 4] = *b"crNg";
/// The identifier and the authentication code of the application extension.
pub const GIF_NAME: &[u8] = b"CRNG\0\0\0\x001.0";
/// GrafX2 has room for no more.
const MAX_RANGES: usize = 16;
const ACTIVE: u8 = 1;
const REVERSE: u8 = 2;
const HALF_BRITE: u8 = 32;

pub fn parse(data: &[u8]) -> Vec<ColourRange> {
    let range = |&[rate @ .., _, flags, one, other]: &[u8; 6]| {
        ColourRange::Crng(Crng {
            low: one.min(other),
            high: one.max(other),
            rate: u16::from_be_bytes(rate),
            active: flags & ACTIVE != 0,
            reverse: flags & REVERSE != 0,
        })
    };
    data.as_chunks().0.iter().take(MAX_RANGES_READ).map(range).collect()
}

/// A picture's ranges, for a file with its palette.
pub struct Stored {
    pub data: Vec<u8>,
    /// Whether every range that has a rate is among them.
    pub is_complete: bool,
}

pub fn store(picture: &Picture) -> Stored {
    let active = picture.active_ranges().map(|(_, cycle)| as_crng(&cycle, true));
    let idle = picture.idle_ranges().filter_map(|(_, cycle)| Some(as_crng(&cycle?, false)));
    let mut wanted: Vec<_> = active.chain(idle).collect();
    // Half-bright colours become entries of their own, which must move with their twins.
    if picture.colour_mode() == ColourMode::ExtraHalfBrite {
        let twin =
            |own: Crng| Crng { low: own.low + HALF_BRITE, high: own.high + HALF_BRITE, ..own };
        wanted = wanted.into_iter().flat_map(|own| [own, own.map(twin)]).collect();
    }
    let is_complete = wanted.len() <= MAX_RANGES && !wanted.contains(&None);
    let without_rate = picture.idle_ranges().filter_map(|idle| match idle {
        (&ColourRange::Crng(range), None) => Some(Crng { active: false, ..range }),
        _ => None,
    });
    let record = |Crng { low, high, rate, active, reverse }| {
        let [fast, slow] = rate.to_be_bytes();
        [fast, slow, 0, u8::from(active) * ACTIVE + u8::from(reverse) * REVERSE, low, high]
    };
    let ranges = wanted.into_iter().flatten().chain(without_rate);
    Stored { data: ranges.take(MAX_RANGES).flat_map(record).collect(), is_complete }
}

/// `None` unless the cycle is a plain run of registers, at a rate that can be stored.
fn as_crng(cycle: &Cycle, active: bool) -> Option<Crng> {
    let (low, high) = (cycle.registers().next()?, cycle.registers().last()?);
    let is_plain = cycle.cells().iter().copied().eq((low..=high).map(Cell::Register));
    let range = Crng {
        active,
        reverse: cycle.direction() == Direction::Down,
        ..Crng::new(low, high, cycle.rate().steps_per_second())
    };
    (is_plain && range.rate > 0).then_some(range)
}
