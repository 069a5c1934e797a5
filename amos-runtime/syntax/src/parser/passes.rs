//! Hands a program's statements to a reader one by one, so that they need not all be kept.

use super::Parser;
use crate::ast::{Heading, Position, Procedure, Scope, Statement, Tree};
use crate::builtin::Syntax;
use crate::error::{MAX_PROBLEMS, TestError};
use crate::keyword::Keyword;
use crate::lines::{Hints, Line};
use crate::token::{Kind, Name};
use crate::vocabulary::Vocabulary;

/// Which statements a reader is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Everything,
    /// At least those with a label, `Dim`, `Global`, `Shared`, `Def Fn`, `For` or `Varptr`.
    Declarations,
    /// Those outside all procedures, of which it is told nothing.
    Main,
    Procedures,
}

pub trait Reader {
    fn statement(&mut self, position: Position, statement: Statement);
    fn open_procedure(&mut self, heading: Heading);
    /// One that is still open at the end is never closed.
    fn close_procedure(&mut self);
    /// `Varptr` is applied to this plain numeric variable.
    fn address_taken(&mut self, _name: &Name) {}
}

/// What is wrong with the statements of a pass, up to [`MAX_PROBLEMS`] of each kind.
#[derive(Debug, Default)]
pub struct Findings {
    /// The rest of each one's line is left out.
    pub errors: Vec<(Position, TestError)>,
    /// Statements that stand where AMOS's Test refuses them, although their meaning is plain.
    pub misplaced: Vec<(Position, TestError)>,
}

/// Parses `lines`, of which the first has the index `first`.
pub fn read<'a>(
    pass: Pass,
    first: usize,
    lines: impl Iterator<Item = Line<'a>>,
    vocabulary: &'a Vocabulary,
    reader: &mut dyn Reader,
) -> Findings {
    let mut parser = Parser::new(pass, vocabulary, reader);
    for (index, line) in lines.enumerate().filter(|(_, line)| has_statements(*line)) {
        let hints = line.hints();
        let is_wanted = match pass {
            Pass::Declarations => hints.has(Hints::DECLARES),
            _ => hints.has(Hints::BORDERS) || parser.is_in_pass(),
        };
        if is_wanted {
            parser.line(first + index, line, hints);
        }
        if parser.findings.errors.len() == MAX_PROBLEMS && pass != Pass::Declarations {
            return parser.findings;
        }
    }
    if let Some(position) = parser.open.filter(|_| pass != Pass::Procedures) {
        parser.findings.errors.push((position, TestError::Structure("Procedure not closed")));
    }
    parser.findings
}

#[inline]
fn has_statements(line: Line) -> bool {
    let is_remark = |kind: &Kind| kind.keyword().and_then(Keyword::syntax) == Some(Syntax::Remark);
    line.kinds().next().is_some_and(|first| !is_remark(first))
}

/// All the statements that can be parsed, and the errors of the rest.
pub fn parse<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    vocabulary: &'a Vocabulary,
) -> (Tree, Vec<(Position, TestError)>) {
    parse_from(0, lines, vocabulary)
}

/// [`parse`], for lines of which the first has the index `first`.
pub fn parse_from<'a>(
    first: usize,
    lines: impl Iterator<Item = Line<'a>>,
    vocabulary: &'a Vocabulary,
) -> (Tree, Vec<(Position, TestError)>) {
    let mut growing = Growing::default();
    let findings = read(Pass::Everything, first, lines, vocabulary, &mut growing);
    (growing.tree, findings.errors)
}

#[derive(Default)]
struct Growing {
    tree: Tree,
    open: Option<Procedure>,
}

impl Reader for Growing {
    fn statement(&mut self, position: Position, statement: Statement) {
        let scope = self.open.as_mut().map_or(&mut self.tree.main, |open| &mut open.body);
        scope.statements.push((position, statement));
    }

    fn open_procedure(&mut self, heading: Heading) {
        self.open = Some(Procedure { heading, body: Scope::default() });
    }

    fn close_procedure(&mut self) {
        self.tree.procedures.extend(self.open.take());
    }
}

/// Keeps nothing, for when only the errors matter.
impl Reader for () {
    fn statement(&mut self, _: Position, _: Statement) {}
    fn open_procedure(&mut self, _: Heading) {}
    fn close_procedure(&mut self) {}
}
