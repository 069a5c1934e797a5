//! Runs what the user types, in a scope of the program.

use std::mem;

use amos_vm::code::ScopeId;
use amos_vm::{Addition, Purpose, Typed, Value};

use super::Machine;
use crate::diagnostic::Diagnostic;
use crate::runtime::Runtime;

impl Machine {
    /// The main program or the procedure that `frame` is a call of.
    pub(in crate::debug) fn scope_of(&self, frame: usize) -> ScopeId {
        match frame.checked_sub(1) {
            None => self.process().place().2,
            Some(outer) => self.process().callers().get(outer).map_or(0, |caller| caller.scope),
        }
    }

    /// Has [`advance`](Self::advance) run these lines. They print on the screen only once the
    /// program has no more use for it.
    pub(in crate::debug) fn begin_line(
        &mut self,
        lines: &str,
        frame: usize,
    ) -> Result<(), Diagnostic> {
        let has_screen = self.is_over && self.runtime.world.amos.screens.current().is_ok();
        let purpose = if has_screen { Purpose::Run } else { Purpose::RunAside };
        self.known.clear();
        let entry = self.compile(lines, self.scope_of(frame), purpose)?;
        let holds_events = !self.is_over;
        self.process_mut().begin_line(entry, frame, holds_events);
        self.waits = Some(mem::take(&mut self.runtime.world.amos.waits));
        Ok(())
    }

    /// However far the typed line has come.
    pub(in crate::debug) fn end_line(&mut self) {
        if let Some(waits) = self.waits.take() {
            self.runtime.world.amos.waits = waits;
            self.process_mut().end_line();
            self.now.halts += 1;
        }
    }

    /// Runs a `Print` that changes nothing, at the console alone.
    pub(in crate::debug) fn look(&mut self, line: &str, frame: usize) -> Result<(), Diagnostic> {
        let entry = self.compile(line, self.scope_of(frame), Purpose::RunAside)?;
        self.glance(entry, frame).map(drop)
    }

    /// Compiles an expression of the variables that `scope` has.
    pub(in crate::debug) fn prepare(
        &mut self,
        expression: &str,
        scope: ScopeId,
    ) -> Result<Addition, Diagnostic> {
        let key = (scope, expression.to_owned());
        if let Some(&entry) = self.known.get(&key) {
            return Ok(entry);
        }
        let entry = self.compile(&format!("Print {expression}"), scope, Purpose::Evaluate)?;
        self.known.insert(key, entry);
        Ok(entry)
    }

    pub(in crate::debug) fn evaluate(
        &mut self,
        expression: &str,
        scope: ScopeId,
    ) -> Result<Value, Diagnostic> {
        let entry = self.prepare(expression, scope)?;
        Ok(self.glance(entry, 0)?.unwrap_or(Value::Int(0)))
    }

    fn glance(&mut self, entry: Addition, frame: usize) -> Result<Option<Value>, Diagnostic> {
        let Runtime { world, loaded, .. } = &mut self.runtime;
        loaded.scheduler.process.glance(world, entry, frame).map_err(|stop| {
            let fault = loaded.explain(stop);
            loaded.scheduler.process.end_line();
            fault
        })
    }

    fn compile(
        &mut self,
        lines: &str,
        scope: ScopeId,
        purpose: Purpose,
    ) -> Result<Addition, Diagnostic> {
        let loaded = &mut self.runtime.loaded;
        let text = loaded.whole.read_typed(lines)?;
        let (first_line, vocabulary) =
            (loaded.whole.append(text.clone()), &text.dialect.vocabulary);
        let typed = Typed { lines: text.lines(), first_line, vocabulary, scope, purpose };
        let entry = loaded.scheduler.process.add(&mut loaded.names, &typed);
        entry.map_err(|fault| loaded.whole.advised(*fault))
    }
}
