//! A program as it is read from a file.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use amos_syntax::ast::Position;
use amos_syntax::{Kind, Lines, LoadError, MAX_PROBLEMS, MAX_PROGRAM_BYTES, Notation, ProgramText};
use amos_vm::{Compiled, Fault, Mode};

use crate::diagnostic::{Diagnostic, Source};
use crate::dialect::{self, Dialect, ExtensionChoice, ExtensionUse, Reading};
use crate::{advice, animation_strings};

/// Each fault has a copy of its line. Those past so many bytes of them are left out.
const MOST_QUOTED_BYTES: usize = 2 * MAX_PROGRAM_BYTES;
/// Advice looks through all the lines for each fault, and stops after so many.
const MOST_LINES_SEARCHED: usize = 2_000_000;

/// An AMOS program, from a listing or from a tokenised file. Clones share their contents.
#[derive(Clone)]
pub struct Program {
    text: Rc<ProgramText>,
    pub(crate) dialect: Rc<Dialect>,
    /// They also hold for the programs that it includes or runs.
    pub(crate) choices: Rc<[ExtensionChoice]>,
    /// What finding a listing's dialect has made, for the first who needs it.
    compiled: Rc<Cell<Option<Compiled>>>,
}

impl Program {
    /// Reads a tokenised program of AMOS 1.x, Easy AMOS or AMOS Professional, or a listing in UTF-8
    /// or Latin-1. Either may be crunched with PowerPacker. Syntax errors are left to
    /// [`check`](Self::check).
    pub fn load(file: &[u8]) -> Result<Self, LoadError> {
        Self::load_with(file, &[])
    }

    /// [`load`](Self::load), where the program does not settle which extensions it means.
    pub fn load_with(file: &[u8], choices: &[ExtensionChoice]) -> Result<Self, LoadError> {
        Ok(Self::new(dialect::read(file, choices)?, choices.into()))
    }

    fn new(Reading { text, dialect, compiled }: Reading, choices: Rc<[ExtensionChoice]>) -> Self {
        Self {
            text: text.into(),
            dialect: dialect.into(),
            choices,
            compiled: Cell::new(compiled).into(),
        }
    }

    /// Other lines in its dialect.
    fn with_text(&self, text: ProgramText) -> Self {
        Self { text: text.into(), compiled: Rc::default(), ..self.clone() }
    }

    /// It alone, without the files that it includes.
    pub(crate) fn compile(&self, mode: Mode) -> Compiled {
        let ready = self.compiled.take().filter(|_| mode == Mode::default());
        ready.unwrap_or_else(|| amos_vm::compile_in(mode, self.lines(), &self.dialect.vocabulary))
    }

    /// Whether it cannot be compiled by itself.
    pub(crate) fn is_refused(&self) -> bool {
        let compiled = self.compile(Mode::default());
        let is_refused = compiled.code.is_err();
        self.compiled.set(Some(compiled));
        is_refused
    }

    /// For when it will be compiled together with others.
    pub(crate) fn forget_code(&self) {
        self.compiled.take();
    }

    /// Lines that are typed while it runs, in its dialect.
    pub(crate) fn read_typed(&self, lines: &str) -> Result<Self, LoadError> {
        Ok(self.with_text(ProgramText::read(lines.as_bytes(), &self.dialect.vocabulary)?))
    }

    /// The program that `listing` is, with the banks of this one.
    pub fn with_listing(&self, listing: &str) -> Result<Self, LoadError> {
        let mut reading = dialect::read(listing.as_bytes(), &self.choices)?;
        reading.text = reading.text.with_banks(self.banks());
        Ok(Self::new(reading, Rc::clone(&self.choices)))
    }

    /// The extensions whose keywords it uses, by slot.
    pub fn extensions(&self) -> Vec<ExtensionUse> {
        self.dialect.used_by(&self.text)
    }

    /// Whether the file was tokenised, rather than text.
    pub fn is_tokenised(&self) -> bool {
        self.text.notation() == Notation::Tokenised
    }

