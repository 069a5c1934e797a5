//! The parts of statements that operations came from, for explaining their errors.

use std::ops::Range;

use amos_syntax::ast::Position;
use amos_syntax::{Form, Name};

use super::{ArrayId, Operand, Reg};

/// A part of a statement, and its operations.
#[derive(Debug)]
pub struct Site {
    pub ops: Range<u32>,
    pub position: Position,
    pub subject: Subject,
}

#[derive(Debug)]
pub enum Subject {
    /// An argument, or an array in `Dim`.
    Part,
    /// A keyword, and where its arguments are written. Unless it is intrinsic, also their values.
    Call { form: &'static Form, written_at: Box<[Position]>, values: Box<[Operand]> },
    /// The indices of a cell, which leave its number in `flat`. What uses the cell comes later.
    Cell { name: Name, array: ArrayId, indices: Box<[Reg]>, flat: Reg },
}
