//! Brings video's colours into sRGB: HDR, wide gamuts and the studio range.
//!
//! ffmpeg needs the zimg library for HDR, and many builds lack it.

use fearless_simd::{Level, dispatch};
use libm::{exp, pow};
use rayon::prelude::*;

/// ITU-R BT.2408: paper is 203 nits, on a display that reaches 1000.
const WHITE_NITS: f64 = 203.0;
const PEAK_NITS: f64 = 1000.0;
/// Up to this share of white, light is shown as it is. The rest of the range holds the highlights.
const KNEE: f32 = 0.6;
const BT2020_LUMINANCE: [f32; 3] = [0.2627, 0.6780, 0.0593];
const STEP_BITS: u32 = 14;
const STEPS: usize = 1 << STEP_BITS;
const PIXELS_PER_TASK: usize = 1 << 14;
/// Few enough pixels to stay in the nearest cache from one step to the next.
const RUN: usize = 64;

/// What a picture's red, green and blue stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    transfer: Transfer,
    primaries: Primaries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Transfer {
    Standard,
    Hlg,
    Pq,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Primaries {
    Bt709,
    DisplayP3,
    Bt2020,
}

impl Colours {
    pub const SRGB: Self = Self { transfer: Transfer::Standard, primaries: Primaries::Bt709 };

    /// From ffmpeg's names.
    pub fn named(transfer: &str, primaries: &str) -> Self {
        let number = |name: &str| match name {
            "bt709" => 1,
            "bt2020" => 9,
            "smpte432" => 12,
            "smpte2084" => 16,
            "arib-std-b67" => 18,
            _ => 2,
        };
        Self::numbered(number(transfer), number(primaries))
    }

    /// From the code points of ITU-T H.273.
    pub fn numbered(transfer: u16, primaries: u16) -> Self {
        let transfer = match transfer {
            16 => Transfer::Pq,
            18 => Transfer::Hlg,
            _ => Transfer::Standard,
        };
        let primaries = match primaries {
            9 => Primaries::Bt2020,
            12 => Primaries::DisplayP3,
            2 if transfer != Transfer::Standard => Primaries::Bt2020,
            _ => Primaries::Bt709,
        };
        Self { transfer, primaries }
    }
}

impl Transfer {
    /// Light as a share of white. HLG's still lacks the gain that depends on the whole pixel.
    fn light(self, signal: f64) -> f64 {
        match self {
            Self::Standard if signal <= 0.04045 => signal / 12.92,
            Self::Standard => pow((signal + 0.055) / 1.055, 2.4),
            // These are from ITU-R BT.2100.
            Self::Hlg if signal <= 0.5 => signal * signal / 3.0,
            Self::Hlg => (exp((signal - 0.559_910_73) / 0.178_832_77) + 0.284_668_92) / 12.0,
            Self::Pq => {
                let root = pow(signal, 1.0 / 78.84375);
                let ratio = (root - 0.835_937_5).max(0.0) / (18.851_562_5 - 18.6875 * root);
                pow(ratio, 1.0 / 0.159_301_757_812_5) * 10_000.0 / WHITE_NITS
            }
        }
    }
}

impl Primaries {
    fn to_bt709(self) -> [[f32; 3]; 3] {
        match self {
            Self::Bt709 => [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
            Self::DisplayP3 => {
                [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0982]]
            }
            Self::Bt2020 => {
                [[1.6605, -0.5876, -0.0729], [-0.1246, 1.1329, -0.0083], [-0.0181, -0.1006, 1.1187]]
            }
        }
    }
}

type Table<T> = Box<[T; STEPS]>;

/// Converts 16-bit RGBA, low byte first, to 8-bit sRGB.
pub struct ToSrgb {
    light: Table<f32>,
    /// HLG's gain, by the square root of the luminance.
    gain: Option<Table<f32>>,
    matrix: [[f32; 3]; 3],
    has_highlights: bool,
    level: Table<u8>,
}

impl ToSrgb {
    pub const BYTES_PER_PIXEL: usize = 8;

    /// `None` if the colours can be shown as they are.
    pub fn new(colours: Colours) -> Option<Self> {
        let Colours { transfer, primaries } = colours;
        let gain = |root: f64| (pow(root * root, 0.2) * PEAK_NITS / WHITE_NITS) as f32;
        let level = |light: f64| match light {
            ..=0.003_130_8 => light * 12.92,
            _ => 1.055 * pow(light, 1.0 / 2.4) - 0.055,
        };
        (colours != Colours::SRGB).then(|| Self {
            light: table(|signal| transfer.light(signal) as f32),
            gain: (transfer == Transfer::Hlg).then(|| table(gain)),
            matrix: primaries.to_bt709(),
            has_highlights: transfer != Transfer::Standard,
            level: table(|light| (level(light) * 255.0).round() as u8),
        })
    }

    /// Fills `pixels`, which are RGB or RGBA, from as many `deep` ones.
    pub fn convert(&self, deep: &[u8], pixels: &mut [u8]) {
        let deep = deep.as_chunks::<{ Self::BYTES_PER_PIXEL }>().0;
        if pixels.len() == deep.len() * 4 {
            self.convert_all::<4>(deep, pixels.as_chunks_mut().0);
        } else {
            self.convert_all::<3>(deep, pixels.as_chunks_mut().0);
        }
    }

    fn convert_all<const N: usize>(&self, deep: &[[u8; 8]], pixels: &mut [[u8; N]]) {
        let tasks = pixels.par_chunks_mut(PIXELS_PER_TASK).zip(deep.par_chunks(PIXELS_PER_TASK));
        tasks.for_each(|(pixels, deep)| {
            for (pixels, deep) in pixels.chunks_mut(RUN).zip(deep.chunks(RUN)) {
                dispatch!(Level::new(), _simd => self.convert_run(deep, pixels));
            }
        });
    }

    /// The arithmetic is kept apart from the tables, so that it becomes vector code.
    #[inline(always)]
    fn convert_run<const N: usize>(&self, deep: &[[u8; 8]], pixels: &mut [[u8; N]]) {
        let mut planes = [[0.0; RUN]; 3];
        for (at, pixel) in deep.iter().enumerate() {
            let signal = |channel: usize| u16::from_le_bytes(pixel.as_chunks().0[channel]);
            let light = [0, 1, 2].map(|c| self.light[usize::from(signal(c) >> (16 - STEP_BITS))]);
            let gain = (self.gain.as_ref())
                .map_or(1.0, |gain| gain[step(dot(BT2020_LUMINANCE, light).sqrt())]);
            planes.iter_mut().zip(light).for_each(|(plane, light)| plane[at] = light * gain);
        }
        let [reds, greens, blues] = &mut planes;
        for ((red, green), blue) in reds.iter_mut().zip(greens).zip(blues) {
            let [r, g, b] = self.matrix.map(|row| dot(row, [*red, *green, *blue]));
            // Dimming all three alike keeps the hue.
            let dimming = if self.has_highlights { dimming(r.max(g).max(b)) } else { 1.0 };
            (*red, *green, *blue) = (r * dimming, g * dimming, b * dimming);
        }
        for (at, (pixel, deep)) in pixels.iter_mut().zip(deep).enumerate() {
            let [red, green, blue] = [0, 1, 2].map(|c| self.level[step(planes[c][at])]);
            pixel.copy_from_slice(&[red, green, blue, deep[7]][..N]);
        }
    }
}

fn table<T>(value: impl Fn(f64) -> T) -> Table<T> {
    Box::new(std::array::from_fn(|step| value(step as f64 / (STEPS - 1) as f64)))
}

#[inline(always)]
fn step(share: f32) -> usize {
    usize::from((share * (STEPS - 1) as f32 + 0.5) as u16).min(STEPS - 1)
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The factor that fits `light` under 1: Reinhard's curve, from the knee to the peak.
#[inline(always)]
fn dimming(light: f32) -> f32 {
    const ROOM: f32 = 1.0 - KNEE;
    const PEAK: f32 = ((PEAK_NITS / WHITE_NITS) as f32 - KNEE) / ROOM;
    let light = light.max(KNEE);
    let over = ((light - KNEE) / ROOM).min(PEAK);
    (KNEE + ROOM * over * (1.0 + over / (PEAK * PEAK)) / (1.0 + over)) / light
}

/// Stretches brightness from 16 to 235 over the whole byte.
pub fn stretch_studio_range(luma: &mut [u8]) {
    const BLACK: u8 = 16;
    const SPAN: u8 = 219;
    /// 255 over the span, in 256ths.
    const GAIN: u16 = 298;
    for level in luma {
        let above_black = u16::from(level.saturating_sub(BLACK).min(SPAN));
        *level = ((above_black * GAIN + 128) >> 8) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(transfer: &str, primaries: &str, [red, green, blue]: [f64; 3]) -> [u8; 3] {
        let deep = [red, green, blue, 1.0].map(|signal| ((signal * 65535.0) as u16).to_le_bytes());
        let (colours, mut pixel) = (Colours::named(transfer, primaries), [0; 3]);
        ToSrgb::new(colours).unwrap().convert(deep.as_flattened(), &mut pixel);
        pixel
    }

    /// The signals are those of ITU-R BT.2408 for a grey card and for paper.
    #[test]
    fn hlg_and_pq_agree_on_black_grey_paper_and_peak() {
        for (hlg, pq, level) in
            [(0.0, 0.0, 0), (0.38, 0.38, 100), (0.75, 0.58, 231), (1.0, 1.0, 255)]
        {
            for (transfer, signal) in [("arib-std-b67", hlg), ("smpte2084", pq)] {
                let pixel = shown(transfer, "bt2020", [signal; 3]);
                assert!(pixel.iter().all(|got| got.abs_diff(level) <= 2), "{transfer} {pixel:?}");
            }
        }
    }

    /// The numbers are the red of sRGB in Display P3.
    #[test]
    fn a_wide_gamut_is_converted() {
        let pixel = shown("bt709", "smpte432", [0.9175, 0.2003, 0.1386]);
        assert!(pixel[0] == 255 && pixel[1] <= 1 && pixel[2] <= 1, "{pixel:?}");
    }
}
