//! Which keywords a program has: AMOS's own, and those of the extensions that it uses.

mod by_names;
mod by_tokens;
mod catalogue;
mod choice;
mod release;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use amos_syntax::{Clash, Kind, LoadError, Notation, ProgramText, Vocabulary};
use amos_vm::Compiled;

use choice::SLOTS;
pub use choice::{ChoiceError, ExtensionChoice};
use release::{BUILT, Release};

use crate::commands::CHAPTERS;
use crate::extension::Extension;

/// An extension that a program uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExtensionUse {
    /// Where the program has it.
    pub slot: u8,
    /// Its name, with a version unless it is the newest of one that is built.
    pub name: String,
    /// If not, its keywords are listed and checked, and stop the program.
    pub is_built: bool,
    /// Others that would fit the program too, with another meaning.
    pub rivals: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Dialect {
    pub(crate) vocabulary: Vocabulary,
    /// Where two spell a keyword alike, a listing means the earlier.
    installed: Vec<Installed>,
}

#[derive(Clone)]
struct Installed {
    slot: u8,
    release: &'static Release,
    rivals: Vec<&'static Release>,
}

impl Dialect {
    fn new(installed: Vec<Installed>) -> Result<Self, Clash> {
        static OWN: LazyLock<Result<Vocabulary, Clash>> =
            LazyLock::new(|| Vocabulary::new(CHAPTERS.iter().flat_map(|it| it.keywords())));
        let vocabulary = installed.iter().try_fold(OWN.clone()?, |vocabulary, it| {
            vocabulary.with_extension(it.slot, it.release.name, it.release.tokens.iter().copied())
        })?;
        Ok(Self { vocabulary, installed })
    }

    /// AMOS Professional as it is installed.
    fn stock() -> &'static Self {
        static STOCK: LazyLock<Dialect> = LazyLock::new(|| {
            let stock = BUILT.iter().filter(|release| release.is_stock());
            let installed = stock.map(|release| Installed {
                slot: release.usual_slot,
                release,
                rivals: vec![],
            });
            Dialect::new(installed.collect()).expect("the stock tables do not clash")
        });
        &STOCK
    }

    /// With `release` in place of whatever `slot` holds.
    fn with(&self, slot: u8, release: &'static Release) -> Result<Self, Clash> {
        let others = self.installed.iter().filter(|it| it.slot != slot).cloned();
        Self::new(others.chain([Installed { slot, release, rivals: Vec::new() }]).collect())
    }

    /// A listing has no slots, so any will do where the usual one is taken.
    fn with_spare_slot(&self, release: &'static Release) -> Option<Self> {
        let mut slots = [release.usual_slot].into_iter().chain((1..=SLOTS).rev());
        self.with(slots.find(|&slot| self.vocabulary.extension(slot).is_none())?, release).ok()
    }

    fn doubting(mut self, slot: u8, rivals: Vec<&'static Release>) -> Self {
        if let Some(installed) = self.installed.iter_mut().find(|it| it.slot == slot) {
            installed.rivals = rivals;
        }
        self
    }

    fn has(&self, name: &str) -> bool {
        self.installed.iter().any(|it| it.release.name == name)
    }

    /// Those that are built, each with its version unless that is the newest.
    pub(crate) fn extensions(
        &self,
    ) -> impl Iterator<Item = (&'static Extension, Option<&'static str>)> {
        self.installed.iter().filter_map(|it| Some((it.release.built?, it.release.version)))
    }

    /// Those whose keywords `text` has, by slot.
    pub(crate) fn used_by(&self, text: &ProgramText) -> Vec<ExtensionUse> {
        let numbers = text.lines().kinds().filter_map(Kind::number);
        let slots = BTreeSet::from_iter(numbers.map(|number| number.slot));
        let used = self.installed.iter().filter(|it| slots.contains(&it.slot));
        let mut uses: Vec<_> = used
            .map(|Installed { slot, release, rivals }| ExtensionUse {
                slot: *slot,
                name: release.to_string(),
                is_built: release.built.is_some(),
                rivals: rivals.iter().map(ToString::to_string).collect(),
            })
            .collect();
        uses.sort_by_key(|it| it.slot);
        uses
    }
}

/// A program as one dialect has it.
pub(crate) struct Reading {
    pub(crate) text: ProgramText,
    pub(crate) dialect: Dialect,
    /// A listing has been compiled, to see whether the dialect explains it.
    pub(crate) compiled: Option<Compiled>,
}

/// Reads a program in the dialect that it is written in.
pub(crate) fn read(file: &[u8], choices: &[ExtensionChoice]) -> Result<Reading, LoadError> {
    // Read first, so that the stock keeps the index of spellings that this makes.
    let mut text = ProgramText::read(file, &Dialect::stock().vocabulary)?;
    let mut dialect = Dialect::stock().clone();
    let is_listing = text.notation() == Notation::Listing;
    if !choices.is_empty() || text.lines().kinds().any(|kind| matches!(kind, Kind::Foreign(_))) {
        dialect = by_tokens::identify(text.lines(), dialect, choices);
        let unused = |choice: &ExtensionChoice| Some((choice.slot, choice.releases().next()?));
        for (slot, release) in choices.iter().filter(|_| is_listing).filter_map(unused) {
            let wider = match slot {
                _ if dialect.has(release.name) => None,
                Some(slot) => dialect.with(slot, release).ok(),
                None => dialect.with_spare_slot(release),
            };
            dialect = wider.unwrap_or(dialect);
        }
        drop(text);
        text = ProgramText::read(file, &dialect.vocabulary)?;
    }
    if is_listing {
        by_names::identify(file, text, dialect)
    } else {
        Ok(Reading { text, dialect, compiled: None })
    }
}

#[cfg(test)]
mod tests {
    use amos_syntax::{Action, Usage};
    use amos_vm::Native;

    use super::*;
    use crate::extensions::EXTENSIONS;
    use crate::world::World;

    #[test]
    fn every_function_has_the_types_of_its_usage() {
        let own = CHAPTERS.iter().flat_map(|chapter| chapter.keywords());
        for keyword in own.chain(EXTENSIONS.iter().flat_map(|extension| extension.keywords())) {
            for form in keyword.forms {
                if let Action::Call(routine) = form.action {
                    let native = Native::<World>::of(routine).unwrap();
                    let signature = (native.signature)();
                    let serves = signature.serves(&Usage::parse(form.usage));
                    assert!(serves, "{} {form:?} is served by {signature:?}", keyword.name);
                }
            }
        }
    }
}
