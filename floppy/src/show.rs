//! All that the boot code loads into chip RAM. `boot.s` names the same fields.

use std::time::Duration;

use iff_ilbm::cycling::{Cycle, Timetable};
use ocs::Instruction;

use crate::error::Misfit;
use crate::paints::{Origin, Paints};
use crate::screen::Screen;

const FRAME: Duration = Duration::from_millis(20);
const HEADER_BYTES: usize = 22;
/// Seven longs, which the range's palette follows.
const RANGE_BYTES: usize = 28;
/// Well within what any Kickstart leaves of 512 KB.
const MAX_BYTES: usize = 300 * 1024;
/// The colours that a 68000 can work out in a frame while bitplanes take their share of chip RAM.
const LORES_WORK: usize = 640;
const HIRES_WORK: usize = 320;
/// Moving a range on takes as long as so many colours.
const RANGE_WORK: usize = 4;
/// Two fractions of a phase must add up within a long.
const FRACTION_BITS: u32 = 31;

/// The header, the palette and the ranges; then the tables, copper lists and bitmap that they name.
pub fn lay_out(
    screen: &Screen,
    paints: &Paints,
    copper_lists: &[Vec<Instruction>],
    start: u64,
) -> Result<Vec<u8>, Misfit> {
    let palette = words(paints.palette().iter().map(|colour| colour.value()));
    let (colours, ranges) = (palette.len() / 2, paints.cycles.len());
    let most_work = if screen.resolution.hires { HIRES_WORK } else { LORES_WORK };
    if ranges * (colours + RANGE_WORK) > most_work {
        return Err(Misfit::Ranges(ranges));
    }
    let front_bytes = HEADER_BYTES + palette.len() + ranges * (RANGE_BYTES + palette.len());
    let mut show = Show(vec![0; front_bytes]);

    let mut front = Vec::new();
    let lists: Vec<_> = (copper_lists.iter())
        .map(|list| show.add(list.iter().flat_map(|step| step.to_bytes())))
        .collect();
    let bitmap = show.add(screen.bitmap.iter().copied());
    for field in [0, screen.fields() - 1] {
        front.extend(longs([lists[field], bitmap + (field * screen.line_bytes()) as u32]));
    }
    front.extend(words([screen.row_bytes(), colours - 1, ranges].map(|count| count as u16)));
    front.extend(&palette);
    for cycle in &paints.cycles {
        front.extend(longs(show.add_range(cycle, paints, start)));
        front.extend(&palette);
    }
    show.0[..front_bytes].copy_from_slice(&front);
    if show.0.len() > MAX_BYTES { Err(Misfit::Ranges(ranges)) } else { Ok(show.0) }
}

struct Show(Vec<u8>);

impl Show {
    /// Appends some bytes, and gives their place.
    fn add(&mut self, bytes: impl IntoIterator<Item = u8>) -> u32 {
        let place = self.0.len() as u32;
        self.0.extend(bytes);
        place
    }

    /// Appends a cycle's recipes and its table of them, and gives the range's seven longs.
    fn add_range(&mut self, cycle: &Cycle, paints: &Paints, start: u64) -> [u32; 7] {
        let word = |origin| match origin {
            Origin::Slot(slot) => !(2 * slot as u16),
            Origin::Colour(colour) => colour.value(),
        };
        let recipes: Vec<_> = (paints.recipes(cycle).into_iter())
            .map(|recipe| self.add(words(recipe.into_iter().map(word))))
            .collect();
        let Timetable { shifts, phases, frames } = cycle.timetable(FRAME);
        let table = self.add(longs(shifts.iter().map(|&shift| recipes[usize::from(shift)])));

        let turn = shifts.len() as u128;
        // Only a rate with a very long fraction loses bits, and then under a step in a year.
        let excess = (frames.ilog2() + 1).saturating_sub(FRACTION_BITS);
        let split =
            |parts: u128| [((parts % frames) >> excess) as u32, 4 * (parts / frames % turn) as u32];
        let [part, stride] = split(phases);
        let [rest, phase] = split((phases % (frames * turn)).wrapping_mul(start.into()));
        [rest, phase, part, (frames >> excess) as u32, stride, 4 * turn as u32, table]
    }
}

fn words(values: impl IntoIterator<Item = u16>) -> Vec<u8> {
    values.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn longs(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}
