//! A program as it is read from a file.

use std::fmt;
use std::rc::Rc;

use amos_syntax::ast::Position;
use amos_syntax::{Line, LoadError, MAX_PROBLEMS, Notation, ProgramText, Token};
use amos_vm::{Fault, Mode};

use crate::diagnostic::{Diagnostic, Source};
use crate::dialect::{self, Dialect, ExtensionChoice, ExtensionUse};
use crate::{advice, animation_strings};

/// An AMOS program, from a listing or from a tokenised file. Clones share their contents.
#[derive(Clone)]
pub struct Program {
    text: Rc<ProgramText>,
    pub(crate) dialect: Rc<Dialect>,
    /// They also hold for the programs that it includes or runs.
    pub(crate) choices: Rc<[ExtensionChoice]>,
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
        let (text, dialect) = dialect::read(file, choices)?;
        Ok(Self { text: text.into(), dialect: dialect.into(), choices: choices.into() })
    }

    /// Lines that are typed while it runs, in its dialect.
    pub(crate) fn read_typed(&self, lines: &str) -> Result<Self, LoadError> {
        let text = ProgramText::read(lines.as_bytes(), &self.dialect.vocabulary)?;
        Ok(Self { text: text.into(), ..self.clone() })
    }

    /// The program that `listing` is, with the banks of this one.
    pub fn with_listing(&self, listing: &str) -> Result<Self, LoadError> {
        let (text, dialect) = dialect::read(listing.as_bytes(), &self.choices)?;
        let text = text.with_banks(self.banks()).into();
        Ok(Self { text, dialect: dialect.into(), choices: Rc::clone(&self.choices) })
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
        self.lines().iter().map(|line| format!("{line:#}"))
    }

    /// The lines as they are written, unless it is tokenised.
    pub fn written(&self) -> Option<Vec<String>> {
        (!self.is_tokenised()).then(|| self.text.line_texts(0..self.lines().len()))
    }

    /// As one listing, with each of `included` after the line that has its index.
    pub(crate) fn including(&self, included: &[(usize, &Self)]) -> Self {
        let texts = Vec::from_iter(included.iter().map(|&(line, program)| (line, &*program.text)));
        Self { text: self.text.including(&texts).into(), ..self.clone() }
    }

    /// The names of its procedures, in order.
    pub fn procedures(&self) -> impl Iterator<Item = String> {
        self.lines().iter().filter_map(|line| match &line.tokens[..] {
            [first, name, ..] if first.kind.is("Procedure") => Some(name.kind.to_string()),
            _ => None,
        })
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
        let compiled = amos_vm::compile_in(mode, self.lines(), &self.dialect.vocabulary);
        let mut problems = compiled.code.err().unwrap_or_default();
        problems.extend(compiled.remarks.into_iter().chain(others));
        problems.extend(animation_strings::mistakes(self.lines()));
        problems.sort_by_key(|fault| fault.position.line);
        problems.dedup_by(|a, b| (a.position.line, &a.problem) == (b.position.line, &b.problem));
        problems.truncate(MAX_PROBLEMS);
        let sources = self.sources(&Vec::from_iter(problems.iter().map(|it| &it.position)), None);
        let faults = sources.into_iter().zip(problems).map(|(at, fault)| Diagnostic::of(fault, at));
        let mut faults = Vec::from_iter(faults);
        for fault in faults.iter_mut().take(advice::MOST_FAULTS) {
            let tokens = self.lines().get(fault.line - 1).map_or(&[][..], |line| &line.tokens);
            advice::add(fault, tokens, &self.dialect.vocabulary, self.lines());
        }
        faults
    }

    /// The line that stands for all of a program that was compiled into an `.AMOS` file.
    pub(crate) fn compiled_body(&self) -> Option<usize> {
        let is_entry = |token: &Token| token.kind.is("||apcmp||") || token.kind.is("Cmpcall");
        self.lines().iter().position(|line| line.tokens.first().is_some_and(is_entry))
    }

    pub(crate) fn text(&self) -> &ProgramText {
        &self.text
    }

    pub(crate) fn equates(&self) -> &[amos_syntax::StoredEquate] {
        self.text.equates()
    }

    /// The tokens of each line.
    pub fn lines(&self) -> &[Line] {
        self.text.lines()
    }

    /// What is written at each of `positions`. One without columns stands for all of its line.
    pub(crate) fn sources(&self, positions: &[&Position], file: Option<&str>) -> Vec<Source> {
        let texts = self.text.line_texts(positions.iter().map(|position| position.line));
        let source = |(position, text): (&&Position, String)| {
            let mut columns = position.columns.start as usize..position.columns.end as usize;
            if text.get(columns.clone()).is_none_or(str::is_empty) {
                let end = text.trim_end().len();
                columns = end - text.trim().len()..end;
            }
            Source { line: position.line + 1, text, columns, file: file.map(String::from) }
        };
        positions.iter().zip(texts).map(source).collect()
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
