//! From the stored `CMAP` and `CAMG` to the colours that a picture shows.

use std::time::Duration;

use planar::Rgb12;

use crate::cycling::{Cycle, Cycling, Motion};
use crate::{ChunkId, ColourRange, Picture, Rgb, ViewMode};

const MAX_COLOURS: usize = 256;
pub(crate) const EHB_REGISTERS: usize = 32;
const HAM6_REGISTERS: usize = 16;
const HAM8_REGISTERS: usize = 64;

/// What a pixel's value means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColourMode {
    /// A place in the palette.
    Indexed,
    /// The same, where colours 32 to 63 are colours 0 to 31 at half brightness.
    ExtraHalfBrite,
    /// One of 16 colours, or four bits for one component of the pixel to the left.
    Ham6,
    /// One of 64 colours, or six bits for one component of the pixel to the left.
    Ham8,
    /// Red, green and blue.
    Rgb,
    /// Red, green, blue and alpha.
    Rgba,
}

impl Picture {
    /// What the pixels' values mean. Six planes with no `CAMG` are told by the `CMAP`'s length.
    pub fn colour_mode(&self) -> ColourMode {
        match (self.header.planes, self.view_mode) {
            (24, _) => ColourMode::Rgb,
            (32, _) => ColourMode::Rgba,
            _ if self.form == ChunkId::PBM => ColourMode::Indexed,
            (5 | 6, Some(mode)) if mode.contains(ViewMode::HAM) => ColourMode::Ham6,
            (7 | 8, Some(mode)) if mode.contains(ViewMode::HAM) => ColourMode::Ham8,
            (6, Some(mode)) if mode.contains(ViewMode::EHB) => ColourMode::ExtraHalfBrite,
            (6, None) => match self.cmap.len() {
                HAM6_REGISTERS => ColourMode::Ham6,
                EHB_REGISTERS => ColourMode::ExtraHalfBrite,
                _ => ColourMode::Indexed,
            },
            _ => ColourMode::Indexed,
        }
    }

    /// The colour registers that pixels can select.
    fn registers(&self) -> usize {
        match self.colour_mode() {
            ColourMode::Indexed if self.header.planes == 0 => self.cmap.len(),
            ColourMode::Indexed => 1 << self.header.planes,
            ColourMode::ExtraHalfBrite => EHB_REGISTERS,
            ColourMode::Ham6 => HAM6_REGISTERS,
            ColourMode::Ham8 => HAM8_REGISTERS,
            ColourMode::Rgb | ColourMode::Rgba => 0,
        }
    }

    /// Whether the `CMAP` holds 4-bit values, so that `$F0` means `$FF`.
    fn has_4_bit_cmap(&self) -> bool {
        let used = &self.cmap[..self.cmap.len().min(self.registers())];
        !self.header.full_cmap && used.as_flattened().iter().all(|value| value & 0x0F == 0)
    }

    /// The colours to show: one for each register that pixels can select, the half-bright ones
    /// of EHB, and any more that the `CMAP` holds, up to 256. A 4-bit `CMAP` is scaled up, a
    /// short one is filled with black and a missing one is a ramp from black to white.
    pub fn palette(&self) -> Vec<Rgb> {
        let registers = self.registers();
        let mut palette = if self.cmap.is_empty() {
            let grey = |index: usize| [(index * 255 / (registers - 1)) as u8; 3];
            (0..registers).map(grey).collect()
        } else if self.has_4_bit_cmap() {
            let scale = |&colour| Rgb12::from_rgb(colour).to_rgb();
            self.cmap.iter().map(scale).collect()
        } else {
            self.cmap.clone()
        };
        let count = palette.len().max(registers).min(MAX_COLOURS);
        palette.resize(count, Rgb::default());
        self.derive_half_brite(&mut palette);
        palette
    }

    /// The [palette](Self::palette) after cycling for `time`.
    pub fn palette_at(&self, cycling: &Cycling, time: Duration, motion: Motion) -> Vec<Rgb> {
        let mut palette = self.palette();
        cycling.apply(&mut palette, time, motion);
        self.derive_half_brite(&mut palette);
        palette
    }

    /// The movement of all [active ranges](Self::active_ranges).
    pub fn cycling(&self) -> Cycling {
        self.active_ranges().map(|(_, cycle)| cycle).collect()
    }

    /// Each range that moves, with its movement over the registers that the picture has. A `CCRT`
    /// that repeats a `CRNG` for the sake of older programs is left out.
    pub fn active_ranges(&self) -> impl Iterator<Item = (&ColourRange, Cycle)> {
        let count = self.cycling_registers();
        let active = (self.ranges.iter())
            .filter_map(move |range| Some((range, range.cycle()?.within(count)?)));
        let all = active.clone();
        active.filter(move |(range, cycle)| {
            let repeats = |(other, its): (&ColourRange, Cycle)| {
                other.id() == ChunkId::CRNG && its.cells() == cycle.cells()
            };
            range.id() != ChunkId::CCRT || !all.clone().any(repeats)
        })
    }

    /// Each range over two or more of the picture's registers that is switched off, with the
    /// movement that it has when switched on. One with no rate has none.
    pub fn idle_ranges(&self) -> impl Iterator<Item = (&ColourRange, Option<Cycle>)> {
        let count = self.cycling_registers();
        self.ranges.iter().filter(|range| range.cycle().is_none()).filter_map(move |range| {
            let cycle = range.switched_on().cycle().and_then(|cycle| cycle.within(count));
            let held = range.registers().into_iter().filter(|&n| usize::from(n) < count).count();
            (cycle.is_some() || held > 1).then_some((range, cycle))
        })
    }

    /// How many registers, from 0, a range can move.
    pub fn cycling_registers(&self) -> usize {
        match self.colour_mode() {
            ColourMode::ExtraHalfBrite | ColourMode::Rgb | ColourMode::Rgba => self.registers(),
            _ => self.registers().max(self.cmap.len()).min(MAX_COLOURS),
        }
    }

    /// Makes the `CMAP` say outright what other readers may not infer: black past its end, and
    /// `$FF` for a 4-bit `$F0`. The values of EHB stay, as its darker half depends on them.
    pub fn normalise_cmap(&mut self) {
        if (1..self.registers()).contains(&self.cmap.len()) {
            self.cmap.resize(self.registers(), Rgb::default());
        }
        if self.has_4_bit_cmap() && self.colour_mode() != ColourMode::ExtraHalfBrite {
            for colour in &mut self.cmap {
                *colour = Rgb12::from_rgb(*colour).to_rgb();
            }
            self.header.full_cmap = true;
        }
    }

    /// In an EHB picture, makes `palette` 32 colours and their darker twins.
    fn derive_half_brite(&self, palette: &mut Vec<Rgb>) {
        if let Some(halve) = self.half_brite() {
            palette.resize(EHB_REGISTERS, Rgb::default());
            palette.extend_from_within(..);
            for colour in &mut palette[EHB_REGISTERS..] {
                *colour = halve(*colour);
            }
        }
    }

    /// How an EHB picture darkens a colour. The original chipset halves 4-bit values, and AGA
    /// 8-bit ones.
    pub(crate) fn half_brite(&self) -> Option<fn(Rgb) -> Rgb> {
        if self.colour_mode() != ColourMode::ExtraHalfBrite {
            None
        } else if self.has_4_bit_cmap() {
            Some(|colour| Rgb12::from_rgb(colour).half_brite().to_rgb())
        } else {
            Some(|colour| colour.map(|value| value / 2))
        }
    }
}
