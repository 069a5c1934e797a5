//! Any keyword can be given any arguments, in any order.

#![no_main]

mod support;

use std::sync::LazyLock;

use amos_runtime::Keyword;

const SET_UP: &str = "Get Bob 1,0,0 To 20,20 : Get Icon 1,0,0 To 9,9 : Reserve As Chip Work 10,999 : Reserve Zone 4\n";
const NUMBERS: [&str; 32] = [
    "0",
    "0",
    "0",
    "1",
    "1",
    "1",
    "2",
    "3",
    "4",
    "7",
    "8",
    "10",
    "16",
    "31",
    "32",
    "64",
    "100",
    "200",
    "320",
    "640",
    "1000",
    "32767",
    "32768",
    "65535",
    "$7FFFFFFF",
    "$80000000",
    "$80000001",
    "-1",
    "-100",
    "$8000+4",
    "Start(10)",
    "$DFF096",
];
const STRINGS: [&str; 6] =
    ["\"\"", "\"data\"", "\"ram:x\"", "\"(1,2,3)L\"", "\"M 1,2,3\"", "Space$(300)"];

/// The usages that only need their parameters filled in.
static USAGES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let usages = Keyword::all().filter(|keyword| keyword.is_supported()).flat_map(|keyword| {
        let usages = keyword.usages().into_iter();
        usages.filter_map(move |usage| {
            Some((keyword.name, usage.strip_prefix(keyword.name)?.to_owned()))
        })
    });
    let compiles = |(name, rest): &(&str, String)| {
        let line = statement(name, rest, &mut std::iter::empty());
        amos_runtime::Program::load(line.as_bytes()).unwrap().check().is_empty()
    };
    usages.filter(compiles).collect()
});

fn statement(name: &str, rest: &str, choices: &mut impl Iterator<Item = u8>) -> String {
    let (rest, result) = rest.split_once("->").unwrap_or((rest, ""));
    let target = match result.trim() {
        "" => "",
        "text" => "A$=",
        _ => "A=",
    };
    let mut line = format!("Trap {target}{name}");
    for piece in rest
        .replace(",...", ",n,n")
        .replace("...", "n,n To n,n")
        .split_inclusive([' ', ',', '(', ')', '='])
    {
        let word = piece.trim_end_matches([' ', ',', '(', ')', '=']);
        let mut choose =
            |from: &[&'static str]| from[usize::from(choices.next().unwrap_or(0)) % from.len()];
        line += match word {
            _ if !word.starts_with(char::is_lowercase) => word,
            _ if word.ends_with('$') => choose(&STRINGS),
            _ => choose(&NUMBERS),
        };
        line += &piece[word.len()..];
    }
    line + "\n"
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut listing, mut choices) = (SET_UP.to_owned(), bytes.iter().copied());
    while let (Some(high), Some(low)) = (choices.next(), choices.next()) {
        let (name, rest) = &USAGES[usize::from(u16::from_be_bytes([high, low])) % USAGES.len()];
        listing += &statement(name, rest, &mut choices);
    }
    if std::env::var_os("SHOW_LISTING").is_some() {
        eprintln!("{listing}");
    }
    support::run((listing + "Wait 0").as_bytes(), bytes);
});
