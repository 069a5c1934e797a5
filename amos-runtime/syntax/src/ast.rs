//! Statements and expressions. Blocks stay flat, since AMOS lets tests and loops overlap.

use std::ops::Range;
use std::rc::Rc;

use crate::keyword::Form;
use crate::operator::Operator;
use crate::token::Name;
use crate::types::Type;
use crate::vocabulary::Term;

/// The channel that `Lprint` prints to: the number that stands for one which is left out.
pub const PRINTER_CHANNEL: i32 = i32::MIN;

/// Where a statement, or a part of one, is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The index of its line.
    pub line: usize,
    /// From the first column of its first token to the end of its last.
    pub columns: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Tree {
    pub main: Scope,
    pub procedures: Vec<Procedure>,
}

/// The line that opens a procedure.
#[derive(Clone, Debug)]
pub struct Heading {
    pub position: Position,
    pub name: Name,
    pub parameters: Rc<[Name]>,
}

#[derive(Debug)]
pub struct Procedure {
    pub heading: Heading,
    pub body: Scope,
}

/// The main program or one procedure: each has its own variables, labels and data.
#[derive(Debug, Default)]
pub struct Scope {
    pub statements: Vec<(Position, Statement)>,
}

#[derive(Debug)]
pub enum Statement {
    Label(Name),
    Assign(Variable, Expr),
    Instruction(Call),
    CallProcedure(Name, Vec<Expr>),
    Dim(Vec<Variable>),
    /// `Global` or `Shared`. In the main program either reaches every procedure, and in a procedure
    /// only that one.
    Share(Vec<Declared>),
    /// With `Then`, the test ends with its line.
    If {
        condition: Expr,
        then: bool,
    },
    ElseIf(Expr),
    Else,
    EndIf,
    For(Box<For>),
    Next(Option<Variable>),
    While(Expr),
    Wend,
    Repeat,
    Until(Expr),
    Do,
    Loop,
    /// `End Proc` or `Pop Proc`.
    Leave(Option<Expr>),
    /// A line number after `Then` or `Else`.
    Goto(Expr),
    On(Expr, Branch),
    OnError(Option<Branch>),
    OnBreak(Branch),
    OnMenu(Branch),
    Every(Expr, Branch),
    /// Covers the statement that follows.
    Trap,
    /// Where the expressions of `Follow` are written. `None` for `Follow Off`.
    Follow(Option<Vec<Position>>),
    /// A long one comes in several parts.
    Data(Vec<Expr>),
    Read(Vec<Variable>),
    DefFn(Rc<Function>),
    Print {
        channel: Option<Expr>,
        items: Vec<PrintItem>,
    },
    Input(Box<Input>),
    Field(Expr, Vec<(Expr, Variable)>),
    /// The body of a procedure in 68000 code.
    MachineCode(Rc<[u8]>),
    /// `Call`: the address, and the values for the code.
    CallCode(Expr, Vec<Expr>),
    /// Completes the sentence "… is not supported".
    Unsupported(String),
}

#[derive(Debug)]
pub struct For {
    pub counter: Variable,
    pub from: Expr,
    pub to: Expr,
    pub step: Expr,
}

/// A name in `Global` or `Shared`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Declared {
    pub name: Name,
    pub is_array: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Goto,
    Gosub,
    Proc,
}

/// `Goto`, `Gosub` or `Proc`, with its labels or procedures.
#[derive(Debug)]
pub struct Branch {
    pub transfer: Transfer,
    pub targets: Vec<Expr>,
}

#[derive(Debug)]
pub struct Function {
    /// The line and the column of its statement, which tell it from its namesakes.
    pub place: (usize, u32),
    pub name: Name,
    pub parameters: Vec<Variable>,
    pub body: Expr,
}

#[derive(Debug)]
pub struct PrintItem {
    /// That of `Using`.
    pub picture: Option<Expr>,
    pub value: Expr,
    /// A tab for a comma, nothing for a semicolon, or the end of the line.
    pub ending: &'static [u8],
}

impl PrintItem {
    /// A bare `Print`.
    pub fn line_end() -> Self {
        Self { picture: None, value: Expr::Text(Rc::default()), ending: b"\r\n" }
    }
}

#[derive(Debug)]
pub struct Input {
    pub source: InputSource,
    /// `Line Input` does not stop at commas.
    pub whole_line: bool,
    pub variables: Vec<Variable>,
}

#[derive(Debug)]
pub enum InputSource {
    Keyboard { prompt: Option<Expr>, new_line: bool },
    Channel(Expr),
}

#[derive(Debug)]
pub enum Expr {
    /// Nothing between two commas.
    Omitted,
    Int(i32),
    Float(f64),
    Text(Rc<[u8]>),
    Variable(Variable),
    /// A variable in brackets is only its value: `Gosub(N)` does not call a label `N`.
    Bracketed(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    Fn(Name, Vec<Expr>),
}

/// A plain variable or, with indices, a cell of an array.
#[derive(Debug)]
pub struct Variable {
    pub position: Position,
    pub name: Name,
    pub indices: Vec<Expr>,
}

/// A keyword with arguments that fit one of its forms.
#[derive(Debug)]
pub struct Call {
    pub position: Position,
    pub term: Term,
    pub form: &'static Form,
    /// Each with the type that the form wants.
    pub arguments: Vec<(Type, Expr)>,
    pub list: Vec<Expr>,
    /// Where each of `arguments`, and then each of `list`, is written.
    pub written_at: Vec<Position>,
    pub result: Option<Type>,
}

impl Expr {
    /// The name, if this is nothing but one: a label or a procedure looks like a variable.
    pub fn as_name(&self) -> Option<&Name> {
        match self {
            Self::Variable(Variable { name, indices, .. }) if indices.is_empty() => Some(name),
            _ => None,
        }
    }
}
