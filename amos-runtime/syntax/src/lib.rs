//! AMOS BASIC as it is written: listings and tokenised files become the same lines of
//! [`Token`]s, and those become [statements](ast). It knows no screen and runs nothing.
//!
//! The keywords are data, a [`Vocabulary`] that the caller brings:
//!
//! ```
//! use amos_syntax::{Action, Form, Keyword, ProgramText, Vocabulary};
//!
//! const FORM: Form = Form { token: 0x0BB8, usage: "colour", action: Action::Unbuilt };
//! static CLS: Keyword = Keyword { name: "Cls", help: "Clears the screen.", forms: &[FORM] };
//!
//! let vocabulary = Vocabulary::new([&CLS])?;
//! let text = ProgramText::read(b"  cls$f", &vocabulary)?;
//! let line = text.lines().next().unwrap();
//! assert_eq!(line.to_string(), "  Cls $F");
//! assert_eq!(line.to_vec()[1].columns, 5..7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ast;
mod builtin;
mod error;
pub mod ffp;
mod keyword;
pub mod latin1;
mod lexer;
mod lines;
mod listing;
pub mod number;
mod operator;
mod parser;
mod program;
mod spacing;
mod token;
mod tokenised;
mod types;
mod usage;
mod vocabulary;
mod width;
mod written;

pub use builtin::{BitOperation, Event, Function, Intrinsic, Slice, Syntax};
pub use error::{LoadError, Located, MAX_PROBLEMS, TestError};
pub use keyword::{Action, Form, Keyword, Routine};
pub use lines::{Line, Lines, Tokens};
pub use listing::listed;
pub use operator::{Operator, Relation};
pub use parser::{Findings, Pass, Reader, parse, parse_from, read};
pub use program::{MAX_PROGRAM_BYTES, Notation, ProgramText};
pub use token::{Flaw, Kind, Name, Token};
pub use tokenised::StoredEquate;
pub use tokenised::{Tokeniser, Unwritable};
pub use types::Type;
pub use usage::{Piece, Usage};
pub use vocabulary::{Clash, Term, TokenNumber, Vocabulary};
pub use width::Width;
