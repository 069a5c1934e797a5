//! Checks statements as AMOS's Test does, and compiles them to typed register code.

mod blocks;
mod conditions;
mod emit;
mod expressions;
mod flow;
mod functions;
mod intrinsics;
mod io;
mod link;
mod loop_entries;
mod machine_code;
mod outline;
mod scopes;
mod sites;
mod statements;
mod strict;
mod typed;
mod variables;

use std::mem;
use std::rc::Rc;

use amos_syntax::ast::{Expr, Heading, Position};
use amos_syntax::{Line, MAX_PROBLEMS, Name, TestError, Vocabulary};
use foldhash::HashMap;

use blocks::Blocks;
use emit::Emitter;
use functions::Functions;
use loop_entries::LoopEntries;
use outline::Procedure;
use sites::{Blame, Sites};
pub use typed::{Addition, Names, Purpose, Typed};
use variables::{Own, Variables};

use crate::code::{Code, Control, LabelId, ScopeId, Site};
use crate::problem::{Fault, Problem};

/// Of errors, and of each kind of remark. Procedures come last, so these are more than are shown.
const MOST_FAULTS: usize = 10 * MAX_PROBLEMS;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode {
    /// It can stop at each statement.
    pub is_traced: bool,
    /// It keeps to AMOS's variable buffer and stack, and to all that Test demands.
    pub is_strict: bool,
}

/// Checks and compiles the lines of a program that was read with `vocabulary`.
pub fn compile<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    vocabulary: &'a Vocabulary,
) -> Compiled {
    compile_in(Mode::default(), lines, vocabulary)
}

/// [`compile`], for a debugger or for a strict run.
pub fn compile_in<'a>(
    mode: Mode,
    lines: impl Iterator<Item = Line<'a>> + Clone,
    vocabulary: &'a Vocabulary,
) -> Compiled {
    let mut compiler = Compiler::new(vocabulary, Names::new(mode), Code::default());
    let (mut findings, is_whole) = compiler.program(lines);
    findings.misplaced.sort_by_key(|(position, _)| position.line);
    let mut remarks = Vec::from_iter(faults(findings.misplaced));
    remarks.append(&mut compiler.remarks);
    remarks.retain(|_| is_whole);
    let mut errors = mem::take(&mut compiler.errors);
    if mode.is_strict {
        errors.extend(remarks.extract_if(.., |it| matches!(it.problem, Problem::Test(_))));
    }
    // A line that is left out unbalances blocks, and brings errors that are not there.
    if !findings.errors.is_empty() {
        errors = faults(findings.errors).collect();
    }
    errors.sort_by_key(|fault| fault.position.line);
    let (names, mut code) = compiler.finish();
    let names = if mode.is_traced { names } else { Names::new(mode) };
    if !errors.is_empty() {
        errors.truncate(if is_whole { usize::MAX } else { MAX_PROBLEMS });
        return Compiled { code: Err(errors), remarks, names };
    }
    link::link(&mut code, 0);
    Compiled { code: Ok(code), remarks, names }
}

/// The parts of one statement of the code that [`compile_in`] has made of the same arguments. Only
/// traced code keeps its own, since they take more memory than its operations.
pub fn sites_of<'a>(
    statement: usize,
    mode: Mode,
    lines: impl Iterator<Item = Line<'a>> + Clone,
    vocabulary: &'a Vocabulary,
) -> Vec<Site> {
    let mut compiler = Compiler::new(vocabulary, Names::new(mode), Code::default());
    compiler.sites = Sites::Of(statement);
    compiler.program(lines);
    compiler.out.code.sites.take().unwrap_or_default()
}

fn faults(errors: Vec<(Position, TestError)>) -> impl Iterator<Item = Fault> {
    errors.into_iter().map(|(position, error)| Fault::new(position, error))
}

