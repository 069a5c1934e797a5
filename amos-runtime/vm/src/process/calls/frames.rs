//! Looks through the calls that are under way, for errors, audits and debuggers.

use std::collections::HashSet;
use std::mem;

use super::Stack;
use crate::code::{Code, ScopeId, Span};
use crate::process::Vm;
use crate::process::events::ErrorState;
use crate::process::word::Word;

/// A call that is under way.
pub(in crate::process) struct Activation {
    pub(in crate::process) return_to: u32,
    /// The loop registers that a subroutine has saved.
    pub(in crate::process) gosub: Option<Span>,
    pub(in crate::process) callee: ScopeId,
}

impl<W: Word> Vm<W> {
    /// Where each call returns to, outermost first, with the saved loops of a subroutine.
    pub(in crate::process) fn calls_under_way(&self) -> impl Iterator<Item = (u32, Option<Span>)> {
        let Stack { returns, gosubs, .. } = &self.stack;
        (0..=returns.len()).flat_map(|depth| {
            let shallower = gosubs.partition_point(|gosub| gosub.depth < depth);
            let within = gosubs[shallower..].iter().take_while(move |gosub| gosub.depth == depth);
            let call = returns.slots[..returns.len()].get(depth).map(|&to| (to, None));
            within.map(|gosub| (gosub.return_to, Some(gosub.loops))).chain(call)
        })
    }

    /// The same, with the scope that each has led to.
    pub(in crate::process) fn calls_with_scopes(&self, code: &Code) -> Vec<Activation> {
        let calls = Vec::from_iter(self.calls_under_way());
        let insides = calls.iter().skip(1).map(|&(return_to, _)| return_to).chain([self.pc]);
        let activation = |(&(return_to, gosub), inside)| Activation {
            return_to,
            gosub,
            callee: code.scope_id_at(inside),
        };
        calls.iter().zip(insides).map(activation).collect()
    }

    /// How many calls of procedures and of subroutines are under way.
    #[inline]
    pub(in crate::process) fn nesting(&self) -> usize {
        self.call_depth() + self.stack.gosubs.len()
    }

    /// Where it returns to, and whether it is of a subroutine.
    pub(in crate::process) fn innermost_call(&self) -> Option<(u32, bool)> {
        let gosub = self.stack.gosubs.last().filter(|gosub| gosub.depth == self.call_depth());
        let procedure = self.stack.returns.slots[..self.call_depth()].last();
        gosub.map(|gosub| (gosub.return_to, true)).or(procedure.map(|&to| (to, false)))
    }

    /// Ends the innermost call whatever it was doing, and returns where it came from.
    pub(in crate::process) fn give_up_call(&mut self, code: &Code) -> Option<u32> {
        if let (_, true) = self.innermost_call()? {
            return self.end_gosub();
        }
        self.context().errors = ErrorState::default();
        self.leave(code.scope_at(self.pc)).ok()
    }

    /// Where a procedure has called itself, exchanges the variables of its innermost call with those
    /// that it had `frame` calls further out.
    pub(in crate::process) fn exchange_locals(&mut self, frame: usize, code: &Code) {
        let calls = if frame == 0 { Vec::new() } else { self.calls_with_scopes(code) };
        let first = calls.len().saturating_sub(frame);
        let wanted = calls.get(first).map(|call| code.scope_id_at(call.return_to));
        let (mut numbers, mut texts, mut arrays) = (0, 0, 0);
        let mut under_way = HashSet::new();
        for (index, call) in calls.iter().enumerate() {
            if let Some(loops) = call.gosub {
                numbers += usize::from(loops.count);
                continue;
            }
            let scope = &code.scopes[call.callee as usize];
            if index >= first && Some(call.callee) == wanted {
                exchange(
                    &mut self.words.0[scope.numbers.range()],
                    &mut self.stack.numbers.slots,
                    numbers,
                );
                exchange(&mut self.texts.0[scope.texts.range()], &mut self.stack.texts, texts);
                let saved = self.stack.arrays.iter_mut().skip(arrays);
                let saved = saved.map(|it| it.get_or_insert_with(|| self.no_array.clone()));
                self.arrays.0[scope.arrays.range()]
                    .iter_mut()
                    .zip(saved)
                    .for_each(|(a, b)| mem::swap(a, b));
                return;
            }
            // The outermost call of a procedure with strings has saved only its arrays.
            if scope.texts.count == 0 || !under_way.insert(call.callee) {
                numbers += usize::from(scope.numbers.count);
                texts += usize::from(scope.texts.count);
            }
            arrays += usize::from(scope.arrays.count);
        }
    }
}

fn exchange<T>(locals: &mut [T], saved: &mut [T], first: usize) {
    locals.iter_mut().zip(saved.iter_mut().skip(first)).for_each(|(a, b)| mem::swap(a, b));
}
