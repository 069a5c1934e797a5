//! A fault in a program, laid out as text, so that every shell shows the same.

use std::ops::{Range, RangeInclusive};

use amos_runtime::{Call, Diagnostic, Problem};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// Unicode's marks that change the direction of the text after them.
const REORDERING: [RangeInclusive<char>; 2] = ['\u{202A}'..='\u{202E}', '\u{2066}'..='\u{2069}'];
/// The AMOS editor's longest line. A listing's can be megabytes long.
const MAX_COLUMNS: usize = 255;

/// Escapes whatever could drive a terminal or reorder a line; line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let is_plain = |byte: u8| matches!(byte, b'\n' | b'\t' | b' '..=b'~');
    if text.bytes().fold(true, |all, byte| all & is_plain(byte)) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => safe.push(character),
            // This spelling is also JSON's, so a report stays valid.
            _ if character.is_control()
                || REORDERING.iter().any(|marks| marks.contains(&character)) =>
            {
                safe.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => safe.push(character),
        }
    }
    safe
}

/// The fault with its file, line and source, the calls that led to it, and the cure. `name` is the
/// program's file. The first line makes sense alone.
pub fn snippet(name: &str, fault: &Diagnostic) -> String {
    let file = printable(fault.file.as_deref().unwrap_or(name));
    let (source, columns) = excerpt(&fault.text, fault.columns.clone());
    let (title, values) = (printable(&fault.to_string()), fault.context.values.join(", "));
    let label = (!values.is_empty()).then(|| printable(&values));
    let code = Snippet::source(&source).path(&file).line_start(fault.line);
    let code = code.annotation(AnnotationKind::Primary.span(columns).label(label));
    let registers = match &fault.problem {
        Problem::Crash(crash) => Some(crash.registers.join("\n")),
        _ => None,
    };
    let notes = registers.into_iter().chain(fault.context.calls.iter().flat_map(notes));
    let notes = notes.map(|note| Level::NOTE.message(note));
    let hint = fault.context.hint.iter().map(|hint| Level::HELP.message(printable(hint)));
    let report = Group::with_title(Level::ERROR.primary_title(&title)).element(code);
    Renderer::plain().render(&[report.elements(notes.chain(hint))])
}

pub(crate) fn notes(call: &Call) -> impl Iterator<Item = String> {
    let statement = clipped(call.from.excerpt());
    let omitted = (call.then_omitted > 0).then(|| format!("in {} more calls", call.then_omitted));
    [printable(&format!("{call}: {statement}"))].into_iter().chain(omitted)
}

/// As much of the start of `text` as is worth showing, made printable.
pub(crate) fn clipped(text: &str) -> String {
    printable(&text.chars().take(MAX_COLUMNS).collect::<String>())
}

/// As much of `text` around `columns` as is worth showing, made printable, and where they are in that.
pub(crate) fn excerpt(text: &str, columns: Range<usize>) -> (String, Range<usize>) {
    let (before, rest) = text.split_at_checked(columns.start).unwrap_or(("", text));
    let (part, after) = rest.split_at_checked(columns.len()).unwrap_or((rest, ""));
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_COLUMNS))..];
    let (before, part) = (printable(before), clipped(part));
    let columns = before.len()..before.len() + part.len();
    (before + &part + clipped(after).trim_end(), columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_become_visible_text() {
        assert_eq!(printable("a\x1b[2J\u{9b}\r\n\té"), "a\\u001b[2J\\u009b\\u000d\n\té");
    }

    #[test]
    fn the_columns_follow_their_text_when_it_is_escaped_or_cut() {
        let line = format!("{}\x1b é:Cls 9 ", "x".repeat(1000));
        let (shown, columns) = excerpt(&line, 1005..1010);
        assert_eq!((&shown[columns], shown.len()), ("Cls 9", 265));
    }
}
