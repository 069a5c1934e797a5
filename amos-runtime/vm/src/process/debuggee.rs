//! What a debugger can do with a process whose code is traced.

use amos_syntax::Name;
use amos_syntax::ast::Position;

use super::Running;
use super::inspect::Contents;
use super::trace::{Signal, Stops};
use super::word::Word;
use crate::code::{Code, ScopeId};
use crate::compiler::{Addition, Names, Typed};
use crate::host::Host;
use crate::problem::{Caller, Fault};
use crate::stop::Result;
use crate::value::Value;

/// More time than any expression takes, so that the beam stays where it is.
const NO_HURRY: i64 = 1 << 50;

/// A frame is a call that is under way. They count outwards from 0, and the last is the main program.
pub trait Debuggee<H> {
    fn code(&self) -> &Code;

    fn stops(&mut self) -> &mut Stops;

    /// After [`Pause::Signal`](crate::Pause::Signal).
    fn take_signal(&mut self) -> Option<Signal>;

    /// How many statements of the program it has reached.
    fn steps(&self) -> u64;

    /// How many calls of procedures and of subroutines are under way.
    fn nesting(&self) -> usize;

    /// The index of the statement that it stands at, where that is written, and its scope.
    fn place(&self) -> (u32, Position, ScopeId);

    /// Innermost first.
    fn callers(&self) -> Vec<Caller>;

    /// The variables of `scope`, as they are in `frame`.
    fn variables(&mut self, scope: ScopeId, frame: usize) -> Vec<(Name, Contents)>;

    /// After an error, goes back to the start of the statement that raised it.
    fn start_again(&mut self);

    /// Leaves the current statement undone, and stands before the next that is written.
    fn skip(&mut self, host: &mut H);

    /// After [`Stop::Halt`](crate::Stop::Halt), goes past the keyword.
    fn pass_halt(&mut self);

    /// After the end of the program, gives up all its calls.
    fn unwind(&mut self);

    /// Compiles lines for [`begin_line`](Self::begin_line) or [`glance`](Self::glance).
    fn add(
        &mut self,
        names: &mut Names,
        typed: &Typed,
    ) -> std::result::Result<Addition, Box<Fault>>;

    /// Has it run typed lines next, with the variables of `frame`. If it `holds_events`, `Every` and
    /// the menus wait.
    fn begin_line(&mut self, entry: Addition, frame: usize, holds_events: bool);

    /// Whether typed lines are under way.
    fn is_in_line(&self) -> bool;

    /// Puts the program back as it stood before the typed lines, however far they have come.
    fn end_line(&mut self);

    /// Runs a typed line that changes nothing, in no time, and gives its value if it has one. After
    /// an error the line is still under way.
    fn glance(&mut self, host: &mut H, entry: Addition, frame: usize) -> Result<Option<Value>>;
}

impl<W: Word, H: Host> Debuggee<H> for Running<W, H> {
    fn code(&self) -> &Code {
        &self.code
    }

    fn stops(&mut self) -> &mut Stops {
        &mut self.vm.trace.stops
    }

    fn take_signal(&mut self) -> Option<Signal> {
        self.vm.trace.signal.take()
    }

    fn steps(&self) -> u64 {
        self.vm.trace.steps
    }

    fn nesting(&self) -> usize {
        self.vm.nesting()
    }

    fn place(&self) -> (u32, Position, ScopeId) {
        let (code, statement) = (&self.code, self.vm.statement(&self.code));
        (statement as u32, code.statements.position(statement), code.scope_id_at(self.vm.pc))
    }

    fn callers(&self) -> Vec<Caller> {
        self.vm.callers(&self.code)
    }

    fn variables(&mut self, scope: ScopeId, frame: usize) -> Vec<(Name, Contents)> {
        let Self { vm, code, .. } = self;
        vm.exchange_locals(frame, code);
        let symbols = code.scopes[scope as usize].symbols.iter();
        let all = symbols.filter_map(|it| Some((it.name.clone(), vm.contents(it)?))).collect();
        vm.exchange_locals(frame, code);
        all
    }

    fn start_again(&mut self) {
        self.vm.start_again(&self.code);
    }

    fn skip(&mut self, host: &mut H) {
        self.vm.abandon_statement(host);
        self.vm.go_to_statement(self.vm.statement(&self.code) + 1, &self.code);
    }

    fn pass_halt(&mut self) {
        self.vm.trace.stopped_at = Some(self.code.statement_at(self.vm.pc) as u32);
        (self.vm.pc, self.vm.has_raised) = (self.vm.pc + 1, false);
    }

    fn unwind(&mut self) {
        self.vm.unwind_to(0, &self.code);
        self.vm.trace.stopped_at = Some(self.code.statement_at(self.vm.pc) as u32);
    }

    fn add(
        &mut self,
        names: &mut Names,
        typed: &Typed,
    ) -> std::result::Result<Addition, Box<Fault>> {
        let known = self.code.constants.len();
        let entry = names.add(&mut self.code, typed);
        self.take_up(known);
        entry
    }

    fn begin_line(&mut self, entry: Addition, frame: usize, holds_events: bool) {
        self.vm.begin_line(entry, frame, holds_events, &self.code);
    }

    fn is_in_line(&self) -> bool {
        self.vm.trace.aside.is_some()
    }

    fn end_line(&mut self) {
        self.vm.end_line(&self.code);
    }

    fn glance(&mut self, host: &mut H, entry: Addition, frame: usize) -> Result<Option<Value>> {
        let time_left = host.time_left();
        host.set_time_left(NO_HURRY);
        host.language().is_glancing = true;
        self.vm.begin_line(entry, frame, true, &self.code);
        let stop = loop {
            // A program that is asleep pauses after each keyword.
            if let Err(stop) = self.execute(host, 0) {
                break stop;
            }
        };
        let Self { vm, code, .. } = self;
        host.set_time_left(time_left);
        host.language().is_glancing = false;
        if vm.trace.signal.take().is_none() {
            vm.has_raised = true;
            return Err(stop);
        }
        let value = entry.value.map(|value| vm.value(value));
        vm.end_line(code);
        Ok(value)
    }
}
