//! Finds jumps into the middle of a loop. Like AMOS's Test, it only compares depths.

use std::collections::HashMap;
use std::slice;

use amos_syntax::ast::{Expr, Position, Scope, Statement, Transfer};
use amos_syntax::{Action, Intrinsic};

/// The statements that have a `Goto` to a label inside more loops than they are.
pub(super) fn jumps(scope: &Scope) -> impl Iterator<Item = &Position> {
    use Statement::{Do, For, Label, Loop, Next, Repeat, Until, Wend, While};
    let (mut depth, mut label_depths, mut jumps) = (0, HashMap::new(), Vec::new());
    for (position, statement) in &scope.statements {
        match statement {
            For(_) | While(_) | Repeat | Do => depth += 1,
            Next(_) | Wend | Until(_) | Loop => depth -= 1,
            Label(name) => _ = label_depths.insert(name, depth),
            _ => {
                let names = targets(statement).iter().filter_map(Expr::as_name);
                jumps.extend(names.map(|name| (position, name, depth)));
            }
        }
    }
    jumps.retain(|(_, name, depth)| label_depths.get(name) > Some(depth));
    jumps.into_iter().map(|(position, ..)| position)
}

fn targets(statement: &Statement) -> &[Expr] {
    match statement {
        Statement::Goto(label) => slice::from_ref(label),
        Statement::On(_, branch) if branch.transfer == Transfer::Goto => &branch.targets,
        Statement::Instruction(call) => match (call.form.action, &call.arguments[..]) {
            (Action::Intrinsic(Intrinsic::Goto), [(_, label)]) => slice::from_ref(label),
            _ => &[],
        },
        _ => &[],
    }
}
