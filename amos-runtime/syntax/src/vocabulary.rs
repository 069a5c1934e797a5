//! The keywords that one program may use: AMOS's own, and those of its extensions.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::keyword::Keyword;

/// What stands for a keyword in a tokenised file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TokenNumber {
    /// The extension's slot, or 0 for AMOS itself.
    pub slot: u8,
    pub token: u16,
}

/// A keyword as a vocabulary has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub keyword: &'static Keyword,
    /// That of the form in a tokenised file, and the lowest in a listing, from which AMOS's
    /// Test looks for the form that fits.
    pub number: TokenNumber,
}

/// Why keywords cannot be in one vocabulary.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Clash {
    #[error("{first} and {second} both want slot {slot}")]
    Slot { slot: u8, first: &'static str, second: &'static str },
    #[error("`{first}` and `{second}` both have the token ${token:04X}")]
    Token { token: u16, first: &'static str, second: &'static str },
}

/// Finds keywords by token and by spelling.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// The name of what is in each slot.
    slots: BTreeMap<u8, &'static str>,
    /// What may be in the slots whose extension is not known.
    guesses: BTreeMap<u8, String>,
    by_number: HashMap<TokenNumber, &'static Keyword>,
    /// For each first byte, the longest names first.
    by_initial: Vec<Vec<Term>>,
    /// Made when a spelling is first looked for.
    by_opening: OnceLock<Openings>,
}

/// The terms in the order of their [`opening`], and where those of each start.
#[derive(Clone, Debug)]
struct Openings {
    terms: Vec<Term>,
    starts: Vec<u32>,
}

/// How many characters an opening tells apart.
const CLASSES: usize = 64;

impl Openings {
    fn new(by_initial: &[Vec<Term>]) -> Self {
        let mut all = Vec::new();
        for &term in by_initial.iter().flatten() {
            let own = opening(term.keyword.name);
            // Anything may follow a name of one character.
            let count = if term.keyword.name.trim_end().len() == 1 { CLASSES } else { 1 };
            all.extend((own..own + count).map(|opening| (opening, term)));
        }
        all.sort_by_key(|&(opening, _)| opening);
        let mut starts = Vec::with_capacity(CLASSES * CLASSES + 1);
        for (index, &(opening, _)) in (0..).zip(&all) {
            starts.resize(opening + 1, index);
        }
        starts.resize(CLASSES * CLASSES + 1, all.len() as u32);
        Self { terms: all.into_iter().map(|(_, term)| term).collect(), starts }
    }
}

/// A number for the first two characters of `text` that are no spaces.
#[inline]
fn opening(text: &str) -> usize {
    let class =
        |byte: Option<&u8>| byte.map_or(0, |it| usize::from(it.to_ascii_uppercase()) % CLASSES);
    let (first, rest) = text.as_bytes().split_at(text.len().min(1));
    class(first.first()) * CLASSES + class(rest.trim_ascii_start().first())
}

impl Vocabulary {
    /// A vocabulary of AMOS's own keywords.
    pub fn new(keywords: impl IntoIterator<Item = &'static Keyword>) -> Result<Self, Clash> {
        let (slots, guesses, by_number, by_opening) = Default::default();
        Self { slots, guesses, by_number, by_opening, by_initial: vec![Vec::new(); 256] }
            .with_extension(0, "AMOS", keywords.into_iter().flat_map(Keyword::by_token))
    }

