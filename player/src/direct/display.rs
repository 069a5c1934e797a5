//! The debugger's answers, as text.

use amos_runtime::Source;
use amos_runtime::debug::{Contents, Debugger, Duty, Expression, Frame, Hit, Point};

use crate::report::{self, excerpt};

/// How many lines `:list` shows on each side.
const REACH: usize = 5;

/// Where the selected call stands, with its statement underlined unless that is the whole line.
pub fn place(debugger: &Debugger) -> String {
    let Frame { procedure, statement } = debugger.frame(debugger.depth().1);
    let within = procedure.map(|name| format!(", in {name}")).unwrap_or_default();
    let mut text = format!("{statement}{within}\n{}", numbered(&statement, ' '));
    if statement.excerpt() != statement.text.trim() {
        let (line, columns) = excerpt(&statement.text, statement.columns.clone());
        let blank = |c| if c == '\t' { c } else { ' ' };
        let indent: String = line[..columns.start].chars().map(blank).collect();
        text += &format!("\n{:6} | {indent}{}", "", "^".repeat(line[columns].chars().count()));
    }
    text
}

fn numbered(source: &Source, mark: char) -> String {
    let (text, _) = excerpt(&source.text, source.columns.clone());
    format!("{mark}{:5} | {text}", source.line).trim_end().into()
}

pub fn hit(hit: &Hit) -> String {
    match hit {
        Hit::Break(number) => format!("Breakpoint {number}"),
        Hit::Change { number, expression, from, to } => {
            format!("Breakpoint {number}: {expression} changes from {from} to {to}")
        }
    }
}

pub fn point(Point { number, duty, .. }: &Point) -> String {
    let shown = |Expression { text, procedure }: &Expression| match procedure {
        Some(name) => format!("{text}, in {name}"),
        None => text.clone(),
    };
    match duty {
        Duty::Break(place, None) => format!("Breakpoint {number}: {place}"),
        Duty::Break(place, Some(test)) => format!("Breakpoint {number}: {place}, if {test}"),
        Duty::Change(value) => format!("Breakpoint {number}: any change of {}", shown(value)),
        Duty::Watch(value) | Duty::Follow(value) => format!("Watch {number}: {}", shown(value)),
    }
}

/// Those of procedures that are not running are left out.
pub fn watches(debugger: &mut Debugger) -> Vec<(usize, String)> {
    let shown =
        debugger.watches().into_iter().filter_map(|(number, Expression { text, .. }, value)| {
            let value =
                value?.map_or_else(|it| format!(": {}", it.problem), |it| format!(" = {it}"));
            Some((number, format!("Watch {number}: {text}{value}")))
        });
    shown.collect()
}

pub fn stack(debugger: &Debugger) -> String {
    let Frame { statement, .. } = debugger.frame(0);
    let calls = debugger.calls();
    let first = format!("at {statement}: {}", report::clipped(statement.excerpt()));
    Vec::from_iter([first].into_iter().chain(calls.iter().flat_map(report::notes))).join("\n")
}

/// `>` marks the line that the selected call stands at, and `*` a breakpoint.
pub fn listing(debugger: &Debugger, file: Option<&str>, line: usize) -> String {
    let here = (!debugger.is_over()).then(|| debugger.frame(debugger.depth().1).statement);
    let shown = |source: &Source| {
        let is_at = |file: &Option<String>, line| (file, line) == (&source.file, source.line);
        let breaks =
            |it: &Point| matches!(&it.duty, Duty::Break(at, _) if is_at(&at.file, at.line));
        match &here {
            Some(here) if is_at(&here.file, here.line) => numbered(source, '>'),
            _ if debugger.points().iter().any(breaks) => numbered(source, '*'),
            _ => numbered(source, ' '),
        }
    };
    Vec::from_iter(debugger.lines_around(file, line, REACH).iter().map(shown)).join("\n")
}

pub fn variable((name, contents): (String, Contents)) -> String {
    fn joined(items: &[impl ToString], by: &str) -> String {
        Vec::from_iter(items.iter().map(ToString::to_string)).join(by)
    }
    match contents {
        Contents::Plain(value) => format!("{name} = {value}"),
        Contents::Array { bounds, .. } if bounds.is_empty() => format!("{name}() has had no Dim"),
        Contents::Array { bounds, first, has_more } => {
            let more = if has_more { ", ..." } else { "" };
            format!("{name}({}) = {}{more}", joined(&bounds, ","), joined(&first, ", "))
        }
    }
}
