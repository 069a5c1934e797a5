//! The lines of a program, as the user names them.

use std::fmt;

use amos_syntax::{Kind, Line};
use amos_vm::code::Code;

use crate::diagnostic::write_line;
use crate::includes::{Unit, Whole};

/// A line of the program or of a file that it includes or runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The Amiga name of the file, unless it is the one that the user opened.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: usize,
}

impl Place {
    /// For `12`, `Tools.asc:12`, or the name of a procedure or a label. It is moved on to a line that
    /// has a statement.
    pub(super) fn find(wanted: &str, whole: &Whole, code: &Code) -> Option<Self> {
        let (file, line) = wanted.rsplit_once(':').map_or((None, wanted), |(a, b)| (Some(a), b));
        let (unit, index, _) =
            whole.lines_in_files().find(|&(unit, index, own)| match (file, line.parse()) {
                (Some(file), Ok(line)) => index + 1 == line && is_called(unit, file),
                (None, Ok(line)) => index + 1 == line && unit.name == whole.main.name,
                _ => defines(own, wanted.trim_end_matches(':')),
            })?;
        let statement = Self { file: unit.name.clone(), line: index + 1 }.statement(whole, code)?;
        let (_, index) = whole.locate(code.statements.position(statement as usize).line);
        Some(Self { file: unit.name.clone(), line: index + 1 })
    }

    /// The index of the first statement that is written on this line or after it.
    pub(super) fn statement(&self, whole: &Whole, code: &Code) -> Option<u32> {
        let later = code.marks().filter_map(|statement| {
            let (unit, index) = whole.locate(code.statements.position(statement as usize).line);
            (unit.name == self.file && index + 1 >= self.line).then_some((index, statement))
        });
        later.min().map(|(_, statement)| statement)
    }
}

fn is_called(unit: &Unit, file: &str) -> bool {
    let last = |path: &str| path.rsplit([':', '/']).next().map(str::to_lowercase);
    unit.name.as_deref().is_some_and(|name| last(name) == last(file))
}

fn defines(line: Line, wanted: &str) -> bool {
    let mut kinds = line.kinds();
    match [kinds.next(), kinds.next()] {
        [Some(Kind::Label(name)), _] => name.word.eq_ignore_ascii_case(wanted),
        [Some(first), Some(Kind::Name(name))] if first.is("Procedure") => {
            name.word.eq_ignore_ascii_case(wanted)
        }
        _ => false,
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_line(f, self.line, self.file.as_deref())
    }
}
