//! What a row of the frame was drawn from. Most rows are the same in the next frame, and are left.

use super::colours::{Mode, Registers};
use super::fetch::{Fetch, MAX_PLANES, Shape};
use super::window::Window;

/// Planes are compared in blocks of this many bytes. What that takes in past their end does no harm.
const BLOCK: usize = 16;
/// Hires fetches at most 100 bytes of a plane.
const MOST_BLOCKS: usize = 7;

/// All that decides the rest of a line, besides its planes' data and the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Where the rest begins.
    pub x: u16,
    pub shape: Shape,
    pub window: Window,
    pub delays: [u16; 2],
    pub bplcon2: u16,
    pub mode: Mode,
    pub hires: bool,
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
pub struct Record {
    style: Option<Style>,
    colours: Registers,
    /// All ones for each colour that the row may use.
    used: [u16; 32],
    knows_colours_used: bool,
    planes: [[u8; BLOCK]; MAX_PLANES * MOST_BLOCKS],
}

impl Record {
    pub const BLANK: Self = Self {
        style: None,
        colours: [planar::Rgb12::new(0); 32],
        used: [0; 32],
        knows_colours_used: false,
        planes: [[0; BLOCK]; _],
    };

    #[inline]
    pub fn forget(&mut self) {
        self.style = None;
    }

    /// Takes note of what the row is now to show.
    #[inline]
    pub fn update(&mut self, style: &Style, fetch: Option<&Fetch>, colours: &Registers) -> Change {
        if self.style.as_ref() != Some(style) || !fetch.is_none_or(|fetch| self.has_planes(fetch)) {
            self.style = fetch.is_none_or(|fetch| self.take_planes(fetch)).then_some(*style);
            (self.colours, self.used, self.knows_colours_used) = (*colours, [u16::MAX; _], false);
            return Change::Other;
        }
        let pairs = self.colours.iter().zip(colours).zip(self.used);
        if pairs.fold(0, |any, ((old, new), used)| any | (old.value() ^ new.value()) & used) == 0 {
            return Change::None;
        }
        self.colours = *colours;
        if self.knows_colours_used { Change::Other } else { Change::Colours }
    }

    /// `used` has a bit for each colour register.
    pub fn set_colours_used(&mut self, used: u32) {
        self.used = std::array::from_fn(|index| ((used >> index & 1) as u16).wrapping_neg());
        self.knows_colours_used = true;
    }

    #[inline]
    fn has_planes(&self, fetch: &Fetch) -> bool {
        let count = blocks_of(fetch);
        let mut differing = [0; BLOCK];
        for (plane, kept) in fetch.planes().zip(self.planes.chunks(count)) {
            let Some(blocks) = plane.as_chunks::<BLOCK>().0.get(..count) else {
                return false;
            };
            for (new, old) in blocks.iter().zip(kept) {
                differing = std::array::from_fn(|at| differing[at] | new[at] ^ old[at]);
            }
        }
        differing == [0; BLOCK]
    }

    /// Fails at the very end of memory.
    #[inline]
    fn take_planes(&mut self, fetch: &Fetch) -> bool {
        let count = blocks_of(fetch);
        fetch.planes().zip(self.planes.chunks_mut(count)).all(|(plane, kept)| {
            let blocks = plane.as_chunks().0.get(..count);
            blocks.map(|blocks| kept.copy_from_slice(blocks)).is_some()
        })
    }
}

#[inline]
fn blocks_of(fetch: &Fetch) -> usize {
    (2 * usize::from(fetch.shape.words)).div_ceil(BLOCK).clamp(1, MOST_BLOCKS)
}
