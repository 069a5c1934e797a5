//! What the compiler hands to the VM.
//!
//! Every variable, constant and temporary has a register of its own, so an operation names its
//! operands directly. Numbers, strings and values of run-time type have a register file each.
//!
//! Time is charged only where control leaves a straight line of operations: such an operation
//! carries the `cost` of what ran before it, less what its destination will charge again.

pub(crate) mod budget;
mod calls;
mod control;
mod op;
mod site;
mod statements;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use amos_syntax::ast::Position;
use amos_syntax::{Name, Type};
use foldhash::HashMap;

use crate::value::Value;

pub use budget::Budget;
pub use calls::{Callee, NativeCall, Service};
pub use control::{Audit, Control, Jump, Resume, Target};
pub use op::{Op, Parameters, TextOp};
pub use site::{Site, Subject};
pub use statements::Statements;

pub type Reg = u16;
/// An index into the arrays.
pub type ArrayId = u16;
pub type LabelId = u32;
/// An index into [`Code::scopes`], where 0 is the main program.
pub type ScopeId = u32;

/// `Param` and `Param$`.
pub const PARAM: Reg = 0;
pub const PARAM_FLOAT: Reg = 1;
pub const ERRTRAP: Reg = 2;
/// None of these is live between statements. A procedure's arguments are passed in the first.
pub const TEMPORARIES: Range<Reg> = 3..2048;
/// These two do not start at the first temporaries' place in a page, which would hold up loads.
pub const CONSTANTS: Range<Reg> = 2048 + 32..16384 + 96;
pub const VARIABLES: Range<Reg> = CONSTANTS.end..Reg::MAX;

/// In memory, a word with the length stands before a string's characters.
pub(crate) const LENGTH_WORD: usize = 2;

/// A register and the type that it holds, which also says which file it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub reg: Reg,
    pub ty: Type,
}

impl Operand {
    pub fn is_constant(self) -> bool {
        CONSTANTS.contains(&self.reg)
    }

    /// Where a procedure's result of type `ty` goes.
    pub fn param(ty: Type) -> Self {
        Self { reg: if ty == Type::Float { PARAM_FLOAT } else { PARAM }, ty }
    }
}

/// Where a variable's value is kept.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Register(Operand),
    Cell { array: ArrayId, index: Reg, ty: Type },
}

impl Place {
    pub fn ty(self) -> Type {
        match self {
            Self::Register(Operand { ty, .. }) | Self::Cell { ty, .. } => ty,
        }
    }
}

/// Consecutive registers or arrays.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub first: u16,
    pub count: u16,
}

impl Span {
    pub fn between(first: u16, end: u16) -> Self {
        Self { first, count: end - first }
    }

    #[inline]
    pub fn ids(self) -> Range<u16> {
        self.first..self.first + self.count
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.count)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    pub pc: u32,
    /// The cost of the operations that fall through to here, which is yet to be charged.
    pub uncharged: i32,
    /// The first item of the `Data` that follows at once.
    pub data: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Datum {
    Empty,
    Int(i32),
    /// A float or a string, by its index in [`Code::data_values`].
    Value(u32),
    /// An expression, worked out when it is read.
    Code(LabelId),
}

/// A variable's name, and where its value is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: Name,
    pub home: Home,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Register(Operand),
    /// A number whose address is taken lives in an array of one cell.
    Boxed(ArrayId),
    /// With the number of its dimensions, once a `Dim` has been seen.
    Array(ArrayId, Option<usize>),
}

/// The main program or a procedure. A call saves the callee's locals, so that it may recurse.
#[derive(Debug, Default)]
pub struct Scope {
    /// `None` for the main program.
    pub name: Option<Name>,
    /// Its own variables, in the order of their names.
    pub symbols: Vec<Symbol>,
    pub entry: u32,
    pub numbers: Span,
    pub texts: Span,
    pub arrays: Span,

    /// The parameters are the first locals.
    pub number_parameters: u16,
    pub text_parameters: u16,
    pub data: Range<u32>,
    pub labels: HashMap<Rc<str>, LabelId>,
    /// What its variables take of AMOS's buffer, without their strings and cells.
    pub variable_bytes: usize,
}

/// A compiled program.
#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub calls: Vec<NativeCall>,
    pub callees: Vec<Callee>,
    pub arguments: Vec<Operand>,
    pub controls: Vec<Control>,
    pub constants: Vec<(Operand, Value)>,
    pub labels: Vec<Label>,
    pub data: Vec<Datum>,
    pub data_values: Vec<Value>,
    pub scopes: Vec<Scope>,
    /// Where each run of operations starts, and its scope. A typed line adds a run to an old scope.
    pub(crate) regions: Vec<(u32, ScopeId)>,
    /// Made when a computed label is first looked for outside its scope.
    pub(crate) last_labels: OnceCell<HashMap<Rc<str>, LabelId>>,
    /// For menu items, which name their procedures in strings.
    pub procedures: HashMap<Rc<str>, ScopeId>,
    pub statements: Statements,
    /// In the order in which their operations end, so a part comes before what holds it. Only
    /// traced code has them: see [`sites_of`](crate::sites_of).
    pub sites: Option<Vec<Site>>,
    pub array_count: ArrayId,
    /// How many of the registers of variables hold strings.
    pub(crate) text_count: u16,

    pub double_precision: bool,
    /// Whether it can tell which strings share their bytes: by their addresses, by what is left of
    /// AMOS's buffer, or by lines that may be typed.
    pub(crate) sees_sharing: bool,
    /// The bodies of the procedures in machine code, for the host to put in memory.
    pub machine_code: Vec<Rc<[u8]>>,
    /// Under [`Mode::is_strict`](crate::Mode::is_strict).
    pub budget: Option<Budget>,
}

impl Code {
    /// The main program or the procedure that the operation at `pc` belongs to.
    #[inline]
    pub fn scope_at(&self, pc: u32) -> &Scope {
        &self.scopes[self.scope_id_at(pc) as usize]
    }

    #[inline]
    pub fn scope_id_at(&self, pc: u32) -> ScopeId {
        self.regions[self.regions.partition_point(|&(first, _)| first <= pc).saturating_sub(1)].1
    }

    /// The statements that a debugger can stop at, by their indices.
    pub fn marks(&self) -> impl Iterator<Item = u32> {
        self.controls.iter().filter_map(|control| match *control {
            Control::Mark(index) => Some(index),
            _ => None,
        })
    }

    /// A label of any scope. Of several with one name, that of the last.
    pub(crate) fn label_anywhere(&self, name: &str) -> Option<LabelId> {
        let all = || self.scopes.iter().flat_map(|scope| scope.labels.clone()).collect();
        self.last_labels.get_or_init(all).get(name).copied()
    }

    /// The control that the operation at `pc` runs, if it runs one.
    pub(crate) fn control_at(&self, pc: u32) -> Option<&Control> {
        match self.ops[pc as usize] {
            Op::Control { index, .. } => Some(&self.controls[index as usize]),
            _ => None,
        }
    }

    /// The index of the statement that the operation at `pc` belongs to.
    pub fn statement_at(&self, pc: u32) -> usize {
        self.statements.at(pc)
    }

    /// Where that statement is written.
    pub fn position_at(&self, pc: u32) -> Position {
        self.statements.position(self.statement_at(pc))
    }

    /// The first operation of that statement.
    pub(crate) fn statement_start(&self, pc: u32) -> u32 {
        self.statements.pc(self.statement_at(pc)).unwrap_or(pc)
    }
}
