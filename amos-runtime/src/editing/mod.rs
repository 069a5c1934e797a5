//! What an editor asks about a program: its faults, where its names are defined, what may be typed
//! next, and how it is laid out. It all works on lines that are half typed.

mod completion;
mod layout;
mod outline;
mod signature;

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use amos_syntax::{Kind, Line, TestError, Token, latin1};
use amos_system::files::{Files, Sandbox};
use amos_vm::{Fault, Problem, Stop};

pub use completion::{Completion, Offer};
pub use layout::formatted;
pub use outline::NameKind;
use outline::{Mention, Outline};
pub use signature::{Signature, Signatures};

use crate::diagnostic::Diagnostic;
use crate::includes::{Unit, Whole, included_name};
use crate::listing::Listing;
use crate::program::Program;
use crate::reference::Keyword;

/// A cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The index in [`Project::files`].
    pub file: usize,
    /// Counted from 0.
    pub line: usize,
    /// In bytes of the line's UTF-8.
    pub column: usize,
}

/// A part of a line, counted as a [`Place`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are those of a place")]
pub struct Span {
    pub file: usize,
    pub line: usize,
    pub columns: Range<usize>,
}

/// The main program, or one that it includes.
pub struct ProjectFile {
    /// What it holds.
    pub program: Program,
    /// For an included one: its Amiga name, and the index of its `Include` line.
    pub included_as: Option<(String, usize)>,
    /// For an included one: where it is on the host, if anywhere.
    pub location: Option<PathBuf>,
}

/// What stands under a cursor.
pub enum Subject {
    /// A keyword, with its help.
    Keyword(Keyword),
    /// One of the program's own names.
    Name {
        /// How it is declared, such as `Procedure SHOOT[X,Y]`.
        heading: String,
        /// A procedure's remarks, or what kind of name it is.
        description: String,
    },
}

/// A program with the files that it includes.
pub struct Project {
    files: Vec<ProjectFile>,
    /// All of them as one listing.
    whole: Program,
    /// Why the included files could not be read.
    failure: Option<Diagnostic>,
    outline: OnceCell<Outline>,
}

impl Project {
    /// Finds the included files in `sandbox`. `unsaved` gives the text of one that is being edited.
    pub fn open(
        program: &Program,
        sandbox: &Sandbox,
        unsaved: impl Fn(&Path) -> Option<Vec<u8>>,
    ) -> Self {
        let mut files =
            vec![ProjectFile { program: program.clone(), included_as: None, location: None }];
        let failure = included(program, sandbox, unsaved).map(|it| files.extend(it)).err();
        let after = |file: &ProjectFile| file.included_as.as_ref().map_or(0, |&(_, line)| line);
        let parts = Vec::from_iter(files[1..].iter().map(|file| (after(file), &file.program)));
        let whole = if parts.is_empty() { program.clone() } else { program.including(&parts) };
        Self { files, whole, failure, outline: OnceCell::new() }
    }

    /// The file that a line of the whole is in, and its index there.
    fn origin(&self, mut line: usize) -> (usize, usize) {
        for (file, ProjectFile { program, included_as, .. }) in self.files.iter().enumerate() {
            match included_as.as_ref().and_then(|&(_, after)| line.checked_sub(after + 1)) {
                Some(own) if own < program.lines().len() => return (file, own),
                Some(_) => line -= program.lines().len(),
                None => {}
            }
        }
        (0, line)
    }

    /// Made when it is first needed, which a check does not.
    fn outline(&self) -> &Outline {
        let own = |file: usize| {
            let lines = self.files[file].program.lines().enumerate();
            lines.map(move |(index, line)| (file, index, line))
        };
        self.outline.get_or_init(|| {
            let mut included = (1..self.files.len()).peekable();
            Outline::of(own(0).flat_map(|main @ (_, index, _)| {
                let follows = |&file: &usize| {
                    self.files[file].included_as.as_ref().is_some_and(|it| it.1 == index)
                };
                [main].into_iter().chain(included.next_if(follows).into_iter().flat_map(own))
            }))
        })
    }

    /// The main program, then those that it includes.
    pub fn files(&self) -> &[ProjectFile] {
        &self.files
    }

    /// What a check such as [`Program::check`] finds in all the files together.
    pub fn faults(&self, check: impl Fn(&Program) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut faults = check(&self.whole);
        for fault in &mut faults {
            let (file, line) = self.origin(fault.line - 1);
            fault.line = line + 1;
            fault.file = self.files[file].included_as.as_ref().map(|(name, _)| name.clone());
        }
        if let Some(failure) = &self.failure {
            // What is undefined may be in the file that is missing.
            faults.retain(|it| matches!(it.problem, Problem::Test(TestError::Syntax(_))));
            faults.insert(faults.partition_point(|it| it.line < failure.line), failure.clone());
        }
        faults
    }

