//! What a debugger is told, and what it answers.

use amos_vm::Value;

use crate::diagnostic::Diagnostic;

/// How far a program goes on. A breakpoint, `Stop` or an error may come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// For as long as it likes.
    Continue,
    /// So many statements, into any call.
    Steps(u64),
    /// To the next statement that is in no deeper call.
    Over,
    /// To the next statement after the selected call.
    Out,
    /// So many frames, and then to a statement if one comes soon.
    Frames(u64),
    /// To the next statement, leaving this one undone.
    Skip,
}

/// Why a debugger waits again.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// The program has gone as far as it was to.
    Arrived,
    /// These have stopped it.
    Hit(Vec<Hit>),
    /// It has run `Stop`, `Direct`, `Follow` or `Monitor`.
    Halted,
    /// The user has stopped it, or the typed line.
    Interrupted,
    /// It has not trapped this error, and would go on with the same statement.
    Failed(Diagnostic),
    /// It is over.
    Ended,
    /// Going back has come to its first statement.
    AtStart,
    /// The typed line is done, or taken back.
    Done,
    /// The typed line has failed, and the program stands as before.
    LineFailed(Diagnostic),
    /// The user has typed `System` or `Edit`.
    Quit,
}

/// Why a point has stopped the program.
#[derive(Clone, Debug, PartialEq)]
pub enum Hit {
    /// It has reached the breakpoint with this number.
    Break(usize),
    /// The statement before has changed an expression.
    #[allow(missing_docs)]
    Change { number: usize, expression: String, from: Value, to: Value },
}

/// Why a debugger does not do as it is told.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("no program is running")]
    NotRunning,
    #[error("the main program has no caller")]
    NoCaller,
    #[error("there is nothing to go back over")]
    NoPast,
    #[error("`{0}` is no line with a statement on or after it, and no procedure or label")]
    NoSuchPlace(String),
    #[error("there is no breakpoint or watch {0}")]
    NoSuchPoint(usize),
    #[error("`{0}` may change what the program does, so it cannot be watched")]
    Meddles(&'static str),
    #[error(transparent)]
    Fault(#[from] Diagnostic),
}
