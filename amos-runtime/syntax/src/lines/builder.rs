//! Gathers tokens into lines, and gives those that are written alike one entry.

use foldhash::HashMap;

use super::{Entry, Hints, Line, Packed, Table};
use crate::spacing::Spacing;
use crate::token::Kind;

/// Past so many spellings of values and of words, those that are known are forgotten, so that looking
/// one up stays quick.
const MOST_SPELLINGS: [usize; 2] = [7 << 10, 7 << 13];

/// How a token's bytes are to be read. The same bytes in the same sense are the same token.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sense {
    Plain,
    Keyword,
    /// A number or a string.
    Value,
    Label,
    LineNumber,
    Remark,
    Double,
}

/// Builds a table from a file, token by token.
pub(crate) struct Builder<'a> {
    table: Table,
    known: [HashMap<(Sense, &'a [u8]), Packed>; 2],
    /// Most tokens of a listing are single characters.
    characters: [[Option<Packed>; 256]; 3],
    line_start: usize,
}

impl Default for Builder<'_> {
    fn default() -> Self {
        let (table, known) = Default::default();
        Self { table, known, characters: [[None; 256]; 3], line_start: 0 }
    }
}

impl<'a> Builder<'a> {
    /// The token that `bytes` stand for. If they are new, `read` gives its kind and its width.
    #[inline]
    pub(crate) fn token(
        &mut self,
        sense: Sense,
        bytes: &'a [u8],
        read: impl FnOnce() -> (Kind, usize),
    ) -> Packed {
        let entries = &mut self.table.entries;
        let add = || {
            let (kind, width) = read();
            add_entry(entries, kind, width as u32, 0)
        };
        if let (Sense::Plain | Sense::Keyword | Sense::Value, &[byte]) = (sense, bytes) {
            return *self.characters[sense as usize][usize::from(byte)].get_or_insert_with(add);
        }
        // Values are seldom written twice, and would crowd the words out.
        let is_word = !matches!(sense, Sense::Value | Sense::Double | Sense::Remark);
        let (known, most) =
            (&mut self.known[usize::from(is_word)], MOST_SPELLINGS[usize::from(is_word)]);
        if known.len() == most {
            known.clear();
        }
        *known.entry((sense, bytes)).or_insert_with(add)
    }

    /// A token that shares its entry with no other.
    pub(crate) fn lone_token(&mut self, kind: Kind, width: usize) -> Packed {
        add_entry(&mut self.table.entries, kind, width as u32, 0)
    }

    #[inline]
    pub(crate) fn entry(&self, token: Packed) -> &Entry {
        &self.table.entries[token.entry()]
    }

    /// Adds `token` to the line, so many columns after the last.
    #[inline]
    pub(crate) fn push(&mut self, token: Packed, gap: u32) {
        let token = if gap <= Packed::WIDEST_GAP {
            Packed(token.0 | gap)
        } else {
            let Entry { kind, width, .. } = self.entry(token).clone();
            add_entry(&mut self.table.entries, kind, width, gap)
        };
        self.table.tokens.push(token);
    }

    /// Adds `token` where it lists, on a line with this indent.
    #[inline]
    pub(crate) fn push_spaced(&mut self, token: Packed, indent: u8) {
        let gap = self.line().tokens.last().map_or(indent.into(), |&last| {
            self.entry(last).spacing.gap_before(self.entry(token).spacing).len() as u32
        });
        self.push(token, gap);
    }

    /// The line that is being built.
    #[inline]
    pub(crate) fn line(&self) -> Line<'_> {
        Line { entries: &self.table.entries, tokens: &self.table.tokens[self.line_start..] }
    }

    #[inline]
    pub(crate) fn end_line(&mut self) {
        self.line_start = self.table.tokens.len();
        self.table.ends.push(self.line_start as u32);
    }

    pub(crate) fn line_count(&self) -> usize {
        self.table.ends.len()
    }

    pub(crate) fn finish(self) -> Table {
        self.table
    }
}

fn add_entry(entries: &mut Vec<Entry>, kind: Kind, width: u32, lead: u32) -> Packed {
    let token = Packed((entries.len() as u32) << 8 | Hints::of(&kind).0);
    entries.push(Entry { spacing: Spacing::of(&kind), kind, width, lead });
    token
}
