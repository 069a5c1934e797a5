//! Finds what a program may still do, by following every jump from where it stands.

use amos_syntax::Routine;
use amos_syntax::ast::Transfer;

use super::Vm;
use super::word::Word;
use crate::code::{Callee, Code, Control, Datum, Jump, Op, Resume, Service, Target};

/// Whether all the keywords that it may yet reach are `allowed`, and it will neither poke memory
/// nor call machine code. In any doubt, `false`.
pub(super) fn keeps_to<W: Word>(
    vm: &Vm<W>,
    code: &Code,
    allowed: &dyn Fn(Routine) -> bool,
) -> bool {
    vm.reading.is_none() && explore(vm, code, allowed).is_some()
}

fn explore<W: Word>(vm: &Vm<W>, code: &Code, allowed: &dyn Fn(Routine) -> bool) -> Option<()> {
    // A statement that an event interrupts starts again.
    let mut queue = vec![vm.pc, code.statement_start(vm.pc)];
    queue.extend(vm.calls_under_way().map(|(return_to, _)| return_to));
    queue.extend(code.data.iter().filter_map(|datum| match *datum {
        Datum::Code(label) => Some(code.labels[label as usize].pc),
        _ => None,
    }));
    for control in &code.controls {
        let handlers = match control {
            Control::Handle(_, jumps, _) => &jumps[..],
            Control::OnError(jump) => jump.as_slice(),
            _ => continue,
        };
        for &handler in handlers {
            queue.push(destination(handler, code)?);
        }
    }
    let mut is_seen = vec![false; code.ops.len()];
    while let Some(pc) = queue.pop() {
        if !std::mem::replace(is_seen.get_mut(pc as usize)?, true) {
            follow(pc, code, allowed, &mut queue)?;
        }
    }
    Some(())
}

/// Adds where the operation at `pc` may lead. A call is taken to return, so a return leads nowhere.
fn follow(
    pc: u32,
    code: &Code,
    allowed: &dyn Fn(Routine) -> bool,
    queue: &mut Vec<u32>,
) -> Option<()> {
    let mut op = code.ops[pc as usize];
    queue.extend(op.destination_mut().map(|(to, _)| *to));
    let mut goes_on = !matches!(
        op,
        Op::Jump { .. } | Op::Return { .. } | Op::Leave { .. } | Op::LeavePlain { .. }
    );
    match op {
        Op::Poke { .. } => return None,
        Op::Sentinel => goes_on = false,
        Op::Switch { count, .. } => queue.extend(pc + 1..=pc + 1 + count),
        Op::Call { scope, .. } => queue.push(code.scopes[scope as usize].entry),
        Op::Native { index, .. } => {
            match code.callees[usize::from(code.calls[index as usize].callee)] {
                Callee::Keyword(routine) => allowed(routine).then_some(())?,
                Callee::Service(Service::CallCode | Service::ProcedureInCode) => return None,
                Callee::Service(_) => {}
            }
        }
        Op::Control { index, .. } => match code.controls[index as usize] {
            Control::Go(jump) => {
                queue.push(destination(jump, code)?);
                goes_on = jump.transfer != Transfer::Goto;
            }
            Control::Resume(Resume::At(Target::Label(label))) => {
                queue.push(code.labels[label as usize].pc);
            }
            Control::Resume(_) => return None,
            Control::End | Control::Deliver(_) => goes_on = false,
            _ => {}
        },
        _ => {}
    }
    queue.extend(goes_on.then_some(pc + 1));
    let statement = code.statement_at(pc);
    if code.statements.is_trapped(statement) {
        queue.push(code.statements.pc(statement + 1)?);
    }
    Some(())
}

fn destination(jump: Jump, code: &Code) -> Option<u32> {
    match jump.target {
        Target::Label(label) => Some(code.labels[label as usize].pc),
        Target::Procedure(scope) => Some(code.scopes[scope as usize].entry),
        Target::Computed(_) => None,
    }
}
