//! The Amiga's character set.

/// The text that Latin-1 `bytes` stand for.
pub fn decode(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// `text` in Latin-1, with `?` for each character that it lacks.
pub fn encode(text: &str) -> Vec<u8> {
    text.chars().map(byte).collect()
}

pub(crate) fn byte(character: char) -> u8 {
    u8::try_from(character).unwrap_or(b'?')
}

/// What a routine that takes a C string sees of `text`.
pub fn until_nul(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == 0).next().unwrap_or_default()
}
