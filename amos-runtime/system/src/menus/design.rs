//! What a menu item looks like: text, with drawing commands embedded in brackets.

use crate::drawing::Point;
use crate::text::codes;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Text(Vec<u8>),
    Bar(Point),
    Line(Point),
    Ellipse(Point),
    Pattern(i32),
    /// Which ink (1 pen, 2 paper, 3 outline), and the colour.
    Ink(Point),
    Bob(i32),
    Icon(i32),
    Locate(Point),
    Outline(i32),
    SetLine(i32),
    SetFont(i32),
    Procedure(Vec<u8>),
    Reserve(i32),
    SetStyle(i32),
}

/// How a command is built from its operands.
#[derive(Clone, Copy)]
enum Operands {
    One(fn(i32) -> Command),
    Two(fn(Point) -> Command),
    Bytes(fn(Vec<u8>) -> Command),
}

/// The first two letters of each command, in the order of their codes in a menu bank.
const COMMANDS: [(&[u8; 2], Operands); 15] = [
    (b"((", Operands::Bytes(Command::Text)),
    (b"BA", Operands::Two(Command::Bar)),
    (b"LI", Operands::Two(Command::Line)),
    (b"EL", Operands::Two(Command::Ellipse)),
    (b"PA", Operands::One(Command::Pattern)),
    (b"IN", Operands::Two(Command::Ink)),
    (b"BO", Operands::One(Command::Bob)),
    (b"IC", Operands::One(Command::Icon)),
    (b"LO", Operands::Two(Command::Locate)),
    (b"OU", Operands::One(Command::Outline)),
    (b"SL", Operands::One(Command::SetLine)),
    (b"SF", Operands::One(Command::SetFont)),
    (b"PR", Operands::Bytes(Command::Procedure)),
    (b"RE", Operands::One(Command::Reserve)),
    (b"SS", Operands::One(Command::SetStyle)),
];
/// A command's code is its place in the table, from 1, times this. Code 0 ends a design.
const CODE_STEP: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Design(pub(super) Vec<Command>);

impl Design {
    /// Reads the string of `Menu$`; `None` if it has a syntax error.
    pub fn parse(source: &[u8]) -> Option<Self> {
        let source = printable(source);
        let mut rest = source.as_slice();
        let mut commands = Vec::new();
        while !rest.is_empty() {
            if let Some(inside) = rest.strip_prefix(b"(") {
                let end = inside.iter().position(|&byte| byte == b')')?;
                for command in inside[..end].split(|&byte| byte == b':') {
                    commands.push(parse_command(command)?);
                }
                rest = &inside[end + 1..];
            } else {
                let text = rest.split(|&byte| byte == b'(').next()?;
                commands.push(Command::Text(text.to_vec()));
                rest = &rest[text.len()..];
            }
        }
        Some(Self(commands))
    }

    /// The form that a menu bank holds: the length in bytes, then codes and operands, as words.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; 2];
        for command in &self.0 {
            let (name, numbers, text) = command.parts();
            let place = COMMANDS.iter().take_while(|(known, _)| *known != name).count() + 1;
            let words = std::iter::once((place * CODE_STEP) as i32).chain(numbers);
            bytes.extend(words.flat_map(|word| (word as u16).to_be_bytes()));
            bytes.extend(text);
            bytes.resize(bytes.len().next_multiple_of(2), 0);
        }
        bytes.extend([0; 2]);
        let length = (bytes.len() as u16).to_be_bytes();
        bytes[..2].copy_from_slice(&length);
        bytes
    }

    /// Reads a design from the start of `bytes`, and says how long it was.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<(Self, usize)> {
        let mut rest = bytes.get(2..)?;
        let word = |rest: &mut &[u8]| {
            Some(i32::from(i16::from_be_bytes(*rest.split_off(..2)?.first_chunk()?)))
        };
        let mut commands = Vec::new();
        while let Some(index) = (usize::try_from(word(&mut rest)?).ok()? / CODE_STEP).checked_sub(1)
        {
            commands.push(match COMMANDS.get(index)?.1 {
                Operands::One(build) => build(word(&mut rest)?),
                Operands::Two(build) => build([word(&mut rest)?, word(&mut rest)?]),
                Operands::Bytes(build) => {
                    let length = usize::try_from(word(&mut rest)?).ok()?;
                    build(printable(&rest.split_off(..length.next_multiple_of(2))?[..length]))
                }
            });
        }
        Some((Self(commands), bytes.len() - rest.len()))
    }
}

