//! How English text is said, as far as its length and the mouth go.

use super::{Sound, Word, phonemes};

const DIGITS: [&str; 10] =
    ["ZIYROW", "WAHN", "TUW", "THRIY", "FOHR", "FAYV", "SIHKS", "SEHVIXN", "EYT", "NAYN"];

pub(super) fn word(text: &str) -> Word {
    let letters: Vec<_> = text.chars().map(|letter| letter.to_ascii_lowercase()).collect();
    let mut sounds = Vec::new();
    for (at, &letter) in letters.iter().enumerate() {
        sounds.extend(Sound::pause(letter));
        let (before, after) = (&letters[..at], letters.get(at + 1).copied());
        sounds.extend(phonemes::word(said(before, letter, after)).sounds);
    }
    Word { text: text.into(), sounds }
}

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter) || letter.is_alphabetic() && !letter.is_ascii()
}

/// The phonemes of a letter. Digits are read out one by one, as on an Amiga.
fn said(before: &[char], letter: char, after: Option<char>) -> &'static str {
    let last = before.last().copied().unwrap_or(' ');
    let ends_word = !after.is_some_and(char::is_alphabetic);
    match letter {
        '0'..='9' => DIGITS[letter as usize - '0' as usize],
        _ if letter == last || is_vowel(letter) && is_vowel(last) => "",
        'e' if ends_word && before.iter().copied().any(is_vowel) => "",
        'h' if "cgpstw".contains(last) => "",
        'a' => "AE",
        'e' => "EH",
        'i' | 'y' => "IH",
        'o' => "OH",
        'u' => "UH",
        'b' | 'm' | 'p' => "M",
        'f' | 'v' => "F",
        'q' | 'w' => "W",
        'l' | 'r' => "L",
        's' | 'x' | 'z' => "S",
        _ if is_vowel(letter) => "AX",
        _ if letter.is_alphabetic() => "T",
        _ => "",
    }
}
