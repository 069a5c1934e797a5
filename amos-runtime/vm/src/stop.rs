//! The reasons for which a keyword does not simply return.

use crate::error_code::ErrorCode;

pub type Result<T = ()> = std::result::Result<T, Stop>;

#[derive(Debug)]
pub enum Stop {
    /// An AMOS error, which the program may trap, and what more there is to tell the user.
    Error(ErrorCode, Option<Box<str>>),
    /// The keyword waits for something: call it again, with the same arguments, in the next frame.
    Blocked,
    /// The program asks for what is not built. It cannot be trapped.
    Unsupported(Box<str>),
    /// The program has ended.
    End,
    /// The user has ended it with Ctrl-C.
    Break,
    /// The program starts again, or makes way for the one in this file.
    Run(Option<Box<[u8]>>),
}

impl Stop {
    /// `what` completes the sentence "… is not supported".
    pub fn unsupported(what: impl Into<String>) -> Self {
        Self::Unsupported(what.into().into())
    }
}

impl From<ErrorCode> for Stop {
    #[cold]
    fn from(code: ErrorCode) -> Self {
        Self::Error(code, None)
    }
}

impl ErrorCode {
    /// The error that an extension raises with one of its own messages, which `index` counts.
    pub const fn of_extension(slot: u8, index: u8) -> Self {
        Self(u16::from_be_bytes([slot, index]))
    }

    /// This error with a detail, such as the name of the file and where it was looked for.
    pub fn with(self, detail: impl ToString) -> Stop {
        Stop::Error(self, Some(detail.to_string().into()))
    }
}

/// Raises `error` unless `condition` holds.
#[inline]
pub fn require(condition: bool, error: ErrorCode) -> Result {
    if condition { Ok(()) } else { Err(error.into()) }
}

/// `value` as a `T` in `range`, or "Illegal function call".
#[inline]
pub fn within<T>(value: i32, range: impl std::ops::RangeBounds<T>) -> Result<T>
where
    T: TryFrom<i32> + PartialOrd,
{
    let value = T::try_from(value).ok().filter(|value| range.contains(value));
    value.ok_or_else(|| ErrorCode::ILLEGAL_CALL.into())
}
