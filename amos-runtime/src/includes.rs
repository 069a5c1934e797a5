//! A program together with the files that it includes.

use amos_syntax::ast::Position;
use amos_syntax::{Kind, Line, Located, MAX_PROGRAM_BYTES, TestError, Token, latin1};
use amos_system::files::Files;
use amos_vm::code::Code;
use amos_vm::{ErrorCode, Fault, Problem, Stop};

use crate::advice;
use crate::diagnostic::{Diagnostic, Source};
use crate::listing::Listing;
use crate::program::Program;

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
}

impl Listing for Unit {
    fn source(&self, position: &Position) -> Source {
        self.program.sources(&[position], self.name.as_deref()).swap_remove(0)
    }

    fn tokens(&self, line: usize) -> &[Token] {
        self.program.lines().get(line).map_or(&[], |line| &line.tokens)
    }
}

pub(crate) struct Whole {
    pub(crate) main: Unit,
    /// Each included program, after the index of its `Include` line in the main one.
    pub(crate) included: Vec<Located<Unit>>,
}

impl Whole {
    /// As in AMOS, an included program cannot include others.
    pub(crate) fn gather(main: Unit, files: &mut Files) -> Result<Self, Diagnostic> {
        let (mut included, mut total_size) = (Vec::new(), 0);
        for (index, line) in main.program.lines().iter().enumerate() {
            let Some(name) = included_name(line) else {
                continue;
            };
            let refuse =
                |why: String| main.diagnostic(Fault::of_line(index, TestError::Include(why)));
            let (unit, size) =
                main.open(files, name).map_err(|stop| refuse(Problem::from(stop).to_string()))?;
            total_size += size;
            if total_size > MAX_PROGRAM_BYTES {
                return Err(refuse("together they are larger than 16 MB".into()));
            }
            included.push((index, unit));
        }
        Ok(Self { main, included })
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        let included = self.included.iter().map(|(_, unit)| unit);
        [&self.main].into_iter().chain(included).map(|unit| &unit.program)
    }

    /// The main program's lines, with those of each included one after its `Include`.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &Line> {
        let mut included = self.included.iter().peekable();
        self.main.program.lines().iter().enumerate().flat_map(move |(index, line)| {
            let unit = included.next_if(|(after, _)| *after == index);
            [line].into_iter().chain(unit.into_iter().flat_map(|(_, unit)| unit.program.lines()))
        })
    }

    pub(crate) fn compile(&self) -> Result<Code, Diagnostic> {
        let code = amos_vm::compile(self.lines(), &self.main.program.dialect.vocabulary).code;
        code.map_err(|mut problems| self.advised(problems.swap_remove(0)))
    }

    pub(crate) fn advised(&self, fault: Fault) -> Diagnostic {
        let (tokens, mut fault) = (self.tokens(fault.position.line), self.diagnostic(fault));
        let lines = self.programs().flat_map(Program::lines);
        advice::add(&mut fault, tokens, &self.main.program.dialect.vocabulary, lines);
        fault
    }

    /// The file that a line of the whole is in, and its index there.
    pub(crate) fn locate(&self, mut line: usize) -> (&Unit, usize) {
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

    fn tokens(&self, line: usize) -> &[Token] {
        let (unit, line) = self.locate(line);
        unit.tokens(line)
    }
}

pub(crate) fn included_name(line: &Line) -> Option<&[u8]> {
    match &line.tokens[..] {
        [first, Token { kind: Kind::Text(name, _), .. }, ..] if first.kind.is("Include") => {
            Some(name)
        }
        _ => None,
    }
}
