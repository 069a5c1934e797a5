//! The last step: fills in what was not known when an operation was made, and fuses pairs.

use crate::code::{Code, Op, Parameters, Scope};

/// For the operations from `first` on.
pub(super) fn link(code: &mut Code, first: usize) {
    for pc in first..code.ops.len() {
        let mut op = code.ops[pc];
        if let Some((to, cost)) = op.destination_mut() {
            let label = code.labels[*to as usize];
            (*to, *cost) = (label.pc, *cost - label.uncharged);
        }
        code.ops[pc] = match op {
            Op::Call { scope, cost } => {
                direct_call(&code.scopes[scope as usize], cost).unwrap_or(op)
            }
            Op::Leave { result, scope, cost } => {
                let Scope { numbers, texts, arrays, .. } = code.scopes[scope as usize];
                if arrays.count == 0 { Op::LeavePlain { result, numbers, texts, cost } } else { op }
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
fn direct_call(scope: &Scope, cost: i32) -> Option<Op> {
    let &Scope { numbers, texts, arrays, number_parameters, text_parameters, entry: to, .. } =
        scope;
    Some(match (arrays.count, texts.count) {
        (1.., _) => return None,
        (_, 0) => Op::CallPlain { parameters: number_parameters, numbers, to, cost },
        _ => Op::CallWithTexts {
            texts: texts.count.try_into().ok()?,
            numbers: numbers.count.try_into().ok()?,
            parameters: Parameters::new(number_parameters, text_parameters)?,
            first_text: texts.first,
            first_number: numbers.first,
            to,
            cost,
        },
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
