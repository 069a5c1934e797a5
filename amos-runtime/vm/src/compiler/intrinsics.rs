//! The keywords that compile to the VM's own operations.

use std::cmp::Ordering;

use amos_syntax::ast::{Call, Expr, Transfer};
use amos_syntax::{
    BitOperation, Event, Function, Intrinsic, Operator, Relation, Slice, TestError, Type, Width,
};

use super::expressions::Destination;
use super::variables::as_variable;
use super::{Compiler, Result};
use crate::code::{Control, ERRTRAP, Op, Operand, Place, Reg, Resume, Service, TextOp};
use crate::cost;

impl Compiler<'_> {
    /// A function's result, or a meaningless operand for an instruction.
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        call: &Call,
        to: Destination,
    ) -> Result<Operand> {
        let arguments: Vec<_> = call.arguments.iter().map(|(_, argument)| argument).collect();
        match call.result {
            Some(ty) => self.function(intrinsic, &arguments, ty, to),
            None => self.instruction(intrinsic, &arguments).map(|()| Operand::param(Type::Int)),
        }
    }

    fn instruction(&mut self, intrinsic: Intrinsic, arguments: &[&Expr]) -> Result {
        let control = match (intrinsic, arguments) {
            (Intrinsic::Goto, [label]) => return self.go(Transfer::Goto, label),
            (Intrinsic::Gosub, [label]) => return self.go(Transfer::Gosub, label),
            (Intrinsic::Return, []) => {
                self.out.charging(|cost| Op::Return { cost });
                return Ok(());
            }
            (Intrinsic::Exit, count) => {
                self.out.jump(self.blocks.exit(loop_count(count)?)?);
                return Ok(());
            }
            (Intrinsic::ExitIf, [condition, count @ ..]) => {
                return self.jump_if(condition, true, self.blocks.exit(loop_count(count)?)?);
            }
            (Intrinsic::Step(by), [variable]) => return self.add(variable, &Expr::Int(by), &[]),
            (Intrinsic::Add, [variable, amount, bounds @ ..]) => {
                return self.add(variable, amount, bounds);
            }
            (Intrinsic::Poke(width), [address, value]) => {
                let (a, value) = (self.int(address)?, self.int(value)?);
                self.out.branch(|due| Op::Poke { width, a, value, due });
                return Ok(());
            }
            (Intrinsic::Swap, [a, b]) => return self.swap(a, b),
            (Intrinsic::Bit(operation), [amount, target]) => {
                return self.change_bits(operation, amount, target);
            }
            (Intrinsic::Slice(slice), [variable, bounds @ .., value]) => {
                return self.overwrite(slice, variable, bounds, value);
            }
            (Intrinsic::SetDoublePrecision | Intrinsic::Directive, _) => return Ok(()),

            (Intrinsic::Pop, []) => Control::Pop,
            (Intrinsic::Resume, []) => Control::Resume(Resume::Again),
            (Intrinsic::Resume, [label]) => Control::Resume(Resume::At(self.target(label)?)),
            (Intrinsic::ResumeNext, []) => Control::Resume(Resume::Next),
            (Intrinsic::ResumeLabel, []) => Control::Resume(Resume::Label),
            (Intrinsic::ResumeLabel, [label]) => Control::SetResumeLabel(self.target(label)?),
            (Intrinsic::Restore, []) => Control::Restore(None),
            (Intrinsic::Restore, [label]) => Control::Restore(Some(self.target(label)?)),
            (Intrinsic::Allow(event, allowed), []) => Control::Allow(event, allowed),
            (Intrinsic::OnMenuDel, []) => Control::Handle(Event::Menu, [].into(), None),
            (Intrinsic::Sort, [cell]) => {
                let cell = as_variable(cell)?;
                Control::Sort { array: self.array(cell)?.0, ty: cell.name.ty }
            }
            (Intrinsic::Get, [channel, record]) => {
                Control::Get { channel: self.int(channel)?, record: self.int(record)? }
            }
            (Intrinsic::Put, [channel, record]) => {
                Control::Put { channel: self.int(channel)?, record: self.int(record)? }
            }
            _ => return Err(misuse(intrinsic)),
        };
        self.out.control(control);
        Ok(())
    }

    fn function(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[&Expr],
        ty: Type,
        to: Destination,
    ) -> Result<Operand> {
        match (intrinsic, arguments) {
            (Intrinsic::Param, []) => Ok(Operand::param(ty)),
            (Intrinsic::Errtrap, []) => Ok(Operand { reg: ERRTRAP, ty }),
            (Intrinsic::Errn, []) => self.int_from(to, Control::Errn),
            (Intrinsic::Free, []) => self.int_from(to, Control::Free),
            (Intrinsic::Peek(width), [address]) => {
                let a = self.int(address)?;
                self.peek(width, a, to)
            }
            (Intrinsic::Varptr, [variable]) => {
                let place = self.place_of(variable)?;
                if matches!(place, Place::Register(number) if number.ty != Type::Text) {
                    return Err(TestError::Limit(
                        "only the program can give this variable an address",
                    ));
                }
                self.int_from(to, |d| Control::Varptr(d, place))
            }
            (Intrinsic::Array, [cell]) => {
                let cell = as_variable(cell)?;
                let (array, _) = self.array(cell)?;
                self.int_from(to, |d| Control::ArrayAddress { d, array, ty: cell.name.ty })
            }
            (Intrinsic::Match, [cell, value]) => {
                let cell = as_variable(cell)?;
                let ((array, _), value) = (self.array(cell)?, self.typed(value, cell.name.ty)?);
                self.int_from(to, |d| Control::Match { d, array, value })
            }
            (Intrinsic::Bit(operation), [bit, target]) => {
                let (mut amount, mut a) = (self.int(bit)?, self.int(target)?);
                if !is_int_variable(target) {
                    (amount, a) = (
                        self.bit_of_byte(amount)?,
                        self.peek(Width::Byte, a, self.anywhere())?.reg,
                    );
                }
                self.result(to, ty, |d| Op::Bits { operation, d, a, amount })
            }
            (Intrinsic::Math(function), [number]) => {
                let a = self.typed(number, Type::Float)?.reg;
                self.out.spend(cost::MATH_FUNCTION);
                self.result(to, ty, |d| Op::Math { function, d, a })
            }

            (Intrinsic::Max, [a, b]) => self.choose(Relation::GREATER_OR_EQUAL, a, b),
            (Intrinsic::Min, [a, b]) => self.choose(Relation::LESS_OR_EQUAL, a, b),
            (Intrinsic::Abs, [number]) => match self.value(number)? {
                Operand { ty: Type::Text, .. } => Err(TestError::TypeMismatch),
                Operand { reg: a, ty: Type::Int } => {
                    self.result(to, Type::Int, |d| Op::Abs { d, a })
                }
                Operand { reg: a, ty: Type::Float } => {
                    self.result(to, Type::Float, |d| Op::FloatAbs { d, a })
                }
                number => self.service_result(Service::Abs, &[number], Type::Any, to),
            },
            (Intrinsic::Sgn, [number]) => {
                let (a, zero) = (self.value(number)?, self.out.int(0)?);
                let below =
                    self.binary(Operator::Compare(Relation::LESS), a, zero, self.anywhere())?;
                let above =
                    self.binary(Operator::Compare(Relation::GREATER), a, zero, self.anywhere())?;
                self.binary(Operator::Subtract, below, above, to)
            }
            (Intrinsic::Int, [number]) => match self.value(number)? {
                Operand { ty: Type::Text, .. } => Err(TestError::TypeMismatch),
                whole @ Operand { ty: Type::Int, .. } => Ok(whole),
                Operand { reg: a, ty: Type::Float } => {
                    self.result(to, Type::Float, |d| Op::Math { function: Function::Floor, d, a })
                }
                number => self.service_result(Service::Floor, &[number], Type::Any, to),
            },
            _ => self.text_function(intrinsic, arguments, ty, to),
        }
    }

    fn text_function(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[&Expr],
        ty: Type,
        to: Destination,
    ) -> Result<Operand> {
        let (first, rest) = arguments.split_first().ok_or_else(|| misuse(intrinsic))?;
        let a = if intrinsic == Intrinsic::Chr { self.int(first)? } else { self.text(first)? };
        match (intrinsic, rest) {
            (Intrinsic::Chr, []) => self.result(to, ty, |d| Op::Text(TextOp::Chr { d, a })),
            (Intrinsic::Len, []) => self.result(to, ty, |d| Op::Text(TextOp::Len { d, a })),
            (Intrinsic::Asc, []) => self.result(to, ty, |d| Op::Text(TextOp::Asc { d, a })),
            (Intrinsic::Instr, [needle, from @ ..]) => {
                let (b, from) = (self.text(needle)?, self.int_or(from.first(), 1)?);
                self.result(to, ty, |d| Op::Text(TextOp::Instr { d, a, b, from }))
            }
            (Intrinsic::Slice(slice), bounds) => {
                let (start, count) = self.slice_bounds(slice, bounds)?;
                self.result(to, ty, |d| Op::Text(TextOp::Slice { slice, d, a, start, count }))
            }
            _ => Err(misuse(intrinsic)),
        }
    }

    fn service_result(
        &mut self,
        service: Service,
        arguments: &[Operand],
        ty: Type,
        to: Destination,
    ) -> Result<Operand> {
        let d = self.destination(to, ty)?;
        self.out.service(service, arguments, Some(d));
        Ok(d)
    }

    fn int_from(
        &mut self,
        to: Destination,
        control: impl FnOnce(Reg) -> Control,
    ) -> Result<Operand> {
        let d = self.destination(to, Type::Int)?;
        self.out.control(control(d.reg));
        Ok(d)
    }

    fn int_or(&mut self, argument: Option<&&Expr>, default: i32) -> Result<Reg> {
        match argument {
            Some(argument) => self.int(argument),
            None => Ok(self.out.int(default)?.reg),
        }
    }

    /// The start and the count. Only `Mid$` has a start, and only it may lack the count.
    fn slice_bounds(&mut self, slice: Slice, bounds: &[&Expr]) -> Result<(Reg, Reg)> {
        let first = self.int_or(bounds.first(), 0)?;
        Ok((first, if slice == Slice::Mid { self.int_or(bounds.get(1), i32::MAX)? } else { first }))
    }

    fn overwrite(
        &mut self,
        slice: Slice,
        variable: &Expr,
        bounds: &[&Expr],
        value: &Expr,
    ) -> Result {
        let place = self.place_of_type(variable, Type::Text)?;
        let ((start, count), a) = (self.slice_bounds(slice, bounds)?, self.text(value)?);
        self.modify(place, |compiler, Operand { reg: d, .. }| {
            compiler.out.op(Op::Text(TextOp::Overwrite { slice, d, a, start, count }));
            Ok(())
        })
    }

    fn place_of_type(&mut self, variable: &Expr, ty: Type) -> Result<Place> {
        Some(self.place_of(variable)?)
            .filter(|place| place.ty() == ty)
            .ok_or(TestError::TypeMismatch)
    }

    fn add(&mut self, variable: &Expr, amount: &Expr, bounds: &[&Expr]) -> Result {
        if as_variable(variable)?.name.ty == Type::Float && bounds.is_empty() {
            // Programs of AMOS 1.0 have this, which later versions refuse.
            self.remark(TestError::TypeMismatch);
            let (place, b) = (self.place_of(variable)?, self.typed(amount, Type::Float)?.reg);
            return self.modify(place, |compiler, Operand { reg: d, .. }| {
                compiler.out.op(Op::FloatAdd { d, a: d, b });
                Ok(())
            });
        }
        let (place, b) = (self.place_of_type(variable, Type::Int)?, self.int(amount)?);
        let bounds = match bounds {
            [low, high] => Some((self.int(low)?, self.int(high)?)),
            _ => None,
        };
        self.modify(place, |compiler, Operand { reg: d, .. }| {
            // The variable may be one of its own bounds, so it keeps its value until the end.
            let sum = if bounds.is_some() { compiler.out.temporary(Type::Int)?.reg } else { d };
            compiler.out.op(Op::WrappingAdd { d: sum, a: d, b });
            if let Some((low, high)) = bounds {
                compiler.out.op(Op::WrapBetween { d, a: sum, low, high });
            }
            Ok(())
        })
    }

    fn swap(&mut self, a: &Expr, b: &Expr) -> Result {
        let a = self.place_of(a)?;
        let b = self.place_of_type(b, a.ty())?;
        if let (
            Place::Cell { array, index, ty: Type::Text },
            Place::Cell { array: other, index: other_index, .. },
        ) = (a, b)
        {
            self.out.op(Op::Text(TextOp::Swap {
                arrays: [array, other],
                indices: [index, other_index],
            }));
            return Ok(());
        }
        // A cell is written first, since the other variable may be its index.
        let (first, second) = if let Place::Cell { .. } = b { (b, a) } else { (a, b) };
        let old_first = self.out.temporary(a.ty())?;
        self.load_into(old_first, first)?;
        let old_second = self.load(second)?;
        self.store(first, old_second)?;
        self.store(second, old_first)
    }

    /// Acts on an integer variable itself; any other expression is an address.
    fn change_bits(&mut self, operation: BitOperation, amount: &Expr, target: &Expr) -> Result {
        let amount = self.int(amount)?;
        if is_int_variable(target) {
            let place = self.place_of(target)?;
            return self.modify(place, |compiler, Operand { reg: d, .. }| {
                compiler.out.op(Op::Bits { operation, d, a: d, amount });
                Ok(())
            });
        }
        let (width, amount) = match operation {
            BitOperation::RotateLeft(width) | BitOperation::RotateRight(width) => (width, amount),
            _ => (Width::Byte, self.bit_of_byte(amount)?),
        };
        let a = self.int(target)?;
        let value = self.peek(width, a, self.anywhere())?.reg;
        self.out.op(Op::Bits { operation, d: value, a: value, amount });
        self.out.branch(|due| Op::Poke { width, a, value, due });
        Ok(())
    }

    /// In memory, the number of a bit wraps at 8.
    fn bit_of_byte(&mut self, a: Reg) -> Result<Reg> {
        let b = self.out.int(7)?.reg;
        Ok(self.result(self.anywhere(), Type::Int, |d| Op::And { d, a, b })?.reg)
    }

    fn peek(&mut self, width: Width, a: Reg, to: Destination) -> Result<Operand> {
        let result = self.destination(to, Type::Int)?;
        self.out.branch(|due| Op::Peek { width, d: result.reg, a, due });
        Ok(result)
    }

    /// The first operand if it stands in `relation` to the second, else the second.
    fn choose(&mut self, relation: Relation, first: &Expr, second: &Expr) -> Result<Operand> {
        let mut result = self.out.temporary(Type::Any)?;
        let (mark, done) = (self.out.mark(), self.out.label());
        let (a, b) = (self.value(first)?, self.value(second)?);
        result.ty = self.common_type(a.ty, b.ty)?;
        if let (Type::Int, d, a, b) = (result.ty, result.reg, a.reg, b.reg) {
            self.out.op(if relation.holds(Ordering::Less) {
                Op::Min { d, a, b }
            } else {
                Op::Max { d, a, b }
            });
        } else {
            self.copy(result, a)?;
            self.jump_if_related(relation, result, b, done)?;
            self.copy(result, b)?;
        }
        self.out.place(done);
        self.out.release(mark);
        Ok(result)
    }
}

fn is_int_variable(expression: &Expr) -> bool {
    matches!(expression, Expr::Variable(variable) if variable.name.ty == Type::Int)
}

fn loop_count(count: &[&Expr]) -> Result<i32> {
    match count {
        [] => Ok(1),
        [Expr::Int(count)] => Ok(*count),
        _ => Err(TestError::Syntax("the number of loops to leave must be a constant".into())),
    }
}

/// The usages in the keyword table rule this out.
fn misuse(intrinsic: Intrinsic) -> TestError {
    TestError::ParameterCount(format!("{intrinsic:?}"))
}
