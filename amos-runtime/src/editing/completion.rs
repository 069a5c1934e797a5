//! What may be typed at the cursor.

use std::collections::HashSet;

use amos_syntax::{Kind, Name, Token};

use super::outline::{NameKind, takes_labels, takes_procedures};
use super::{Place, Project, columns};
use crate::reference::Keyword;

/// A keyword has at most so many words before its last.
const EARLIER_WORDS: usize = 3;

/// The ways to finish the word before the cursor.
#[derive(Default)]
pub struct Completion {
    /// The column at which that word begins.
    pub start: usize,
    /// The likeliest first.
    pub offers: Vec<(Offer, String)>,
}

/// What is offered. The text that goes with it replaces the word, so after `Screen ` it is `Open`.
pub enum Offer {
    /// A keyword of AMOS or of any extension.
    Keyword(Keyword),
    /// One of the program's own names.
    Name(NameKind),
}

/// What fits at a place.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Statement,
    Value,
    Only(NameKind),
}

impl Project {
    /// With `only_continuations`, as after a space, only keywords whose first words are there already.
    pub fn complete(&self, place: Place, only_continuations: bool) -> Completion {
        let text = self.files[place.file].program.text().line_text(place.line).unwrap_or_default();
        let (tokens, typed) = (&self.tokens(place), text.get(..place.column).unwrap_or(&text));
        if is_in_prose(tokens, &text, place.column) {
            return Completion::default();
        }
        let start = word_start(typed);
        let wanted = wanted(tokens, start);
        let vocabulary = &self.files[place.file].program.dialect.vocabulary;
        let (mut ranked, mut seen) = (Vec::new(), HashSet::new());
        let begun = phrases(typed, start);
        for keyword in Keyword::all().filter(|it| it.name.starts_with(char::is_alphabetic)) {
            let Some((from, phrase)) =
                begun.iter().find(|(_, phrase)| begins(keyword.name, phrase))
            else {
                continue;
            };
            let known = vocabulary.find(keyword.name);
            let continues = *from < start;
            let is_wanted = continues || !only_continuations && !matches!(wanted, Wanted::Only(_));
            if is_wanted
                && known.is_none_or(|it| keyword.is(it.keyword))
                && seen.insert(keyword.name)
            {
                let [first, further_on] = keyword.places();
                let fits = if self::wanted(tokens, *from) == Wanted::Statement {
                    first
                } else {
                    further_on
                };
                let rank = (!continues, !fits, known.is_none() || !keyword.is_supported(), true);
                let rest = &keyword.name[phrase.len() - (typed.len() - start)..];
                ranked.push((rank, Offer::Keyword(keyword), rest.to_owned()));
            }
        }
        for mention in self.outline().visible(place).filter(|_| !only_continuations) {
            let fits = match (wanted, mention.kind) {
                (Wanted::Only(kind), other) => kind == other,
                (_, NameKind::Label | NameKind::Function) => false,
                (_, kind) => wanted == Wanted::Statement || kind != NameKind::Procedure,
            };
            let name = mention.name.to_string();
            if fits && begins(&name, &typed[start..]) {
                ranked.push(((true, false, false, false), Offer::Name(mention.kind), name));
            }
        }
        ranked.sort_by(|a, b| (a.0, &a.2).cmp(&(b.0, &b.2)));
        Completion {
            start,
            offers: ranked.into_iter().map(|(_, offer, text)| (offer, text)).collect(),
        }
    }
}

fn begins(name: &str, typed: &str) -> bool {
    name.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
}

/// Whether the cursor is in a string or a remark.
fn is_in_prose(tokens: &[Token], text: &str, column: usize) -> bool {
    tokens.iter().any(|token| {
        let columns = columns(token);
        let written = text.get(columns.clone()).unwrap_or_default();
        let quote = written.chars().next().filter(|first| "\"'".contains(*first));
        match (token.kind, quote) {
            (Kind::Remark(_), _) => column > columns.start,
            (Kind::Text(..) | Kind::Invalid(..), Some(quote)) => {
                let is_closed = written.len() > 1 && written.ends_with(quote);
                columns.start < column && (column < columns.end || !is_closed)
            }
            _ => false,
        }
    })
}

fn word_start(typed: &str) -> usize {
    typed.strip_suffix(['$', '#']).unwrap_or(typed).trim_end_matches(Name::may_contain).len()
}

/// The word at `start` with three, two, one and none of the words before it: where each such phrase
/// begins, and its text with single spaces.
fn phrases(typed: &str, start: usize) -> Vec<(usize, String)> {
    let mut phrases = vec![(start, typed[start..].to_owned())];
    for _ in 0..EARLIER_WORDS {
        let (from, later) = &phrases[0];
        let before = typed[..*from].trim_end();
        let earlier = word_start(before);
        if before.len() == *from || earlier == before.len() {
            break;
        }
        phrases.insert(0, (earlier, format!("{} {later}", &before[earlier..])));
    }
    phrases
}

fn wanted(tokens: &[Token], column: usize) -> Wanted {
    let before = &tokens[..tokens.partition_point(|token| columns(token).end <= column)];
    let statement =
        before.rsplit(|token| token.kind.leads_to_statement()).next().unwrap_or_default();
    let is_list_item = |token: &&Token| token.kind.is(",") || token.kind.keyword().is_none();
    match statement.iter().rfind(|token| !is_list_item(token)).map(|token| token.kind) {
        _ if statement.is_empty() => Wanted::Statement,
        Some(kind) if takes_labels(kind) => Wanted::Only(NameKind::Label),
        Some(kind) if takes_procedures(kind) => Wanted::Only(NameKind::Procedure),
        _ if statement.last().is_some_and(|last| last.kind.is("Fn")) => {
            Wanted::Only(NameKind::Function)
        }
        _ => Wanted::Value,
    }
}
