//! The rarer operations, which stand in a table of their own.

use std::rc::Rc;

use amos_syntax::ast::{Position, Transfer};
use amos_syntax::{Event, Type};

use super::{ArrayId, LabelId, Operand, Place, Reg, ScopeId, Span};
use crate::error_code::ErrorCode;
use crate::value::Value;

/// An operation that is too rare or too large to be an `Op`.
#[derive(Debug)]
pub enum Control {
    /// For when the constant registers have run out.
    Literal(Operand, Value),
    /// Sets `Param` or `Param#` from a value of run-time type.
    SetParam(Operand),
    Raise(ErrorCode),
    Unsupported(String),
    End,

    /// In traced code, the statement with this index is about to run.
    Mark(u32),
    /// `Follow` with its expressions, or `Follow Off`.
    Follow(Option<Rc<[Position]>>),
    /// Ends the code of a typed line.
    EndOfLine,
    Audit(Audit),

    Go(Jump),

    Pop,

    OnError(Option<Jump>),
    Resume(Resume),
    SetResumeLabel(Target),
    Errn(Reg),
    /// Sets what an event does. `Every` has its period in the register.
    Handle(Event, Box<[Jump]>, Option<Reg>),
    Allow(Event, bool),

    /// Ends the code of a `Data` expression.
    Deliver(Operand),
    Restore(Option<Target>),

    /// With no bounds, it makes the cell of a number whose address is taken.
    Dim {
        array: ArrayId,
        ty: Type,
        bounds: Box<[Reg]>,
    },
    Sort {
        array: ArrayId,
        ty: Type,
    },
    Match {
        d: Reg,
        array: ArrayId,
        value: Operand,
    },
    Varptr(Reg, Place),
    ArrayAddress {
        d: Reg,
        array: ArrayId,
        ty: Type,
    },
    Free(Reg),

    /// The channel, and each field's width and variable.
    Field(Reg, Box<[(Reg, Place)]>),
    Get {
        channel: Reg,
        record: Reg,
    },
    Put {
        channel: Reg,
        record: Reg,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub transfer: Transfer,
    pub target: Target,
    /// The limits and steps of the `For` loops round it, which a `Gosub` preserves.
    pub loops: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Label(LabelId),
    Procedure(ScopeId),
    /// A label's name or number, known when the program runs.
    Computed(Operand),
}

#[derive(Clone, Copy, Debug)]
pub enum Resume {
    Again,
    Next,
    At(Target),
    /// At what `Resume Label` has set.
    Label,
}

/// In strict code, a place where AMOS may run out of room.
#[derive(Clone, Copy, Debug)]
pub enum Audit {
    /// A procedure has been entered.
    Procedure,
    /// A label has been reached, perhaps by `Gosub`.
    Label,
    /// A loop opens. With those around it, it takes so many bytes.
    Loop(u32),
    /// This string has been made.
    Text(Reg),
}
