//! Tokens as text, spaced as the AMOS editor shows them.

use std::fmt::{self, Write};

use crate::latin1;
use crate::lines::{Line, Lines};
use crate::number::Radix;
use crate::spacing::Spacing;
use crate::token::{Kind, Token};
use crate::vocabulary::TokenNumber;

/// Tokens as they list, with no indent.
pub fn listed<'a>(kinds: impl IntoIterator<Item = &'a Kind>) -> String {
    let spaced = with_gaps(kinds.into_iter().map(|kind| (Spacing::of(kind), kind)));
    spaced.map(|(gap, kind)| format!("{gap}{kind}")).collect()
}

/// Each token after the spaces before it.
#[inline]
fn with_gaps<T>(
    tokens: impl Iterator<Item = (Spacing, T)>,
) -> impl Iterator<Item = (&'static str, T)> {
    let mut previous = None;
    tokens.map(move |(spacing, token)| {
        (previous.replace(spacing).map_or("", |it: Spacing| it.gap_before(spacing)), token)
    })
}

impl Line<'_> {
    /// The index of each token's entry, after the spaces before it.
    #[inline]
    fn spaced(self) -> impl Iterator<Item = (&'static str, usize)> {
        with_gaps(self.tokens.iter().map(|it| (self.entries[it.entry()].spacing, it.entry())))
    }

    /// Its keywords and spaces as they list, without the indent, and all else as it is in `written`.
    pub fn respaced(self, written: &str) -> String {
        let mut text = String::new();
        for ((gap, _), Token { kind, columns }) in self.spaced().zip(self.tokens()) {
            let own = written.get(columns.start as usize..columns.end as usize).unwrap_or_default();
            text.extend([gap, kind.keyword().map_or(own, |keyword| keyword.name)]);
        }
        text
    }
}

impl Lines<'_> {
    /// Hands on each as `{:#}` shows it, but spells each kind of token only once.
    pub fn list(self, mut take: impl FnMut(&str)) {
        let (mut spellings, mut bounds) = (String::new(), vec![0]);
        for entry in self.entries() {
            _ = write!(spellings, "{:#}", entry.kind);
            bounds.push(spellings.len());
        }
        let mut text = String::new();
        for line in self {
            text.clear();
            text.extend((0..line.indent()).map(|_| ' '));
            for (gap, entry) in line.spaced() {
                text.extend(gap.bytes().map(|_| ' '));
                // Most are single characters, for which `memcpy` is slow.
                match &spellings[bounds[entry]..bounds[entry + 1]] {
                    single if let &[byte @ ..0x80] = single.as_bytes() => text.push(byte.into()),
                    spelling => text.push_str(spelling),
                }
            }
            take(&text);
        }
    }
}

/// `{:#}` also spells out a procedure's machine code, so that the text holds the whole program.
impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:1$}", "", self.indent().into())?;
        self.spaced().try_for_each(|(gap, entry)| {
            f.write_str(gap)?;
            self.entries[entry].kind.fmt(f)
        })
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
            Self::Text(text, quote) if text.is_ascii() => {
                write_string(f, str::from_utf8(text).unwrap_or_default(), *quote)
            }
            Self::Text(text, quote) => write_string(f, &latin1::decode(text), *quote),
            Self::Remark(text) => write_printable(f, text),
            Self::Invalid(text, _) => write_printable(f, text),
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

fn write_printable(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let mut parts = text.split(is_unprintable);
    f.write_str(parts.next().unwrap_or_default())?;
    parts.try_for_each(|part| write!(f, " {part}"))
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
