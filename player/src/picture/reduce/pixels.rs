//! Choosing each pixel's value, once the palette is settled.

use iff_ilbm::{ColourMode, Rgb};
use planar::Rgb12;

use super::palette::{distance, level, nearest, selectable};

/// The low bits of each component that the search for a nearest colour ignores.
const IGNORED_BITS: usize = 2;
const KEPT_BITS: usize = 8 - IGNORED_BITS;
/// The HAM6 control bits that change red, green and blue.
const HAM_MODIFY: [u8; 3] = [0x20, 0x30, 0x10];
/// Floyd and Steinberg's shares of an error, in sixteenths.
const TO_THE_RIGHT: i16 = 7;
const BELOW: [i16; 3] = [3, 5, 1];
const WHOLE: i16 = 16;

/// The pixel values that show `colours` best with these `registers`.
pub fn map(
    colours: &[Rgb],
    width: usize,
    registers: &[Rgb12],
    mode: ColourMode,
    dither: bool,
) -> Vec<u8> {
    let mut chooser = Chooser {
        palette: selectable(registers, mode),
        known: vec![None; 1 << (3 * KEPT_BITS)],
        is_ham: mode == ColourMode::Ham6,
    };
    let mut values = Vec::with_capacity(colours.len());
    // Errors in sixteenths, with a spare place at either end of the row.
    let mut owed = vec![[0i16; 3]; width + 2];
    let mut owed_below = owed.clone();
    for row in colours.chunks(width) {
        let mut shown = chooser.palette[0];
        for (x, &colour) in row.iter().enumerate() {
            let wanted = std::array::from_fn(|gun| {
                (i16::from(colour[gun]) + owed[x + 1][gun] / WHOLE).clamp(0, 255) as u8
            });
            let value;
            (value, shown) = chooser.choose(wanted, shown);
            values.push(value);
            if dither {
                for gun in 0..3 {
                    let error = i16::from(wanted[gun]) - i16::from(shown[gun]);
                    owed[x + 2][gun] += error * TO_THE_RIGHT;
                    for (place, share) in owed_below[x..].iter_mut().zip(BELOW) {
                        place[gun] += error * share;
                    }
                }
            }
        }
        std::mem::swap(&mut owed, &mut owed_below);
        owed_below.fill([0; 3]);
    }
    values
}

struct Chooser {
    palette: Vec<Rgb>,
    /// The nearest entry for each colour that has come up.
    known: Vec<Option<u8>>,
    is_ham: bool,
}

impl Chooser {
    /// The best value for a pixel to the right of `left`, and the colour that it shows.
    #[inline]
    fn choose(&mut self, wanted: Rgb, left: Rgb) -> (u8, Rgb) {
        let key =
            (wanted.iter()).fold(0, |key, &v| key << KEPT_BITS | usize::from(v) >> IGNORED_BITS);
        let index = *self.known[key].get_or_insert_with(|| nearest(&self.palette, wanted).0 as u8);
        let mut best = (index, self.palette[usize::from(index)]);
        if self.is_ham {
            for (gun, control) in HAM_MODIFY.into_iter().enumerate() {
                let mut shown = left;
                shown[gun] = level(wanted[gun]) * 0x11;
                if distance(shown, wanted) < distance(best.1, wanted) {
                    best = (control | level(wanted[gun]), shown);
                }
            }
        }
        best
    }
}
