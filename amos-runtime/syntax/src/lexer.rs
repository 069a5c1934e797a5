//! Turns a listing into tokens, as the AMOS editor does when a line is typed.

use std::ops::Range;

use crate::builtin::Syntax;
use crate::keyword::Form;
use crate::lines::{Builder, Sense, Table};
use crate::number::{self, Number};
use crate::token::{Flaw, Kind, Name};
use crate::types::Type;
use crate::vocabulary::{Term, TokenNumber, Vocabulary};
use crate::written::{Milestones, Written};

/// The tokens of `text`, and where its lines are.
pub(crate) fn tokenise(text: String, vocabulary: &Vocabulary) -> (Table, Written) {
    let (out, line, rest, end) = (Builder::default(), "", "", 0);
    let mut lexer = Lexer { vocabulary, out, line, rest, end, double: false };
    let milestones = Milestones::of(&text, |line| lexer.line(line));
    (lexer.out.finish(), Written::new(text, milestones))
}

struct Lexer<'a> {
    vocabulary: &'a Vocabulary,
    out: Builder<'a>,
    line: &'a str,
    /// What is left of the line.
    rest: &'a str,
    /// The column at which the last token ends.
    end: usize,
    /// Whether `Set Double Precision` has been read.
    double: bool,
}

impl<'a> Lexer<'a> {
    fn line(&mut self, text: &'a str) {
        (self.line, self.rest, self.end) = (text, text, 0);
        self.skip_blanks();
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            let (start, number) = (self.column(), self.line_number());
            self.eat(b':');
            self.push(start, Sense::Label, || Kind::Label(Name::new(number, Type::Int)));
        } else if self.rest.starts_with('\'')
            && let Some(remark) = self.keyword()
        {
            self.push_keyword(remark);
        }
        while let Some(first) = self.skip_blanks() {
            self.token(first);
        }
        self.out.end_line();
    }

    fn column(&self) -> usize {
        self.line.len() - self.rest.len()
    }

    /// Adds the token that has been read since the column `start`.
    #[inline]
    fn push(&mut self, start: usize, sense: Sense, kind: impl FnOnce() -> Kind) {
        let bytes = &self.line.as_bytes()[start..self.column()];
        let token = self.out.token(sense, bytes, || (kind(), bytes.len()));
        self.out.push(token, (start - self.end) as u32);
        self.end = self.column();
    }

    #[inline]
    fn token(&mut self, first: u8) {
        let start = self.column();
        match first {
            b'"' | b'\'' => return self.string(first),
            b'0'..=b'9' if self.follows_branch() => {
                let number = self.line_number();
                let name = || Kind::Name(Name::new(number, Type::Int));
                return self.push(start, Sense::LineNumber, name);
            }
            b'0'..=b'9' | b'.' | b'$' | b'%' if self.number().is_some() => return,
            _ => {}
        }
        if let Some(keyword) = self.keyword() {
            self.push_keyword(keyword);
        } else if self.rest.starts_with(Name::may_contain) {
            self.name();
        } else {
            self.rarity();
        }
    }

    fn follows_branch(&self) -> bool {
        self.out.line().kinds().next_back().is_some_and(|last| last.is("Then") || last.is("Else"))
    }

    #[cold]
    fn rarity(&mut self) {
        let start = self.column();
        let kind = if let Some(number) = self.token_number() {
            Kind::numbered(number, self.vocabulary)
        } else if let Some(code) = self.machine_code() {
            Kind::MachineCode(code.into())
        } else {
            let (character, rest) = self.rest.split_at(self.rest.ceil_char_boundary(1));
            self.rest = rest;
            Kind::Invalid(character.into(), Flaw::Meaningless)
        };
        self.push(start, Sense::Plain, || kind);
    }

    #[inline(always)]
    fn keyword(&self) -> Option<(Term, &'a str)> {
        // The AMOS editor joins no words across two spaces, which only matters here.
        if let Some((word, b"  ")) =
            self.rest.as_bytes().get(.."Else  ".len()).map(|it| it.split_at(4))
            && word.eq_ignore_ascii_case(b"Else")
        {
            return Some((self.vocabulary.find("Else")?, &self.rest["Else".len()..]));
        }
        let Some(rest) = self.rest.strip_prefix('?') else {
            let found = self.vocabulary.at_start(self.rest);
            return found.filter(|&(term, rest)| !is_older_name(term, rest));
        };
        let to_file = rest.trim_start().strip_prefix('#');
        let name = if to_file.is_some() { "Print #" } else { "Print" };
        Some((self.vocabulary.find(name)?, to_file.unwrap_or(rest)))
    }

    #[inline(always)]
    fn push_keyword(&mut self, (term, rest): (Term, &'a str)) {
        let start = self.column();
        self.rest = rest;
        self.push(start, Sense::Keyword, || Kind::Keyword(term));
        self.double |= term.keyword.name == "Set Double Precision";
        if term.keyword.syntax() == Some(Syntax::Remark) {
            let (start, remark) = (self.column(), std::mem::take(&mut self.rest));
            self.push(start, Sense::Remark, || Kind::Remark(remark.trim_end().into()));
        }
    }

    fn number(&mut self) -> Option<()> {
        let (number, rest) = number::unsigned(self.rest.as_bytes())?;
        let (digits, rest) = self.rest.split_at_checked(self.rest.len() - rest.len())?;
        let (start, double) = (self.column(), self.double);
        self.rest = rest;
        self.push(start, if double { Sense::Double } else { Sense::Value }, || match number {
            Number::Int(n, radix) => Kind::Int(n, radix),
            Number::Float(x) if double => Kind::Double(x),
            Number::Float(x) => Kind::Single(x as f32),
            Number::TooLarge => Kind::Invalid(digits.into(), Flaw::TooLarge),
        });
        Some(())
    }

    /// A foreign keyword as it lists: `{Extension 12 $0006}`.
    fn token_number(&mut self) -> Option<TokenNumber> {
        let rest = self.rest.strip_prefix("{Extension ")?;
        let (slot, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let (token, rest) = rest.strip_prefix(" $")?.split_at_checked(4)?;
        let (slot, token) = (slot.parse().ok()?, u16::from_str_radix(token, 16).ok()?);
        self.rest = rest.strip_prefix('}')?;
        Some(TokenNumber { slot, token })
    }

    /// The body of a procedure as it lists: `@_apml_@ {Code 0301258C00004E75}`.
    fn machine_code(&mut self) -> Option<Vec<u8>> {
        let follows_keyword =
            self.out.line().tokens().len() == 1 && self.out.line().opens_with("@_apml_@");
        let rest = self.rest.strip_prefix("{Code ").filter(|_| follows_keyword)?;
        let (digits, rest) = rest.split_once('}')?;
        let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        let code = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?;
        self.rest = rest;
        Some(code)
    }

    /// The end of the line also ends a string.
    fn string(&mut self, quote: u8) {
        let start = self.column();
        self.eat(quote);
        let text = self.take(self.rest.bytes().position(|byte| byte == quote));
        self.eat(quote);
        let quote = char::from(quote);
        self.push(start, Sense::Value, || match text.is_ascii() {
            true => Kind::Text(text.as_bytes().into(), quote),
            false => match text.chars().map(u8::try_from).collect() {
                Ok(bytes) => Kind::Text(bytes, quote),
                Err(_) => Kind::Invalid(format!("{quote}{text}{quote}").into(), Flaw::NotLatin1),
            },
        });
    }

    fn line_number(&mut self) -> &'a str {
        self.take(self.rest.bytes().position(|byte| !byte.is_ascii_digit()))
    }

    #[inline]
    fn name(&mut self) {
        let start = self.column();
        let word = self.take(self.rest.find(|c| !Name::may_contain(c)));
        if self.end == 0 && self.eat(b':') {
            return self.push(start, Sense::Label, || Kind::Label(Name::new(word, Type::Int)));
        }
        let ty = if self.eat(b'$') {
            Type::Text
        } else if self.eat(b'#') {
            Type::Float
        } else {
            Type::Int
        };
        self.push(start, Sense::Plain, || Kind::Name(Name::new(word, ty)));
    }

    /// Gives the byte that follows them.
    #[inline]
    fn skip_blanks(&mut self) -> Option<u8> {
        if !self.rest.as_bytes().first()?.is_ascii_graphic() {
            self.rest = self.rest.trim_start_matches(is_blank);
        }
        self.rest.bytes().next()
    }

    #[inline]
    fn eat(&mut self, wanted: u8) -> bool {
        let is_there = self.rest.as_bytes().first() == Some(&wanted);
        if is_there {
            self.take(Some(1));
        }
        is_there
    }

    /// So many bytes, or else all.
    #[inline]
    fn take(&mut self, length: Option<usize>) -> &'a str {
        let (taken, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

/// AMOS 1.3 lacks the functions that Professional added, so `ERR$` is a variable in its programs.
fn is_older_name(Term { keyword, number }: Term, rest: &str) -> bool {
    const ADDED_BY_PROFESSIONAL: Range<u16> = 0x259A..0x3000;
    let is_new_function =
        |form: &Form| ADDED_BY_PROFESSIONAL.contains(&form.token) && form.usage.starts_with('(');
    number.slot == 0
        && keyword.forms.iter().all(is_new_function)
        && !rest.trim_start().starts_with('(')
}

/// Control characters count, since old editors end a file with NUL or Ctrl-Z.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_control()
}
