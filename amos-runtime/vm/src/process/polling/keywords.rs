//! What each keyword means for a program that may be waiting.

use super::Proof;
use super::state::State;
use crate::code::{Callee, NativeCall, Service};
use crate::host::Host;
use crate::native::{Args, Native, Role};
use crate::process::natives::bind;
use crate::process::word::Word;
use crate::value::Value;

/// Every port, scan code and channel that a control may be asked about.
const CONTROL_NUMBERS: std::ops::Range<i32> = 0..128;

fn role<H: Host>(callee: Callee) -> &'static Role<H> {
    match callee {
        Callee::Keyword(routine) => Native::of(routine).map_or(&Role::Leaves, |it| &it.role),
        Callee::Service(Service::Print | Service::Show) => &Role::Prints,
        Callee::Service(Service::ReadAnswers) => &Role::Asks,
        Callee::Service(Service::PrintToFile | Service::InputFromFile) => &Role::Leaves,
        Callee::Service(Service::CallCode | Service::ProcedureInCode) => &Role::Leaves,
        Callee::Service(_) => &Role::Plain,
    }
}

pub(super) fn reads_input<H: Host>(callee: Callee) -> bool {
    matches!(role::<H>(callee), Role::Asks | Role::Polls | Role::Takes(_) | Role::Points)
}

impl<W: Word, H: Host> Proof<'_, W, H> {
    /// Whether the program gets past `call`, which is at `pc`; `None` if it may leave the loop there.
    pub(super) fn native(&mut self, call: &NativeCall, pc: u32, state: &mut State) -> Option<bool> {
        let [ints, floats, values, _] = call.arguments(self.code);
        let callee = self.code.callees[usize::from(call.callee)];
        let ints: Option<Vec<_>> = ints.iter().map(|int| self.int(state, int.reg)).collect();
        let values: Option<Vec<_>> = values.iter().map(|&value| self.value(state, value)).collect();
        let arguments = ints.zip(values).filter(|_| floats.is_empty());
        let role = role::<H>(callee);
        if reads_input::<H>(callee) {
            self.findings.poll.get_or_insert(pc);
        } else if self.handles_errors && arguments.is_none() {
            return None;
        }
        let is_steady = match role {
            Role::Leaves => return None,
            // Only a keyword that waits already has found that the console has no more lines.
            Role::Asks => {
                return (self.vm.blocked && self.vm.pc == pc && self.is_at_rest()).then_some(false);
            }
            Role::Polls => true,
            Role::Takes(is_empty) => is_empty(self.host),
            Role::Points | Role::Measures => {
                self.trusts_layout && self.situation.are_dialogs_at_rest
            }
            Role::Computes => true,
            Role::Rearranges | Role::Prints | Role::MovesCursor | Role::Plain => false,
        };
        let findings = &mut self.findings;
        findings.rearranges |= matches!(role, Role::Rearranges);
        findings.moves_cursor |= matches!(role, Role::MovesCursor);
        findings.prints |= matches!(role, Role::Prints);
        findings.prints_news |= matches!(role, Role::Prints) && arguments.is_none();
        let result = match arguments {
            Some((ints, values)) if is_steady => Some(self.invoke(callee, &ints, &values)?),
            None if is_steady && matches!(role, Role::Polls | Role::Takes(_)) => {
                let mut results =
                    CONTROL_NUMBERS.filter_map(|number| self.invoke(callee, &[number], &[]));
                results.next().filter(|first| results.all(|other| other == *first))
            }
            _ => None,
        };
        if let Some(to) = call.result {
            state.assign(to, result);
        }
        Some(true)
    }

    fn is_at_rest(&self) -> bool {
        self.situation.is_keyboard_quiet && self.situation.are_dialogs_at_rest
    }

    fn invoke(&mut self, callee: Callee, ints: &[i32], values: &[Value]) -> Option<Value> {
        let remaining = self.host.time_left();
        let result = bind(callee)(self.host, &mut Args { ints, floats: &[], values, list: &[] });
        self.host.set_time_left(remaining);
        result.ok()
    }
}
