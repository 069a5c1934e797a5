//! The drops that write a message, and leave its letters behind.

use std::ops::Range;

use crate::grid::Column;

/// The share of the writing time that one drop takes to pass the message.
const FALL: f32 = 0.45;
/// Writing takes at most this share of a loop, and wiping at its end half as long.
const SHARE_OF_LOOP: f64 = 0.35;
/// The light of a letter, in bodies, and what a passing tail and the pen itself add.
const LETTER: f32 = 1.6;
const PASSING_TAIL: f32 = 0.7;
const FRESH: f32 = 3.0;
/// A letter cools over this many times the message's height.
const COOLING: f32 = 2.0;
/// How much of the rain around the letters is put out, so that they can be read.
const CLEARING: f32 = 0.93;

/// A message at one moment.
#[derive(Clone, Debug)]
pub(super) struct Writing {
    columns: Range<usize>,
    rows: Range<usize>,
    /// The time since the writing began, and since the wiping did, over the time that each takes.
    written: f32,
    wiped: f32,
}

/// One column's part in the writing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    /// The row of the drop that writes.
    pub(super) row: f32,
    /// The row down to which the letters are gone again.
    wiper: f32,
    middle: f32,
    height: f32,
    /// From 0 at either end of the message to 1 within it.
    inset: f32,
}

impl Writing {
    /// A message that lies in these cells and takes `duration` to write. In a loop it is wiped at
    /// the end, so that the loop closes.
    pub(super) fn new(
        [columns, rows]: [Range<usize>; 2],
        seconds: f64,
        duration: f64,
        loop_seconds: Option<f64>,
    ) -> Self {
        if duration <= 0.0 {
            return Self { columns, rows, written: f32::INFINITY, wiped: 0.0 };
        }
        let duration = Self::duration(duration, loop_seconds);
        let wiped = loop_seconds.map_or(0.0, |end| 1.0 - (end - seconds) / (duration / 2.0));
        Self { columns, rows, written: (seconds / duration) as f32, wiped: wiped as f32 }
    }

    /// When the letters have cooled, and the drops that wrote them have gone.
    pub(super) fn settled_at(duration: f64, loop_seconds: Option<f64>) -> f64 {
        2.0 * Self::duration(duration, loop_seconds)
    }

    fn duration(wanted: f64, loop_seconds: Option<f64>) -> f64 {
        loop_seconds.map_or(wanted, |length| wanted.min(length * SHARE_OF_LOOP))
    }

    pub(super) fn pen(&self, column: Column, number: usize) -> Option<Pen> {
        let fallen =
            |progress: f32, errand| (progress - column.errand(errand).unit() * (1.0 - FALL)) / FALL;
        let (top, height) = (self.rows.start as f32, self.rows.len() as f32);
        self.columns.contains(&number).then(|| {
            let from_end = (number - self.columns.start + 1).min(self.columns.end - number);
            Pen {
                row: fallen(self.written, 1) * self.rows.end as f32 - 0.01,
                wiper: top + (fallen(self.wiped, 2) * 3.0 - 1.0) * height,
                middle: top + (height - 1.0) / 2.0,
                height,
                inset: (from_end as f32 / 3.0).min(1.0),
            }
        })
    }
}

impl Pen {
    /// The light of the letters in a row, through which so much of a tail is passing.
    pub(super) fn letter(self, row: f32, tail: f32) -> f32 {
        if !(self.wiper..=self.row).contains(&row) {
            return 0.0;
        }
        let fresh = (1.0 - (self.row - row) / (COOLING * self.height.max(4.0))).max(0.0);
        LETTER + PASSING_TAIL * tail + FRESH * fresh * fresh
    }

    /// The share of the rain's light that is left in a row.
    pub(super) fn clearing(self, row: f32) -> f32 {
        if !(self.wiper..=self.row).contains(&row) {
            return 1.0;
        }
        let nearness = (2.0 - 2.0 * (row - self.middle).abs() / self.height).clamp(0.0, 1.0);
        1.0 - CLEARING * nearness * self.inset
    }
}
