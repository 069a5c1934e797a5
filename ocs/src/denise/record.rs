//! What each row of the frame was drawn from. Most rows are the same in the next frame, and are left.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, u8x64};

use super::colours::{Mode, Registers};
use super::fetch::{Fetch, MAX_PLANES, Shape};
use super::window::Window;
use crate::frame::overlap;

/// Planes are compared in blocks of this size. What that takes in past their end does no harm.
const BLOCK: usize = 64;
/// Hires fetches at most 100 bytes of a plane.
const MOST_BLOCKS: usize = 2;
/// Stands for a colour that the row does not use. Any real one differs from it by a negative number.
const UNUSED: i16 = i16::MIN;

/// All that decides the rest of a line, besides its planes' data and the colours, in one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style(u128);

impl Style {
    /// No line has this, since none is drawn from so far right.
    const UNKNOWN: Self = Self(u128::MAX);

    /// For the rest of a line from position `x`.
    #[inline]
    pub fn new(
        x: u16,
        shape: Shape,
        window: Window,
        scroll: u16,
        bplcon2: u16,
        mode: Mode,
    ) -> Self {
        let [left, right, is_open] = window.state();
        let modes = bplcon2 & 0x7F | is_open << 7 | mode.number() << 8;
        let parts = [shape.planes, shape.words, shape.arrival, left, right, scroll, modes, x];
        Self(parts.iter().fold(0, |all, &part| all << u16::BITS | u128::from(part)))
    }

    #[inline]
    pub fn x(self) -> u16 {
        self.0 as u16
    }
}

/// How a row differs from its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    /// Only in the colours, of which the record would like to know those that the row uses.
    Colours,
    Other,
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Record {
    colours: [i16; 32],
    planes: [[u8; BLOCK]; MAX_PLANES * MOST_BLOCKS],
}

/// How much of a record holds. One more step is learnt in each frame that keeps the ones before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Known {
    Style,
    Planes,
    ColoursUsed,
}

#[derive(Clone, Copy, Debug)]
struct Note {
    style: Style,
    known: Known,
    change: Change,
}

#[derive(Clone, Debug, Default)]
pub struct Records {
    lines: Range<u16>,
    notes: Vec<Note>,
    records: Vec<Record>,
}

impl Records {
    /// For rows that are yet to be drawn.
    pub fn new(lines: Range<u16>) -> Self {
        let note = Note::anew(Style::UNKNOWN);
        let record = Record { colours: [0; _], planes: [[0; BLOCK]; _] };
        Self { notes: vec![note; lines.len()], records: vec![record; lines.len()], lines }
    }

    /// Takes note of what some lines are now to show. `fetch` is that of the first. Lines without a
    /// `style` count as changed.
    #[inline]
    pub fn review(
        &mut self,
        lines: Range<u16>,
        style: Option<Style>,
        fetch: Option<&Fetch>,
        colours: &Registers,
    ) {
        let Some(in_view) = overlap(&lines, &self.lines) else {
            return;
        };
        let rows = self.row(in_view.start)..self.row(in_view.end);
        let (notes, records) = (&mut self.notes[rows.clone()], &mut self.records[rows]);
        // A display that scrolls changes every style, and is spared the rest.
        let Some(style) = style.filter(|&style| notes.iter().any(|note| note.style == style))
        else {
            return notes.fill(Note::anew(style.unwrap_or(Style::UNKNOWN)));
        };
        let fetch = fetch.map_or(Fetch::NOTHING, |fetch| fetch.after(in_view.start - lines.start));
        let rows = Rows { notes, records, style, fetch, colours };
        dispatch!(Level::new(), simd => rows.review(simd));
    }

    /// What the last review found. A line out of view has none.
    #[inline]
    pub fn change(&self, line: u16) -> Change {
        self.notes.get(self.row(line)).map_or(Change::None, |note| note.change)
    }

    /// `used` has a bit for each colour register.
    pub fn set_colours_used(&mut self, line: u16, used: u32) {
        let row = self.row(line);
        if let (Some(note), Some(record)) = (self.notes.get_mut(row), self.records.get_mut(row)) {
            note.known = Known::ColoursUsed;
            for (index, colour) in record.colours.iter_mut().enumerate() {
                *colour = if used >> index & 1 == 0 { UNUSED } else { *colour };
            }
        }
    }

    #[inline]
    fn row(&self, line: u16) -> usize {
        line.wrapping_sub(self.lines.start).into()
    }
}

impl Note {
    #[inline]
    fn anew(style: Style) -> Self {
        Self { style, known: Known::Style, change: Change::Other }
    }
}

/// Consecutive rows, and what the first is to show.
struct Rows<'a> {
    notes: &'a mut [Note],
    records: &'a mut [Record],
    style: Style,
    fetch: Fetch<'a>,
    colours: &'a Registers,
}

impl Rows<'_> {
    #[inline(always)]
    fn review<S: Simd>(self, simd: S) {
        if 2 * usize::from(self.fetch.shape.words) <= BLOCK {
            self.review_blocks::<S, 1>(simd)
        } else {
            self.review_blocks::<S, MOST_BLOCKS>(simd)
        }
    }

    #[inline(always)]
    fn review_blocks<S: Simd, const BLOCKS: usize>(mut self, simd: S) {
        let colours = i16x32::from_fn(simd, |index| self.colours[index].value().cast_signed());
        for (note, record) in self.notes.iter_mut().zip(self.records) {
            let fetch = self.fetch;
            self.fetch = fetch.after(1);
            let has_same_planes = record.take_planes::<S, BLOCKS>(simd, &fetch);
            match has_same_planes.filter(|_| note.style == self.style) {
                None => *note = Note::anew(self.style),
                Some(true) if note.known != Known::Style => {
                    note.change = match (record.recolour(simd, colours), note.known) {
                        (false, _) => Change::None,
                        (true, Known::Planes) => Change::Colours,
                        (true, _) => Change::Other,
                    }
                }
                Some(_) => {
                    (note.known, note.change) = (Known::Planes, Change::Other);
                    colours.store_slice(&mut record.colours);
                }
            }
        }
    }
}

impl Record {
    /// Says whether it had them already. At the very end of memory there are no whole blocks to take.
    #[inline(always)]
    fn take_planes<S: Simd, const BLOCKS: usize>(
        &mut self,
        simd: S,
        fetch: &Fetch,
    ) -> Option<bool> {
        let mut differing = u8x64::splat(simd, 0);
        for (plane, kept) in fetch.planes().zip(self.planes.as_chunks_mut::<BLOCKS>().0) {
            for (new, old) in plane.as_chunks::<BLOCK>().0.first_chunk::<BLOCKS>()?.iter().zip(kept)
            {
                let new = u8x64::from_slice(simd, new);
                differing |= new ^ u8x64::from_slice(simd, old);
                new.store_slice(old);
            }
        }
        Some(differing.simd_eq(u8x64::splat(simd, 0)).all_true())
    }

    /// Says whether a colour that the row may use has changed.
    #[inline(always)]
    fn recolour<S: Simd>(&mut self, simd: S, colours: i16x32<S>) -> bool {
        let old = i16x32::from_slice(simd, &self.colours);
        let changed = (old ^ colours).simd_gt(i16x32::splat(simd, 0));
        if changed.any_true() {
            changed.select(colours, old).store_slice(&mut self.colours);
        }
        changed.any_true()
    }
}
