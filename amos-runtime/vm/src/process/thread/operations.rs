//! What each operation does.

use amos_syntax::{Function, Relation, Type, Width};

use super::chain::{Dispatch, Sequel, Then};
use super::kinds::operations;
use super::{Context, Flow, Lent, Operation};
use crate::code::{Datum, Op, Operand, PARAM, Reg, Span, TextOp};
use crate::error_code::ErrorCode;
use crate::numbers::arithmetic::{add, divide, halve, modulo, multiply, subtract, wrap_between};
use crate::numbers::{arithmetic, bits, functions};
use crate::process::Vm;
use crate::process::calls::{FEW, is_two_blocks};
use crate::process::word::Word;

type Result<T> = std::result::Result<T, ErrorCode>;

operations! { |vm, context|
    ForHost: Op::Native { .. } => Flow::ForHost,
    End: Op::Sentinel => Flow::ForHost,
    Control: Op::Control { index, cost } => {
        if !vm.try_control(&context.code.controls[index as usize], context.code) {
            return Ok(Flow::ForHost);
        }
        *context.until_alarm -= i64::from(cost)
    },

    Move: Op::Move { d, a } => vm.words[d] = vm.words[a],
    Add: Op::Add { d, a, b } => vm.set_int(d, add(vm.int(a), vm.int(b))?),
    Subtract: Op::Subtract { d, a, b } => vm.set_int(d, subtract(vm.int(a), vm.int(b))?),
    Multiply: Op::Multiply { d, a, b } => vm.set_int(d, multiply(vm.int(a), vm.int(b))?),
    MultiplyAdd: Op::MultiplyAdd { d, a, b, c } =>
        vm.set_int(d, add(multiply(vm.int(a), vm.int(b))?, vm.int(c))?),
    Divide: Op::Divide { d, a, b } => vm.set_int(d, divide(vm.int(a), vm.int(b))?),
    Modulo: Op::Modulo { d, a, b } => vm.set_int(d, modulo(vm.int(a), vm.int(b))),
    Halve: Op::Halve { bits, d, a } => vm.set_int(d, halve(vm.int(a), bits)),
    Min: Op::Min { d, a, b } => vm.set_int(d, vm.int(a).min(vm.int(b))),
    Max: Op::Max { d, a, b } => vm.set_int(d, vm.int(a).max(vm.int(b))),
    Abs: Op::Abs { d, a } => vm.set_int(d, vm.int(a).wrapping_abs()),
    And: Op::And { d, a, b } => vm.set_int(d, vm.int(a) & vm.int(b)),
    Or: Op::Or { d, a, b } => vm.set_int(d, vm.int(a) | vm.int(b)),
    Xor: Op::Xor { d, a, b } => vm.set_int(d, vm.int(a) ^ vm.int(b)),
    WrappingAdd: Op::WrappingAdd { d, a, b } => vm.set_int(d, vm.int(a).wrapping_add(vm.int(b))),
    WrapBetween: Op::WrapBetween { d, a, low, high } =>
        vm.set_int(d, wrap_between(vm.int(a), vm.int(low), vm.int(high))),
    Negate: Op::Negate { d, a } => vm.set_int(d, vm.int(a).wrapping_neg()),
    Compare: Op::Compare { relation, d, a, b } =>
        vm.set_int(d, relation.test(&vm.int(a), &vm.int(b))),
    Bits: Op::Bits { operation, d, a, amount } =>
        vm.set_int(d, bits::apply(operation, vm.int(a), vm.int(amount))),
    Dynamic: Op::Dynamic { operator, d, a, b } => {
        let [a, b] = [a, b].map(|reg| vm.values[usize::from(reg)]);
        vm.set_number(d, arithmetic::apply(operator, a, b)?)?
    },
    Convert: Op::Convert { d, a, cost } => {
        *context.until_alarm -= i64::from(cost);
        vm.set_number(d, vm.number(a))?
    },

    Floor: Op::Math { function: function @ Function::Floor, d, a } => vm.math(function, d, a, false)?,
    Sqr: Op::Math { function: function @ Function::Sqr, d, a } => vm.math(function, d, a, false)?,
    Sin: Op::Math { function: function @ Function::Sin, d, a } =>
        vm.math(function, d, a, context.lent.degrees)?,
    Cos: Op::Math { function: function @ Function::Cos, d, a } =>
        vm.math(function, d, a, context.lent.degrees)?,
    Math: Op::Math { function, d, a } => vm.math(function, d, a, context.lent.degrees)?,
    Power: Op::Power { d, a, b } => {
        vm.words[d] = W::rounded(functions::power(vm.float(a).into(), vm.float(b).into(), W::DOUBLE))
    },
    ToFloat: Op::ToFloat { d, a } => vm.words[d] = W::rounded(vm.int(a).into()),
    ToInt: Op::ToInt { d, a } => vm.set_int(d, vm.float(a).into() as i32),
    FloatAdd: Op::FloatAdd { d, a, b } => vm.set_float(d, vm.float(a) + vm.float(b)),
    FloatSubtract: Op::FloatSubtract { d, a, b } => vm.set_float(d, vm.float(a) - vm.float(b)),
    FloatMultiply: Op::FloatMultiply { d, a, b } => vm.set_float(d, vm.product(a, b)),
    FloatMultiplyAdd: Op::FloatMultiplyAdd { d, a, b, c } =>
        vm.set_float(d, vm.product(a, b) + vm.float(c)),
    FloatMultiplySubtract: Op::FloatMultiplySubtract { d, a, b, c } =>
        vm.set_float(d, vm.product(a, b) - vm.float(c)),
    FloatSubtractProduct: Op::FloatSubtractProduct { d, a, b, c } =>
        vm.set_float(d, vm.float(c) - vm.product(a, b)),
    FloatAddProducts: Op::FloatAddProducts { d, a, b, c, e } =>
        vm.set_float(d, vm.product(a, b) + vm.product(c, e)),
    FloatSubtractProducts: Op::FloatSubtractProducts { d, a, b, c, e } =>
        vm.set_float(d, vm.product(a, b) - vm.product(c, e)),
    FloatDivide: Op::FloatDivide { d, a, b } => {
        if vm.float(b) == W::Float::default() {
            return Err(ErrorCode::DIVISION_BY_ZERO);
        }
        vm.set_float(d, vm.float(a) / vm.float(b))
    },
    FloatAbs: Op::FloatAbs { d, a } => vm.words[d] = W::rounded(vm.float(a).into().abs()),
    FloatNegate: Op::FloatNegate { d, a } => vm.set_float(d, -vm.float(a)),
    FloatCompare: Op::FloatCompare { relation, d, a, b } =>
        vm.set_int(d, relation.test(&vm.float(a), &vm.float(b))),

    Load: Op::Load { d, array, index } => vm.words[d] = vm.arrays[array].number(vm.int(index))?.get(),
    Store: Op::Store { array, index, a } => vm.arrays[array].number(vm.int(index))?.set(vm.words[a]),
    Flatten: Op::Flatten { dimension: dimension @ 1, d, array, a, b } =>
        vm.set_int(d, vm.arrays[array].flatten(dimension, vm.int(a), vm.int(b))),
    FlattenMore: Op::Flatten { dimension, d, array, a, b } =>
        vm.set_int(d, vm.arrays[array].flatten(dimension, vm.int(a), vm.int(b))),
    FlattenLoad: Op::FlattenLoad { index, array, a, b, d } => {
        let (flat, value) = vm.arrays[array].in_grid(vm.int(a), vm.int(b))?;
        vm.set_int(index, flat);
        vm.words[d] = value;
        Flow::Skip
    },
    PeekByte: Op::Peek { width: width @ Width::Byte, d, a, .. } => vm.peek(context.lent, width, d, a),
    Peek: Op::Peek { width, d, a, .. } => vm.peek(context.lent, width, d, a),
    PokeByte: Op::Poke { width: width @ Width::Byte, a, value, .. } =>
        vm.poke(context.lent, width, a, value),
    Poke: Op::Poke { width, a, value, .. } => vm.poke(context.lent, width, a, value),

    TextMove: Op::Text(TextOp::Move { d, a }), quick if vm.texts[d].is_short() =>
        vm.copy_text(d, a),
    Join: Op::Text(TextOp::Join { d, a, b }), quick if vm.is_short_join(d, a, b) =>
        vm.join(d, a, b)?,
    TextEqual: Op::Text(TextOp::Compare { relation: Relation::EQUAL, d, a, b }),
        quick if vm.are_short(a, b) => vm.set_int(d, -i32::from(vm.texts[a] == vm.texts[b])),
    TextUnequal: Op::Text(TextOp::Compare { relation: Relation::UNEQUAL, d, a, b }),
        quick if vm.are_short(a, b) => vm.set_int(d, -i32::from(vm.texts[a] != vm.texts[b])),
    TextOrder: Op::Text(TextOp::Compare { relation, d, a, b }), quick if vm.are_short(a, b) =>
        vm.set_int(d, -i32::from(relation.holds(vm.texts[a].order(&vm.texts[b])))),
    Len: Op::Text(TextOp::Len { d, a }) => vm.set_int(d, vm.texts[a].len() as i32),
    Asc: Op::Text(TextOp::Asc { d, a }) => vm.set_int(d, vm.texts[a].first().into()),
    Chr: Op::Text(TextOp::Chr { d, a }), quick if vm.texts[d].is_short() && !vm.sees_sharing =>
        vm.chr(d, a)?,
    Instr: Op::Text(TextOp::Instr { d, a, b, from }) => vm.instr(d, a, b, from)?,
    Mid: Op::Text(TextOp::Slice { slice: slice @ amos_syntax::Slice::Mid, d, a, start, count }) =>
        vm.cut(d, a, vm.slice(slice, a, start, count)?),
    Slice: Op::Text(TextOp::Slice { slice, d, a, start, count }) =>
        vm.cut(d, a, vm.slice(slice, a, start, count)?),
    Overwrite: Op::Text(TextOp::Overwrite { slice, d, a, start, count }) =>
        vm.overwrite(d, vm.slice(slice, d, start, count)?, a),
    TextLoad: Op::Text(TextOp::Load { d, array, index }), quick if !vm.texts[d].is_last_owner() =>
        vm.load_text(d, array, vm.int(index))?,
    TextStore: Op::Text(TextOp::Store { array, index, a }),
        quick if vm.texts[a].is_short() && vm.arrays[array].has_short_text(vm.int(index)) =>
        vm.store_text(array, vm.int(index), a)?,
    TextSwap: Op::Text(TextOp::Swap { arrays, indices }) => vm.swap_texts(arrays, indices)?,

    Jump: Op::Jump { ref to, ref cost } => Flow::Jump(to, cost),
    JumpIfLess: Op::JumpIfLess { a, b, ref to, ref cost } => jump_if(vm.int(a) < vm.int(b), to, cost),
    JumpIfLessOrEqual: Op::JumpIfLessOrEqual { a, b, ref to, ref cost } =>
        jump_if(vm.int(a) <= vm.int(b), to, cost),
    JumpIfEqual: Op::JumpIfEqual { a, b, ref to, ref cost } => jump_if(vm.int(a) == vm.int(b), to, cost),
    JumpIfUnequal: Op::JumpIfUnequal { a, b, ref to, ref cost } => jump_if(vm.int(a) != vm.int(b), to, cost),
    JumpIfFloatLess: Op::JumpIfFloatLess { a, b, ref to, ref cost } =>
        jump_if(vm.float(a) < vm.float(b), to, cost),
    JumpIfFloatLessOrEqual: Op::JumpIfFloatLessOrEqual { a, b, ref to, ref cost } =>
        jump_if(vm.float(a) <= vm.float(b), to, cost),
    Next: Op::Next { d, limit, step, ref to, ref cost } => {
        let (step, limit) = (vm.int(step), vm.int(limit));
        let counter = vm.int(d).wrapping_add(step);
        vm.set_int(d, counter);
        jump_if(if step < 0 { counter >= limit } else { counter <= limit }, to, cost)
    },
    NextByOne: Op::NextByOne { d, limit, ref to, ref cost } => {
        let counter = vm.int(d).wrapping_add(1);
        vm.set_int(d, counter);
        jump_if(counter <= vm.int(limit), to, cost)
    },
    // A rising float counter stops short of its limit; a falling one includes it.
    FloatNext: Op::FloatNext { d, limit, step, ref to, ref cost } => {
        let (step, limit) = (vm.float(step), vm.float(limit));
        let counter = vm.float(d) + step;
        vm.set_float(d, counter);
        jump_if((counter < limit) != (step < W::Float::default()), to, cost)
    },
    Switch: Op::Switch { a, count } =>
        Flow::Select(Some(vm.int(a).cast_unsigned()).filter(|&skip| skip <= count).unwrap_or(0)),
    ReadInt: Op::Read { d: d @ Operand { ty: Type::Int, .. }, first, end },
        quick if matches!(vm.next_datum(context.code), Some(Datum::Int(_))) =>
        vm.read(d, context.code, (first, end), context.next)?.map_or(Flow::Next, Flow::Go),
    ReadText: Op::Read { d: d @ Operand { ty: Type::Text, .. }, first, end } =>
        vm.read(d, context.code, (first, end), context.next)?.map_or(Flow::Next, Flow::Go),
    Read: Op::Read { d, first, end } =>
        vm.read(d, context.code, (first, end), context.next)?.map_or(Flow::Next, Flow::Go),

    Gosub0: Op::Gosub { loops: loops @ Span { count: 0, .. }, ref to, ref cost },
        quick if vm.stack.has_room_for_gosub() =>
        vm.gosub(loops, context.next).map(|()| Flow::Enter(to, cost))?,
    Gosub: Op::Gosub { loops, ref to, ref cost } =>
        vm.gosub(loops, context.next).map(|()| Flow::Enter(to, cost))?,
    Return: Op::Return { ref cost }, quick if vm.stack.is_gosub_plain() =>
        Flow::Arrive(vm.end_gosub().ok_or(ErrorCode::RETURN_WITHOUT_GOSUB)?, cost),
    Call: Op::Call { scope, ref cost } => Flow::Arrive(vm.call(context.code, scope, context.next)?, cost),
    Leave: Op::Leave { result, scope, ref cost } => {
        vm.words[PARAM] = vm.words[result];
        Flow::Arrive(vm.leave(&context.code.scopes[scope as usize])?, cost)
    },
    Call0: Op::CallPlain { parameters, numbers: numbers @ Span { count: 0, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call1: Op::CallPlain { parameters, numbers: numbers @ Span { count: 1, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call2: Op::CallPlain { parameters, numbers: numbers @ Span { count: 2, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call3: Op::CallPlain { parameters, numbers: numbers @ Span { count: 3, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call4: Op::CallPlain { parameters, numbers: numbers @ Span { count: 4, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call5: Op::CallPlain { parameters, numbers: numbers @ Span { count: 5, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call6: Op::CallPlain { parameters, numbers: numbers @ Span { count: 6, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call7: Op::CallPlain { parameters, numbers: numbers @ Span { count: 7, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    Call8: Op::CallPlain { parameters, numbers: numbers @ Span { count: 8, .. }, ref to, ref cost } =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    CallPlain: Op::CallPlain { parameters, numbers, ref to, ref cost },
        quick if is_two_blocks(numbers) && usize::from(parameters) <= FEW =>
        vm.call_plain(numbers, parameters, context.next).map(|()| Flow::Enter(to, cost))?,
    CallWithTexts1: Op::CallWithTexts {
        texts: texts @ 1, numbers, parameters, first_text, first_number, ref to, ref cost
    },
        quick if usize::from(numbers) <= FEW && vm.is_short_at(span(first_text, texts), 0) =>
        vm.call_with_texts(span(first_number, numbers), span(first_text, texts), parameters.counts(), context.next)
            .map(|()| Flow::Enter(to, cost))?,
    CallWithTexts2: Op::CallWithTexts {
        texts: texts @ 2, numbers, parameters, first_text, first_number, ref to, ref cost
    },
        quick if usize::from(numbers) <= FEW && vm.is_short_at(span(first_text, texts), 0) =>
        vm.call_with_texts(span(first_number, numbers), span(first_text, texts), parameters.counts(), context.next)
            .map(|()| Flow::Enter(to, cost))?,
    CallWithTexts3: Op::CallWithTexts {
        texts: texts @ 3, numbers, parameters, first_text, first_number, ref to, ref cost
    },
        quick if usize::from(numbers) <= FEW && vm.is_short_at(span(first_text, texts), 0) =>
        vm.call_with_texts(span(first_number, numbers), span(first_text, texts), parameters.counts(), context.next)
            .map(|()| Flow::Enter(to, cost))?,
    RecurseWithTexts1: Op::RecurseWithTexts {
        texts: texts @ 1, numbers, parameters, first_text, first_number, ref to, ref cost
    },
        quick if usize::from(numbers) <= FEW && vm.can_recurse(span(first_text, texts)) =>
        vm.call_with_texts(span(first_number, numbers), span(first_text, texts), parameters.counts(), context.next)
            .map(|()| Flow::Enter(to, cost))?,
    RecurseWithTexts2: Op::RecurseWithTexts {
        texts: texts @ 2, numbers, parameters, first_text, first_number, ref to, ref cost
    },
        quick if usize::from(numbers) <= FEW && vm.can_recurse(span(first_text, texts)) =>
        vm.call_with_texts(span(first_number, numbers), span(first_text, texts), parameters.counts(), context.next)
            .map(|()| Flow::Enter(to, cost))?,
    RecurseWithTexts3: Op::RecurseWithTexts {
        texts: texts @ 3, numbers, parameters, first_text, first_number, ref to, ref cost
    },
        quick if usize::from(numbers) <= FEW && vm.can_recurse(span(first_text, texts)) =>
        vm.call_with_texts(span(first_number, numbers), span(first_text, texts), parameters.counts(), context.next)
            .map(|()| Flow::Enter(to, cost))?,
    CallWithTexts: Op::CallWithTexts {
        texts, numbers, parameters, first_text, first_number, ref to, ref cost
    } | Op::RecurseWithTexts {
        texts, numbers, parameters, first_text, first_number, ref to, ref cost
    } =>
        vm.call_with_texts(span(first_number, numbers), span(first_text, texts), parameters.counts(), context.next)
            .map(|()| Flow::Enter(to, cost))?,
    Leave0: Op::LeavePlain { result, numbers: numbers @ Span { count: 0, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave1: Op::LeavePlain { result, numbers: numbers @ Span { count: 1, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave2: Op::LeavePlain { result, numbers: numbers @ Span { count: 2, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave3: Op::LeavePlain { result, numbers: numbers @ Span { count: 3, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave4: Op::LeavePlain { result, numbers: numbers @ Span { count: 4, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave5: Op::LeavePlain { result, numbers: numbers @ Span { count: 5, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave6: Op::LeavePlain { result, numbers: numbers @ Span { count: 6, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave7: Op::LeavePlain { result, numbers: numbers @ Span { count: 7, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    Leave8: Op::LeavePlain { result, numbers: numbers @ Span { count: 8, .. }, texts: texts @ Span { count: 0, .. }, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
    LeaveMany: Op::LeavePlain { result, numbers, texts: texts @ Span { count: 0, .. }, ref cost, .. },
        quick if is_two_blocks(numbers) =>
        vm.leave_with(result, numbers, texts, cost),
    LeaveWithTexts1: Op::LeavePlain {
        is_recursive: false, result, numbers, texts: texts @ Span { count: 1, .. }, ref cost
    },
        quick if usize::from(numbers.count) <= FEW && vm.is_short_at(texts, 1) =>
        vm.leave_with(result, numbers, texts, cost),
    LeaveWithTexts2: Op::LeavePlain {
        is_recursive: false, result, numbers, texts: texts @ Span { count: 2, .. }, ref cost
    },
        quick if usize::from(numbers.count) <= FEW && vm.is_short_at(texts, 1) =>
        vm.leave_with(result, numbers, texts, cost),
    LeaveWithTexts3: Op::LeavePlain {
        is_recursive: false, result, numbers, texts: texts @ Span { count: 3, .. }, ref cost
    },
        quick if usize::from(numbers.count) <= FEW && vm.is_short_at(texts, 1) =>
        vm.leave_with(result, numbers, texts, cost),
    UnwindWithTexts1: Op::LeavePlain {
        is_recursive: true, result, numbers, texts: texts @ Span { count: 1, .. }, ref cost
    },
        quick if usize::from(numbers.count) <= FEW && vm.are_all_short(texts) =>
        vm.leave_with(result, numbers, texts, cost),
    UnwindWithTexts2: Op::LeavePlain {
        is_recursive: true, result, numbers, texts: texts @ Span { count: 2, .. }, ref cost
    },
        quick if usize::from(numbers.count) <= FEW && vm.are_all_short(texts) =>
        vm.leave_with(result, numbers, texts, cost),
    UnwindWithTexts3: Op::LeavePlain {
        is_recursive: true, result, numbers, texts: texts @ Span { count: 3, .. }, ref cost
    },
        quick if usize::from(numbers.count) <= FEW && vm.are_all_short(texts) =>
        vm.leave_with(result, numbers, texts, cost),
    LeavePlain: Op::LeavePlain { result, numbers, texts, ref cost, .. } =>
        vm.leave_with(result, numbers, texts, cost),
}

#[inline(always)]
fn span(first: Reg, count: u8) -> Span {
    Span { first, count: count.into() }
}

#[inline(always)]
fn jump_if<'a>(condition: bool, to: &'a u32, cost: &'a i32) -> Flow<'a> {
    if condition { Flow::Jump(to, cost) } else { Flow::Next }
}

impl<W: Word> Vm<W> {
    #[inline(always)]
    fn product(&self, a: Reg, b: Reg) -> W::Float {
        self.float(a) * self.float(b)
    }

    #[inline(always)]
    fn math(&mut self, function: Function, d: Reg, a: Reg, degrees: bool) -> Result<()> {
        let x = functions::apply(function, self.float(a).into(), degrees, W::DOUBLE)?;
        self.words[d] = W::rounded(x);
        Ok(())
    }

    #[inline(always)]
    fn peek(&mut self, lent: &mut Lent, width: Width, d: Reg, a: Reg) -> Flow<'static> {
        let value = lent.memory_from(self.int(a)).and_then(|bytes| width.read(bytes));
        value.map(|value| self.set_int(d, value)).map_or(Flow::ForHost, Flow::from)
    }

    #[inline(always)]
    fn poke(&mut self, lent: &mut Lent, width: Width, a: Reg, value: Reg) -> Flow<'static> {
        let bytes = lent.memory_from(self.int(a));
        bytes
            .and_then(|bytes| width.write(bytes, self.int(value)))
            .map_or(Flow::ForHost, Flow::from)
    }

    /// A call that has a context or a subroutine to end is left to the outer loop.
    #[inline(always)]
    fn leave_with<'a>(
        &mut self,
        result: Reg,
        numbers: Span,
        texts: Span,
        cost: &'a i32,
    ) -> Flow<'a> {
        let result = self.words[result];
        let to = self.leave_plain(numbers, texts);
        self.words[PARAM] = result;
        to.map_or(Flow::ForHost, |to| Flow::Arrive(to, cost))
    }
}

impl Lent<'_> {
    #[inline(always)]
    fn memory_from(&mut self, address: i32) -> Option<&mut [u8]> {
        self.memory.get_mut(address.cast_unsigned().wrapping_sub(self.memory_start) as usize..)
    }
}
