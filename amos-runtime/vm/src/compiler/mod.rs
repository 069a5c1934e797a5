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
mod variables;

use std::collections::HashMap;
use std::rc::Rc;

use amos_syntax::ast::{self, Function, Position, Procedure, Statement, Tree};
use amos_syntax::{Action, Intrinsic, Line, Name, TestError, Vocabulary};

use blocks::Blocks;
use emit::Emitter;
use sites::Blame;
use variables::Variables;

use crate::code::{Code, Control, LabelId, Operand, Scope, ScopeId};
use crate::problem::{Fault, Problem};

type Result<T = ()> = std::result::Result<T, TestError>;

/// What [`compile`] makes of a program.
pub struct Compiled {
    /// The code, or why the program cannot start.
    pub code: std::result::Result<Code, Vec<Fault>>,
    /// What does not keep it from starting: keywords that are not supported, and what real AMOS
    /// would refuse although its meaning is plain.
    pub remarks: Vec<Fault>,
}

/// Checks and compiles the lines of a program that was read with `vocabulary`.
pub fn compile<'a>(
    lines: impl IntoIterator<Item = &'a Line>,
    vocabulary: &'a Vocabulary,
) -> Compiled {
    let (tree, errors) = amos_syntax::parse(lines, vocabulary);
    let mut compiler = Compiler::new(vocabulary, faults(&errors));
    // A line that is left out would unbalance blocks, and bring errors that are not there.
    let syntax_errors = Some(compiler.errors.len()).filter(|&count| count > 0);
    compiler.remarks = faults(&tree.misplaced);
    compiler.program(&tree);
    compiler.errors.truncate(syntax_errors.unwrap_or(usize::MAX));
    compiler.errors.sort_by_key(|fault| fault.position.line);
    let errors = compiler.errors;
    let code = if errors.is_empty() { Ok(link::link(compiler.out.code)) } else { Err(errors) };
    Compiled { code, remarks: compiler.remarks }
}

fn faults(errors: &[(Position, TestError)]) -> Vec<Fault> {
    errors.iter().map(|(position, error)| Fault::new(position.clone(), error.clone())).collect()
}

struct Compiler<'a> {
    vocabulary: &'a Vocabulary,
    out: Emitter,
    variables: Variables,
    procedures: HashMap<&'a Name, (ScopeId, &'a Procedure)>,
    /// Of the statement being compiled.
    position: Position,
    blame: Blame,
    errors: Vec<Fault>,
    remarks: Vec<Fault>,

    // These belong to the scope being compiled.
    labels: HashMap<Rc<str>, LabelId>,
    blocks: Blocks<'a>,
    functions: HashMap<&'a Name, UserFunction<'a>>,
    /// How deep `Fn` is nested.
    function_depth: usize,
    /// The `Data` expressions, whose code follows the scope's.
    data_code: Vec<(Position, LabelId, &'a ast::Expr)>,
    /// The labels since the last statement, which mark `Data` if that comes next.
    fresh_labels: Vec<LabelId>,
    after_trap: bool,
}

/// `Def Fn` is an instruction: the definition that ran last is the one that counts.
struct UserFunction<'a> {
    /// Holds the number, from 1, of that definition.
    current: Operand,
    definitions: Vec<&'a Function>,
}

impl<'a> Compiler<'a> {
    fn new(vocabulary: &'a Vocabulary, errors: Vec<Fault>) -> Self {
        Self {
            vocabulary,
            out: Emitter::default(),
            variables: Variables::default(),
            procedures: HashMap::new(),
            position: Position::default(),
            blame: Blame::default(),
            errors,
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
        for (id, procedure) in (1..).zip(&tree.procedures) {
            self.out.code.procedures.insert(procedure.name.word.clone(), id);
            if self.procedures.insert(&procedure.name, (id, procedure)).is_some() {
                let error = TestError::LabelDefinedTwice(procedure.name.to_string());
                self.errors.push(Fault::new(procedure.position.clone(), error));
            }
        }
        self.scope(None, &tree.main, |compiler| compiler.enter_main(tree));
        for procedure in &tree.procedures {
            self.position = procedure.position.clone();
            self.scope(Some(procedure.name.clone()), &procedure.body, |compiler| {
                compiler.enter_procedure(procedure)
            });
        }
        // A procedure may be the first to dimension an array of the main program.
        self.out.code.scopes[0].symbols = self.variables.main_symbols();
    }

    fn scope(
        &mut self,
        name: Option<Name>,
        body: &'a ast::Scope,
        enter: impl FnOnce(&mut Self) -> Result,
    ) {
        let entry = self.out.here();
        let first_datum = self.out.code.data.len() as u32;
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
        self.remarks
            .extend(loop_entries::jumps(body).map(|jump| Fault::new(jump.clone(), into_loop())));
        self.begin_statement(false);
        self.out.control(Control::End);
        for (position, label, expression) in std::mem::take(&mut self.data_code) {
            self.position = position;
            self.attempt(|compiler| compiler.datum_code(label, expression));
        }
        self.functions.clear();
        self.fresh_labels.clear();
        let data = first_datum..self.out.code.data.len() as u32;
        let labels = std::mem::take(&mut self.labels);
        self.out.code.last_labels.extend(labels.clone());
        self.out.code.scopes.push(Scope {
            name,
            entry,
            data,
            labels,
            ..self.variables.leave_scope()
        });
        self.out.code.array_count = self.variables.array_count();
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
        self.out.begin_statement(self.position.clone(), trapped);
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
