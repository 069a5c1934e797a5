//! Runs compiled code, a slice at a time.

mod array;
mod calls;
mod control;
mod data;
mod debuggee;
mod events;
mod execute;
mod explain;
mod inspect;
mod ledger;
mod natives;
mod polling;
mod prospects;
mod registers;
mod services;
mod slots;
mod text;
mod thread;
mod trace;
mod windows;
mod word;

use std::collections::HashMap;

use amos_syntax::{Name, Routine, Type, latin1};

use array::{Array, Arrays};
use calls::Stack;
use control::Field;
use events::Events;
use ledger::Ledger;
use natives::{Arguments, Function};
use registers::{File, TextFile};
use text::Buffer;
use thread::{RunPointer, Thread};
use trace::Trace;
use word::Word;

use crate::code::{Code, Operand, TEMPORARIES};
use crate::host::Host;
use crate::problem::Fault;
use crate::stop::{Result, Stop};
use crate::value::{Number, Value};

pub use debuggee::Debuggee;
pub use execute::Pause;
pub use explain::SitesOf;
pub use inspect::Contents;
pub use polling::{Situation, Wait};
pub use trace::{Signal, Stops};

/// An alarm that is due at once.
const NOW: i64 = 1 << 40;

/// How far [`Process::run`] goes, unless the program waits or the frame's time is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// The next loop end, jump or call.
    Checkpoint,
    /// The first of those once the frame is over.
    EndOfFrame,
}

/// A program that is running on a host `H`.
pub trait Process<H>: Debuggee<H> {
    /// Goes on from where it last paused.
    fn run(&mut self, host: &mut H, until: Until) -> Result<Pause>;

    /// Whether it last paused in a keyword that is waiting.
    fn is_blocked(&self) -> bool;

    /// Counts a frame for `Every`.
    fn vertical_blank(&mut self);

    /// Sends the program to its handler of Ctrl-C, the menu or `Every`, if one of them is due.
    fn interrupt(&mut self, host: &mut H) -> Result;

    /// Interrupts the program with the procedure of this name, if it has one.
    fn call_procedure(&mut self, host: &mut H, name: &[u8]) -> Result<bool>;

    /// How many calls of procedures are under way.
    fn call_depth(&self) -> usize;

    /// Sets `Param$` to a string, or `Param` to a number.
    fn set_param(&mut self, value: Value) -> Result;

    /// Between frames: the wait that it will never leave without more input.
    fn endless_wait(&self, host: &mut H, situation: Situation) -> Option<Wait>;

    /// Whether it is certain to reach only `allowed` keywords, and to leave memory alone.
    fn keeps_to(&self, allowed: &dyn Fn(Routine) -> bool) -> bool;

    /// Offers what has stopped it to `Trap` and `On Error`. What they leave comes back.
    fn recover(&mut self, host: &mut H, stop: Stop) -> Result;

    /// Explains what has stopped it.
    fn fault(&self, stop: Stop, sites_of: SitesOf) -> Fault;

    /// The value of a plain variable, as the current statement sees it.
    fn variable(&self, name: &Name) -> Option<Value>;
}

/// A process that stands before the first statement of `code`.
pub fn start<H: Host>(code: Code) -> Box<dyn Process<H>> {
    if code.double_precision {
        Box::new(Running::<u64, H>::new(code))
    } else {
        Box::new(Running::<u32, H>::new(code))
    }
}

/// A process in one precision.
struct Running<W: Word, H> {
    vm: Vm<W>,
    code: Code,
    thread: Thread<W>,
    /// One for each of the code's callees.
    functions: Vec<Function<H>>,
}

#[derive(Default)]
struct Vm<W: Word> {
    pc: u32,
    words: File<W>,
    texts: TextFile,
    /// Only temporaries have a type that is found at run time.
    values: Vec<Number>,
    arrays: Arrays<W>,

    stack: Stack<W>,
    events: Events,
    /// Whether the operation at `pc` is a keyword that is waiting.
    blocked: bool,
    /// Whether the operation at `pc` has raised an error that nothing has caught.
    has_raised: bool,

    /// While a `Data` expression is worked out: where `Read` goes on, and where the value goes.
    reading: Option<(u32, Operand)>,
    fields: HashMap<i32, Vec<Field>>,
    /// Bytes claimed since the memory in use was last counted.
    claimed: usize,
    sees_sharing: bool,
    /// What a new array starts as, shared so that it needs no memory.
    no_array: Array<W>,
    /// Buffers that are kept between operations.
    unused: Vec<Buffer>,
    /// For each array, one that a call of its procedure has finished with.
    parked: Arrays<W>,
    arguments: Arguments,

    trace: Trace<W>,
    ledger: Ledger,
    run: RunPointer,
}

impl<W: Word, H: Host> Running<W, H> {
    fn new(code: Code) -> Self {
        let vm = Vm { values: vec![Number::Int(0); TEMPORARIES.end.into()], ..Vm::default() };
        let mut running = Self { vm, code, thread: Thread::default(), functions: Vec::new() };
        running.take_up(0);
        running
    }

