//! Reads the calls and the variables of a program that stands still.

use amos_syntax::Name;

use super::Vm;
use super::word::Word;
use crate::code::{Code, Control, Home, Op, Symbol};
use crate::problem::Caller;
use crate::value::Value;

/// How many cells of an array are read.
const FIRST_CELLS: i32 = 8;

/// What a variable holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    Plain(Value),
    /// The highest index of each dimension, and the first cells. Before its `Dim` it has neither.
    Array {
        bounds: Vec<u16>,
        first: Vec<Value>,
        has_more: bool,
    },
}

impl<W: Word> Vm<W> {
    /// Innermost first.
    pub(super) fn callers(&self, code: &Code) -> Vec<Caller> {
        let callers = self.calls_with_scopes(code).into_iter().rev().map(|call| {
            let (callee, before) =
                (&code.scopes[call.callee as usize], call.return_to.saturating_sub(1));
            let is_interrupt = !match (code.ops[before as usize], call.gosub) {
                (Op::Call { scope, .. }, None) => scope == call.callee,
                (
                    Op::CallPlain { to, .. }
                    | Op::CallWithTexts { to, .. }
                    | Op::RecurseWithTexts { to, .. },
                    None,
                ) => to == callee.entry,
                (Op::Gosub { .. }, Some(_)) => true,
                (_, Some(_)) => matches!(code.control_at(before), Some(Control::Go(_))),
                _ => false,
            };
            let statement = code.statement_at(if is_interrupt { call.return_to } else { before });
            Caller {
                procedure: callee.name.clone().filter(|_| call.gosub.is_none()),
                position: code.statements.position(statement),
                scope: code.scope_id_at(call.return_to),
                is_interrupt,
            }
        });
        callers.collect()
    }

    /// The plain variable of this name in the current procedure, or else in the main program.
    pub(super) fn variable(&self, name: &Name, code: &Code) -> Option<Value> {
        let symbols = code.scope_at(self.pc).symbols.iter().chain(&code.scopes[0].symbols);
        symbols.filter(|symbol| symbol.name == *name).find_map(|it| match self.contents(it)? {
            Contents::Plain(value) => Some(value),
            Contents::Array { .. } => None,
        })
    }

    /// `None` for a number whose cell has not been made yet.
    pub(super) fn contents(&self, Symbol { name, home }: &Symbol) -> Option<Contents> {
        Some(match *home {
            Home::Register(register) => Contents::Plain(self.value(register)),
            Home::Boxed(array) => Contents::Plain(self.arrays[array].value(0, name.ty)?),
            Home::Array(array, _) => {
                let array = &self.arrays[array];
                Contents::Array {
                    bounds: array.sizes().iter().map(|size| size - 1).collect(),
                    first: (0..FIRST_CELLS)
                        .map_while(|index| array.value(index, name.ty))
                        .collect(),
                    has_more: array.value(FIRST_CELLS, name.ty).is_some(),
                }
            }
        })
    }
}
