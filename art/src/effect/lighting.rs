//! What one cell shows: its character, and how brightly.

use super::drops::{Drops, Swaps, Timing};
use super::writing::{Pen, Writing};
use crate::glyphs::{Chooser, stray_tone};
use crate::grid::Column;
use crate::look::{Control, Look};

/// With the flat palette, a tail's brightness is the base plus the factor times the square of the
/// tone, and a head has a light of its own however dark the picture.
const FLAT_BASE: f32 = 0.05;
const FLAT_FACTOR: f32 = 1.5;
const FLAT_PURE_RAIN: f32 = 1.2;
const FLAT_HEAD: f32 = 0.85;
/// How far such a head turns towards white.
const FLAT_WHITE: f32 = 0.8;

/// The linear light of a tail and of a head, in bodies.
struct Strength {
    tail: f32,
    head: f32,
}

const PURE_RAIN: Strength = Strength { tail: 1.6, head: 7.0 };
const ON_BLACK: Strength = Strength { tail: 0.17, head: 0.8 };
/// What a white picture adds to that.
const ON_WHITE: Strength = Strength { tail: 2.4, head: 5.0 };
/// The light between drops at full `ambient`, on white and in pure rain.
const AMBIENT: f32 = 1.85;
const PURE_AMBIENT: f32 = 0.004;
/// A head lights up over this share of a row, and cools over so many rows once it has moved on.
const HEAD_RISE: f32 = 0.3;
const HEAD_COOLING: f32 = 1.0;
/// A head tries this many characters in each cell.
const HEAD_SWAPS: f32 = 2.0;

/// At full `variety`: how much dimmer and how much shorter a drop may be, and how much one
/// character may differ from the next.
const DIMMEST: f32 = 1.25;
const SHORTEST: f32 = 0.55;
const SHIMMER: f32 = 0.7;

/// The share of a dissolve for which one column falls; the rest staggers the columns.
const DISSOLVE_FALL: f32 = 0.45;
/// The tail of a drop that dissolves or writes, as a share of the frame's height.
const ERRAND_TAIL: f32 = 0.22;
/// The share of the frame's height over which the picture fades behind such a drop.
const WAKE: f32 = 0.12;

/// One column at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stream {
    column: Column,
    pub(super) drops: Drops,
    /// The row of the first drop since an empty start.
    first_head: f32,
    /// The row of the drop that dissolves the picture.
    dissolver: f32,
    pen: Option<Pen>,
}

/// One cell at one moment. Light is counted in bodies, or with the flat palette in full colours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lit {
    /// Its character's place in the ramp.
    pub(super) choice: u8,
    /// Whether the rain has come this far.
    pub(super) is_reached: bool,
    /// The light of the character.
    pub(super) light: f32,
    /// What each of its pixels adds to that, times the picture's own light there.
    pub(super) figure: f32,
    /// How far the flat palette turns it towards white.
    pub(super) white: f32,
    /// The light of any part of the message that lies in it.
    pub(super) letter: f32,
    /// How much of the picture a dissolve has taken.
    pub(super) dissolved: f32,
}

/// A look's numbers at one moment, for a grid of so many rows.
#[derive(Clone, Debug)]
pub(super) struct Lighting {
    timing: Timing,
    swaps: Swaps,
    chooser: Chooser,
    rows: f32,
    is_flat: bool,
    ambient: f32,
    variety: f32,
    detail: f32,
    starts_empty: bool,
    /// The amount, while a dissolve is under way.
    dissolving: Option<f32>,
    pub(super) writing: Option<Writing>,
}

impl Lighting {
    pub(super) fn new(look: &Look, seconds: f64, timing: Timing, rows: usize) -> Self {
        let amount = look.at(Control::Amount, seconds);
        Self {
            timing,
            swaps: Swaps::new(timing),
            chooser: Chooser::new(look, seconds, look.characters().len()),
            rows: rows as f32,
            is_flat: look.is_flat(),
            ambient: look.at(Control::Ambient, seconds),
            variety: look.at(Control::Variety, seconds),
            detail: look.at(Control::Detail, seconds),
            starts_empty: look.empty_start,
            dissolving: (look.dissolve && amount < 1.0).then_some(amount),
            writing: None,
        }
    }

    pub(super) fn stream(&self, column: Column, number: usize) -> Stream {
        let drops = Drops::new(column, self.timing);
        let dissolver = |amount: f32| {
            let start = column.errand(0).unit() * (1.0 - DISSOLVE_FALL);
            (amount - start) / DISSOLVE_FALL * (1.0 + ERRAND_TAIL) * (self.rows + 3.0) - 0.01
        };
        Stream {
            column,
            drops,
            first_head: if self.starts_empty { drops.first_head() } else { f32::INFINITY },
            dissolver: self.dissolving.map_or(f32::INFINITY, dissolver),
            pen: self.writing.as_ref().and_then(|writing| writing.pen(column, number)),
        }
    }

