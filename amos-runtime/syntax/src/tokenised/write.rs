//! Writes `.AMOS` files as AMOS's own tokeniser does: untested, so that Test fills in the rest.

use super::{
    BINARY, DECIMAL, DOUBLE, DOUBLE_QUOTED, EXTENSION, HEX, LABEL, LABEL_USE, LINE_HEADER,
    MACHINE_CODE, PROCEDURE, Procedure, SINGLE, SINGLE_QUOTED, Stored, VARIABLE, scratch_length,
};
use crate::error::Located;
use crate::lines::{Line, Lines};
use crate::number::Radix;
use crate::token::{Kind, Name};
use crate::types::Type;
use crate::vocabulary::Term;
use crate::{ffp, latin1};

/// The small `v` says that the program is untested. The last byte holds the flags below.
const HEADER: &[u8; 16] = b"AMOS Pro111v\0\0\0\0";
const USES_FLOATS: u8 = 0x01;
const USES_DOUBLES: u8 = 0x83;
const LONGEST_LINE: usize = 508;
/// AMOS reads a name's length as a signed byte.
const LONGEST_NAME: usize = 126;
const DEEPEST_INDENT: u8 = 126;
/// A variable's type and value.
const VARIABLE_BYTES: u16 = 6;
const DOUBLE_VARIABLE_BYTES: u16 = 10;

/// Why a line has no tokenised form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Unwritable {
    #[error("the line takes {0} bytes as tokens, and AMOS allows {LONGEST_LINE}; split it")]
    LongLine(usize),
    #[error("a name has more than the {LONGEST_NAME} characters that AMOS allows")]
    LongName,
    #[error("`{0}` is not in this release of its extension; choose another with --extension")]
    NoToken(&'static str),
    #[error("`{0}` is no token of AMOS")]
    Invalid(String),
    #[error("`@_apml_@` needs its {{Code}}, alone between `Procedure` and `End Proc`")]
    MachineCode,
}

/// Gathers lines into a tokenised program.
#[derive(Debug)]
pub struct Tokeniser {
    header: [u8; HEADER.len()],
    source: Vec<u8>,
}

impl Default for Tokeniser {
    fn default() -> Self {
        Self { header: *HEADER, source: Vec::new() }
    }
}

impl Tokeniser {
    /// Adds lines. An error has the index of its line among these.
    pub fn add_lines(&mut self, lines: Lines) -> Result<(), Located<Unwritable>> {
        let mut index = 0;
        while let Some(line) = lines.get(index) {
            let code = lines.get(index + 1).and_then(code_of);
            let (added, count) = match code.and_then(|code| Some((code, lines.get(index + 2)?))) {
                Some((code, end)) => (self.add_machine_procedure(line, code, end), 2),
                None => (self.add_line(line), 1),
            };
            added.map_err(|why| (index, why))?;
            index += count;
        }
        Ok(())
    }

    pub(crate) fn with_header_of(stored: &Stored) -> Self {
        Self { header: stored.header, source: Vec::new() }
    }

    /// Adds lines as another file has them.
    pub(crate) fn add_stored(&mut self, stored: &Stored) {
        self.source.extend(&stored.source);
    }

    /// The file, with `banks` as an `.Abk` file of all banks has them.
    pub fn finish(self, banks: &[u8]) -> Vec<u8> {
        let length = (self.source.len() as u32).to_be_bytes();
        [&self.header[..], &length, &self.source, banks].concat()
    }

    fn maths(&mut self) -> &mut u8 {
        &mut self.header[HEADER.len() - 1]
    }

    /// Adds a line that is no part of a procedure in machine code, or else leaves all as it was.
    pub fn add_line(&mut self, line: Line) -> Result<(), Unwritable> {
        let start = self.source.len();
        self.encode_line(line).inspect_err(|_| self.source.truncate(start))
    }

    fn encode_line(&mut self, line: Line) -> Result<(), Unwritable> {
        let start = self.source.len();
        let indent = if line.is_empty() { 0 } else { line.indent().min(DEEPEST_INDENT) + 1 };
        self.source.extend([0, indent]);
        for kind in line.kinds() {
            encode(kind, &mut self.source)?;
            *self.maths() |= match kind {
                Kind::Single(_) => USES_FLOATS,
                _ if kind.is("Set Double Precision") => USES_DOUBLES,
                _ => 0,
            };
        }
        self.source.extend([0, 0]);
        let length = self.source.len() - start;
        if length > LONGEST_LINE {
            return Err(Unwritable::LongLine(length));
        }
        self.source[start] = (length / 2) as u8;
        Ok(())
    }

