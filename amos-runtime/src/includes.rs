//! A program together with the files that it includes.

use amos_syntax::ast::Position;
use amos_syntax::{Kind, Line, Located, MAX_PROGRAM_BYTES, TestError, latin1};
use amos_system::files::Files;
use amos_vm::code::{Code, Site};
use amos_vm::{Compiled, ErrorCode, Fault, Mode, Names, Problem, Stop};

use crate::advice;
use crate::diagnostic::{Diagnostic, Source};
use crate::listing::Listing;
use crate::program::Program;

/// Stands for the name of a file, for lines that the user types.
const TYPED: &str = "direct mode";

/// A program file, with its Amiga name unless it is the one that the user opened.
#[derive(Clone)]
pub(crate) struct Unit {
    pub(crate) program: Program,
    pub(crate) name: Option<String>,
}

impl Unit {
    /// Reads another program through the sandbox, and also returns its size.
    pub(crate) fn open(&self, files: &mut Files, name: &[u8]) -> Result<(Self, usize), Stop> {
        let (file, name) = (files.read(name)?, latin1::decode(name));
        let program = Program::load_with(&file, &self.program.choices)
            .map_err(|why| ErrorCode::FILE_FORMAT_NOT_RECOGNISED.with(format!("{name}: {why}")))?;
        Ok((Self { program, name: Some(name) }, file.len()))
    }

    fn lines(&self) -> impl Iterator<Item = (&Self, usize, Line<'_>)> + Clone {
        self.program.lines().enumerate().map(move |(index, line)| (self, index, line))
    }
}

impl Listing for Unit {
    fn source(&self, position: &Position) -> Source {
        self.program.source(position, self.name.as_deref())
    }

    fn line(&self, line: usize) -> Line<'_> {
        self.program.lines().get(line).unwrap_or_default()
    }
}

impl Program {
    /// Whether AMOS's Test refuses it, whatever files lie beside it.
    pub fn cannot_start(&self) -> bool {
        self.includes().next().is_none() && self.is_refused()
    }
}

pub(crate) struct Whole {
    pub(crate) main: Unit,
    /// Each included program, after the index of its `Include` line in the main one.
    pub(crate) included: Vec<Located<Unit>>,
    /// What has been typed at a debugger, each after the index that its first line has in the whole.
    typed: Vec<Located<Unit>>,
}

impl Whole {
    /// As in AMOS, an included program cannot include others.
    pub(crate) fn gather(main: Unit, files: &mut Files) -> Result<Self, Diagnostic> {
        let (mut included, mut total_size) = (Vec::new(), 0);
        for (index, name) in main.program.includes() {
            let refuse =
                |why: String| main.diagnostic(Fault::of_line(index, TestError::Include(why)));
            let (unit, size) =
                main.open(files, name).map_err(|stop| refuse(Problem::from(stop).to_string()))?;
            [&main, &unit].iter().for_each(|it| it.program.forget_code());
            total_size += size;
            if total_size > MAX_PROGRAM_BYTES {
                return Err(refuse("together they are larger than 16 MB".into()));
            }
            included.push((index, unit));
        }
        Ok(Self { main, included, typed: Vec::new() })
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        let included = self.included.iter().map(|(_, unit)| unit);
        [&self.main].into_iter().chain(included).map(|unit| &unit.program)
    }

    /// The main program's lines, with those of each included one after its `Include`.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.lines_in_files().map(|(.., line)| line)
    }

    /// The same, each after its file and its index there.
    pub(crate) fn lines_in_files(&self) -> impl Iterator<Item = (&Unit, usize, Line<'_>)> + Clone {
        let mut included = self.included.iter().peekable();
        self.main.lines().flat_map(move |line @ (_, index, _)| {
            let unit = included.next_if(|(after, _)| *after == index);
            [line].into_iter().chain(unit.into_iter().flat_map(|(_, unit)| unit.lines()))
        })
    }

    pub(crate) fn compiled(&self, mode: Mode) -> Compiled {
        if self.included.is_empty() {
            return self.main.program.compile(mode);
        }
        amos_vm::compile_in(mode, self.lines(), &self.main.program.dialect.vocabulary)
    }

    /// The parts of a statement of the code that it has been compiled to in `mode`.
    pub(crate) fn sites_of(&self, statement: usize, mode: Mode) -> Vec<Site> {
        amos_vm::sites_of(statement, mode, self.lines(), &self.main.program.dialect.vocabulary)
    }

    pub(crate) fn compile(&self, mode: Mode) -> Result<(Code, Names), Diagnostic> {
        let compiled = self.compiled(mode);
        let code = compiled.code.map_err(|mut faults| self.advised(faults.swap_remove(0)))?;
        Ok((code, compiled.names))
    }

    pub(crate) fn read_typed(&self, lines: &str) -> Result<Program, Diagnostic> {
        self.main.program.read_typed(lines).map_err(|why| {
            let source =
                Source { line: 1, text: String::new(), columns: 0..0, file: Some(TYPED.into()) };
            Diagnostic::of(Fault::of_line(0, TestError::Syntax(why.to_string())), source)
        })
    }

    /// Adds typed lines after all the others, and returns the index of the first.
    pub(crate) fn append(&mut self, program: Program) -> usize {
        let first = match self.typed.last() {
            Some((first, unit)) => first + unit.program.lines().len(),
            None => self.programs().map(|program| program.lines().len()).sum::<usize>() + 1,
        };
        self.typed.push((first, Unit { program, name: Some(TYPED.into()) }));
        first
    }

    pub(crate) fn without_typed_lines(&self) -> Self {
        Self { main: self.main.clone(), included: self.included.clone(), typed: Vec::new() }
    }

    /// For a fault that Test has found.
    pub(crate) fn advised(&self, fault: Fault) -> Diagnostic {
        let (line, mut fault) = (self.line(fault.position.line), self.diagnostic(fault));
        let lines = self.programs().flat_map(Program::lines);
        advice::add(&mut fault, line, &self.main.program.dialect.vocabulary, lines);
        fault
    }

    /// The file that a line of the whole is in, and its index there.
    pub(crate) fn locate(&self, mut line: usize) -> (&Unit, usize) {
        let typed = &self.typed[..self.typed.partition_point(|&(first, _)| first <= line)];
        if let Some((first, unit)) = typed.last() {
            return (unit, line - first);
        }
        for (after, unit) in &self.included {
            match line.checked_sub(after + 1) {
                None => break,
                Some(own) if own < unit.program.lines().len() => return (unit, own),
                Some(_) => line -= unit.program.lines().len(),
            }
        }
        (&self.main, line)
    }
}

impl Listing for Whole {
    fn source(&self, position: &Position) -> Source {
        let (unit, line) = self.locate(position.line);
        unit.source(&Position { line, ..position.clone() })
    }

    fn line(&self, line: usize) -> Line<'_> {
        let (unit, line) = self.locate(line);
        unit.line(line)
    }
}

impl Program {
    /// The name in each `Include`, after the index of its line.
    pub(crate) fn includes(&self) -> impl Iterator<Item = Located<&[u8]>> {
        let has_any = self.lines().kinds().any(|kind| kind.is("Include"));
        let lines = self.lines().enumerate().take_while(move |_| has_any);
        lines.filter_map(|(index, line)| Some((index, included_name(line)?)))
    }
}

pub(crate) fn included_name(line: Line<'_>) -> Option<&[u8]> {
    match line.kinds().nth(1).filter(|_| line.opens_with("Include"))? {
        Kind::Text(name, _) => Some(name),
        _ => None,
    }
}
