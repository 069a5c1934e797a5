//! What the parts of a statement take in AMOS's interpreter on a 7 MHz 68000, in microseconds.
//! The figures are fitted to timed loops; the runtime's tests compare them with those.

pub(crate) const STATEMENT: i32 = 30;
pub(crate) const ASSIGNMENT: i32 = 35;
/// A variable or a constant.
pub(crate) const OPERAND: i32 = 40;
pub(crate) const OPERATOR: i32 = 45;
/// More for an operator on floats, which calls a library.
pub(crate) const FLOAT: i32 = 60;
/// More for whatever makes a new string.
pub(crate) const NEW_TEXT: i32 = 65;
/// For each index of an array.
pub(crate) const INDEX: i32 = 45;
/// Calling a keyword's routine.
pub(crate) const KEYWORD: i32 = 60;
/// More for the end of a loop.
pub(crate) const LOOP: i32 = 9;
pub(crate) const PROCEDURE: i32 = 210;
/// More for a call of the transcendental library.
pub(crate) const MATH_FUNCTION: i32 = 600;

// These are known only when the program runs.

/// Handing an error to `Trap` or `On Error`.
pub(crate) const ERROR: i64 = 200;
/// One comparison of `Sort`.
pub(crate) const COMPARISON: i64 = 60;
/// The garbage collection of `Free`.
pub(crate) const COLLECTION: i64 = 20_000;
