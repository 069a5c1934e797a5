//! Choosing the 12-bit colours that suit a picture best.

use iff_ilbm::{ColourMode, Rgb};
use planar::Rgb12;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteBuf, PaletteCounts, PaletteSize};

use crate::picture::{Error, Result};

const COLOURS_OF_12_BITS: usize = 1 << 12;
/// The distance between neighbouring 4-bit levels, on the scale of 8 bits.
const LEVEL: u16 = 17;
/// Refining has nearly always settled by then.
const MAX_ROUNDS: usize = 16;
/// How much an error in red, green and blue shows.
const WEIGHTS: [u32; 3] = [3, 4, 2];

/// How unlike two colours look.
pub fn distance(one: Rgb, other: Rgb) -> u32 {
    (0..3).map(|gun| WEIGHTS[gun] * u32::from(one[gun].abs_diff(other[gun])).pow(2)).sum()
}

/// The place of the most similar colour in `palette`, and its [`distance`].
pub fn nearest(palette: &[Rgb], colour: Rgb) -> (usize, u32) {
    let distances = palette.iter().map(|&entry| distance(entry, colour));
    (distances.enumerate().min_by_key(|&(_, distance)| distance)).unwrap_or_default()
}

/// The nearest of the 16 levels that a component can have.
pub fn level(value: u8) -> u8 {
    ((u16::from(value) + LEVEL / 2) / LEVEL) as u8
}

fn round_to_12_bits(colour: Rgb) -> Rgb12 {
    Rgb12::from_rgb(colour.map(|value| level(value) << 4))
}

/// The colours that pixels can select, given these registers.
pub fn selectable(registers: &[Rgb12], mode: ColourMode) -> Vec<Rgb> {
    let bright = registers.iter().map(|colour| colour.to_rgb());
    let twins = (bright.clone())
        .filter(|_| mode == ColourMode::ExtraHalfBrite)
        .map(|colour| colour.map(|value| value / 2));
    bright.chain(twins).collect()
}

/// Pixels that round to the same 12-bit colour.
struct Group {
    mean: Rgb,
    pixels: u32,
}

/// A picture's colours, in groups.
pub struct Histogram {
    groups: Vec<Group>,
}

impl Histogram {
    pub fn of(colours: impl Iterator<Item = Rgb>) -> Self {
        let mut sums = vec![([0u64; 3], 0u32); COLOURS_OF_12_BITS];
        for colour in colours {
            let rounded = round_to_12_bits(colour);
            let (sum, pixels) = &mut sums[usize::from(rounded.value())];
            *sum = std::array::from_fn(|gun| sum[gun] + u64::from(colour[gun]));
            *pixels += 1;
        }
        let groups = (sums.into_iter().filter(|&(_, pixels)| pixels > 0))
            .map(|(sum, pixels)| Group {
                mean: sum.map(|total| (total / u64::from(pixels)) as u8),
                pixels,
            })
            .collect();
        Self { groups }
    }

    /// The number of 12-bit colours.
    pub fn len(&self) -> usize {
        self.groups.len()
    }

    /// `count` registers, darkest first. The first in HAM is black: each row starts from it, and
    /// some readers take that for granted.
    pub fn choose(&self, count: usize, mode: ColourMode) -> Result<Vec<Rgb12>> {
        let free = count - usize::from(mode == ColourMode::Ham6);
        let mut registers = if self.len() <= free {
            self.groups.iter().map(|group| round_to_12_bits(group.mean)).collect()
        } else {
            self.refine(self.first_guess(free)?, mode)
        };
        registers.resize(count, Rgb12::default());
        // Spare registers stay at the end, except for HAM's black.
        let used = if free < count { count } else { self.len().min(count) };
        registers[..used].sort_by_key(|colour| distance(colour.to_rgb(), Rgb::default()));
        Ok(registers)
    }

    fn first_guess(&self, count: usize) -> Result<Vec<Rgb12>> {
        let means = self.groups.iter().map(|group| Srgb::<u8>::from(group.mean));
        let pixels = self.groups.iter().map(|group| group.pixels).collect();
        let counts = PaletteCounts::new(means.collect(), pixels).map_err(Error::library)?;
        let boxes = WuU8x3::run_palette_counts(&counts, BinnerU8x3::rgb());
        let guess = boxes.map(|boxes| boxes.palette(PaletteSize::from_usize_clamped(count)));
        let colours = guess.into_iter().flat_map(PaletteBuf::into_vec);
        let mut registers: Vec<_> = colours.map(|colour| round_to_12_bits(colour.into())).collect();
        registers.resize(count, Rgb12::default());
        Ok(registers)
    }

    /// Lloyd's algorithm on the 12-bit grid, where a half-bright twin pulls on its register.
    fn refine(&self, mut registers: Vec<Rgb12>, mode: ColourMode) -> Vec<Rgb12> {
        for _ in 0..MAX_ROUNDS {
            let palette = selectable(&registers, mode);
            let mut pulls = vec![([0.0; 3], 0.0); registers.len()];
            let mut misfits = Vec::new();
            for &Group { mean, pixels } in &self.groups {
                let (index, error) = nearest(&palette, mean);
                let brightness = if index < registers.len() { 1.0 } else { 0.5 };
                let (sum, weight) = &mut pulls[index % registers.len()];
                let pull = f64::from(pixels) * brightness;
                *sum = std::array::from_fn(|gun| sum[gun] + pull * f64::from(mean[gun]));
                *weight += pull * brightness;
                misfits.push((u64::from(error) * u64::from(pixels), mean));
            }
            misfits.sort_unstable();
            let moved = pulls.into_iter().map(|(sum, weight)| {
                round_to_12_bits(if weight > 0.0 {
                    sum.map(|total| (total / weight).round() as u8)
                } else {
                    // A register that nothing chose goes where the error is greatest.
                    misfits.pop().unwrap_or_default().1
                })
            });
            let moved: Vec<_> = moved.collect();
            if moved == registers {
                break;
            }
            registers = moved;
        }
        registers
    }
}
