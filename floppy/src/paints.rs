//! A picture's colours and cycles, in the original chipset's terms.

use iff_ilbm::cycling::{Cell, Cycle, Cycling};
use iff_ilbm::{ColourMode, Picture, Rgb};
use ocs::Rgb12;

use crate::error::{Misfit, Rounding};

const REGISTERS: usize = 32;
const HAM_REGISTERS: u8 = 16;
const SPECIAL_MODE_PLANES: usize = 6;

/// Where a colour of the next palette comes from.
#[derive(Clone, Copy)]
pub enum Origin {
    Slot(usize),
    Colour(Rgb12),
}

/// The palette that the Amiga keeps. Its first slots go to the colour registers; any others hold
/// colours that cycle into view.
pub struct Paints {
    pub mode: ColourMode,
    pub planes: usize,
    /// The value of each pixel, row by row.
    pub pixels: Vec<u8>,
    /// The picture's own number for the colour in each slot.
    numbers: Vec<u8>,
    /// The picture's whole palette at rest.
    own_palette: Vec<Rgb>,
    /// Those that can be seen.
    pub cycles: Vec<Cycle>,
    pub roundings: Vec<Rounding>,
}

impl Paints {
    pub fn new(picture: &Picture, cycling: &Cycling) -> Result<Self, Misfit> {
        let (mode, mut pixels) = (picture.colour_mode(), picture.indices());
        let shown = shown_numbers(mode, &pixels)?;
        let (planes, mut numbers) = match mode {
            ColourMode::Indexed => renumber(&shown, &mut pixels)?,
            _ => (SPECIAL_MODE_PLANES, (0..REGISTERS as u8).collect()),
        };
        let cycles = cycling.visible(|number| shown.contains(&number)).cycles;
        let moved = Vec::from_iter(cycles.iter().flat_map(Cycle::registers));
        for number in &moved {
            if !numbers.contains(number) {
                numbers.push(*number);
            }
        }
        let mut own_palette = picture.palette();
        own_palette.resize(usize::from(u8::MAX) + 1, Rgb::default());
        let seen = || shown.iter().chain(&moved).map(|&number| usize::from(number));
        let misfit = seen().find_map(|number| exactly(own_palette[number]).err());
        // Junk in an unused register, or a wrong flag, can hide that a palette has four bits.
        let is_cut = |number: usize| own_palette[number].iter().all(|value| value & 0x0F == 0);
        if let Some(misfit) = misfit.filter(|_| !seen().all(is_cut)) {
            return Err(misfit);
        }

        let is_halved_finer = |number: usize| {
            let twin = own_palette.get(number + REGISTERS);
            twin != Some(&Rgb12::from_rgb(own_palette[number]).half_brite().to_rgb())
        };
        let has_finer_twins = mode == ColourMode::ExtraHalfBrite && seen().any(is_halved_finer);
        let mut cell_colours = cycles.iter().flat_map(|cycle| cycle.colours(&own_palette));
        let has_finer_shades = cell_colours.any(|colour| exactly(colour).is_err());
        let roundings = match misfit {
            Some(_) => vec![Rounding::FourBits],
            None => (has_finer_twins.then_some(Rounding::HalfBrite).into_iter())
                .chain(has_finer_shades.then_some(Rounding::Shades))
                .collect(),
        };
        Ok(Self { mode, planes, pixels, numbers, own_palette, cycles, roundings })
    }

    /// The colour in each slot, at rest.
    pub fn palette(&self) -> Vec<Rgb12> {
        let colour = |&number: &u8| Rgb12::from_rgb(self.own_palette[usize::from(number)]);
        self.numbers.iter().map(colour).collect()
    }

    /// The slot of one of the picture's colours.
    pub fn slot_of(&self, number: u8) -> Option<usize> {
        self.numbers.iter().position(|&held| held == number)
    }

    /// The register that a pixel's value selects, if it selects one.
    pub fn register_of(&self, value: u8) -> Option<usize> {
        number_of(self.mode, value).map(usize::from)
    }

    /// For each shift of `cycle`, where each slot gets its colour.
    pub fn recipes(&self, cycle: &Cycle) -> Vec<Vec<Origin>> {
        let slot = |cell: &Cell| match *cell {
            Cell::Register(number) => self.slot_of(number),
            _ => None,
        };
        let slots = Vec::from_iter(cycle.cells().iter().map(slot));
        let colours = cycle.colours(&self.own_palette);
        let origin = |cell: usize| {
            slots[cell].map_or(Origin::Colour(Rgb12::from_rgb(colours[cell])), Origin::Slot)
        };
        let recipe = |shift| {
            let mut recipe = Vec::from_iter((0..self.numbers.len()).map(Origin::Slot));
            for (cell, slot) in slots.iter().enumerate() {
                if let Some(slot) = *slot {
                    recipe[slot] = origin(cycle.origin(cell, shift));
                }
            }
            recipe
        };
        (0..slots.len()).map(recipe).collect()
    }
}

pub fn exactly(colour: Rgb) -> Result<Rgb12, Misfit> {
    Some(Rgb12::from_rgb(colour)).filter(|cut| cut.to_rgb() == colour).ok_or(Misfit::Colour(colour))
}

/// The colour that a pixel's value selects, if it selects one.
fn number_of(mode: ColourMode, value: u8) -> Option<u8> {
    match mode {
        ColourMode::ExtraHalfBrite => Some(value % REGISTERS as u8),
        ColourMode::Ham6 => (value < HAM_REGISTERS).then_some(value),
        _ => Some(value),
    }
}

/// The colours that pixels depend on, in order.
fn shown_numbers(mode: ColourMode, pixels: &[u8]) -> Result<Vec<u8>, Misfit> {
    if matches!(mode, ColourMode::Ham8 | ColourMode::Rgb | ColourMode::Rgba) {
        return Err(Misfit::Deep);
    }
    let mut is_shown = [false; 256];
    // Each row of HAM starts from colour 0.
    is_shown[0] = mode == ColourMode::Ham6;
    for number in pixels.iter().filter_map(|&value| number_of(mode, value)) {
        is_shown[usize::from(number)] = true;
    }
    Ok((0..=u8::MAX).filter(|&number| is_shown[usize::from(number)]).collect())
}

/// Packs the shown colours into the lowest registers, and gives the planes and the colours.
fn renumber(shown: &[u8], pixels: &mut [u8]) -> Result<(usize, Vec<u8>), Misfit> {
    if shown.len() > REGISTERS {
        return Err(Misfit::Colours(shown.len()));
    }
    let mut numbers = shown.to_vec();
    // Colour 0 stays the border's, unless that would take a plane that lores or hires lacks.
    if !numbers.contains(&0) && ![REGISTERS / 2, REGISTERS].contains(&numbers.len()) {
        numbers.insert(0, 0);
    }
    let mut registers = [0; 256];
    for (register, &number) in (0..).zip(&numbers) {
        registers[usize::from(number)] = register;
    }
    for value in pixels {
        *value = registers[usize::from(*value)];
    }
    Ok((numbers.len().max(2).next_power_of_two().ilog2() as usize, numbers))
}
