//! The last step: fills in what was not known when an operation was made, and fuses pairs.

use crate::code::{Code, Op};

/// For the operations from `first` on.
pub(super) fn link(code: &mut Code, first: usize) {
    for pc in first..code.ops.len() {
        let mut op = code.ops[pc];
        if let Some((to, cost)) = op.jump_mut() {
            let label = code.labels[*to as usize];
            (*to, *cost) = (label.pc, *cost - label.uncharged);
        }
        code.ops[pc] = match op {
            Op::Call { scope, cost } => {
                let scope = &code.scopes[scope as usize];
                let (numbers, parameters, to) =
                    (scope.numbers, scope.number_parameters, scope.entry);
                let is_plain = scope.texts.count == 0 && scope.arrays.count == 0;
                if is_plain { Op::CallPlain { parameters, numbers, to, cost } } else { op }
            }
            Op::Leave { result, cost, .. } => {
                Op::Leave { result, numbers: code.scope_at(pc as u32).numbers, cost }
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

/// An operation that does the work of both and skips the second, which stays for jumps to it.
fn fused(first: Op, second: Op) -> Option<Op> {
    match (first, second) {
        (Op::Flatten { dimension, d: flat, array, a, b }, Op::Load { d, array: loaded, index })
            if (loaded, index) == (array, flat) =>
        {
            Some(Op::FlattenLoad { dimension, index, array, a, b, d })
        }
        _ => None,
    }
}
