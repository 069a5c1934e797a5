//! The spaces that the AMOS editor shows between tokens.

use crate::builtin::Syntax;
use crate::keyword::Keyword;
use crate::token::Kind;

/// All of a token that decides the spaces round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// A name, a value or a function.
    Word,
    Punctuation,
    /// Instructions and words such as `To` have spaces round them.
    Apart,
    If,
    Else,
    /// Ends in ` #`, which its channel follows at once.
    BeforeChannel,
    Opening,
    Label,
    /// A remark's text, or machine code.
    Attached,
}

impl Spacing {
    pub(crate) fn of(kind: &Kind) -> Self {
        let keyword = match kind {
            Kind::Keyword(term) => term.keyword,
            Kind::Label(_) => return Self::Label,
            Kind::Remark(_) | Kind::MachineCode(_) => return Self::Attached,
            _ => return Self::Word,
        };
        match keyword.name {
            "If" => Self::If,
            "Else" => Self::Else,
            "(" | "[" => Self::Opening,
            name if name.ends_with(" #") => Self::BeforeChannel,
            _ if stands_apart(keyword) => Self::Apart,
            name if name.starts_with(char::is_alphabetic) => Self::Word,
            _ => Self::Punctuation,
        }
    }

    #[inline]
    pub(crate) fn gap_before(self, next: Self) -> &'static str {
        use Spacing::*;
        match (self, next) {
            // With one space, the two would be read as AMOS Professional's `Else If`.
            (Else, If) => "  ",
            (_, Attached) => "",
            (Label, _) => " ",
            (_, Opening) | (BeforeChannel, _) => "",
            (Apart | If | Else, _) | (_, Apart | If | Else | BeforeChannel) => " ",
            (Punctuation | Opening, _) | (_, Punctuation) => "",
            _ => " ",
        }
    }
}

fn stands_apart(keyword: &Keyword) -> bool {
    match keyword.syntax() {
        Some(Syntax::Word | Syntax::Operator(_)) => {
            keyword.name == ":" || keyword.name.starts_with(char::is_alphabetic)
        }
        Some(Syntax::Not | Syntax::Fn) => false,
        _ => !keyword.is_function(),
    }
}
