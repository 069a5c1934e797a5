//! Every built keyword is named by a test, a probe or a demo that the suite runs.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use amos_runtime::Keyword;
use amos_syntax::latin1;

/// A file, by its path in the repository, and the AMOS in it.
type Source = (PathBuf, String);

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn read(path: &Path) -> String {
    latin1::decode(&fs::read(repository().join(path)).unwrap())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = repository().join(folder).read_dir().unwrap();
    entries.map(move |entry| folder.join(entry.unwrap().file_name()))
}

/// The text of the string literals in some Rust, each on lines of its own.
fn literals(mut rust: &str) -> String {
    let mut text = String::new();
    while let Some(at) = rust.find(['"', '/']) {
        let (before, after) = (&rust[..at], &rust[at + 1..]);
        let unfenced = before.trim_end_matches('#');
        rust = if rust[at..].starts_with("//") {
            after.split_once('\n').unwrap_or_default().1
        } else if rust[at..].starts_with('/') || before.ends_with(['\'', '\\']) {
            after
        } else if unfenced.ends_with('r') {
            let (raw, rest) =
                after.split_once(&format!("\"{}", &before[unfenced.len()..])).unwrap();
            text.extend([raw, "\n"]);
            rest
        } else {
            let mut chars = after.chars();
            while let Some(c) = chars.next().filter(|&c| c != '"') {
                text.push(if c == '\\' { chars.next().map_or(c, |_| '\n') } else { c });
            }
            text.push('\n');
            chars.as_str()
        };
    }
    text
}

/// The module in `file`, and those that it declares in `folder`.
fn modules(file: PathBuf, folder: &Path) -> Vec<Source> {
    let rust = read(&file);
    let declared = rust.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    let children = declared.flat_map(|name| {
        let folder = folder.join(name);
        let files = [folder.with_extension("rs"), folder.join("mod.rs")];
        let file = files.into_iter().find(|file| repository().join(file).exists());
        file.map(|file| modules(file, &folder)).unwrap_or_default()
    });
    children.chain([(file, literals(&rust))]).filter(|(path, _)| path != file!()).collect()
}

fn listings(folder: &Path) -> Vec<Source> {
    let is_remark = |line: &str| line.starts_with('\'') || line.starts_with("Rem ");
    let listings = entries(folder).filter(|path| path.extension().unwrap_or_default() == "asc");
    let code = |path: PathBuf| {
        let listing = read(&path);
        let lines = listing.split_inclusive('\n').filter(|line| !is_remark(line.trim_start()));
        (path, lines.collect())
    };
    listings.map(code).collect()
}

fn sources() -> Vec<Source> {
    let suites = ["amos-runtime/tests/amos", "tests/cli"].map(Path::new);
    let mut sources = suites.map(|suite| modules(suite.join("main.rs"), suite)).concat();
    let runner = read(Path::new("tests/cli/probes.rs"));
    let is_run = |group: &PathBuf| runner.contains(&format!("{:?}", group.file_name().unwrap()));
    let groups = entries(Path::new("tests/probes")).filter(is_run).chain(["demos".into()]);
    sources.extend(groups.flat_map(|folder| listings(&folder)));
    sources
}

/// Finds keywords as whole words in the editor's spelling, the longest first.
struct Finder(HashMap<u8, Vec<&'static str>>);

impl Finder {
    fn new() -> Self {
        let mut names: Vec<_> = Keyword::all().map(|keyword| keyword.name).collect();
        names.sort_by_key(|name| Reverse(name.len()));
        let mut by_initial = HashMap::<_, Vec<_>>::new();
        for name in names {
            by_initial.entry(name.as_bytes()[0]).or_default().push(name);
        }
        Self(by_initial)
    }

    fn named_in(&self, mut text: &str) -> HashSet<&'static str> {
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let mut found = HashSet::new();
        while let Some(first) = text.chars().next() {
            let is_here = |name: &&&str| {
                let goes_on = |rest: &str| rest.starts_with(|c| is_letter(c) || "$#".contains(c));
                text.strip_prefix(**name)
                    .is_some_and(|rest| !(name.ends_with(is_letter) && goes_on(rest)))
            };
            let name = self.0.get(&text.as_bytes()[0]).and_then(|names| names.iter().find(is_here));
            found.extend(name);
            text = match name {
                Some(name) => &text[name.len()..],
                None if is_letter(first) => text.trim_start_matches(is_letter),
                None => &text[first.len_utf8()..],
            };
        }
        found
    }
}

/// Where an extension reuses a name, only a file whose path has the extension's first word counts.
#[test]
fn every_built_keyword_is_tested() {
    let finder = Finder::new();
    let named = |(path, text): Source| (path.display().to_string(), finder.named_in(&text));
    let files: Vec<_> = sources().into_iter().map(named).collect();
    let mut seen = HashSet::new();
    let is_untested = |keyword: &Keyword| {
        let chapter = keyword.chapter().split(' ').next().unwrap().to_lowercase();
        let place = if seen.insert(keyword.name) { "" } else { &chapter };
        !files.iter().any(|(path, names)| path.contains(place) && names.contains(keyword.name))
    };
    let untested = Keyword::all().filter(Keyword::is_supported).filter(is_untested);
    let untested: Vec<_> =
        untested.map(|keyword| format!("{} ({})", keyword.name, keyword.chapter())).collect();
    assert!(untested.is_empty(), "no test names:\n{}", untested.join("\n"));
}

#[test]
fn only_whole_keywords_in_strings_count() {
    let rust = r###"// "Plot"
        f(Box::new('"'), "Menu Bar 1\nCircles", r#"Print "Pen$""#, 4 / 2);"###;
    let found = Finder::new().named_in(&literals(rust));
    assert_eq!(found, HashSet::from(["Menu Bar", "Print", "Pen$"]));
}
