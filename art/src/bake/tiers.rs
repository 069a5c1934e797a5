//! The colours of a baked picture: two drops that turn, and shades that stand still.

use planar::Rgb12;

use crate::cycling::{Cycle, CyclingPicture};
use crate::grid::Column;
use crate::look::{Control, Look};
use crate::shades::colour_at_level;

/// Frames for each step at speed 1.
const USUAL_PACE: f32 = 4.0;
/// An A500 needs this long to set every colour.
const QUICKEST_PACE: f32 = 3.0;
/// The slowest that stays clear of the CRNG rate which means "off".
const SLOWEST_PACE: f32 = 150.0;
/// The look's own colour, in a register's steps. Twice this is the colour of a head.
const FULL: f32 = 15.0;

/// Which of the two drops.
#[derive(Clone, Copy)]
pub(super) enum Tier {
    Bright,
    Dim,
}

/// The levels of colours 1 to 31.
pub(super) struct Levels {
    /// Each tier from its head to the end of its tail.
    drops: [&'static [u8]; 2],
    /// How many times slower the dim drop falls.
    slowness: u32,
    /// From dark to bright. The last is also for a message.
    still: &'static [u8],
}

/// The drops keep in step, so that one streak can run through light and shade.
pub(super) const PORTRAIT: Levels = Levels {
    drops: [
        &[30, 24, 19, 16, 15, 14, 12, 11, 9, 8, 7, 6],
        &[23, 13, 11, 9, 7, 6, 5, 4, 3, 2, 1, 1],
    ],
    slowness: 1,
    still: &[1, 2, 3, 4, 6, 8, 11],
};

pub(super) const PURE_RAIN: Levels = Levels {
    drops: [
        &[30, 22, 17, 15, 14, 13, 12, 11, 10, 9, 8, 6, 5, 4, 3, 2, 1, 0, 0, 0],
        &[11, 7, 6, 5, 4, 3, 2, 1, 0, 0],
    ],
    slowness: 2,
    still: &[22],
};

pub(super) struct Tiers {
    levels: &'static Levels,
    cycles: [Cycle; 2],
}

impl Tiers {
    pub(super) fn new(levels: &'static Levels, look: &Look) -> Self {
        let pace = USUAL_PACE / look.at(Control::Speed, 0.0);
        let pace = pace.round().clamp(QUICKEST_PACE, SLOWEST_PACE) as u32;
        let [bright, dim] = levels.drops.map(<[u8]>::len);
        let cycles = [
            Cycle { first: 1, length: bright, frames_per_step: pace },
            Cycle { first: 1 + bright, length: dim, frames_per_step: pace * levels.slowness },
        ];
        Self { levels, cycles }
    }

    /// A black picture with these colours and ranges.
    pub(super) fn canvas(&self, look: &Look) -> CyclingPicture {
        let mut palette = [Rgb12::default(); CyclingPicture::COLOURS];
        let levels = self.levels.drops.into_iter().flatten().chain(self.levels.still);
        for (entry, &level) in palette[1..].iter_mut().zip(levels) {
            let colour = colour_at_level(look, f32::from(level) / FULL);
            *entry =
                Rgb12::from_rgb(colour.map(|level| (f32::from(level) / 17.0).round() as u8 * 17));
        }
        CyclingPicture::new(palette, self.cycles.to_vec())
    }

    /// The register for a row of a column that rains.
    pub(super) fn falling(&self, tier: Tier, column: Column, row: usize) -> u8 {
        let cycle = self.cycles[tier as usize];
        cycle.register(column.phase().below(cycle.length), row)
    }

    /// The still register nearest to a share of the brightest one's level.
    pub(super) fn still(&self, share: f32) -> u8 {
        let still = self.levels.still;
        let wanted = share * still.last().copied().map_or(0.0, f32::from);
        let registers = (CyclingPicture::COLOURS - still.len()..).zip(still);
        let miss = |level: u8| (f32::from(level) - wanted).abs();
        let choices = registers.chain([(0, &0)]);
        choices.min_by(|a, b| miss(*a.1).total_cmp(&miss(*b.1))).map_or(0, |(at, _)| at as u8)
    }
}
