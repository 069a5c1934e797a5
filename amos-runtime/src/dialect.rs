//! Which keywords a program has: AMOS's own, and those of the extensions that it uses.

use std::sync::{Arc, LazyLock};

use amos_syntax::{Clash, Kind, LoadError, Notation, ProgramText, Vocabulary};

use crate::commands::CHAPTERS;
use crate::extension::Extension;
use crate::extensions::EXTENSIONS;

#[derive(Clone)]
pub(crate) struct Dialect {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) extensions: Vec<&'static Extension>,
}

impl Dialect {
    /// AMOS Professional as it is installed.
    pub(crate) fn stock() -> Arc<Self> {
        fn build() -> Result<Dialect, Clash> {
            let vocabulary =
                Vocabulary::new(CHAPTERS.iter().flat_map(|chapter| chapter.keywords()))?;
            let mut stock = EXTENSIONS.iter().filter(|extension| extension.is_stock);
            stock.try_fold(Dialect { vocabulary, extensions: Vec::new() }, |dialect, next| {
                dialect.with(next)
            })
        }
        static STOCK: LazyLock<Arc<Dialect>> =
            LazyLock::new(|| build().expect("the stock tables do not clash").into());
        STOCK.clone()
    }

    fn with(mut self, extension: &'static Extension) -> Result<Self, Clash> {
        let Extension { slot, name, .. } = *extension;
        self.vocabulary = self.vocabulary.with_extension(slot, name, extension.keywords())?;
        self.extensions.push(extension);
        Ok(self)
    }

    /// How much of a program makes no sense in this dialect.
    fn unexplained(&self, text: &ProgramText) -> usize {
        let tokens = text.lines().iter().flat_map(|line| &line.tokens);
        match text.notation() {
            Notation::Tokenised => {
                tokens.filter(|token| matches!(token.kind, Kind::Foreign(_))).count()
            }
            Notation::Listing => amos_syntax::parse(text.lines(), &self.vocabulary).1.len(),
        }
    }
}

/// Reads a program with the stock extensions, and with each other one that explains more of it.
pub(crate) fn read(
    file: &[u8],
    known: &[&'static Extension],
) -> Result<(ProgramText, Arc<Dialect>), LoadError> {
    let mut dialect = Dialect::stock();
    let mut text = ProgramText::read(file, &dialect.vocabulary)?;
    let mut unexplained = None;
    for extension in known.iter().filter(|extension| !extension.is_stock) {
        let before = *unexplained.get_or_insert_with(|| dialect.unexplained(&text));
        if before == 0 {
            break;
        }
        // Its slot may have gone to another extension that the program uses.
        if let Ok(wider) = Dialect::clone(&dialect).with(extension) {
            let reread = ProgramText::read(file, &wider.vocabulary)?;
            let after = wider.unexplained(&reread);
            if after < before {
                (text, dialect, unexplained) = (reread, wider.into(), Some(after));
            }
        }
    }
    Ok((text, dialect))
}

#[cfg(test)]
mod tests {

    use amos_syntax::{Action, Keyword, Usage};
    use amos_vm::Native;

    use super::*;
    use crate::table::keywords;
    use crate::world::World;

    const fn in_slot_12(name: &'static str, tables: &'static [&'static [Keyword]]) -> Extension {
        Extension { name, slot: 12, is_stock: false, tables, start: None }
    }

    static STARS: Extension = in_slot_12("Stars", &[keywords! { "Star Field" { 0x0006 "count" } }]);
    static MAPS: Extension = in_slot_12("Maps", &[keywords! { "Map Draw" { 0x0020 "map" } }]);

    /// The listing, and the extension in slot 12.
    fn read_with_rivals(file: &[u8]) -> (String, Option<&'static str>) {
        let (text, dialect) = read(file, &[&STARS, &MAPS]).unwrap();
        (text.lines()[0].to_string(), dialect.vocabulary.extension(12))
    }

    #[test]
    fn two_programs_can_have_different_extensions_in_one_slot() {
        let tokenised = |token| {
            let line = [5, 1, 0, 0x4E, 12, 0, 0, token, 0, 0];
            [&b"AMOS Basic V134 \0\0\0\x0A"[..], &line].concat()
        };
        assert_eq!(read_with_rivals(&tokenised(0x06)), ("Star Field".into(), Some("Stars")));
        assert_eq!(read_with_rivals(&tokenised(0x20)), ("Map Draw".into(), Some("Maps")));
        assert_eq!(read_with_rivals(b"map draw 1"), ("Map Draw 1".into(), Some("Maps")));
    }

    #[test]
    fn a_listing_that_is_plain_amos_keeps_its_meaning() {
        assert_eq!(read_with_rivals(b"mapdraw=1"), ("MAPDRAW=1".into(), None));
    }

    #[test]
    fn no_extension_clashes_with_itself_or_with_the_stock_ones() {
        for extension in EXTENSIONS {
            let stock = Dialect::clone(&Dialect::stock());
            assert_eq!(stock.with(extension).is_ok(), !extension.is_stock, "{}", extension.name);
        }
    }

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
