//! Rainbows: a table of values for one colour, of which the copper sets one on each line.

use std::ops::Range;

use crate::palette::RGB_BITS;
use crate::scanner::Scanner;

pub const RAINBOWS: usize = 4;
/// No rainbow starts on the lines from 0 to this one.
const FIRST_LINE: i16 = 28;

#[derive(Clone, Debug)]
pub struct Rainbow {
    /// The index of the colour that it changes, below 256. Past 31, it counts on through the
    /// chipset's registers, and round to the first.
    pub colour: usize,
    /// Never empty.
    table: Vec<u16>,
    /// The entry on its first line.
    base: usize,
    /// The entry that was last asked for, which may be outside the table.
    asked_base: i16,
    top: i16,
    height: i16,
}

impl Rainbow {
    /// A rainbow that is not yet shown. `scripts` say how red, green and blue move away from
    /// `start`; it is `None` if one of them is malformed.
    pub fn new(colour: usize, length: usize, scripts: [&[u8]; 3], start: u16) -> Option<Self> {
        let mut table = vec![0; length.max(1)];
        for (script, shift) in scripts.into_iter().zip([8, 4, 0]) {
            let ramps = parse_script(script)?;
            for (entry, level) in table.iter_mut().zip(levels(&ramps, start >> shift)) {
                *entry |= level << shift;
            }
        }
        Some(Self { colour, table, base: 0, asked_base: 0, top: 0, height: 0 })
    }

    /// Changes what is given of the first entry, the top line and the height. An entry outside
    /// the table is ignored.
    pub fn place(&mut self, base: Option<i32>, top: Option<i32>, height: Option<i32>) {
        self.asked_base = base.map_or(self.asked_base, |base| base as i16);
        let base = base.map(|base| usize::from(base as u16));
        self.base = base.filter(|&base| base < self.table.len()).unwrap_or(self.base);
        self.top = top.map_or(self.top, |top| top as i16);
        self.height = height.map_or(self.height, |height| height as i16);
    }

    /// What [`place`](Self::place) was last given.
    pub fn placement(&self) -> [i16; 3] {
        [self.asked_base, self.top, self.height]
    }

    pub fn entry(&self, index: usize) -> Option<u16> {
        self.table.get(index).copied()
    }

    pub fn set_entry(&mut self, index: usize, rgb: u16) -> Option<()> {
        self.table.get_mut(index).map(|entry| *entry = rgb & RGB_BITS)
    }

    pub(super) fn lines(&self) -> Range<i32> {
        let top = i32::from(if self.top < 0 { self.top } else { self.top.max(FIRST_LINE) });
        top..top + i32::from(self.height)
    }

    /// The value for one of its [`lines`](Self::lines).
    pub(super) fn value_on(&self, line: i32) -> u16 {
        let below_top = line.abs_diff(self.lines().start) as usize;
        self.table[(self.base + below_top) % self.table.len()]
    }
}

/// `(lines,step,count)`: every `lines` lines add `step`, `count` times or, for 0, for ever.
#[derive(Clone, Copy, Debug)]
struct Ramp {
    lines: usize,
    step: u16,
    count: usize,
}

/// As in AMAL, spaces and lower-case letters do not count.
fn parse_script(script: &[u8]) -> Option<Vec<Ramp>> {
    let (mut scanner, mut ramps) = (Scanner::new(script), Vec::new());
    while scanner.peek().is_some() {
        let [lines, step, count] = scanner.group().ok()?;
        ramps.push(Ramp {
            lines: usize::try_from(lines).ok().filter(|&lines| lines > 0)?,
            step: step as u16,
            count: count.try_into().ok()?,
        });
    }
    Some(ramps)
}

/// The endless values of one component, which wraps at 16.
fn levels(ramps: &[Ramp], start: u16) -> impl Iterator<Item = u16> {
    let steps = ramps.iter().cycle().flat_map(|ramp| {
        let one_step = std::iter::repeat_n(0, ramp.lines - 1).chain([ramp.step]);
        let count = if ramp.count == 0 { usize::MAX } else { ramp.count };
        std::iter::repeat_n(one_step, count).flatten()
    });
    let steps = [start].into_iter().chain(steps).chain(std::iter::repeat(0));
    steps.scan(0, |level: &mut u16, step| {
        *level = level.wrapping_add(step) & 0xF;
        Some(*level)
    })
}
