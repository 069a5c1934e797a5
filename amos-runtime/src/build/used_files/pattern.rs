//! What is known of a text before the program runs, and the files that it can name.

use amos_system::files::{Files, Name, split_path};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Piece {
    Byte(u8),
    /// One or more.
    Digits,
    /// Any one.
    Character,
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern(pub(super) Vec<Piece>);

impl Pattern {
    pub(super) fn exactly(text: &[u8]) -> Self {
        Self(text.iter().copied().map(Piece::Byte).collect())
    }

    pub(super) fn then(&self, next: &Self) -> Self {
        Self([&self.0[..], &next.0].concat())
    }

    pub(super) fn is_unknown(&self) -> bool {
        self.0.contains(&Piece::Unknown)
    }

    /// Whether it is a number, perhaps padded.
    pub(super) fn is_numeral(&self) -> bool {
        self.0.contains(&Piece::Digits)
            && self.0.iter().all(|it| matches!(it, Piece::Digits | Piece::Byte(b' ' | b'0'..=b'9')))
    }

    /// As far as it is certain.
    pub(super) fn start(&self) -> Vec<u8> {
        self.0
            .iter()
            .map_while(|&it| if let Piece::Byte(byte) = it { Some(byte) } else { None })
            .collect()
    }

    pub(super) fn literal(&self) -> Option<Vec<u8>> {
        Some(self.start()).filter(|start| start.len() == self.0.len())
    }

    /// The paths that it can stand for. Only where it is uncertain must they exist.
    pub(super) fn paths(&self, files: &mut Files) -> Vec<Vec<u8>> {
        let (mut found, mut pending) = (Vec::new(), vec![self.clone()]);
        while let Some(pattern) = pending.pop() {
            if let Some(path) = pattern.literal() {
                found.push(path);
                continue;
            }
            let start = pattern.start();
            let folder = split_path(&start).0;
            let rest = &pattern.0[folder.len()..];
            let (name, rest) = rest.split_at(
                rest.iter().position(|&it| it == Piece::Byte(b'/')).unwrap_or(rest.len()),
            );
            for entry in files.list(folder).unwrap_or_default() {
                if fits(name, entry.name.as_bytes()) {
                    let path = Self::exactly(&[folder, entry.name.as_bytes()].concat());
                    pending.push(path.then(&Self(rest.into())));
                }
            }
        }
        found
    }
}

fn fits(pieces: &[Piece], name: &[u8]) -> bool {
    // For each length, whether the pieces so far can spell that much of the name.
    let mut reached: Vec<bool> = (0..=name.len()).map(|length| length == 0).collect();
    for &piece in pieces {
        let mut next = vec![false; reached.len()];
        for (at, &byte) in name.iter().enumerate() {
            next[at + 1] = match piece {
                Piece::Byte(wanted) => reached[at] && Name::new([wanted]) == Name::new([byte]),
                Piece::Digits => (reached[at] || next[at]) && byte.is_ascii_digit(),
                Piece::Character => reached[at],
                Piece::Unknown => false,
            };
        }
        reached = next;
    }
    reached[name.len()]
}
