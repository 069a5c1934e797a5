//! Names of files and volumes, and the patterns that select them.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fmt;

use amos_syntax::latin1;

/// One Latin-1 name. It keeps its letter case, and compares without it.
#[derive(Clone, Debug, Default)]
pub struct Name(Vec<u8>);

impl Name {
    /// The name that is these Latin-1 characters.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self(bytes.into())
    }

    /// Archives from an Amiga are often unpacked with their Latin-1 names unconverted.
    pub(super) fn from_host(name: &OsStr) -> Self {
        Self::from_stored(name.as_encoded_bytes())
    }

    /// A name in UTF-8, or else in Latin-1.
    pub(super) fn from_stored(name: &[u8]) -> Self {
        Self(str::from_utf8(name).map_or_else(|_| name.to_vec(), latin1::encode))
    }

    /// Its Latin-1 characters.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// What follows `prefix`, if the name begins with that in any letter case.
    pub(super) fn strip_prefix(&self, prefix: &str) -> Option<&[u8]> {
        let (start, rest) = self.0.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
    }

    fn folded(&self) -> impl Iterator<Item = u8> {
        self.0.iter().copied().map(fold)
    }

    /// Whether the name fits any of the patterns, which have `/` between them.
    pub fn matches(&self, patterns: &[u8]) -> bool {
        patterns.split(|&byte| byte == b'/').any(|pattern| matches(pattern, &self.0))
    }
}

/// The capital of a Latin-1 letter.
fn fold(byte: u8) -> u8 {
    match char::from(byte) {
        'a'..='z' | 'à'..='ö' | 'ø'..='þ' => byte - (b'a' - b'A'),
        _ => byte,
    }
}

/// `?` is any character but a dot, `*` runs to the next dot, and `**` is all that remains.
fn matches(mut pattern: &[u8], mut name: &[u8]) -> bool {
    loop {
        (pattern, name) = match (pattern, name) {
            (_, []) => return pattern.is_empty(),
            ([b'*', b'*', ..], _) => return true,
            ([b'*', rest @ ..], _) => match name.iter().position(|&byte| byte == b'.') {
                Some(dot) => (rest, &name[dot..]),
                None => return rest.is_empty(),
            },
            ([b'?', rest @ ..], [first, tail @ ..]) if *first != b'.' => (rest, tail),
            ([wanted, rest @ ..], [first, tail @ ..]) if fold(*wanted) == fold(*first) => {
                (rest, tail)
            }
            _ => return false,
        };
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(latin1::encode(text))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&latin1::decode(&self.0))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded().cmp(other.folded())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Name {}

/// The names in a path with `/` between them.
pub(super) fn split(path: &str) -> Vec<Name> {
    path.split('/').filter(|name| !name.is_empty()).map(Name::from).collect()
}

pub(super) fn join(path: &[Name]) -> String {
    path.iter().map(Name::to_string).collect::<Vec<_>>().join("/")
}

/// The folder that `path` is in.
pub(super) fn parent(path: &[Name]) -> &[Name] {
    path.split_last().map_or(path, |(_, folder)| folder)
}

/// The path of `name` in `folder`.
pub(super) fn child(folder: &[Name], name: &Name) -> Vec<Name> {
    folder.iter().chain([name]).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accented_letters_compare_without_case() {
        assert_eq!(Name::from("Été.IFF"), Name::from("éTÉ.iff"));
        assert_ne!(Name::from("÷"), Name::from("×"));
    }

    #[test]
    fn a_star_stops_at_a_dot() {
        let fits = |name, pattern: &str| Name::from(name).matches(pattern.as_bytes());
        assert!(fits("Pic.IFF", "*.iff") && fits("pic.abk", "*.iff/*.abk") && fits("a.b.c", "**"));
        assert!(fits("readme", "*") && fits("gamma.dat", "?amma.*"));
        assert!(!fits("pic.iff", "*") && !fits("readme", "*.*") && !fits("a.b.iff", "*.iff"));
    }
}
