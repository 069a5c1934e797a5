//! Finds the extensions that explain a listing which is not valid without them.

use std::cmp::Reverse;
use std::sync::LazyLock;

use amos_syntax::{Kind, LoadError, MAX_PROGRAM_BYTES, Name, ProgramText, TestError, Vocabulary};
use amos_vm::{Fault, Problem};

use super::release::Release;
use super::{Dialect, Reading, catalogue};

/// Each costs a few readings of the whole listing.
const MOST_SUSPECTS: usize = 6;
/// Enough faulty lines to show every extension that they need.
const MOST_WORDS: usize = 20_000;

/// Each extension, with a vocabulary of only its own keywords.
static ALONE: LazyLock<Vec<(&Release, Vocabulary)>> = LazyLock::new(|| {
    let alone = |release: &'static Release| {
        let tokens = release.tokens.iter().copied();
        Some((release, Vocabulary::new([]).ok()?.with_extension(1, release.name, tokens).ok()?))
    };
    catalogue::extensions().filter_map(alone).collect()
});

impl Reading {
    fn new(text: ProgramText, dialect: Dialect) -> Self {
        Self { compiled: Some(amos_vm::compile(text.lines(), &dialect.vocabulary)), text, dialect }
    }

    fn problems(&self) -> &[Fault] {
        self.compiled.as_ref().and_then(|it| it.code.as_ref().err()).map_or(&[], |faults| faults)
    }

    /// Other faults are not looked for while there are syntax errors, so those count first.
    fn faults(&self) -> (usize, usize) {
        let problems = self.problems();
        (problems.iter().filter(|it| is_syntax_error(&it.problem)).count(), problems.len())
    }

    /// The extensions whose keywords stand in the faulty lines, the likeliest first.
    fn suspects(&self) -> Vec<&'static Release> {
        let problems = self.problems();
        let written =
            problems.iter().filter_map(|it| Some((it, self.text.line_text(it.position.line)?)));
        // One long line may have many faults.
        let mut bytes = 0;
        let lines = Vec::from_iter(written.take_while(|(_, text)| {
            bytes += text.len();
            bytes <= 2 * MAX_PROGRAM_BYTES
        }));
        let words = lines.iter().flat_map(|(Fault { position, problem, .. }, written)| {
            let tokens = self.text.lines().get(position.line).unwrap_or_default().tokens();
            let words = tokens.filter(|it| matches!(it.kind, Kind::Name(_) | Kind::Keyword(_)));
            words.filter_map(|word| {
                let known = word.kind.keyword().map_or(0, |keyword| keyword.name.len());
                Some((written.get(word.columns.start as usize..)?, known, is_syntax_error(problem)))
            })
        });
        let words: Vec<_> = words.take(MOST_WORDS).collect();
        let evidence = |&(release, ref own): &(&'static Release, Vocabulary)| {
            let is_keyword = |&&(text, known, is_syntax_error): &&(&str, usize, bool)| {
                own.at_start(text).is_some_and(|(term, rest)| {
                    let name = term.keyword.name;
                    let is_whole = !(name.ends_with(Name::may_contain)
                        && rest.starts_with(|c| Name::may_contain(c) || "$#".contains(c)));
                    // A lone word is more likely a missing procedure or array than a rare keyword.
                    let is_telling =
                        release.built.is_some() || is_syntax_error || name.contains(' ');
                    name.len() > known && is_whole && is_telling
                })
            };
            (words.iter().filter(is_keyword).count(), release)
        };
        let unused = ALONE.iter().filter(|(release, _)| !self.dialect.has(release.name));
        let mut found: Vec<_> = unused.map(evidence).filter(|&(count, _)| count > 0).collect();
        found.sort_by_key(|&(count, _)| Reverse(count));
        found.into_iter().take(MOST_SUSPECTS).map(|(_, release)| release).collect()
    }
}

fn is_syntax_error(problem: &Problem) -> bool {
    matches!(problem, Problem::Test(TestError::Syntax(_)))
}

/// Adds to `dialect`, in which `text` was read from `file`, the extensions that leave fewest faults.
pub(super) fn identify(
    file: &[u8],
    text: ProgramText,
    dialect: Dialect,
) -> Result<Reading, LoadError> {
    let read_with = |releases: &[&'static Release]| {
        let add = |dialect: Dialect, release| dialect.with_spare_slot(release).unwrap_or(dialect);
        let wider = releases.iter().copied().fold(dialect.clone(), add);
        Ok::<_, LoadError>(Reading::new(ProgramText::read(file, &wider.vocabulary)?, wider))
    };
    let (mut best, mut added) = (Reading::new(text, dialect.clone()), Vec::new());
    // One that changes nothing is kept for now, since a line may need two.
    while !best.problems().is_empty() && added.len() < MOST_SUSPECTS {
        let mut next: Option<(Reading, _)> = None;
        for suspect in best.suspects() {
            let reading = read_with(&[&added[..], &[suspect]].concat())?;
            let is_best = match &next {
                Some((rival, _)) => reading.faults() < rival.faults(),
                None => reading.faults() <= best.faults(),
            };
            next = if is_best { Some((reading, suspect)) } else { next };
        }
        let Some((reading, release)) = next else {
            break;
        };
        best = reading;
        added.push(release);
    }
    for index in (0..added.len()).rev() {
        let others = [&added[..index], &added[index + 1..]].concat();
        let reading = read_with(&others)?;
        if reading.faults() <= best.faults() {
            (best, added) = (reading, others);
        }
    }
    Ok(best)
}
