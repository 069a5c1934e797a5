//! Turns the VM's positions and faults into the user's files and lines.

use amos_syntax::ast::Position;
use amos_syntax::{Kind, Line, Name, Token};
use amos_vm::{Caller, Fault, Problem, Value};

use crate::diagnostic::{Call, Diagnostic, Source};

/// Of a longer chain of calls, so many are shown from its inner end, and so many from its outer.
const CALLS_SHOWN: [usize; 2] = [12, 4];
const VALUES_SHOWN: usize = 10;

/// Lines that were compiled together.
pub(crate) trait Listing {
    fn source(&self, position: &Position) -> Source;

    /// The line with this index, or an empty one.
    fn line(&self, index: usize) -> Line<'_>;

    fn diagnostic(&self, mut fault: Fault) -> Diagnostic {
        let (source, calls) = (self.source(&fault.position), self.chain(&fault.calls));
        fault.values.truncate(VALUES_SHOWN);
        let mut diagnostic = Diagnostic::of(fault, source);
        diagnostic.context.calls = calls;
        diagnostic
    }

    /// For the fault of a program whose variables can still be read.
    fn diagnostic_with(
        &self,
        mut fault: Fault,
        value_of: impl Fn(&Name) -> Option<Value>,
    ) -> Diagnostic {
        if fault.values.is_empty() && matches!(fault.problem, Problem::Run { .. }) {
            let mut tokens = self.line(fault.position.line).tokens().peekable();
            while let Some(Token { kind, columns }) = tokens.next() {
                let is_array = tokens.peek().is_some_and(|next| next.kind.is("("));
                if let Kind::Name(name) = kind
                    && fault.position.columns.contains(&columns.start)
                    && fault.values.len() < VALUES_SHOWN
                    && !is_array
                {
                    let shown = value_of(name).map(|value| format!("{name}={value}"));
                    fault.values.extend(shown.filter(|shown| !fault.values.contains(shown)));
                }
            }
        }
        self.diagnostic(fault)
    }

    /// `callers`, with recursion folded and the middle of a long chain left out.
    fn chain(&self, callers: &[Caller]) -> Vec<Call> {
        let mut runs = Vec::from_iter(callers.chunk_by(|a, b| a == b));
        let [inner, outer] = CALLS_SHOWN;
        let middle =
            inner.min(runs.len())..runs.len().saturating_sub(outer).max(inner.min(runs.len()));
        let omitted = runs.drain(middle).map(<[_]>::len).sum();
        let call = |(index, run): (usize, &[Caller])| Call {
            procedure: run[0].procedure.as_ref().map(Name::to_string),
            from: self.source(&run[0].position),
            is_interrupt: run[0].is_interrupt,
            times: run.len(),
            then_omitted: if index + 1 == inner { omitted } else { 0 },
        };
        runs.into_iter().enumerate().map(call).collect()
    }
}
