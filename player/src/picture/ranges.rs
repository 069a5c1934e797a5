//! Cycling ranges that the user gives.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use iff_ilbm::cycling::{Cell, Cycle, Cycling, Direction, Rate};
use iff_ilbm::{ColourRange, Crng, Picture};

/// Just under the fastest that a CRNG chunk's signed rate holds.
pub(crate) const MAX_STEPS_PER_SECOND: f64 = 119.0;
pub(crate) const MIN_STEPS_PER_SECOND: f64 = 0.01;
/// The steps a second of a range with no rate, once the user starts it.
const STAND_IN_STEPS: u32 = 10;
/// Rates count the steps in this time, so six decimals are exact.
const RATE_SPAN: Duration = Duration::from_secs(1_000_000);

/// A range that does not suit the picture.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum BadRange {
    #[error("--cycle {low}-{high}: the picture has only colours 0-{last}")]
    PastPalette { low: u8, high: u8, last: usize },
    #[error("--cycle needs a picture with a palette; `copperfall convert` can make one")]
    NoPalette,
}

/// Ranges to add to a picture.
#[derive(Clone, Debug, Default)]
pub struct Given(pub Vec<Range>);

impl Given {
    /// The picture's own cycling, with these ranges in place of those that they overlap.
    pub fn cycling(&self, picture: &Picture) -> Result<Cycling, BadRange> {
        self.check(picture)?;
        let own = picture.cycling().cycles.into_iter();
        let given = self.0.iter().filter_map(Range::cycle);
        Ok(own.filter(|own| !self.overlap(own)).chain(given).collect())
    }

    /// The picture's switched-off ranges, but for those that these replace. Paint programs pad their
    /// files with ranges that have no rate, so those count only where there are no others.
    pub fn idle(&self, picture: &Picture) -> Vec<Cycle> {
        let mut idle: Vec<_> = picture.idle_ranges().filter_map(|(_, cycle)| cycle).collect();
        if idle.is_empty() && picture.active_ranges().next().is_none() {
            idle.extend(picture.idle_ranges().filter_map(|(range, _)| {
                let cells = range.registers().into_iter().map(Cell::Register).collect();
                let rate = Rate::new(STAND_IN_STEPS, Duration::from_secs(1))?;
                Cycle::new(cells, rate, Direction::Up)?.within(picture.cycling_registers())
            }));
        }
        idle.retain(|own| !self.overlap(own));
        idle
    }

    /// The picture's ranges with these in their places, as chunks to store.
    pub fn stored(&self, picture: &Picture) -> Result<Vec<ColourRange>, BadRange> {
        self.check(picture)?;
        let stays = |own: &&ColourRange| !own.cycle().is_some_and(|own| self.overlap(&own));
        let given = (self.0.iter())
            .filter(|range| range.steps_per_second != 0.0)
            .map(|range| Crng::new(range.low, range.high, range.steps_per_second).into());
        // Deluxe Paint reads only the first few ranges, and its files are padded with idle ones.
        let (active, idle): (Vec<_>, Vec<_>) = (picture.ranges.iter().filter(stays).cloned())
            .partition(|own| self.0.is_empty() || own.cycle().is_some());
        Ok(active.into_iter().chain(given).chain(idle).collect())
    }

    fn overlap(&self, cycle: &Cycle) -> bool {
        let is_given = |register| (self.0.iter()).any(|r| (r.low..=r.high).contains(&register));
        cycle.registers().any(is_given)
    }

    fn check(&self, picture: &Picture) -> Result<(), BadRange> {
        let count = picture.cycling_registers();
        let Some(&Range { low, high, .. }) = (self.0.iter()).find(|r| usize::from(r.high) >= count)
        else {
            return Ok(());
        };
        Err(match count.checked_sub(1) {
            Some(last) => BadRange::PastPalette { low, high, last },
            None => BadRange::NoPalette,
        })
    }
}

/// Colours that cycle, written as `1-31@12.5`: the first, the last, and the steps a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    low: u8,
    high: u8,
    steps_per_second: f64,
}

impl Range {
    fn cycle(&self) -> Option<Cycle> {
        let steps = self.steps_per_second.abs() * RATE_SPAN.as_secs_f64();
        let rate = Rate::new(steps.round() as u32, RATE_SPAN)?;
        let direction = Direction::down_if(self.steps_per_second < 0.0);
        Cycle::of_registers(self.low..=self.high, rate, direction)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}@{}", self.low, self.high, self.steps_per_second)
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (colours, rate) = text.split_once('@')?;
            let (low, high) = colours.split_once('-')?;
            Some(Self {
                low: low.trim().parse().ok()?,
                high: high.trim().parse().ok()?,
                steps_per_second: rate.trim().parse().ok()?,
            })
        };
        let range = parse().ok_or("write it as 1-31@12.5, with colours from 0 to 255")?;
        let speed = range.steps_per_second.abs();
        if range.low >= range.high {
            Err("the first colour must be below the last; a negative rate reverses".into())
        } else if speed != 0.0 && !(MIN_STEPS_PER_SECOND..=MAX_STEPS_PER_SECOND).contains(&speed) {
            Err(format!(
                "the rate must be 0, or {MIN_STEPS_PER_SECOND} to {MAX_STEPS_PER_SECOND} steps a second"
            ))
        } else {
            Ok(range)
        }
    }
}

#[cfg(test)]
mod tests {
    use iff_ilbm::Header;

    use super::*;

    #[test]
    fn a_range_with_no_rate_can_be_started_only_if_none_has_a_rate() {
        let mut picture = Picture::blank(Header::new(1, 1, 4)).unwrap();
        let rates = |picture: &Picture| {
            let idle = Given(Vec::new()).idle(picture);
            Vec::from_iter(idle.iter().map(|cycle| cycle.rate().steps_per_second()))
        };
        picture.ranges.push(Crng::new(1, 3, 0.0).into());
        assert_eq!(rates(&picture), [10.0]);
        picture.ranges.push(Crng { active: false, ..Crng::new(4, 6, 15.0) }.into());
        assert_eq!(rates(&picture), [15.0]);
    }
}
