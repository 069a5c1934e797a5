//! Builds the code: operations, labels, constants, temporaries and the time that they take.

use amos_syntax::{TestError, Type};
use foldhash::HashMap;

use super::Result;
use crate::code::{
    CONSTANTS, Callee, Code, Control, Datum, Label, LabelId, NativeCall, Op, Operand, Reg, Service,
    TEMPORARIES,
};
use crate::value::{MAX_TEXT_LENGTH, Value};

/// Several times what the largest listing can give, unless its `Fn`s call each other many times
/// over.
const MAX_OPS: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Number {
    Int(i32),
    Float(u64),
}

#[derive(Default)]
pub(super) struct Emitter {
    pub(super) code: Code,
    numbers: HashMap<Number, Operand>,
    texts: HashMap<Box<[u8]>, Operand>,
    callees: HashMap<Result<*const (), Service>, u16>,
    /// How many operations come before the first that is kept.
    forgotten: u32,
    /// How many temporaries are in use. They are taken and released like a stack.
    temporaries: u16,
    /// The cost of the operations since time was last charged.
    uncharged: i32,
}

impl Emitter {
    pub(super) fn here(&self) -> u32 {
        self.forgotten + self.code.ops.len() as u32
    }

    /// Lets go of the operations so far, for code that will not be run.
    pub(super) fn forget_ops(&mut self) {
        self.forgotten = self.here();
        self.code.ops.clear();
    }

    pub(super) fn op(&mut self, op: Op) {
        self.code.ops.push(op);
    }

    pub(super) fn spend(&mut self, micros: i32) {
        self.uncharged = self.uncharged.saturating_add(micros);
    }

    /// An operation that charges what is due, and is given that cost.
    pub(super) fn charging(&mut self, op: impl FnOnce(i32) -> Op) {
        let cost = std::mem::take(&mut self.uncharged);
        self.op(op(cost));
    }

    /// An operation that is given what is due, but leaves it to be charged: a conditional jump
    /// charges it only if it is taken.
    pub(super) fn branch(&mut self, op: impl FnOnce(i32) -> Op) {
        self.op(op(self.uncharged));
    }

    pub(super) fn jump(&mut self, to: LabelId) {
        self.charging(|cost| Op::Jump { to, cost });
    }

    pub(super) fn control(&mut self, control: Control) {
        self.code.sees_sharing |= match control {
            Control::Varptr(_, place) => place.ty() == Type::Text,
            Control::ArrayAddress { ty, .. } => ty == Type::Text,
            _ => false,
        };
        let index = self.code.controls.len() as u32;
        self.code.controls.push(control);
        self.charging(|cost| Op::Control { index, cost });
    }

    /// A control that leaves what is due to be charged later.
    pub(super) fn free_control(&mut self, control: Control) {
        self.op(Op::Control { index: self.code.controls.len() as u32, cost: 0 });
        self.code.controls.push(control);
    }

    /// Each of `arguments` comes after the type of its parameter.
    pub(super) fn call(
        &mut self,
        callee: Callee,
        arguments: impl Iterator<Item = (Type, Operand)> + Clone,
        list: &[Operand],
        result: Option<Operand>,
    ) {
        let Code { calls, callees, arguments: pool, .. } = &mut self.code;
        let prints = matches!(callee, Callee::Service(Service::Print | Service::Using));
        let callee = *self.callees.entry(callee.identity()).or_insert_with(|| {
            callees.push(callee);
            callees.len() as u16 - 1
        });
        let (index, first) = (calls.len() as u32, pool.len() as u32);
        let singles = NativeCall::KINDS.map(|types| {
            let before = pool.len();
            pool.extend(arguments.clone().filter(|(ty, _)| types.contains(ty)).map(|(_, it)| it));
            (pool.len() - before) as u8
        });
        pool.extend(list);
        let has_others = pool.len() > first as usize + usize::from(singles[0]);
        calls.push(NativeCall {
            callee,
            prints,
            first,
            singles,
            listed: list.len() as u32,
            has_others,
            result,
        });
        self.charging(|cost| Op::Native { index, cost });
    }

    pub(super) fn service(
        &mut self,
        service: Service,
        arguments: &[Operand],
        result: Option<Operand>,
    ) {
        self.service_with_list(service, arguments, &[], result);
    }

    pub(super) fn service_with_list(
        &mut self,
        service: Service,
        arguments: &[Operand],
        list: &[Operand],
        result: Option<Operand>,
    ) {
        let typed = service.parameters().iter().copied().zip(arguments.iter().copied());
        self.call(Callee::Service(service), typed, list, result);
    }

