//! The blitter's area mode, word by word as the hardware does it.

use super::Minterm;
use crate::ram::Pointer;

/// A rectangle of words in chip RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// The first word: the top left one, or the bottom right one in a descending blit.
    pub address: u32,
    /// The bytes to step over between rows.
    pub modulo: i16,
}

/// Where one of the blitter's three inputs comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Chip RAM.
    Memory(Channel),
    /// The same word throughout.
    Constant(u16),
}

/// What filling does with an outline's left edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillMode {
    /// Keeps it.
    Inclusive,
    /// Clears it.
    Exclusive,
}

/// Filling between the set bits of each row. It runs from right to left, so it needs `descending`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fill {
    /// Whether left edges stay.
    pub mode: FillMode,
    /// Whether each row begins inside a shape.
    pub starts_inside: bool,
}

/// An area blit, with a field for each of the blitter's registers but no limit on size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blit {
    /// The input that is masked and shifted.
    pub a: Source,
    /// The input that is shifted.
    pub b: Source,
    /// The plain input.
    pub c: Source,
    /// Where the result goes. With none, only [`BlitOutcome::all_zero`] tells of it.
    pub d: Option<Channel>,
    /// Words in a row.
    pub width: u16,
    /// Rows.
    pub height: u16,
    /// How the inputs combine.
    pub minterm: Minterm,
    /// Bits by which A moves right, or left when descending: 0 to 15.
    pub a_shift: u8,
    /// The same for B.
    pub b_shift: u8,
    /// Masks the first word of each row of A, before the shift.
    pub first_word_mask: u16,
    /// Masks the last word of each row of A, before the shift.
    pub last_word_mask: u16,
    /// Works from high addresses to low ones.
    pub descending: bool,
    /// Fills the result.
    pub fill: Option<Fill>,
}

/// An empty blit with no shifts or masks, whose inputs are all ones, and that would copy A.
impl Default for Blit {
    fn default() -> Self {
        let ones = Source::Constant(u16::MAX);
        Self {
            a: ones,
            b: ones,
            c: ones,
            d: None,
            width: 0,
            height: 0,
            minterm: Minterm::A,
            a_shift: 0,
            b_shift: 0,
            first_word_mask: u16::MAX,
            last_word_mask: u16::MAX,
            descending: false,
            fill: None,
        }
    }
}

/// What a [`Blit`] leaves behind in the blitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlitOutcome {
    /// No bit of the result was set.
    pub all_zero: bool,
    /// Where A, B, C and D would go on, for those that are in memory.
    pub end_addresses: [Option<u32>; 4],
}

/// The channels that a blit uses, as far as they decide its speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channels {
    reads_b: bool,
    /// Writing D takes a cycle of its own beside reading C, or filling.
    cycles_c: bool,
}

impl Channels {
    /// A plain copy.
    pub const AD: Self = Self { reads_b: false, cycles_c: false };
    /// A shifted copy.
    pub const BD: Self = Self { reads_b: true, cycles_c: false };
    /// A fill that keeps what lies beside it.
    pub const CD: Self = Self { reads_b: false, cycles_c: true };
    /// An image through its mask.
    pub const ABCD: Self = Self { reads_b: true, cycles_c: true };

    /// The bus cycles for each word.
    #[inline]
    pub const fn cycles_per_word(self) -> usize {
        2 + self.reads_b as usize + self.cycles_c as usize
    }
}

