//! Keeps count of what a strict program would take of AMOS's variable buffer and stack.

use std::collections::HashSet;

use super::Vm;
use super::text::Text;
use super::word::Word;
use crate::code::{Audit, Budget, Code, Control, PARAM, VARIABLES, budget};
use crate::error_code::ErrorCode;
use crate::stop::{Result, Stop};
use crate::value::Value;

/// What must be left in the buffer after a new string, and after a procedure's variables.
const SPARE_AFTER_TEXT: usize = 5;
const SPARE_AFTER_CALL: usize = 8;

#[derive(Default)]
pub(super) struct Ledger {
    /// So much of the buffer is free at least. As in AMOS, the dead strings are looked for only
    /// when it runs out.
    room: usize,
    /// What the buffer would have had to hold when it last overflowed.
    needed: usize,
    /// What the stack holds inside each call that is under way, before its own loops.
    levels: Vec<usize>,
    /// AMOS leaves these strings in the program's text.
    literals: Option<HashSet<Vec<u8>>>,
}

impl<W: Word> Vm<W> {
    pub(super) fn audit(&mut self, audit: Audit, code: &Code) -> Result {
        let Some(budget) = &code.budget else {
            return Ok(());
        };
        match audit {
            Audit::Procedure => {
                self.audit_stack(0, budget, code)?;
                // A count would find the procedure's variables, which are there already.
                let bytes = budget::CALL + code.scope_at(self.pc).variable_bytes;
                self.ledger.room = self.ledger.room.saturating_sub(bytes);
                self.take_room(0, SPARE_AFTER_CALL, code)
            }
            Audit::Label => self.audit_stack(0, budget, code),
            Audit::Loop(bytes) => self.audit_stack(bytes as usize, budget, code),
            Audit::Text(text) => {
                let length = self.texts[text].len();
                let needed = if length == 0 { 0 } else { length + SPARE_AFTER_TEXT };
                self.take_room(budget::text_bytes(length), needed, code)
            }
        }
    }

    /// Takes `bytes` of the buffer, if `needed` are free.
    pub(super) fn take_room(&mut self, bytes: usize, needed: usize, code: &Code) -> Result {
        if let Some(budget) = code.budget.as_ref().filter(|_| needed > self.ledger.room) {
            let in_use = self.buffer_in_use(code);
            let room = budget.buffer().saturating_sub(in_use);
            self.ledger.room = room;
            if needed > room {
                self.ledger.needed = in_use.saturating_add(needed);
                let detail = format!("it needs {needed} bytes, and {room} are left");
                return Err(ErrorCode::OUT_OF_VARIABLE_SPACE.with(detail));
            }
        }
        self.ledger.room = self.ledger.room.saturating_sub(bytes);
        Ok(())
    }

    pub(super) fn buffer_in_use(&mut self, code: &Code) -> usize {
        let literals = self.ledger.literals.take().unwrap_or_else(|| literals(code));
        let mut seen = HashSet::new();
        let mut bytes_of = |text: &Text| {
            let bytes = text.bytes();
            let is_free =
                bytes.is_empty() || !seen.insert(text.identity()) || literals.contains(&*bytes);
            if is_free { 0 } else { budget::text_bytes(bytes.len()) }
        };
        let variables = &self.texts.0[VARIABLES.start.into()..][..code.text_count.into()];
        let plain = variables.iter().chain(self.stack.texts()).chain([&self.texts[PARAM]]);
        let texts: usize = plain.map(&mut bytes_of).sum();
        let arrays = self.arrays.0.iter().chain(self.stack.arrays.iter().flatten());
        let arrays: usize = arrays.map(|array| array.bytes_in_amos(&mut bytes_of)).sum();
        let calls = self.calls_with_scopes(code).into_iter().filter(|call| call.gosub.is_none());
        let locals: usize =
            calls.map(|call| budget::CALL + code.scopes[call.callee as usize].variable_bytes).sum();
        self.ledger.literals = Some(literals);
        let labels = code.budget.as_ref().map_or(0, |budget| budget.labels);
        budget::BUFFER_OVERHEAD + labels + code.scopes[0].variable_bytes + locals + texts + arrays
    }

    /// Every call is audited as it begins, so only the innermost can be new.
    fn audit_stack(&mut self, loops: usize, budget: &Budget, code: &Code) -> Result {
        let (nesting, innermost) = (self.nesting(), self.innermost_call());
        let levels = &mut self.ledger.levels;
        levels.truncate(nesting.saturating_sub(1));
        if let Some((return_to, is_gosub)) = innermost {
            let caller = code.statement_at(return_to.saturating_sub(1));
            let own = if is_gosub { budget::GOSUB } else { budget::PROCEDURE };
            levels.push(levels.last().unwrap_or(&0) + code.statements.loop_bytes(caller) + own);
        }
        if levels.last().unwrap_or(&0) + loops > budget.stack() {
            return Err(ErrorCode::OUT_OF_STACK_SPACE.into());
        }
        Ok(())
    }

    /// Takes back a call that has failed its audit, since AMOS refuses the caller.
    pub(super) fn retreat(&mut self, code: &Code) {
        let return_to = match code.control_at(self.pc) {
            Some(Control::Audit(Audit::Procedure)) => self.give_up_call(code),
            Some(Control::Audit(Audit::Label)) => self.end_gosub(),
            _ => None,
        };
        self.pc = return_to.map_or(self.pc, |after| after.saturating_sub(1));
    }

    /// The cure, if a strict program has run out of room.
    pub(super) fn advice(&self, stop: &Stop, code: &Code) -> Option<String> {
        let budget = code.budget.as_ref()?;
        match stop {
            Stop::Error(ErrorCode::OUT_OF_STACK_SPACE, _) => Some(budget.advice_on_stack()),
            Stop::Error(ErrorCode::OUT_OF_VARIABLE_SPACE, Some(_)) => {
                Some(budget.advice_on_buffer(self.ledger.needed))
            }
            _ => None,
        }
    }
}

fn literals(code: &Code) -> HashSet<Vec<u8>> {
    let values = code.constants.iter().map(|(_, value)| value).chain(&code.data_values);
    values.filter_map(Value::as_text).map(Vec::from).collect()
}
