//! The last step: fills in what was not known when an operation was made, and fuses pairs.

use std::collections::HashSet;

use crate::code::{Code, Op, Parameters, Scope};

/// For the operations from `first` on.
pub(super) fn link(code: &mut Code, first: usize) {
    let self_call = |pc: usize| match code.ops[pc] {
        Op::Call { scope, .. } => (code.scope_id_at(pc as u32) == scope).then_some(scope),
        _ => None,
    };
    let recursive = HashSet::<_>::from_iter((first..code.ops.len()).filter_map(self_call));
    for pc in first..code.ops.len() {
        let mut op = code.ops[pc];
        if let Some((to, cost)) = op.destination_mut() {
            let label = code.labels[*to as usize];
            (*to, *cost) = (label.pc, *cost - label.uncharged);
        }
        code.ops[pc] = match op {
            Op::Call { scope, cost } => {
                let is_recursive = recursive.contains(&scope);
                direct_call(&code.scopes[scope as usize], is_recursive, cost).unwrap_or(op)
            }
            Op::Leave { result, scope, cost } => {
                let Scope { numbers, texts, arrays, .. } = code.scopes[scope as usize];
                let is_recursive = recursive.contains(&scope);
                if arrays.count == 0 {
                    Op::LeavePlain { is_recursive, result, numbers, texts, cost }
                } else {
                    op
                }
            }
            Op::Read { d, .. } => {
                let items = &code.scope_at(pc as u32).data;
                Op::Read { d, first: items.start, end: items.end }
            }
            _ => op,
        };
    }
    for pc in first + 1..code.ops.len() {
        code.ops[pc - 1] = fused(code.ops[pc - 1], code.ops[pc]).unwrap_or(code.ops[pc - 1]);
    }
    code.ops.push(Op::Sentinel);
}

/// A call that says all that there is to save, if an operation has room for that.
fn direct_call(scope: &Scope, is_recursive: bool, cost: i32) -> Option<Op> {
    let &Scope { numbers, texts, arrays, number_parameters, text_parameters, entry: to, .. } =
        scope;
    if arrays.count > 0 {
        return None;
    }
    if texts.count == 0 {
        return Some(Op::CallPlain { parameters: number_parameters, numbers, to, cost });
    }
    let (first_text, first_number) = (texts.first, numbers.first);
    let (texts, numbers) = (texts.count.try_into().ok()?, numbers.count.try_into().ok()?);
    let parameters = Parameters::new(number_parameters, text_parameters)?;
    Some(if is_recursive {
        Op::RecurseWithTexts { texts, numbers, parameters, first_text, first_number, to, cost }
    } else {
        Op::CallWithTexts { texts, numbers, parameters, first_text, first_number, to, cost }
    })
}

/// An operation that does the work of both and skips the second, which stays for jumps to it.
fn fused(first: Op, second: Op) -> Option<Op> {
    match (first, second) {
        (
            Op::Flatten { dimension: 1, d: flat, array, a, b },
            Op::Load { d, array: loaded, index },
        ) if (loaded, index) == (array, flat) => Some(Op::FlattenLoad { index, array, a, b, d }),
        _ => None,
    }
}
