//! GIF's colour tables: one for the file, and one for each picture that does not fit in it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::indexed::MAX_COLOURS;

/// RGBA colours, which keep their numbers as others are added.
#[derive(Default)]
pub struct Table {
    colours: Vec<[u8; 4]>,
    /// Whether it takes no more colours.
    pub is_closed: bool,
}

/// The numbers that a picture's colours have in a table.
pub struct Numbers {
    /// A colour that is not drawn has the spare number.
    pub of_colours: [u8; MAX_COLOURS],
    /// The lowest number that the picture does not draw, which can mean "as before".
    pub spare: Option<u8>,
    highest: u8,
}

impl Numbers {
    /// How many numbers a picture spans, if it `hides` pixels or if not.
    pub fn count(&self, hides: bool) -> usize {
        usize::from(self.highest.max(self.spare.filter(|_| hides).unwrap_or(0))) + 1
    }
}

impl Table {
    /// Starts with the colours of these palettes, if they all fit. A picture's codes are as wide as
    /// its highest number needs, so those that many small palettes have come first.
    pub fn foreseeing<'a>(palettes: impl Iterator<Item = &'a [Option<[u8; 4]>]>) -> Self {
        let mut weights = BTreeMap::<_, usize>::new();
        for palette in palettes {
            let count = palette.iter().flatten().count();
            for &colour in palette.iter().flatten() {
                *weights.entry(colour).or_default() += MAX_COLOURS * MAX_COLOURS / count;
            }
            if weights.len() > MAX_COLOURS {
                return Self::default();
            }
        }
        let mut colours = Vec::from_iter(weights.keys().copied());
        colours.sort_by_key(|colour| Reverse(weights[colour]));
        Self { colours, is_closed: false }
    }

    /// Numbers the colours of `palette`, adding those that it lacks, unless they do not fit.
    pub fn enter(&mut self, palette: &[Option<[u8; 4]>]) -> Option<Numbers> {
        let known = self.colours.len();
        let (mut own, mut is_drawn) = ([None; MAX_COLOURS], [false; MAX_COLOURS]);
        for (own, colour) in own.iter_mut().zip(palette) {
            let Some(colour) = colour else { continue };
            let number = self.colours.iter().position(|it| it == colour);
            let number = number.unwrap_or(self.colours.len());
            if number == self.colours.len() {
                if self.is_closed || number == MAX_COLOURS {
                    self.colours.truncate(known);
                    return None;
                }
                self.colours.push(*colour);
            }
            (*own, is_drawn[number]) = (Some(number as u8), true);
        }
        let spare = (0..=u8::MAX).find(|&number| !is_drawn[usize::from(number)]);
        let highest = own.into_iter().flatten().max().unwrap_or(0);
        Some(Numbers { of_colours: own.map(|own| own.or(spare).unwrap_or(0)), spare, highest })
    }

    /// As red, green and blue bytes, with at least `count` colours where a GIF allows so many.
    pub fn rgb(&self, count: usize) -> Vec<u8> {
        let mut rgb = Vec::from_iter(self.colours.iter().flat_map(|&[r, g, b, _]| [r, g, b]));
        rgb.resize(3 * count.clamp(self.colours.len(), MAX_COLOURS), 0);
        rgb
    }

    /// The count of colours that leaves any picture a spare number.
    pub fn with_spare(&self) -> usize {
        self.colours.len() + 1
    }
}
