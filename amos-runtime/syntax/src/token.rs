//! Tokens, which keep all that a listing or a tokenised file says.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use crate::keyword::Keyword;
use crate::number::Radix;
use crate::types::Type;
use crate::vocabulary::{Term, TokenNumber, Vocabulary};

#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    pub kind: &'a Kind,
    /// Its bytes in the line's UTF-8: as a listing was written, or as a tokenised line lists.
    pub columns: Range<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Keyword(Term),
    /// A variable, a procedure, or a label that is jumped to.
    Name(Name),
    /// A label or a line number, where it is defined.
    Label(Name),
    Int(i32, Radix),
    Single(f32),
    Double(f64),
    /// Latin-1, and the quotation mark that it is written with.
    Text(Rc<[u8]>, char),
    /// What follows `Rem` or `'`.
    Remark(Rc<str>),
    /// After `@_apml_@`, the body of a procedure in 68000 code, as it is stored.
    MachineCode(Rc<[u8]>),
    /// A keyword that is not in the vocabulary.
    Foreign(TokenNumber),
    /// Text that is no token.
    Invalid(Box<str>, Flaw),
}

/// Why text is no token. Each completes a sentence about that text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("has no meaning in AMOS")]
    Meaningless,
    #[error("is too large for an integer")]
    TooLarge,
    #[error("has a character that the Amiga's Latin-1 lacks")]
    NotLatin1,
}

impl Kind {
    /// The keyword that has this number in `vocabulary`, or a foreign one.
    pub fn numbered(number: TokenNumber, vocabulary: &Vocabulary) -> Self {
        vocabulary.by_number(number).map_or(Self::Foreign(number), Self::Keyword)
    }

    /// That of a keyword, known or foreign.
    pub fn number(&self) -> Option<TokenNumber> {
        match *self {
            Self::Keyword(Term { number, .. }) | Self::Foreign(number) => Some(number),
            _ => None,
        }
    }

    #[inline]
    pub fn keyword(&self) -> Option<&'static Keyword> {
        if let Self::Keyword(term) = self { Some(term.keyword) } else { None }
    }

    /// That of a name or a label.
    pub fn name(&self) -> Option<&Name> {
        if let Self::Name(name) | Self::Label(name) = self { Some(name) } else { None }
    }

    /// Whether a statement may begin after it.
    pub fn leads_to_statement(&self) -> bool {
        let is_joint = [":", "Then", "Else", "Trap"].iter().any(|word| self.is(word));
        is_joint || matches!(self, Self::Label(_))
    }

    /// Whether this is the keyword with that name.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.keyword().is_some_and(|keyword| keyword.name == name)
    }
}

/// A name in capitals. `A`, `A#` and `A$` are three names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub word: Rc<str>,
    pub ty: Type,
}

impl Name {
    #[inline]
    pub fn may_contain(c: char) -> bool {
        c.is_ascii_alphanumeric() || c == '_' || ('\u{A1}'..='\u{FF}').contains(&c)
    }
    pub fn new(word: &str, ty: Type) -> Self {
        let mut word = Rc::<str>::from(word);
        Rc::make_mut(&mut word).make_ascii_uppercase();
        Self { word, ty }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.ty {
            Type::Float => "#",
            Type::Text => "$",
            Type::Int | Type::Any => "",
        };
        // Only a damaged or obfuscated file has other characters in a name.
        if self.word.chars().all(Self::may_contain) {
            f.write_str(&self.word)?;
        } else {
            f.write_str(&self.word.replace(|c| !Self::may_contain(c), "_"))?;
        }
        f.write_str(suffix)
    }
}
