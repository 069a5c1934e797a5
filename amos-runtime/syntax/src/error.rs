//! Why a file is not a program, and why a program cannot start.

/// A file with more is hardly a program, and the rest are not looked for.
pub const MAX_PROBLEMS: usize = 1000;

/// Why a program cannot start, in the words of AMOS's Test.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum TestError {
    #[error("Syntax error: {0}")]
    Syntax(String),
    #[error("Type mismatch error")]
    TypeMismatch,
    #[error("Illegal number of parameters for {0}")]
    ParameterCount(String),
    /// Such as "FOR without matching NEXT".
    #[error("{0}")]
    Structure(&'static str),
    #[error("Undefined label {0}")]
    UndefinedLabel(String),
    #[error("Label defined twice: {0}")]
    LabelDefinedTwice(String),
    #[error("Undefined procedure {0}")]
    UndefinedProcedure(String),
    #[error("User function not defined: {0}")]
    UndefinedFunction(String),
    #[error("Array not dimensioned: {0}")]
    NotDimensioned(String),
    #[error("Array already dimensioned: {0}")]
    AlreadyDimensioned(String),
    #[error("Cannot load included file: {0}")]
    Include(String),
    /// One of Copperfall's own limits.
    #[error("Program too complex: {0}")]
    Limit(&'static str),
}

/// Something, after the index of its line.
pub type Located<T> = (usize, T);

/// Why a file is not a program.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("a program may be at most 16 MB")]
    TooLarge,
    #[error("the program is cut short")]
    CutShort,
    #[error("the tokenised program is damaged at line {line}")]
    Damaged { line: usize },
    #[error("it is neither an AMOS program nor text")]
    NotAProgram,
    #[error("the listing is saved as UTF-16; save it as UTF-8 or Latin-1")]
    Utf16,
    #[error(transparent)]
    Crunched(#[from] crunch::powerpacker::Error),
}
