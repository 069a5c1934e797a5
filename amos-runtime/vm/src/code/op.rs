//! The operations that a program is compiled to.

use amos_syntax::{BitOperation, Function, Operator, Relation, Slice, Width};

use super::{ArrayId, Operand, Reg, ScopeId, Span};

/// One operation. `d` is the destination; `to` is a label until the code is linked.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Op {
    Move {
        d: Reg,
        a: Reg,
    },
    Add {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Subtract {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Multiply {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    /// `a*b+c`
    MultiplyAdd {
        d: Reg,
        a: Reg,
        b: Reg,
        c: Reg,
    },
    Divide {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    /// Divides by two to the power `bits`.
    Halve {
        bits: u8,
        d: Reg,
        a: Reg,
    },
    Modulo {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Min {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Max {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Abs {
        d: Reg,
        a: Reg,
    },
    And {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Or {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Xor {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    WrappingAdd {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    WrapBetween {
        d: Reg,
        a: Reg,
        low: Reg,
        high: Reg,
    },
    Negate {
        d: Reg,
        a: Reg,
    },
    Compare {
        relation: Relation,
        d: Reg,
        a: Reg,
        b: Reg,
    },

    Bits {
        operation: BitOperation,
        d: Reg,
        a: Reg,
        amount: Reg,
    },
    /// On values whose types are found at run time.
    Dynamic {
        operator: Operator,
        d: Operand,
        a: Reg,
        b: Reg,
    },
    /// To or from a value whose type is found at run time.
    Convert {
        d: Operand,
        a: Operand,
        cost: i32,
    },

    Math {
        function: Function,
        d: Reg,
        a: Reg,
    },
    Power {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    ToFloat {
        d: Reg,
        a: Reg,
    },
    ToInt {
        d: Reg,
        a: Reg,
    },
    FloatAdd {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    FloatSubtract {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    FloatMultiply {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    /// `a*b+c`, rounded after each step like the next four.
    FloatMultiplyAdd {
        d: Reg,
        a: Reg,
        b: Reg,
        c: Reg,
    },
    /// `a*b-c`
    FloatMultiplySubtract {
        d: Reg,
        a: Reg,
        b: Reg,
        c: Reg,
    },
    /// `c-a*b`
    FloatSubtractProduct {
        d: Reg,
        a: Reg,
        b: Reg,
        c: Reg,
    },
    /// `a*b+c*e`
    FloatAddProducts {
        d: Reg,
        a: Reg,
        b: Reg,
        c: Reg,
        e: Reg,
    },
    /// `a*b-c*e`
    FloatSubtractProducts {
        d: Reg,
        a: Reg,
        b: Reg,
        c: Reg,
        e: Reg,
    },
    FloatDivide {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    FloatNegate {
        d: Reg,
        a: Reg,
    },
    FloatAbs {
        d: Reg,
        a: Reg,
    },
    FloatCompare {
        relation: Relation,
        d: Reg,
        a: Reg,
        b: Reg,
    },

    Load {
        d: Reg,
        array: ArrayId,
        index: Reg,
    },
    Store {
        array: ArrayId,
        index: Reg,
        a: Reg,
    },
    /// Folds the index `b` of one more dimension into the index `a` of those before it.
    Flatten {
        dimension: u8,
        d: Reg,
        array: ArrayId,
        a: Reg,
        b: Reg,
    },
    /// `Flatten` of a second dimension into `index`, and then the `Load` that follows it.
    FlattenLoad {
        index: Reg,
        array: ArrayId,
        a: Reg,
        b: Reg,
        d: Reg,
    },
    Text(TextOp),
    /// Reads at the address `a`. Unless that is in fast RAM, the beam first catches up by the time
    /// that is `due`, which stays to be charged.
    Peek {
        width: Width,
        d: Reg,
        a: Reg,
        due: i32,
    },
    Poke {
        width: Width,
        a: Reg,
        value: Reg,
        due: i32,
    },

    Jump {
        to: u32,
        cost: i32,
    },
    JumpIfLess {
        a: Reg,
        b: Reg,
        to: u32,
        cost: i32,
    },
    JumpIfLessOrEqual {
        a: Reg,
        b: Reg,
        to: u32,
        cost: i32,
    },
    JumpIfEqual {
        a: Reg,
        b: Reg,
        to: u32,
        cost: i32,
    },
    JumpIfUnequal {
        a: Reg,
        b: Reg,
        to: u32,
        cost: i32,
    },
    JumpIfFloatLess {
        a: Reg,
        b: Reg,
        to: u32,
        cost: i32,
    },
    JumpIfFloatLessOrEqual {
        a: Reg,
        b: Reg,
        to: u32,
        cost: i32,
    },
    /// Steps the counter `d`, and jumps unless it has passed the limit.
    Next {
        d: Reg,
        limit: Reg,
        step: Reg,
        to: u32,
        cost: i32,
    },
    NextByOne {
        d: Reg,
        limit: Reg,
        to: u32,
        cost: i32,
    },
    FloatNext {
        d: Reg,
        limit: Reg,
        step: Reg,
        to: u32,
        cost: i32,
    },
    /// Skips as many operations as `a` says, if that is at most `count`.
    Switch {
        a: Reg,
        count: u32,
    },
    /// Takes the next of the scope's `count` items of `Data`, which start at `first`.
    Read {
        d: Operand,
        first: u32,
        end: u32,
    },
    Gosub {
        loops: Span,
        to: u32,
        cost: i32,
    },
    Return {
        cost: i32,
    },
    Call {
        scope: ScopeId,
        cost: i32,
    },
    /// Takes the place of `Call` where the procedure has no strings or arrays of its own.
    CallPlain {
        parameters: u16,
        numbers: Span,
        to: u32,
        cost: i32,
    },
    /// The same where it has strings too, and few locals.
    CallWithTexts {
        texts: u8,
        numbers: u8,
        parameters: Parameters,
        first_text: Reg,
        first_number: Reg,
        to: u32,
        cost: i32,
    },
    /// The same where the procedure calls itself. Only the speed differs.
    RecurseWithTexts {
        texts: u8,
        numbers: u8,
        parameters: Parameters,
        first_text: Reg,
        first_number: Reg,
        to: u32,
        cost: i32,
    },
    /// Copies `result` to `Param`, and returns from the procedure.
    Leave {
        result: Reg,
        scope: ScopeId,
        cost: i32,
    },
    /// Takes the place of `Leave` where the procedure has no arrays of its own.
    LeavePlain {
        /// Whether the procedure calls itself. Only the speed depends on it.
        is_recursive: bool,
        result: Reg,
        numbers: Span,
        texts: Span,
        cost: i32,
    },
    /// Runs one of `Code::calls`.
    Native {
        index: u32,
        cost: i32,
    },
    /// Runs one of `Code::controls`.
    Control {
        index: u32,
        cost: i32,
    },
    /// Follows all the code.
    Sentinel,
}

/// How many numbers and how many strings a procedure takes, in four bits each.
#[derive(Clone, Copy, Debug)]
pub struct Parameters(u8);

impl Parameters {
    pub(crate) fn new(numbers: u16, texts: u16) -> Option<Self> {
        (numbers < 16 && texts < 16).then_some(Self((numbers | texts << 4) as u8))
    }

    #[inline(always)]
    pub(crate) fn counts(self) -> (u16, u16) {
        ((self.0 % 16).into(), (self.0 / 16).into())
    }
}

/// An operation on strings.
#[derive(Clone, Copy, Debug)]
pub enum TextOp {
    Move {
        d: Reg,
        a: Reg,
    },
    Join {
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Compare {
        relation: Relation,
        d: Reg,
        a: Reg,
        b: Reg,
    },
    Len {
        d: Reg,
        a: Reg,
    },
    Asc {
        d: Reg,
        a: Reg,
    },
    Chr {
        d: Reg,
        a: Reg,
    },
    Instr {
        d: Reg,
        a: Reg,
        b: Reg,
        from: Reg,
    },
    Slice {
        slice: Slice,
        d: Reg,
        a: Reg,
        start: Reg,
        count: Reg,
    },
    /// Writes `a` over a slice of `d`.
    Overwrite {
        slice: Slice,
        d: Reg,
        a: Reg,
        start: Reg,
        count: Reg,
    },
    Load {
        d: Reg,
        array: ArrayId,
        index: Reg,
    },
    Store {
        array: ArrayId,
        index: Reg,
        a: Reg,
    },
    Swap {
        arrays: [ArrayId; 2],
        indices: [Reg; 2],
    },
}

impl Op {
    /// Where it leads, if it says so itself, and at what cost.
    pub fn destination_mut(&mut self) -> Option<(&mut u32, &mut i32)> {
        match self {
            Self::Jump { to, cost }
            | Self::JumpIfLess { to, cost, .. }
            | Self::JumpIfLessOrEqual { to, cost, .. }
            | Self::JumpIfEqual { to, cost, .. }
            | Self::JumpIfUnequal { to, cost, .. }
            | Self::JumpIfFloatLess { to, cost, .. }
            | Self::JumpIfFloatLessOrEqual { to, cost, .. }
            | Self::Next { to, cost, .. }
            | Self::NextByOne { to, cost, .. }
            | Self::FloatNext { to, cost, .. }
            | Self::Gosub { to, cost, .. }
            | Self::CallPlain { to, cost, .. }
            | Self::CallWithTexts { to, cost, .. }
            | Self::RecurseWithTexts { to, cost, .. } => Some((to, cost)),
            _ => None,
        }
    }
}

const _: () = assert!(size_of::<Op>() == 16);
