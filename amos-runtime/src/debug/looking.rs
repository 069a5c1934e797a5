//! What a debugger shows of a program that has stopped.

use amos_syntax::ast::Position;
use amos_vm::{Contents, Value};
use ocs::{Chipset, View};

use super::points::{Duty, Expression, Point};
use super::{Debugger, typing};
use crate::diagnostic::{Call, Diagnostic, Source};
use crate::listing::Listing;
use crate::reference::Keyword;
use crate::runtime::Runtime;

/// Where a call stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// `None` for the main program.
    pub procedure: Option<String>,
    /// The statement that is about to run, or that has made the next call.
    pub statement: Source,
}

/// A watch, and its value. That is `None` while its procedure is not running.
pub type Reading<'a> = (usize, &'a Expression, Option<Result<Value, Diagnostic>>);

impl Debugger {
    /// The program's Amiga.
    pub fn runtime(&self) -> &Runtime {
        &self.timeline.machine.runtime
    }

    /// A chipset that has drawn the screens as they are now, with no time passing for the program.
    pub fn still(&self, view: View) -> Chipset {
        let mut chipset = self.runtime().chipset().clone();
        chipset.set_view(Some(view));
        // The rest of this frame, and then both fields of an interlaced one.
        (0..3).for_each(|_| chipset.finish_frame());
        chipset
    }

    /// Whether the program has ended, or there is none.
    pub fn is_over(&self) -> bool {
        self.timeline.machine.is_over
    }

    /// Whether it has gone back, and not yet come to where it had been.
    pub fn is_in_the_past(&self) -> bool {
        self.timeline.is_past()
    }

    /// How many frames the program has had.
    pub fn frames(&self) -> u64 {
        self.timeline.machine.program_frames
    }

    /// How many frames have been drawn, and a number that changes whenever anything has run.
    pub fn progress(&self) -> (u64, u64) {
        let now = self.timeline.machine.now;
        (now.frames, now.steps + now.halts)
    }

    /// How many calls are under way, and how many of them are inside the selected one.
    pub fn depth(&self) -> (usize, usize) {
        (self.timeline.machine.process().nesting(), self.selected)
    }

    /// The call that is so many out from the innermost.
    pub fn frame(&self, index: usize) -> Frame {
        let (process, whole) = (self.timeline.machine.process(), &self.runtime().loaded.whole);
        let caller =
            index.checked_sub(1).and_then(|outer| process.callers().into_iter().nth(outer));
        let (_, here, scope) = process.place();
        let (position, scope) =
            caller.as_ref().map_or((&here, scope), |it| (&it.position, it.scope));
        let procedure = process.code().scopes[scope as usize].name.as_ref();
        Frame { procedure: procedure.map(ToString::to_string), statement: whole.source(position) }
    }

    /// The calls that are under way, as a [`Diagnostic`] has them.
    pub fn calls(&self) -> Vec<Call> {
        self.runtime().loaded.whole.chain(&self.timeline.machine.process().callers())
    }

    /// The number and the text of each line of `file` that is within `reach` of `line`.
    pub fn lines_around(&self, file: Option<&str>, line: usize, reach: usize) -> Vec<Source> {
        let lines = self.runtime().loaded.whole.lines_in_files();
        let near = lines.filter(|(unit, index, _)| {
            unit.name.as_deref() == file && (index + 1).abs_diff(line) <= reach
        });
        let mut sources = Vec::from_iter(
            near.map(|(unit, line, _)| unit.source(&Position { line, columns: 0..0 })),
        );
        // A file may be included twice.
        sources.sort_by_key(|source| source.line);
        sources.dedup();
        sources
    }

    /// Those of the selected call, by name.
    pub fn variables(&mut self) -> Vec<(String, Contents)> {
        let machine = &mut self.timeline.machine;
        let scope = machine.scope_of(self.selected);
        let variables = machine.process_mut().variables(scope, self.selected);
        variables.into_iter().map(|(name, contents)| (name.to_string(), contents)).collect()
    }

    /// The breakpoints and the watches.
    pub fn points(&self) -> &[Point] {
        self.points.all()
    }

    /// Each watch, after its number.
    pub fn watches(&mut self) -> Vec<Reading<'_>> {
        let machine = &mut self.timeline.machine;
        let readings = self.points.all().iter().filter_map(|point| match &point.duty {
            Duty::Watch(it) | Duty::Follow(it) => Some((point.number, it, it.value(machine))),
            _ => None,
        });
        readings.collect()
    }

    /// The variables, procedures, labels and keywords that a typed line may name.
    pub fn names(&self) -> Vec<String> {
        let machine = &self.timeline.machine;
        let code = machine.process().code();
        let (own, main) = (&code.scopes[machine.scope_of(self.selected) as usize], &code.scopes[0]);
        let variables = own.symbols.iter().chain(&main.symbols).map(|it| it.name.to_string());
        let others = code.procedures.keys().chain(own.labels.keys()).map(ToString::to_string);
        let vocabulary = &self.runtime().loaded.whole.main.program.dialect.vocabulary;
        let keywords = Keyword::all().map(|it| it.name).filter(|it| vocabulary.find(it).is_some());
        variables.chain(others).chain(keywords.map(String::from)).collect()
    }

    /// How many more blocks a typed line opens than it closes.
    pub fn blocks_opened_by(&self, line: &str) -> isize {
        let typed = self.runtime().loaded.whole.read_typed(line);
        typed.map_or(0, |typed| typing::blocks_opened(typed.lines()))
    }
}
