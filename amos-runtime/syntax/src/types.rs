//! The types of AMOS's values.

/// The type of a variable or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Float,
    Text,
    /// Known only when the program runs, like the result of `Val`.
    Any,
}
