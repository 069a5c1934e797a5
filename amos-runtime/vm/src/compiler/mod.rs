//! Checks statements as AMOS's Test does, and compiles them to typed register code.

mod blocks;
mod conditions;
mod emit;
mod expressions;
mod flow;
mod intrinsics;
mod io;
mod link;
mod loop_entries;
mod machine_code;
mod sites;
mod statements;
mod strict;
mod typed;
mod variables;

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use amos_syntax::ast::{self, Function, Position, Procedure, Statement, Tree};
use amos_syntax::{Action, Intrinsic, Line, Name, TestError, Vocabulary};

use blocks::Blocks;
use emit::Emitter;
use sites::Blame;
pub use typed::{Addition, Names, Purpose, Typed};
use variables::{Own, Variables};

use crate::code::{Audit, Code, Control, LabelId, Operand, Scope, ScopeId};
use crate::problem::{Fault, Problem};

type Result<T = (), E = TestError> = std::result::Result<T, E>;

/// What [`compile`] makes of a program.
pub struct Compiled {
    /// The code, or why the program cannot start.
    pub code: std::result::Result<Code, Vec<Fault>>,
    /// What does not keep it from starting: keywords that are not supported, and what real AMOS
    /// would refuse although its meaning is plain.
    pub remarks: Vec<Fault>,
    /// For lines that are typed later, if the code is traced.
    pub names: Names,
}

/// What the code does besides its work. Neither changes its emulated time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    /// It can stop at each statement.
    pub is_traced: bool,
    /// It keeps to AMOS's variable buffer and stack, and to all that Test demands.
    pub is_strict: bool,
}

/// Checks and compiles the lines of a program that was read with `vocabulary`.
pub fn compile<'a>(
    lines: impl IntoIterator<Item = &'a Line>,
    vocabulary: &'a Vocabulary,
) -> Compiled {
    compile_in(Mode::default(), lines, vocabulary)
}

/// [`compile`], for a debugger or for a strict run.
pub fn compile_in<'a>(
    mode: Mode,
    lines: impl IntoIterator<Item = &'a Line>,
    vocabulary: &'a Vocabulary,
) -> Compiled {
    let (tree, errors) = amos_syntax::parse(lines, vocabulary);
    let mut compiler = Compiler::new(vocabulary, Names::new(mode), Code::default());
    compiler.errors = faults(&errors);
    // A line that is left out would unbalance blocks, and bring errors that are not there.
    let syntax_errors = Some(compiler.errors.len()).filter(|&count| count > 0);
    compiler.remarks = faults(&tree.misplaced);
    compiler.program(&tree);
    if mode.is_strict {
        let refusals = compiler.remarks.extract_if(.., |it| matches!(it.problem, Problem::Test(_)));
        compiler.errors.extend(refusals);
    }
    compiler.errors.truncate(syntax_errors.unwrap_or(usize::MAX));
    compiler.errors.sort_by_key(|fault| fault.position.line);
    let (errors, remarks) = (mem::take(&mut compiler.errors), mem::take(&mut compiler.remarks));
    let (names, mut code) = compiler.finish();
    link::link(&mut code, 0);
    Compiled { code: if errors.is_empty() { Ok(code) } else { Err(errors) }, remarks, names }
}

fn faults(errors: &[(Position, TestError)]) -> Vec<Fault> {
    errors.iter().map(|(position, error)| Fault::new(position.clone(), error.clone())).collect()
}

struct Compiler<'a> {
    vocabulary: &'a Vocabulary,
    out: Emitter,
    variables: Variables,
    mode: Mode,
    /// With their parameters.
    procedures: HashMap<Name, (ScopeId, Rc<[Name]>)>,
    /// What each finished scope has to itself, if the code is traced.
    kept: Vec<(Own, Functions)>,
    /// Of the typed line that is being compiled.
    purpose: Option<Purpose>,
    /// Of the statement being compiled.
    position: Position,
    blame: Blame,
    errors: Vec<Fault>,
    remarks: Vec<Fault>,

    // These belong to the scope being compiled.
    labels: HashMap<Rc<str>, LabelId>,
    blocks: Blocks<'a>,
    functions: Functions,
    /// How deep `Fn` is nested.
    function_depth: usize,
    /// The `Data` expressions, whose code follows the scope's.
    data_code: Vec<(Position, LabelId, &'a ast::Expr)>,
    /// The labels since the last statement, which mark `Data` if that comes next.
    fresh_labels: Vec<LabelId>,
    after_trap: bool,
}

