//! Lays a listing out as the AMOS editor does: keywords in its spelling and spacing, and blocks
//! indented. Names, numbers, strings and remarks stay as they are written.

use std::collections::HashSet;

use amos_syntax::{Kind, Line, Pass, TestError, Token};

use crate::program::Program;

/// Deeper blocks are indented no further.
const DEEPEST: usize = 32;

/// The new text of each line of a listing. A line whose meaning is in doubt is only indented, and
/// one whose tokens would change stays as it is.
pub fn formatted(program: &Program, indent: &str) -> Vec<String> {
    let lines = program.lines();
    let written = Vec::from_iter(program.text().line_texts().map(String::from));
    let errors =
        amos_syntax::read(Pass::Everything, 0, lines.clone(), &program.dialect.vocabulary, &mut ())
            .errors;
    let gave_up = errors.len() >= amos_syntax::MAX_PROBLEMS;
    let faulty = errors.iter().filter(|(_, error)| matches!(error, TestError::Syntax(_)));
    let faulty: HashSet<_> = faulty.map(|(position, _)| position.line).collect();
    let mut depth = 0;
    let lay_out = |(index, (line, written)): (usize, (Line, &String))| {
        let tokens = line.to_vec();
        let level = step(&tokens, &mut depth).min(DEEPEST);
        let Some(first) = tokens.first() else {
            return String::new();
        };
        let is_doubtful = gave_up || faulty.contains(&index) || has_joined_words(&tokens);
        let text = if is_doubtful {
            &written[first.columns.start as usize..]
        } else {
            &line.respaced(written)
        };
        indent.repeat(level) + text
    };
    let laid_out: Vec<_> = lines.clone().zip(&written).enumerate().map(lay_out).collect();
    let Ok(again) = Program::load_with((laid_out.join("\n") + "\n").as_bytes(), &program.choices)
    else {
        return written;
    };
    if again.extensions() != program.extensions() || again.lines().len() != lines.len() {
        return written;
    }
    let is_same = lines.zip(again.lines()).map(|(old, new)| old.kinds().eq(new.kinds()));
    let texts = is_same.zip(laid_out.into_iter().zip(written));
    texts.map(|(is_same, (new, old))| if is_same { new } else { old }).collect()
}

/// `PRINTER=4` is `Print ER=4` to AMOS, but hardly to its author, and may be an unknown keyword.
fn has_joined_words(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| {
        let ends_in_letter = |name: &str| name.ends_with(char::is_alphabetic);
        let is_word = match pair[1].kind {
            Kind::Keyword(term) => term.keyword.name.starts_with(char::is_alphabetic),
            other => matches!(other, Kind::Name(_)),
        };
        pair[0].columns.end == pair[1].columns.start
            && is_word
            && pair[0].kind.keyword().is_some_and(|keyword| ends_in_letter(keyword.name))
    })
}

/// Follows the blocks that a line opens and closes, and gives the line's own depth.
fn step(tokens: &[Token], depth: &mut usize) -> usize {
    let mut level = None;
    let statements = tokens.split_inclusive(|token| token.kind.leads_to_statement());
    for statement in statements.filter(|tokens| !matches!(tokens[0].kind, Kind::Label(_))) {
        // All that follows `Then` ends with the line.
        if statement.last().is_some_and(|last| last.kind.is("Then")) {
            break;
        }
        let outer = depth.saturating_sub(1);
        let (own, after) = match statement[0].kind.keyword().map_or("", |keyword| keyword.name) {
            "Procedure" => (0, 1),
            "End Proc" => (0, 0),
            "For" | "While" | "Repeat" | "Do" | "If" => (*depth, *depth + 1),
            "Next" | "Wend" | "Until" | "Loop" | "End If" => (outer, outer),
            "Else" | "Else If" => (outer, *depth),
            _ => (*depth, *depth),
        };
        level.get_or_insert(own);
        *depth = after;
    }
    level.unwrap_or(*depth)
}