    /// Test leaves such a procedure alone, so its size and its parameters' places are set here.
    fn add_machine_procedure(
        &mut self,
        head: Line,
        code: &[u8],
        end: Line,
    ) -> Result<(), Unwritable> {
        let opens = head.opens_with("Procedure");
        let closes = end.opens_with("End Proc") && end.kinds().len() == 1;
        let is_whole = code.len() >= LINE_HEADER + 4 && code.len().is_multiple_of(2);
        if !(opens && closes && is_whole) {
            return Err(Unwritable::MachineCode);
        }
        let start = self.source.len();
        self.add_line(head)?;
        let is_double = *self.maths() == USES_DOUBLES;
        let (mut at, mut room, mut first_parameter) = (start + LINE_HEADER, 0u16, None);
        for (index, kind) in head.kinds().enumerate() {
            if let (2.., Kind::Name(name)) = (index, kind) {
                first_parameter.get_or_insert(at);
                self.put(at + 2, &room.to_be_bytes());
                let is_wide = is_double && name.ty == Type::Float;
                room += if is_wide { DOUBLE_VARIABLE_BYTES } else { VARIABLE_BYTES };
            }
            let mut encoded = Vec::new();
            encode(kind, &mut encoded)?;
            at += encoded.len();
        }
        let body = self.source.len();
        self.source.extend(code);
        // A compiled program has a token of its own, and no parameters.
        if code[LINE_HEADER..].starts_with(&MACHINE_CODE.token.to_be_bytes()) {
            let link = body + LINE_HEADER + 2;
            let distance = first_parameter.map_or(0, |at| -((link - at) as i16));
            self.put(link, &distance.to_be_bytes());
        }
        let size = (self.source.len() - start - Procedure::UNCOUNTED) as u32;
        let flags = Procedure::FOLDED | Procedure::LOCKED | Procedure::MACHINE_CODE;
        let procedure = Procedure { size, seed: room, flags, salt: 0 };
        self.put(start + LINE_HEADER + PROCEDURE.len(), &procedure.to_bytes());
        Ok(())
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.source[at..][..bytes.len()].copy_from_slice(bytes);
    }
}

fn code_of(line: Line<'_>) -> Option<&[u8]> {
    match line.kinds().next_back().filter(|_| line.kinds().len() == 2)? {
        Kind::MachineCode(code) => Some(code),
        _ => None,
    }
}

#[inline]
fn encode(kind: &Kind, out: &mut Vec<u8>) -> Result<(), Unwritable> {
    let mut with = |token: u16, value: [u8; 4]| {
        out.extend(token.to_be_bytes());
        out.extend(value);
    };
    match kind {
        Kind::MachineCode(_) => return Err(Unwritable::MachineCode),
        _ if kind.number() == Some(MACHINE_CODE) => return Err(Unwritable::MachineCode),
        Kind::Keyword(term) if term.number.token == 0 => {
            return Err(Unwritable::NoToken(term.keyword.name));
        }
        &Kind::Keyword(Term { number, .. }) | &Kind::Foreign(number) => {
            let [high, low] = number.token.to_be_bytes();
            match number.slot {
                0 => out.extend([high, low]),
                slot => with(EXTENSION, [slot, 0, high, low]),
            }
            out.resize(out.len() + scratch_length(kind), 0);
        }
        Kind::Label(label) => name(LABEL, label, out)?,
        Kind::Name(it) if it.word.starts_with(|c: char| c.is_ascii_digit()) => {
            name(LABEL_USE, it, out)?;
        }
        Kind::Name(it) => name(VARIABLE, it, out)?,
        Kind::Int(n, Radix::Binary) => with(BINARY, n.to_be_bytes()),
        Kind::Int(n, Radix::Decimal) => with(DECIMAL, n.to_be_bytes()),
        Kind::Int(n, Radix::Hex) => with(HEX, n.to_be_bytes()),
        Kind::Single(x) => with(SINGLE, ffp::encode(*x).to_be_bytes()),
        Kind::Double(x) => out.extend(DOUBLE.to_be_bytes().into_iter().chain(x.to_be_bytes())),
        Kind::Text(text, quote) => {
            let token = if *quote == '"' { DOUBLE_QUOTED } else { SINGLE_QUOTED };
            out.extend([token, text.len() as u16].map(u16::to_be_bytes).as_flattened());
            out.extend_from_slice(text);
            pad(out, 0);
        }
        Kind::Remark(text) => {
            out.extend((text.chars().count().next_multiple_of(2) as u16).to_be_bytes());
            out.extend(text.chars().map(|c| if c == '\0' { b' ' } else { latin1::byte(c) }));
            pad(out, b' ');
        }
        Kind::Invalid(text, _) => return Err(Unwritable::Invalid(text.to_string())),
    }
    Ok(())
}

fn name(token: u16, Name { word, ty }: &Name, out: &mut Vec<u8>) -> Result<(), Unwritable> {
    let flags = match ty {
        Type::Float => 1,
        Type::Text => 2,
        Type::Int | Type::Any => 0,
    };
    let [high, low] = token.to_be_bytes();
    out.extend([high, low, 0, 0, 0, flags]);
    let start = out.len();
    word.chars().for_each(|c| out.push(latin1::byte(c).to_ascii_lowercase()));
    pad(out, 0);
    let length = out.len() - start;
    out[start - 2] = length as u8;
    if length > LONGEST_NAME { Err(Unwritable::LongName) } else { Ok(()) }
}

/// Every token starts at an even place.
fn pad(out: &mut Vec<u8>, filler: u8) {
    if out.len() % 2 == 1 {
        out.push(filler);
    }
}