type Functions = HashMap<Name, UserFunction>;

/// `Def Fn` is an instruction: the definition that ran last is the one that counts.
struct UserFunction {
    /// Holds the number, from 1, of that definition.
    current: Operand,
    definitions: Vec<Rc<Function>>,
}

impl<'a> Compiler<'a> {
    fn new(vocabulary: &'a Vocabulary, names: Names, code: Code) -> Self {
        let Names { mode, mut out, variables, procedures, kept } = names;
        out.code = code;
        Self {
            vocabulary,
            out,
            variables,
            mode,
            procedures,
            kept,
            purpose: None,
            position: Position::default(),
            blame: Blame::default(),
            errors: Vec::new(),
            remarks: Vec::new(),
            labels: HashMap::new(),
            blocks: Blocks::default(),
            functions: HashMap::new(),
            function_depth: 0,
            data_code: Vec::new(),
            fresh_labels: Vec::new(),
            after_trap: false,
        }
    }

    fn program(&mut self, tree: &'a Tree) {
        self.out.code.double_precision = tree.main.statements.iter().any(|(_, statement)| {
            matches!(statement, Statement::Instruction(call)
                if matches!(call.form.action, Action::Intrinsic(Intrinsic::SetDoublePrecision)))
        });
        self.out.code.sees_sharing = self.mode.is_traced || self.mode.is_strict;
        self.out.code.budget = self.mode.is_strict.then(|| strict::budget(tree));
        self.declare_procedures(1, &tree.procedures);
        self.scope(None, &tree.main, |compiler| compiler.enter_main(tree));
        self.define_procedures(&tree.procedures);
        // A procedure may be the first to dimension an array of the main program.
        self.publish(0);
        self.variables.end_program();
        self.foresee(tree);
    }

    fn finish(self) -> (Names, Code) {
        let Self { mode, mut out, variables, procedures, kept, .. } = self;
        let mut code = mem::take(&mut out.code);
        (code.array_count, code.text_count) = variables.counts();
        (Names { mode, out, variables, procedures, kept }, code)
    }

    /// They will be the scopes from `first` on. A typed one may replace an older one.
    fn declare_procedures(&mut self, first: ScopeId, procedures: &[Procedure]) {
        for (id, Procedure { position, name, parameters, .. }) in (first..).zip(procedures) {
            self.out.code.procedures.insert(name.word.clone(), id);
            let older = self.procedures.insert(name.clone(), (id, parameters[..].into()));
            if older.is_some_and(|(older, _)| older >= first) {
                let error = TestError::LabelDefinedTwice(name.to_string());
                self.errors.push(Fault::new(position.clone(), error));
            }
        }
    }

    fn define_procedures(&mut self, procedures: &'a [Procedure]) {
        for procedure in procedures {
            self.position = procedure.position.clone();
            self.scope(Some(procedure.name.clone()), &procedure.body, |compiler| {
                compiler.audit(Audit::Procedure);
                compiler.enter_procedure(procedure)
            });
        }
    }

    fn scope(
        &mut self,
        name: Option<Name>,
        body: &'a ast::Scope,
        enter: impl FnOnce(&mut Self) -> Result,
    ) {
        let (id, entry) = (self.out.code.scopes.len() as ScopeId, self.out.here());
        let first_datum = self.out.code.data.len() as u32;
        self.variables.begin_scope(name.is_some());
        self.region(id, body, enter, Control::End);
        let data = first_datum..self.out.code.data.len() as u32;
        let labels = mem::take(&mut self.labels);
        self.out.code.last_labels.extend(labels.clone());
        self.out.code.scopes.push(Scope { name, entry, data, labels, ..self.variables.spans() });
        self.publish(id);
        let own = (mem::take(&mut self.variables.own), mem::take(&mut self.functions));
        self.kept.extend(self.mode.is_traced.then_some(own));
    }

