//! All that there is help on: keywords, the words of AMAL, and error numbers.

use amos_vm::ErrorCode;

use super::{Keyword, amal, errors};

/// One entry of the help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    /// A keyword, a word of AMAL or a number.
    pub name: String,
    /// Each way to write it; for an error, its number and message.
    pub usages: Vec<String>,
    /// What it does, or what causes it. It may be empty for an error.
    pub help: &'static str,
    /// The title of its chapter, or the name of its extension.
    pub chapter: &'static str,
    /// If not, it stops a program that reaches it.
    pub is_supported: bool,
}

impl Topic {
    /// The chapter of AMAL's own words.
    pub const AMAL: &'static str = "The AMAL language";
    /// The chapter of the numbers that `Errn` gives.
    pub const ERRORS: &'static str = "Error numbers";

    /// Every topic, chapter by chapter.
    pub fn all() -> impl Iterator<Item = Self> {
        let words = amal::WORDS.iter().map(|&(usage, help)| Self {
            name: usage.split([' ', '(']).next().unwrap_or(usage).into(),
            usages: vec![usage.into()],
            help,
            chapter: Self::AMAL,
            is_supported: true,
        });
        let codes = (0..=u16::from(u8::MAX)).map(ErrorCode).filter(|it| !it.message().is_empty());
        let errors = codes.map(|code| Self {
            name: code.0.to_string(),
            usages: vec![format!("{} {}", code.0, code.message())],
            help: errors::cause(code.0),
            chapter: Self::ERRORS,
            is_supported: true,
        });
        Keyword::all().map(Self::from).chain(words).chain(errors)
    }
}

impl From<Keyword> for Topic {
    fn from(keyword: Keyword) -> Self {
        Self {
            name: keyword.name.into(),
            usages: keyword.usages(),
            help: keyword.help(),
            chapter: keyword.chapter(),
            is_supported: keyword.is_supported(),
        }
    }
}
