//! Turns lines of tokens into the statements of the main program and of each procedure.
//!
//! Only an optimised build has its helpers in line: unoptimised, they would take too much stack at each
//! level of an expression.

mod arguments;
mod expression;
mod foreign;
mod passes;
mod placement;
mod statement;

use std::cell::Cell;

use arguments::Grammars;
pub use passes::{Findings, Pass, Reader, parse, parse_from, read};
use placement::Prologue;

use crate::ast::{Position, Statement};
use crate::error::TestError;
use crate::keyword::Keyword;
use crate::lines::{Hints, Line, Tokens};
use crate::token::{Kind, Name, Token};
use crate::vocabulary::Vocabulary;

type Result<T = ()> = std::result::Result<T, TestError>;

/// A line of the AMOS editor has room for 250.
const MAX_STATEMENT_TOKENS: usize = 1_000_000;

struct Parser<'a, 'r> {
    vocabulary: &'a Vocabulary,
    pass: Pass,
    reader: &'r mut dyn Reader,
    findings: Findings,
    /// Where the procedure opens whose `End Proc` is still to come.
    open: Option<Position>,
    /// Of the statement being read, as far as it has been.
    position: Position,
    /// Where the token that was last read starts.
    last_column: u32,
    /// The part of the statement that an error is about.
    culprit: Cell<Option<Position>>,
    next: Option<Token<'a>>,
    /// The name of that token, if it is a keyword.
    next_word: &'static str,
    /// The tokens of the line after that one.
    later: Tokens<'a>,
    /// How many those were when the statement began.
    later_at_start: usize,
    /// No foreign token has more tokens after it than this.
    foreign_within: usize,
    /// Of the expression being read.
    depth: usize,
    prologue: Prologue,
    grammars: Grammars,
}

impl<'a, 'r> Parser<'a, 'r> {
    fn new(pass: Pass, vocabulary: &'a Vocabulary, reader: &'r mut dyn Reader) -> Self {
        Self {
            vocabulary,
            pass,
            reader,
            findings: Findings::default(),
            open: None,
            position: Position::default(),
            last_column: 0,
            culprit: Cell::default(),
            next: None,
            next_word: "",
            later: Tokens::default(),
            later_at_start: 0,
            foreign_within: 0,
            depth: 0,
            prologue: Prologue::default(),
            grammars: Grammars::default(),
        }
    }

    /// Whether the reader wants the scope that the parser is in.
    #[inline]
    fn is_in_pass(&self) -> bool {
        self.pass != if self.open.is_some() { Pass::Main } else { Pass::Procedures }
    }

    fn line(&mut self, index: usize, line: Line<'a>, hints: Hints) {
        (self.position.line, self.later, self.depth) = (index, line.tokens(), 0);
        self.foreign_within = if hints.has(Hints::FOREIGN) { usize::MAX } else { 0 };
        self.look_ahead();
        while let Some(first) = self.next.clone() {
            self.position.columns = first.columns;
            if self.eat(":") || self.later.len() < self.foreign_within && self.skip_foreign() {
                continue;
            }
            let (is_in_pass, keyword, later) =
                (self.is_in_pass(), self.next_word, self.later.len());
            self.later_at_start = later;
            if let Err(error) = self.statement() {
                let position = self.culprit.take().unwrap_or_else(|| self.position.clone());
                if is_in_pass && self.pass != Pass::Declarations {
                    self.findings.errors.push((position, error));
                }
                return;
            }
            self.check_place(keyword, line, later, is_in_pass);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, statement: Statement) {
        if self.is_in_pass() {
            self.reader.statement(self.position.clone(), statement);
        }
    }

    #[inline]
    fn peek(&self) -> Option<&'a Kind> {
        self.next.as_ref().map(|token| token.kind)
    }

    #[inline]
    fn peek_keyword(&self) -> Option<&'static Keyword> {
        self.peek()?.keyword()
    }

    #[inline]
    fn look_ahead(&mut self) {
        self.next = self.later.next();
        self.next_word = self.peek_keyword().map_or("", |keyword| keyword.name);
    }

    #[inline]
    fn advance(&mut self) {
        if let Some(Token { columns, .. }) = &self.next {
            (self.last_column, self.position.columns.end) = (columns.start, columns.end);
            self.look_ahead();
        }
    }

    fn skip_rest_of_line(&mut self) {
        self.later = Tokens::default();
        self.look_ahead();
    }

    #[inline]
    fn check_length(&self) -> Result {
        if self.later_at_start - self.later.len() > MAX_STATEMENT_TOKENS {
            return Err(TestError::Limit("a statement has more than a million words and signs"));
        }
        Ok(())
    }

    /// Where the next token starts.
    #[inline]
    fn column(&self) -> u32 {
        self.next.as_ref().map_or(self.position.columns.end, |token| token.columns.start)
    }

    /// From `column` to the end of what has been read.
    fn since(&self, column: u32) -> Position {
        Position { columns: column..self.position.columns.end, ..self.position }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self, word: &str) -> bool {
        self.next_word == word
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn eat(&mut self, word: &str) -> bool {
        let is_there = self.at(word);
        if is_there {
            self.advance();
        }
        is_there
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expect(&mut self, word: &str) -> Result {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    #[inline]
    fn at_end(&self) -> bool {
        self.next.is_none() || self.at(":") || self.at("Else")
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self) -> Result<Name> {
        let Some(Kind::Name(name)) = self.peek() else {
            return Err(self.expected("a name"));
        };
        self.advance();
        Ok(name.clone())
    }

    /// One or more of `item`, with commas between them.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            self.check_length()?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A list between `open` and `close`, or nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enclosed<T>(
        &mut self,
        [open, close]: [&str; 2],
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        if !self.eat(open) {
            return Ok(Vec::new());
        }
        let items = self.list(item)?;
        self.expect(close)?;
        Ok(items)
    }

    #[cold]
    fn expected(&self, wanted: &str) -> TestError {
        let found = self.next.as_ref().map(|token| token.columns.clone());
        self.culprit.set(found.map(|columns| Position { columns, ..self.position }));
        TestError::Syntax(match self.peek() {
            None => format!("the line ends where {wanted} should follow"),
            Some(Kind::Invalid(text, why)) => format!("`{text}` {why}"),
            Some(kind) => format!("expected {wanted}, found `{kind}`"),
        })
    }
}

const PARENTHESES: [&str; 2] = ["(", ")"];
const BRACKETS: [&str; 2] = ["[", "]"];
