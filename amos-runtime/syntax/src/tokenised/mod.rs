//! `.AMOS` files: a header, the length of the source, lines of tokens, and then the banks.

mod equates;
mod write;

use std::io;
use std::rc::Rc;

use byteorder::{BE, ReadBytesExt};

use crate::builtin::Syntax;
use crate::error::LoadError;
use crate::keyword::Keyword;
use crate::number::Radix;
use crate::token::{Kind, Line, Name};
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
) -> Result<(Vec<Line>, Stored, &'a [u8]), LoadError> {
    let (&header, mut body) = file.split_first_chunk().ok_or(LoadError::CutShort)?;
    let length = body.read_u32::<BE>().map_err(|_| LoadError::CutShort)?;
    let (stored, banks) = body.split_at_checked(length as usize).ok_or(LoadError::CutShort)?;
    let mut source = stored.to_vec();
    let (mut rest, mut lines, mut equates) = (&mut source[..], Vec::new(), Vec::new());
    // Some files pad the source with zeros.
    while rest.iter().any(|&byte| byte != 0) {
        let damaged = LoadError::Damaged { line: lines.len() + 1 };
        rest = read_line(rest, vocabulary, &mut lines, &mut equates).ok_or(damaged)?;
    }
    let source = stored[..stored.len() - rest.len()].into();
    Ok((lines, Stored { header, source, equates }, banks))
}

/// Reads the first line of `source`, and returns the rest.
fn read_line<'a>(
    source: &'a mut [u8],
    vocabulary: &Vocabulary,
    lines: &mut Vec<Line>,
    equates: &mut Vec<StoredEquate>,
) -> Option<&'a mut [u8]> {
    let (line, rest) = source.split_at_mut_checked(usize::from(*source.first()?) * 2)?;
    let (&[_, indent], mut bytes) = line.split_first_chunk::<LINE_HEADER>()?;
    let procedure =
        bytes.strip_prefix(&PROCEDURE).and_then(<[u8]>::first_chunk).map(Procedure::new);
    let (mut tokens, mut notes) = (Vec::new(), Vec::new());
    while let Ok(token @ 1..) = bytes.read_u16::<BE>() {
        let scratch = read_token(token, &mut bytes, vocabulary, &mut tokens).ok()?;
        notes.extend(equates::Note::try_from(scratch).map(|note| (note, tokens.len() - 1)));
    }
    equates
        .extend(notes.into_iter().filter_map(|(note, at)| StoredEquate::new(note, &tokens[at..])));
    lines.push(Line::laid_out(indent.saturating_sub(1), tokens));
    let Some(procedure) = procedure else {
        return Some(rest);
    };
    let body = procedure.end_proc_offset().checked_sub(line.len());
    if procedure.flags & Procedure::MACHINE_CODE != 0 {
        let (body, rest) = rest.split_at_mut_checked(body?)?;
        let code = Kind::MachineCode(Rc::from(&*body));
        lines.push(Line::laid_out(3, vec![Kind::numbered(MACHINE_CODE, vocabulary), code]));
        return Some(rest);
    }
    if procedure.flags & Procedure::ENCRYPTED != 0 {
        procedure.unlock(rest, body?)?;
    }
    Some(rest)
}

/// Returns what Test has noted after the token.
fn read_token<'a>(
    token: u16,
    bytes: &mut &'a [u8],
    vocabulary: &Vocabulary,
    tokens: &mut Vec<Kind>,
) -> io::Result<&'a [u8]> {
    let read = match token {
        VARIABLE | PROCEDURE_CALL | LABEL_USE => Kind::Name(read_name(bytes)?),
        LABEL => Kind::Label(read_name(bytes)?),
        BINARY => Kind::Int(bytes.read_i32::<BE>()?, Radix::Binary),
        HEX => Kind::Int(bytes.read_i32::<BE>()?, Radix::Hex),
        DECIMAL => Kind::Int(bytes.read_i32::<BE>()?, Radix::Decimal),
        SINGLE => Kind::Single(ffp::decode(bytes.read_u32::<BE>()?)),
        DOUBLE => Kind::Double(bytes.read_f64::<BE>()?),
        DOUBLE_QUOTED | SINGLE_QUOTED => {
            let length = bytes.read_u16::<BE>()?.into();
            Kind::Text(
                take_padded(bytes, length)?.into(),
                if token == DOUBLE_QUOTED { '"' } else { '\'' },
            )
        }
        EXTENSION => {
            let [slot, _, high, low] = bytes.read_u32::<BE>()?.to_be_bytes();
            Kind::numbered(TokenNumber { slot, token: u16::from_be_bytes([high, low]) }, vocabulary)
        }
        _ => Kind::numbered(TokenNumber { slot: 0, token }, vocabulary),
    };
    let is_remark = read.keyword().and_then(Keyword::syntax) == Some(Syntax::Remark);
    let scratch = scratch_length(&read);
    tokens.push(read);
    if is_remark {
        // Some files have junk in the high byte.
        let length = usize::from(bytes.read_u16::<BE>()?);
        let length = if length > bytes.len() { length & 0xFF } else { length };
        let remark = until_nul(take_padded(bytes, length)?);
        tokens.push(Kind::Remark(remark.trim_end().into()));
    }
    take_padded(bytes, scratch)
}

/// The room after a token in which AMOS's Test notes jump distances and the like.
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

fn read_name(bytes: &mut &[u8]) -> io::Result<Name> {
    let [_, _, length, flags] = bytes.read_u32::<BE>()?.to_be_bytes();
    let ty = match flags & 3 {
        1 => Type::Float,
        2 => Type::Text,
        _ => Type::Int,
    };
    Ok(Name::new(&until_nul(take_padded(bytes, length.into())?), ty))
}

/// Takes `length` bytes, and one more if that is odd.
fn take_padded<'a>(bytes: &mut &'a [u8], length: usize) -> io::Result<&'a [u8]> {
    let padded = bytes.split_off(..length.next_multiple_of(2));
    Ok(&padded.ok_or(io::ErrorKind::UnexpectedEof)?[..length])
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
