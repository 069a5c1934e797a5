//! A listing as it was written.

/// The start of one line in so many is noted.
const STRIDE: usize = 64;

#[derive(Debug)]
pub(crate) struct Written {
    text: String,
    milestones: Milestones,
}

#[derive(Debug)]
pub(crate) struct Milestones(Vec<usize>);

impl Milestones {
    /// Hands on each line of `text`.
    #[inline]
    pub(crate) fn of<'a>(text: &'a str, mut take: impl FnMut(&'a str)) -> Self {
        let mut starts = Vec::new();
        for (index, line) in lines(text).enumerate() {
            if index % STRIDE == 0 {
                starts.push(line.as_ptr().addr() - text.as_ptr().addr());
            }
            take(line);
        }
        Self(starts)
    }
}

impl Written {
    pub(crate) fn new(text: String, milestones: Milestones) -> Self {
        Self { text, milestones }
    }

    /// The lines from the one with this index on.
    pub(crate) fn lines_from(&self, index: usize) -> impl Iterator<Item = &str> {
        let start = self.milestones.0.get(index / STRIDE).map_or(self.text.len(), |&start| start);
        lines(&self.text[start..]).skip(index % STRIDE)
    }
}

/// A line ends in LF, in any number of CRs and an LF, or in one CR.
#[inline]
fn lines(mut rest: &str) -> impl Iterator<Item = &str> {
    // So many CRs are known to have more text after them.
    let mut lone_returns = 0;
    std::iter::from_fn(move || {
        let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, ending) = rest.split_at(end.or((!rest.is_empty()).then_some(rest.len()))?);
        if lone_returns == 0 {
            let returns = ending.bytes().take_while(|&byte| byte == b'\r').count();
            match ending.as_bytes().get(returns) {
                Some(b'\n') => rest = &ending[returns + 1..],
                None => rest = "",
                Some(_) => lone_returns = returns,
            }
        }
        if lone_returns > 0 {
            (rest, lone_returns) = (&ending[1..], lone_returns - 1);
        }
        Some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_is_found_whatever_the_endings() {
        let text = "a\r\n\rb\r\r\rc\r\r\n\nd\n".repeat(40) + "e\r\r";
        let expected = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let written = Written::new(text.clone(), Milestones::of(&text, drop));
        for first in 0..330 {
            assert!(written.lines_from(first).eq(expected.clone().skip(first)), "{first}");
        }
    }
}
