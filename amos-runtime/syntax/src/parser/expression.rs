//! Expressions, with AMOS's precedence: each operator has a level of its own, in token order.

use super::{PARENTHESES, Parser, Result};
use crate::ast::{Expr, Variable};
use crate::builtin::{Intrinsic, Syntax};
use crate::error::TestError;
use crate::keyword::Action;
use crate::operator::Operator;
use crate::token::Kind;
use crate::types::Type;

/// A line of the AMOS editor has room for about a quarter of this.
const MAX_DEPTH: usize = 256;

impl Parser<'_, '_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.above(0)
    }

    /// An expression, or nothing where a separator follows at once.
    pub(super) fn optional_expression(&mut self) -> Result<Expr> {
        if self.at_end() || self.at(",") { Ok(Expr::Omitted) } else { self.expression() }
    }

    /// An expression whose operators all bind tighter than `level`.
    fn above(&mut self, level: u16) -> Result<Expr> {
        let outer_depth = self.depth;
        self.deepen()?;
        let mut left = if self.eat("-") { self.negated()? } else { self.operand()? };
        while let Some((operator, own_level)) = self.operator().filter(|&(_, own)| own > level) {
            self.advance();
            self.deepen()?;
            left = Expr::Binary(operator, left.into(), self.above(own_level)?.into());
        }
        self.depth = outer_depth;
        Ok(left)
    }

    #[inline]
    fn deepen(&mut self) -> Result {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(TestError::Limit("an expression is more than 256 operations deep"));
        }
        self.check_length()
    }

    #[inline]
    fn operator(&self) -> Option<(Operator, u16)> {
        let form = self.peek_keyword()?.forms.first()?;
        match form.action {
            Action::Syntax(Syntax::Operator(operator)) => Some((operator, form.token)),
            _ => None,
        }
    }

    fn negated(&mut self) -> Result<Expr> {
        Ok(match self.operand()? {
            Expr::Int(n) => Expr::Int(n.wrapping_neg()),
            Expr::Float(x) => Expr::Float(-x),
            operand => Expr::Negate(operand.into()),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn operand(&mut self) -> Result<Expr> {
        let constant = match self.peek() {
            Some(&Kind::Int(n, _)) => Expr::Int(n),
            Some(&Kind::Single(x)) => Expr::Float(x.into()),
            Some(&Kind::Double(x)) => Expr::Float(x),
            Some(Kind::Text(text, _)) => Expr::Text(text.clone()),
            Some(Kind::Name(_)) => return Ok(Expr::Variable(self.variable()?)),
            _ => return self.keyword_operand(),
        };
        self.advance();
        Ok(constant)
    }

    fn keyword_operand(&mut self) -> Result<Expr> {
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(if let Expr::Variable(_) = inner {
                Expr::Bracketed(inner.into())
            } else {
                inner
            });
        }
        if self.eat("Not") {
            return Ok(Expr::Not(self.expression()?.into()));
        }
        if self.eat("Fn") {
            return Ok(Expr::Fn(self.name()?, self.enclosed(PARENTHESES, Self::expression)?));
        }
        let term = match self.peek() {
            Some(&Kind::Keyword(term)) if self.grammars.is_function(term.keyword) => term,
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        let call = self.function_call(term)?;
        match (call.form.action, call.arguments.first().and_then(|(_, first)| first.as_name())) {
            (Action::Intrinsic(Intrinsic::Constant(n)), _) => return Ok(Expr::Int(n)),
            (Action::Intrinsic(Intrinsic::Varptr), Some(name)) if name.ty != Type::Text => {
                self.reader.address_taken(name);
            }
            _ => {}
        }
        Ok(Expr::Call(call.into()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn variable(&mut self) -> Result<Variable> {
        let column = self.column();
        let (name, indices) = (self.name()?, self.enclosed(PARENTHESES, Self::expression)?);
        Ok(Variable { position: self.since(column), name, indices })
    }
}
