//! Expressions. Types are settled for each operator, from those of its two operands.

use amos_syntax::ast::{Call, Expr};
use amos_syntax::{Action, Operator, TestError, Type};

use super::{Compiler, Result};
use crate::code::{Audit, Callee, Op, Operand, Place, Reg, Service, TextOp};
use crate::cost;
use crate::value::OMITTED;

/// One side of a sum. A product is held back, in case one operation can do both.
#[derive(Clone, Copy)]
enum Term {
    Single(Operand),
    Product(Operand, Operand),
}

impl Term {
    fn ty(self) -> Type {
        let (Self::Single(operand) | Self::Product(operand, _)) = self;
        operand.ty
    }
}

impl Compiler<'_> {
    pub(super) fn value(&mut self, expression: &Expr) -> Result<Operand> {
        self.value_for(expression, None)
    }

    pub(super) fn typed(&mut self, expression: &Expr, ty: Type) -> Result<Operand> {
        let value = self.value(expression)?;
        self.convert(value, ty)
    }

    pub(super) fn int(&mut self, expression: &Expr) -> Result<Reg> {
        Ok(self.typed(expression, Type::Int)?.reg)
    }

    pub(super) fn text(&mut self, expression: &Expr) -> Result<Reg> {
        Ok(self.typed(expression, Type::Text)?.reg)
    }

    /// Compiles `expression`. Its last operation writes to `wish`, if that has the right type.
    pub(super) fn value_for(
        &mut self,
        expression: &Expr,
        wish: Option<Operand>,
    ) -> Result<Operand> {
        if !self.mode.is_strict || !matches!(expression, Expr::Binary(..) | Expr::Call(_)) {
            return self.evaluate(expression, wish);
        }
        // AMOS needs room for a new string while the variable still has its old one.
        let value = self.evaluate(expression, wish.filter(|wish| wish.ty != Type::Text))?;
        if value.ty == Type::Text && value != Operand::param(Type::Text) {
            self.audit(Audit::Text(value.reg));
        }
        Ok(value)
    }

    fn evaluate(&mut self, expression: &Expr, wish: Option<Operand>) -> Result<Operand> {
        let to = Destination { mark: self.out.mark(), wish };
        self.out.spend(match expression {
            Expr::Binary(..) | Expr::Not(_) | Expr::Negate(_) => cost::OPERATOR,
            Expr::Call(_) | Expr::Fn(..) => cost::KEYWORD,
            Expr::Bracketed(_) => 0,
            _ => cost::OPERAND,
        });
        match expression {
            Expr::Omitted => self.out.int(OMITTED),
            Expr::Int(n) => self.out.int(*n),
            Expr::Float(x) => self.out.float(*x),
            Expr::Text(text) => self.out.text(text),
            Expr::Variable(variable) => match self.place(variable)? {
                Place::Register(own)
                    if !self.variables.own.function_parameters.contains(&variable.name) =>
                {
                    Ok(own)
                }
                place => {
                    let d = self.destination(to, place.ty())?;
                    self.load_into(d, place).map(|()| d)
                }
            },
            Expr::Bracketed(inner) => self.value_for(inner, wish),
            Expr::Negate(operand) => {
                let a = self.value(operand)?;
                self.negate(a, to)
            }
            Expr::Not(operand) => {
                let (a, b) = (self.value(operand)?, self.out.int(-1)?);
                self.binary(Operator::Xor, a, b, to)
            }
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                let (left, right) = (self.term(left)?, self.term(right)?);
                self.sum(*operator, left, right, to)
            }
            Expr::Binary(operator, left, right) => {
                let (a, b) = (self.value(left)?, self.value(right)?);
                self.binary(*operator, a, b, to)
            }
            Expr::Call(call) => self.call(call, to),
            Expr::Fn(name, arguments) => self.user_function(name, arguments),
        }
    }

    /// A destination in a new temporary.
    pub(super) fn anywhere(&self) -> Destination {
        Destination { mark: self.out.mark(), wish: None }
    }

    /// The register for a result. It may be that of an operand, so one operation must finish the
    /// job.
    pub(super) fn destination(&mut self, to: Destination, ty: Type) -> Result<Operand> {
        self.out.release(to.mark);
        self.out.spend(if ty == Type::Text { cost::NEW_TEXT } else { 0 });
        to.wish.filter(|wish| wish.ty == ty).map_or_else(|| self.out.temporary(ty), Ok)
    }

    /// Emits the operation that `op` makes for the destination's register.
    pub(super) fn result(
        &mut self,
        to: Destination,
        ty: Type,
        op: impl FnOnce(Reg) -> Op,
    ) -> Result<Operand> {
        let d = self.destination(to, ty)?;
        self.out.op(op(d.reg));
        Ok(d)
    }

    pub(super) fn convert(&mut self, value: Operand, ty: Type) -> Result<Operand> {
        match self.out.known_int(value.reg) {
            _ if value.ty == ty => Ok(value),
            Some(n) if ty == Type::Float => self.out.float(n.into()),
            _ => {
                let converted = self.out.temporary(ty)?;
                self.copy(converted, value).map(|()| converted)
            }
        }
    }

    pub(super) fn copy(&mut self, to: Operand, from: Operand) -> Result {
        let (d, a) = (to.reg, from.reg);
        match (to.ty, from.ty) {
            _ if to == from => {}
            (Type::Text, Type::Text) => self.out.op(Op::Text(TextOp::Move { d, a })),
            (Type::Text, _) | (_, Type::Text) => return Err(self.mismatch(to.ty)),
            (Type::Any, _) | (_, Type::Any) => {
                self.out.charging(|cost| Op::Convert { d: to, a: from, cost })
            }
            (Type::Int, Type::Float) => self.out.op(Op::ToInt { d, a }),
            (Type::Float, Type::Int) => self.out.op(Op::ToFloat { d, a }),
            _ => self.out.op(Op::Move { d, a }),
        }
        Ok(())
    }

    pub(super) fn common_type(&mut self, a: Type, b: Type) -> Result<Type> {
        match (a, b) {
            _ if a == b => Ok(a),
            (Type::Text, _) | (_, Type::Text) => Err(self.mismatch(a)),
            (Type::Float, _) | (_, Type::Float) => Ok(Type::Float),
            _ => Ok(Type::Any),
        }
    }

    /// Both operands in the type that they have in common.
    pub(super) fn balance(&mut self, a: Operand, b: Operand) -> Result<(Operand, Operand, Type)> {
        let ty = self.common_type(a.ty, b.ty)?;
        Ok((self.convert(a, ty)?, self.convert(b, ty)?, ty))
    }

    pub(super) fn negate(&mut self, value: Operand, to: Destination) -> Result<Operand> {
        let a = value.reg;
        match value.ty {
            Type::Int => self.result(to, Type::Int, |d| Op::Negate { d, a }),
            Type::Float => self.result(to, Type::Float, |d| Op::FloatNegate { d, a }),
            Type::Text | Type::Any => {
                let minus_one = self.out.int(-1)?;
                self.binary(Operator::Multiply, value, minus_one, to)
            }
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        x: Operand,
        y: Operand,
        to: Destination,
    ) -> Result<Operand> {
        use Operator::*;
        let ty = match operator {
            Xor | Or | And | Modulo => Type::Int,
            Power => Type::Float,
            _ => self.common_type(x.ty, y.ty)?,
        };
        let (x, y) = (self.convert(x, ty)?, self.convert(y, ty)?);
        self.out.spend(if ty == Type::Float { cost::FLOAT } else { 0 });
        let result =
            self.destination(to, if let Compare(_) = operator { Type::Int } else { ty })?;
        let (d, a, b) = (result.reg, x.reg, y.reg);
        let power_of_two = self.out.known_int(b).filter(|&n| n > 0 && n.count_ones() == 1);
        let op = match (ty, operator) {
            (Type::Int, Divide) if let Some(n) = power_of_two => {
                Op::Halve { bits: n.ilog2() as u8, d, a }
            }
            (Type::Int, Modulo)
                if let Some(mask) = power_of_two.and_then(|n| self.out.int_register(n - 1)) =>
            {
                Op::And { d, a, b: mask }
            }
            (Type::Int, Xor) => Op::Xor { d, a, b },
            (Type::Int, Or) => Op::Or { d, a, b },
            (Type::Int, And) => Op::And { d, a, b },
            (Type::Int, Modulo) => Op::Modulo { d, a, b },
            (Type::Int, Add) => Op::Add { d, a, b },
            (Type::Int, Subtract) => Op::Subtract { d, a, b },
            (Type::Int, Multiply) => Op::Multiply { d, a, b },
            (Type::Int, Divide) => Op::Divide { d, a, b },
            (Type::Int, Compare(relation)) => Op::Compare { relation, d, a, b },
            (Type::Float, Add) => Op::FloatAdd { d, a, b },
            (Type::Float, Subtract) => Op::FloatSubtract { d, a, b },
            (Type::Float, Multiply) => Op::FloatMultiply { d, a, b },
            (Type::Float, Divide) => Op::FloatDivide { d, a, b },
            (Type::Float, Compare(relation)) => Op::FloatCompare { relation, d, a, b },
            (Type::Text, Add) => Op::Text(TextOp::Join { d, a, b }),
            (Type::Text, Compare(relation)) => Op::Text(TextOp::Compare { relation, d, a, b }),

            (Type::Float, Power) => Op::Power { d, a, b },
            (Type::Text, Subtract) => {
                self.out.service(Service::Remove, &[x, y], Some(result));
                return Ok(result);
            }
            (Type::Text, _) => return Err(TestError::TypeMismatch),
            _ => Op::Dynamic { operator, d: result, a, b },
        };
        self.out.op(op);
        Ok(result)
    }

    fn term(&mut self, expression: &Expr) -> Result<Term> {
        let Expr::Binary(Operator::Multiply, left, right) = expression else {
            return self.value(expression).map(Term::Single);
        };
        self.out.spend(cost::OPERATOR);
        let (a, b) = (self.value(left)?, self.value(right)?);
        match self.balance(a, b)? {
            (a, b, Type::Int | Type::Float) => Ok(Term::Product(a, b)),
            _ => self.finish_term(Term::Product(a, b)).map(Term::Single),
        }
    }

    fn finish_term(&mut self, term: Term) -> Result<Operand> {
        match term {
            Term::Single(value) => Ok(value),
            Term::Product(a, b) => self.binary(Operator::Multiply, a, b, self.anywhere()),
        }
    }

    fn sum(
        &mut self,
        operator: Operator,
        left: Term,
        right: Term,
        to: Destination,
    ) -> Result<Operand> {
        use Term::{Product, Single};
        let (ty, adds) = (self.common_type(left.ty(), right.ty())?, operator == Operator::Add);
        let mut fuses = ty == Type::Float;
        let mut prepare = |term: Term| match term {
            Product(..) if term.ty() == ty && (fuses || ty == Type::Int && adds) => {
                self.out.spend(if fuses { cost::FLOAT } else { 0 });
                Ok(term)
            }
            _ => self.finish_term(term).and_then(|value| self.convert(value, ty)).map(Single),
        };
        let (mut left, right) = (prepare(left)?, prepare(right)?);
        if let (Type::Int, Product(..), Product(..)) = (ty, left, right) {
            left = Single(self.finish_term(left)?);
        }
        fuses &= !matches!((left, right), (Single(_), Single(_)));
        self.out.spend(if fuses { cost::FLOAT } else { 0 });
        match (left, right) {
            (Single(a), Single(b)) => self.binary(operator, a, b, to),
            (Product(a, b), Product(c, e)) => {
                let [a, b, c, e] = [a.reg, b.reg, c.reg, e.reg];
                self.result(to, ty, |d| match adds {
                    true => Op::FloatAddProducts { d, a, b, c, e },
                    false => Op::FloatSubtractProducts { d, a, b, c, e },
                })
            }
            (Product(a, b), Single(c)) | (Single(c), Product(a, b)) => {
                let [a, b, c] = [a.reg, b.reg, c.reg];
                self.result(to, ty, |d| match (ty, adds, left) {
                    (Type::Int, ..) => Op::MultiplyAdd { d, a, b, c },
                    (_, true, _) => Op::FloatMultiplyAdd { d, a, b, c },
                    (_, false, Product(..)) => Op::FloatMultiplySubtract { d, a, b, c },
                    (_, false, Single(_)) => Op::FloatSubtractProduct { d, a, b, c },
                })
            }
        }
    }

    /// A function's result, or a meaningless operand for an instruction.
    pub(super) fn call(&mut self, call: &Call, to: Destination) -> Result<Operand> {
        let first = self.out.here();
        if let Action::Intrinsic(intrinsic) = call.form.action {
            let result = self.blaming(&call.position, |it| it.intrinsic(intrinsic, call, to))?;
            self.call_site(first, call, &[]);
            return Ok(result);
        }
        let singles = call.arguments.iter().map(|(ty, argument)| (*ty, argument));
        let all = singles.chain(call.list.iter().map(|item| (Type::Int, item)));
        let values = all.zip(&call.written_at).map(|((ty, argument), position)| {
            self.part(position, |compiler| match argument {
                Expr::Omitted if ty == Type::Text => compiler.out.int(OMITTED),
                argument if ty == Type::Any => compiler.value(argument),
                argument => compiler.typed(argument, ty),
            })
        });
        let values: Vec<_> = values.collect::<Result<_>>()?;
        let (arguments, list) = values.split_at(call.arguments.len());
        // A result that is about to be converted can be converted as it arrives.
        let ty = match (call.result, to.wish) {
            (Some(Type::Any), Some(wish)) if wish.ty != Type::Text => wish.ty,
            (result, _) => result.unwrap_or(Type::Int),
        };
        let d = self.destination(to, ty)?;
        match call.form.action {
            Action::Call(routine) => {
                let typed = call.arguments.iter().map(|&(ty, _)| ty).zip(arguments.iter().copied());
                let result = call.result.and(Some(d));
                self.out.call(Callee::Keyword(routine), typed, list, result);
            }
            _ => self.unsupported_at(&call.position, self.vocabulary.describe(call.term)),
        }
        self.call_site(first, call, &values);
        Ok(d)
    }
}

/// Where an expression's result may go.
#[derive(Clone, Copy)]
pub(super) struct Destination {
    /// The temporaries from here on hold the expression's operands.
    mark: u16,
    wish: Option<Operand>,
}
