//! A call of one of the system's functions, and the answer.

use amiga::{Amiga, Cpu};
use amos_syntax::latin1;

/// No name or line that a function takes is longer.
const LONGEST_TEXT: usize = 1024;

/// What a function has done.
pub(super) enum Reply {
    /// It returns this in `D0`.
    Value(u32),
    /// It returns this in `A0`.
    Address(u32),
    /// It returns, with every register as it was.
    Done,
    /// It waits for something, and is to be called again.
    Later,
    /// It has sent the CPU elsewhere.
    Jumped,
    /// The stand-in does not have it.
    Unknown,
}

impl From<bool> for Reply {
    /// AmigaDOS's truth.
    fn from(is_true: bool) -> Self {
        Self::Value(if is_true { u32::MAX } else { 0 })
    }
}

/// The CPU as it has reached a function.
pub(super) struct Request<'a> {
    pub(super) cpu: &'a mut Cpu,
    pub(super) amiga: &'a mut Amiga,
    pub(super) d: [u32; 8],
    pub(super) a: [u32; 8],
}

impl<'a> Request<'a> {
    pub(super) fn new(cpu: &'a mut Cpu, amiga: &'a mut Amiga) -> Self {
        let registers = *cpu.registers();
        let half = |first: usize| std::array::from_fn(|index| registers[first + index]);
        Self { cpu, amiga, d: half(0), a: half(8) }
    }

    /// The text at `address`, up to its NUL.
    pub(super) fn text(&mut self, address: u32) -> Vec<u8> {
        text_at(self.amiga, address)
    }

    /// A long word of the structure at `base`.
    pub(super) fn field(&mut self, base: u32, offset: u32) -> u32 {
        self.amiga.long(base.wrapping_add(offset))
    }

    pub(super) fn set_field(&mut self, base: u32, offset: u32, value: u32) {
        self.amiga.set_long(base.wrapping_add(offset), value);
    }
}

/// The text at `address`, up to its NUL.
pub fn text_at(amiga: &mut Amiga, address: u32) -> Vec<u8> {
    let mut text = Vec::new();
    while text.len() < LONGEST_TEXT {
        let piece: [u8; 32] = amiga.peek(address.wrapping_add(text.len() as u32));
        text.extend(latin1::until_nul(&piece));
        if piece.contains(&0) {
            break;
        }
    }
    text
}
