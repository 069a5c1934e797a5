//! What a program declares, which statements may use before the line that does so.

use std::rc::Rc;

use amos_syntax::ast::{Declared, Function, Heading, Position, Statement};
use amos_syntax::{Line, Name, Pass, Reader, Vocabulary};

use super::blocks::is_literal;

/// Those of the main program or of one procedure.
#[derive(Default)]
pub(super) struct Declarations {
    pub(super) labels: Vec<(Position, Name)>,
    /// With the number of their dimensions.
    pub(super) arrays: Vec<(Position, Name, usize)>,
    pub(super) functions: Vec<(Position, Rc<Function>)>,
    /// The names in `Global` and `Shared`, which are the same to AMOS.
    pub(super) shared: Vec<Declared>,
    /// The plain numeric variables that `Varptr` is applied to.
    pub(super) address_taken: Vec<Name>,
    /// How many limits and steps of `For` are no plain numbers.
    pub(super) loop_bounds: usize,
}

pub(super) struct Procedure {
    pub(super) heading: Heading,
    /// `None` takes less memory than nothing declared.
    pub(super) declarations: Option<Box<Declarations>>,
}

#[derive(Default)]
pub(super) struct Outline {
    pub(super) main: Declarations,
    pub(super) procedures: Vec<Procedure>,
    /// One that is never closed, and so not compiled.
    pub(super) open: Option<Procedure>,
}

impl Outline {
    /// The first of `lines` has the index `first`.
    pub(super) fn of<'a>(
        first: usize,
        lines: impl Iterator<Item = Line<'a>>,
        vocabulary: &'a Vocabulary,
    ) -> Self {
        let mut outline = Self::default();
        amos_syntax::read(Pass::Declarations, first, lines, vocabulary, &mut outline);
        outline
    }

    /// The declarations of those procedures that have any.
    pub(super) fn of_procedures(&self) -> impl Iterator<Item = &Declarations> {
        self.procedures.iter().filter_map(|procedure| procedure.declarations.as_deref())
    }

    fn scope(&mut self) -> &mut Declarations {
        self.open.as_mut().map_or(&mut self.main, |open| open.declarations.get_or_insert_default())
    }
}

impl Reader for Outline {
    fn statement(&mut self, position: Position, statement: Statement) {
        match statement {
            Statement::Label(name) => self.scope().labels.push((position, name)),
            Statement::Dim(arrays) => {
                let arrays =
                    arrays.into_iter().map(|it| (position.clone(), it.name, it.indices.len()));
                self.scope().arrays.extend(arrays);
            }
            Statement::DefFn(function) => self.scope().functions.push((position, function)),
            Statement::Share(names) => self.scope().shared.extend(names),
            Statement::For(header) => {
                let bounds = [&header.to, &header.step].into_iter();
                self.scope().loop_bounds += bounds.filter(|bound| !is_literal(bound)).count();
            }
            _ => {}
        }
    }

    fn open_procedure(&mut self, heading: Heading) {
        self.open = Some(Procedure { heading, declarations: None });
    }

    fn close_procedure(&mut self) {
        self.procedures.extend(self.open.take());
    }

    fn address_taken(&mut self, name: &Name) {
        self.scope().address_taken.push(name.clone());
    }
}
