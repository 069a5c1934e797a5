//! Finds the likely cause of an error: a misspelt word, or a name that begins with a keyword. A guess
//! is tried out on the parser before it is given.

use std::ops::Range;

use amos_syntax::{Kind, Line, Name, ProgramText, TestError, Token, Vocabulary};
use amos_vm::Problem;

use crate::diagnostic::Diagnostic;

/// A name must follow these.
const DECLARING: [&str; 5] = ["Procedure", "Dim", "Global", "Shared", "Def Fn"];
/// No keyword has more words.
const LONGEST_KEYWORD: usize = 4;
/// A longer line gets no advice. The AMOS editor's are shorter.
const MOST_BYTES: usize = 300;
/// The faults after so many get no advice, which takes some time.
pub(crate) const MOST_FAULTS: usize = 100;

/// Rewords a syntax error, or adds a hint to another, if the cause is plain. `line` is its own,
/// and `program` is all the lines that are compiled with that.
pub(crate) fn add<'a>(
    fault: &mut Diagnostic,
    line: Line,
    vocabulary: &Vocabulary,
    program: impl Iterator<Item = Line<'a>>,
) {
    if fault.text.len() > MOST_BYTES {
        return;
    }
    let line = Faulty { text: &fault.text, tokens: &line.to_vec(), vocabulary };
    match &fault.problem {
        Problem::Test(TestError::Syntax(_)) => {
            if let Some((words, columns)) = line.name_with_keyword().or_else(|| line.misspelling())
            {
                (fault.problem, fault.columns) = (TestError::Syntax(words).into(), columns);
            }
        }
        Problem::Test(error) => {
            if let Some((hint, columns)) = line.unknown_name(error, program) {
                (fault.context.hint, fault.columns) = (Some(hint), columns);
            }
        }
        _ => {}
    }
}

/// What is to be said, and which bytes of the line that is about.
type Advice = (String, Range<usize>);

/// A line that has an error.
struct Faulty<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    vocabulary: &'a Vocabulary,
}