    /// A cell, over a picture of some brightness or over none.
    #[inline(always)]
    pub(super) fn cell(&self, stream: &Stream, number: usize, luma: Option<u8>) -> Lit {
        let (cell, row) = (stream.column.cell(number), number as f32);
        let figure = luma.map(|luma| self.chooser.tone(f32::from(luma) / 255.0));
        let tone = figure.unwrap_or_else(|| stray_tone(cell));
        let mut draw = self.swaps.draw(cell);
        let has_rain = row <= stream.first_head.min(stream.dissolver);
        let mut lit = Lit { is_reached: has_rain, ..Lit::default() };

        let (mut behind, mut tail) = stream.drops.passing(row);
        let mut vigour = 1.0;
        if self.variety > 0.0 {
            let drop = stream.column.drop(stream.drops.number(row));
            let (dim, short) = (drop.unit(), drop.branch(0).unit());
            vigour = (1.0 - self.variety * DIMMEST * dim * dim * dim).max(0.0);
            vigour *= vigour;
            tail = (1.0 - (1.0 - tail) / (1.0 - self.variety * SHORTEST * short)).max(0.0);
        }
        let mut pulse = self.pulse(behind, tail, if has_rain { vigour } else { 0.0 });
        if self.variety > 0.0 {
            pulse.tail *= 1.0 + self.variety * SHIMMER * (draw.branch(0).unit() - 0.5);
        }

        // A drop on an errand burns as brightly on a dark picture as on none.
        let mut errand = Strength { tail: 0.0, head: 0.0 };
        if self.dissolving.is_some() || stream.pen.is_some() {
            let past =
                [stream.dissolver, stream.pen.map_or(-1.0, |pen| pen.row)].map(|at| at - row);
            let past = past.into_iter().filter(|&past| past >= 0.0).fold(f32::INFINITY, f32::min);
            let tail = (1.0 - past / (ERRAND_TAIL * self.rows)).max(0.0);
            if row <= stream.dissolver {
                (errand, behind) = (self.pulse(past, tail * tail, 1.0), behind.min(past));
                lit.letter = stream.pen.map_or(0.0, |pen| pen.letter(row, pulse.tail));
            }
            lit.dissolved = ((stream.dissolver - row) / (WAKE * self.rows)).clamp(0.0, 1.0);
        }

        let is_dark = self.chooser.is_dark(tone);
        let ambient = if has_rain { self.ambient } else { 0.0 };
        if self.is_flat {
            let brightness =
                figure.map_or(FLAT_PURE_RAIN, |tone| FLAT_BASE + FLAT_FACTOR * tone * tone);
            let rest = ambient * figure.map_or(PURE_AMBIENT.sqrt(), |tone| tone);
            let head = pulse.head.max(errand.head);
            let head_light = if is_dark { 0.0 } else { head * FLAT_HEAD };
            lit.light = (pulse.tail * brightness).max(head_light).max(rest.max(errand.tail));
            lit.white = head * FLAT_WHITE;
        } else {
            if behind < 1.0 {
                draw = draw.branch((behind * HEAD_SWAPS) as u32);
            }
            match figure {
                None => lit.light = PURE_RAIN.of(&pulse) + ambient * PURE_AMBIENT,
                Some(_) if is_dark => {}
                Some(tone) => {
                    let on_white = ON_WHITE.of(&pulse) + ambient * AMBIENT;
                    lit.figure = on_white * self.detail;
                    lit.light = ON_BLACK.of(&pulse) + (on_white - lit.figure) * tone * tone;
                }
            }
            let clearing = stream.pen.map_or(1.0, |pen| pen.clearing(row));
            lit.light = lit.light * clearing + PURE_RAIN.of(&errand);
            lit.figure *= clearing;
        }
        lit.choice = self.chooser.choose(tone, draw) as u8;
        lit
    }

    /// How much of a tail's light and of a head's a cell has, so many rows behind a head and with
    /// so much of the tail still to pass.
    #[inline(always)]
    fn pulse(&self, behind: f32, tail: f32, vigour: f32) -> Strength {
        if self.is_flat {
            return Strength { tail: tail * tail * vigour, head: (1.0 - behind).max(0.0) * vigour };
        }
        let rise = (behind / HEAD_RISE).min(1.0) * vigour;
        let heat = (1.0 - (behind - 1.0) / HEAD_COOLING).clamp(0.0, 1.0);
        Strength { tail: tail * tail.sqrt() * rise, head: heat * heat * heat * rise }
    }
}

impl Strength {
    #[inline(always)]
    fn of(&self, pulse: &Self) -> f32 {
        self.tail * pulse.tail + self.head * pulse.head
    }
}
