//! Compiles the main program and then each procedure, while the parser reads them.

use std::mem;

use amos_syntax::ast::{Heading, Position, Statement};
use amos_syntax::{Findings, Line, MAX_PROBLEMS, Name, Pass, Reader, TestError};

use super::loop_entries::LoopEntries;
use super::outline::{Declarations, Outline, Procedure};
use super::sites::Sites;
use super::{Compiler, Result, strict, variables};
use crate::code::{Audit, Control, LabelId, Scope, ScopeId};
use crate::problem::Fault;

impl<'a> Compiler<'a> {
    /// Gives what the parser has found, and whether it has read to the end.
    pub(super) fn program(
        &mut self,
        lines: impl Iterator<Item = Line<'a>> + Clone,
    ) -> (Findings, bool) {
        let mut outline = Outline::of(0, lines.clone(), self.vocabulary);
        self.out.code.sees_sharing = self.mode.is_traced || self.mode.is_strict;
        self.out.code.budget = self.mode.is_strict.then(|| strict::budget(&outline));
        self.declare_procedures(1, &outline.procedures);
        self.begin_scope(None);
        self.attempt(|compiler| compiler.enter_main(&outline));
        self.declare(mem::take(&mut outline.main));
        let mut findings = amos_syntax::read(Pass::Main, 0, lines.clone(), self.vocabulary, self);
        self.end_scope();
        let more = self.define_procedures(0, lines, outline);
        findings.errors.extend(more.errors);
        findings.misplaced.extend(more.misplaced);
        // A procedure may be the first to dimension an array of the main program.
        self.publish(0);
        self.variables.end_program();
        self.foresee();
        let is_whole = findings.errors.len() < MAX_PROBLEMS;
        (findings, is_whole)
    }

    /// They will be the scopes from `first` on. A typed one may replace an older one.
    pub(super) fn declare_procedures(&mut self, first: ScopeId, procedures: &[Procedure]) {
        self.out.code.procedures.reserve(procedures.len());
        self.procedures.reserve(procedures.len());
        for (id, Procedure { heading, .. }) in (first..).zip(procedures) {
            let Heading { position, name, parameters } = heading;
            self.out.code.procedures.insert(name.word.clone(), id);
            let older = self.procedures.insert(name.clone(), (id, parameters.clone()));
            if older.is_some_and(|(older, _)| older >= first) {
                let error = TestError::LabelDefinedTwice(name.to_string());
                self.error(Fault::new(position.clone(), error));
            }
        }
    }

    /// The first of `lines` has the index `first`.
    pub(super) fn define_procedures(
        &mut self,
        first: usize,
        lines: impl Iterator<Item = Line<'a>>,
        outline: Outline,
    ) -> Findings {
        if outline.procedures.is_empty() && outline.open.is_none() {
            return Findings::default();
        }
        self.out.code.scopes.reserve(outline.procedures.len());
        self.coming = outline.procedures.into_iter();
        amos_syntax::read(Pass::Procedures, first, lines, self.vocabulary, self)
    }

    fn begin_scope(&mut self, heading: Option<Heading>) {
        self.variables.begin_scope(heading.is_some());
        self.heading = heading;
        self.scope_start = (self.out.here(), self.out.code.data.len() as u32);
        self.begin_region(self.out.code.scopes.len() as ScopeId);
    }

    fn end_scope(&mut self) {
        self.end_region(Control::End);
        let (id, (entry, first_datum)) = (self.out.code.scopes.len() as ScopeId, self.scope_start);
        let data = first_datum..self.out.code.data.len() as u32;
        let (name, labels) = (self.heading.take().map(|it| it.name), mem::take(&mut self.labels));
        self.out.code.scopes.push(Scope { name, entry, data, labels, ..self.variables.spans() });
        self.publish(id);
        let own = (mem::take(&mut self.variables.own), mem::take(&mut self.functions));
        self.kept.extend(self.mode.is_traced.then_some(own));
    }

    /// What follows is a part of the scope `id`.
    pub(super) fn begin_region(&mut self, id: ScopeId) {
        self.out.code.regions.push((self.out.here(), id));
        self.is_in_region = true;
        self.begin_statement(false);
    }

    pub(super) fn declare(&mut self, declarations: Declarations) {
        let Declarations { labels, arrays, functions, loop_bounds, .. } = declarations;
        self.attempt(|compiler| compiler.reserve_loop_registers(loop_bounds));
        self.loop_entries = LoopEntries::new(self.out.code.labels.len() as LabelId);
        self.labels.reserve(labels.len());
        for (position, name) in labels {
            self.position = position;
            self.attempt(|compiler| compiler.declare_label(&name));
        }
        for (position, function) in functions {
            self.position = position;
            self.attempt(|compiler| compiler.declare_function(function));
        }
        for (position, name, dimensions) in arrays {
            self.position = position;
            self.attempt(|compiler| compiler.declare_array(name, dimensions));
        }
    }

    fn declare_label(&mut self, name: &Name) -> Result {
        match self.labels.insert(name.word.clone(), self.out.label()) {
            Some(_) => Err(TestError::LabelDefinedTwice(name.to_string())),
            None => Ok(()),
        }
    }

    pub(super) fn end_region(&mut self, end: Control) {
        self.end_line();
        self.end_blocks();
        for jump in mem::take(&mut self.loop_entries).faulty() {
            let error = TestError::Structure("No jumps allowed into the middle of a loop!");
            self.add_remark(Fault::new(jump, error));
        }
        self.begin_statement(false);
        self.out.control(end);
        for (position, label, expression) in mem::take(&mut self.data_code) {
            self.position = position;
            self.attempt(|compiler| compiler.datum_code(label, &expression));
        }
        self.fresh_labels.clear();
        self.is_in_region = false;
    }

    /// Brings the code's list of the variables of a scope up to date. It is the main program, or
    /// the one being compiled.
    pub(super) fn publish(&mut self, id: ScopeId) {
        let (code, table) = (&mut self.out.code, self.variables.of_scope(id == 0));
        let scope = &mut code.scopes[id as usize];
        if scope.symbols.len() != table.len() || self.purpose.is_none() || self.variables.has_moved
        {
            scope.symbols = variables::symbols(table);
            scope.variable_bytes = strict::variable_bytes(&scope.symbols, code.double_precision);
        }
    }
}

impl Reader for Compiler<'_> {
    fn statement(&mut self, position: Position, statement: Statement) {
        if !self.is_in_region || self.sites.are_complete(&self.out.code) {
            return;
        }
        if let Sites::Of(_) = self.sites {
            self.out.forget_ops();
        }
        if mem::replace(&mut self.line, position.line) != position.line {
            self.end_line();
        }
        self.position = position;
        self.attempt(|compiler| compiler.compile_statement(statement));
    }

    fn open_procedure(&mut self, _: Heading) {
        let Some(Procedure { heading, declarations }) = self.coming.next() else {
            return;
        };
        let (parameters, declarations) = (heading.parameters.clone(), declarations.map(|it| *it));
        let declarations = declarations.unwrap_or_default();
        self.position = heading.position.clone();
        self.begin_scope(Some(heading));
        self.audit(Audit::Procedure);
        self.attempt(|compiler| compiler.enter_procedure(&parameters, &declarations));
        self.declare(declarations);
    }

    fn close_procedure(&mut self) {
        if self.is_in_region {
            self.end_scope();
        }
    }
}
