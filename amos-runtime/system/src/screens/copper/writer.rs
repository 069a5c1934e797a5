//! Assembles copper instructions.

use ocs::{Instruction, Register};

use super::INSTRUCTION_BYTES;

/// A wait for a position that the beam never reaches.
pub(super) const END: [u16; 2] = Instruction::END.to_words();
/// The second word of a wait that compares the whole position.
pub(super) const WHOLE_POSITION: u16 = 0xFFFE;

/// The copper compares only eight bits of the line, so before it waits for a later line than 255
/// it must wait for the end of that one. AMOS does so at two different places.
#[derive(Clone, Copy, Debug)]
pub(super) enum Crossing {
    ForScreen = 0xFFDF,
    ForColour = 0xFFE1,
}

#[derive(Debug, Default)]
pub(super) struct Writer {
    bytes: Vec<u8>,
    past_line_255: bool,
}

impl Writer {
    pub(super) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), past_line_255: false }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The offset of the next instruction.
    pub(super) fn position(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub(super) fn push(&mut self, [first, second]: [u16; 2]) {
        let instruction: [u8; INSTRUCTION_BYTES] =
            (u32::from(first) << 16 | u32::from(second)).to_be_bytes();
        self.bytes.extend(instruction);
    }

    #[inline]
    pub(super) fn set(&mut self, register: Register, value: u16) {
        self.push([register.offset(), value]);
    }

    pub(super) fn set_pointer(&mut self, high: Register, address: u32) {
        self.set(high, (address >> 16) as u16);
        self.set(high.next(), address as u16);
    }

    /// Waits for colour clock `clock` of `line`.
    #[inline]
    pub(super) fn wait(&mut self, line: i32, clock: u8, mask: u16, crossing: Crossing) {
        if line > 255 && !self.past_line_255 {
            self.past_line_255 = true;
            self.push([crossing as u16, WHOLE_POSITION]);
        }
        self.push([u16::from_be_bytes([line as u8, clock | 1]), mask]);
    }
}
