//! Reads a keyword's arguments, and finds the form whose usage they fit.

use super::{Parser, Result};
use crate::ast::{Call, Expr, Position};
use crate::builtin::Syntax;
use crate::error::TestError;
use crate::types::Type;
use crate::usage::{Piece, Usage};
use crate::vocabulary::Term;

/// The arguments as they are written, before any form is chosen.
#[derive(Default)]
struct Written {
    /// Punctuation and keywords, and `None` for each expression.
    shape: Vec<Option<&'static str>>,
    expressions: Vec<(Expr, Position)>,
}

/// Where an argument goes.
enum Slot {
    Single(Type),
    Listed,
}

impl Parser<'_> {
    pub(super) fn function_call(&mut self, term: Term) -> Result<Call> {
        let (column, mut written) = (self.last_column, Written::default());
        if self.word("(", &mut written) {
            self.parenthesised(&mut written)?;
        }
        written
            .into_call(term, self.since(column), true)
            .inspect_err(|_| self.culprit.set(Some(self.since(column))))
    }

    pub(super) fn instruction_call(&mut self, term: Term) -> Result<Call> {
        let (column, mut written) = (self.last_column, Written::default());
        // In `Menu Bar(1)` the bracket is the keyword's; in `Locate (X+1)/2,3` it is not.
        if term.keyword.forms.iter().any(|form| form.usage.starts_with('(') && !form.is_function())
            && self.word("(", &mut written)
        {
            self.parenthesised(&mut written)?;
        }
        self.word("=", &mut written);
        while !self.at_end() {
            let named = self.peek_keyword().filter(|word| {
                word.name.starts_with(char::is_alphabetic)
                    && matches!(word.syntax(), None | Some(Syntax::Word))
                    && !word.is_function()
                    && term.keyword.forms.iter().any(|form| form.usage.contains(word.name))
            });
            if !named.is_some_and(|word| self.word(word.name, &mut written)) {
                self.argument(&mut written)?;
            }
        }
        written.into_call(term, self.since(column), false)
    }

    fn parenthesised(&mut self, written: &mut Written) -> Result {
        while !self.word(")", written) {
            if self.at_end() {
                return Err(self.expected("`)`"));
            }
            self.argument(written)?;
        }
        Ok(())
    }

    /// A separator or an expression.
    fn argument(&mut self, written: &mut Written) -> Result {
        if self.word(",", written) || self.word("To", written) {
            return Ok(());
        }
        if written.shape.last() == Some(&None) {
            return Err(self.expected("`,` or the end of the arguments"));
        }
        let column = self.column();
        written.expressions.push((self.expression()?, self.since(column)));
        written.shape.push(None);
        Ok(())
    }

    fn word(&mut self, word: &'static str, written: &mut Written) -> bool {
        let found = self.eat(word);
        written.shape.extend(found.then_some(Some(word)));
        found
    }
}

impl Written {
    fn into_call(self, term: Term, position: Position, as_function: bool) -> Result<Call> {
        let fit = term.keyword.forms.iter().find_map(|form| {
            let usage = Usage::parse(form.usage);
            let slots = (usage.result.is_some() == as_function).then(|| self.fit(&usage))??;
            Some((form, usage.result, slots))
        });
        let Some((form, result, slots)) = fit else {
            return Err(TestError::Syntax(format!(
                "write `{}`",
                term.keyword.usages().join("` or `")
            )));
        };
        let mut call = Call {
            position,
            term,
            form,
            arguments: Vec::with_capacity(slots.len()),
            list: Vec::new(),
            written_at: Vec::with_capacity(slots.len()),
            result,
        };
        let mut expressions = self.expressions.into_iter();
        for (slot, given) in slots {
            let written = given.then(|| expressions.next()).flatten();
            let (expression, at) = written.unwrap_or((Expr::Omitted, call.position.clone()));
            let before = if let Slot::Listed = slot { call.list.len() } else { 0 };
            call.written_at.insert(call.arguments.len() + before, at);
            match slot {
                Slot::Single(ty) => call.arguments.push((ty, expression)),
                Slot::Listed => call.list.push(expression),
            }
        }
        Ok(call)
    }

    /// The slots of `usage`, and whether each is filled, if the shape fits it.
    fn fit(&self, usage: &Usage) -> Option<Vec<(Slot, bool)>> {
        let mut shape = self.shape.iter().copied().peekable();
        let mut slots = Vec::new();
        let mut eat = |item: Option<&'static str>| shape.next_if_eq(&item).is_some();
        for &piece in &usage.pieces {
            match piece {
                Piece::Word(word) => eat(Some(word)).then_some(())?,
                Piece::Parameter(ty) => slots.push((Slot::Single(ty), eat(None))),
                Piece::List | Piece::Points => loop {
                    slots.push((Slot::Listed, eat(None)));
                    if piece == Piece::Points {
                        eat(Some(",")).then_some(())?;
                        slots.push((Slot::Listed, eat(None)));
                    }
                    if !eat(Some(if piece == Piece::List { "," } else { "To" })) {
                        break;
                    }
                },
            }
        }
        // Only a comma can show that an argument is left out.
        let lone_gap = matches!(slots[..], [(_, false)]);
        (shape.next().is_none() && !lone_gap).then_some(slots)
    }
}
