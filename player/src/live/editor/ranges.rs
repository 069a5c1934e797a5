//! A picture's ranges as they are edited, with their history.

use std::ops::RangeInclusive;

use iff_ilbm::cycling::{Cycle, Cycling, Direction};
use iff_ilbm::{Ccrt, ColourRange, Crng};

use crate::picture::ranges::{MAX_STEPS_PER_SECOND, MIN_STEPS_PER_SECOND};

/// The steps a second of a new range that replaces none.
const FIRST_RATE: f64 = 10.0;
/// The rates that the keys and the wheel go through.
const RATES: [f64; 18] = [
    0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.5, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0,
    60.0,
];
/// A stored rate is within this of the one that was asked for.
const RATE_GRAIN: f64 = 0.005;

#[derive(Clone, Default)]
struct State {
    ranges: Vec<ColourRange>,
    chosen: Option<usize>,
}

pub struct Ranges {
    now: State,
    undone: Vec<State>,
    done: Vec<State>,
    /// How many colours can cycle.
    pub registers: usize,
}

/// A range that has a rate. Paint programs pad their files with others.
pub struct Shown {
    pub cycle: Cycle,
    pub is_on: bool,
    pub is_chosen: bool,
    place: usize,
}

impl Shown {
    /// Negative where colours move to lower numbers.
    pub fn steps_per_second(&self) -> f64 {
        let speed = self.cycle.rate().steps_per_second();
        if self.cycle.direction() == Direction::Down { -speed } else { speed }
    }

    /// Its lowest and highest colour.
    pub fn ends(&self) -> (u8, u8) {
        (self.cycle.registers().min().unwrap_or(0), self.cycle.registers().max().unwrap_or(0))
    }

    fn touches(&self, colours: &RangeInclusive<u8>) -> bool {
        self.cycle.registers().any(|register| colours.contains(&register))
    }
}

impl Ranges {
    pub fn new(ranges: Vec<ColourRange>, registers: usize) -> Self {
        let now = State { ranges, chosen: None };
        Self { now, undone: Vec::new(), done: Vec::new(), registers }
    }

    /// As a file stores them.
    pub fn stored(&self) -> &[ColourRange] {
        &self.now.ranges
    }

    pub fn shown(&self) -> impl Iterator<Item = Shown> {
        self.now.ranges.iter().enumerate().filter_map(|(place, range)| {
            let cycle = range.switched_on().cycle()?.within(self.registers)?;
            let (is_on, is_chosen) = (range.cycle().is_some(), self.now.chosen == Some(place));
            Some(Shown { cycle, is_on, is_chosen, place })
        })
    }

    pub fn cycling(&self) -> Cycling {
        self.shown().filter(|range| range.is_on).map(|range| range.cycle).collect()
    }

    pub fn chosen(&self) -> Option<Shown> {
        self.shown().find(|range| range.is_chosen)
    }

    /// Chooses the next range, of those that have any of `colours`.
    pub fn choose_next(&mut self, colours: RangeInclusive<u8>) {
        let places = self.shown().filter(|range| range.touches(&colours)).map(|range| range.place);
        self.now.chosen = places.min_by_key(|&place| (Some(place) <= self.now.chosen, place));
    }

    /// Makes a range whose colours move from one end to the other. It replaces those that it
    /// overlaps, and takes the rate of the first.
    pub fn add(&mut self, from: u8, to: u8) {
        let colours = from.min(to)..=from.max(to);
        let replaced = Vec::from_iter(self.shown().filter(|range| range.touches(&colours)));
        let speed = replaced.first().map_or(FIRST_RATE, |range| range.steps_per_second().abs());
        let mut ranges = self.now.ranges.clone();
        for range in replaced.iter().rev() {
            ranges.remove(range.place);
        }
        // Deluxe Paint reads only the first few ranges.
        let place = ranges.iter().position(|range| range.cycle().is_none()).unwrap_or(ranges.len());
        let rate = storable(speed).copysign(f64::from(to) - f64::from(from));
        ranges.insert(place, Crng::new(*colours.start(), *colours.end(), rate).into());
        self.adopt(State { ranges, chosen: Some(place) });
    }

    pub fn delete(&mut self) {
        if let Some(Shown { place, .. }) = self.chosen() {
            let mut ranges = self.now.ranges.clone();
            ranges.remove(place);
            self.adopt(State { ranges, chosen: None });
        }
    }

    /// Goes so many of the usual rates faster, or slower.
    pub fn step_rate(&mut self, steps: i32) {
        let next = |speed: f64, _| match steps {
            0.. => RATES.into_iter().find(|&rate| rate > speed + RATE_GRAIN).unwrap_or(speed),
            _ => RATES.into_iter().rfind(|&rate| rate < speed - RATE_GRAIN).unwrap_or(speed),
        };
        if let Some(range) = self.chosen() {
            let (rate, steps) = (range.steps_per_second(), steps.unsigned_abs());
            self.set_rate((0..steps.min(RATES.len() as u32)).fold(rate.abs(), next).copysign(rate));
        }
    }

