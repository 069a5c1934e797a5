//! `copperfall keyword`.

use amos_runtime::{Keyword, Topic};
use anyhow::{Result, bail, ensure};

use crate::message;

const EXAMPLES: &str = "\
Examples:
  copperfall keyword Screen Open
  copperfall keyword 'mid$'
  copperfall keyword                     list the chapters
  copperfall keyword --chapter bobs
  copperfall keyword --search collision  also done for words that are no keyword
  copperfall keyword amal move           a word of the AMAL language
  copperfall keyword 23                  an error number";

const MOST_SUGGESTIONS: usize = 8;
/// How alike a misspelt name must be to a keyword, from 0 to 1.
const LIKENESS: f64 = 0.85;

/// Show or search the help on AMOS keywords, AMAL and error numbers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A keyword in any letter case, an error number, a chapter, or words to search for
    words: Vec<String>,
    /// List what has all the words in its usage, its help or its chapter's title
    #[arg(short, long, requires = "words")]
    search: bool,
    /// List the chapter with the words in its title
    #[arg(short, long, conflicts_with = "search")]
    chapter: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (asked, all) = (args.words.join(" "), Vec::from_iter(Topic::all()));
    let wanted = Vec::from_iter(asked.split_whitespace()).join(" ").to_lowercase();
    if wanted.is_empty() {
        return message::print(&contents(&all));
    }
    if args.search {
        let found = search(&all, &wanted);
        ensure!(!found.is_empty(), "no help has the words {asked}");
        return message::print(&table(&found));
    }
    if args.chapter {
        let found = chapters(&all, &wanted);
        ensure!(!found.is_empty(), "there is no chapter {asked}; `copperfall keyword` lists them");
        return message::print(&table(&found));
    }
    let named = named(&all, &wanted);
    if !named.is_empty() {
        return message::print(&Vec::from_iter(named.into_iter().map(entry)).join("\n"));
    }
    if let Some(number) = error_number(&wanted) {
        bail!("AMOS has no error {number}; `copperfall keyword errors` lists them");
    }
    let is_title = |topic: &&Topic| topic.chapter.eq_ignore_ascii_case(&wanted);
    let mut found = Vec::from_iter(all.iter().filter(is_title));
    if wanted == "errors" {
        found = chapters(&all, Topic::ERRORS);
    } else if found.is_empty() {
        found = search(&all, &wanted);
    }
    match suggestions(&wanted).as_slice() {
        _ if !found.is_empty() => message::print(&table(&found)),
        [] => bail!("AMOS has no keyword {asked}"),
        near => bail!("AMOS has no keyword {asked}; near it are {}", near.join(", ")),
    }
}

fn error_number(wanted: &str) -> Option<u32> {
    wanted.strip_prefix("error ").unwrap_or(wanted).parse().ok()
}

/// Extensions and AMAL may spell a word alike.
fn named<'a>(all: &'a [Topic], wanted: &str) -> Vec<&'a Topic> {
    // A shell makes the `$` of a string function awkward to type.
    let keyword = Keyword::find(wanted).or_else(|| Keyword::find(&format!("{wanted}$")));
    let (number, word) = (error_number(wanted), wanted.strip_prefix("amal ").unwrap_or(wanted));
    let is_named = |topic: &&Topic| match topic.chapter {
        Topic::AMAL => {
            let capitals = topic.name.replace(char::is_lowercase, "");
            topic.name.eq_ignore_ascii_case(word)
                || word != wanted && capitals.eq_ignore_ascii_case(word)
        }
        Topic::ERRORS => number.is_some_and(|number| number.to_string() == topic.name),
        _ => keyword.is_some_and(|keyword| keyword.name == topic.name),
    };
    all.iter().filter(is_named).collect()
}

fn search<'a>(all: &'a [Topic], words: &'a str) -> Vec<&'a Topic> {
    let has_words = |topic: &&Topic| {
        let text = [&topic.usages.join(" "), topic.help, topic.chapter].join(" ").to_lowercase();
        let singular =
            |word: &'a str| word.strip_suffix('s').filter(|it| it.len() > 2).unwrap_or(word);
        words.split(' ').map(singular).all(|word| text.contains(word))
    };
    all.iter().filter(has_words).collect()
}

fn chapters<'a>(all: &'a [Topic], words: &str) -> Vec<&'a Topic> {
    all.iter()
        .filter(|topic| topic.chapter.to_lowercase().contains(&words.to_lowercase()))
        .collect()
}

fn contents(all: &[Topic]) -> String {
    let chapters = all.chunk_by(|a, b| a.chapter == b.chapter);
    let lines = chapters.map(|topics| format!("{:4}  {}\n", topics.len(), topics[0].chapter));
    String::from_iter(lines) + "\n`copperfall keyword --chapter TITLE` lists one.\n"
}

/// A line for each, under the title of its chapter.
fn table(topics: &[&Topic]) -> String {
    let chapter = |topics: &[&Topic]| {
        let is_errors = topics[0].chapter == Topic::ERRORS;
        let name = |topic: &Topic| if is_errors { &topic.usages[0] } else { &topic.name }.clone();
        let width = topics.iter().map(|topic| name(topic).len()).max().unwrap_or(0);
        let line = |topic: &&Topic| {
            let mark = if topic.is_supported { "" } else { " (Not supported.)" };
            format!("  {:width$}  {}{mark}", name(topic), topic.help).trim_end().to_owned() + "\n"
        };
        format!("{}\n{}", topics[0].chapter, String::from_iter(topics.iter().map(line)))
    };
    Vec::from_iter(topics.chunk_by(|a, b| a.chapter == b.chapter).map(chapter)).join("\n")
}

fn entry(topic: &Topic) -> String {
    let support =
        (!topic.is_supported).then_some("Not supported: it stops a program that reaches it.");
    let chapter = format!("Chapter: {}", topic.chapter);
    let notes =
        [topic.help].into_iter().chain(support).chain([&*chapter]).filter(|it| !it.is_empty());
    format!("{}\n  {}\n", topic.usages.join("\n"), Vec::from_iter(notes).join("\n  "))
}

fn suggestions(wanted: &str) -> Vec<&'static str> {
    let scored = Keyword::all().map(|keyword| (keyword.name, keyword.name.to_lowercase()));
    let scored = scored.map(|(name, lower)| (strsim::jaro_winkler(wanted, &lower), name));
    let mut near: Vec<_> = scored.filter(|&(likeness, _)| likeness >= LIKENESS).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).collect()
}
