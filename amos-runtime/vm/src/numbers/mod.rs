//! AMOS's numbers: their arithmetic, and their forms as text.

pub mod arithmetic;
pub mod bits;

pub mod format;
pub mod functions;
pub mod parse;
pub mod random;
pub mod using;
