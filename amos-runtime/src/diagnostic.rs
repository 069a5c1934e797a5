//! What goes wrong with a program, and where.

use std::fmt;
use std::ops::Range;

use amos_vm::{Fault, Problem};

/// A fault at one line of a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Diagnostic {
    /// Counted from 1.
    pub line: usize,
    /// The line's text.
    pub text: String,
    /// The bytes of `text` that are to blame: an argument, a statement, or all but the indent.
    pub columns: Range<usize>,
    /// The Amiga name of the file, if the line is in one that the program included or ran.
    pub file: Option<String>,
    /// What is wrong.
    pub problem: Problem,
    /// What led to it, which only a few faults have.
    pub context: Box<Context>,
}

/// What more a [`Diagnostic`] has to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Context {
    /// The arguments or the variables of the part that is to blame, as in `X=10`.
    pub values: Vec<String>,
    /// The calls that were under way, innermost first. Of a long chain, only its two ends.
    pub calls: Vec<Call>,
    /// The cure.
    pub hint: Option<String>,
}

/// A call of a procedure or a subroutine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// `None` for a subroutine.
    pub procedure: Option<String>,
    /// The statement that made the call, or that it interrupted.
    pub from: Source,
    /// Whether `Every`, a menu or an error made the call.
    pub is_interrupt: bool,
    /// More than 1 where it has called itself from there.
    pub times: usize,
    /// How many calls are left out between this and the next.
    pub then_omitted: usize,
}

/// A part of a line, with the same fields as a [`Diagnostic`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Source {
    pub line: usize,
    pub text: String,
    pub columns: Range<usize>,
    pub file: Option<String>,
}

impl Diagnostic {
    /// `fault` at its source, without its calls.
    pub(crate) fn of(fault: Fault, Source { line, text, columns, file }: Source) -> Self {
        let Fault { problem, values, hint, .. } = fault;
        let context = Context { values, hint, calls: Vec::new() }.into();
        Self { line, text, columns, file, problem, context }
    }
}

impl Source {
    /// The text in its columns.
    pub fn excerpt(&self) -> &str {
        self.text.get(self.columns.clone()).unwrap_or_default()
    }
}

/// Its line and file, as in `line 3 of Tools.asc`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_line(f, self.line, self.file.as_deref())
    }
}

pub(crate) fn write_line(
    f: &mut fmt::Formatter<'_>,
    line: usize,
    file: Option<&str>,
) -> fmt::Result {
    write!(f, "line {line}")?;
    file.iter().try_for_each(|file| write!(f, " of {file}"))
}

/// A sentence, as in `in DRAW, called from line 3`.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let callee = self.procedure.as_deref().unwrap_or("a subroutine");
        let how = if self.is_interrupt { "which interrupted" } else { "called from" };
        write!(f, "in {callee}, {how} {}", self.from)?;
        if self.times > 1 { write!(f, ", {} times over", self.times) } else { Ok(()) }
    }
}