    /// Where the name under the cursor is declared, or else first written. On an `Include`, the start
    /// of its file.
    pub fn definition(&self, place: Place) -> Option<Span> {
        let line = self.files[place.file].program.lines().get(place.line)?;
        if place.file == 0 && included_name(line).is_some() {
            let is_included =
                |it: &ProjectFile| it.included_as.as_ref().is_some_and(|it| it.1 == place.line);
            return Some(Span {
                file: self.files.iter().position(is_included)?,
                line: 0,
                columns: 0..0,
            });
        }
        Some(self.outline().definition(self.outline().at(place)?)?.span.clone())
    }

    /// Every place where the name under the cursor means the same.
    pub fn references(&self, place: Place) -> Vec<Span> {
        let mentions =
            self.outline().at(place).into_iter().flat_map(|it| self.outline().namesakes(it));
        mentions.map(|mention| mention.span.clone()).collect()
    }

    /// The procedures and labels of one file.
    pub fn landmarks(&self, file: usize) -> impl Iterator<Item = (String, NameKind, Span)> {
        let declared = self.outline().declarations().filter(move |it| it.span.file == file);
        let landmarks =
            declared.filter(|it| matches!(it.kind, NameKind::Procedure | NameKind::Label));
        landmarks.map(|it| (it.name.to_string(), it.kind, it.span.clone()))
    }

    /// What is under the cursor, and its columns.
    pub fn subject(&self, place: Place) -> Option<(Subject, Range<usize>)> {
        if let Some(mention) = self.outline().at(place) {
            let (heading, description) = self.describe(mention);
            return Some((Subject::Name { heading, description }, mention.span.columns.clone()));
        }
        let token =
            self.tokens(place).into_iter().find(|token| columns(token).contains(&place.column))?;
        Some((Subject::Keyword(Keyword::declared_as(token.kind.keyword()?)), columns(&token)))
    }

    fn describe(&self, mention: &Mention) -> (String, String) {
        let declared = self.outline().definition(mention).filter(|it| it.declares);
        let name = mention.name.to_string();
        let Some(Mention { span, kind, .. }) = declared.filter(|it| it.kind != NameKind::Variable)
        else {
            return (name, self.outline().nature(mention));
        };
        let lines = self.files[span.file].program.lines();
        let tokens = lines.get(span.line).unwrap_or_default().to_vec();
        let mut statements = tokens.split(|token| token.kind.leads_to_statement());
        let holds = |tokens: &&[Token]| tokens.iter().any(|token| columns(token) == span.columns);
        let listed = |tokens: &[Token]| amos_syntax::listed(tokens.iter().map(|token| token.kind));
        let heading = statements.find(holds).map_or(name, listed);
        if *kind != NameKind::Procedure {
            return (heading, self.outline().nature(mention));
        }
        // Remarks stand above a procedure, or at its top where the AMOS editor folds them away.
        let mut above = Vec::from_iter(lines.part(0..span.line).rev().map_while(remark));
        above.reverse();
        let below = lines.part(span.line + 1..usize::MAX).map_while(remark);
        (heading, if above.is_empty() { below.collect() } else { above }.join("\n"))
    }

    fn tokens(&self, place: Place) -> Vec<Token<'_>> {
        self.files[place.file].program.lines().get(place.line).unwrap_or_default().to_vec()
    }
}

fn included(
    program: &Program,
    sandbox: &Sandbox,
    unsaved: impl Fn(&Path) -> Option<Vec<u8>>,
) -> Result<Vec<ProjectFile>, Diagnostic> {
    let names = Vec::from_iter(program.includes().map(|(index, name)| (name, index)));
    let (main, Some(&(_, first))) = (Unit { program: program.clone(), name: None }, names.first())
    else {
        return Ok(Vec::new());
    };
    let refuse = |line, stop: Stop| main.diagnostic(Fault::of_line(line, stop));
    let mut files = Files::new(sandbox.rehearsal()).map_err(|stop| refuse(first, stop))?;
    let locations = Vec::from_iter(names.iter().map(|(name, _)| files.location(name)));
    for (&(name, line), location) in names.iter().zip(&locations) {
        // A rehearsal's writes stay in memory.
        if let Some(text) = location.as_deref().and_then(&unsaved) {
            files.write(name, text).map_err(|stop| refuse(line, stop))?;
        }
    }
    let whole = Whole::gather(main, &mut files)?;
    let found = whole.programs().skip(1).cloned().zip(names).zip(locations);
    let file = |((program, (name, line)), location)| {
        let included_as = Some((latin1::decode(name), line));
        ProjectFile { program, included_as, location }
    };
    Ok(found.map(file).collect())
}

fn remark(line: Line<'_>) -> Option<&str> {
    match line.kinds().nth(1)? {
        Kind::Remark(text) => Some(text.trim()),
        _ => None,
    }
}

fn columns(token: &Token) -> Range<usize> {
    token.columns.start as usize..token.columns.end as usize
}
