//! A picture's brightness after a look's levels: exposed, and with its detail brought out.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::light::{Bloom, Halo, Spread, at_most, factor, rounded};
use crate::look::{Control, Look};
use crate::picture::Picture;

/// The surroundings that a pixel is set off against: from one character to a few.
const SURROUNDINGS: Spread = [0.0, 0.0, 0.3, 0.3, 0.2, 0.2];
/// At full detail, a pixel's difference from its surroundings grows by this share.
const MOST_CONTRAST: f32 = 1.3;
/// The area over which a picture counts as busy or as empty.
const REGION: Spread = [0.0, 0.0, 0.0, 0.3, 0.4, 0.3];
/// The average difference between pixels and their surroundings from which a region is busy.
const BUSY: f32 = 0.085;
/// At full detail, a white and empty region is dimmed by this share. A sky or a wall then shows
/// the rain, and leaves the light to the subject.
const MOST_DIMMING: f32 = 0.38;
const ROWS_PER_TASK: usize = 32;

/// What a look does to a picture's brightness at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Levels {
    automatic: f32,
    black: f32,
    white: f32,
    gamma: f32,
    detail: f32,
}

impl Levels {
    /// `None` if the look takes the picture as it is.
    pub(crate) fn of(look: &Look, seconds: f64) -> Option<Self> {
        let at = |control| look.at(control, seconds);
        let levels = Self {
            automatic: at(Control::Exposure),
            black: at(Control::BlackLevel),
            white: at(Control::WhiteLevel),
            gamma: at(Control::Gamma),
            detail: at(Control::Detail),
        };
        let changes = [levels.automatic, levels.white, levels.gamma, levels.detail];
        (changes != [0.0, 1.0, 1.0, 0.0]).then_some(levels)
    }

    /// The brightness of a picture that has a figure. What lies at or under the black level stays
    /// as it is, so the level means the same before and after.
    pub(crate) fn develop(&self, picture: &Picture) -> Picture {
        let (size, tones) = ([picture.width(), picture.height()], self.tones(picture));
        let read = |y: usize, row: &mut [u16]| {
            for (tone, &luma) in row.iter_mut().zip(picture.luma_row(y)) {
                *tone = tones[usize::from(luma)];
            }
        };
        let read_visible = |y: usize, row: &mut [u16]| {
            read(y, row);
            // What transparency hides must not show in the figure's edge.
            for x in (0..size[0]).filter(|&x| picture.has_alpha() && picture.alpha(x, y) == 0) {
                row[x] = factor(128);
            }
        };
        let (mut surroundings, mut bustle) = (Bloom::default(), Bloom::default());
        surroundings.gather(size, SURROUNDINGS, || (), |(), y, row| read_visible(y, row));
        let prepare = || (Halo::new(&surroundings), vec![0; size[0]]);
        bustle.gather(size, REGION, prepare, |(halo, around), y, row| {
            read_visible(y, row);
            dispatch!(Level::new(), _simd => {
                halo.write(y, around);
                row.iter_mut().zip(&*around).for_each(|(own, &around)| *own = own.abs_diff(around));
            });
        });

        let mut developed = picture.grey_copy();
        developed.fill(|luma| {
            luma.par_chunks_mut(size[0] * ROWS_PER_TASK).enumerate().for_each(|(task, rows)| {
                let mut halos = [&surroundings, &bustle].map(Halo::new);
                let [mut own, mut around, mut busy] = [(); 3].map(|()| vec![0; size[0]]);
                for (y, row) in (task * ROWS_PER_TASK..).zip(rows.chunks_exact_mut(size[0])) {
                    read(y, &mut own);
                    dispatch!(Level::new(), _simd => {
                        halos[0].write(y, &mut around);
                        halos[1].write(y, &mut busy);
                        self.set_off([&own, &around, &busy], row);
                    });
                }
            });
        });
        developed
    }

    /// The tone of each level, from 0 at the black level to 65535 at the white level.
    fn tones(&self, picture: &Picture) -> [u16; 256] {
        let exposure = picture.exposure();
        let between = |value: f32, low: f32, high: f32| {
            ((value - low) / (high - low).max(f32::EPSILON)).clamp(0.0, 1.0)
        };
        let [low, high] = [self.black, self.white].map(|level| exposure.tone(level));
        std::array::from_fn(|level| {
            let brightness = level as f32 / 255.0;
            let manual = between(brightness, self.black, self.white);
            let exposed =
                if low < high { between(exposure.tone(brightness), low, high) } else { manual };
            let tone = manual + (exposed - manual) * self.automatic;
            rounded(libm::powf(tone, self.gamma.recip()) * f32::from(u16::MAX))
        })
    }

    #[inline(always)]
    fn set_off(&self, [tones, surroundings, bustle]: [&[u16]; 3], luma: &mut [u8]) {
        const FULL: f32 = u16::MAX as f32;
        let (black, width) = (self.black * 255.0, luma.len());
        let (contrast, dimming) = (self.detail * MOST_CONTRAST, self.detail * MOST_DIMMING / FULL);
        let (gain, per_bustle) = ((255.0 - black) / FULL, (BUSY * FULL).recip());
        let (tones, surroundings, bustle) =
            (&tones[..width], &surroundings[..width], &bustle[..width]);
        for x in 0..width {
            let (tone, around) = (f32::from(tones[x]), f32::from(surroundings[x]));
            let emptiness = 1.0 - at_most(f32::from(bustle[x]) * per_bustle, 1.0);
            let set_off = -at_most(contrast * (around - tone) - tone, 0.0);
            let dimmed = set_off * (1.0 - dimming * emptiness * around);
            let level = rounded(at_most(black + dimmed * gain, 255.0)) as u8;
            luma[x] = if f32::from(luma[x]) > black { level } else { luma[x] };
        }
    }
}
