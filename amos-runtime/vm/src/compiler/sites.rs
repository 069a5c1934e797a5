//! Notes which part of a statement an error, or an operation that may raise one, belongs to.

use amos_syntax::ast::{Call, Position};
use amos_syntax::{TestError, Type};

use super::{Compiler, Result};
use crate::code::{Operand, Site, Subject};
use crate::problem::{Fault, Problem};

/// What is known of the error that is on its way out of a statement.
#[derive(Default)]
pub(super) struct Blame {
    position: Option<Position>,
    hint: Option<&'static str>,
}

impl Compiler<'_> {
    /// Has `step` compile what is written at `position`.
    pub(super) fn part<T>(
        &mut self,
        position: &Position,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let first = self.out.here();
        let outcome = self.blaming(position, step)?;
        if self.out.here() > first {
            self.site(first, position, Subject::Part);
        }
        Ok(outcome)
    }

    /// Lays an error of `step` on `position`, unless a smaller part has taken it.
    pub(super) fn blaming<T>(
        &mut self,
        position: &Position,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        // The body of an `Fn` is on another line than the statement that uses it.
        step(self).inspect_err(|_| {
            if position.line == self.position.line {
                self.blame.position.get_or_insert_with(|| position.clone());
            }
        })
    }

    /// The operations from `first` on belong to what is written at `position`.
    pub(super) fn site(&mut self, first: u32, position: &Position, subject: Subject) {
        let ops = first..self.out.here();
        self.out.code.sites.push(Site { ops, position: position.clone(), subject });
    }

    pub(super) fn call_site(&mut self, first: u32, call: &Call, values: Box<[Operand]>) {
        let written_at = call.written_at[..].into();
        self.site(first, &call.position, Subject::Call { form: call.form, written_at, values });
    }

    /// The error for a string where a number is `wanted`, or the reverse.
    pub(super) fn mismatch(&mut self, wanted: Type) -> TestError {
        self.blame.hint = Some(match wanted {
            Type::Text => "this needs a string; Str$ makes one of a number",
            _ => {
                "this needs a number; Val makes one of a string, and only a name with $ holds a string"
            }
        });
        TestError::TypeMismatch
    }

    /// `problem` in the current statement.
    pub(super) fn fault(&mut self, problem: impl Into<Problem>) -> Fault {
        let Blame { position, hint } = std::mem::take(&mut self.blame);
        let position = position.unwrap_or_else(|| self.position.clone());
        Fault { hint: hint.map(String::from), ..Fault::new(position, problem) }
    }
}
