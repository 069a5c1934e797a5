//! The register files, and the limit on the memory that variables take.

use std::ops::{Index, IndexMut};

use amos_syntax::Type;

use super::Vm;
use super::array::Array;
use super::text::Text;
use super::word::Word;
use crate::code::{Operand, Reg};
use crate::error_code::ErrorCode;
use crate::stop::{Result, require};
use crate::value::{MAX_TEXT_LENGTH, Value};

const REGISTERS: usize = 1 << Reg::BITS;
/// What strings and arrays may take, whatever `Set Buffer` says.
pub(super) const VARIABLE_SPACE: usize = 128 << 20;
/// How much may be claimed before what is really in use is counted again.
const COUNT_INTERVAL: usize = VARIABLE_SPACE / 4;

/// A slot for every possible register, so that indexing needs no check.
pub(super) struct File<T>(pub(super) Box<[T; REGISTERS]>);

impl<T: Clone + Default> Default for File<T> {
    fn default() -> Self {
        match vec![T::default(); REGISTERS].try_into() {
            Ok(slots) => Self(slots),
            Err(_) => unreachable!("the vector has the array's length"),
        }
    }
}

impl<T> Index<Reg> for File<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, reg: Reg) -> &T {
        &self.0[usize::from(reg)]
    }
}

impl<T> IndexMut<Reg> for File<T> {
    #[inline(always)]
    fn index_mut(&mut self, reg: Reg) -> &mut T {
        &mut self.0[usize::from(reg)]
    }
}

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(super) fn int(&self, reg: Reg) -> i32 {
        self.words[reg].int()
    }

    #[inline(always)]
    pub(super) fn set_int(&mut self, reg: Reg, n: i32) {
        self.words[reg] = W::from_int(n);
    }

    #[inline(always)]
    pub(super) fn float(&self, reg: Reg) -> W::Float {
        self.words[reg].float()
    }

    #[inline(always)]
    pub(super) fn set_float(&mut self, reg: Reg, x: W::Float) {
        self.words[reg] = W::from_float(x);
    }

    #[inline(always)]
    pub(super) fn value(&self, Operand { reg, ty }: Operand) -> Value {
        match ty {
            Type::Int => Value::Int(self.int(reg)),
            Type::Float => Value::Float(self.float(reg).into()),
            Type::Text => Value::Text(self.texts[reg].bytes().clone()),
            Type::Any => self.values[usize::from(reg)].clone(),
        }
    }

    /// Converts between the kinds of number, but not between numbers and text.
    #[inline(always)]
    pub(super) fn set_value(&mut self, Operand { reg, ty }: Operand, value: Value) -> Result {
        match (ty, value) {
            (Type::Text, Value::Text(bytes)) => {
                require(bytes.len() <= MAX_TEXT_LENGTH, ErrorCode::STRING_TOO_LONG)?;
                self.produce(reg, |_, out| *out = bytes);
            }
            (Type::Text, _) | (_, Value::Text(_)) => return Err(ErrorCode::TYPE_MISMATCH.into()),
            (Type::Int, number) => self.set_int(reg, number.to_int()),
            (Type::Float, number) => self.words[reg] = W::rounded(number.to_float()),
            (Type::Any, Value::Float(x)) => {
                self.values[usize::from(reg)] = Value::Float(W::rounded(x).float().into());
            }
            (Type::Any, number) => self.values[usize::from(reg)] = number,
        }
        Ok(())
    }

    /// Notes that `bytes` more may be in use. Nothing is noted when a value is dropped.
    #[inline]
    pub(super) fn claim_space(&mut self, bytes: usize) -> std::result::Result<(), ErrorCode> {
        self.claimed = self.claimed.saturating_add(bytes);
        if self.claimed > COUNT_INTERVAL {
            self.claimed = 0;
            if self.space_in_use().saturating_add(bytes) > VARIABLE_SPACE {
                return Err(ErrorCode::OUT_OF_VARIABLE_SPACE);
            }
        }
        Ok(())
    }

    #[cold]
    pub(super) fn space_in_use(&self) -> usize {
        let saved = &self.stack;
        let arrays = self.arrays.iter().chain(&saved.arrays).map(Array::footprint);
        let texts = self.texts.0.iter().chain(&saved.texts).map(Text::footprint);
        arrays.chain(texts).sum()
    }
}
