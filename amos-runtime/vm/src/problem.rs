//! What can be wrong with a line, before it runs or when it does.

use amos_syntax::ast::Position;
use amos_syntax::{Name, TestError};

use crate::code::ScopeId;
use crate::error_code::ErrorCode;
use crate::stop::{Crash, Stop};

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// AMOS's Test refuses the program.
    #[error(transparent)]
    Test(#[from] TestError),
    /// An error that the running program did not trap.
    #[error("{code}{}", detail.iter().map(|detail| format!(": {detail}")).collect::<String>())]
    Run {
        /// AMOS's error number.
        code: ErrorCode,
        /// What more there is to say, such as where a file was looked for.
        detail: Option<String>,
    },
    /// The program needs what Copperfall does not have.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// Machine code has failed.
    #[error("machine code has failed with {}", .0.cause)]
    Crash(Box<Crash>),
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Error(code, detail) => {
                Self::Run { code, detail: detail.map(|it| it.to_string()) }
            }
            Stop::Unsupported(what) => Self::Unsupported(what.into()),
            Stop::Crash(report) => Self::Crash(report),
            Stop::Blocked | Stop::End | Stop::Halt | Stop::Break | Stop::Run(_) => {
                Self::Run { code: ErrorCode::INSTRUCTION_NOT_ALLOWED_HERE, detail: None }
            }
        }
    }
}

/// A problem, with all that is known of how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Of the statement, or of the part of it that is to blame.
    pub position: Position,
    pub problem: Problem,
    /// What was given to the keyword, as in `x=10`.
    pub values: Vec<String>,
    /// The cure.
    pub hint: Option<String>,
    /// The calls that are under way, innermost first.
    pub calls: Vec<Caller>,
}

impl Fault {
    pub fn new(position: Position, problem: impl Into<Problem>) -> Self {
        Self {
            position,
            problem: problem.into(),
            values: Vec::new(),
            hint: None,
            calls: Vec::new(),
        }
    }

    /// For the whole of the line with this index.
    pub fn of_line(line: usize, problem: impl Into<Problem>) -> Self {
        Self::new(Position { line, columns: 0..0 }, problem)
    }
}

/// A call that has not returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    /// `None` for a subroutine.
    pub procedure: Option<Name>,
    /// The statement that made the call, or that it interrupted.
    pub position: Position,
    /// That of the statement.
    pub scope: ScopeId,
    pub is_interrupt: bool,
}
