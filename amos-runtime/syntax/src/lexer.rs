//! Turns a listing into tokens, as the AMOS editor does when a line is typed.

use std::ops::Range;

use crate::builtin::Syntax;
use crate::keyword::Form;
use crate::number::{self, Number};
use crate::token::{Flaw, Kind, Line, Name, Token};
use crate::types::Type;
use crate::vocabulary::{Term, TokenNumber, Vocabulary};

/// The lines of `text`, which may end in LF, CR LF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub(crate) fn tokenise(text: &str, vocabulary: &Vocabulary) -> Vec<Line> {
    let mut lexer = Lexer { vocabulary, line: "", rest: "", tokens: Vec::new(), double: false };
    lines(text).map(|line| lexer.line(line)).collect()
}

struct Lexer<'a> {
    vocabulary: &'a Vocabulary,
    line: &'a str,
    /// What is left of the line.
    rest: &'a str,
    tokens: Vec<Token>,
    /// Whether `Set Double Precision` has been read.
    double: bool,
}

impl<'a> Lexer<'a> {
    fn line(&mut self, text: &'a str) -> Line {
        (self.line, self.rest) = (text, text);
        let indent = self.take_while(is_blank).len().try_into().unwrap_or(u8::MAX);
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            let (start, number) = (self.column(), self.line_number());
            self.eat(':');
            self.push(start, Kind::Label(number));
            self.take_while(is_blank);
        } else if let Some(remark) = self.keyword().take_if(|_| self.rest.starts_with('\'')) {
            self.push_keyword(remark);
        }
        while let Some(first) = self.rest.chars().next() {
            self.token(first);
            self.take_while(is_blank);
        }
        Line { indent, tokens: self.tokens.drain(..).collect() }
    }

    fn column(&self) -> u32 {
        (self.line.len() - self.rest.len()) as u32
    }

    /// Adds the token that has been read since the column `start`.
    fn push(&mut self, start: u32, kind: Kind) {
        self.tokens.push(Token { kind, columns: start..self.column() });
    }

    fn token(&mut self, first: char) {
        let start = self.column();
        let follows_branch =
            self.tokens.last().is_some_and(|last| last.kind.is("Then") || last.kind.is("Else"));
        let kind = if first == '"' || first == '\'' {
            self.string(first)
        } else if follows_branch && first.is_ascii_digit() {
            Kind::Name(self.line_number())
        } else if let Some(number) = self.number() {
            number
        } else if let Some(keyword) = self.keyword() {
            return self.push_keyword(keyword);
        } else if let Some(number) = self.token_number() {
            Kind::numbered(number, self.vocabulary)
        } else if let Some(code) = self.machine_code() {
            Kind::MachineCode(code.into())
        } else if Name::may_contain(first) {
            self.name()
        } else {
            self.eat(first);
            Kind::Invalid(first.to_string().into(), Flaw::Meaningless)
        };
        self.push(start, kind);
    }

    fn keyword(&self) -> Option<(Term, &'a str)> {
        // The AMOS editor joins no words across two spaces, which only matters here.
        if self.rest.get(.."Else  ".len()).is_some_and(|start| start.eq_ignore_ascii_case("Else  "))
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

    fn push_keyword(&mut self, (term, rest): (Term, &'a str)) {
        let start = self.column();
        self.rest = rest;
        self.push(start, Kind::Keyword(term));
        self.double |= term.keyword.name == "Set Double Precision";
        if term.keyword.syntax() == Some(Syntax::Remark) {
            let (start, remark) = (self.column(), std::mem::take(&mut self.rest));
            self.push(start, Kind::Remark(remark.trim_end().into()));
        }
    }

    fn number(&mut self) -> Option<Kind> {
        let (number, rest) = number::unsigned(self.rest.as_bytes())?;
        let (digits, rest) = self.rest.split_at_checked(self.rest.len() - rest.len())?;
        self.rest = rest;
        Some(match number {
            Number::Int(n, radix) => Kind::Int(n, radix),
            Number::Float(x) if self.double => Kind::Double(x),
            Number::Float(x) => Kind::Single(x as f32),
            Number::TooLarge => Kind::Invalid(digits.into(), Flaw::TooLarge),
        })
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
        let follows_keyword = matches!(&self.tokens[..], [only] if only.kind.is("@_apml_@"));
        let rest = self.rest.strip_prefix("{Code ").filter(|_| follows_keyword)?;
        let (digits, rest) = rest.split_once('}')?;
        let byte = |at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        let code = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?;
        self.rest = rest;
        Some(code)
    }

    /// The end of the line also ends a string.
    fn string(&mut self, quote: char) -> Kind {
        self.eat(quote);
        let text = self.take_while(|c| c != quote);
        self.eat(quote);
        match text.chars().map(u8::try_from).collect() {
            Ok(bytes) => Kind::Text(bytes, quote),
            Err(_) => Kind::Invalid(format!("{quote}{text}{quote}").into(), Flaw::NotLatin1),
        }
    }

    fn line_number(&mut self) -> Name {
        Name::new(self.take_while(|c| c.is_ascii_digit()), Type::Int)
    }

    fn name(&mut self) -> Kind {
        let word = self.take_while(Name::may_contain);
        if self.tokens.is_empty() && self.eat(':') {
            return Kind::Label(Name::new(word, Type::Int));
        }
        let ty = if self.eat('$') {
            Type::Text
        } else if self.eat('#') {
            Type::Float
        } else {
            Type::Int
        };
        Kind::Name(Name::new(word, ty))
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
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
