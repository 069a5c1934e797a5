//! The reasons for which a keyword does not simply return.

use std::ops::RangeBounds;

use crate::detail::{Detail, Whole};
use crate::error_code::ErrorCode;

pub type Result<T = ()> = std::result::Result<T, Stop>;

#[derive(Debug)]
pub enum Stop {
    /// An AMOS error, which the program may trap, and what more there is to tell the user.
    Error(ErrorCode, Option<Box<Detail>>),
    /// The keyword waits for something: call it again, with the same arguments, in the next frame.
    Blocked,
    /// The program asks for what is not built. It cannot be trapped.
    Unsupported(Box<str>),
    /// Machine code has failed. It cannot be trapped.
    Crash(Box<Crash>),
    /// The program has ended.
    End,
    /// `Stop` or `Direct`: the end, unless there is a debugger to go on in.
    Halt,
    /// The user has ended it with Ctrl-C.
    Break,
    /// The program starts again, or makes way for the one in this file.
    Run(Option<Box<[u8]>>),
}

/// What an Amiga would answer with a Guru Meditation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// What has gone wrong, and at which address.
    pub cause: String,
    /// The CPU's registers, a few in each line.
    pub registers: Vec<String>,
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
    #[cold]
    pub fn with(self, detail: impl ToString) -> Stop {
        self.with_detail(Detail::Text(detail.to_string()))
    }

    #[cold]
    fn with_detail(self, detail: Detail) -> Stop {
        Stop::Error(self, Some(detail.into()))
    }
}

/// Raises `error` unless `condition` holds.
#[inline]
pub fn require(condition: bool, error: ErrorCode) -> Result {
    if condition { Ok(()) } else { Err(error.into()) }
}

/// Raises "Illegal function call", with `rule` as its detail, unless `condition` holds.
#[inline]
pub fn require_that(condition: bool, rule: &str) -> Result {
    if condition { Ok(()) } else { Err(ErrorCode::ILLEGAL_CALL.with(rule)) }
}

/// `value` as a `T` in `range`, or "Illegal function call". The user is told the range, and which
/// argument had that value.
#[inline]
pub fn within<T: Whole>(value: i32, range: impl RangeBounds<T>) -> Result<T> {
    within_or(ErrorCode::ILLEGAL_CALL, value, range)
}

/// [`within`], with another error.
#[inline]
pub fn within_or<T: Whole>(error: ErrorCode, value: i32, range: impl RangeBounds<T>) -> Result<T> {
    let inside = T::try_from(value).ok().filter(|value| range.contains(value));
    inside.ok_or_else(|| error.with_detail(Detail::outside(value, &range)))
}
