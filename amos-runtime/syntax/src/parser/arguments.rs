//! Reads a keyword's arguments, and finds the form whose usage they fit.

use foldhash::HashMap;

use super::{Parser, Result};
use crate::ast::{Call, Expr, Position};
use crate::builtin::Syntax;
use crate::error::TestError;
use crate::keyword::Keyword;
use crate::types::Type;
use crate::usage::{Piece, Usage};
use crate::vocabulary::Term;

/// The usages of the keywords that have been met, and buffers that calls are finished with.
#[derive(Default)]
pub(super) struct Grammars {
    usages: HashMap<*const Keyword, Box<[Usage]>>,
    spare: Vec<Written>,
}

impl Grammars {
    /// One for each form.
    fn of(&mut self, keyword: &'static Keyword) -> &[Usage] {
        let parse = || keyword.forms.iter().map(|form| Usage::parse(form.usage)).collect();
        self.usages.entry(keyword).or_insert_with(parse)
    }

    pub(super) fn is_function(&mut self, keyword: &'static Keyword) -> bool {
        self.of(keyword).iter().any(|usage| usage.result.is_some())
    }

    pub(super) fn is_instruction(&mut self, keyword: &'static Keyword) -> bool {
        self.of(keyword).iter().any(|usage| usage.result.is_none())
    }
}

/// The arguments as they are written, before any form is chosen.
#[derive(Default)]
struct Written {
    /// Punctuation and keywords, and `None` for each expression.
    shape: Vec<Option<&'static str>>,
    expressions: Vec<(Expr, Position)>,
    /// Those of the form that was last tried, and whether each is filled.
    slots: Vec<(Slot, bool)>,
}

/// Where an argument goes.
enum Slot {
    Single(Type),
    Listed,
}

impl Parser<'_, '_> {
    pub(super) fn function_call(&mut self, term: Term) -> Result<Call> {
        let (column, mut written) =
            (self.last_column, self.grammars.spare.pop().unwrap_or_default());
        if self.word("(", &mut written) {
            self.parenthesised(&mut written)?;
        }
        self.call(term, written, column, true)
            .inspect_err(|_| self.culprit.set(Some(self.since(column))))
    }

    pub(super) fn instruction_call(&mut self, term: Term) -> Result<Call> {
        let (column, mut written) =
            (self.last_column, self.grammars.spare.pop().unwrap_or_default());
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
                    && !self.grammars.is_function(word)
                    && term.keyword.forms.iter().any(|form| form.usage.contains(word.name))
            });
            self.check_length()?;
            if !named.is_some_and(|word| self.word(word.name, &mut written)) {
                self.argument(&mut written)?;
            }
        }
        self.call(term, written, column, false)
    }

    fn call(
        &mut self,
        term: Term,
        mut written: Written,
        column: u32,
        as_function: bool,
    ) -> Result<Call> {
        let position = self.since(column);
        let call =
            written.take_call(term, self.grammars.of(term.keyword), position, as_function)?;
        written.shape.clear();
        self.grammars.spare.push(written);
        Ok(call)
    }

    fn parenthesised(&mut self, written: &mut Written) -> Result {
        while !self.word(")", written) {
            if self.at_end() {
                return Err(self.expected("`)`"));
            }
            self.check_length()?;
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, word: &'static str, written: &mut Written) -> bool {
        let found = self.eat(word);
        written.shape.extend(found.then_some(Some(word)));
        found
    }
}

impl Written {
    fn take_call(
        &mut self,
        term: Term,
        usages: &[Usage],
        position: Position,
        as_function: bool,
    ) -> Result<Call> {
        let fit =
            term.keyword.forms.iter().zip(usages).find(|(_, usage)| {
                usage.result.is_some() == as_function && self.fit(usage).is_some()
            });
        let Some((form, &Usage { result, .. })) = fit else {
            return Err(TestError::Syntax(format!(
                "write `{}`",
                term.keyword.usages().join("` or `")
            )));
        };
        let mut call = Call {
            position,
            term,
            form,
            arguments: Vec::with_capacity(self.slots.len()),
            list: Vec::new(),
            written_at: Vec::with_capacity(self.slots.len()),
            result,
        };
        let mut expressions = self.expressions.drain(..);
        for (slot, given) in self.slots.drain(..) {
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

    /// Fills in the slots of `usage`, if the shape fits it.
    fn fit(&mut self, usage: &Usage) -> Option<()> {
        let mut shape = self.shape.iter().copied().peekable();
        let slots = &mut self.slots;
        slots.clear();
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
        (shape.next().is_none() && !lone_gap).then_some(())
    }
}