    /// Compiles `body` as a part of the scope `id`, between what `enter` makes and `end`.
    fn region(
        &mut self,
        id: ScopeId,
        body: &'a ast::Scope,
        enter: impl FnOnce(&mut Self) -> Result,
        end: Control,
    ) {
        self.out.code.regions.push((self.out.here(), id));
        self.begin_statement(false);
        self.attempt(enter);
        self.attempt(|compiler| compiler.reserve_loop_registers(body));
        for (position, statement) in &body.statements {
            self.position = position.clone();
            self.attempt(|compiler| compiler.declare(statement));
        }
        for (index, (position, statement)) in body.statements.iter().enumerate() {
            self.position = position.clone();
            self.attempt(|compiler| compiler.statement(statement));
            if body.statements.get(index + 1).is_none_or(|(next, _)| next.line != position.line) {
                self.end_line();
            }
        }
        self.end_blocks();
        let into_loop = || TestError::Structure("No jumps allowed into the middle of a loop!");
        let entries = loop_entries::jumps(body).map(|jump| Fault::new(jump.clone(), into_loop()));
        self.remarks.extend(entries);
        self.begin_statement(false);
        self.out.control(end);
        for (position, label, expression) in mem::take(&mut self.data_code) {
            self.position = position;
            self.attempt(|compiler| compiler.datum_code(label, expression));
        }
        self.fresh_labels.clear();
    }

    /// Brings the code's list of the variables of a scope up to date. It is the main program, or
    /// the one being compiled.
    fn publish(&mut self, id: ScopeId) {
        let (code, table) = (&mut self.out.code, self.variables.of_scope(id == 0));
        let scope = &mut code.scopes[id as usize];
        if scope.symbols.len() != table.len() || self.purpose.is_none() || self.variables.has_moved
        {
            scope.symbols = variables::symbols(table);
            scope.variable_bytes = strict::variable_bytes(&scope.symbols, code.double_precision);
        }
    }

    /// Notes what may be used before the line that defines it.
    fn declare(&mut self, statement: &'a Statement) -> Result {
        match statement {
            Statement::Label(name) => {
                let label = self.out.label();
                if self.labels.insert(name.word.clone(), label).is_some() {
                    return Err(TestError::LabelDefinedTwice(name.to_string()));
                }
            }
            Statement::DefFn(function) => self.declare_function(function)?,
            Statement::Dim(arrays) => {
                arrays.iter().try_for_each(|array| self.declare_array(array))?
            }
            _ => {}
        }
        Ok(())
    }

    fn begin_statement(&mut self, trapped: bool) {
        let loop_bytes = if self.mode.is_strict { self.blocks.stack_bytes() } else { 0 };
        self.out.begin_statement(self.position.clone(), trapped, loop_bytes);
    }

    /// Lets a debugger stop before the statement that has just begun.
    fn mark(&mut self) {
        if self.mode.is_traced && self.purpose.is_none() {
            self.out.free_control(Control::Mark(self.out.code.statements.len() as u32 - 1));
        }
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result) {
        if let Err(error) = step(self) {
            let fault = self.fault(error);
            self.errors.push(fault);
        }
        self.out.release_all();
        self.function_depth = 0;
    }

    fn remark(&mut self, problem: impl Into<Problem>) {
        self.remarks.push(Fault::new(self.position.clone(), problem));
    }

    /// Stops the program if it gets here. `what` completes the sentence "… is not supported".
    fn unsupported(&mut self, what: String) {
        self.unsupported_at(&self.position.clone(), what);
    }

    fn unsupported_at(&mut self, position: &Position, what: String) {
        let position = if position.line == self.position.line { position } else { &self.position };
        self.remarks.push(Fault::new(position.clone(), Problem::Unsupported(what.clone())));
        self.out.control(Control::Unsupported(what));
    }
}
