//! A program's lines, from either kind of file.

use std::borrow::Cow;

use crate::error::{LoadError, Located};
use crate::lines::{Lines, Table};
use crate::token::Kind;
use crate::tokenised::{Stored, Tokeniser, Unwritable};
use crate::vocabulary::Vocabulary;
use crate::written::{Milestones, Written};
use crate::{latin1, lexer, tokenised};

/// The largest file that is taken as a program.
pub const MAX_PROGRAM_BYTES: usize = 16 << 20;
/// How far into a file a NUL means that it is not text.
const HEAD_BYTES: usize = 256;

/// The two ways in which a program is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// As the AMOS editor saves it.
    Tokenised,
    /// As text.
    Listing,
}

impl Notation {
    /// That of a file which starts with `head`, unless it cannot be a program.
    pub fn of(head: &[u8]) -> Option<Self> {
        // A string or the end of a listing may hold a NUL, but a binary file has one near its
        // start.
        let backwards = head[..head.len().min(HEAD_BYTES)].iter().rev();
        let is_text = backwards.skip_while(|&&byte| byte == 0).all(|&byte| byte != 0);
        if tokenised::has_header(head) {
            Some(Self::Tokenised)
        } else {
            (is_text || is_utf16(head)).then_some(Self::Listing)
        }
    }
}

/// All that a program's file holds.
#[derive(Debug)]
pub struct ProgramText {
    lines: Table,
    written: Option<Written>,
    stored: Option<Stored>,
    banks: Vec<u8>,
}

impl ProgramText {
    /// Reads a tokenised program of AMOS 1.x, Easy AMOS or AMOS Professional, or a listing in UTF-8
    /// or Latin-1. Either may be crunched with PowerPacker.
    /// Syntax errors are left to [`parse`](crate::parse).
    pub fn read(file: &[u8], vocabulary: &Vocabulary) -> Result<Self, LoadError> {
        let file = &*crunch::powerpacker::unpack(file)?;
        if file.len() > MAX_PROGRAM_BYTES {
            return Err(LoadError::TooLarge);
        }
        let other = || LoadError::of_executable(file).unwrap_or(LoadError::NotAProgram);
        Ok(match Notation::of(file).ok_or_else(other)? {
            Notation::Tokenised => {
                let (lines, stored, banks) = tokenised::read(file, vocabulary)?;
                Self { lines, written: None, stored: Some(stored), banks: banks.into() }
            }
            Notation::Listing => {
                let (lines, written) = lexer::tokenise(decode(file)?.into(), vocabulary);
                Self { lines, written: Some(written), stored: None, banks: Vec::new() }
            }
        })
    }

    /// A listing with each of `included` after the line that has its index. The indices ascend.
    pub fn including(&self, included: &[(usize, &Self)]) -> Self {
        let lines = self.lines.including(included.iter().map(|&(after, it)| (after, &it.lines)));
        let (mut included, mut text) = (included.iter().peekable(), String::new());
        for (index, line) in self.line_texts().enumerate() {
            let after = included.next_if(|(after, _)| *after == index);
            for line in [line].into_iter().chain(after.iter().flat_map(|(_, it)| it.line_texts())) {
                text.extend([&*line, "\n"]);
            }
        }
        let milestones = Milestones::of(&text, drop);
        Self {
            lines,
            written: Some(Written::new(text, milestones)),
            stored: None,
            banks: Vec::new(),
        }
    }

    /// One line of these tokens, as if it were a tokenised program.
    pub fn of_kinds(kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { lines: tokenised::lay_out(kinds), written: None, stored: None, banks: Vec::new() }
    }

    /// The equates whose values AMOS has stored in a tokenised program.
    pub fn equates(&self) -> &[tokenised::StoredEquate] {
        self.stored.as_ref().map_or(&[], |stored| &stored.equates)
    }

    /// The same lines, with these [`banks`](Self::banks).
    pub fn with_banks(self, banks: &[u8]) -> Self {
        Self { banks: banks.into(), ..self }
    }

    pub fn notation(&self) -> Notation {
        if self.written.is_some() { Notation::Listing } else { Notation::Tokenised }
    }

    /// The lines, with folded and locked procedures opened.
    pub fn lines(&self) -> Lines<'_> {
        self.lines.lines()
    }

    /// The text that the columns of a line's tokens count in.
    pub fn line_text(&self, index: usize) -> Option<Cow<'_, str>> {
        match &self.written {
            Some(written) => written.lines_from(index).next().map(Cow::Borrowed),
            None => self.lines().get(index).map(|line| line.to_string().into()),
        }
    }

    /// [`line_text`](Self::line_text) for all lines.
    pub fn line_texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let listed = self.written.is_none().then(|| self.lines().map(|it| it.to_string().into()));
        let written = self.written.iter().flat_map(|it| it.lines_from(0).map(Cow::Borrowed));
        written.chain(listed.into_iter().flatten())
    }

    /// What follows a tokenised program's lines: its banks, in the form of an `.Abk` file.
    pub fn banks(&self) -> &[u8] {
        &self.banks
    }

    /// Its lines as tokens. A tokenised program stays as it is, byte for byte.
    pub fn tokenised(&self) -> Result<Tokeniser, Located<Unwritable>> {
        let mut tokeniser = self.stored.as_ref().map(Tokeniser::with_header_of).unwrap_or_default();
        self.add_to(&mut tokeniser).map(|()| tokeniser)
    }

    /// Adds its lines to those of another program.
    pub fn add_to(&self, tokeniser: &mut Tokeniser) -> Result<(), Located<Unwritable>> {
        let Some(stored) = &self.stored else {
            return tokeniser.add_lines(self.lines());
        };
        tokeniser.add_stored(stored);
        Ok(())
    }
}

fn is_utf16(file: &[u8]) -> bool {
    matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// A listing comes from a modern editor in UTF-8, or from an Amiga in Latin-1.
fn decode(file: &[u8]) -> Result<Cow<'_, str>, LoadError> {
    if is_utf16(file) {
        return Err(LoadError::Utf16);
    }
    let file = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file);
    Ok(str::from_utf8(file).map_or_else(|_| latin1::decode(file).into(), Cow::Borrowed))
}
