//! `copperfall keyword`.

use amos_runtime::Keyword;
use anyhow::{Result, bail};

use crate::message;

const EXAMPLES: &str = "\
Examples:
  copperfall keyword Screen Open
  copperfall keyword 'mid$'";

const MOST_SUGGESTIONS: usize = 8;
/// How alike a misspelt name must be to a keyword, from 0 to 1.
const LIKENESS: f64 = 0.85;

/// Show help on one AMOS keyword
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The keyword, in any letter case
    #[arg(required = true)]
    name: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let name = args.name.join(" ");
    // A shell makes the `$` of a string function awkward to type.
    let Some(keyword) = Keyword::find(&name).or_else(|| Keyword::find(&format!("{name}$"))) else {
        match suggestions(&name.to_lowercase()).as_slice() {
            [] => bail!("AMOS has no keyword {name}"),
            near => bail!("AMOS has no keyword {name}; near it are {}", near.join(", ")),
        }
    };
    // Extensions may spell a keyword alike.
    let namesakes = Keyword::all().filter(|other| other.name == keyword.name);
    message::print(&namesakes.map(entry).collect::<Vec<_>>().join("\n"))
}

fn entry(keyword: Keyword) -> String {
    let support = if keyword.is_supported() {
        ""
    } else {
        "\n  Not supported: it stops a program that reaches it."
    };
    let (usages, help, chapter) = (keyword.usages().join("\n"), keyword.help(), keyword.chapter());
    format!("{usages}\n  {help}{support}\n  Chapter: {chapter}\n")
}

fn suggestions(wanted: &str) -> Vec<&'static str> {
    let scored = Keyword::all().map(|keyword| (keyword.name, keyword.name.to_lowercase()));
    let scored = scored
        .map(|(name, lower)| (strsim::jaro_winkler(wanted, &lower), lower.contains(wanted), name));
    let mut near: Vec<_> =
        scored.filter(|&(likeness, contains, _)| contains || likeness >= LIKENESS).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(MOST_SUGGESTIONS).map(|(.., name)| name).collect()
}
