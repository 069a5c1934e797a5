//! Turns lines of tokens into the statements of the main program and of each procedure.

mod arguments;
mod expression;
mod foreign;
mod placement;
mod statement;

use std::cell::Cell;

use crate::ast::{Position, Procedure, Scope, Statement, Tree};
use crate::error::{MAX_PROBLEMS, TestError};
use crate::keyword::Keyword;
use crate::token::{Kind, Line, Name, Token};
use crate::vocabulary::Vocabulary;
use placement::Prologue;

type Result<T = ()> = std::result::Result<T, TestError>;

/// Parses all that it can: a line with an error is left out.
pub fn parse<'a>(
    lines: impl IntoIterator<Item = &'a Line>,
    vocabulary: &'a Vocabulary,
) -> (Tree, Vec<(Position, TestError)>) {
    parse_from(0, lines, vocabulary)
}

/// [`parse`], for lines of which the first has the index `first`.
pub fn parse_from<'a>(
    first: usize,
    lines: impl IntoIterator<Item = &'a Line>,
    vocabulary: &'a Vocabulary,
) -> (Tree, Vec<(Position, TestError)>) {
    let mut parser = Parser {
        vocabulary,
        tree: Tree::default(),
        open: None,
        position: Position::default(),
        last_column: 0,
        culprit: Cell::default(),
        tokens: &[],
        depth: 0,
        prologue: Prologue::default(),
    };
    let mut errors = Vec::new();
    for (index, line) in (first..).zip(lines) {
        (parser.position.line, parser.tokens, parser.depth) = (index, &line.tokens, 0);
        if let Err(error) = parser.line() {
            errors.push((parser.culprit.take().unwrap_or_else(|| parser.position.clone()), error));
        }
        if errors.len() == MAX_PROBLEMS {
            return (Tree::default(), errors);
        }
    }
    if let Some(open) = parser.open {
        errors.push((open.position, TestError::Structure("Procedure not closed")));
    }
    (parser.tree, errors)
}

struct Parser<'a> {
    vocabulary: &'a Vocabulary,
    tree: Tree,
    /// The procedure whose `End Proc` is still to come.
    open: Option<Procedure>,
    /// Of the statement being read, as far as it has been.
    position: Position,
    /// Where the token that was last read starts.
    last_column: u32,
    /// The part of the statement that an error is about.
    culprit: Cell<Option<Position>>,
    /// What is left of the line.
    tokens: &'a [Token],
    /// Of the expression being read.
    depth: usize,
    prologue: Prologue,
}

impl<'a> Parser<'a> {
    fn line(&mut self) -> Result {
        let line = self.tokens;
        while let Some(first) = self.tokens.first() {
            self.position.columns = first.columns.clone();
            if self.eat(":") {
                continue;
            }
            if !self.skip_foreign() {
                let start = line.len() - self.tokens.len();
                self.statement()?;
                self.check_place(line, start..line.len() - self.tokens.len());
            }
        }
        Ok(())
    }

    fn scope(&mut self) -> &mut Scope {
        self.open.as_mut().map_or(&mut self.tree.main, |procedure| &mut procedure.body)
    }

    fn push(&mut self, statement: Statement) {
        let position = self.position.clone();
        self.scope().statements.push((position, statement));
    }

    fn peek(&self) -> Option<&'a Kind> {
        self.tokens.first().map(|token| &token.kind)
    }

    fn peek_keyword(&self) -> Option<&'static Keyword> {
        self.peek()?.keyword()
    }

    fn advance(&mut self) {
        if let Some(token) = self.tokens.split_off_first() {
            (self.last_column, self.position.columns.end) =
                (token.columns.start, token.columns.end);
        }
    }

    /// Where the next token starts.
    fn column(&self) -> u32 {
        self.tokens.first().map_or(self.position.columns.end, |token| token.columns.start)
    }

    /// From `column` to the end of what has been read.
    fn since(&self, column: u32) -> Position {
        Position { columns: column..self.position.columns.end, ..self.position }
    }

    fn at(&self, word: &str) -> bool {
        self.peek().is_some_and(|kind| kind.is(word))
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_there = self.at(word);
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expect(&mut self, word: &str) -> Result {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    fn at_end(&self) -> bool {
        self.tokens.is_empty() || self.at(":") || self.at("Else")
    }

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
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A list between `open` and `close`, or nothing.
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

    fn expected(&self, wanted: &str) -> TestError {
        let found = self.tokens.first().map(|token| token.columns.clone());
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
