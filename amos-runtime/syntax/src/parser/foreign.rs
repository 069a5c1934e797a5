//! Statements that hold a keyword which the vocabulary lacks.

use super::Parser;
use crate::ast::{Expr, For, Function, Position, Statement, Variable};
use crate::builtin::Syntax;
use crate::keyword::Keyword;
use crate::token::{Kind, Name, Token};
use crate::types::Type;

impl Parser<'_> {
    /// The grammar of an unknown keyword is unknown too, so its whole statement is set aside.
    pub(super) fn skip_foreign(&mut self) -> bool {
        let opening = self.peek_keyword().and_then(Keyword::syntax);
        if matches!(self.peek(), Some(Kind::Label(_))) || opening == Some(Syntax::Else) {
            return false;
        }
        let ends = |Token { kind, .. }: &Token| kind.is(":") || kind.is("Then") || kind.is("Else");
        let length = self.tokens.iter().position(ends).unwrap_or(self.tokens.len());
        let tokens = &self.tokens[..length];
        let Some(number) = tokens.iter().find_map(|token| match token.kind {
            Kind::Foreign(number) => Some(number),
            _ => None,
        }) else {
            return false;
        };
        (0..length).for_each(|_| self.advance());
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
    fn stand_in(&mut self, opening: Syntax, tokens: &[Token]) -> Option<Statement> {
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
            Syntax::DefFn => Statement::DefFn(function(tokens)?.into()),
            Syntax::EndProc => {
                self.tree.procedures.extend(self.open.take());
                return None;
            }
            _ => return None,
        })
    }
}

/// The names outside any brackets, each with as many indices as follow it.
fn variables(tokens: &[Token]) -> Vec<Variable> {
    let (mut found, mut depth) = (Vec::<Variable>::new(), 0);
    for Token { kind, .. } in tokens {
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

fn function(tokens: &[Token]) -> Option<Function> {
    let head = tokens.iter().take_while(|token| !token.kind.is("="));
    let mut names = head.filter_map(|token| match &token.kind {
        Kind::Name(name) => Some(name),
        _ => None,
    });
    let name = names.next()?.clone();
    let body = if name.ty == Type::Text { Expr::Text([].into()) } else { Expr::Int(0) };
    Some(Function { name, parameters: names.map(plain).collect(), body })
}

fn plain(name: &Name) -> Variable {
    Variable { position: Position::default(), name: name.clone(), indices: Vec::new() }
}
