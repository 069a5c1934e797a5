//! The loops over the pixels of a row. They work in 16 bits and are shaped so that the compiler
//! vectorises them for whichever instruction set they are inlined into.

use planar::Rgb;

use crate::light::{factor, rounded, scale};

/// Light is counted in sixteenths of a level of an 8-bit channel.
const FRACTION_BITS: u32 = 4;
/// The light that fills a channel.
pub(super) const FULL_LIGHT: f32 = (255 << FRACTION_BITS) as f32;
/// The rain behind a message is divided by this.
const DIMMING_BEHIND_TEXT: u8 = 4;

/// What is known of each pixel of a row. All but `soft` have slack at their end.
pub(super) struct Row {
    /// The blurred brightness of the picture.
    pub(super) soft: Vec<u16>,
    /// The factor that turns `soft` above the black level into the light of the glow.
    pub(super) glow: Vec<u16>,
    /// How much of the pixel its character covers.
    pub(super) coverage: Vec<u8>,
    /// The red, green and blue light of that character.
    pub(super) light: [Vec<u16>; 3],
}

impl Row {
    pub(super) fn new(width: usize, slack: usize) -> Self {
        Self {
            soft: vec![0; width],
            glow: vec![0; width + slack],
            coverage: vec![0; width + slack],
            light: std::array::from_fn(|_| vec![0; width + slack]),
        }
    }

    /// Adds each lit character to the glow behind it.
    #[inline(always)]
    pub(super) fn ink(&self, black_level: u16, colour: Rgb, out: &mut [Rgb]) {
        let width = out.len();
        let (soft, glow) = (&self.soft[..width], &self.glow[..width]);
        let coverage = &self.coverage[..width];
        let [red, green, blue] = self.light.each_ref().map(|light| &light[..width]);
        let colour = colour.map(factor);
        for x in 0..width {
            let ground = scale(soft[x].saturating_sub(black_level), glow[x]);
            let covered = factor(coverage[x]);
            let level = |colour: u16, light: u16| {
                let total = scale(ground, colour) + scale(covered, light);
                ((total + (1 << FRACTION_BITS) / 2) >> FRACTION_BITS).min(255) as u8
            };
            out[x] =
                [level(colour[0], red[x]), level(colour[1], green[x]), level(colour[2], blue[x])];
        }
    }
}

/// From `from` at weight 0 to `to` at weight 256.
#[inline(always)]
fn mix(from: u8, to: u8, weight: u16) -> u8 {
    ((u16::from(from) * (256 - weight) + u16::from(to) * weight + 128) >> 8) as u8
}

fn weight_of(amount: f32) -> u16 {
    (amount * 256.0).round() as u16
}

/// Writes a message over dimmed rain.
#[inline(always)]
pub(super) fn letter(coverage: &[u8], colour: Rgb, rain: &mut [Rgb]) {
    for (pixel, &covered) in rain.iter_mut().zip(coverage) {
        for (level, ink) in pixel.iter_mut().zip(colour) {
            *level = mix(*level / DIMMING_BEHIND_TEXT, ink, covered.into());
        }
    }
}

/// Fades from an opaque picture to the rain.
#[inline(always)]
pub(super) fn fade_from_rgb(original: &[u8], amount: f32, rain: &mut [u8]) {
    let weight = weight_of(amount);
    for (level, &original) in rain.iter_mut().zip(original) {
        *level = mix(original, *level, weight);
    }
}

/// Fades from a grey picture to the rain, or from black where `original` has no pixels.
#[inline(always)]
pub(super) fn fade_from_grey(original: &[u8], amount: f32, rain: &mut [Rgb]) {
    let weight = weight_of(amount);
    for (x, pixel) in rain.iter_mut().enumerate() {
        let grey = original.get(x).copied().unwrap_or(0);
        *pixel = pixel.map(|level| mix(grey, level, weight));
    }
}

/// Fades with each side weighted by its alpha, so that a hidden colour never shows as a fringe.
#[inline(always)]
pub(super) fn fade_with_alpha(
    original: &[[u8; 4]],
    (rain, cell_alpha): (&[Rgb], &[u8]),
    amount: f32,
    out: &mut [[u8; 4]],
) {
    let width = out.len();
    let (original, rain, cell_alpha) = (&original[..width], &rain[..width], &cell_alpha[..width]);
    let weight = weight_of(amount);
    for x in 0..width {
        let [red, green, blue, alpha] = original[x];
        let rain_alpha = u16::from(cell_alpha[x]) * weight;
        let total = u16::from(alpha) * (256 - weight) + rain_alpha;
        let share = rounded(256.0 * f32::from(rain_alpha) / f32::from(total.max(1)));
        out[x] = [
            mix(red, rain[x][0], share),
            mix(green, rain[x][1], share),
            mix(blue, rain[x][2], share),
            mix(alpha, cell_alpha[x], weight),
        ];
    }
}
