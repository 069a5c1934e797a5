//! Writes `.AMOS` files as AMOS's own tokeniser does: untested, so that Test fills in the rest.

use super::{
    BINARY, DECIMAL, DOUBLE, DOUBLE_QUOTED, EXTENSION, HEX, LABEL, LABEL_USE, LINE_HEADER,
    MACHINE_CODE, PROCEDURE, Procedure, SINGLE, SINGLE_QUOTED, Stored, VARIABLE, scratch_length,
};
use crate::error::Located;
use crate::number::Radix;
use crate::token::{Kind, Line, Name};
use crate::types::Type;
use crate::vocabulary::TokenNumber;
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
    pub fn add_lines(&mut self, lines: &[Line]) -> Result<(), Located<Unwritable>> {
        let mut index = 0;
        while let Some(line) = lines.get(index) {
            let (added, count) = match &lines[index + 1..] {
                [body, end, ..] if let Some(code) = code_of(body) => {
                    (self.add_machine_procedure(line, code, end), 2)
                }
                _ => (self.add_line(line), 1),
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

    fn add_line(&mut self, line: &Line) -> Result<(), Unwritable> {
        let mut bytes = vec![0; LINE_HEADER];
        for token in &line.tokens {
            bytes.extend(encode(&token.kind)?);
            *self.maths() |= match token.kind {
                Kind::Single(_) => USES_FLOATS,
                _ if token.kind.is("Set Double Precision") => USES_DOUBLES,
                _ => 0,
            };
        }
        bytes.extend([0, 0]);
        if bytes.len() > LONGEST_LINE {
            return Err(Unwritable::LongLine(bytes.len()));
        }
        bytes[0] = (bytes.len() / 2) as u8;
        bytes[1] = if line.tokens.is_empty() { 0 } else { line.indent.min(DEEPEST_INDENT) + 1 };
        self.source.extend(bytes);
        Ok(())
    }

    /// Test leaves such a procedure alone, so its size and its parameters' places are set here.
    fn add_machine_procedure(
        &mut self,
        head: &Line,
        code: &[u8],
        end: &Line,
    ) -> Result<(), Unwritable> {
        let opens = head.tokens.first().is_some_and(|first| first.kind.is("Procedure"));
        let closes = matches!(&end.tokens[..], [only] if only.kind.is("End Proc"));
        let is_whole = code.len() >= LINE_HEADER + 4 && code.len().is_multiple_of(2);
        if !(opens && closes && is_whole) {
            return Err(Unwritable::MachineCode);
        }
        let start = self.source.len();
        self.add_line(head)?;
        let is_double = *self.maths() == USES_DOUBLES;
        let (mut at, mut room, mut first_parameter) = (start + LINE_HEADER, 0u16, None);
        for (index, token) in head.tokens.iter().enumerate() {
            if let (2.., Kind::Name(name)) = (index, &token.kind) {
                first_parameter.get_or_insert(at);
                self.put(at + 2, &room.to_be_bytes());
                let is_wide = is_double && name.ty == Type::Float;
                room += if is_wide { DOUBLE_VARIABLE_BYTES } else { VARIABLE_BYTES };
            }
            at += encode(&token.kind)?.len();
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

fn code_of(line: &Line) -> Option<&[u8]> {
    match &line.tokens[..] {
        [_, last] if let Kind::MachineCode(code) = &last.kind => Some(code),
        _ => None,
    }
}

fn encode(kind: &Kind) -> Result<Vec<u8>, Unwritable> {
    let with = |token: u16, value: &[u8]| [&token.to_be_bytes(), value].concat();
    Ok(match kind {
        Kind::MachineCode(_) => return Err(Unwritable::MachineCode),
        _ if kind.number() == Some(MACHINE_CODE) => return Err(Unwritable::MachineCode),
        Kind::Keyword(term) if term.number.token == 0 => {
            return Err(Unwritable::NoToken(term.keyword.name));
        }
        Kind::Keyword(term) => [keyword(term.number), vec![0; scratch_length(kind)]].concat(),
        Kind::Foreign(number) => keyword(*number),
        Kind::Label(label) => name(LABEL, label)?,
        Kind::Name(it) if it.word.starts_with(|c: char| c.is_ascii_digit()) => name(LABEL_USE, it)?,
        Kind::Name(it) => name(VARIABLE, it)?,
        Kind::Int(n, Radix::Binary) => with(BINARY, &n.to_be_bytes()),
        Kind::Int(n, Radix::Decimal) => with(DECIMAL, &n.to_be_bytes()),
        Kind::Int(n, Radix::Hex) => with(HEX, &n.to_be_bytes()),
        Kind::Single(x) => with(SINGLE, &ffp::encode(*x).to_be_bytes()),
        Kind::Double(x) => with(DOUBLE, &x.to_be_bytes()),
        Kind::Text(text, quote) => {
            let token = if *quote == '"' { DOUBLE_QUOTED } else { SINGLE_QUOTED };
            with(token, &with(text.len() as u16, &padded(text.to_vec(), 0)))
        }
        Kind::Remark(text) => {
            let text = padded(latin1::encode(&text.replace('\0', " ")), b' ');
            with(text.len() as u16, &text)
        }
        Kind::Invalid(text, _) => return Err(Unwritable::Invalid(text.to_string())),
    })
}

fn keyword(TokenNumber { slot, token }: TokenNumber) -> Vec<u8> {
    match slot {
        0 => token.to_be_bytes().into(),
        _ => [EXTENSION.to_be_bytes(), [slot, 0], token.to_be_bytes()].concat(),
    }
}

fn name(token: u16, Name { word, ty }: &Name) -> Result<Vec<u8>, Unwritable> {
    let letters = padded(latin1::encode(&word.to_ascii_lowercase()), 0);
    if letters.len() > LONGEST_NAME {
        return Err(Unwritable::LongName);
    }
    let flags = match ty {
        Type::Float => 1,
        Type::Text => 2,
        Type::Int | Type::Any => 0,
    };
    let [high, low] = token.to_be_bytes();
    let header = [high, low, 0, 0, letters.len() as u8, flags];
    Ok([&header, &letters[..]].concat())
}

fn padded(mut bytes: Vec<u8>, filler: u8) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(2), filler);
    bytes
}
