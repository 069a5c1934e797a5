//! Pages of text in which `{[key]words}` or `{[key,paper,pen]words}` can be clicked.

use std::ops::Range;

use amiga::Amiga;
use amos_vm::{Result, require};

use super::cells::Colours;
use super::item::{ILLEGAL, Item, TOO_BIG};
use super::syntax::leading_number;
use crate::text::codes;
use crate::{cost, memory};

const LONGEST_TEXT: usize = 4 << 20;
const READ_STEP: usize = 4096;
/// AMOS keeps the length of a line in one byte.
const LONGEST_LINE: usize = 255;
const TAB_WIDTH: usize = 4;

pub(super) struct HyperText {
    lines: Vec<Line>,
    first: i32,
    colours: Colours,
    /// The line and the link that the mouse is over.
    pub(super) pointed: Option<(usize, usize)>,
    /// The key of the link that was clicked last, unless it is a number.
    pub(super) chosen: Vec<u8>,
}

#[derive(Default)]
struct Line {
    text: Vec<u8>,
    links: Vec<Link>,
}

struct Link {
    columns: Range<usize>,
    /// Words with an empty key are only coloured.
    key: Vec<u8>,
    colours: Colours,
}

/// Text in one pair of colours.
pub(super) struct Run {
    pub(super) columns: Range<usize>,
    pub(super) text: Vec<u8>,
    pub(super) colours: Colours,
}

impl Line {
    fn parse(source: &[u8], has_links: bool, colours: Colours) -> Self {
        let mut line = Self::default();
        let mut rest = &source[..source.len().min(LONGEST_LINE)];
        while let Some([before, header, words, after]) = split_link(rest).filter(|_| has_links) {
            line.push(before);
            let start = line.text.len();
            line.push(words);
            let mut fields = header.split(|&byte| byte == b',');
            let key = fields.next().unwrap_or_default().to_vec();
            let mut colour =
                |default| fields.next().and_then(leading_number).map_or(default, |(n, _)| n as u8);
            let colours = Colours { paper: colour(colours.pen), pen: colour(colours.paper) };
            line.links.push(Link { columns: start..line.text.len(), key, colours });
            rest = after;
        }
        line.push(rest);
        line
    }

    fn push(&mut self, text: &[u8]) {
        for byte in codes::without_sequences(text) {
            match byte {
                codes::TAB => {
                    self.text.resize((self.text.len() + 1).next_multiple_of(TAB_WIDTH), b' ')
                }
                b' '.. => self.text.push(byte),
                _ => {}
            }
        }
    }
}

/// What stands before the first link, its header, its words, and what follows it.
fn split_link(text: &[u8]) -> Option<[&[u8]; 4]> {
    fn split<'a>(text: &'a [u8], mark: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
        let at = memchr::memmem::find(text, mark)?;
        Some((&text[..at], &text[at + mark.len()..]))
    }
    let (before, rest) = split(text, b"{[")?;
    let (header, rest) = split(rest, b"]")?;
    let (words, after) = split(rest, b"}").unwrap_or((rest, &[]));
    Some([before, header, words, after])
}

/// The text from `address` up to a zero byte.
fn read_terminated(amiga: &mut Amiga, address: u32) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    loop {
        let bytes = memory::read(amiga, address.wrapping_add(text.len() as u32), READ_STEP)?;
        let end = memchr::memchr(0, &bytes);
        text.extend(&bytes[..end.unwrap_or(READ_STEP)]);
        if end.is_some() {
            return Ok(text);
        }
        require(text.len() < LONGEST_TEXT, TOO_BIG)?;
    }
}

impl HyperText {
    pub(super) fn new(
        amiga: &mut Amiga,
        source: &Item,
        first: i32,
        has_links: bool,
        colours: Colours,
    ) -> Result<Self> {
        let text = match *source {
            Item::Number(address @ 1025..) => read_terminated(amiga, address as u32)?,
            Item::Text(ref text) => text.to_vec(),
            _ => return Err(ILLEGAL.into()),
        };
        amiga.spend(cost::copying(text.len()));
        let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        let lines = text.split(|&byte| byte == line_end).take(i16::MAX as usize);
        let lines = lines.map(|line| Line::parse(line, has_links, colours)).collect();
        Ok(Self { lines, first, colours, pointed: None, chosen: Vec::new() })
    }

    pub(super) fn line_count(&self) -> i32 {
        self.lines.len() as i32
    }

    pub(super) fn scroll_to(&mut self, first: Option<i32>) {
        (self.first, self.pointed) = (first.unwrap_or(self.first), None);
    }

    fn line(&self, row: i32) -> Option<(usize, &Line)> {
        let number = usize::try_from(self.first + row).ok()?;
        Some((number, self.lines.get(number)?))
    }

    pub(super) fn link_at(&self, column: usize, row: i32) -> Option<(usize, usize)> {
        let (number, line) = self.line(row)?;
        let is_there = |link: &Link| link.columns.contains(&column) && !link.key.is_empty();
        Some((number, line.links.iter().position(is_there)?))
    }

    /// The stretches that make up a row of `columns`, from the back to the front.
    pub(super) fn runs(&self, row: i32, columns: usize) -> Vec<Run> {
        let Some((number, line)) = self.line(row) else {
            return vec![Run { columns: 0..columns, text: Vec::new(), colours: self.colours }];
        };
        let links = line.links.iter().enumerate().map(|(rank, link)| Run {
            columns: link.columns.start..link.columns.end.min(columns),
            text: line.text[link.columns.clone()].to_vec(),
            colours: if self.pointed == Some((number, rank)) {
                link.colours.inverse()
            } else {
                link.colours
            },
        });
        let whole = Run { columns: 0..columns, text: line.text.clone(), colours: self.colours };
        [whole].into_iter().chain(links).collect()
    }

    /// Follows the link that the mouse is over. Gives its number, or 0 for a key that is text.
    pub(super) fn choose(&mut self) -> Option<i32> {
        let (line, link) = self.pointed?;
        let key = &self.lines[line].links[link].key;
        let number = leading_number(key).map(|(number, _)| number);
        self.chosen = if number.is_some() { Vec::new() } else { key.clone() };
        Some(number.unwrap_or(0))
    }
}
