//! What goes wrong with a program, and where.

use amos_vm::Problem;

/// A fault at one line of a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Diagnostic {
    /// Counted from 1.
    pub line: usize,
    /// The line's text.
    pub text: String,
    /// The Amiga name of the file, if the line is in one that the program included or ran.
    pub file: Option<String>,
    /// What is wrong.
    pub problem: Problem,
}