impl Command {
    /// The name, the words and the bytes that make up the command in a bank.
    fn parts(&self) -> (&[u8; 2], Vec<i32>, &[u8]) {
        let (name, numbers): (_, &[i32]) = match self {
            Self::Text(text) => return (b"((", vec![text.len() as i32], text),
            Self::Procedure(name) => {
                return (b"PR", vec![name.len().next_multiple_of(2) as i32], name);
            }
            Self::Bar(to) => (b"BA", to),
            Self::Line(to) => (b"LI", to),
            Self::Ellipse(radii) => (b"EL", radii),
            Self::Ink(choice) => (b"IN", choice),
            Self::Locate(to) => (b"LO", to),
            Self::Pattern(n) => (b"PA", &[*n]),
            Self::Bob(n) => (b"BO", &[*n]),
            Self::Icon(n) => (b"IC", &[*n]),
            Self::Outline(n) => (b"OU", &[*n]),
            Self::SetLine(n) => (b"SL", &[*n]),
            Self::SetFont(n) => (b"SF", &[*n]),
            Self::Reserve(n) => (b"RE", &[*n]),
            Self::SetStyle(n) => (b"SS", &[*n]),
        };
        (name, numbers.to_vec(), &[])
    }
}

/// `source` without control codes and escape sequences.
fn printable(source: &[u8]) -> Vec<u8> {
    codes::without_sequences(source).filter(|&byte| byte >= b' ').collect()
}

/// Only the first two letters of a command's name count, and spaces after it do not.
fn parse_command(source: &[u8]) -> Option<Command> {
    let source = source.trim_ascii_start();
    let (name, operands) =
        source.split_at(source.iter().take_while(|c| c.is_ascii_alphabetic()).count());
    let name: &[u8; 2] = name.first_chunk()?;
    let (_, kind) = COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let operands: Vec<u8> = operands.iter().copied().filter(|&byte| byte != b' ').collect();
    let number =
        |digits: &[u8]| Some(i32::from(str::from_utf8(digits).ok()?.parse::<i32>().ok()? as i16));
    let numbers: Option<Vec<i32>> = operands.split(|&byte| byte == b',').map(number).collect();
    match (kind, numbers.as_deref()) {
        (Operands::One(build), Some(&[n])) => Some(build(n)),
        (Operands::Two(build), Some(&[a, b])) => Some(build([a, b])),
        (Operands::Bytes(build), _) if !operands.is_empty() => Some(build(operands)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_go_by_their_first_two_letters_and_survive_a_bank() {
        let design = Design::parse(b"(LOcate 4, 2 : in1,-3)Odd(proc  Clock)").unwrap();
        let expected = [
            Command::Locate([4, 2]),
            Command::Ink([1, -3]),
            Command::Text(b"Odd".into()),
            Command::Procedure(b"Clock".into()),
        ];
        assert_eq!(design.0, expected);
        let bytes = design.to_bytes();
        assert_eq!(bytes[..8], [0, 34, 0, 0x24, 0, 4, 0, 2]);
        assert_eq!(Design::from_bytes(&bytes), Some((design, 34)));
    }

    #[test]
    fn malformed_commands_are_refused() {
        for source in ["(", "(BA 1)", "(XX 1)", "(PR)", "(LO 1,2", "()"] {
            assert_eq!(Design::parse(source.as_bytes()), None, "{source}");
        }
    }
}
