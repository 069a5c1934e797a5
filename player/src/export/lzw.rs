//! GIF's LZW, fed with runs of one colour.
//!
//! The output is what the usual pixel-by-pixel coder gives. But the strings that extend one
//! another by the same colour are kept together as a chain, so a run costs one step however long
//! it is, and an enlarged picture never has to exist.

const MAX_CODE_BITS: u32 = 12;
const MAX_CODES: usize = 1 << MAX_CODE_BITS;
/// Chain 0 starts at colour 0 alone, so nothing branches to it.
const NO_CHAIN: u16 = 0;

pub struct Lzw {
    colour_bits: u32,
    /// The codes of strings that each add one pixel of the same colour. Chain `c` starts at colour `c`.
    chains: Vec<Vec<u16>>,
    chains_used: usize,
    /// For each code and other colour, the chain of the strings that go on with that colour.
    branches: Vec<u16>,
    branches_used: Vec<usize>,
    next_code: u16,
    code_bits: u32,
    /// The string matched so far, which is empty only before the first pixel.
    matched: Option<Place>,
    output: Bits,
}

#[derive(Clone, Copy)]
struct Place {
    colour: u8,
    chain: usize,
    depth: usize,
}

impl Place {
    fn alone(colour: u8) -> Self {
        Self { colour, chain: colour.into(), depth: 0 }
    }
}

impl Lzw {
    /// A coder for colour numbers below `colours`.
    pub fn new(colours: usize) -> Self {
        // GIF's smallest code size is two bits.
        let colour_bits = colours.next_power_of_two().ilog2().max(2);
        let mut coder = Self {
            colour_bits,
            chains: vec![Vec::new(); MAX_CODES],
            chains_used: 0,
            branches: vec![NO_CHAIN; MAX_CODES << colour_bits],
            branches_used: Vec::new(),
            next_code: 0,
            code_bits: colour_bits + 1,
            matched: None,
            output: Bits { bytes: vec![colour_bits as u8], pending: 0, count: 0 },
        };
        coder.clear();
        coder
    }

    /// Adds `length` pixels, at least one, of `colour`.
    #[inline]
    pub fn run(&mut self, colour: u8, length: usize) {
        let (mut place, mut left) = match self.matched {
            Some(place) if place.colour == colour => (place, length),
            Some(place) => (self.branch(place, colour), length - 1),
            None => (Place::alone(colour), length - 1),
        };
        while place.depth + left >= self.chains[place.chain].len() {
            let last = self.chains[place.chain].len() - 1;
            left -= last - place.depth + 1;
            if let Some(code) = self.emit(self.chains[place.chain][last]) {
                self.chains[place.chain].push(code);
            }
            place = Place::alone(colour);
        }
        place.depth += left;
        self.matched = Some(place);
    }

    /// Goes on from `place` with one pixel of another colour.
    #[inline]
    fn branch(&mut self, place: Place, colour: u8) -> Place {
        let code = self.chains[place.chain][place.depth];
        let slot = usize::from(code) << self.colour_bits | usize::from(colour);
        if self.branches[slot] != NO_CHAIN {
            return Place { colour, chain: self.branches[slot].into(), depth: 0 };
        }
        if let Some(code) = self.emit(code) {
            self.branches[slot] = self.chains_used as u16;
            self.branches_used.push(slot);
            self.start_chain(code);
        }
        Place::alone(colour)
    }

    fn start_chain(&mut self, code: u16) {
        let chain = &mut self.chains[self.chains_used];
        chain.clear();
        chain.push(code);
        self.chains_used += 1;
    }

    /// Writes `code` and gives the code for the next new string, unless the table had to be cleared.
    #[inline]
    fn emit(&mut self, code: u16) -> Option<u16> {
        self.output.write(code, self.code_bits);
        let new = self.next_code;
        if usize::from(new) == MAX_CODES {
            self.clear();
            return None;
        }
        self.code_bits += u32::from(new == 1 << self.code_bits);
        self.next_code += 1;
        Some(new)
    }

    fn clear_code(&self) -> u16 {
        1 << self.colour_bits
    }

    #[cold]
    fn clear(&mut self) {
        self.output.write(self.clear_code(), self.code_bits);
        self.code_bits = self.colour_bits + 1;
        self.next_code = self.clear_code() + 2;
        for slot in self.branches_used.drain(..) {
            self.branches[slot] = NO_CHAIN;
        }
        self.chains_used = 0;
        (0..self.clear_code()).for_each(|colour| self.start_chain(colour));
    }

    /// The minimum code size, then the codes.
    pub fn finish(mut self) -> Vec<u8> {
        if let Some(place) = self.matched {
            self.emit(self.chains[place.chain][place.depth]);
        }
        self.output.write(self.clear_code() + 1, self.code_bits);
        self.output.finish()
    }
}

/// Packs codes from the lowest bit up.
struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl Bits {
    #[inline]
    fn write(&mut self, code: u16, width: u32) {
        self.pending |= u64::from(code) << self.count;
        self.count += width;
        if self.count >= u32::BITS {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= u32::BITS;
            self.count -= u32::BITS;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn another_decoder_reads_the_runs_back(
            colours in 1..=256usize,
            longest in 1..200usize,
            seeds in prop::collection::vec(any::<(u8, u8)>(), 1..12_000),
        ) {
            let mut coder = Lzw::new(colours);
            let mut pixels = Vec::new();
            for (colour, length) in seeds {
                let (colour, length) = ((usize::from(colour) % colours) as u8, usize::from(length) % longest + 1);
                coder.run(colour, length);
                pixels.resize(pixels.len() + length, colour);
            }
            let coded = coder.finish();
            let decoded = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, coded[0]).decode(&coded[1..]);
            prop_assert!(decoded.unwrap() == pixels);
        }
    }
}