impl Faulty<'_> {
    /// `SHOT[1]`, for the procedure `SHOOT`.
    fn unknown_name<'a>(
        &self,
        error: &TestError,
        program: impl Iterator<Item = Line<'a>>,
    ) -> Option<Advice> {
        let (name, declared): (_, Declared) = match error {
            TestError::UndefinedProcedure(name) => (name, procedures),
            TestError::UndefinedLabel(name) => (name, labels),
            TestError::NotDimensioned(name) => (name, arrays),
            _ => return None,
        };
        let bare = name.trim_end_matches("()");
        let is_named = |it: &&Token| matches!(&it.kind, Kind::Name(it) if it.to_string() == bare);
        let columns = span(self.tokens.iter().find(is_named)?);
        let known =
            program.filter(|line| line.may_declare()).flat_map(declared).map(Name::to_string);
        let near = known.filter_map(|known| Some((slips(bare, &known)?, known))).min();
        let hint = match (near, error) {
            (Some((0, _)), TestError::UndefinedLabel(_)) => {
                "a label is known only in its own procedure, or only in the main program".into()
            }
            (Some((0, _)), _) => {
                "its `Dim` must stand above it, and a procedure needs `Global` or `Shared`".into()
            }
            (Some((_, known)), _) => format!("did you mean `{known}`?"),
            (None, TestError::UndefinedLabel(_)) => return None,
            (None, _) => {
                let mut keywords = self.keywords_like(columns.clone());
                let (_, name) = keywords.find(|(_, name)| self.parses_with(&columns, name))?;
                format!("did you mean `{name}`?")
            }
        };
        Some((hint, columns))
    }

    /// `ENDX=4`, which is read as `End X=4`.
    fn name_with_keyword(&self) -> Option<Advice> {
        self.words().into_iter().find_map(|columns| {
            let first = self.tokens.iter().find(|token| span(token).start == columns.start)?;
            let (keyword, end) = (first.kind.keyword()?.name, span(first).end);
            let (word, rest) = (&self.text[columns.clone()], self.text.get(end..columns.end)?);
            let is_assigned = self.text[columns.end..].trim_start().starts_with('=');
            let before = self.before(columns.start);
            let is_declared = before.is_some_and(|kind| DECLARING.iter().any(|word| kind.is(word)));
            let message = match rest {
                "" if is_assigned || is_declared => {
                    format!("`{word}` is a keyword, and so cannot be a name")
                }
                "" => return None,
                _ => format!(
                    "`{word}` is read as `{keyword} {rest}` (a name cannot begin with a keyword)"
                ),
            };
            self.parses_with(&columns, &format!("_{word}")).then_some((message, columns))
        })
    }

    /// `Scren Open`, for `Screen Open`.
    fn misspelling(&self) -> Option<Advice> {
        let words = self.words();
        let phrases = (0..words.len()).flat_map(|first| {
            let words = &words[first..];
            let is_joined =
                |pair: &&[Range<usize>]| self.text[pair[0].end..pair[1].start].trim() == "";
            let count = 1 + words.windows(2).take_while(is_joined).count();
            words[..count.min(LONGEST_KEYWORD)].iter().map(|last| words[0].start..last.end)
        });
        let guesses = phrases.filter(|phrase| self.has_name(phrase)).flat_map(|phrase| {
            self.keywords_like(phrase.clone())
                .map(move |(slips, name)| (slips, name, phrase.clone()))
        });
        let ranked = guesses.filter_map(|(slips, name, phrase)| {
            let parses = self.parses_with(&phrase, name);
            let rank = (!parses, std::cmp::Reverse(phrase.len()), slips);
            (parses || self.is_instruction(&phrase, name)).then_some((rank, name, phrase))
        });
        let (_, name, columns) = ranked.min_by_key(|&(rank, ..)| rank)?;
        let written = &self.text[columns.clone()];
        let message = format!("`{written}` is no keyword; did you mean `{name}`?");
        Some((message, columns))
    }

    /// The runs of letters and digits outside strings and remarks, each with any `$` or `#` after it.
    fn words(&self) -> Vec<Range<usize>> {
        let is_prose = |token: &&Token| {
            matches!(token.kind, Kind::Text(..) | Kind::Remark(_) | Kind::Invalid(..))
        };
        let prose = Vec::from_iter(self.tokens.iter().filter(is_prose).map(span));
        let mut words: Vec<Range<usize>> = Vec::new();
        for (at, letter) in self.text.char_indices() {
            let end = at + letter.len_utf8();
            match words.last_mut().filter(|word| word.end == at) {
                _ if prose.iter().any(|prose| prose.contains(&at)) => {}
                Some(word) if Name::may_contain(letter) || "$#".contains(letter) => word.end = end,
                None if Name::may_contain(letter) && !letter.is_ascii_digit() => {
                    words.push(at..end)
                }
                _ => {}
            }
        }
        words
    }

    fn has_name(&self, phrase: &Range<usize>) -> bool {
        let mut names = self.tokens.iter().filter(|token| matches!(token.kind, Kind::Name(_)));
        names.any(|name| phrase.contains(&span(name).start))
    }

    /// The last token that ends by a column.
    fn before(&self, column: usize) -> Option<&Kind> {
        self.tokens.iter().rfind(|token| span(token).end <= column).map(|token| token.kind)
    }

    /// Whether it begins a statement that is no assignment, and is not read as `guess` already.
    fn is_instruction(&self, phrase: &Range<usize>, guess: &str) -> bool {
        self.before(phrase.start).is_none_or(Kind::leads_to_statement)
            && !self.text[phrase.end..].trim_start().starts_with(['=', '(', '['])
            && !self.tokens.iter().any(|it| span(it).start == phrase.start && it.kind.is(guess))
    }

    /// The keywords that a phrase may be a misspelling of, the likeliest first.
    fn keywords_like(
        &self,
        phrase: Range<usize>,
    ) -> impl Iterator<Item = (usize, &'static str)> + use<> {
        let written = &self.text[phrase];
        let names = self.vocabulary.keywords().map(|keyword| keyword.name);
        let mut near = Vec::from_iter(names.filter_map(|name| Some((slips(written, name)?, name))));
        near.retain(|&(slips, _)| slips > 0);
        // Swapped letters are likelier than wrong ones: `Rdn` is `Rnd`.
        let sorted = |text: &str| {
            let mut bytes = text.to_ascii_lowercase().into_bytes();
            bytes.sort_unstable();
            bytes
        };
        near.sort_by_key(|&(slips, name)| (slips, sorted(name) != sorted(written), name));
        near.into_iter()
    }

    /// Whether the line has no syntax error with `other` in the place of `columns`.
    fn parses_with(&self, columns: &Range<usize>, other: &str) -> bool {
        let line = [&self.text[..columns.start], other, &self.text[columns.end..]].concat();
        ProgramText::read(line.as_bytes(), self.vocabulary).is_ok_and(|text| {
            let (_, errors) = amos_syntax::parse(text.lines(), self.vocabulary);
            !errors.iter().any(|(_, error)| matches!(error, TestError::Syntax(_)))
        })
    }
}

fn span(token: &Token) -> Range<usize> {
    token.columns.start as usize..token.columns.end as usize
}

/// How many letters are wrong, if that is few enough for a slip of the fingers.
fn slips(written: &str, meant: &str) -> Option<usize> {
    let most = match written.len().max(meant.len()) {
        ..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    let count = || strsim::osa_distance(&written.to_lowercase(), &meant.to_lowercase());
    (written.len().abs_diff(meant.len()) <= most).then(count).filter(|&count| count <= most)
}

/// Gives the names of one kind that a line declares.
type Declared = fn(Line<'_>) -> Vec<&Name>;

fn procedures(line: Line<'_>) -> Vec<&Name> {
    let headers = line.kinds().zip(line.kinds().skip(1)).filter(|(first, _)| first.is("Procedure"));
    headers.filter_map(|(_, name)| name.name()).collect()
}

fn labels(line: Line<'_>) -> Vec<&Name> {
    let label = line.kinds().next().filter(|first| matches!(first, Kind::Label(_)));
    label.and_then(Kind::name).into_iter().collect()
}

fn arrays(line: Line<'_>) -> Vec<&Name> {
    let mut is_in_dim = false;
    let pairs = line.kinds().zip(line.kinds().skip(1)).filter(|(kind, next)| {
        is_in_dim = kind.is("Dim") || is_in_dim && !kind.leads_to_statement();
        is_in_dim && next.is("(")
    });
    pairs.filter_map(|(kind, _)| kind.name()).collect()
}
