//! The part of a picture that differs from the last, and the shortest way found to code it.

use std::cell::RefCell;

use super::edges::Edges;
use super::lzw::{Lzw, WhenFull};
use super::strings::{MAX_CODES, Strings};
use super::table::Numbers;
use crate::frame::{Area, Scale};
use crate::indexed::{Indexed, MAX_COLOURS};

/// The most runs for which several ways are tried: enough for any picture of 640x480.
const MOST_SEARCHED: usize = 320_000;
/// The same once enlarged, where repeated rows make the first way good enough.
const MOST_SEARCHED_ENLARGED: usize = 32_000;
const USUAL: WhenFull = WhenFull::Keep { codes: 256, share: 1.05 };
const PATIENT: WhenFull = WhenFull::Keep { codes: 1024, share: 1.15 };
/// For a picture that gains little from a kept table, and so depends on just where it is cleared.
const FINE: [WhenFull; 8] = [
    WhenFull::Keep { codes: 8, share: 1.0 },
    WhenFull::Keep { codes: 8, share: 1.6 },
    WhenFull::Keep { codes: 16, share: 1.25 },
    WhenFull::Keep { codes: 32, share: 0.8 },
    WhenFull::Keep { codes: 32, share: 1.0 },
    WhenFull::Keep { codes: 64, share: 1.1 },
    WhenFull::Keep { codes: 128, share: 0.95 },
    WhenFull::Keep { codes: 128, share: 1.25 },
];
/// Little, as a part of the size.
const LITTLE: usize = 32;
/// No shorter output has filled the table, as codes average over eight bits by then.
const BYTES_OF_FULL_TABLE: usize = MAX_CODES;

thread_local!(static STRINGS: RefCell<Strings> = RefCell::default());

/// Pixels of one colour within a row, which have either all changed or not.
#[derive(Clone, Copy, Default)]
struct Run {
    length: u16,
    colour: u8,
    /// Whether the last picture has them all already.
    is_kept: bool,
}

/// Which kept runs are made transparent, besides those of a colour that is drawn nowhere.
#[derive(Clone, Copy, PartialEq)]
enum Hiding {
    /// Those with no changed pixel of their colour beside them.
    Apart,
    /// Those with no changed pixel of their colour before them.
    Leading,
    All,
    /// Those that join another, so that there are fewer runs.
    Joining,
    None,
}

pub struct Patch {
    pub area: Area,
    /// The picture's colours, with `None` for those that need not be drawn.
    pub palette: Vec<Option<[u8; 4]>>,
    runs: Vec<Run>,
    row_ends: Vec<usize>,
}

/// A patch's pixels, compressed.
pub struct Coded {
    pub bytes: Vec<u8>,
    /// Whether any pixel has the spare number.
    pub hides: bool,
}

impl Coded {
    /// Becomes `other` if that is shorter, and says so.
    fn improve(&mut self, other: Self) -> bool {
        (other.bytes.len() < self.bytes.len()).then(|| *self = other).is_some()
    }
}

/// A patch as it goes to the coder.
struct Rows {
    runs: Vec<(u8, u16)>,
    ends: Vec<usize>,
    hides: bool,
}

impl Patch {
    /// What must be drawn over `below` to show `picture`, whose `width` fits sixteen bits.
    pub fn new(picture: &Indexed, below: Option<&Indexed>, width: usize) -> Self {
        let mut renumbered = [u16::MAX; MAX_COLOURS];
        for (number, old) in renumbered.iter_mut().zip(below.iter().flat_map(|it| &it.palette)) {
            let found = picture.palette.iter().position(|new| new == old);
            *number = found.map_or(u16::MAX, |index| index as u16);
        }
        let same = |&old: &u8, &new: &u8| renumbered[usize::from(old)] == u16::from(new);
        let area = match below {
            Some(below) => Area::of_change(&below.indices, &picture.indices, width, same),
            None => Area::whole(width, picture.indices.len() / width),
        };

        let (mut runs, mut row_ends, mut is_drawn) = (Vec::new(), Vec::new(), [false; MAX_COLOURS]);
        let mut edges = Edges::new(area.columns.len());
        // Where each run of a row starts, and its colour with whether it is kept.
        let mut starts = vec![(0, 0); area.columns.len() + 1];
        for y in area.rows.clone() {
            let part = y * width + area.columns.start..y * width + area.columns.end;
            let old = &below.unwrap_or(picture).indices[part.clone()];
            let new = &picture.indices[part];
            let (mut count, mut last) = (0, u16::MAX);
            // Without a branch, which would be mispredicted at most runs.
            edges.for_each(old, new, |x| {
                let kind = u16::from_le_bytes([new[x], same(&old[x], &new[x]).into()]);
                starts[count] = (x as u16, kind);
                count += usize::from(kind != std::mem::replace(&mut last, kind));
            });
            starts[count].0 = new.len() as u16;
            runs.extend(starts[..=count].array_windows().map(|&[(start, kind), (end, _)]| {
                let [colour, is_kept] = kind.to_le_bytes();
                is_drawn[usize::from(colour)] |= is_kept == 0;
                Run { length: end - start, colour, is_kept: is_kept != 0 }
            }));
            row_ends.push(runs.len());
        }
        let drawn = picture.palette.iter().zip(is_drawn);
        let palette = drawn.map(|(&colour, is_drawn)| is_drawn.then_some(colour)).collect();
        Self { area, palette, runs, row_ends }
    }

