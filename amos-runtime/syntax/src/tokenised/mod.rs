//! `.AMOS` files: a header, the length of the source, lines of tokens, and then the banks.

mod equates;
mod write;

use std::rc::Rc;

use byteorder::{BE, ByteOrder, ReadBytesExt};

use crate::builtin::Syntax;
use crate::error::LoadError;
use crate::keyword::Keyword;
use crate::lines::{Builder, Packed, Sense, Table};
use crate::number::Radix;
use crate::token::{Kind, Name};
use crate::types::Type;
use crate::vocabulary::{Term, TokenNumber, Vocabulary};
use crate::{ffp, latin1};
pub use write::{Tokeniser, Unwritable};

pub use equates::StoredEquate;

const HEADER_LENGTH: usize = 16;
const PROCEDURE: [u8; 2] = [0x03, 0x76];
/// The keyword that stands for the body of a procedure in 68000 code.
const MACHINE_CODE: TokenNumber = TokenNumber { slot: 0, token: 0x258C };
/// A line starts with its length in words and its indentation.
const LINE_HEADER: usize = 2;

// The tokens that are no keywords. Each is followed by its value.
const VARIABLE: u16 = 0x0006;
const LABEL: u16 = 0x000C;
const PROCEDURE_CALL: u16 = 0x0012;
const LABEL_USE: u16 = 0x0018;
const BINARY: u16 = 0x001E;
const DOUBLE_QUOTED: u16 = 0x0026;
const SINGLE_QUOTED: u16 = 0x002E;
const HEX: u16 = 0x0036;
const DECIMAL: u16 = 0x003E;
const SINGLE: u16 = 0x0046;
const EXTENSION: u16 = 0x004E;
const DOUBLE: u16 = 0x2B6A;

/// A file's header and source as they are stored, with what only AMOS has a use for: folds, locks
/// and the results of its Test.
#[derive(Debug)]
pub(crate) struct Stored {
    header: [u8; HEADER_LENGTH],
    source: Box<[u8]>,
    pub(crate) equates: Vec<StoredEquate>,
}

pub(crate) fn has_header(file: &[u8]) -> bool {
    // A listing could start with these words too, but it has no zero byte where the length is.
    (file.starts_with(b"AMOS Basic") || file.starts_with(b"AMOS Pro"))
        && file.get(HEADER_LENGTH).is_none_or(|&byte| byte < b'\t')
}

/// The program's lines, how they are stored, and the bytes that follow them.
pub(crate) fn read<'a>(
    file: &'a [u8],
    vocabulary: &Vocabulary,
) -> Result<(Table, Stored, &'a [u8]), LoadError> {
    let (&header, mut body) = file.split_first_chunk().ok_or(LoadError::CutShort)?;
    let length = body.read_u32::<BE>().map_err(|_| LoadError::CutShort)?;
    let (stored, banks) = body.split_at_checked(length as usize).ok_or(LoadError::CutShort)?;
    let mut source = stored.to_vec();
    let (mut rest, mut lines, mut equates) = (&mut source[..], Builder::default(), Vec::new());
    // Some files pad the source with zeros.
    while rest.iter().any(|&byte| byte != 0) {
        let damaged = LoadError::Damaged { line: lines.line_count() + 1 };
        rest = read_line(rest, vocabulary, &mut lines, &mut equates).ok_or(damaged)?;
    }
    let source = stored[..stored.len() - rest.len()].into();
    Ok((lines.finish(), Stored { header, source, equates }, banks))
}

/// A table with one line.
pub(crate) fn lay_out(kinds: impl IntoIterator<Item = Kind>) -> Table {
    let mut lines = Builder::default();
    add_line(&mut lines, 0, kinds);
    lines.finish()
}

fn add_line(lines: &mut Builder, indent: u8, kinds: impl IntoIterator<Item = Kind>) {
    for (kind, width) in kinds.into_iter().map(with_width) {
        let token = lines.lone_token(kind, width);
        lines.push_spaced(token, indent);
    }
    lines.end_line();
}

fn with_width(kind: Kind) -> (Kind, usize) {
    let width = kind.to_string().len();
    (kind, width)
}

