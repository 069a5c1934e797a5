//! `Read` and `Restore`.

use amos_syntax::Type;

use super::Vm;
use super::word::Word;
use crate::code::{Code, Datum, LabelId, Operand};
use crate::error_code::ErrorCode;
use crate::value::Number;

impl<W: Word> Vm<W> {
    #[inline(always)]
    pub(super) fn restore(&mut self, label: Option<LabelId>, code: &Code) -> Result<(), ErrorCode> {
        let items = |label: LabelId| {
            let label = code.labels[label as usize];
            let first = label.data.ok_or(ErrorCode::NO_DATA_AFTER_THIS_LABEL)?;
            Ok((first, code.scope_at(label.pc).data.end))
        };
        self.context().data = label.map(items).transpose()?;
        Ok(())
    }

    /// What the next `Read` takes, if one has run or been given its place.
    #[inline(always)]
    pub(super) fn next_datum(&self, code: &Code) -> Option<Datum> {
        let (position, _) = self.context_if_any()?.data?;
        code.data.get(position as usize).copied()
    }

    /// Returns where to go if the item is an expression, which will then come back to `next`.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        d: Operand,
        code: &Code,
        own_items: (u32, u32),
        next: u32,
    ) -> Result<Option<u32>, ErrorCode> {
        let (position, end) = self.context().data.get_or_insert(own_items);
        let item = code.data.get(*position as usize).filter(|_| position < end);
        let item = *item.ok_or(ErrorCode::OUT_OF_DATA)?;
        *position += 1;
        match item {
            Datum::Int(n) => self.set_number(d, Number::Int(n))?,
            Datum::Empty if d.ty == Type::Text => self.set_bytes(d.reg, &[])?,
            Datum::Empty => self.set_number(d, Number::Int(0))?,
            Datum::Value(index) => self.set_value(d, &code.data_values[index as usize])?,
            Datum::Code(label) => {
                self.reading = Some((next, d));
                return Ok(Some(code.labels[label as usize].pc));
            }
        }
        Ok(None)
    }
}
