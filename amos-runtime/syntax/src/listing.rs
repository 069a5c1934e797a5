//! Tokens as text, spaced as the AMOS editor shows them.

use std::fmt;

use crate::builtin::Syntax;
use crate::keyword::Keyword;
use crate::latin1;
use crate::number::Radix;
use crate::token::{Kind, Line, Token};
use crate::vocabulary::TokenNumber;

impl Line {
    /// A line whose tokens have the columns that they list at.
    pub(crate) fn laid_out(indent: u8, kinds: Vec<Kind>) -> Self {
        let mut tokens: Vec<Token> = Vec::with_capacity(kinds.len());
        for kind in kinds {
            let start = match tokens.last() {
                Some(previous) => previous.columns.end + gap(&previous.kind, &kind).len() as u32,
                None => indent.into(),
            };
            tokens.push(Token { columns: start..start + kind.to_string().len() as u32, kind });
        }
        Self { indent, tokens: tokens.into() }
    }

    /// Its keywords and spaces as they list, without the indent, and all else as it is in `written`.
    pub fn respaced(&self, written: &str) -> String {
        let (mut text, mut previous) = (String::new(), None);
        for Token { kind, columns } in &self.tokens {
            text += previous.replace(kind).map_or("", |previous| gap(previous, kind));
            let own = written.get(columns.start as usize..columns.end as usize).unwrap_or_default();
            text += kind.keyword().map_or(own, |keyword| keyword.name);
        }
        text
    }
}

/// `{:#}` also spells out a procedure's machine code, so that the text holds the whole program.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = None;
        for Token { kind, .. } in &self.tokens {
            match previous.replace(kind) {
                None => write!(f, "{:1$}", "", self.indent.into())?,
                Some(previous) => f.write_str(gap(previous, kind))?,
            }
            kind.fmt(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keyword(term) => f.write_str(term.keyword.name),
            Self::Name(name) => name.fmt(f),
            Self::Label(name) if name.word.starts_with(|c: char| c.is_ascii_digit()) => name.fmt(f),
            Self::Label(name) => write!(f, "{name}:"),
            Self::Int(n, Radix::Decimal) => n.fmt(f),
            Self::Int(n, Radix::Hex) => write!(f, "${n:X}"),
            Self::Int(n, Radix::Binary) => write!(f, "%{n:b}"),
            // Debug gives the shortest digits that read back the same, with a point or an exponent.
            Self::Single(x) => f.write_str(&format!("{:?}", as_typed(*x)).to_uppercase()),
            Self::Double(x) => f.write_str(&format!("{x:?}").to_uppercase()),
            Self::Text(text, quote) => write_string(f, &latin1::decode(text), *quote),
            Self::Remark(text) | Self::Invalid(text, _) => {
                f.write_str(&text.replace(is_unprintable, " "))
            }
            Self::MachineCode(code) if f.alternate() => {
                f.write_str(" {Code ")?;
                code.iter().try_for_each(|byte| write!(f, "{byte:02X}"))?;
                f.write_str("}")
            }
            Self::MachineCode(_) => Ok(()),
            Self::Foreign(TokenNumber { slot, token }) => {
                write!(f, "{{Extension {slot} ${token:04X}}}")
            }
        }
    }
}

/// AMOS's editor stores `0.125` as 0.12499999, and shows it as it was typed.
fn as_typed(stored: f32) -> f32 {
    const MOST_DIGITS: usize = 7;
    let typed = (0..MOST_DIGITS).find_map(|decimals| {
        let text = format!("{stored:.decimals$e}");
        let value = text.parse().ok()?;
        (value == stored || as_stored(&text)? == stored).then_some(value)
    });
    typed.unwrap_or(stored)
}

/// What the editor makes of a number such as `1.25e-1`: it rounds at every digit and every power of ten.
fn as_stored(text: &str) -> Option<f32> {
    let (mantissa, exponent) = text.split_once('e')?;
    let digits = mantissa.chars().filter_map(|digit| digit.to_digit(10));
    let exponent = exponent.parse::<i32>().ok()? + 1 - digits.clone().count() as i32;
    let step = |scale: f32, _| if exponent < 0 { scale / 10.0 } else { scale * 10.0 };
    let whole = digits.fold(0.0, |whole: f32, digit| whole * 10.0 + digit as f32);
    Some(whole * (0..exponent.abs()).fold(1.0, step))
}

fn is_unprintable(character: char) -> bool {
    character.is_control() && character != '\t'
}

/// A program can poke any byte into its own strings. Those that a line cannot hold become `Chr$`.
fn write_string(f: &mut fmt::Formatter<'_>, text: &str, quote: char) -> fmt::Result {
    let needs_code = |character| is_unprintable(character) || character == quote;
    if !text.contains(needs_code) {
        return write!(f, "{quote}{text}{quote}");
    }
    let mut parts = Vec::new();
    for piece in text.split_inclusive(needs_code) {
        let plain = piece.trim_end_matches(needs_code);
        parts.extend((!plain.is_empty()).then(|| format!("{quote}{plain}{quote}")));
        parts.extend(piece[plain.len()..].chars().map(|code| format!("Chr$({})", u32::from(code))));
    }
    write!(f, "({})", parts.join("+"))
}

fn gap(previous: &Kind, next: &Kind) -> &'static str {
    // With one space, the two would be read as AMOS Professional's `Else If`.
    if previous.is("Else") && next.is("If") {
        "  "
    } else if is_spaced(previous, next) {
        " "
    } else {
        ""
    }
}

fn is_spaced(previous: &Kind, next: &Kind) -> bool {
    let is = |kind: &Kind, test: fn(&Keyword) -> bool| kind.keyword().is_some_and(test);
    let is_word = |kind| !is(kind, |keyword| !keyword.name.starts_with(char::is_alphabetic));
    match (previous, next) {
        (_, Kind::Remark(_) | Kind::MachineCode(_)) => false,
        (Kind::Label(_), _) => true,
        _ if is(next, |keyword| matches!(keyword.name, "(" | "[")) => false,
        _ if is(previous, |keyword| keyword.name.ends_with(" #")) => false,
        _ if is(previous, stands_apart) || is(next, stands_apart) => true,
        _ => is_word(previous) && is_word(next),
    }
}

/// Instructions and words such as `To` have spaces round them; functions and punctuation do not.
fn stands_apart(keyword: &Keyword) -> bool {
    match keyword.syntax() {
        Some(Syntax::Word | Syntax::Operator(_)) => {
            keyword.name == ":" || keyword.name.starts_with(char::is_alphabetic)
        }
        Some(Syntax::Not | Syntax::Fn) => false,
        _ => !keyword.is_function(),
    }
}