/// Reads the first line of `source`, and returns the rest.
fn read_line<'a>(
    source: &'a mut [u8],
    vocabulary: &Vocabulary,
    lines: &mut Builder<'a>,
    equates: &mut Vec<StoredEquate>,
) -> Option<&'a mut [u8]> {
    let (line, rest) = source.split_at_mut_checked(usize::from(*source.first()?) * 2)?;
    let line: &'a [u8] = line;
    let (&[_, indent], mut bytes) = line.split_first_chunk::<LINE_HEADER>()?;
    let procedure =
        bytes.strip_prefix(&PROCEDURE).and_then(<[u8]>::first_chunk).map(Procedure::new);
    let (indent, mut notes) = (indent.saturating_sub(1), Vec::new());
    while bytes.first_chunk().is_some_and(|&token| token != [0, 0]) {
        let token = read_token(&mut bytes, vocabulary, lines)?;
        lines.push_spaced(token, indent);
        let kind = &lines.entry(token).kind;
        if kind.keyword().and_then(Keyword::syntax) == Some(Syntax::Remark) {
            let remark = read_remark(&mut bytes, lines)?;
            lines.push_spaced(remark, indent);
        } else if let Ok(note) =
            equates::Note::try_from(take_padded(&mut bytes, scratch_length(kind))?)
        {
            notes.push((note, lines.line().tokens().len() - 1));
        }
    }
    for (note, at) in notes {
        equates.extend(StoredEquate::new(note, &Vec::from_iter(lines.line().kinds().skip(at))));
    }
    lines.end_line();
    let Some(procedure) = procedure else {
        return Some(rest);
    };
    let body = procedure.end_proc_offset().checked_sub(line.len());
    if procedure.flags & Procedure::MACHINE_CODE != 0 {
        let (body, rest) = rest.split_at_mut_checked(body?)?;
        let code = Kind::MachineCode(Rc::from(&*body));
        add_line(lines, 3, [Kind::numbered(MACHINE_CODE, vocabulary), code]);
        return Some(rest);
    }
    if procedure.flags & Procedure::ENCRYPTED != 0 {
        procedure.unlock(rest, body?)?;
    }
    Some(rest)
}

#[inline]
fn read_token<'a>(
    bytes: &mut &'a [u8],
    vocabulary: &Vocabulary,
    lines: &mut Builder<'a>,
) -> Option<Packed> {
    let (&token, value) = bytes.split_first_chunk()?;
    let token = u16::from_be_bytes(token);
    let length = match token {
        VARIABLE | PROCEDURE_CALL | LABEL_USE | LABEL => 4 + usize::from(*value.get(2)?),
        BINARY | HEX | DECIMAL | SINGLE | EXTENSION => 4,
        DOUBLE => 8,
        DOUBLE_QUOTED | SINGLE_QUOTED => 2 + usize::from(u16::from_be_bytes(*value.first_chunk()?)),
        _ => 0,
    };
    let whole = take_padded(bytes, 2 + length)?;
    let is_word = length == 0 || matches!(token, VARIABLE | PROCEDURE_CALL | LABEL_USE | EXTENSION);
    Some(lines.token(if is_word { Sense::Plain } else { Sense::Value }, whole, || {
        with_width(decode(token, &whole[2..], vocabulary))
    }))
}

/// `value` has the length that goes with `token`.
fn decode(token: u16, value: &[u8], vocabulary: &Vocabulary) -> Kind {
    let long = || BE::read_u32(value);
    match token {
        VARIABLE | PROCEDURE_CALL | LABEL_USE => Kind::Name(decode_name(value)),
        LABEL => Kind::Label(decode_name(value)),
        BINARY => Kind::Int(long().cast_signed(), Radix::Binary),
        HEX => Kind::Int(long().cast_signed(), Radix::Hex),
        DECIMAL => Kind::Int(long().cast_signed(), Radix::Decimal),
        SINGLE => Kind::Single(ffp::decode(long())),
        DOUBLE => Kind::Double(BE::read_f64(value)),
        DOUBLE_QUOTED => Kind::Text(value[2..].into(), '"'),
        SINGLE_QUOTED => Kind::Text(value[2..].into(), '\''),
        EXTENSION => {
            let token = BE::read_u16(&value[2..]);
            Kind::numbered(TokenNumber { slot: value[0], token }, vocabulary)
        }
        _ => Kind::numbered(TokenNumber { slot: 0, token }, vocabulary),
    }
}

