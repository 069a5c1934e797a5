//! Programs' names and messages as cells of a table and as names of files.

use std::collections::HashSet;

use crate::message::printable;

/// A spreadsheet works out a cell that begins with one of these.
const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Some readers end a row at these, as at a line feed.
const SEPARATORS: [char; 4] = ['\t', '\n', '\u{2028}', '\u{2029}'];
/// Leaves room for a number and `.last.png` in the 255 bytes that a name may have.
const LONGEST_STEM: usize = 220;

pub fn on_one_line(text: &str) -> String {
    printable(text).replace(SEPARATORS, " ")
}

/// `text` as one cell that spreadsheets and CSV readers take for text.
pub fn cell(text: &str) -> String {
    let text = on_one_line(text);
    let start = text.trim_start();
    if start.starts_with(FORMULA_MARKS) || start.starts_with(['"', '\'']) {
        format!("'{text}")
    } else {
        text
    }
}

/// For each program, a start for `.png` and `.last.png` that gives no other picture's name, in
/// any letter case.
pub fn picture_stems(names: &[String]) -> Vec<String> {
    let mut taken = HashSet::from(["sheet".to_owned()]);
    let stem = |name: &String| {
        let name = name.replace(['/', '\\'], "+");
        let name = &name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST_STEM))..];
        let (mut stem, mut number) = (name.to_owned(), 1);
        loop {
            let pictures = [stem.to_lowercase(), stem.to_lowercase() + ".last"];
            if !pictures.iter().any(|picture| taken.contains(picture)) {
                taken.extend(pictures);
                return stem;
            }
            number += 1;
            stem = format!("{name}~{number}");
        }
    };
    names.iter().map(stem).collect()
}
