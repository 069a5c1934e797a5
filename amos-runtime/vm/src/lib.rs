//! The AMOS BASIC language: [`compile`] checks a program as AMOS's Test does and turns it into
//! typed register [`code`], and a [`Process`] runs that.
//!
//! It knows no screen. Time, memory and the console come from a [`Host`], and every other keyword
//! is a [`Native`] function of that host.

pub mod code;
mod compiler;
mod cost;
mod detail;
mod error_code;
mod host;
mod native;
pub mod numbers;
mod problem;
mod process;
mod stop;
mod value;

pub use compiler::{
    Addition, Compiled, Mode, Names, Purpose, Typed, compile, compile_in, sites_of,
};
pub use detail::{Detail, Whole};
pub use error_code::ErrorCode;
pub use host::{Entry, Host, Language, Mapped};
pub use native::{Args, Native, NativeFn, NativeMethod, Role, Signature};
pub use problem::{Caller, Fault, Problem};
pub use process::{
    Contents, Debuggee, Pause, Process, Signal, SitesOf, Situation, Stops, Until, Wait, start,
};
pub use stop::{Crash, Result, Stop, require, require_that, within, within_or};
pub use value::{MAX_TEXT_LENGTH, OMITTED, Value};
