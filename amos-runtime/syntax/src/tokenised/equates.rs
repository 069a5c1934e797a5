//! The values that AMOS's Test stores beside `Equ`, `Lvo` and `Struc`, so that a program runs
//! without the system's list of equates.

use crate::latin1;
use crate::token::Kind;

/// In the last of a note's bytes: Test has filled it in.
const IS_TESTED: u8 = 0x80;

/// What stands after such a token.
pub(super) type Note = [u8; 6];

/// A name of the system's, with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredEquate {
    /// That of a function begins with `_LVO`.
    pub name: String,
    pub value: i32,
    /// AMOS's number for the kind of field, or 7 for a constant.
    pub kind: u8,
}

impl StoredEquate {
    /// `tokens` begin with the keyword that has this note. The name is its last argument.
    pub(super) fn new([a, b, c, d, kind, flags]: Note, tokens: &[&Kind]) -> Option<Self> {
        let mut depth = 0;
        let [name, _] = tokens.array_windows().find(|[_, token]| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth == 0
        })?;
        let Kind::Text(name, _) = name else {
            return None;
        };
        let prefix = if tokens[0].is("Lvo") { "_LVO" } else { "" };
        let name = format!("{prefix}{}", latin1::decode(name));
        (flags & IS_TESTED != 0).then(|| Self {
            name,
            value: i32::from_be_bytes([a, b, c, d]),
            kind,
        })
    }
}
