//! What a program can be seen to need of AMOS's buffers before it runs.

use amos_syntax::ast::{Call, Expr, Variable};
use amos_syntax::{Name, TestError, Type};

use super::Compiler;
use super::outline::Outline;
use crate::code::{Audit, Budget, Control, Home, ScopeId, Symbol, budget};
use crate::error_code::ErrorCode;
use crate::problem::Fault;

/// The buffer in which Test keeps the names of the main program's variables and of one procedure's.
const NAME_BUFFER: usize = 4096;
/// For each name there, besides its letters.
const NAME_ENTRY: usize = 6;
/// For the end of each scope's names.
const NAME_END: usize = 2;

/// Follows it if it is `Set Buffer` or `Set Stack`.
pub(super) fn obey_setting(budget: &mut Budget, call: &Call) {
    if let [(_, Expr::Int(n))] = call.arguments[..] {
        match (call.term.keyword.name, usize::from(n as u16)) {
            ("Set Buffer", kilobytes) => budget.kilobytes = kilobytes,
            ("Set Stack", depth) => budget.depth = depth.max(budget::LEAST_DEPTH),
            _ => {}
        }
    }
}

/// Before any setting.
pub(super) fn budget(outline: &Outline) -> Budget {
    let scopes = [&outline.main].into_iter().chain(outline.of_procedures());
    let labels = scopes.flat_map(|scope| &scope.labels).map(|(_, name)| name);
    let names = labels.chain(outline.procedures.iter().map(|procedure| &procedure.heading.name));
    Budget {
        kilobytes: budget::DEFAULT_KILOBYTES,
        depth: budget::DEFAULT_DEPTH,
        labels: names.map(|name| budget::LABEL + letters(name)).sum(),
        foreseen: 0,
    }
}

fn letters(name: &Name) -> usize {
    name.word.chars().count().next_multiple_of(2)
}

pub(super) fn variable_bytes(symbols: &[Symbol], is_double: bool) -> usize {
    let is_wide = |it: &&Symbol| it.name.ty == Type::Float && !matches!(it.home, Home::Array(..));
    let wide = if is_double { symbols.iter().filter(is_wide).count() } else { 0 };
    symbols.len() * budget::VARIABLE + wide * budget::DOUBLE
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

    /// Those of a `Dim` that have plain numbers for bounds, unless a test stands around it.
    pub(super) fn note_sure_arrays(&mut self, arrays: &[Variable]) {
        if self.mode.is_strict && !self.blocks.is_in_test() {
            let (scope, is_double) =
                (self.out.code.scopes.len() as ScopeId, self.out.code.double_precision);
            let sure = |it: &Variable| Some((scope, it.position.clone(), size(it, is_double)?));
            self.sure_arrays.extend(arrays.iter().filter_map(sure));
        }
    }

    /// Once all is compiled: notes the least that the program needs, and where that is too much.
    pub(super) fn foresee(&mut self) {
        let code = &mut self.out.code;
        let Some(budget) = &mut code.budget else {
            return;
        };
        let at_start = budget::BUFFER_OVERHEAD + budget.labels + code.scopes[0].variable_bytes;
        let (mut overflow, mut in_main) = (None, at_start);
        let mut arrays = std::mem::take(&mut self.sure_arrays).into_iter().peekable();
        for (id, scope) in (0..).zip(&code.scopes) {
            let is_main = scope.name.is_none();
            let mut needed =
                in_main + if is_main { 0 } else { budget::CALL + scope.variable_bytes };
            while let Some((_, position, bytes)) = arrays.next_if(|it| it.0 == id) {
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
            self.remarks.push(Fault { hint, ..Fault::new(position, error) });
        }
        self.check_names();
    }

    fn check_names(&mut self) {
        let bytes = |symbols: &[Symbol]| -> usize {
            NAME_END + symbols.iter().map(|it| NAME_ENTRY + letters(&it.name)).sum::<usize>()
        };
        let [main, procedures @ ..] = &self.out.code.scopes[..] else {
            return;
        };
        let of_main = bytes(&main.symbols);
        // In strict code, a procedure's first operation is its audit.
        let lines = procedures.iter().map(|scope| self.out.code.position_at(scope.entry).line);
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
