//! What can be wrong with a line, before it runs or when it does.

use amos_syntax::TestError;

use crate::error_code::ErrorCode;
use crate::stop::Stop;

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// AMOS's Test refuses the program.
    #[error(transparent)]
    Test(#[from] TestError),
    /// An error that the running program did not trap.
    #[error("{code}{}", detail.iter().map(|detail| format!(": {detail}")).collect::<String>())]
    Run {
        /// AMOS's error number.
        code: ErrorCode,
        /// What more there is to say, such as where a file was looked for.
        detail: Option<String>,
    },
    /// The program needs what Copperfall does not have.
    #[error("{0} is not supported")]
    Unsupported(String),
}

impl From<Stop> for Problem {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Error(code, detail) => Self::Run { code, detail: detail.map(String::from) },
            Stop::Unsupported(what) => Self::Unsupported(what.into()),
            Stop::Blocked | Stop::End | Stop::Break | Stop::Run(_) => {
                Self::Run { code: ErrorCode::INSTRUCTION_NOT_ALLOWED_HERE, detail: None }
            }
        }
    }
}
