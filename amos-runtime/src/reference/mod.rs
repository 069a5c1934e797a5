//! Help on keywords, and the reference page.

mod amal;
mod errors;
mod topics;

use std::fmt::Write;

use amos_syntax::{Action, Syntax};

pub use topics::Topic;

use crate::commands::CHAPTERS;
use crate::extensions::EXTENSIONS;

/// One keyword of AMOS or of an extension, as the reference has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyword {
    /// The spelling that the AMOS editor shows.
    pub name: &'static str,
    declared: &'static amos_syntax::Keyword,
    chapter: &'static str,
}

impl Keyword {
    /// The keyword with this name, in any letter case and with or without its spaces.
    pub fn find(name: &str) -> Option<Self> {
        let letters = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
        let wanted = letters(name);
        let alike = Self::all().filter(|keyword| letters(keyword.name) == wanted);
        // `Fcircle` and `F Circle` belong to two extensions.
        alike.min_by_key(|keyword| !keyword.name.eq_ignore_ascii_case(name))
    }

    /// Every keyword, in the order of the reference.
    pub fn all() -> impl Iterator<Item = Self> {
        let under = |chapter| {
            move |declared: &'static amos_syntax::Keyword| Self {
                name: declared.name,
                declared,
                chapter,
            }
        };
        let own =
            CHAPTERS.iter().flat_map(move |chapter| chapter.keywords().map(under(chapter.title)));
        own.chain(
            EXTENSIONS
                .iter()
                .flat_map(move |extension| extension.keywords().map(under(extension.name))),
        )
    }

    /// One of an extension that is not built has no help, and no chapter.
    pub(crate) fn declared_as(declared: &'static amos_syntax::Keyword) -> Self {
        let known = Self::all().find(|keyword| keyword.declared == declared);
        known.unwrap_or(Self { name: declared.name, declared, chapter: "Another extension" })
    }

    pub(crate) fn is(&self, declared: &amos_syntax::Keyword) -> bool {
        self.declared == declared
    }

    /// Whether a statement can begin with it, and whether it can stand further on in one.
    pub(crate) fn places(&self) -> [bool; 2] {
        let place = |form: &amos_syntax::Form| match form.action {
            Action::Syntax(Syntax::Word | Syntax::Operator(_) | Syntax::Not | Syntax::Fn) => 1,
            _ => usize::from(form.usage.contains("->")),
        };
        [0, 1].map(|wanted| self.declared.forms.iter().any(|form| place(form) == wanted))
    }

    /// What the keyword does, in a line.
    pub fn help(&self) -> &'static str {
        self.declared.help()
    }

    /// The title of its chapter, or the name of its extension.
    pub fn chapter(&self) -> &'static str {
        self.chapter
    }

    /// Each way to write it. A function ends in the type of its result.
    pub fn usages(&self) -> Vec<String> {
        self.declared.usages()
    }

    /// Whether a program can use it. If not, it stops a program that reaches it.
    pub fn is_supported(&self) -> bool {
        self.declared.is_supported()
    }
}

/// The reference of all keywords, in Markdown.
pub fn keyword_reference() -> String {
    let mut page = String::from(
        "# AMOS keywords\n\n\
         Generated from the keyword table; `copperfall keyword NAME` shows one entry, and `--search` finds others.\n\
         A parameter is an integer, a float (`#`), a string (`$`) or any of them (`?`).\n\
         A keyword marked *not supported* stops the program that reaches it, with its name and line.\n",
    );
    let topics: Vec<_> = Topic::all().collect();
    for chapter in topics.chunk_by(|a, b| a.chapter == b.chapter) {
        let title = chapter[0].chapter;
        let heading = match EXTENSIONS.iter().find(|extension| extension.name == title) {
            Some(extension) => format!("The {title} extension (slot {})", extension.slot),
            None => title.into(),
        };
        let columns = if title == Topic::ERRORS {
            "Error | A common cause"
        } else {
            "Keyword | What it does"
        };
        _ = writeln!(page, "\n## {heading}\n\n| {columns} |\n|---|---|");
        for topic in chapter {
            let usages = format!("`{}`", topic.usages.join("`<br>`"));
            let mark = if topic.is_supported { "" } else { " *Not supported.*" };
            let [usages, help] = [&usages, topic.help].map(|cell| cell.replace('|', "\\|"));
            _ = writeln!(page, "| {usages} | {help}{mark} |");
        }
    }
    page
}
