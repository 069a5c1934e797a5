//! Where each operation may lead, and what it leaves known.

use amos_syntax::ast::Transfer;
use amos_syntax::{Event, Type};

use super::Proof;
use super::state::{Call, Node, Slot, State};
use crate::code::{
    Control, ERRTRAP, Jump, Op, Operand, PARAM, Reg, Scope, TEMPORARIES, Target, TextOp,
};
use crate::error_code::ErrorCode;
use crate::host::Host;
use crate::numbers::arithmetic::{self, add, divide, halve, modulo, multiply, subtract};
use crate::numbers::bits;
use crate::process::word::Word;
use crate::value::Value;

type Arithmetic = fn(i32, i32) -> Result<i32, ErrorCode>;

impl<W: Word, H: Host> Proof<'_, W, H> {
    pub(super) fn int(&self, state: &State, reg: Reg) -> Option<i32> {
        state.get(Slot::Word(reg), self.vm).map(|value| value.to_int())
    }

    /// What is known of a register is 32 bits, which is all of a float in single precision.
    fn float(&self, state: &State, reg: Reg) -> Option<W::Float> {
        self.int(state, reg).filter(|_| !W::DOUBLE).map(|bits| W::from_int(bits).float())
    }

    fn text(&self, state: &State, reg: Reg) -> Option<Vec<u8>> {
        let value = state.get(Slot::Text(reg), self.vm).filter(|_| !self.exposed.contains(&reg))?;
        value.as_text().map(Vec::from)
    }

    pub(super) fn value(&self, state: &State, operand: Operand) -> Option<Value> {
        match operand.ty {
            Type::Float => None,
            Type::Text => self.text(state, operand.reg).map(Value::Text),
            Type::Int | Type::Any => state.get(operand.into(), self.vm),
        }
    }

    /// All that may come after `node`; `None` if that may be the way out.
    pub(super) fn successors(&mut self, node: &Node, before: &State) -> Option<Vec<(Node, State)>> {
        let mut state = before.clone();
        let nodes = self.step(node, &mut state)?;
        let mut next: Vec<_> = nodes.into_iter().map(|node| (node, state.clone())).collect();

        let index = self.code.statement_at(node.pc);
        let start = self.code.statement_start(node.pc);
        if self.code.statements.is_trapped(index) {
            let mut state = before.clone();
            state.set_int(ERRTRAP, None);
            next.push((node.at(self.code.statements.pc(index + 1)?), state));
        }
        // A call within such a call does no more than two in a row.
        if let Some(jump) = self.vm.events.every().0
            && before.allows_every
            && (start == node.pc || next.is_empty())
            && !node.calls.iter().any(|call| call.is_interrupt)
        {
            let mut state = before.clone();
            state.allows_every = false;
            let mut handler = self.go(jump, node, start, &mut state)?;
            handler.calls.last_mut()?.is_interrupt = true;
            next.push((handler, state));
        }
        Some(next)
    }

    fn step(&mut self, node: &Node, state: &mut State) -> Option<Vec<Node>> {
        let (code, after) = (self.code, node.pc + 1);
        let both = |a, b| self.int(state, a).zip(self.int(state, b));
        let floats = |a, b| self.float(state, a).zip(self.float(state, b));
        let branch = |is_taken: Option<bool>, to| {
            let ways = [(true, to), (false, after)].into_iter();
            let open = ways.filter(|&(way, _)| is_taken.is_none_or(|taken| taken == way));
            Some(open.map(|(_, pc)| node.at(pc)).collect())
        };
        let to = match *code.ops.get(node.pc as usize)? {
            Op::Jump { to, .. } => node.at(to),
            Op::JumpIfLess { a, b, to, .. } => return branch(both(a, b).map(|(a, b)| a < b), to),
            Op::JumpIfLessOrEqual { a, b, to, .. } => {
                return branch(both(a, b).map(|(a, b)| a <= b), to);
            }
            Op::JumpIfEqual { a, b, to, .. } => return branch(both(a, b).map(|(a, b)| a == b), to),
            Op::JumpIfUnequal { a, b, to, .. } => {
                return branch(both(a, b).map(|(a, b)| a != b), to);
            }
            Op::JumpIfFloatLess { a, b, to, .. } => {
                return branch(floats(a, b).map(|(a, b)| a < b), to);
            }
            Op::JumpIfFloatLessOrEqual { a, b, to, .. } => {
                return branch(floats(a, b).map(|(a, b)| a <= b), to);
            }
            Op::Next { d, to, .. } | Op::NextByOne { d, to, .. } | Op::FloatNext { d, to, .. } => {
                state.set_int(d, None);
                return branch(None, to);
            }
            Op::Switch { a, count } => match self.int(state, a).map(i32::cast_unsigned) {
                Some(skip) => node.at(after + if skip <= count { skip } else { 0 }),
                None => return Some((0..=count).map(|skip| node.at(after + skip)).collect()),
            },
            Op::Gosub { loops, to, .. } => {
                node.entering(to, call_back_to(after, Some(loops.range())))?
            }
            Op::Return { .. } => end_gosub(node, state)?,
            Op::Call { scope, .. } => {
                self.call(&code.scopes[scope as usize], node, after, state)?
            }
            Op::CallPlain { to, .. }
            | Op::CallWithTexts { to, .. }
            | Op::RecurseWithTexts { to, .. } => {
                self.call(code.scope_at(to), node, after, state)?
            }
            Op::Leave { result, .. } | Op::LeavePlain { result, .. } => {
                state.set_int(PARAM, self.int(state, result));
                let mut node = node.clone();
                let scope = code.scope_at(node.pc);
                while let Some(outer) = end_gosub(&node, state) {
                    node = outer;
                }
                scope.numbers.range().for_each(|reg| state.set_int(reg as Reg, None));
                scope.texts.range().for_each(|reg| state.set(Slot::Text(reg as Reg), None));
                state.forget_cells(scope.arrays.range());
                node.pc = node.calls.pop()?.return_to;
                node
            }
            Op::Native { index, .. } => {
                let goes_on = self.native(&code.calls[index as usize], node.pc, state)?;
                return Some(goes_on.then(|| node.at(after)).into_iter().collect());
            }
            Op::Control { index, .. } => {
                self.control(&code.controls[index as usize], node, state)?
            }
            Op::Peek { width, d, a, .. } => {
                let address = self.int(state, a).map(i32::cast_unsigned);
                let control = address.filter(|&address| (self.situation.is_control)(address));
                self.findings.poll = self.findings.poll.or(control.map(|_| node.pc));
                state.set_int(d, control.map(|address| self.host.peek(width, address)));
                node.at(after)
            }
            Op::Text(op) => self.text_operation(op, state).map(|()| node.at(after))?,
            op => self.number_operation(op, state).map(|()| node.at(after))?,
        };
        Some(vec![to])
    }

    /// For an operation that may fail, depending on `operands`.
    fn may_fail<T>(&self, operands: Option<T>) -> Option<()> {
        (operands.is_some() || !self.handles_errors).then_some(())
    }

    fn number_operation(&self, op: Op, state: &mut State) -> Option<()> {
        let int = |reg| self.int(state, reg);
        let both = |a, b| int(a).zip(int(b));
        let checked = |work: Arithmetic, a, b| {
            self.may_fail(both(a, b))?;
            both(a, b).map(|(a, b)| work(a, b)).transpose().ok()
        };
        let (d, result) = match op {
            Op::Move { d, a } => (d, int(a)),
            Op::Add { d, a, b } => (d, checked(add, a, b)?),
            Op::Subtract { d, a, b } => (d, checked(subtract, a, b)?),
            Op::Multiply { d, a, b } => (d, checked(multiply, a, b)?),
            Op::Divide { d, a, b } => (d, checked(divide, a, b)?),
            Op::MultiplyAdd { d, a, b, c } => {
                (d, checked(multiply, a, b)?.zip(int(c)).and_then(|(a, b)| add(a, b).ok()))
            }
            Op::Modulo { d, a, b } => (d, both(a, b).map(|(a, b)| modulo(a, b))),
            Op::Halve { bits, d, a } => (d, int(a).map(|a| halve(a, bits))),
            Op::Min { d, a, b } => (d, both(a, b).map(|(a, b)| a.min(b))),
            Op::Max { d, a, b } => (d, both(a, b).map(|(a, b)| a.max(b))),
            Op::Abs { d, a } => (d, int(a).map(i32::wrapping_abs)),
            Op::Negate { d, a } => (d, int(a).map(i32::wrapping_neg)),
            Op::WrappingAdd { d, a, b } => (d, both(a, b).map(|(a, b)| a.wrapping_add(b))),
            Op::Xor { d, a, b } => (d, both(a, b).map(|(a, b)| a ^ b)),
            // One side can decide, as in `Fire(1) and Timer>50`.
            Op::And { d, a, b } if [int(a), int(b)].contains(&Some(0)) => (d, Some(0)),
            Op::Or { d, a, b } if [int(a), int(b)].contains(&Some(-1)) => (d, Some(-1)),
            Op::And { d, a, b } => (d, both(a, b).map(|(a, b)| a & b)),
            Op::Or { d, a, b } => (d, both(a, b).map(|(a, b)| a | b)),
            Op::Compare { relation, d, a, b } => {
                (d, both(a, b).map(|(a, b)| relation.test(&a, &b)))
            }
            Op::Bits { operation, d, a, amount } => {
                (d, both(a, amount).map(|(a, amount)| bits::apply(operation, a, amount)))
            }
            Op::Dynamic { operator, d, a, b } => {
                let [a, b] = [a, b].map(|reg| state.get(Slot::Any(reg), self.vm));
                let result = a
                    .zip(b)
                    .map(|(a, b)| arithmetic::apply(operator, a.to_number(), b.to_number()));
                self.may_fail(result.as_ref())?;
                state.assign(d, result.transpose().ok()?.map(Value::from));
                return Some(());
            }
            Op::Convert { d, a, .. } => {
                state.assign(d, self.value(state, a));
                return Some(());
            }
            Op::ToFloat { d, a } => {
                (d, int(a).filter(|_| !W::DOUBLE).map(|n| W::rounded(n.into()).int()))
            }
            Op::ToInt { d, a } => (d, self.float(state, a).map(|x| x.into() as i32)),
            Op::FloatCompare { relation, d, a, b } => {
                let floats = self.float(state, a).zip(self.float(state, b));
                (d, floats.map(|(a, b)| relation.test(&a, &b)))
            }
            Op::Load { d, array, index } => {
                self.may_fail(int(index))?;
                let cell =
                    int(index).and_then(|index| state.get(Slot::Cell(array, index), self.vm));
                (d, cell.filter(|_| !self.exposes_cells).map(|value| value.to_int()))
            }
            Op::Store { array, index, a } => {
                let (index, value) = (int(index), int(a).map(Value::Int));
                match index {
                    Some(index) => state.set(Slot::Cell(array, index), value),
                    None => state.forget_cells(array.into()..usize::from(array) + 1),
                }
                return self.may_fail(index);
            }
            // The `Load` that is fused with it is the next operation.
            Op::FlattenLoad { index: d, .. } | Op::Flatten { d, .. } => (d, None),
            Op::Math { d, .. } | Op::FloatDivide { d, .. } => {
                self.may_fail::<()>(None).map(|()| (d, None))?
            }
            Op::WrapBetween { d, .. }
            | Op::Power { d, .. }
            | Op::FloatAdd { d, .. }
            | Op::FloatSubtract { d, .. }
            | Op::FloatMultiply { d, .. }
            | Op::FloatMultiplyAdd { d, .. }
            | Op::FloatMultiplySubtract { d, .. }
            | Op::FloatSubtractProduct { d, .. }
            | Op::FloatAddProducts { d, .. }
            | Op::FloatSubtractProducts { d, .. }
            | Op::FloatNegate { d, .. }
            | Op::FloatAbs { d, .. } => (d, None),
            Op::Poke { .. } => return Some(()),
            // `Read` uses its data up.
            _ => return None,
        };
        state.set_int(d, result);
        Some(())
    }

    fn text_operation(&self, op: TextOp, state: &mut State) -> Option<()> {
        let text = |reg| self.text(state, reg);
        let number = |d, number: Option<i32>| (Slot::Word(d), number.map(Value::Int));
        let string = |d, text: Option<Vec<u8>>| (Slot::Text(d), text.map(Value::Text));
        let is_empty = |reg| text(reg).is_some_and(|text| text.is_empty());
        let (slot, result) = match op {
            TextOp::Move { d, a } => string(d, text(a)),
            TextOp::Join { d, a, b } => {
                string(d, text(a).zip(text(b)).map(|(a, b)| [a, b].concat()))
            }
            TextOp::Compare { relation, d, a, b } => {
                number(d, text(a).zip(text(b)).map(|(a, b)| relation.test(&a, &b)))
            }
            TextOp::Len { d, a } => number(d, text(a).map(|text| text.len() as i32)),
            TextOp::Asc { d, a } => {
                number(d, text(a).map(|text| text.first().map_or(0, |&c| c.into())))
            }
            TextOp::Chr { d, a } => string(
                d,
                self.int(state, a).and_then(|code| u8::try_from(code).ok()).map(|c| vec![c]),
            ),
            TextOp::Instr { d, a, b, .. } => number(d, (is_empty(a) || is_empty(b)).then_some(0)),
            TextOp::Slice { d, a, .. } => string(d, is_empty(a).then(Vec::new)),
            TextOp::Overwrite { d, .. } => string(d, None),
            TextOp::Load { d, index, .. } => {
                self.may_fail(self.int(state, index)).map(|()| string(d, None))?
            }
            TextOp::Store { index, .. } => return self.may_fail(self.int(state, index)),
            TextOp::Swap { .. } => return self.may_fail::<()>(None),
        };
        state.set(slot, result);
        Some(())
    }

    fn control(&self, control: &Control, node: &Node, state: &mut State) -> Option<Node> {
        let after = node.pc + 1;
        match *control {
            Control::Go(jump) => return self.go(jump, node, after, state),
            Control::Pop => return Some(end_gosub(node, state)?.at(after)),
            Control::Literal(d, ref value) => state.assign(d, Some(value.clone())),
            Control::Allow(Event::Every, is_allowed) => state.allows_every = is_allowed,
            Control::Allow(..) | Control::OnError(_) | Control::Mark(_) | Control::Audit(_) => {}
            Control::Sort { array, .. } => state.forget_cells(array.into()..usize::from(array) + 1),
            Control::Errn(d)
            | Control::Free(d)
            | Control::Varptr(d, _)
            | Control::Match { d, .. }
            | Control::ArrayAddress { d, .. } => state.set_int(d, None),
            _ => return None,
        }
        Some(node.at(after))
    }

    fn go(&self, jump: Jump, node: &Node, return_to: u32, state: &mut State) -> Option<Node> {
        let to = match jump.target {
            Target::Label(label) => self.code.labels[label as usize].pc,
            Target::Procedure(scope) => {
                return self.call(&self.code.scopes[scope as usize], node, return_to, state);
            }
            Target::Computed(_) => return None,
        };
        if jump.transfer == Transfer::Gosub {
            return node.entering(to, call_back_to(return_to, Some(jump.loops.range())));
        }
        Some(node.at(to))
    }

    fn call(&self, scope: &Scope, node: &Node, return_to: u32, state: &mut State) -> Option<Node> {
        for local in 0..scope.numbers.count {
            let is_given = local < scope.number_parameters;
            let value = if is_given { self.int(state, TEMPORARIES.start + local) } else { Some(0) };
            state.set_int(scope.numbers.first + local, value);
        }
        for local in 0..scope.texts.count {
            let is_given = local < scope.text_parameters;
            let text = if is_given {
                self.text(state, TEMPORARIES.start + local)
            } else {
                Some(Vec::new())
            };
            state.set(Slot::Text(scope.texts.first + local), text.map(Value::Text));
        }
        node.entering(scope.entry, call_back_to(return_to, None))
    }
}

fn call_back_to(return_to: u32, gosub: Option<std::ops::Range<usize>>) -> Call {
    Call { return_to, gosub, is_interrupt: false }
}

/// Where the innermost subroutine returns to, unless a procedure has been called since.
fn end_gosub(node: &Node, state: &mut State) -> Option<Node> {
    let (call, outer) = node.calls.split_last()?;
    call.gosub.clone()?.for_each(|reg| state.set_int(reg as Reg, None));
    Some(Node { pc: call.return_to, calls: outer.to_vec() })
}
