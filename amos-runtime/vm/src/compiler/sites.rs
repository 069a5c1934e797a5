//! Notes which part of a statement an error, or an operation that may raise one, belongs to.

use amos_syntax::ast::{Call, Position};
use amos_syntax::{TestError, Type};

use super::{Compiler, Result};
use crate::code::{Code, Operand, Site, Subject};
use crate::problem::{Fault, Problem};

/// Whose sites are noted.
#[derive(Clone, Copy)]
pub(super) enum Sites {
    None,
    /// The statement with this index.
    Of(usize),
    All,
}

impl Sites {
    /// Whether the statements still to come have none that are wanted.
    #[inline]
    pub(super) fn are_complete(self, code: &Code) -> bool {
        matches!(self, Self::Of(statement) if code.statements.len() > statement)
    }
}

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
            self.site(first, position, || Subject::Part);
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
    #[inline]
    pub(super) fn site(
        &mut self,
        first: u32,
        position: &Position,
        subject: impl FnOnce() -> Subject,
    ) {
        let is_wanted = match self.sites {
            Sites::None => false,
            Sites::Of(statement) => self.out.code.statements.len() == statement + 1,
            Sites::All => true,
        };
        if is_wanted {
            let site = Site {
                ops: first..self.out.here(),
                position: position.clone(),
                subject: subject(),
            };
            self.out.code.sites.get_or_insert_default().push(site);
        }
    }

    pub(super) fn call_site(&mut self, first: u32, call: &Call, values: &[Operand]) {
        let Call { position, form, written_at, .. } = call;
        self.site(first, position, || Subject::Call {
            form,
            written_at: written_at[..].into(),
            values: values.into(),
        });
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