fn read_remark<'a>(bytes: &mut &'a [u8], lines: &mut Builder<'a>) -> Option<Packed> {
    // Some files have junk in the high byte.
    let length = usize::from(bytes.read_u16::<BE>().ok()?);
    let length = if length > bytes.len() { length & 0xFF } else { length };
    let text = take_padded(bytes, length)?;
    let remark = || with_width(Kind::Remark(until_nul(text).trim_end().into()));
    Some(lines.token(Sense::Remark, text, remark))
}

/// The room after a token in which AMOS's Test notes jump distances and the like.
#[inline]
fn scratch_length(kind: &Kind) -> usize {
    let Kind::Keyword(Term { keyword, number: TokenNumber { slot: 0, .. } }) = kind else {
        return 0;
    };
    match keyword.name {
        "For" | "Repeat" | "While" | "Do" | "If" | "Else" | "Else If" | "Data" => 2,
        "Exit" | "Exit If" | "On" => 4,
        "Equ" | "Lvo" | "Struc" | "Struc$" => 6,
        "Procedure" => 8,
        _ => 0,
    }
}

/// After a place for Test and the length come the flags, and then the letters.
fn decode_name(value: &[u8]) -> Name {
    let ty = match value[3] & 3 {
        1 => Type::Float,
        2 => Type::Text,
        _ => Type::Int,
    };
    Name::new(&until_nul(&value[4..]), ty)
}

/// Takes `length` bytes, and one more if that is odd.
#[inline]
fn take_padded<'a>(bytes: &mut &'a [u8], length: usize) -> Option<&'a [u8]> {
    Some(&bytes.split_off(..length.next_multiple_of(2))?[..length])
}

fn until_nul(bytes: &[u8]) -> String {
    latin1::decode(latin1::until_nul(bytes))
}

/// What follows the `Procedure` token.
struct Procedure {
    size: u32,
    /// The room that its variables take, which also seeds its lock.
    seed: u16,
    flags: u8,
    salt: u8,
}

impl Procedure {
    const FOLDED: u8 = 0x80;
    const LOCKED: u8 = 0x40;
    const ENCRYPTED: u8 = 0x20;
    const MACHINE_CODE: u8 = 0x10;
    /// What its size leaves out.
    const UNCOUNTED: usize = 8;

    fn new(&[a, b, c, d, high, low, flags, salt]: &[u8; 8]) -> Self {
        Self {
            size: u32::from_be_bytes([a, b, c, d]),
            seed: u16::from_be_bytes([high, low]),
            flags,
            salt,
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        [&self.size.to_be_bytes()[..], &self.seed.to_be_bytes(), &[self.flags, self.salt]].concat()
    }

    /// From the start of the `Procedure` line to the start of a bare `End Proc` line.
    fn end_proc_offset(&self) -> usize {
        (self.size as usize).saturating_add(Self::UNCOUNTED)
    }

    /// A locked procedure has a key stream laid over each line, from its second token word on.
    fn unlock(&self, mut lines: &mut [u8], body_length: usize) -> Option<()> {
        let (mut key, mut increment) = (self.size << 8 | u32::from(self.salt), 1u16);
        let mut done = 0;
        while done <= body_length {
            let line = lines.split_off_mut(..usize::from(*lines.first()?) * 2)?;
            done += line.len();
            for word in line.get_mut(LINE_HEADER + 2..)?.as_chunks_mut().0 {
                *word = (u16::from_be_bytes(*word) ^ key as u16).to_be_bytes();
                key = (key & !0xFFFF | u32::from((key as u16).wrapping_add(increment)))
                    .rotate_right(1);
                increment = increment.wrapping_add(self.seed);
            }
        }
        Some(())
    }
}
