//! The keywords that the parser or the compiler knows by themselves.

use crate::operator::Operator;
use crate::width::Width;

/// A keyword with a grammar of its own. Its usage is only help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// Part of another keyword's grammar, such as `To` or a comma.
    Word,
    Operator(Operator),
    Not,
    Remark,
    Dim,
    Share,
    If,
    ElseIf,
    Else,
    EndIf,
    For,
    Next,
    While,
    Wend,
    Repeat,
    Until,
    Do,
    Loop,
    Procedure,
    EndProc,
    PopProc,
    Proc,
    On,
    OnError,
    OnBreakProc,
    OnMenu,
    Every,
    Trap,
    Data,
    Read,
    DefFn,
    Fn,
    Print,
    PrintFile,
    Lprint,
    Input {
        whole_line: bool,
        file: bool,
    },
    Field,
    /// `Follow` or, with `false`, `Follow Off`.
    Follow(bool),
    /// Takes any list of expressions, and is not built.
    Variadic,
    Call,
    MachineCode,
}

/// A keyword that follows its usage, but compiles to the VM's own operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    Goto,
    Gosub,
    Return,
    Pop,
    Exit,
    ExitIf,
    Resume,
    ResumeNext,
    ResumeLabel,
    Restore,
    Errn,
    Errtrap,
    Param,
    Constant(i32),
    /// Turns an interrupt on or off.
    Allow(Event, bool),
    OnMenuDel,
    /// `Inc` and `Dec`.
    Step(i32),
    Add,
    Swap,
    Sort,
    Match,
    Varptr,
    Array,
    Free,
    Peek(Width),
    Poke(Width),
    Bit(BitOperation),
    Math(Function),
    Abs,
    Sgn,
    Int,
    Max,
    Min,
    Len,
    Asc,
    Chr,
    Instr,
    Slice(Slice),
    Get,
    Put,
    SetDoublePrecision,
    /// Sets aside memory on an Amiga, or speaks to the editor or the compiler: no code.
    Directive,
}

/// What can interrupt a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Every,
    Menu,
    Break,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slice {
    Left,
    Right,
    Mid,
}

/// `Bset`, `Rol.b` and their like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOperation {
    /// Gives -1 or 0.
    Test,
    Set,
    Clear,
    Change,
    RotateLeft(Width),
    RotateRight(Width),
}

/// A function of one float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Floor,
    Sqr,
    Log,
    Ln,
    Exp,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Hsin,
    Hcos,
    Htan,
}
