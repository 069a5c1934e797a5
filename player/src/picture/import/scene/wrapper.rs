//! Finds a scene in the JavaScript around it, as in `CanvasCycle.processImage({...});`.

use std::ops::Range;

use super::BadScene;

/// The JSON5 parser has no limit of its own, and would run out of stack.
pub const MAX_DEPTH: usize = 32;
const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];
/// A scene starts with one of these.
const KEYS: [&str; 9] =
    ["base", "colors", "cycles", "filename", "height", "palettes", "pixels", "timeline", "width"];

/// Whether text that starts with `head` is meant as a scene, and not as an AMOS listing.
pub fn is_scene(head: &str) -> bool {
    let tokens = Vec::from_iter(tokens(head).map(|token| &head[token]).take(64));
    let is_opening = |tokens: &[&str]| match tokens {
        ["(" | "=" | "default", "{", key, ":"] => KEYS.contains(&key.trim_matches(['"', '\''])),
        _ => false,
    };
    let is_remark = tokens.first().is_some_and(|word| word.eq_ignore_ascii_case("rem"));
    ["{", "/*", "//"].iter().any(|mark| head.trim_start().starts_with(mark))
        || !is_remark && tokens.windows(4).any(is_opening)
}

/// The first object in `script` as JSON5, on the lines that it has there.
pub fn unwrap(script: &str) -> Result<String, BadScene> {
    let mut tokens = tokens(script).skip_while(|token| &script[token.clone()] != "{").peekable();
    let mut copied = tokens.peek().ok_or(BadScene::NoObject)?.start;
    let mut json = "\n".repeat(script[..copied].matches('\n').count());
    let (mut depth, mut previous) = (0, 0..0);
    for token in tokens {
        match &script[token.clone()] {
            "{" | "[" if depth == MAX_DEPTH => return Err(BadScene::TooDeep),
            "{" | "[" => depth += 1,
            "}" | "]" if depth == 1 => return Ok(json + &script[copied..token.end]),
            "}" | "]" => depth -= 1,
            // JavaScript allows a bare number as a key, and JSON5 does not.
            ":" if script[previous.clone()].starts_with(|first: char| first.is_ascii_digit()) => {
                json.extend([&script[copied..previous.start], "'", &script[previous.clone()], "'"]);
                copied = previous.end;
            }
            _ => {}
        }
        previous = token;
    }
    Err(BadScene::CutShort)
}

/// Where each word, string and sign is, without the spaces and comments between.
fn tokens(script: &str) -> impl Iterator<Item = Range<usize>> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = script[at..].trim_start();
            let start = script.len() - rest.len();
            let first = rest.chars().next()?;
            let (length, is_token) = match first {
                '/' if rest.starts_with("//") => (rest.find(LINE_ENDS), false),
                '/' if rest.starts_with("/*") => (rest[2..].find("*/").map(|end| end + 4), false),
                '"' | '\'' => (string_length(rest, first), true),
                _ if is_in_word(first) => (rest.find(|next| !is_in_word(next)), true),
                _ => (Some(first.len_utf8()), true),
            };
            at = start + length.unwrap_or(rest.len());
            if is_token {
                return Some(start..at);
            }
        }
    })
}

fn string_length(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = true;
    let end = text.find(|character| {
        let is_end = character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    });
    end.map(|end| end + 1)
}
