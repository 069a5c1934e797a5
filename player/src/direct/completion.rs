//! Completes what is being typed.

/// The commands, keywords and names that a line may have.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    pub(super) fn new(words: impl Iterator<Item = String>) -> Self {
        let mut words = Vec::from_iter(words);
        words.sort_unstable();
        words.dedup();
        Self(words)
    }

    /// For the text before the cursor: where the word at its end starts, and what that may be. A
    /// keyword may have several words, so the longest start that fits any counts.
    pub fn complete(&self, typed: &str) -> (usize, Vec<String>) {
        let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '#');
        let is_in_text = typed.matches('"').count() % 2 == 1;
        let starts = typed.char_indices().filter(|&(at, first)| {
            let before = &typed[..at];
            if first == ':' { before.trim().is_empty() } else { !before.ends_with(is_letter) }
        });
        let fitting = starts.filter(|_| !is_in_text).map(|(at, _)| {
            let start = &typed[at..];
            let fits = |word: &&String| {
                word.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
            };
            (at, Vec::from_iter(self.0.iter().filter(fits).cloned()))
        });
        fitting
            .into_iter()
            .find(|(_, words)| !words.is_empty())
            .unwrap_or((typed.len(), Vec::new()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_start_that_fits_is_completed() {
        let all = [":stack", ":step", "Open In", "SCORE", "Screen", "Screen Open", "Step"];
        let words = Words::new(all.into_iter().map(String::from));
        for (typed, start, found) in [
            ("screen o", 0, &["Screen Open"][..]),
            ("Cls : o", 6, &["Open In"]),
            ("Print 1+sc", 8, &["SCORE", "Screen", "Screen Open"]),
            (":st", 0, &[":stack", ":step"]),
            ("Cls:st", 4, &["Step"]),
            (":watch sco", 7, &["SCORE"]),
            ("Print \"sc", 9, &[]),
            ("é+xsc", 6, &[]),
        ] {
            assert_eq!(words.complete(typed), (start, found.iter().map(|&it| it.into()).collect()));
        }
    }
}