    pub(super) fn datum(&mut self, value: Value) -> Datum {
        self.code.data_values.push(value);
        Datum::Value(self.code.data_values.len() as u32 - 1)
    }

    pub(super) fn label(&mut self) -> LabelId {
        self.code.labels.push(Label::default());
        self.code.labels.len() as LabelId - 1
    }

    /// Makes `label` stand for the next operation.
    pub(super) fn place(&mut self, label: LabelId) {
        self.code.labels[label as usize] =
            Label { pc: self.here(), uncharged: self.uncharged, data: None };
    }

    pub(super) fn label_here(&mut self) -> LabelId {
        let label = self.label();
        self.place(label);
        label
    }

    /// For [`take_back`](Self::take_back).
    pub(super) fn progress(&self) -> (u32, i32) {
        (self.here(), self.uncharged)
    }

    /// Forgets the operations since then. Nothing before them may lead into them.
    pub(super) fn take_back(&mut self, (pc, uncharged): (u32, i32)) {
        self.code.ops.truncate(pc as usize);
        if let Some(sites) = &mut self.code.sites {
            sites.truncate(sites.partition_point(|site| site.ops.end <= pc));
        }
        self.uncharged = uncharged;
    }

    pub(super) fn temporary(&mut self, ty: Type) -> Result<Operand> {
        let reg = TEMPORARIES.start + self.temporaries;
        if !TEMPORARIES.contains(&reg) {
            return Err(TestError::Limit("a statement holds more than 2,000 values at once"));
        }
        self.temporaries += 1;
        Ok(Operand { reg, ty })
    }

    /// For [`release`](Self::release).
    pub(super) fn mark(&self) -> u16 {
        self.temporaries
    }

    /// Frees the temporaries taken since `mark`. They keep their values until they are taken again.
    pub(super) fn release(&mut self, mark: u16) {
        self.temporaries = mark;
    }

    pub(super) fn release_all(&mut self) {
        self.release(0);
    }

    /// `pending` is the number of `Data` expressions that wait to be compiled.
    pub(super) fn check_size(&self, pending: usize) -> Result {
        let size = self.here() as usize
            + (self.code.calls.len() + self.code.controls.len()) * 4
            + pending * 12;
        if size > MAX_OPS { Err(TestError::Limit("its code is too long")) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn int(&mut self, n: i32) -> Result<Operand> {
        self.number(Number::Int(n), || Value::Int(n))
    }

    pub(super) fn float(&mut self, x: f64) -> Result<Operand> {
        self.number(Number::Float(x.to_bits()), || Value::Float(x))
    }

    #[inline]
    fn number(&mut self, key: Number, value: impl FnOnce() -> Value) -> Result<Operand> {
        if let Some(&known) = self.numbers.get(&key) {
            return Ok(known);
        }
        let new = self.constant(value())?;
        self.numbers.extend(new.is_constant().then_some((key, new)));
        Ok(new)
    }

    pub(super) fn text(&mut self, text: &[u8]) -> Result<Operand> {
        if text.len() > MAX_TEXT_LENGTH {
            return Err(TestError::Limit("a string is longer than 65,471 characters"));
        }
        if let Some(&known) = self.texts.get(text) {
            return Ok(known);
        }
        let new = self.constant(Value::Text(text.into()))?;
        self.texts.extend(new.is_constant().then(|| (text.into(), new)));
        Ok(new)
    }

    /// A new constant register or, once they have run out, a temporary.
    fn constant(&mut self, value: Value) -> Result<Operand> {
        let Some(reg) = CONSTANTS.clone().nth(self.code.constants.len()) else {
            let loaded = self.temporary(value.ty())?;
            self.control(Control::Literal(loaded, value));
            return Ok(loaded);
        };
        let constant = Operand { reg, ty: value.ty() };
        self.code.constants.push((constant, value));
        Ok(constant)
    }

    /// The constant register with `n` in it, unless they have run out.
    pub(super) fn int_register(&mut self, n: i32) -> Option<Reg> {
        (self.code.constants.len() < CONSTANTS.len())
            .then(|| self.int(n).ok())?
            .map(|constant| constant.reg)
    }

    /// The value of `reg`, if it is an integer constant.
    pub(super) fn known_int(&self, reg: Reg) -> Option<i32> {
        match self.code.constants.get(usize::from(reg.checked_sub(CONSTANTS.start)?))? {
            &(_, Value::Int(n)) => Some(n),
            _ => None,
        }
    }
}
