//! What each keyword means for a program that may be waiting.

use super::Proof;
use super::state::State;
use crate::commands::internal;
use crate::keywords::{Action, Args, Keyword, Native};
use crate::machine::Machine;
use crate::value::Value;
use crate::vm::code::NativeCall;
use crate::vm::word::Word;

/// Every port, scan code and channel that a control may be asked about.
const CONTROL_NUMBERS: std::ops::Range<i32> = 0..128;

/// A keyword with none of these does not end the program, and gives an unknown result.
#[derive(Clone, Copy)]
enum Role {
    /// May end the program, do lasting work or make input of its own.
    Leaves,
    /// Holds the program until there is input.
    Asks,
    /// Gives input. If the function says so, a call takes nothing away and the result stays.
    Polls(fn(&Machine) -> bool),
    /// Gives input that also depends on the layout.
    Points,
    /// Gives a result that follows from the arguments and the layout.
    Measures,
    /// Gives a result that follows from the arguments.
    Computes,
    /// Changes the layout: where the pointer is, and the screens, zones and dialogs under it.
    Rearranges,
    Prints,
    MovesCursor,
}

const ROLES: &[(Role, &[&str])] = &[
    (
        Role::Leaves,
        &["End", "Stop", "Edit", "Direct", "System", "Run", "Error", "Put Key", "Read Text"],
    ),
    (Role::Leaves, &["Save", "Bsave", "Ssave", "Ppsave", "Save Iff", "Kill", "Rename", "Mkdir"]),
    (Role::Asks, &["Wait Key", "Input$", "Fsel$", "Dialog Run", "Dialog Box"]),
    (Role::Polls(|_| true), &["Key State", "Key Shift", "Mouse Key", "Joy", "Fire"]),
    (Role::Polls(|_| true), &["Jup", "Jdown", "Jleft", "Jright"]),
    (Role::Polls(|m| m.input.keyboard.is_quiet()), &["Inkey$"]),
    (
        Role::Polls(|m| m.input.keyboard.is_quiet() && m.input.keyboard.taken.scancode == 0),
        &["Scancode"],
    ),
    (
        Role::Polls(|m| m.input.keyboard.is_quiet() && m.input.keyboard.taken.shifts.is_empty()),
        &["Scanshift"],
    ),
    (Role::Polls(|m| m.input.mouse.buttons().is_empty()), &["Mouse Click"]),
    (Role::Polls(|m| !m.menus.is_choice_new), &["Choice"]),
    (Role::Points, &["X Mouse", "Y Mouse", "Mouse Zone", "Mouse Screen", "Dialog"]),
    (Role::Measures, &["X Screen", "Y Screen", "Zone", "Hzone", "Scin"]),
    (Role::Computes, &["Upper$", "Lower$", "Val", "Sgn"]),
    (
        Role::Rearranges,
        &["Limit Mouse", "Set Zone", "Reset Zone", "Reserve Zone", "Zone$", "Default"],
    ),
    (
        Role::Rearranges,
        &["Screen", "Screen Open", "Screen Close", "Screen Display", "Screen Offset"],
    ),
    (Role::Rearranges, &["Screen Hide", "Screen Show", "Screen To Front", "Screen To Back"]),
    (Role::Rearranges, &["Load Iff", "Unpack", "Dialog Close", "Dialog Clr", "Dialog Update"]),
    (Role::Prints, &["Centre"]),
    (
        Role::MovesCursor,
        &["Locate", "Home", "At", "Cls", "Clw", "Cup", "Cmove", "Remember X", "Remember Y"],
    ),
];

/// Compiled code knows a keyword only by its function.
pub(super) struct Roles(Vec<(Native, Role)>);

impl Roles {
    pub(super) fn new() -> Self {
        let mut roles = vec![
            (internal::PRINT, Role::Prints),
            (internal::READ_ANSWERS, Role::Asks),
            (internal::PRINT_TO_FILE, Role::Leaves),
            (internal::INPUT_FROM_FILE, Role::Leaves),
        ];
        for &(role, names) in ROLES {
            for form in
                names.iter().filter_map(|name| Keyword::find(name)).flat_map(|found| found.forms)
            {
                let role = match role {
                    Role::Points if !form.is_function() => Role::Rearranges,
                    Role::Rearranges if form.is_function() && form.usage.starts_with("->") => {
                        continue;
                    }
                    role => role,
                };
                if let Action::Native(native) = form.action {
                    roles.push((native, role));
                }
            }
        }
        Self(roles)
    }

    fn of(&self, native: Native) -> Option<Role> {
        let found = self.0.iter().find(|(known, _)| std::ptr::fn_addr_eq(known.call, native.call));
        found.map(|&(_, role)| role)
    }
}

impl<W: Word> Proof<'_, W> {
    /// Whether the program gets past `call`, which is at `pc`; `None` if it may leave the loop there.
    pub(super) fn native(&mut self, call: &NativeCall, pc: u32, state: &mut State) -> Option<bool> {
        let ints: Option<Vec<_>> = call.ints.iter().map(|&reg| self.int(state, reg)).collect();
        let values: Option<Vec<_>> =
            call.values.iter().map(|&value| self.value(state, value)).collect();
        let arguments = ints.zip(values).filter(|_| call.floats.is_empty());
        let role = self.roles.of(call.function);
        if let Some(Role::Asks | Role::Polls(_) | Role::Points) = role {
            self.findings.poll.get_or_insert(pc);
        } else if self.handles_errors && arguments.is_none() {
            return None;
        }
        let is_steady = match role {
            Some(Role::Leaves) => return None,
            // Only a keyword that waits already has found that the console has no more lines.
            Some(Role::Asks) => {
                return (self.vm.blocked && self.vm.pc == pc && self.is_at_rest()).then_some(false);
            }
            Some(Role::Polls(is_steady)) => is_steady(self.m),
            Some(Role::Points | Role::Measures) => {
                self.trusts_layout && self.m.interface.is_at_rest()
            }
            Some(Role::Computes) => true,
            Some(Role::Rearranges | Role::Prints | Role::MovesCursor) | None => false,
        };
        let findings = &mut self.findings;
        findings.rearranges |= matches!(role, Some(Role::Rearranges));
        findings.moves_cursor |= matches!(role, Some(Role::MovesCursor));
        findings.prints |= matches!(role, Some(Role::Prints));
        findings.prints_news |= matches!(role, Some(Role::Prints)) && arguments.is_none();
        let result = match arguments {
            Some((ints, values)) if is_steady => Some(self.invoke(call, &ints, &values)?),
            None if is_steady && matches!(role, Some(Role::Polls(_))) => {
                let mut results =
                    CONTROL_NUMBERS.filter_map(|number| self.invoke(call, &[number], &[]));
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
        self.m.input.keyboard.is_quiet() && self.m.interface.is_at_rest()
    }

    fn invoke(&mut self, call: &NativeCall, ints: &[i32], values: &[Value]) -> Option<Value> {
        let remaining = self.m.clock.remaining();
        let result =
            (call.function.call)(self.m, &mut Args { ints, floats: &[], values, list: &[] });
        self.m.clock.set_remaining(remaining);
        result.ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_with_a_role_is_a_keyword() {
        for name in ROLES.iter().flat_map(|(_, names)| *names) {
            assert!(Keyword::find(name).is_some(), "{name}");
        }
    }
}
