//! The values of the Interface language, and its errors.

use std::rc::Rc;

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require};

use crate::memory;

pub(super) const SYNTAX: ErrorCode = ErrorCode::INTERFACE_BAD_SYNTAX;
pub(super) const ILLEGAL: ErrorCode = ErrorCode::INTERFACE_ILLEGAL_FUNCTION_CALL;
pub(super) const TOO_BIG: ErrorCode = ErrorCode::INTERFACE_BUFFER_TOO_SMALL;

/// How an array of one dimension with cells of four bytes begins.
const PLAIN_ARRAY: [u8; 2] = [1, 2];
const ARRAY_HEADER_LENGTH: u32 = 6;

#[derive(Clone, Debug)]
pub enum Item {
    /// A number, or the address of a string or an array.
    Number(i32),
    Text(Rc<[u8]>),
    /// What the file selector has in the place of an array.
    Lines(Rc<[Vec<u8>]>),
}

impl Default for Item {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl Item {
    pub fn text(text: &[u8]) -> Self {
        Self::Text(text.into())
    }

    pub fn number(&self) -> i32 {
        if let Self::Number(number) = self { *number } else { 0 }
    }

    /// The text, or the string that a number is the address of.
    pub fn to_text(&self, amiga: &mut Amiga) -> Result<Vec<u8>> {
        match *self {
            Self::Text(ref text) => Ok(text.to_vec()),
            Self::Number(address @ 1..) => {
                let length = u16::from_be_bytes(amiga.peek(address as u32));
                memory::read(amiga, address as u32 + size_of::<u16>() as u32, length.into())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The number of cells in an array.
    pub(super) fn array_length(&self, amiga: &mut Amiga) -> Result<i32> {
        match *self {
            Self::Lines(ref lines) => Ok(lines.len() as i32),
            Self::Number(0) => Ok(0),
            Self::Number(address) => {
                let [dimensions, shift, high, low] = amiga.peek(address as u32);
                require([dimensions, shift] == PLAIN_ARRAY, ILLEGAL)?;
                Ok(u16::from_be_bytes([high, low]).into())
            }
            Self::Text(_) => Err(ILLEGAL.into()),
        }
    }

    /// One cell of an array, if it has so many.
    pub(super) fn cell(&self, amiga: &mut Amiga, index: i32) -> Result<Option<Self>> {
        if !(0..self.array_length(amiga)?).contains(&index) {
            return Ok(None);
        }
        Ok(Some(match self {
            Self::Lines(lines) => Self::text(&lines[index as usize]),
            _ => {
                let offset = ARRAY_HEADER_LENGTH + index as u32 * size_of::<i32>() as u32;
                Self::Number(i32::from_be_bytes(
                    amiga.peek((self.number() as u32).wrapping_add(offset)),
                ))
            }
        }))
    }
}

/// The low 16 bits, which are all that coordinates, products and quotients use.
pub(super) fn short(number: i32) -> i32 {
    (number as i16).into()
}

/// The first `N` arguments as numbers, with 0 for any that are missing.
pub(super) fn numbers<const N: usize>(arguments: &[Item]) -> [i32; N] {
    std::array::from_fn(|index| arguments.get(index).map_or(0, Item::number))
}
