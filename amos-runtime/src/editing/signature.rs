//! The keyword or procedure whose arguments are being typed, and which of them is next.

use std::ops::Range;

use amos_syntax::{Kind, Token};

use super::outline::{Mention, NameKind};
use super::{Place, Project, columns};

/// What stands between two arguments.
const SEPARATORS: [&str; 5] = [",", ";", "To", "Step", "="];

/// One way to write a call.
pub struct Signature {
    /// Such as `Plot x,y`.
    pub usage: String,
    /// Where in that each parameter is.
    pub parameters: Vec<Range<usize>>,
    /// The one that the cursor is at, if it has so many.
    pub reached: Option<usize>,
}

/// All the ways to write a call.
pub struct Signatures {
    /// There is at least one.
    pub forms: Vec<Signature>,
    /// The first that fits what has been typed.
    pub likeliest: usize,
    /// What it does.
    pub help: String,
}

/// A statement or a bracket that is open at the cursor.
struct Open<'a> {
    /// What the arguments are for.
    callee: Option<&'a Token<'a>>,
    is_bracket: bool,
    separators: Vec<&'static str>,
}

impl Project {
    /// Those of the innermost call around the cursor.
    pub fn signatures(&self, place: Place) -> Option<Signatures> {
        let tokens = self.tokens(place);
        let typed = &tokens[..tokens.partition_point(|token| columns(token).end <= place.column)];
        let statement = typed.rsplit(|token| token.kind.leads_to_statement()).next()?;
        open_calls(statement).into_iter().rev().find_map(|open| {
            let (usages, name_length, help) = self.usages(place, &open)?;
            let forms: Vec<_> = usages
                .into_iter()
                .map(|usage| Signature::new(usage, name_length, &open.separators))
                .collect();
            let likeliest = forms.iter().position(|form| form.reached.is_some()).unwrap_or(0);
            forms.iter().any(|form| !form.parameters.is_empty()).then_some(Signatures {
                forms,
                likeliest,
                help,
            })
        })
    }

    /// With the length of the name that they begin with, and the help.
    fn usages(&self, place: Place, open: &Open) -> Option<(Vec<String>, usize, String)> {
        let callee = open.callee?;
        if let Some(keyword) = callee.kind.keyword() {
            let name = keyword.name;
            let is_bracketed = |usage: &String| {
                usage.strip_prefix(name).is_some_and(|rest| rest.starts_with(['(', '[']))
            };
            let mut usages = keyword.usages();
            usages
                .retain(|usage| usage.starts_with(name) && is_bracketed(usage) == open.is_bracket);
            return Some((usages, name.len(), keyword.help().into()));
        }
        let mention = self.outline().at(Place { column: columns(callee).start + 1, ..place })?;
        let Mention { name, kind, .. } = self.outline().definition(mention)?;
        let (heading, help) = self.describe(mention);
        let usage = match kind {
            NameKind::Procedure => heading.strip_prefix("Procedure ")?,
            NameKind::Function => heading.strip_prefix("Def Fn ")?.split('=').next()?,
            _ => return None,
        };
        Some((vec![usage.into()], name.to_string().len(), help))
    }
}

/// From the statement itself to the innermost bracket.
fn open_calls<'a>(statement: &'a [Token<'a>]) -> Vec<Open<'a>> {
    let callee = statement.first().filter(|first| first.kind.keyword().is_some());
    let mut open = vec![Open { callee, is_bracket: false, separators: Vec::new() }];
    for pair in statement.windows(2) {
        let kind: &Kind = pair[1].kind;
        if kind.is("(") || kind.is("[") {
            open.push(Open { callee: Some(&pair[0]), is_bracket: true, separators: Vec::new() });
        } else if (kind.is(")") || kind.is("]")) && open.len() > 1 {
            open.pop();
        } else if let Some(innermost) = open.last_mut() {
            innermost.separators.extend(SEPARATORS.into_iter().find(|name| kind.is(name)));
        }
    }
    open
}

impl Signature {
    fn new(usage: String, name_length: usize, typed: &[&str]) -> Self {
        let arguments = usage.split("->").next().unwrap_or_default();
        let is_in_word = |c: char| c.is_alphanumeric() || "_$#?".contains(c);
        let is_keyword = usage[..name_length].contains(char::is_lowercase);
        let (mut parameters, mut separators, mut reached) = (Vec::new(), Vec::new(), None);
        // A comparison is no separator, unless the usage has one too.
        let typed =
            Vec::from_iter(typed.iter().copied().filter(|&it| it != "=" || usage.contains('=')));
        let mut at = name_length;
        while let Some(first) = arguments.get(at..).and_then(|rest| rest.chars().next()) {
            let rest = &arguments[at..];
            let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            if SEPARATORS.contains(&&rest[..length]) {
                separators.push(&rest[..length]);
            } else if is_in_word(first) && !(is_keyword && first.is_uppercase()) {
                reached = reached.or((separators == typed).then_some(parameters.len()));
                parameters.push(at..at + length);
            }
            at += length;
        }
        if arguments.trim_end().ends_with("...") {
            reached = reached.or(parameters.len().checked_sub(1));
        }
        Self { usage, parameters, reached }
    }
}
