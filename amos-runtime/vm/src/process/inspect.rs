//! Reads the calls and the variables of a program that stands still.

use amos_syntax::Name;

use super::Vm;
use super::word::Word;
use crate::code::{Code, Control, Home, Op, Symbol};
use crate::problem::Caller;
use crate::value::Value;

impl<W: Word> Vm<W> {
    /// Innermost first.
    pub(super) fn callers(&self, code: &Code) -> Vec<Caller> {
        let mut inside = self.pc;
        let calls = Vec::from_iter(self.calls_under_way());
        let callers = calls.into_iter().rev().map(|(return_to, gosub)| {
            let callee = code.scope_at(std::mem::replace(&mut inside, return_to));
            let before = return_to.saturating_sub(1);
            let is_interrupt = !match (code.ops[before as usize], gosub) {
                (Op::Call { scope, .. }, None) => code.scopes[scope as usize].entry == callee.entry,
                (Op::CallPlain { to, .. }, None) => to == callee.entry,
                (Op::Gosub { .. }, Some(_)) => true,
                (Op::Control { index, .. }, Some(_)) => {
                    matches!(code.controls[index as usize], Control::Go(_))
                }
                _ => false,
            };
            let statement = code.statement_at(if is_interrupt { return_to } else { before });
            Caller {
                procedure: callee.name.clone().filter(|_| gosub.is_none()),
                position: code.statements[statement].position.clone(),
                is_interrupt,
            }
        });
        callers.collect()
    }

    /// The plain variable of this name in the current procedure, or else in the main program.
    pub(super) fn variable(&self, name: &Name, code: &Code) -> Option<Value> {
        let symbols = code.scope_at(self.pc).symbols.iter().chain(&code.scopes[0].symbols);
        symbols.filter(|symbol| symbol.name == *name).find_map(|symbol| self.plain_value(symbol))
    }

    /// `None` for an array.
    fn plain_value(&self, Symbol { name, home }: &Symbol) -> Option<Value> {
        match *home {
            Home::Register(register) => Some(self.value(register)),
            Home::Boxed(array) => self.arrays[usize::from(array)].value(0, name.ty),
            Home::Array(..) => None,
        }
    }
}
