//! The patterns of AmigaDOS 2, such as `#?.(iff|abk)`. Letter case counts.

use std::collections::BTreeSet;

use amos_vm::{ErrorCode, Result};

const DEEPEST_NESTING: usize = 64;
/// A match that has looked at this many places is given up.
const MOST_STEPS: usize = 1 << 22;

/// A pattern that has been checked.
pub struct DosPattern {
    root: Part,
    /// Whether it is more than plain text.
    pub has_wildcards: bool,
}

enum Part {
    /// One character that is in these ranges or, if negated, in none.
    Class {
        ranges: Vec<[u8; 2]>,
        is_negated: bool,
    },
    Sequence(Vec<Part>),
    Choice(Vec<Part>),
    Repeat(Box<Part>),
    Not(Box<Part>),
}

/// Offsets in the text.
type Places = BTreeSet<usize>;

impl DosPattern {
    /// `None` if it is malformed.
    pub fn parse(source: &[u8]) -> Option<Self> {
        let mut parser = Parser { rest: source, has_wildcards: false };
        let root = parser.choice(0)?;
        parser.rest.is_empty().then_some(Self { root, has_wildcards: parser.has_wildcards })
    }

    /// Whether all of `text` fits.
    pub fn matches(&self, text: &[u8]) -> Result<bool> {
        let ends = Matcher { text, steps_left: MOST_STEPS }.ends(&self.root, [0].into());
        let ends =
            ends.ok_or_else(|| ErrorCode::ILLEGAL_CALL.with("the pattern is too involved"))?;
        Ok(ends.contains(&text.len()))
    }
}

struct Parser<'a> {
    rest: &'a [u8],
    has_wildcards: bool,
}

impl Parser<'_> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn skip(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.next().is_some()
    }

    fn choice(&mut self, depth: usize) -> Option<Part> {
        let mut choices = vec![self.sequence(depth)?];
        while self.skip(b'|') {
            self.has_wildcards = true;
            choices.push(self.sequence(depth)?);
        }
        Some(Part::Choice(choices))
    }

    fn sequence(&mut self, depth: usize) -> Option<Part> {
        let mut parts = Vec::new();
        while !matches!(self.rest, [] | [b'|' | b')', ..]) {
            parts.push(self.part(depth + 1)?);
        }
        Some(Part::Sequence(parts))
    }

    fn part(&mut self, depth: usize) -> Option<Part> {
        let literal = |byte| Some(Part::Class { ranges: vec![[byte; 2]], is_negated: false });
        let part = match self.next().filter(|_| depth < DEEPEST_NESTING)? {
            b'?' => Part::Class { ranges: Vec::new(), is_negated: true },
            b'%' => Part::Sequence(Vec::new()),
            b'#' => Part::Repeat(self.part(depth + 1)?.into()),
            b'~' => Part::Not(self.part(depth + 1)?.into()),
            b'(' => self.choice(depth).filter(|_| self.skip(b')'))?,
            b'[' => self.class()?,
            b')' | b'|' => return None,
            b'\'' if self.rest.first().is_some_and(|next| b"?%#~()[]|'*".contains(next)) => {
                return literal(self.next()?);
            }
            byte => return literal(byte),
        };
        self.has_wildcards = true;
        Some(part)
    }

    fn class(&mut self) -> Option<Part> {
        let (is_negated, mut ranges) = (self.skip(b'~'), Vec::new());
        while !self.skip(b']') {
            self.skip(b'\'');
            let low = self.next()?;
            let is_range = !self.rest.starts_with(b"-]") && self.skip(b'-');
            ranges.push([low, if is_range { self.next()? } else { low }]);
        }
        Some(Part::Class { ranges, is_negated })
    }
}

struct Matcher<'a> {
    text: &'a [u8],
    steps_left: usize,
}

impl Matcher<'_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    /// Where `part` can end, if it begins at one of `starts`.
    fn ends(&mut self, part: &Part, starts: Places) -> Option<Places> {
        self.spend(starts.len() + 1)?;
        let mut ends = Places::new();
        match part {
            Part::Class { ranges, is_negated } => {
                let fits = |byte: &u8| {
                    ranges.iter().any(|[low, high]| (low..=high).contains(&byte)) != *is_negated
                };
                let fitting = starts.iter().filter(|&&at| self.text.get(at).is_some_and(fits));
                ends.extend(fitting.map(|at| at + 1));
            }
            Part::Sequence(parts) => {
                ends = parts.iter().try_fold(starts, |starts, part| self.ends(part, starts))?;
            }
            Part::Choice(parts) => {
                for part in parts {
                    ends.extend(self.ends(part, starts.clone())?);
                }
            }
            Part::Repeat(part) => {
                let mut new = starts;
                while !new.is_empty() {
                    ends.extend(&new);
                    new = self.ends(part, new)?;
                    new.retain(|end| !ends.contains(end));
                }
            }
            Part::Not(part) => {
                for start in starts {
                    self.spend(self.text.len() - start)?;
                    let refused = self.ends(part, [start].into())?;
                    ends.extend((start..=self.text.len()).filter(|end| !refused.contains(end)));
                }
            }
        }
        Some(ends)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits(text: &str, pattern: &str) -> Result<bool> {
        DosPattern::parse(pattern.as_bytes()).unwrap().matches(text.as_bytes())
    }

    #[test]
    fn each_wildcard_has_its_meaning() {
        for (pattern, fitting, other) in [
            ("#?.(iff|abk)", "a.b.abk", "a.IFF"),
            ("a#(bc)d", "abcbcd", "abd"),
            ("~(#?.info)", "disk", "disk.info"),
            ("[a-c][~0-9]", "bx", "b5"),
            ("x(y|%)", "x", "xyy"),
            ("'?*", "?*", "?a"),
            ("#%?", "a", ""),
        ] {
            assert!(fits(fitting, pattern).unwrap() && !fits(other, pattern).unwrap(), "{pattern}");
        }
    }

    #[test]
    fn malformed_and_endless_patterns_are_refused() {
        for pattern in ["(a", "a)", "[a", "a#", &"(".repeat(60_000)] {
            assert!(DosPattern::parse(pattern.as_bytes()).is_none());
        }
        assert!(fits(&"a".repeat(2000), "#~#~#~#~a").is_err());
    }
}
