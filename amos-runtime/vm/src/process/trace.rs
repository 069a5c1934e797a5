//! Counts the statements of traced code, stops it between them, and runs typed lines there.

use std::rc::Rc;

use amos_syntax::ast::Position;

use super::Vm;
use super::text::Text;
use super::word::Word;
use crate::code::{Code, Control, Operand, TEMPORARIES};
use crate::compiler::Addition;
use crate::stop::{Result, Stop};
use crate::value::Number;

/// Where traced code stops. It goes on past the rest.
#[derive(Clone, Debug, Default)]
pub struct Stops {
    /// At the statement that brings the count of steps to this.
    pub step: Option<u64>,
    /// At any statement that is inside no more calls than this.
    pub nesting: Option<usize>,
    /// At the statements with these indices.
    pub statements: Vec<u32>,
}

/// Why traced code has returned.
#[derive(Clone, Debug)]
pub enum Signal {
    /// It stands before a statement. A typed line that has jumped there is over.
    Statement,
    /// It has passed `Follow` with these expressions, or `Follow Off`.
    Follow(Option<Rc<[Position]>>),
    EndOfLine,
}

#[derive(Default)]
pub(super) struct Trace<W: Word> {
    /// How many statements of the program have been reached.
    pub(super) steps: u64,
    pub(super) stops: Stops,
    pub(super) signal: Option<Signal>,
    /// The statement that the program has stopped at, unless it is in the middle of one.
    pub(super) stopped_at: Option<u32>,
    pub(super) aside: Option<Aside<W>>,
}

/// How the program stood when a typed line began.
pub(super) struct Aside<W: Word> {
    pc: u32,
    blocked: bool,
    reading: Option<(u32, Operand)>,
    stopped_at: Option<u32>,
    /// Those of a statement that is half done.
    temporaries: Option<(Vec<W>, Vec<Text>, Vec<Number>)>,
    /// Whose variables the line has.
    frame: usize,
    pub(super) nesting: usize,
    pub(super) call_depth: usize,
    pub(super) holds_events: bool,
}

impl<W: Word> Vm<W> {
    /// Counts the statement if the program does not stop there. Says whether it has.
    #[inline(always)]
    pub(super) fn pass_mark(&mut self, statement: u32) -> bool {
        let (nesting, trace) = (self.nesting(), &mut self.trace);
        let passes = trace.aside.is_none()
            && trace.stops.step.is_none_or(|step| trace.steps + 1 < step)
            && trace.stops.nesting.is_none_or(|most| nesting > most)
            && !trace.stops.statements.contains(&statement);
        trace.steps += u64::from(passes);
        passes
    }

    /// For a statement that it does not [pass](Self::pass_mark). It stops there, unless a typed line
    /// has called the procedure.
    pub(super) fn mark(&mut self, statement: u32) -> Result {
        let (nesting, trace) = (self.nesting(), &mut self.trace);
        trace.aside.take_if(|aside| nesting <= aside.nesting);
        if trace.aside.is_some() {
            return Ok(());
        }
        (trace.steps, trace.stopped_at) = (trace.steps + 1, Some(statement));
        self.signal(Signal::Statement)
    }

    /// Leaves the inner loop as a keyword that waits does, which costs that loop nothing.
    pub(super) fn signal(&mut self, signal: Signal) -> Result {
        self.trace.signal = Some(signal);
        Err(Stop::Blocked)
    }

    /// The index of the statement that the program stands at.
    pub(super) fn statement(&self, code: &Code) -> usize {
        self.trace.stopped_at.map_or_else(|| code.statement_at(self.pc), |index| index as usize)
    }

    /// Stands at the start of the current statement, which has been counted already.
    pub(super) fn start_again(&mut self, code: &Code) {
        let statement = code.statement_at(self.pc);
        self.go_to_statement(statement, code);
        self.pc += u32::from(matches!(code.control_at(self.pc), Some(Control::Mark(_))));
        (self.trace.stopped_at, self.has_raised) = (Some(statement as u32), false);
    }

    /// `frame` counts the calls outwards from the innermost.
    pub(super) fn begin_line(
        &mut self,
        entry: Addition,
        frame: usize,
        holds_events: bool,
        code: &Code,
    ) {
        self.exchange_locals(frame, code);
        let live = ..usize::from(TEMPORARIES.end);
        let temporaries = self.trace.stopped_at.is_none().then(|| {
            (self.words.0[live].to_vec(), self.texts.0[live].to_vec(), self.values.clone())
        });
        self.trace.aside = Some(Aside {
            pc: std::mem::replace(&mut self.pc, entry.pc),
            blocked: std::mem::take(&mut self.blocked),
            reading: self.reading.take(),
            stopped_at: self.trace.stopped_at.take(),
            temporaries,
            frame,
            nesting: self.nesting(),
            call_depth: self.call_depth(),
            holds_events,
        });
    }

    /// Puts the program back as it stood, however far the line has come.
    pub(super) fn end_line(&mut self, code: &Code) {
        let Some(aside) = self.trace.aside.take() else {
            return;
        };
        self.unwind_to(aside.nesting, code);
        (self.pc, self.blocked, self.reading) = (aside.pc, aside.blocked, aside.reading);
        (self.trace.stopped_at, self.has_raised) = (aside.stopped_at, false);
        if let Some((words, texts, values)) = aside.temporaries {
            let first = usize::from(TEMPORARIES.start);
            self.words.0[first..words.len()].copy_from_slice(&words[first..]);
            self.texts.0[first..texts.len()].clone_from_slice(&texts[first..]);
            self.values = values;
        }
        self.exchange_locals(aside.frame, code);
    }

    pub(super) fn unwind_to(&mut self, nesting: usize, code: &Code) {
        while self.nesting() > nesting
            && let Some(return_to) = self.give_up_call(code)
        {
            self.pc = return_to;
        }
    }
}
