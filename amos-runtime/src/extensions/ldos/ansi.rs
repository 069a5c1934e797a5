//! From the escape sequences of ANSI terminals to AMOS's control codes.

use amos_syntax::{Keyword, latin1};
use amos_vm::{ErrorCode, Result, require};

use super::{Ldos, cost};
use crate::commands::memory::LONGEST_STRING;
use crate::parts::Amos;
use crate::table::keywords;

const ESCAPE: u8 = 27;
const FORM_FEED: u8 = 12;
/// AMOS's control codes.
const CLEAR_TO_END: u8 = 7;
const INSERT_CHARACTER: u8 = 18;
const INSERT_LINE: u8 = 20;
const CLEAR_WINDOW: u8 = 25;
const CLEAR_LINE: u8 = 26;
const RIGHT: u8 = 28;
const LEFT: u8 = 29;
const UP: u8 = 30;
const DOWN: u8 = 31;
/// How much higher the bright colours are.
const BRIGHT: u8 = 8;

/// A sequence may be spread over several calls.
#[derive(Default)]
enum Progress {
    #[default]
    Text,
    Escaped,
    /// The numbers so far, and which of them is being read.
    Numbers([u8; 4], usize),
}

#[derive(Default)]
pub(super) struct Terminal {
    progress: Progress,
    has_eight_colours: bool,
    is_bright: bool,
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Turns a terminal's ANSI sequences into AMOS's control codes. One may go on in the next call.
    "Lansi" { 0x0472 "(text$) -> text" => convert }
    /// Lets ANSI's style 2 choose the pens from 8 to 15, as it does at first.
    "Lhicol On" {
        0x05AC "" => |ldos: &mut Ldos, _: &mut Amos| ldos.terminal.has_eight_colours = false,
    }
    /// Keeps `Lansi` to the pens from 0 to 7.
    "Lhicol Off" {
        0x05BC "" => |ldos: &mut Ldos, _: &mut Amos| ldos.terminal.has_eight_colours = true,
    }
};

fn convert(ldos: &mut Ldos, amos: &mut Amos, text: &[u8]) -> Result<Vec<u8>> {
    amos.amiga.spend(text.len() * cost::ANSI_BYTE);
    let mut codes = Vec::new();
    for &byte in text {
        ldos.terminal.take(byte, &mut codes);
        require(codes.len() <= LONGEST_STRING as usize, ErrorCode::STRING_TOO_LONG)?;
    }
    Ok(latin1::until_nul(&codes).into())
}

/// One of AMOS's own sequences.
fn setting(letter: u8, value: u8) -> [u8; 3] {
    [ESCAPE, letter, value.wrapping_add(b'0')]
}

impl Terminal {
    fn take(&mut self, byte: u8, codes: &mut Vec<u8>) {
        match (&mut self.progress, byte) {
            (Progress::Text, ESCAPE) => self.progress = Progress::Escaped,
            (Progress::Escaped, b'[') => self.progress = Progress::Numbers([0; 4], 0),
            (Progress::Text | Progress::Escaped, FORM_FEED) => codes.push(CLEAR_WINDOW),
            (Progress::Text | Progress::Escaped, _) => codes.push(byte),
            (Progress::Numbers(numbers, index), b';') => {
                *index = (*index + 1).min(numbers.len() - 1)
            }
            (&mut Progress::Numbers(mut numbers, index), _) => {
                self.progress = self.command(byte, numbers, index > 0, codes).unwrap_or_else(|| {
                    // LDos takes whatever it does not know for a digit.
                    let digit = byte.wrapping_sub(b'0');
                    numbers[index] = numbers[index].wrapping_mul(10).wrapping_add(digit);
                    Progress::Numbers(numbers, index)
                })
            }
        }
    }

    /// `None` if `letter` does not end a sequence.
    fn command(
        &mut self,
        letter: u8,
        numbers: [u8; 4],
        has_second: bool,
        codes: &mut Vec<u8>,
    ) -> Option<Progress> {
        let [first, second, ..] = numbers;
        let mut repeat = |code| codes.extend(std::iter::repeat_n(code, first.max(1).into()));
        match letter {
            b'A' => repeat(UP),
            b'B' => repeat(DOWN),
            b'C' => repeat(RIGHT),
            b'D' => repeat(LEFT),
            b'@' => repeat(INSERT_CHARACTER),
            b'J' => codes.push(CLEAR_WINDOW),
            b'K' => codes.push(CLEAR_TO_END),
            b'L' => codes.push(INSERT_LINE),
            b'M' => codes.push(CLEAR_LINE),
            b'H' | b'f' => {
                codes.extend(
                    has_second.then(|| setting(b'X', second.wrapping_sub(1))).iter().flatten(),
                );
                codes.extend(first.checked_sub(1).map(|row| setting(b'Y', row)).iter().flatten());
            }
            b'm' => {
                let more = numbers[1..].iter().take_while(|&&number| number != 0);
                for (place, &number) in [&first].into_iter().chain(more).enumerate() {
                    self.render(number, place < 2, codes);
                }
            }
            // It shows the cursor.
            b'p' => {}
            _ => return None,
        }
        Some(Progress::Text)
    }

    fn render(&mut self, number: u8, may_be_style: bool, codes: &mut Vec<u8>) {
        match number {
            40.. => codes.extend(setting(b'B', number - 40)),
            _ if number >= 30 || !may_be_style => {
                let pen = number.wrapping_sub(30).wrapping_add(u8::from(self.is_bright) * BRIGHT);
                codes.extend(setting(b'P', pen))
            }
            0 => {
                self.is_bright = false;
                codes.extend(b"IUS".map(|style| setting(style, 0)).as_flattened())
            }
            2 => self.is_bright |= !self.has_eight_colours,
            3 => codes.extend(setting(b'S', 1)),
            4 => codes.extend(setting(b'U', 1)),
            7 => codes.extend(setting(b'I', 1)),
            _ => {}
        }
    }
}
