//! From linear light to colour, through a look's palette.

use planar::{PixelFormat, Rgb};

use crate::light::{at_most, rounded};
use crate::look::{Look, Palette};

/// The light of the body of a drop, at which the code has its own colour. There is room for eight
/// times as much.
pub(crate) const BODY: f32 = 8192.0;
/// The root of the light that burns white, in bodies. Shades are even steps of the root, as the eye
/// sees them.
const WHITE: f32 = 1.75;
const SHADES: usize = 256;

/// A shade below the body falls off with this power, which keeps the night between drops black.
const TOE: f32 = 1.35;
/// How much the weaker primaries fade towards the end of a tail, which deepens its colour.
const DEEPENING: f32 = 0.9;

/// Steps across and down of Roberts's R2 sequence, in 16 bits: a dither with no grain or pattern.
const DITHER_STEPS: [u16; 2] = [49471, 37345];

/// The colour of each amount of light.
#[derive(Clone, Debug)]
pub(crate) struct Shades(planar::Palette);

impl Shades {
    pub(crate) fn new(look: &Look) -> Self {
        let shade = |index: usize| colour_of(look, index as f32 * WHITE / (SHADES - 1) as f32);
        Self((0..SHADES).map(shade).collect())
    }

    /// The colour of light that is counted in bodies.
    pub(crate) fn of(&self, light: f32) -> Rgb {
        self.0.get((light.sqrt() * (SHADES - 1) as f32 / WHITE).round() as u8)
    }

    /// Colours row `y` of a frame. The dither stands still, so it costs a video or GIF little.
    #[inline(always)]
    pub(crate) fn paint(&self, light: &[u16], y: usize, indices: &mut [u8], out: &mut [Rgb]) {
        const LAST: f32 = ((SHADES - 1) << u8::BITS) as f32;
        let gain = LAST / (WHITE * BODY.sqrt());
        let mut dither = DITHER_STEPS[1].wrapping_mul(y as u16);
        for (index, &light) in indices.iter_mut().zip(light) {
            let fine = rounded(at_most(f32::from(light).sqrt() * gain, LAST));
            *index = ((fine + (dither >> u8::BITS)) >> u8::BITS) as u8;
            dither = dither.wrapping_add(DITHER_STEPS[0]);
        }
        self.0.look_up(indices, PixelFormat::Rgb24, out.as_flattened_mut());
    }
}

/// The colour that is a share as bright as a drop's body on the screen. At 2 it is a head's.
pub(crate) fn colour_at_level(look: &Look, level: f32) -> Rgb {
    let brightness = match level {
        1.0.. => 1.0 + (level - 1.0) * (WHITE - 1.0),
        _ if look.is_flat() => level,
        _ => libm::powf(level, TOE.recip()),
    };
    colour_of(look, brightness)
}

/// The colour at a brightness: 0 is black, 1 the body of a drop, and more turns towards its head.
fn colour_of(look: &Look, brightness: f32) -> Rgb {
    let heat = ((brightness - 1.0) / (WHITE - 1.0)).max(0.0);
    let body = brightness.min(1.0);
    let levels = match &look.palette {
        Palette::Flat => look.colour.map(|level| blend(level, u8::MAX, heat) * body),
        Palette::Glow => {
            let strongest = f32::from(look.colour.into_iter().fold(1, u8::max));
            look.colour.map(|level| {
                let depth = libm::powf(f32::from(level) / strongest, DEEPENING * (1.0 - body));
                blend(level, u8::MAX, heat) * depth * libm::powf(body, TOE)
            })
        }
        Palette::Colours(colours) => {
            // Black comes before the first colour, and the last but one is the body.
            let place = body * (colours.len() - 1) as f32 + heat;
            let stop = (place as usize).min(colours.len() - 1);
            let from = stop.checked_sub(1).map_or([0; 3], |before| colours[before]);
            let share = libm::powf(place - stop as f32, if stop == 0 { TOE } else { 1.0 });
            [0, 1, 2].map(|at| blend(from[at], colours[stop][at], share))
        }
    };
    levels.map(|level| level.round() as u8)
}

fn blend(from: u8, to: u8, share: f32) -> f32 {
    f32::from(from) + (f32::from(to) - f32::from(from)) * share
}
