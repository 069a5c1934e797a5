//! Conditions, compiled to compare-and-jump operations.

use amos_syntax::ast::Expr;
use amos_syntax::{Operator, Relation, Type};

use super::{Compiler, Result};
use crate::code::{LabelId, Op, Operand};
use crate::cost;

/// A condition whose operands have all been worked out. AMOS evaluates both sides of `and` and
/// `or`, so every error is raised by now, and comparisons that cannot matter may be skipped.
enum Test {
    Compare(Relation, Operand, Operand),
    /// Both, or with `false`, either.
    Combined(bool, Box<Test>, Box<Test>),
}

impl Compiler<'_> {
    /// Jumps if the truth of `condition` is `wanted`.
    pub(super) fn jump_if(&mut self, condition: &Expr, wanted: bool, to: LabelId) -> Result {
        let test = if is_truth_value(condition) {
            self.test(condition)?
        } else {
            Test::Compare(Relation::UNEQUAL, self.typed(condition, Type::Int)?, self.out.int(0)?)
        };
        self.jump_on(&test, wanted, to)
    }

    fn test(&mut self, condition: &Expr) -> Result<Test> {
        let Expr::Binary(operator, left, right) = condition else {
            return Ok(Test::Compare(Relation::UNEQUAL, self.value(condition)?, self.out.int(0)?));
        };
        self.out.spend(cost::OPERATOR);
        Ok(match *operator {
            Operator::Compare(relation) => {
                Test::Compare(relation, self.value(left)?, self.value(right)?)
            }
            operator => Test::Combined(
                operator == Operator::And,
                self.test(left)?.into(),
                self.test(right)?.into(),
            ),
        })
    }

    fn jump_on(&mut self, test: &Test, wanted: bool, to: LabelId) -> Result {
        match *test {
            Test::Compare(relation, a, b) => {
                self.jump_if_related(if wanted { relation } else { relation.negated() }, a, b, to)
            }
            Test::Combined(both, ref first, ref second) => {
                let past = self.out.label();
                self.jump_on(first, !both, if both == wanted { past } else { to })?;
                self.jump_on(second, wanted, to)?;
                self.out.place(past);
                Ok(())
            }
        }
    }

    pub(super) fn jump_if_related(
        &mut self,
        relation: Relation,
        x: Operand,
        y: Operand,
        to: LabelId,
    ) -> Result {
        let (x, y, ty) = self.balance(x, y)?;
        let (relation, x, y) = match relation {
            Relation::GREATER => (Relation::LESS, y, x),
            Relation::GREATER_OR_EQUAL => (Relation::LESS_OR_EQUAL, y, x),
            _ => (relation, x, y),
        };
        let op: fn(_, _, _, _) -> Op = match (ty, relation) {
            (Type::Int, Relation::LESS) => |a, b, to, cost| Op::JumpIfLess { a, b, to, cost },
            (Type::Int, Relation::LESS_OR_EQUAL) => {
                |a, b, to, cost| Op::JumpIfLessOrEqual { a, b, to, cost }
            }
            (Type::Int, Relation::EQUAL) => |a, b, to, cost| Op::JumpIfEqual { a, b, to, cost },
            (Type::Int, _) => |a, b, to, cost| Op::JumpIfUnequal { a, b, to, cost },
            (Type::Float, Relation::LESS) => {
                |a, b, to, cost| Op::JumpIfFloatLess { a, b, to, cost }
            }
            (Type::Float, Relation::LESS_OR_EQUAL) => {
                |a, b, to, cost| Op::JumpIfFloatLessOrEqual { a, b, to, cost }
            }
            _ => {
                let truth = self.binary(Operator::Compare(relation), x, y, self.anywhere())?;
                let zero = self.out.int(0)?;
                return self.jump_if_related(Relation::UNEQUAL, truth, zero, to);
            }
        };
        self.out.spend(if ty == Type::Float { cost::FLOAT } else { 0 });
        self.out.branch(|cost| op(x.reg, y.reg, to, cost));
        Ok(())
    }
}

/// Whether `condition` is always -1 or 0, so that bitwise `and` and `or` are logical ones.
fn is_truth_value(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(Operator::Compare(_), ..) => true,
        Expr::Binary(Operator::And | Operator::Or, left, right) => {
            is_truth_value(left) && is_truth_value(right)
        }
        _ => false,
    }
}
