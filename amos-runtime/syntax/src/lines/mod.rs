//! A program's lines of tokens. A token takes four bytes: tokens that are written alike share an entry.

mod builder;

use std::ops::Range;

pub(crate) use builder::{Builder, Sense};

use crate::builtin::{Intrinsic, Syntax};
use crate::keyword::Action;
use crate::spacing::Spacing;
use crate::token::{Kind, Token};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) kind: Kind,
    pub(crate) spacing: Spacing,
    width: u32,
    /// The columns before it, where a token has no room for their number.
    lead: u32,
}

/// From the top: the index of an entry, its [`Hints`], and the columns since the last token. No
/// program is large enough for more entries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed(u32);

impl Packed {
    const WIDEST_GAP: u32 = 31;

    #[inline]
    pub(crate) fn entry(self) -> usize {
        (self.0 >> 8) as usize
    }
}

/// What the parser wants to know of a line before it reads it.
#[derive(Clone, Copy)]
pub(crate) struct Hints(u32);

impl Hints {
    /// It may matter to statements that come before it.
    pub(crate) const DECLARES: Self = Self(0x80);
    /// It opens or closes a procedure.
    pub(crate) const BORDERS: Self = Self(0x40);
    pub(crate) const FOREIGN: Self = Self(0x20);

    fn of(kind: &Kind) -> Self {
        Self(match (kind, kind.keyword().map(|keyword| keyword.forms[0].action)) {
            (Kind::Foreign(_), _) => Self::FOREIGN.0,
            (_, Some(Action::Syntax(Syntax::Procedure | Syntax::EndProc))) => {
                Self::DECLARES.0 | Self::BORDERS.0
            }
            (Kind::Label(_), _)
            | (_, Some(Action::Intrinsic(Intrinsic::Varptr)))
            | (
                _,
                Some(Action::Syntax(Syntax::Dim | Syntax::Share | Syntax::DefFn | Syntax::For)),
            ) => Self::DECLARES.0,
            _ => 0,
        })
    }

    #[inline]
    pub(crate) fn has(self, hint: Self) -> bool {
        self.0 & hint.0 != 0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Table {
    pub(crate) entries: Vec<Entry>,
    tokens: Vec<Packed>,
    /// Where each line's tokens end.
    ends: Vec<u32>,
}

impl Table {
    pub(crate) fn lines(&self) -> Lines<'_> {
        Lines { table: self, indices: 0..self.ends.len() }
    }

    /// These lines, with each of `included` after the line that has its index. The indices ascend.
    pub(crate) fn including<'a>(&self, included: impl Iterator<Item = (usize, &'a Self)>) -> Self {
        let (mut whole, mut own) = (Self::default(), self.lines());
        whole.entries.clone_from(&self.entries);
        for (after, other) in included {
            let count = (after + 1).saturating_sub(own.indices.start);
            whole.append(own.by_ref().take(count), 0);
            whole.append(other.lines(), whole.entries.len());
            whole.entries.extend_from_slice(&other.entries);
        }
        whole.append(own, 0);
        whole
    }

    fn append<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>, first_entry: usize) {
        for line in lines {
            let moved = |token: &Packed| Packed(token.0 + ((first_entry as u32) << 8));
            self.tokens.extend(line.tokens.iter().map(moved));
            self.ends.push(self.tokens.len() as u32);
        }
    }
}

/// Consecutive lines of a program.
#[derive(Clone)]
pub struct Lines<'a> {
    table: &'a Table,
    indices: Range<usize>,
}

impl<'a> Lines<'a> {
    /// The line with this index among those that are left.
    pub fn get(&self, index: usize) -> Option<Line<'a>> {
        self.clone().nth(index)
    }

    /// Those with these indices, as far as there are any.
    pub fn part(&self, indices: Range<usize>) -> Self {
        let at = |index| self.indices.start.saturating_add(index).min(self.indices.end);
        Self { table: self.table, indices: at(indices.start)..at(indices.end) }
    }

    /// Each kind of token that their program has, once or more. There are far fewer than tokens.
    pub fn kinds(&self) -> impl Iterator<Item = &'a Kind> + use<'a> {
        self.table.entries.iter().map(|entry| &entry.kind)
    }

    pub(crate) fn entries(&self) -> &'a [Entry] {
        &self.table.entries
    }

    #[inline]
    fn line(&self, index: usize) -> Line<'a> {
        let Table { entries, tokens, ends } = self.table;
        let start = index.checked_sub(1).map_or(0, |before| ends[before]);
        Line { entries, tokens: &tokens[start as usize..ends[index] as usize] }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        self.indices.next().map(|index| self.line(index))
    }

    fn nth(&mut self, skipped: usize) -> Option<Line<'a>> {
        self.indices.nth(skipped).map(|index| self.line(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl DoubleEndedIterator for Lines<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indices.next_back().map(|index| self.line(index))
    }
}

impl ExactSizeIterator for Lines<'_> {}

/// One line of a program.
#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    pub(crate) entries: &'a [Entry],
    pub(crate) tokens: &'a [Packed],
}

impl<'a> Line<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.tokens.is_empty()
    }

    /// In spaces.
    pub fn indent(self) -> u8 {
        self.tokens().next().map_or(0, |first| first.columns.start.try_into().unwrap_or(u8::MAX))
    }

    #[inline]
    pub fn tokens(self) -> Tokens<'a> {
        Tokens { rest: self, column: 0 }
    }

    /// Its tokens, for what looks back and forth among them.
    pub fn to_vec(self) -> Vec<Token<'a>> {
        self.tokens().collect()
    }

    #[inline]
    pub fn kinds(self) -> impl DoubleEndedIterator<Item = &'a Kind> + ExactSizeIterator + Clone {
        self.tokens.iter().map(|token| &self.entries[token.entry()].kind)
    }

    /// Its tokens in runs, each of which ends where a statement may begin.
    pub fn statements(self) -> impl Iterator<Item = Vec<Token<'a>>> {
        let mut tokens = self.tokens();
        std::iter::from_fn(move || {
            let last = tokens.clone().position(|token| token.kind.leads_to_statement());
            let run =
                Vec::from_iter(tokens.by_ref().take(last.map_or(usize::MAX, |last| last + 1)));
            (!run.is_empty()).then_some(run)
        })
    }

    /// Whether it begins with the keyword of this name.
    #[inline]
    pub fn opens_with(self, name: &str) -> bool {
        self.kinds().next().is_some_and(|first| first.is(name))
    }

    /// Whether it may have a label, or declare a procedure, an array, a function or a variable.
    pub fn may_declare(self) -> bool {
        self.hints().has(Hints::DECLARES)
    }

    #[inline]
    pub(crate) fn hints(self) -> Hints {
        Hints(self.tokens.iter().fold(0, |all, token| all | token.0))
    }
}

/// What is left of a line's tokens.
#[derive(Clone, Default)]
pub struct Tokens<'a> {
    rest: Line<'a>,
    column: u32,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let token = self.rest.tokens.split_off_first()?;
        let Entry { kind, width, lead, .. } = &self.rest.entries[token.entry()];
        let start = self.column + lead + (token.0 & Packed::WIDEST_GAP);
        self.column = start + width;
        Some(Token { kind, columns: start..self.column })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.tokens.iter().size_hint()
    }
}

impl ExactSizeIterator for Tokens<'_> {}
