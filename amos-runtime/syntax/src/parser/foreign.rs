//! Statements that hold a keyword which the vocabulary lacks.

use super::Parser;
use crate::ast::{Expr, For, Function, Position, Statement, Variable};
use crate::builtin::Syntax;
use crate::keyword::Keyword;
use crate::token::{Kind, Name};
use crate::types::Type;

impl Parser<'_, '_> {
    /// The grammar of an unknown keyword is unknown too, so its whole statement is set aside.
    pub(super) fn skip_foreign(&mut self) -> bool {
        let opening = self.peek_keyword().and_then(Keyword::syntax);
        if matches!(self.peek(), Some(Kind::Label(_))) || opening == Some(Syntax::Else) {
            return false;
        }
        let ends = |kind: &Kind| kind.is(":") || kind.is("Then") || kind.is("Else");
        let kinds = self.peek().into_iter().chain(self.later.clone().map(|token| token.kind));
        let kinds = kinds.take_while(|kind| !ends(kind));
        let Some(number) = kinds.clone().find_map(|kind| match *kind {
            Kind::Foreign(number) => Some(number),
            _ => None,
        }) else {
            self.foreign_within = (self.later.len() + 1).saturating_sub(kinds.count());
            return false;
        };
        let tokens = Vec::from_iter(kinds);
        tokens.iter().for_each(|_| self.advance());
        let stop = Statement::Unsupported(self.vocabulary.describe_foreign(number));
        // The branch before an `Else If` may run without reaching it.
        if opening == Some(Syntax::ElseIf) {
            self.push(Statement::ElseIf(Expr::Int(-1)));
        }
        self.push(stop);
        if let Some(stand_in) = opening.and_then(|opening| self.stand_in(opening, &tokens[1..])) {
            self.push(stand_in);
        }
        true
    }

    /// What the rest of the program relies on: the block that a statement opens or closes, and the
    /// names that it declares.
    fn stand_in(&mut self, opening: Syntax, tokens: &[&Kind]) -> Option<Statement> {
        let zero = || Expr::Int(0);
        let first = || variables(tokens).into_iter().next();
        Some(match opening {
            Syntax::If => Statement::If { condition: zero(), then: self.eat("Then") },
            Syntax::While => Statement::While(zero()),
            Syntax::Until => Statement::Until(zero()),
            Syntax::For => Statement::For(
                For { counter: first()?, from: zero(), to: zero(), step: zero() }.into(),
            ),
            Syntax::Dim => Statement::Dim(variables(tokens)),
            Syntax::DefFn => Statement::DefFn(function(self.place(), tokens)?.into()),
            Syntax::EndProc => {
                self.end_procedure();
                return None;
            }
            _ => return None,
        })
    }
}

/// The names outside any brackets, each with as many indices as follow it.
fn variables(tokens: &[&Kind]) -> Vec<Variable> {
    let (mut found, mut depth) = (Vec::<Variable>::new(), 0);
    for kind in tokens {
        depth += i32::from(kind.is("(")) - i32::from(kind.is(")"));
        match (kind, found.last_mut()) {
            (Kind::Name(name), _) if depth == 0 => found.push(plain(name)),
            (_, Some(last)) if depth == 1 && (kind.is("(") || kind.is(",")) => {
                last.indices.push(Expr::Int(0));
            }
            _ if kind.is("=") && depth == 0 => break,
            _ => {}
        }
    }
    found
}

fn function(place: (usize, u32), tokens: &[&Kind]) -> Option<Function> {
    let head = tokens.iter().take_while(|token| !token.is("="));
    let mut names = head.filter_map(|token| match token {
        Kind::Name(name) => Some(name),
        _ => None,
    });
    let name = names.next()?.clone();
    let body = if name.ty == Type::Text { Expr::Text([].into()) } else { Expr::Int(0) };
    Some(Function { place, name, parameters: names.map(plain).collect(), body })
}

fn plain(name: &Name) -> Variable {
    Variable { position: Position::default(), name: name.clone(), indices: Vec::new() }
}
