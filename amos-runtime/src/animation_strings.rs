//! Checks the strings of `Amal`, `Anim`, `Move X` and `Move Y` where the listing settles them: literals,
//! and variables that the statements just before have joined from literals.

use std::collections::HashMap;

use amos_syntax::ast::Position;
use amos_syntax::{Action, Kind, Lines, MAX_PROBLEMS, Name, Token};
use amos_system::amal::{Axis, ScriptKind, mistake_in};
use amos_vm::{ErrorCode, Fault, Problem};

/// A string of more literals is not checked.
const MOST_PIECES: usize = 256;

/// A literal, with the index of its line.
type Piece<'a> = (usize, Token<'a>);
/// The pieces of each variable whose value is certain.
type Known<'a> = HashMap<&'a Name, Vec<Piece<'a>>>;

pub(crate) fn mistakes(lines: Lines) -> Vec<Fault> {
    let (mut known, mut found) = (Known::new(), Vec::new());
    let has_any = lines.kinds().any(|kind| script_of(kind).is_some());
    for (index, line) in lines.enumerate().take_while(|_| has_any) {
        let mut is_conditional = false;
        for tokens in line.statements() {
            let (last, statement) = match tokens.split_last() {
                Some((last, rest)) if last.kind.leads_to_statement() => (Some(last.kind), rest),
                _ => (None, &tokens[..]),
            };
            // A program that traps the error may mean it.
            if last.is_some_and(|last| last.is("Trap")) {
                is_conditional = true;
                break;
            }
            found.extend(check(index, statement, &known).filter(|_| found.len() < MAX_PROBLEMS));
            learn(index, statement, &mut known);
            if last.is_some_and(|last| !last.is(":")) {
                is_conditional |= last.is_some_and(|last| !matches!(last, Kind::Label(_)));
                known.clear();
            }
        }
        if is_conditional {
            known.clear();
        }
    }
    found
}

fn learn<'a>(line: usize, statement: &[Token<'a>], known: &mut Known<'a>) {
    match statement {
        [] => {}
        [Token { kind: Kind::Name(name), .. }, equals, value @ ..] if equals.kind.is("=") => {
            match pieces(line, value, known) {
                Some(pieces) => known.insert(name, pieces),
                None => known.remove(name),
            };
        }
        [first, rest @ ..] => {
            let is_plain = |action| matches!(action, Action::Call(_));
            let keyword = first.kind.keyword();
            let is_remark = rest.first().is_some_and(|it| matches!(it.kind, Kind::Remark(_)));
            if !is_remark && !keyword.is_some_and(|keyword| is_plain(keyword.forms[0].action)) {
                known.clear();
            }
        }
    }
    // Through its address, a string can be changed at any time.
    if statement.iter().any(|token| token.kind.is("Varptr")) {
        known.clear();
    }
}

/// The literals that a sum of strings is made of.
fn pieces<'a>(line: usize, sum: &[Token<'a>], known: &Known<'a>) -> Option<Vec<Piece<'a>>> {
    let mut pieces = Vec::new();
    for term in sum.split(|token| token.kind.is("+")) {
        match term {
            [literal @ Token { kind: Kind::Text(..), .. }] => pieces.push((line, literal.clone())),
            [Token { kind: Kind::Name(name), .. }] => {
                pieces.extend(known.get(name)?.iter().cloned())
            }
            _ => return None,
        }
        if pieces.len() > MOST_PIECES {
            return None;
        }
    }
    Some(pieces)
}

/// The kind of string that a keyword takes, and how to write one.
fn script_of(keyword: &Kind) -> Option<(ScriptKind, &'static str)> {
    Some(match keyword.keyword()?.name {
        "Amal" => (
            ScriptKind::Amal,
            "AMAL reads only capitals, digits and signs; `copperfall keyword -c amal` has its words",
        ),
        "Anim" => (ScriptKind::Anim, "write `(image,delay)` groups, and `L` to repeat them"),
        "Move X" | "Move Y" => (
            ScriptKind::Move(Axis::X),
            "write `(delay,step,count)` groups with a delay above 0, and `L` to repeat them",
        ),
        _ => return None,
    })
}

fn check<'a>(line: usize, statement: &[Token<'a>], known: &Known<'a>) -> Option<Fault> {
    let (kind, form) = script_of(statement.first()?.kind)?;
    let script = statement.split(|token| token.kind.is("To")).next()?;
    let script = script.rsplit(|token| token.kind.is(",")).next()?;
    let pieces = pieces(line, script, known)?;
    let text: Vec<u8> = pieces.iter().flat_map(|(_, piece)| bytes(piece)).copied().collect();
    let (code, at) = mistake_in(kind, &text)?;
    let detail = (code == ErrorCode::AMAL_SYNTAX).then(|| match text.get(at) {
        Some(&byte) => format!("`{}` is not expected", char::from(byte)),
        None => "the string ends too soon".into(),
    });
    let hint = detail.is_some().then(|| form.into());
    Some(Fault { hint, ..Fault::new(place_of(&pieces, at)?, Problem::Run { code, detail }) })
}

fn bytes<'a>(literal: &Token<'a>) -> &'a [u8] {
    if let Kind::Text(bytes, _) = literal.kind { bytes } else { &[] }
}

/// Where a character of the joined pieces is written. What is past them is the closing quote.
fn place_of(pieces: &[Piece], mut at: usize) -> Option<Position> {
    let width = |&byte: &u8| char::from(byte).len_utf8() as u32;
    for &(line, ref literal) in pieces {
        let bytes = bytes(literal);
        if let Some(byte) = bytes.get(at) {
            let start = literal.columns.start + 1 + bytes[..at].iter().map(width).sum::<u32>();
            return Some(Position { line, columns: start..start + width(byte) });
        }
        at -= bytes.len();
    }
    let &(line, ref last) = pieces.last()?;
    Some(Position { line, columns: last.columns.end - 1..last.columns.end })
}