impl Blit {
    /// Carries out the blit. Addresses wrap as in chip RAM; words that `ram` lacks read as zero.
    pub fn run(&self, ram: &mut [u8]) -> BlitOutcome {
        let direction = if self.descending { -1 } else { 1 };
        let d = self.d.map_or(Source::Constant(0), Source::Memory);
        let mut cursors = [self.a, self.b, self.c, d].map(|source| Cursor::new(source, direction));
        let (mut previous_a, mut previous_b, mut any) = (0, 0, 0);
        // The hardware stores each word only after it has read the inputs of the next.
        let mut unstored: Option<(Pointer, u16)> = None;
        for _ in 0..self.height {
            let mut inside = self.fill.is_some_and(|fill| fill.starts_inside);
            for column in 0..self.width {
                let [a, b, c, d] = &mut cursors;
                let (a, b, c) = (a.read(ram) & self.edge_mask(column), b.read(ram), c.read(ram));
                let shifted_a = self.shift(std::mem::replace(&mut previous_a, a), a, self.a_shift);
                let shifted_b = self.shift(std::mem::replace(&mut previous_b, b), b, self.b_shift);
                let mut word = self.minterm.apply_to_words(shifted_a, shifted_b, c);
                if let Some(fill) = self.fill {
                    word = fill.mode.apply(word, &mut inside);
                }
                any |= word;
                if let Some((target, word)) =
                    std::mem::replace(&mut unstored, d.step().map(|at| (at, word)))
                {
                    target.write(ram, word);
                }
            }
            cursors.iter_mut().for_each(Cursor::end_row);
        }
        if let Some((target, word)) = unstored {
            target.write(ram, word);
        }
        BlitOutcome {
            all_zero: any == 0,
            end_addresses: cursors.map(|cursor| cursor.at.map(Pointer::address)),
        }
    }

    /// The colour clocks that the hardware takes when it has the bus to itself.
    pub fn clocks(&self) -> u32 {
        let reads = |source| matches!(source, Source::Memory(_));
        let cycles_c = self.d.is_some() && (reads(self.c) || self.fill.is_some());
        let per_word = Channels { reads_b: reads(self.b), cycles_c }.cycles_per_word() as u32;
        (u32::from(self.width) * u32::from(self.height)).saturating_mul(per_word)
    }

    #[inline]
    fn edge_mask(&self, column: u16) -> u16 {
        let first = if column == 0 { self.first_word_mask } else { u16::MAX };
        let last = if column + 1 == self.width { self.last_word_mask } else { u16::MAX };
        first & last
    }

    /// Bits that leave one word enter the next, even across the end of a row.
    #[inline]
    fn shift(&self, previous: u16, word: u16, bits: u8) -> u16 {
        let (previous, word, bits) = (u32::from(previous), u32::from(word), bits % 16);
        let shifted = if self.descending {
            (word << 16 | previous) >> (16 - bits)
        } else {
            (previous << 16 | word) >> bits
        };
        shifted as u16
    }
}

impl FillMode {
    fn apply(self, outline: u16, inside: &mut bool) -> u16 {
        // Each bit becomes the parity of itself and all the bits to its right.
        let parity = [1, 2, 4, 8].iter().fold(outline, |bits, step| bits ^ bits << step);
        let filled = if *inside { !parity } else { parity };
        *inside = filled & 0x8000 != 0;
        match self {
            Self::Inclusive => filled | outline,
            Self::Exclusive => filled,
        }
    }
}

/// A channel's progress through its rectangle.
struct Cursor {
    at: Option<Pointer>,
    constant: u16,
    word_step: i32,
    row_step: i32,
}

impl Cursor {
    fn new(source: Source, direction: i32) -> Self {
        let (at, constant, modulo) = match source {
            Source::Memory(channel) => {
                (Some(Pointer::new(channel.address)), 0, channel.modulo & !1)
            }
            Source::Constant(word) => (None, word, 0),
        };
        Self { at, constant, word_step: 2 * direction, row_step: i32::from(modulo) * direction }
    }

    /// The current word's address, if there is one, while moving on to the next.
    #[inline]
    fn step(&mut self) -> Option<Pointer> {
        let at = self.at.as_mut()?;
        let current = *at;
        at.advance(self.word_step);
        Some(current)
    }

    #[inline]
    fn read(&mut self, ram: &[u8]) -> u16 {
        self.step().map_or(self.constant, |at| at.read(ram))
    }

    fn end_row(&mut self) {
        if let Some(at) = &mut self.at {
            at.advance(self.row_step);
        }
    }
}