    /// Prepares what has been added to the code, with its constants from `first` on.
    fn take_up(&mut self, first: usize) {
        let Self { vm, code, thread, functions } = self;
        vm.sees_sharing = code.sees_sharing;
        for arrays in [&mut vm.arrays, &mut vm.parked] {
            arrays.0.resize(code.array_count.into(), vm.no_array.clone());
        }
        for (constant, value) in &code.constants[first..] {
            // The compiler has checked the type and the length.
            _ = vm.set_value(*constant, value);
        }
        thread.extend(&code.ops);
        let callees = &code.callees[functions.len()..];
        functions.extend(callees.iter().map(|&callee| natives::bind::<H>(callee)));
    }
}

impl<W: Word> Vm<W> {
    /// A statement that is interrupted while it waits starts again afterwards.
    fn rewind_if_blocked(&mut self, code: &Code, host: &mut impl Host) {
        if self.blocked {
            self.abandon_statement(host);
            self.go_to_statement(code.statement_at(self.pc), code);
        }
    }

    /// Forgets what the current statement had under way.
    fn abandon_statement(&mut self, host: &mut impl Host) {
        self.blocked = false;
        host.abandon_wait();
        if let Some((after_read, _)) = self.reading.take() {
            self.pc = after_read - 1;
        }
    }
}

impl<W: Word, H: Host> Process<H> for Running<W, H> {
    fn run(&mut self, host: &mut H, until: Until) -> Result<Pause> {
        let alarm = if until == Until::Checkpoint { NOW } else { 0 };
        self.vm.trace.stopped_at = None;
        let outcome = self.execute(host, alarm);
        if self.vm.trace.signal.is_some() {
            self.vm.trace.stopped_at.get_or_insert(self.code.statement_at(self.vm.pc) as u32);
            (self.vm.pc, self.vm.blocked) = (self.vm.pc + 1, false);
            return Ok(Pause::Signal);
        }
        self.vm.blocked = matches!(outcome, Err(Stop::Blocked));
        self.vm.has_raised = outcome.is_err() && !self.vm.blocked;
        if self.vm.blocked { Ok(Pause::Blocked) } else { outcome }
    }

    fn is_blocked(&self) -> bool {
        self.vm.blocked
    }

    fn vertical_blank(&mut self) {
        self.vm.events.vertical_blank();
    }

    fn interrupt(&mut self, host: &mut H) -> Result {
        if self.vm.trace.aside.as_ref().is_some_and(|aside| aside.holds_events) {
            return if host.take_break() { Err(Stop::Break) } else { Ok(()) };
        }
        let Some(jump) = self.vm.events.take(host)? else {
            return Ok(());
        };
        self.vm.rewind_if_blocked(&self.code, host);
        self.vm.go(jump, &self.code, host)
    }

    fn call_procedure(&mut self, host: &mut H, name: &[u8]) -> Result<bool> {
        let Self { vm, code, .. } = self;
        let Some(&scope) = code.procedures.get(&*latin1::decode(name).to_ascii_uppercase()) else {
            return Ok(false);
        };
        vm.rewind_if_blocked(code, host);
        vm.pc = vm.call(code, scope, vm.pc)?;
        Ok(true)
    }

    fn endless_wait(&self, host: &mut H, situation: Situation) -> Option<Wait> {
        polling::endless_wait(&self.vm, &self.code, host, situation)
    }

    fn keeps_to(&self, allowed: &dyn Fn(Routine) -> bool) -> bool {
        prospects::keeps_to(&self.vm, &self.code, allowed)
    }

    fn call_depth(&self) -> usize {
        self.vm.call_depth()
    }

    fn set_param(&mut self, value: Value) -> Result {
        let ty = if value.as_text().is_some() { Type::Text } else { Type::Int };
        Ok(self.vm.set_value(Operand::param(ty), &value)?)
    }

    fn recover(&mut self, host: &mut H, stop: Stop) -> Result {
        let Self { vm, code, .. } = self;
        vm.abandon_statement(host);
        if vm.has_raised {
            vm.retreat(code);
        }
        match stop {
            Stop::Error(error, _) if vm.catch(error, code, host) => vm.has_raised = false,
            _ => return Err(stop),
        }
        Ok(())
    }

    fn fault(&self, stop: Stop, sites_of: SitesOf) -> Fault {
        let mut fault = self.vm.fault(stop, &self.code, sites_of);
        // The program's own calls have no part in the fault of a typed line.
        let outside = self.vm.trace.aside.as_ref().map_or(0, |aside| aside.nesting);
        fault.calls.truncate(fault.calls.len().saturating_sub(outside));
        fault
    }

    fn variable(&self, name: &Name) -> Option<Value> {
        self.vm.variable(name, &self.code)
    }
}