    /// A measure of its size.
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    /// Compresses it, enlarged. With `is_thorough`, a patch of moderate size is tried several ways.
    pub fn code(&self, numbers: &Numbers, scale: Scale, is_thorough: bool) -> Coded {
        let code = |rows: &Rows, when_full| Coded {
            bytes: rows.compress(numbers.count(rows.hides), scale.y, when_full),
            hides: rows.hides,
        };
        let first = if numbers.spare.is_some() { Hiding::Apart } else { Hiding::None };
        let rows = self.rows(numbers, first, scale.x);
        let most = if scale.y > 1 { MOST_SEARCHED_ENLARGED } else { MOST_SEARCHED };
        let (count, mut best) = (rows.runs.len(), code(&rows, USUAL));
        if !is_thorough || count * scale.y > most {
            return best;
        }
        let (mut tried, mut winner) = (vec![rows], 0);
        let others = [Hiding::Leading, Hiding::All, Hiding::Joining, Hiding::None];
        for hiding in others.into_iter().filter(|_| first != Hiding::None) {
            let rows = self.rows(numbers, hiding, scale.x);
            if rows.runs.len() < 2 * count && tried.iter().all(|other| other.runs != rows.runs) {
                winner = if best.improve(code(&rows, USUAL)) { tried.len() } else { winner };
                tried.push(rows);
            }
        }
        if best.bytes.len() > BYTES_OF_FULL_TABLE {
            let [cleared, kept] = [WhenFull::Clear, PATIENT].map(|way| code(&tried[winner], way));
            let worth_it = cleared.bytes.len() - cleared.bytes.len() / LITTLE;
            best.improve(cleared);
            best.improve(kept);
            if best.bytes.len() > worth_it {
                for way in FINE {
                    best.improve(code(&tried[winner], way));
                }
            }
        }
        best
    }

    fn rows(&self, numbers: &Numbers, hiding: Hiding, widening: usize) -> Rows {
        let spare = numbers.spare.unwrap_or(0);
        let mut runs = vec![(0, 0); self.runs.len()];
        let (mut ends, mut start, mut count, mut hides) = (Vec::new(), 0, 0, false);
        for &end in &self.row_ends {
            let row = &self.runs[std::mem::replace(&mut start, end)..end];
            let is_kept = |at: usize| row.get(at).is_some_and(|run| run.is_kept);
            let (mut last, mut length) = (None, 0);
            for (at, run) in row.iter().enumerate() {
                let continues = |at: usize| row.get(at).is_some_and(|it| it.colour == run.colour);
                let is_wanted = match hiding {
                    Hiding::Apart => !continues(at.wrapping_sub(1)) & !continues(at + 1),
                    Hiding::Leading => !continues(at.wrapping_sub(1)),
                    Hiding::All => true,
                    Hiding::Joining => is_kept(at.wrapping_sub(1)) || is_kept(at + 1),
                    Hiding::None => false,
                };
                let own = numbers.of_colours[usize::from(run.colour)];
                let number = std::hint::select_unpredictable(run.is_kept & is_wanted, spare, own);
                let is_new = last.replace(number) != Some(number);
                hides |= numbers.spare == Some(number);
                count += usize::from(is_new);
                length = length * u16::from(!is_new) + run.length * widening as u16;
                runs[count - 1] = (number, length);
            }
            ends.push(count);
        }
        runs.truncate(count);
        Rows { runs, ends, hides }
    }
}

impl Rows {
    fn compress(&self, colours: usize, repeats: usize, when_full: WhenFull) -> Vec<u8> {
        STRINGS.with_borrow_mut(|strings| {
            let mut coder = Lzw::new(strings, colours, self.runs.len() * repeats, when_full);
            let mut start = 0;
            for &end in &self.ends {
                let row = &self.runs[std::mem::replace(&mut start, end)..end];
                (0..repeats).for_each(|_| coder.push(row));
            }
            coder.finish()
        })
    }
}
