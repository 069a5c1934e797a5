//! A place that the program may reach, and what is known of its variables there.

use std::collections::BTreeMap;
use std::ops::Range;

use amos_syntax::Type;

use crate::code::{ArrayId, Operand, Reg};
use crate::process::Vm;
use crate::process::word::Word;
use crate::value::Value;

/// Each step copies the calls, so deeper ones are left alone.
const MOST_CALLS: usize = 32;

/// A procedure call or a subroutine that is under way.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub(super) return_to: u32,
    /// For a subroutine, the loop registers that it restores.
    pub(super) gosub: Option<Range<usize>>,
    /// Whether it stands for a call that `Every` may make.
    pub(super) is_interrupt: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub(super) pc: u32,
    pub(super) calls: Vec<Call>,
}

impl Node {
    pub(super) fn present<W: Word>(vm: &Vm<W>) -> Option<Self> {
        let calls = vm.calls_under_way().map(|(return_to, loops)| Call {
            return_to,
            gosub: loops.map(|loops| loops.range()),
            is_interrupt: false,
        });
        let calls: Vec<_> = calls.take(MOST_CALLS + 1).collect();
        (calls.len() <= MOST_CALLS).then_some(Self { pc: vm.pc, calls })
    }

    pub(super) fn at(&self, pc: u32) -> Self {
        Self { pc, calls: self.calls.clone() }
    }

    /// `None` for a recursion, whose paths are too many to follow.
    pub(super) fn entering(&self, pc: u32, call: Call) -> Option<Self> {
        // A call by `Every` may return to the same place as the one that it interrupts.
        if self.calls.iter().filter(|outer| outer.return_to == call.return_to).count() > 1 {
            return None;
        }
        let mut node = self.at(pc);
        node.calls.push(call);
        (node.calls.len() <= MOST_CALLS).then_some(node)
    }
}

/// A register of one of the three files, or a cell of a numeric array.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Word(Reg),
    Text(Reg),
    Any(Reg),
    /// Known only once the loop has stored in it.
    Cell(ArrayId, i32),
}

impl From<Operand> for Slot {
    fn from(Operand { reg, ty }: Operand) -> Self {
        match ty {
            Type::Int | Type::Float => Self::Word(reg),
            Type::Text => Self::Text(reg),
            Type::Any => Self::Any(reg),
        }
    }
}

#[derive(Clone)]
pub(super) struct State {
    /// The registers that have been written, with `None` for an unknown value. The others are
    /// as the VM has them.
    written: BTreeMap<Slot, Option<Value>>,
    /// Whether `Every` may make its call.
    pub(super) allows_every: bool,
}

impl State {
    pub(super) fn new(allows_every: bool) -> Self {
        Self { written: BTreeMap::new(), allows_every }
    }

    pub(super) fn get<W: Word>(&self, slot: Slot, vm: &Vm<W>) -> Option<Value> {
        self.written.get(&slot).cloned().unwrap_or_else(|| {
            Some(vm.value(match slot {
                Slot::Word(reg) => Operand { reg, ty: Type::Int },
                Slot::Text(reg) => Operand { reg, ty: Type::Text },
                Slot::Any(reg) => Operand { reg, ty: Type::Any },
                Slot::Cell(..) => return None,
            }))
        })
    }

    pub(super) fn set(&mut self, slot: Slot, value: Option<Value>) {
        self.written.insert(slot, value);
    }

    pub(super) fn set_int(&mut self, reg: Reg, value: Option<i32>) {
        self.set(Slot::Word(reg), value.map(Value::Int));
    }

    pub(super) fn forget_cells(&mut self, of: Range<usize>) {
        self.written
            .retain(|slot, _| !matches!(*slot, Slot::Cell(array, _) if of.contains(&array.into())));
    }

    /// Converts `value` as an assignment does.
    pub(super) fn assign(&mut self, to: Operand, value: Option<Value>) {
        match to.ty {
            Type::Int => self.set_int(to.reg, value.map(|value| value.to_int())),
            Type::Float => self.set_int(to.reg, None),
            _ => self.set(to.into(), value.filter(|value| value.ty() != Type::Float)),
        }
    }

    /// Forgets whatever is otherwise in `other`. Says whether there was any such thing.
    pub(super) fn join<W: Word>(&mut self, other: &Self, vm: &Vm<W>) -> bool {
        let slots = self.written.keys().chain(other.written.keys()).copied();
        let differs = |&slot: &Slot| {
            self.get(slot, vm).is_some_and(|known| other.get(slot, vm) != Some(known))
        };
        let forgotten: Vec<_> = slots.filter(differs).collect();
        let has_grown = !forgotten.is_empty() || other.allows_every && !self.allows_every;
        self.written.extend(forgotten.into_iter().map(|slot| (slot, None)));
        self.allows_every |= other.allows_every;
        has_grown
    }
}
