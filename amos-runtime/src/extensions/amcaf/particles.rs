//! What stars and splinters share: records of words in a bank, and limits in fractions of a pixel.

use amos_system::banks::BankName;
use amos_vm::{Result, within};

use super::cost;
use super::operands::reserve;
use crate::parts::Amos;

/// X and y.
pub(super) type Pair = [i16; 2];

pub(super) fn sum(a: Pair, b: Pair) -> Pair {
    [0, 1].map(|axis| a[axis].wrapping_add(b[axis]))
}

/// A record of `WORDS` words.
pub(super) trait Particle<const WORDS: usize> {
    fn decode(words: [i16; WORDS]) -> Self;
    fn encode(&self) -> [i16; WORDS];
}

/// The particles in a bank, where programs can read and change them.
#[derive(Clone, Copy)]
pub(super) struct Swarm<const WORDS: usize> {
    start: u32,
    count: u16,
}

impl<const WORDS: usize> Swarm<WORDS> {
    pub(super) fn reserve(amos: &mut Amos, bank: i32, name: &BankName, count: i32) -> Result<Self> {
        let count = within(count, 1..)?;
        Ok(Self { start: reserve(amos, bank, name, 2 * WORDS * usize::from(count))?, count })
    }

    /// One of them, counted from 0.
    pub(super) fn only(self, number: i32) -> Result<Self> {
        let offset = 2 * WORDS as u32 * u32::from(within(number, ..self.count)?);
        Ok(Self { start: self.start + offset, count: 1 })
    }

    pub(super) fn for_each<P: Particle<WORDS>>(
        self,
        amos: &mut Amos,
        mut visit: impl FnMut(&mut Amos, &mut P),
    ) {
        let mut bytes = amos.amiga.read(self.start, 2 * WORDS * usize::from(self.count));
        for record in bytes.as_chunks_mut().0.as_chunks_mut::<WORDS>().0 {
            let mut particle = P::decode(record.map(i16::from_be_bytes));
            visit(amos, &mut particle);
            *record = particle.encode().map(i16::to_be_bytes);
        }
        amos.amiga.write(self.start, &bytes);
        amos.amiga.spend(usize::from(self.count) * cost::PARTICLE);
    }
}

/// The least x and y that a particle may have, and the least that it may not.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits(pub(super) [[u16; 2]; 2]);

impl Limits {
    /// Between corners in pixels, or else those of the current screen.
    pub(super) fn new(amos: &Amos, corners: [Option<i32>; 4], fraction_bits: u32) -> Result<Self> {
        let [x1, y1, x2, y2] = match corners {
            [Some(x1), Some(y1), Some(x2), Some(y2)] => [x1, y1, x2, y2],
            _ => amos.screens.current().map(|screen| [0, 0, screen.width(), screen.height()])?,
        }
        .map(|pixels| (pixels << fraction_bits) as u16);
        let (x2, y2) = (x2.wrapping_sub(1), y2.wrapping_sub(1));
        Ok(Self([[x1.min(x2), y1.min(y2)], [x1.max(x2), y1.max(y2)]]))
    }

    pub(super) fn contain(self, place: Pair) -> bool {
        (0..2).all(|axis| (self.0[0][axis]..self.0[1][axis]).contains(&(place[axis] as u16)))
    }
}
