//! LZW's table of strings.
//!
//! The strings that extend one another by the same colour are kept together as a chain, so a run
//! costs one step however long it is, and an enlarged picture never has to exist.

pub const MAX_CODES: usize = 1 << 12;
/// Chain 0 starts at colour 0 alone, so nothing branches to it.
const NO_CHAIN: u16 = 0;
/// A chain starts with room for so many codes, and moves to twice the room when it is full.
const FIRST_ROOM: u16 = 8;

/// A string in the table.
#[derive(Clone, Copy)]
pub struct Known {
    chain: u16,
    /// How many strings of the chain are shorter.
    pub depth: u16,
    /// That of its last pixel.
    pub colour: u8,
}

impl Known {
    pub fn alone(colour: u8) -> Self {
        Self { chain: colour.into(), depth: 0, colour }
    }

    fn chain(self) -> usize {
        usize::from(self.chain) % MAX_CODES
    }
}

/// Where a chain's codes lie.
#[derive(Clone, Copy, Default)]
struct Chain {
    start: u16,
    length: u16,
}

/// The arrays are as long as their indices can be, which spares the bounds checks.
pub struct Strings {
    /// Chain `c` starts at colour `c`.
    chains: Box<[Chain; MAX_CODES]>,
    chains_used: u16,
    codes: Box<[u16; 1 << u16::BITS]>,
    codes_used: u16,
    /// For each colour and code, the chain of the strings that go on with that colour.
    branches: Box<[u16; MAX_CODES << u8::BITS]>,
    branches_used: Vec<u32>,
}

impl Default for Strings {
    fn default() -> Self {
        Self {
            chains: zeros(),
            chains_used: 0,
            codes: zeros(),
            codes_used: 0,
            branches: zeros(),
            branches_used: Vec::with_capacity(MAX_CODES),
        }
    }
}

/// Too large to pass through the stack.
fn zeros<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("it has N items"))
}

impl Strings {
    /// Leaves only the single colours.
    pub fn reset(&mut self, colour_bits: u32) {
        for slot in self.branches_used.drain(..) {
            self.branches[slot as usize] = NO_CHAIN;
        }
        (self.chains_used, self.codes_used) = (0, 0);
        (0..1 << colour_bits).for_each(|colour| self.start_chain(colour));
    }

    #[inline]
    pub fn code(&self, string: Known) -> u16 {
        self.codes[usize::from(self.chains[string.chain()].start + string.depth)]
    }

    /// How many more pixels of its last colour can follow a string.
    #[inline]
    pub fn room(&self, string: Known) -> u16 {
        self.chains[string.chain()].length - 1 - string.depth
    }

    /// `string`, and then one pixel of a colour other than its last.
    #[inline]
    pub fn branch(&self, string: Known, colour: u8) -> Option<Known> {
        let chain = self.branches[self.slot(string, colour)];
        (chain != NO_CHAIN).then_some(Known { chain, depth: 0, colour })
    }

    /// Gives `code` to the new string that is `string` and then `colour`.
    #[inline(always)]
    pub fn add(&mut self, string: Known, colour: u8, code: u16) {
        if colour != string.colour {
            let slot = self.slot(string, colour);
            self.branches[slot] = self.chains_used;
            self.branches_used.push(slot as u32);
            return self.start_chain(code);
        }
        let Chain { mut start, length } = self.chains[string.chain()];
        if (length >= FIRST_ROOM) & (length & (length - 1) == 0) {
            let old = usize::from(start)..usize::from(start + length);
            start = self.codes_used;
            self.codes.copy_within(old, start.into());
            self.codes_used += 2 * length;
        }
        self.codes[usize::from(start + length)] = code;
        self.chains[string.chain()] = Chain { start, length: length + 1 };
    }

    #[inline]
    fn slot(&self, string: Known, colour: u8) -> usize {
        usize::from(colour) * MAX_CODES + usize::from(self.code(string)) % MAX_CODES
    }

    #[inline]
    fn start_chain(&mut self, code: u16) {
        self.chains[usize::from(self.chains_used)] = Chain { start: self.codes_used, length: 1 };
        self.codes[usize::from(self.codes_used)] = code;
        self.chains_used += 1;
        self.codes_used += FIRST_ROOM;
    }
}
