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

/// The brightness of a row as linear light, from 0 at the black level to 65535.
#[inline(always)]
pub(super) fn linearise(luma: &[u8], black_level: f32, light: &mut [u16]) {
    let black = (black_level * 255.0).ceil() as u8;
    let gain = u16::MAX / u16::from(u8::MAX - black);
    for (light, &luma) in light.iter_mut().zip(luma) {
        let tone = u16::from(luma.saturating_sub(black)) * gain;
        *light = scale(tone, tone);
    }
}

/// The glow of the blurred picture, on the scale of [`FULL_LIGHT`].
#[inline(always)]
fn ground(soft: u16, black_level: u16, glow: u16) -> u16 {
    scale(soft.saturating_sub(black_level), glow)
}

/// Adds the glow of the blurred picture as linear light, with a full glow as bright as a body.
#[inline(always)]
pub(super) fn add_ground(soft: &[u16], black_level: u16, glow: &[u16], light: &mut [u16]) {
    for ((light, &soft), &glow) in light.iter_mut().zip(soft).zip(glow) {
        let ground = ground(soft, black_level, glow);
        *light = light.saturating_add(scale(ground << 2, ground << 3));
    }
}

/// What is known of each pixel of a row in the flat palette. Any may have slack at its end.
pub(super) struct FlatRow<'a> {
    /// The blurred brightness of the picture.
    pub(super) soft: &'a [u16],
    /// The factor that turns `soft` above the black level into the light of the glow.
    pub(super) glow: &'a [u16],
    /// Any other light behind the characters.
    pub(super) behind: Option<&'a [u16]>,
    /// How much of the pixel its character covers.
    pub(super) coverage: &'a [u8],
    /// The red, green and blue light of that character.
    pub(super) tint: [&'a [u16]; 3],
}

impl FlatRow<'_> {
    /// Adds each lit character to the glow behind it.
    #[inline(always)]
    pub(super) fn ink(&self, black_level: u16, colour: Rgb, out: &mut [Rgb]) {
        match self.behind.map(|behind| &behind[..out.len()]) {
            Some(behind) => self.ink_over(|x| behind[x], black_level, colour, out),
            None => self.ink_over(|_| 0, black_level, colour, out),
        }
    }

    #[inline(always)]
    fn ink_over(
        &self,
        behind: impl Fn(usize) -> u16,
        black_level: u16,
        colour: Rgb,
        out: &mut [Rgb],
    ) {
        let width = out.len();
        let (soft, glow) = (&self.soft[..width], &self.glow[..width]);
        let coverage = &self.coverage[..width];
        let [red, green, blue] =
            [&self.tint[0][..width], &self.tint[1][..width], &self.tint[2][..width]];
        let colour = colour.map(factor);
        for x in 0..width {
            let ground = ground(soft[x], black_level, glow[x]) + behind(x);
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
pub(super) fn mix(from: u8, to: u8, weight: u16) -> u8 {
    ((u16::from(from) * (256 - weight) + u16::from(to) * weight + 128) >> 8) as u8
}

#[inline(always)]
pub(super) fn weight_of(amount: f32) -> u16 {
    (amount * 256.0).round() as u16
}

/// Writes a message over dimmed rain, wherever its cells have any light.
#[inline(always)]
pub(super) fn letter(coverage: &[u8], light: &[u16], colour: Rgb, rain: &mut [Rgb]) {
    let written = rain.iter_mut().zip(coverage).zip(light).filter(|&(_, &light)| light > 0);
    for ((pixel, &covered), _) in written {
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

/// Adds what the weights leave of the picture. The rain is dark where it has not come yet.
#[inline(always)]
pub(super) fn dissolve(original: impl Iterator<Item = Rgb>, weights: &[u16], rain: &mut [Rgb]) {
    for ((pixel, original), &weight) in rain.iter_mut().zip(original).zip(weights) {
        for (level, original) in pixel.iter_mut().zip(original) {
            *level = level.saturating_add(mix(original, 0, weight));
        }
    }
}

/// Fades with each side weighted by its alpha, so that a hidden colour never shows as a fringe.
#[inline(always)]
pub(super) fn fade_with_alpha(
    original: &[[u8; 4]],
    (rain, cell_alpha): (&[Rgb], &[u8]),
    weights: &[u16],
    out: &mut [[u8; 4]],
) {
    let width = out.len();
    let (original, rain, cell_alpha) = (&original[..width], &rain[..width], &cell_alpha[..width]);
    let weights = &weights[..width];
    for x in 0..width {
        let ([red, green, blue, alpha], weight) = (original[x], weights[x]);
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
