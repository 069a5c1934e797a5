//! The register files, and the limit on the memory that variables take.

use std::ops::{Index, IndexMut};

use amos_syntax::Type;

use super::Vm;
use super::array::Array;
use super::slots::Slots;
use super::text::Text;
use super::word::Word;
use crate::code::{Operand, Reg};
use crate::error_code::ErrorCode;
use crate::value::{Number, Value};

type Result = std::result::Result<(), ErrorCode>;

pub(super) const REGISTERS: usize = 1 << Reg::BITS;
/// What strings and arrays may take, whatever `Set Buffer` says.
pub(super) const VARIABLE_SPACE: usize = 128 << 20;
/// How much may be claimed before what is really in use is counted again.
const COUNT_INTERVAL: usize = VARIABLE_SPACE / 4;

/// A slot for every possible register, so that indexing needs no check.
#[derive(Default)]
pub(super) struct File<T: Clone + Default, const ALLOCATED: usize = REGISTERS>(
    pub(super) Slots<T, REGISTERS, ALLOCATED>,
);

pub(super) type TextFile = File<Text, { REGISTERS + 224 }>;

impl<T: Clone + Default, const ALLOCATED: usize> Index<Reg> for File<T, ALLOCATED> {
    type Output = T;

    #[inline(always)]
    fn index(&self, reg: Reg) -> &T {
        &self.0[usize::from(reg)]
    }
}

impl<T: Clone + Default, const ALLOCATED: usize> IndexMut<Reg> for File<T, ALLOCATED> {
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
    pub(super) fn value(&self, operand: Operand) -> Value {
        match operand.ty {
            Type::Text => Value::Text(self.texts[operand.reg].bytes().to_vec()),
            _ => self.number(operand).into(),
        }
    }

    /// `operand` is not a string.
    #[inline(always)]
    pub(super) fn number(&self, Operand { reg, ty }: Operand) -> Number {
        match ty {
            Type::Float => Number::Float(self.float(reg).into()),
            Type::Any => self.values[usize::from(reg)],
            _ => Number::Int(self.int(reg)),
        }
    }

    /// Converts between the kinds of number, but not between numbers and text.
    #[inline(always)]
    pub(super) fn set_value(&mut self, d: Operand, value: &Value) -> Result {
        match *value {
            Value::Int(n) => self.set_number(d, Number::Int(n)),
            Value::Float(x) => self.set_number(d, Number::Float(x)),
            Value::Text(ref bytes) if d.ty == Type::Text => self.set_bytes(d.reg, bytes),
            Value::Text(_) => Err(ErrorCode::TYPE_MISMATCH),
        }
    }

    #[inline(always)]
    pub(super) fn set_number(&mut self, Operand { reg, ty }: Operand, number: Number) -> Result {
        match (ty, number) {
            (Type::Int, _) => self.set_int(reg, number.to_int()),
            (Type::Float, _) => self.words[reg] = W::rounded(number.to_float()),
            (Type::Any, Number::Float(x)) => {
                self.values[usize::from(reg)] = Number::Float(W::rounded(x).float().into());
            }
            (Type::Any, _) => self.values[usize::from(reg)] = number,
            (Type::Text, _) => return Err(ErrorCode::TYPE_MISMATCH),
        }
        Ok(())
    }

    /// Notes that `bytes` more may be in use. Nothing is noted when a value is dropped.
    #[inline(always)]
    pub(super) fn claim_space(&mut self, bytes: usize) -> Result {
        self.claimed = self.claimed.saturating_add(bytes);
        if self.claimed > COUNT_INTERVAL { self.count_space(bytes) } else { Ok(()) }
    }

    #[cold]
    fn count_space(&mut self, wanted: usize) -> Result {
        self.claimed = 0;
        let fits = self.space_in_use().saturating_add(wanted) <= VARIABLE_SPACE;
        if fits { Ok(()) } else { Err(ErrorCode::OUT_OF_VARIABLE_SPACE) }
    }

    #[cold]
    pub(super) fn space_in_use(&self) -> usize {
        let saved = &self.stack;
        let arrays =
            self.arrays.0.iter().chain(saved.arrays.iter().flatten()).map(Array::footprint);
        let texts = self.texts.0.iter().chain(saved.texts()).map(Text::footprint);
        arrays.chain(texts).sum()
    }
}
