//! The usage of a form, which is both its help text and its grammar.
//!
//! | Usage | Meaning |
//! |---|---|
//! | `x,y To name$` | An instruction. A parameter is an integer, a float (`#`), text (`$`) or any type (`?`). |
//! | `(x,y) -> int`, `-> text` | A function, giving `int`, `float`, `text` or `any`. |
//! | `=value`, `(n)=value` | An assignment to a reserved variable. |
//! | `rgb,...` | A list of one or more. |
//! | `x,y To ...` | A list of one or more points. |
//! | `n To Screen Offset m` | Capitalised words are keywords to be written as they stand. |

use crate::types::Type;

/// One element of a usage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Parameter(Type),
    /// Integers with commas between them.
    List,
    /// Pairs of integers with `To` between them.
    Points,
    /// Punctuation or a keyword.
    Word(&'static str),
}

#[derive(Debug)]
pub struct Usage {
    pub pieces: Vec<Piece>,
    /// `None` for an instruction.
    pub result: Option<Type>,
}

impl Usage {
    pub fn parse(usage: &'static str) -> Self {
        let (mut rest, result) = usage.split_once("->").unwrap_or((usage, ""));
        let mut pieces = Vec::new();
        loop {
            rest = rest.trim_start();
            let Some(first) = rest.chars().next() else {
                break;
            };
            let length = if rest.starts_with("...") {
                let (repeated, list) = match pieces.last() {
                    Some(Piece::Word("To")) => ("x,y To", Piece::Points),
                    _ => ("x,", Piece::List),
                };
                pieces.truncate(pieces.len().saturating_sub(Self::parse(repeated).pieces.len()));
                pieces.push(list);
                "...".len()
            } else if first.is_ascii_lowercase() {
                let end = rest.find([' ', ',', ')', '=']).unwrap_or(rest.len());
                pieces.push(Piece::Parameter(parameter_type(&rest[..end])));
                end
            } else {
                let word = if first.is_ascii_uppercase() {
                    capitalised_words(rest)
                } else {
                    &rest[..first.len_utf8()]
                };
                pieces.push(Piece::Word(word));
                word.len()
            };
            rest = &rest[length..];
        }
        let result = match result.trim() {
            "" => None,
            "int" => Some(Type::Int),
            "float" => Some(Type::Float),
            "text" => Some(Type::Text),
            _ => Some(Type::Any),
        };
        Self { pieces, result }
    }
}

fn parameter_type(name: &str) -> Type {
    match name.chars().last() {
        Some('#') => Type::Float,
        Some('$') => Type::Text,
        Some('?') => Type::Any,
        _ => Type::Int,
    }
}

/// The keyword at the start of `text`: `To`, or a run of capitalised words.
fn capitalised_words(text: &str) -> &str {
    if text.starts_with("To ") {
        return "To";
    }
    let words = text.split_inclusive(' ');
    let capitalised = words.take_while(|word| word.starts_with(char::is_uppercase));
    text[..capitalised.map(str::len).sum()].trim_end()
}

#[cfg(test)]
mod tests {
    use super::Piece::*;
    use super::*;

    #[test]
    fn lists_points_and_keywords_are_pieces() {
        let pieces = |usage| Usage::parse(usage).pieces;
        let (int, text) = (Parameter(Type::Int), Parameter(Type::Text));
        assert_eq!(pieces("To x,y To ..."), [Word("To"), Points]);
        assert_eq!(pieces("(path,...)=a$"), [Word("("), List, Word(")"), Word("="), text]);
        assert_eq!(pieces("n To Screen Size m"), [int, Word("To"), Word("Screen Size"), int]);
    }
}
