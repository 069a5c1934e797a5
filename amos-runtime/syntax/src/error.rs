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
    #[error("it is a compiled AMOS program, which needs a real Amiga; look for its .AMOS source")]
    Compiled,
    #[error("it is an Amiga executable, which needs a real Amiga")]
    Executable,
    #[error("the listing is saved as UTF-16; save it as UTF-8 or Latin-1")]
    Utf16,
    #[error(transparent)]
    Crunched(#[from] crunch::powerpacker::Error),
}

impl LoadError {
    /// What to say of a file that starts with `head`, if it is an Amiga executable.
    pub fn of_executable(head: &[u8]) -> Option<Self> {
        const HUNK_HEADER: &[u8] = b"\0\0\x03\xF3\0\0\0\0";
        // Every AMOS compiler writes this many hunks, and names AMOS in the first, its loader.
        const FEWEST_HUNKS: u32 = 9;
        const LOADER_BYTES: usize = 4096;
        let hunks = u32::from_be_bytes(*head.strip_prefix(HUNK_HEADER)?.first_chunk()?);
        let names_amos = head.windows(5).take(LOADER_BYTES).any(|word| word == b" AMOS");
        Some(if hunks >= FEWEST_HUNKS && names_amos { Self::Compiled } else { Self::Executable })
    }
}