    /// The lines as the AMOS editor shows them, with folded and locked procedures opened.
    pub fn listing(&self) -> impl ExactSizeIterator<Item = String> {
        self.lines().map(|line| format!("{line:#}"))
    }

    /// Hands on each line of the [`listing`](Self::listing), which is quicker for all of them.
    pub fn list(&self, take: impl FnMut(&str)) {
        self.lines().list(take);
    }

    /// The lines as they are written, unless it is tokenised.
    pub fn written(&self) -> Option<Vec<String>> {
        (!self.is_tokenised()).then(|| self.text.line_texts().map(String::from).collect())
    }

    /// As one listing, with each of `included` after the line that has its index.
    pub(crate) fn including(&self, included: &[(usize, &Self)]) -> Self {
        let texts = Vec::from_iter(included.iter().map(|&(line, program)| (line, &*program.text)));
        self.forget_code();
        self.with_text(self.text.including(&texts))
    }

    /// The names of its procedures, in order.
    pub fn procedures(&self) -> impl Iterator<Item = String> {
        let headings = self.lines().filter(|line| line.opens_with("Procedure"));
        headings.filter_map(|line| Some(line.kinds().nth(1)?.to_string()))
    }

    /// The banks that are saved with it, in the form of an `.Abk` file; empty for a listing.
    pub fn banks(&self) -> &[u8] {
        self.text.banks()
    }

    /// What AMOS's Test would refuse and what is not supported, in the order of the lines, up to
    /// a thousand. A [`Project`](crate::editing::Project) also opens the included files.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.check_in(Mode::default(), Vec::new())
    }

    pub(crate) fn check_in(&self, mode: Mode, others: Vec<Fault>) -> Vec<Diagnostic> {
        let compiled = self.compile(mode);
        let mut problems = compiled.code.err().unwrap_or_default();
        problems.extend(compiled.remarks.into_iter().chain(others));
        problems.extend(animation_strings::mistakes(self.lines()));
        problems.sort_by_key(|fault| fault.position.line);
        problems.dedup_by(|a, b| (a.position.line, &a.problem) == (b.position.line, &b.problem));
        problems.truncate(MAX_PROBLEMS);
        let (mut faults, mut quoted) = (Vec::new(), 0);
        for fault in problems {
            let source = self.source(&fault.position, None);
            quoted += source.text.len();
            faults.push(Diagnostic::of(fault, source));
            if quoted > MOST_QUOTED_BYTES {
                break;
            }
        }
        let advised = MOST_LINES_SEARCHED.div_ceil(self.lines().len() + 1).min(advice::MOST_FAULTS);
        for fault in faults.iter_mut().take(advised) {
            let line = self.lines().get(fault.line - 1).unwrap_or_default();
            advice::add(fault, line, &self.dialect.vocabulary, self.lines());
        }
        faults
    }

    /// The line that stands for all of a program that was compiled into an `.AMOS` file.
    pub(crate) fn compiled_body(&self) -> Option<usize> {
        let is_entry = |kind: &Kind| kind.is("||apcmp||") || kind.is("Cmpcall");
        self.lines().kinds().find(|kind| is_entry(kind))?;
        self.lines().position(|line| line.kinds().next().is_some_and(is_entry))
    }

    pub(crate) fn text(&self) -> &ProgramText {
        &self.text
    }

    pub(crate) fn equates(&self) -> &[amos_syntax::StoredEquate] {
        self.text.equates()
    }

    /// The tokens of each line.
    pub fn lines(&self) -> Lines<'_> {
        self.text.lines()
    }

    /// What is written at `position`. One without columns stands for all of its line.
    pub(crate) fn source(&self, position: &Position, file: Option<&str>) -> Source {
        let text = String::from(self.text.line_text(position.line).unwrap_or_default());
        let mut columns = position.columns.start as usize..position.columns.end as usize;
        if text.get(columns.clone()).is_none_or(str::is_empty) {
            let end = text.trim_end().len();
            columns = end - text.trim().len()..end;
        }
        Source { line: position.line + 1, text, columns, file: file.map(String::from) }
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