    /// Adds an extension. As in the AMOS editor, a name that is already there keeps its meaning in
    /// a listing.
    pub fn with_extension(
        mut self,
        slot: u8,
        name: &'static str,
        tokens: impl IntoIterator<Item = (u16, &'static Keyword)>,
    ) -> Result<Self, Clash> {
        if let Some(first) = self.slots.insert(slot, name) {
            return Err(Clash::Slot { slot, first, second: name });
        }
        self.by_opening.take();
        let mut previous = None;
        for (token, keyword) in tokens {
            let number = TokenNumber { slot, token };
            self.claim(number, keyword)?;
            let terms = &mut self.by_initial[initial(keyword.name)];
            if previous.replace(keyword) != Some(keyword) {
                terms.push(Term { keyword, number });
            } else if let Some(Term { number: first, .. }) = terms.last_mut() {
                first.token = first.token.min(token);
            }
        }
        for terms in &mut self.by_initial {
            terms.sort_by_key(|term| Reverse(term.keyword.name.len()));
        }
        Ok(self)
    }

    fn claim(&mut self, number: TokenNumber, keyword: &'static Keyword) -> Result<(), Clash> {
        // No token is 0, which ends a line.
        if number.token == 0 {
            return Ok(());
        }
        let owner = *self.by_number.entry(number).or_insert(keyword);
        if owner == keyword || is_other_spelling(owner, keyword) {
            return Ok(());
        }
        Err(Clash::Token { token: number.token, first: owner.name, second: keyword.name })
    }

    /// Notes what an empty slot may hold, for the messages about its tokens.
    pub fn guess(&mut self, slot: u8, names: String) {
        self.guesses.insert(slot, names);
    }

    /// A keyword's name, with the extension that it belongs to.
    pub fn describe(&self, Term { keyword, number }: Term) -> String {
        let (name, slot) = (keyword.name, number.slot);
        match self.extension(slot) {
            Some(extension) => format!("`{name}` of the {extension} extension in slot {slot}"),
            None => format!("`{name}`"),
        }
    }

    /// Says whose a token that it lacks may be.
    pub(crate) fn describe_foreign(&self, TokenNumber { slot, token }: TokenNumber) -> String {
        let owner = match (self.extension(slot), self.guesses.get(&slot)) {
            _ if slot == 0 => "another AMOS version".into(),
            (Some(name), _) => format!("another release of the {name} extension in slot {slot}"),
            (_, Some(names)) => format!("the extension in slot {slot} (perhaps {names})"),
            _ => format!("the extension in slot {slot}"),
        };
        format!("keyword ${token:04X} of {owner}")
    }

    /// The keyword with this name, in any letter case and with or without its spaces.
    pub fn find(&self, name: &str) -> Option<Term> {
        self.at_start(name.trim()).and_then(|(term, rest)| rest.is_empty().then_some(term))
    }

    /// All its keywords.
    pub fn keywords(&self) -> impl Iterator<Item = &'static Keyword> {
        self.by_initial.iter().flatten().map(|term| term.keyword)
    }

    /// The name of the extension in a slot.
    pub fn extension(&self, slot: u8) -> Option<&'static str> {
        self.slots.get(&slot).copied().filter(|_| slot != 0)
    }

    pub(crate) fn by_number(&self, number: TokenNumber) -> Option<Term> {
        self.by_number.get(&number).map(|&keyword| Term { keyword, number })
    }

    /// The longest keyword that `text` starts with, and the text after it.
    #[inline]
    pub fn at_start<'a>(&self, text: &'a str) -> Option<(Term, &'a str)> {
        let Openings { terms, starts } =
            self.by_opening.get_or_init(|| Openings::new(&self.by_initial));
        let opening = opening(text);
        let mut candidates = terms[starts[opening] as usize..starts[opening + 1] as usize].iter();
        candidates.find_map(|&term| Some((term, after(term.keyword.name, text)?)))
    }
}

/// A table may follow a name that AMOS cuts short with the name in full.
fn is_other_spelling(first: &Keyword, second: &Keyword) -> bool {
    let usages = |keyword: &Keyword| keyword.forms.iter().map(|form| (form.token, form.usage));
    second.name.starts_with(first.name) && usages(first).eq(usages(second))
}

fn initial(text: &str) -> usize {
    text.bytes().next().unwrap_or(0).to_ascii_lowercase().into()
}

#[inline]
fn after<'a>(name: &str, text: &'a str) -> Option<&'a str> {
    let mut rest = text.as_bytes();
    for letter in name.bytes() {
        if letter == b' ' {
            rest = rest.trim_ascii_start();
        } else if !rest.split_off_first()?.eq_ignore_ascii_case(&letter) {
            return None;
        }
    }
    text.get(text.len() - rest.len()..)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keyword::{Action, Form};

    const FORMS: &[Form] = &[Form { token: 6, usage: "", action: Action::Unbuilt }];
    static BEEP: Keyword = Keyword { name: "Beep", help: "", forms: FORMS };
    static BLIT: Keyword = Keyword { name: "Blit", help: "", forms: FORMS };

    fn with(slot: u8, keyword: &'static Keyword) -> Result<Vocabulary, Clash> {
        Vocabulary::new([])?.with_extension(12, "First", BEEP.by_token())?.with_extension(
            slot,
            "Second",
            keyword.by_token(),
        )
    }

    #[test]
    fn a_token_means_what_its_slot_holds() {
        let vocabulary = with(8, &BLIT).unwrap();
        let name = |slot| Some(vocabulary.by_number(TokenNumber { slot, token: 6 })?.keyword.name);
        assert_eq!([12, 8, 9].map(name), [Some("Beep"), Some("Blit"), None]);
    }

    #[test]
    fn a_clash_is_an_error() {
        assert_eq!(with(12, &BLIT).unwrap_err().to_string(), "First and Second both want slot 12");
        let clash = Vocabulary::new([&BEEP, &BLIT]).unwrap_err();
        assert_eq!(clash.to_string(), "`Beep` and `Blit` both have the token $0006");
    }
}
