//! Adds lines that the user types to the code of a program that is running.

use std::mem;
use std::rc::Rc;

use amos_syntax::ast::{self, PrintItem, Statement, Tree};
use amos_syntax::{Lines, Name, Pass, TestError, Vocabulary};
use foldhash::HashMap;

use super::emit::Emitter;
use super::outline::Outline;
use super::variables::{Own, Variables};
use super::{Compiler, Functions, Mode, Result, faults, link};
use crate::code::{Code, Control, Operand, ScopeId};
use crate::problem::Fault;

/// What the compiler knows of a program that it has finished.
#[derive(Default)]
pub struct Names {
    pub(super) mode: Mode,
    /// Without its code.
    pub(super) out: Emitter,
    pub(super) variables: Variables,
    pub(super) procedures: HashMap<Name, (ScopeId, Rc<[Name]>)>,
    pub(super) kept: Vec<(Own, Functions)>,
}

/// Lines to be compiled as if they stood in a scope of the program.
pub struct Typed<'a> {
    pub lines: Lines<'a>,
    /// The index that the first is given, which is past those of the program.
    pub first_line: usize,
    pub vocabulary: &'a Vocabulary,
    pub scope: ScopeId,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Run,
    /// Their `Print` leaves the screen alone.
    RunAside,
    /// They are a `Print` of one expression, whose value is wanted. It may name no new variable.
    Evaluate,
}

/// Typed lines in the code.
#[derive(Clone, Copy, Debug)]
pub struct Addition {
    pub(crate) pc: u32,
    /// Where the value is left.
    pub(crate) value: Option<Operand>,
}

impl Names {
    pub(super) fn new(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    /// `code` is the traced code that these names came with.
    pub(crate) fn add(&mut self, code: &mut Code, typed: &Typed) -> Result<Addition, Box<Fault>> {
        let (tree, errors) =
            amos_syntax::parse_from(typed.first_line, typed.lines.clone(), typed.vocabulary);
        if let Some(fault) = faults(errors).chain(refusal(&tree, typed.scope)).next() {
            return Err(fault.into());
        }
        let mut compiler = Compiler::new(typed.vocabulary, mem::take(self), mem::take(code));
        compiler.position.line = typed.first_line;
        let entry = compiler.typed_lines(&tree, typed);
        let error = mem::take(&mut compiler.errors).into_iter().next();
        (*self, *code) = compiler.finish();
        link::link(code, entry.pc as usize);
        error.map_or(Ok(entry), |fault| Err(fault.into()))
    }
}

/// For what would otherwise be passed over, since it counts only when a program is compiled.
fn refusal(tree: &Tree, scope: ScopeId) -> Option<Fault> {
    let needs_a_program = |statement: &Statement| match statement {
        Statement::Instruction(call) => {
            matches!(call.term.keyword.name, "Include" | "Set Double Precision")
        }
        other => matches!(other, Statement::Data(_)),
    };
    let (position, why) = match tree.procedures.first() {
        Some(nested) if scope != 0 => {
            (&nested.heading.position, "Illegal direct mode: a procedure is running")
        }
        _ => {
            let (position, _) = tree.main.statements.iter().find(|(_, it)| needs_a_program(it))?;
            (position, "Illegal direct mode: this belongs in a program")
        }
    };
    Some(Fault::new(position.clone(), TestError::Structure(why)))
}

impl<'a> Compiler<'a> {
    fn typed_lines(&mut self, tree: &Tree, typed: &Typed<'a>) -> Addition {
        let &Typed { ref lines, first_line, vocabulary, scope, purpose } = typed;
        let mut entry = Addition { pc: self.out.here(), value: None };
        let mut outline = Outline::of(first_line, lines.clone(), vocabulary);
        let earlier = (self.variables.clone(), self.kept[scope as usize].clone());
        self.purpose = Some(purpose);
        self.variables.is_closed = purpose == Purpose::Evaluate;
        self.declare_procedures(self.out.code.scopes.len() as ScopeId, &outline.procedures);
        self.exchange(scope);
        if purpose == Purpose::Evaluate {
            self.out.code.regions.push((entry.pc, scope));
            self.attempt(|it| it.printed_value(&tree.main).map(|value| entry.value = Some(value)));
            self.out.control(Control::EndOfLine);
        } else {
            self.begin_region(scope);
            self.attempt(|compiler| match scope {
                0 => compiler.enter_main(&outline),
                _ => compiler.reenter_procedure(&outline.main),
            });
            self.declare(mem::take(&mut outline.main));
            amos_syntax::read(Pass::Main, first_line, lines.clone(), vocabulary, self);
            self.end_region(Control::EndOfLine);
        }
        self.exchange(scope);
        self.purpose = Some(Purpose::Run);
        self.define_procedures(first_line, lines.clone(), outline);
        if !self.errors.is_empty() {
            // The lines will not run, and so neither will what they need done for their variables.
            self.variables.revert_to(earlier.0);
            self.kept[scope as usize] = earlier.1;
            for broken in &tree.procedures {
                self.procedures.remove(&broken.heading.name);
                self.out.code.procedures.remove(&broken.heading.name.word);
            }
        }
        self.exchange(scope);
        self.publish(scope);
        self.exchange(scope);
        self.publish(0);
        self.variables.has_moved = false;
        self.out.code.last_labels.take();
        entry
    }

    /// Takes up what a finished scope has to itself, or puts that back.
    fn exchange(&mut self, scope: ScopeId) {
        let (own, functions) = &mut self.kept[scope as usize];
        mem::swap(own, &mut self.variables.own);
        mem::swap(functions, &mut self.functions);
        mem::swap(&mut self.out.code.scopes[scope as usize].labels, &mut self.labels);
    }

    fn printed_value(&mut self, line: &ast::Scope) -> Result<Operand> {
        match &line.statements[..] {
            [(position, Statement::Print { channel: None, items })]
                if let [PrintItem { picture: None, value, .. }] = &items[..] =>
            {
                self.position = position.clone();
                self.begin_statement(false);
                self.value(value)
            }
            _ => Err(TestError::Syntax("expected one expression".into())),
        }
    }
}
