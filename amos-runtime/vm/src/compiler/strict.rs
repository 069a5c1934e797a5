//! What a program can be seen to need of AMOS's buffers before it runs.

use amos_syntax::ast::{self, Expr, Position, Statement, Tree, Variable};
use amos_syntax::{Name, TestError, Type};

use super::Compiler;
use crate::code::{Audit, Budget, Control, Home, Symbol, budget};
use crate::error_code::ErrorCode;
use crate::problem::Fault;

/// The buffer in which Test keeps the names of the main program's variables and of one procedure's.
const NAME_BUFFER: usize = 4096;
/// For each name there, besides its letters.
const NAME_ENTRY: usize = 6;
/// For the end of each scope's names.
const NAME_END: usize = 2;

/// Follows any `Set Buffer` and `Set Stack` of the main program, or of a typed line.
pub(super) fn obey_settings(budget: &mut Budget, scope: &ast::Scope) {
    for (_, statement) in &scope.statements {
        if let Statement::Instruction(call) = statement
            && let [(_, Expr::Int(n))] = call.arguments[..]
        {
            match (call.term.keyword.name, usize::from(n as u16)) {
                ("Set Buffer", kilobytes) => budget.kilobytes = kilobytes,
                ("Set Stack", depth) => budget.depth = depth.max(budget::LEAST_DEPTH),
                _ => {}
            }
        }
    }
}

pub(super) fn budget(tree: &Tree) -> Budget {
    let scopes = [&tree.main].into_iter().chain(tree.procedures.iter().map(|it| &it.body));
    let labels = scopes.flat_map(|scope| &scope.statements).filter_map(|(_, it)| match it {
        Statement::Label(name) => Some(name),
        _ => None,
    });
    let names = labels.chain(tree.procedures.iter().map(|procedure| &procedure.name));
    let mut budget = Budget {
        kilobytes: budget::DEFAULT_KILOBYTES,
        depth: budget::DEFAULT_DEPTH,
        labels: names.map(|name| budget::LABEL + letters(name)).sum(),
        foreseen: 0,
    };
    obey_settings(&mut budget, &tree.main);
    budget
}

fn letters(name: &Name) -> usize {
    name.word.chars().count().next_multiple_of(2)
}

pub(super) fn variable_bytes(symbols: &[Symbol], is_double: bool) -> usize {
    let is_wide = |it: &&Symbol| it.name.ty == Type::Float && !matches!(it.home, Home::Array(..));
    let wide = if is_double { symbols.iter().filter(is_wide).count() } else { 0 };
    symbols.len() * budget::VARIABLE + wide * budget::DOUBLE
}

/// The arrays of a scope that have plain numbers for bounds, and that no test stands around.
fn sure_arrays(scope: &ast::Scope, is_double: bool) -> Vec<(&Position, usize)> {
    let (mut arrays, mut tests, mut line_of_then) = (Vec::new(), 0, None);
    for (position, statement) in &scope.statements {
        match statement {
            Statement::If { then: true, .. } => line_of_then = Some(position.line),
            Statement::If { .. } => tests += 1,
            Statement::EndIf => tests -= 1,
            Statement::Dim(all) if tests == 0 && line_of_then != Some(position.line) => {
                arrays
                    .extend(all.iter().filter_map(|it| Some((&it.position, size(it, is_double)?))));
            }
            _ => {}
        }
    }
    arrays
}

fn size(Variable { name, indices, .. }: &Variable, is_double: bool) -> Option<usize> {
    let sizes = indices.iter().map(|bound| match *bound {
        Expr::Int(bound) => Some(usize::from(u16::try_from(bound).ok()?) + 1),
        _ => None,
    });
    let wider = if is_double && name.ty == Type::Float { budget::DOUBLE } else { 0 };
    let bytes =
        budget::array_bytes(sizes.collect::<Option<Vec<_>>>()?.into_iter(), budget::CELL + wider);
    // So that sums cannot overflow. No Amiga has as much.
    Some(bytes.min(1 << 24))
}

impl Compiler<'_> {
    pub(super) fn audit(&mut self, audit: Audit) {
        if self.mode.is_strict {
            self.out.free_control(Control::Audit(audit));
        }
    }

    /// Once all is compiled: notes the least that the program needs, and where that is too much.
    pub(super) fn foresee(&mut self, tree: &Tree) {
        let code = &mut self.out.code;
        let Some(budget) = &mut code.budget else {
            return;
        };
        let at_start = budget::BUFFER_OVERHEAD + budget.labels + code.scopes[0].variable_bytes;
        let (mut overflow, mut in_main) = (None, at_start);
        let bodies = [&tree.main].into_iter().chain(tree.procedures.iter().map(|it| &it.body));
        for (body, scope) in bodies.zip(&code.scopes) {
            let is_main = scope.name.is_none();
            let mut needed =
                in_main + if is_main { 0 } else { budget::CALL + scope.variable_bytes };
            for (position, bytes) in sure_arrays(body, code.double_precision) {
                needed = needed.saturating_add(bytes);
                // Nothing says that a procedure is ever called.
                if needed > budget.buffer() && is_main {
                    overflow.get_or_insert(position);
                }
            }
            in_main = if is_main { needed } else { in_main };
            budget.foreseen = budget.foreseen.max(needed);
        }
        let hint = Some(budget.advice_on_buffer(0));
        if at_start > budget.buffer() {
            let error = TestError::Structure("Variable buffer too small");
            self.errors.push(Fault { hint, ..Fault::of_line(0, error) });
        } else if let Some(position) = overflow {
            let error = ErrorCode::OUT_OF_VARIABLE_SPACE
                .with(format_args!("the variables and arrays take {in_main} bytes"));
            self.remarks.push(Fault { hint, ..Fault::new(position.clone(), error) });
        }
        self.check_names(tree);
    }

    fn check_names(&mut self, tree: &Tree) {
        let bytes = |symbols: &[Symbol]| -> usize {
            NAME_END + symbols.iter().map(|it| NAME_ENTRY + letters(&it.name)).sum::<usize>()
        };
        let [main, procedures @ ..] = &self.out.code.scopes[..] else {
            return;
        };
        let of_main = bytes(&main.symbols);
        let lines = tree.procedures.iter().map(|procedure| procedure.position.line);
        let of_procedures = procedures.iter().map(|scope| of_main + bytes(&scope.symbols));
        let mut all = [(0, of_main)].into_iter().chain(lines.zip(of_procedures));
        if let Some((line, needed)) = all.find(|&(_, needed)| needed > NAME_BUFFER) {
            let hint = Some(format!(
                "the names take {needed} of {NAME_BUFFER} bytes; shorten them, or make some local"
            ));
            let error = TestError::Structure("Variable name buffer too small");
            self.errors.push(Fault { hint, ..Fault::of_line(line, error) });
        }
    }
}
