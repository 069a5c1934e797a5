//! Keeping every colour of a picture that has few enough.

use iff_ilbm::{ColourMode, Rgb};

use super::palette::distance;
use crate::frame::{FrameRef, Layout};
use crate::indexed::Indexed;

/// A picture's own colours, in all 24 bits.
pub struct Exact {
    /// Darkest first.
    colours: Vec<Rgb>,
    indices: Vec<u8>,
}

/// A palette, and each pixel's value.
pub struct Fitted {
    pub registers: Vec<Rgb>,
    pub values: Vec<u8>,
}

impl Exact {
    /// `None` if the pixels that are shown have more than 256 colours.
    pub fn of(pixels: &[Rgb], is_shown: impl Fn(usize) -> bool) -> Option<Self> {
        let stand_in = (0..pixels.len()).find(|&at| is_shown(at)).map_or([0; 3], |at| pixels[at]);
        let shown = |(at, &colour): (usize, &Rgb)| if is_shown(at) { colour } else { stand_in };
        let pixels: Vec<Rgb> = pixels.iter().enumerate().map(shown).collect();
        let (width, layout) = (pixels.len(), Layout::Rgb);
        let found =
            Indexed::exact(FrameRef { width, height: 1, layout, pixels: pixels.as_flattened() })?;
        let unsorted: Vec<Rgb> = found.palette.iter().map(|&[colour @ .., _]| colour).collect();
        let mut colours = unsorted.clone();
        colours.sort_by_key(|&colour| distance(colour, Rgb::default()));
        let indices = renumber(&found.indices, &unsorted, &colours);
        Some(Self { colours, indices })
    }

    pub fn len(&self) -> usize {
        self.colours.len()
    }

    /// The picture with no more than `count` registers, if that loses nothing.
    pub fn fit(&self, count: usize, mode: ColourMode) -> Option<Fitted> {
        let halve = |colour: Rgb| colour.map(|value| value / 2);
        let has_twins = mode == ColourMode::ExtraHalfBrite && self.len() > count;
        let mut registers = Vec::new();
        for &colour in self.colours.iter().rev() {
            if !(has_twins && registers.iter().any(|&bright| halve(bright) == colour)) {
                registers.push(colour);
            }
        }
        // A HAM row starts from register 0, and some readers take black for granted.
        if mode == ColourMode::Ham6 && registers.last() != Some(&Rgb::default()) {
            registers.push(Rgb::default());
        }
        registers.reverse();
        if registers.len() > count {
            return None;
        }
        let mut selectable = registers.clone();
        selectable.resize(count, Rgb::default());
        selectable.extend(registers.iter().copied().map(halve));
        Some(Fitted { values: renumber(&self.indices, &self.colours, &selectable), registers })
    }
}

/// Indices into `old`, as indices of the same colours in `new`.
fn renumber(indices: &[u8], old: &[Rgb], new: &[Rgb]) -> Vec<u8> {
    let place = |colour| new.iter().position(|other| other == colour).unwrap_or_default() as u8;
    let places: Vec<u8> = old.iter().map(place).collect();
    indices.iter().map(|&index| places[usize::from(index)]).collect()
}