    /// Sets the steps a second, which are negative towards lower numbers, and starts the range.
    pub fn set_rate(&mut self, rate: f64) {
        self.change(|range, _| {
            let plain = |low, high| Crng::new(low, high, storable(rate.abs()).copysign(rate));
            *range = range.switched_on();
            match range {
                &mut (ColourRange::Crng(Crng { low, high, .. })
                | ColourRange::Ccrt(Ccrt { low, high, .. })) => {
                    *range = plain(low, high).into();
                }
                ColourRange::Drng(own) => {
                    own.rate = plain(0, 0).rate;
                    if rate < 0.0 {
                        reverse(range);
                    }
                }
                ColourRange::Canvas(own) => {
                    own.rate = ColourRange::from(plain(0, 1)).cycle().map(|cycle| cycle.rate());
                    own.direction = Direction::down_if(rate < 0.0);
                }
            }
        });
    }

    pub fn reverse(&mut self) {
        self.change(|range, _| reverse(range));
    }

    pub fn switch(&mut self) {
        self.change(|range, shown| match range {
            _ if !shown.is_on => *range = range.switched_on(),
            ColourRange::Crng(own) => own.active = false,
            ColourRange::Drng(own) => own.active = false,
            ColourRange::Canvas(own) => own.active = false,
            // It would forget its direction.
            ColourRange::Ccrt(own) => {
                let plain = Crng::new(own.low, own.high, shown.steps_per_second());
                *range = Crng { active: false, ..plain }.into();
            }
        });
    }

    /// `false` if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        let earlier = self.done.pop();
        earlier.map(|state| self.undone.push(std::mem::replace(&mut self.now, state))).is_some()
    }

    /// `false` if there is nothing to redo.
    pub fn redo(&mut self) -> bool {
        let later = self.undone.pop();
        later.map(|state| self.done.push(std::mem::replace(&mut self.now, state))).is_some()
    }

    fn change(&mut self, edit: impl FnOnce(&mut ColourRange, &Shown)) {
        if let Some(shown) = self.chosen() {
            let mut state = self.now.clone();
            edit(&mut state.ranges[shown.place], &shown);
            self.adopt(state);
        }
    }

    fn adopt(&mut self, state: State) {
        let before = std::mem::replace(&mut self.now, state);
        if before.ranges != self.now.ranges {
            self.done.push(before);
            self.undone.clear();
        }
    }
}

fn storable(speed: f64) -> f64 {
    speed.clamp(MIN_STEPS_PER_SECOND, MAX_STEPS_PER_SECOND)
}

fn reverse(range: &mut ColourRange) {
    match range {
        ColourRange::Crng(own) => own.reverse ^= true,
        ColourRange::Ccrt(own) => own.direction = if own.direction < 0 { 1 } else { -1 },
        ColourRange::Canvas(own) => {
            own.direction = Direction::down_if(own.direction == Direction::Up)
        }
        // It has no direction, so its cells change ends.
        ColourRange::Drng(own) => {
            let ends = own.low.wrapping_add(own.high);
            let registers = own.registers.iter_mut().map(|(cell, _)| cell);
            for cell in registers.chain(own.colours.iter_mut().map(|(cell, _)| cell)) {
                *cell = ends.wrapping_sub(*cell);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use iff_ilbm::Drng;

    use super::*;

    #[test]
    fn a_new_range_replaces_those_that_it_overlaps_and_goes_before_the_padding() {
        let [old, other, padding] = [(2, 5, 15.0), (9, 12, 30.0), (0, 0, 0.0)]
            .map(|(low, high, rate)| ColourRange::from(Crng::new(low, high, rate)));
        let first = vec![old, other.clone(), padding.clone()];
        let mut ranges = Ranges::new(first.clone(), 16);
        ranges.add(7, 4);
        ranges.step_rate(2);
        assert_eq!(ranges.stored(), [other, Crng::new(4, 7, -25.0).into(), padding]);
        assert!(ranges.undo() && ranges.undo() && !ranges.undo());
        assert_eq!(ranges.stored(), first);
        assert!(ranges.redo());
        assert_eq!(ranges.chosen().unwrap().steps_per_second(), -15.0);
    }

    #[test]
    fn a_range_of_scattered_colours_keeps_them_when_it_is_reversed() {
        let registers = vec![(4, 9), (5, 1), (6, 3)];
        let own = Drng { low: 4, high: 6, rate: 4096, active: true, colours: vec![], registers };
        let mut ranges = Ranges::new(vec![ColourRange::Drng(own)], 16);
        ranges.choose_next(1..=1);
        ranges.set_rate(-30.0);
        let cycle = ranges.chosen().unwrap().cycle;
        assert!(cycle.registers().eq([3, 1, 9]));
        assert_eq!(cycle.rate().steps_per_second(), 30.0);
    }
}
