//! Finds what each slot held when a program was saved, from the tokens that it uses there and the
//! arguments that it gives them.

use std::collections::BTreeMap;

use amos_syntax::{Kind, Line, Lines, ProgramText, TestError, Vocabulary};
use amos_vm::Problem;

use super::choice::{ExtensionChoice, SLOTS};
use super::release::Release;
use super::{Dialect, catalogue};

/// More uses of one token would tell nothing new.
const LINES_FOR_A_TOKEN: usize = 4;

/// Some lines that use each token of one slot.
type Uses<'a> = BTreeMap<u16, Vec<Line<'a>>>;

/// How well a release explains the uses of a slot.
struct Fit {
    release: &'static Release,
    /// The tokens that it lacks, or whose arguments do not suit it.
    misses: usize,
}

/// `dialect` with an extension for each slot that has foreign tokens, where one can be found.
pub(super) fn identify(lines: Lines, mut dialect: Dialect, choices: &[ExtensionChoice]) -> Dialect {
    let mut guesses = Vec::new();
    for (slot, uses) in unsettled_slots(lines, choices) {
        let (best, rivals) = choose(slot, &uses, &dialect, choices);
        match best.map(|best| dialect.with(slot, best)) {
            Some(Ok(wider)) => dialect = wider.doubting(slot, rivals),
            _ => guesses.push((slot, rivals)),
        }
    }
    for (slot, releases) in guesses {
        let mut names: Vec<_> = releases.iter().map(|release| release.name).collect();
        names.dedup();
        if !names.is_empty() {
            dialect.vocabulary.guess(slot, names.join(" or "));
        }
    }
    dialect
}

/// The slots that have a foreign token, or that the user has filled.
fn unsettled_slots<'a>(lines: Lines<'a>, choices: &[ExtensionChoice]) -> BTreeMap<u8, Uses<'a>> {
    let (mut slots, mut unsettled) = (BTreeMap::<u8, Uses>::new(), Vec::new());
    for line in lines {
        for kind in line.kinds() {
            let Some(number) = kind.number().filter(|it| (1..=SLOTS).contains(&it.slot)) else {
                continue;
            };
            let known = slots.entry(number.slot).or_default().entry(number.token).or_default();
            if known.len() < LINES_FOR_A_TOKEN {
                known.push(line);
            }
            if kind.keyword().is_none() && !unsettled.contains(&number.slot) {
                unsettled.push(number.slot);
            }
        }
    }
    unsettled.extend(choices.iter().filter_map(|choice| choice.slot));
    slots.retain(|slot, _| unsettled.contains(slot));
    slots
}

/// The release to take, and those that would give the program another meaning just as well.
fn choose(
    slot: u8,
    uses: &Uses,
    dialect: &Dialect,
    choices: &[ExtensionChoice],
) -> (Option<&'static Release>, Vec<&'static Release>) {
    let fit = |release| Fit::of(release, slot, uses, dialect);
    let chosen = |wanted| {
        let choices = choices.iter().filter(move |choice| choice.slot == wanted);
        choices.flat_map(ExtensionChoice::releases).map(fit).min_by_key(|fit| fit.misses)
    };
    if let Some(fit) = chosen(Some(slot)).or(chosen(None).filter(|fit| fit.misses == 0)) {
        return (Some(fit.release), Vec::new());
    }

    let has_most = |release: &&Release| {
        let known = uses.keys().filter(|&&token| release.keyword_name(token).is_some());
        2 * known.count() > uses.len()
    };
    let fits: Vec<_> = catalogue::releases().filter(has_most).map(fit).collect();
    let whole = fits.iter().filter(|fit| fit.misses == 0).map(|fit| fit.release);
    let (at_home, away): (Vec<_>, Vec<_>) = whole.partition(|release| release.usual_slot == slot);
    let with_rivals = |releases: &[&'static Release]| {
        let names = |release: &'static Release| uses.keys().map(|&it| release.keyword_name(it));
        let differs = |other: &&'static Release| !names(other).eq(names(releases[0]));
        (Some(releases[0]), releases.iter().copied().filter(differs).collect())
    };
    if !at_home.is_empty() {
        return with_rivals(&at_home);
    }
    // Away from its slot, only the tokens speak for an extension, so they must leave no doubt.
    if away.first().is_some_and(|first| away.iter().all(|other| other.name == first.name)) {
        return with_rivals(&away);
    }
    let nearest = fits.iter().filter(|fit| fit.release.usual_slot == slot);
    match nearest.min_by_key(|fit| fit.misses).filter(|fit| 2 * fit.misses < uses.len()) {
        Some(fit) => (Some(fit.release), Vec::new()),
        None if away.is_empty() => {
            (None, catalogue::extensions().filter(|it| it.usual_slot == slot).collect())
        }
        None => (None, away),
    }
}

impl Fit {
    fn of(release: &'static Release, slot: u8, uses: &Uses, dialect: &Dialect) -> Self {
        let Ok(Dialect { vocabulary, .. }) = dialect.with(slot, release) else {
            return Self { release, misses: uses.len() };
        };
        // One faulty line may be the author's mistake.
        let misses = uses.iter().filter(|&(&token, lines)| {
            release.keyword_name(token).is_none()
                || lines.iter().all(|&line| is_faulty(line, slot, &vocabulary))
        });
        Self { release, misses: misses.count() }
    }
}

/// Whether the line is wrong in itself, whatever the rest of the program has.
fn is_faulty(line: Line, slot: u8, vocabulary: &Vocabulary) -> bool {
    let text = ProgramText::of_kinds(line.kinds().map(|kind| {
        let number = kind.number().filter(|number| number.slot == slot);
        number.map_or_else(|| kind.clone(), |number| Kind::numbered(number, vocabulary))
    }));
    let problems = amos_vm::compile(text.lines(), vocabulary).code.err().unwrap_or_default();
    problems.iter().any(|fault| {
        matches!(fault.problem, Problem::Test(TestError::Syntax(_) | TestError::TypeMismatch))
    })
}
