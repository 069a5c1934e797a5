//! What an editor shows beside a listing: its faults, and the kind of each word.

use std::ops::Range;

use amos_runtime::{Diagnostic, Program};
use amos_syntax::Kind;
use serde::Serialize;

use crate::report::printable;

/// Later lines stay plain, so that typing in a huge listing is no slower for its colours.
const MOST_LINES_COLOURED: usize = 20_000;
/// Four times the longest line that AMOS holds.
const MOST_BYTES_COLOURED: u32 = 1024;

/// A line from 1, and the columns from 0 at which a part begins and ends, in UTF-16.
type Place = [usize; 3];

/// A fault in a listing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    place: Place,
    text: String,
}

impl Problem {
    /// `fault`, with its cure if one is known.
    pub fn of(fault: &Diagnostic) -> Self {
        let hint = fault.context.hint.iter().map(|hint| format!("\n{hint}"));
        Self {
            place: place(fault.line, &fault.text, fault.columns.clone()),
            text: printable(&(fault.problem.to_string() + &String::from_iter(hint))),
        }
    }
}

/// A listing's faults and colours.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    problems: Vec<Problem>,
    colours: Vec<(Place, &'static str)>,
}

impl Review {
    pub(super) fn of(program: &Program) -> Self {
        let lines = program.lines().zip(lines_of(program)).take(MOST_LINES_COLOURED);
        let mut colours = Vec::new();
        for (number, (line, text)) in (1..).zip(lines) {
            for token in line.tokens().take_while(|it| it.columns.start < MOST_BYTES_COLOURED) {
                let columns = token.columns.start as usize..token.columns.end as usize;
                colours.extend(ink(token.kind).map(|ink| (place(number, &text, columns), ink)));
            }
        }
        Self { problems: program.check().iter().map(Problem::of).collect(), colours }
    }
}

/// The lines that an editor shows.
pub(super) fn lines_of(program: &Program) -> Vec<String> {
    program.written().unwrap_or_else(|| program.listing().collect())
}

fn ink(kind: &Kind) -> Option<&'static str> {
    match kind {
        Kind::Remark(_) => Some("remark"),
        _ if kind.is("Rem") || kind.is("'") => Some("remark"),
        Kind::Keyword(_) if !kind.to_string().contains(char::is_alphabetic) => None,
        Kind::Keyword(_) | Kind::Foreign(_) => Some("keyword"),
        Kind::Label(_) => Some("label"),
        Kind::Int(..) | Kind::Single(_) | Kind::Double(_) => Some("number"),
        Kind::Text(..) => Some("text"),
        _ => None,
    }
}

fn place(line: usize, text: &str, bytes: Range<usize>) -> Place {
    let column = |byte: usize| text.get(..byte).unwrap_or(text).encode_utf16().count();
    [line, column(bytes.start), column(bytes.end)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_as_a_browser_does() {
        let review = Review::of(&Program::load("Print \"é\";12\nGoto NOWHERE".as_bytes()).unwrap());
        let first = [([1, 0, 5], "keyword"), ([1, 6, 9], "text"), ([1, 10, 12], "number")];
        assert_eq!(review.colours[..3], first);
        assert_eq!(Vec::from_iter(review.problems.iter().map(|it| it.place[0])), [2]);
    }
}
