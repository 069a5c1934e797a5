//! GIF's LZW, fed with runs of one colour.

use super::strings::{Known, MAX_CODES, Strings};
use crate::export::bits::Bits;

/// A new table does not pay for itself in less output than this.
const PAYBACK_BITS: f32 = 4000.0;

/// What to do once the table of strings is full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhenFull {
    Clear,
    /// Keep it until so many `codes` cost more for each run than `share` of what all its codes have.
    Keep {
        codes: u32,
        share: f32,
    },
}

/// How far the coder has come.
#[derive(Clone, Copy, Default)]
struct Mark {
    bits: usize,
    runs: usize,
}

pub struct Lzw<'a> {
    strings: &'a mut Strings,
    when_full: WhenFull,
    colour_bits: u32,
    code_bits: u32,
    next_code: usize,
    /// The string matched so far, which is empty only before the first pixel.
    matched: Option<Known>,
    output: Bits,
    runs: usize,
    all_runs: usize,
    cleared: Mark,
    /// Where the present trial of a full table began, and its codes so far.
    trial: Mark,
    trial_codes: u32,
}

impl<'a> Lzw<'a> {
    /// A coder for `all_runs` runs of colour numbers below `colours`.
    pub fn new(
        strings: &'a mut Strings,
        colours: usize,
        all_runs: usize,
        when_full: WhenFull,
    ) -> Self {
        // GIF's smallest code size is two bits.
        let colour_bits = colours.next_power_of_two().ilog2().max(2);
        let mut coder = Self {
            strings,
            when_full,
            colour_bits,
            code_bits: colour_bits + 1,
            next_code: 0,
            matched: None,
            output: Bits::default(),
            runs: 0,
            all_runs,
            cleared: Mark::default(),
            trial: Mark::default(),
            trial_codes: 0,
        };
        coder.output.write(colour_bits, u8::BITS);
        coder.clear();
        coder
    }

    /// Adds runs, each a colour and a length of at least one.
    pub fn push(&mut self, runs: &[(u8, u16)]) {
        let mut matched = self.matched;
        for &(colour, length) in runs {
            let (mut string, mut left) = match matched {
                Some(string) if string.colour == colour => (string, length),
                Some(string) => (self.branch(string, colour), length - 1),
                None => (Known::alone(colour), length - 1),
            };
            while let room = self.strings.room(string)
                && left > room
            {
                string.depth += room;
                left -= room + 1;
                self.emit(string, colour);
                string = Known::alone(colour);
            }
            string.depth += left;
            matched = Some(string);
            self.runs += 1;
        }
        self.matched = matched;
    }

    /// Goes on from `string` with one pixel of another colour.
    #[inline(always)]
    fn branch(&mut self, string: Known, colour: u8) -> Known {
        self.strings.branch(string, colour).unwrap_or_else(|| {
            self.emit(string, colour);
            Known::alone(colour)
        })
    }

    /// Writes the code of `string`, which no known string follows with `colour`.
    #[inline(always)]
    fn emit(&mut self, string: Known, colour: u8) {
        self.output.write(self.strings.code(string).into(), self.code_bits);
        if self.next_code < MAX_CODES {
            self.strings.add(string, colour, self.next_code as u16);
            self.count_code();
        } else if self.is_stale() {
            self.clear();
        }
    }

    #[inline(always)]
    fn count_code(&mut self) {
        self.code_bits += u32::from(self.next_code == 1 << self.code_bits);
        self.next_code += 1;
    }

    #[inline(always)]
    fn is_stale(&mut self) -> bool {
        let WhenFull::Keep { codes, share } = self.when_full else {
            return true;
        };
        if self.trial_codes == 0 {
            self.trial = self.mark();
        }
        self.trial_codes += 1;
        self.trial_codes > codes && self.fails_trial(share)
    }

    #[cold]
    fn fails_trial(&mut self, share: f32) -> bool {
        self.trial_codes = 0;
        let now = self.mark();
        let cost = |from: Mark| (now.bits - from.bits) as f32 / (now.runs - from.runs) as f32;
        let is_late = (self.all_runs - self.runs) as f32 * cost(self.trial) < PAYBACK_BITS;
        !is_late && cost(self.trial) > cost(self.cleared) * share
    }

    fn mark(&self) -> Mark {
        Mark { bits: self.output.written(), runs: self.runs }
    }

    #[cold]
    fn clear(&mut self) {
        self.output.write(1 << self.colour_bits, self.code_bits);
        self.code_bits = self.colour_bits + 1;
        self.next_code = (1 << self.colour_bits) + 2;
        self.strings.reset(self.colour_bits);
        self.cleared = self.mark();
    }

    /// The minimum code size, then the codes.
    pub fn finish(mut self) -> Vec<u8> {
        if let Some(string) = self.matched {
            self.output.write(self.strings.code(string).into(), self.code_bits);
            if self.next_code < MAX_CODES {
                self.count_code();
            }
        }
        self.output.write((1 << self.colour_bits) + 1, self.code_bits);
        self.output.finish()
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
            longest in 1..200u16,
            keep in prop::option::of(1..2000u32),
            seeds in prop::collection::vec(any::<(u8, u8)>(), 1..12_000),
        ) {
            let runs = Vec::from_iter(seeds.into_iter().map(|(colour, length)| {
                ((usize::from(colour) % colours) as u8, u16::from(length) % longest + 1)
            }));
            let pixels = Vec::from_iter(runs.iter().flat_map(|&(colour, length)| vec![colour; length.into()]));
            let when_full = keep.map_or(WhenFull::Clear, |codes| WhenFull::Keep { codes, share: 1.0 });
            let mut strings = Strings::default();
            let mut coder = Lzw::new(&mut strings, colours, runs.len(), when_full);
            coder.push(&runs);
            let coded = coder.finish();
            let decoded = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, coded[0]).decode(&coded[1..]);
            prop_assert!(decoded.unwrap() == pixels);
        }
    }
}