struct Compiler<'a> {
    vocabulary: &'a Vocabulary,
    out: Emitter,
    variables: Variables,
    mode: Mode,
    /// With their parameters.
    procedures: HashMap<Name, (ScopeId, Rc<[Name]>)>,
    /// Those that are still to be compiled.
    coming: std::vec::IntoIter<Procedure>,
    /// What each finished scope has to itself, if the code is traced.
    kept: Vec<(Own, Functions)>,
    /// Of the typed line that is being compiled.
    purpose: Option<Purpose>,
    /// Of the statement being compiled.
    position: Position,
    /// That of the last statement that the parser has given.
    line: usize,
    sites: Sites,
    blame: Blame,
    errors: Vec<Fault>,
    remarks: Vec<Fault>,
    /// How many of those are refusals of Test.
    refusals: usize,
    /// In strict code, the arrays that are sure to be made: in which scope, where, and how large.
    sure_arrays: Vec<(ScopeId, Position, usize)>,

    // These belong to the scope being compiled.
    is_in_region: bool,
    /// `None` outside a procedure's own lines.
    heading: Option<Heading>,
    /// Its first operation and its first item of `Data`.
    scope_start: (u32, u32),
    labels: HashMap<Rc<str>, LabelId>,
    loop_entries: LoopEntries,
    blocks: Blocks,
    functions: Functions,
    /// How deep `Fn` is nested.
    function_depth: usize,
    /// The `Data` expressions, whose code follows the scope's.
    data_code: Vec<(Position, LabelId, Expr)>,
    /// The labels since the last statement, which mark `Data` if that comes next.
    fresh_labels: Vec<LabelId>,
    after_trap: bool,
}

impl<'a> Compiler<'a> {
    fn new(vocabulary: &'a Vocabulary, names: Names, code: Code) -> Self {
        let Names { mode, mut out, variables, procedures, kept } = names;
        out.code = code;
        if mode.is_traced {
            out.code.sites.get_or_insert_default();
        }
        Self {
            vocabulary,
            out,
            variables,
            mode,
            procedures,
            coming: Default::default(),
            kept,
            purpose: None,
            position: Position::default(),
            line: 0,
            sites: if mode.is_traced { Sites::All } else { Sites::None },
            blame: Blame::default(),
            errors: Vec::new(),
            remarks: Vec::new(),
            refusals: 0,
            sure_arrays: Vec::new(),
            is_in_region: false,
            heading: None,
            scope_start: (0, 0),
            labels: HashMap::default(),
            loop_entries: LoopEntries::default(),
            blocks: Blocks::default(),
            functions: Functions::default(),
            function_depth: 0,
            data_code: Vec::new(),
            fresh_labels: Vec::new(),
            after_trap: false,
        }
    }

    fn finish(self) -> (Names, Code) {
        let Self { mode, mut out, variables, procedures, kept, .. } = self;
        let mut code = mem::take(&mut out.code);
        (code.array_count, code.text_count) = variables.counts();
        (Names { mode, out, variables, procedures, kept }, code)
    }

    fn begin_statement(&mut self, trapped: bool) {
        let loop_bytes = self.mode.is_strict.then(|| self.blocks.stack_bytes());
        self.out.code.statements.push(self.out.here(), &self.position, trapped, loop_bytes);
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
            self.error(fault);
        }
        self.out.release_all();
        self.function_depth = 0;
    }

    fn remark(&mut self, problem: impl Into<Problem>) {
        self.add_remark(Fault::new(self.position.clone(), problem));
    }

    fn add_remark(&mut self, fault: Fault) {
        let is_refusal = matches!(fault.problem, Problem::Test(_));
        let alike = if is_refusal { self.refusals } else { self.remarks.len() - self.refusals };
        if alike < MOST_FAULTS {
            self.refusals += usize::from(is_refusal);
            self.remarks.push(fault);
        }
    }

    fn error(&mut self, fault: Fault) {
        if self.errors.len() < MOST_FAULTS {
            self.errors.push(fault);
        }
    }

    /// Stops the program if it gets here. `what` completes the sentence "… is not supported".
    fn unsupported(&mut self, what: String) {
        self.unsupported_at(&self.position.clone(), what);
    }

    fn unsupported_at(&mut self, position: &Position, what: String) {
        let position = if position.line == self.position.line { position } else { &self.position };
        self.add_remark(Fault::new(position.clone(), Problem::Unsupported(what.clone())));
        self.out.control(Control::Unsupported(what));
    }
}
