//! What an Amiga would answer with a Guru Meditation.

use std::fmt;

use super::Registers;

/// The CPU cannot go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Why not.
    pub cause: Cause,
    /// The address of the last instruction.
    pub address: u32,
    /// As that instruction found them or, after a jump, left them.
    pub registers: Registers,
    /// The status register, likewise.
    pub status: u16,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An exception for which the program has no handler.
    Exception {
        /// Its number.
        vector: u8,
        /// The first word of the instruction.
        opcode: u16,
    },
    /// A jump to where no code can be.
    BadJump {
        /// That address.
        to: u32,
    },
    /// An interrupt whose vector leads to no code.
    BadHandler {
        /// From 1 to 6.
        level: u8,
    },
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadJump { to } if to % 2 == 1 => write!(f, "a jump to the odd address ${to:08X}"),
            Self::BadJump { to } => write!(f, "a jump to ${to:08X}, where there is no code"),
            Self::BadHandler { level } => write!(f, "no handler for an interrupt of level {level}"),
            Self::Exception { vector, opcode } => match vector {
                3 => write!(f, "a jump to an odd address"),
                4 | 10 => write!(f, "the illegal instruction ${opcode:04X}"),
                5 => write!(f, "a division by zero"),
                6 => write!(f, "a failed CHK"),
                7 => write!(f, "an overflow at TRAPV"),
                8 => write!(f, "the privileged instruction ${opcode:04X}"),
                11 => write!(f, "the coprocessor's instruction ${opcode:04X}"),
                32..48 => write!(f, "TRAP #{}, which has no handler", vector - 32),
                _ => write!(f, "exception {vector}"),
            },
        }
    }
}
