//! Expressions of the Interface language.

use amos_vm::{Result, require};

use super::item::{ILLEGAL, Item, SYNTAX, short};
use super::session::Session;
use super::syntax::{Term, Word};
use crate::memory;

/// A string's length is kept in one byte.
const LONGEST_TEXT: usize = 255;
fn pop(stack: &mut Vec<Item>) -> Result<Item> {
    Ok(stack.pop().ok_or(SYNTAX)?)
}

impl Session<'_, '_> {
    pub(super) fn evaluate(&mut self, terms: &[Term], parameters: &[Item]) -> Result<Item> {
        let mut stack = Vec::new();
        for term in terms {
            self.step()?;
            let value = match *term {
                Term::Constant(ref item) => item.clone(),
                Term::Operator(sign) => self.operate(sign, &mut stack)?,
                Term::Function([b'P', digit]) => {
                    parameters.get(usize::from(digit - b'1')).ok_or(SYNTAX)?.clone()
                }
                Term::Function(word) => self.apply(&word, &mut stack)?,
            };
            stack.push(value);
        }
        require(stack.len() == 1, SYNTAX)?;
        pop(&mut stack)
    }

    pub(super) fn text_of(&mut self, item: &Item) -> Result<Vec<u8>> {
        let mut text = item.to_text(self.desk.amiga)?;
        text.truncate(LONGEST_TEXT);
        Ok(text)
    }

    fn operate(&mut self, sign: u8, stack: &mut Vec<Item>) -> Result<Item> {
        let right = pop(stack)?;
        if sign == b'#' {
            return Ok(Item::text(right.number().to_string().as_bytes()));
        }
        let left = pop(stack)?;
        let (a, b) = (left.number(), right.number());
        Ok(Item::Number(match sign {
            b'!' => {
                return Ok(Item::text(&[self.text_of(&left)?, self.text_of(&right)?].concat()));
            }
            b'+' => a.wrapping_add(b),
            b'-' => a.wrapping_sub(b),
            b'*' => short(a) * short(b),
            b'/' => short(short(a).checked_div(short(b)).ok_or(SYNTAX)?),
            b'&' => a & b,
            b'|' => a | b,
            b'<' => -i32::from(a < b),
            b'>' => -i32::from(a > b),
            // A string is an address on the Amiga, so programs compare it with 0 to see if it is
            // set.
            _ => {
                let is_equal =
                    matches!((left, right), (Item::Number(a), Item::Number(b)) if a == b);
                -i32::from(is_equal == (sign == b'='))
            }
        }))
    }

    fn apply(&mut self, word: &Word, stack: &mut Vec<Item>) -> Result<Item> {
        let layout = self.dialog.layout;
        Ok(Item::Number(match word {
            b"BX" => layout.base[0],
            b"BY" => layout.base[1],
            b"SX" => layout.size[0],
            b"SY" => layout.size[1],
            b"XA" => layout.from[0],
            b"YA" => layout.from[1],
            b"XB" => layout.to[0],
            b"YB" => layout.to[1],
            b"SW" => self.desk.screens.current()?.width(),
            b"SH" => self.desk.screens.current()?.height(),
            b"NE" => pop(stack)?.number().wrapping_neg(),
            b"MI" => pop(stack)?.number().min(pop(stack)?.number()),
            b"MA" => pop(stack)?.number().max(pop(stack)?.number()),
            b"TH" => self.desk.screens.graphics()?.font.height,
            b"TL" => self.text_of(&pop(stack)?)?.len() as i32,
            b"TW" => self.text_width(&pop(stack)?)?,
            b"CX" => (layout.size[0] - self.text_width(&pop(stack)?)?).max(0) / 2,
            b"AS" => pop(stack)?.array_length(self.desk.amiga)?,
            b"BP" | b"ZP" => self.routine.map_or(0, |routine| routine.position),
            b"ZN" => self.own_zone()?.number,
            _ => return self.look_up(word, stack),
        }))
    }

    /// The functions that may give a string.
    fn look_up(&mut self, word: &Word, stack: &mut Vec<Item>) -> Result<Item> {
        if word == b"ZV" {
            let own = self.routine.map(|routine| &self.dialog.zones[routine.zone].variable);
            return Ok(own.unwrap_or(&self.dialog.zone_variable).clone());
        }
        let number = pop(stack)?.number();
        Ok(match word {
            b"VA" => self.dialog.variable(number)?.clone(),
            b"ME" => {
                Item::text(&self.dialog.resources.message(self.desk.amiga, number).ok_or(ILLEGAL)?)
            }
            b"AR" => pop(stack)?.cell(self.desk.amiga, number)?.ok_or(ILLEGAL)?,
            b"MZ" => {
                let address = pop(stack)?.number() as u32;
                let bytes = memory::read(
                    self.desk.amiga,
                    address,
                    number.clamp(1, LONGEST_TEXT as i32) as usize,
                )?;
                Item::text(bytes.split(|&byte| byte < b' ').next().unwrap_or_default())
            }
            _ => return Err(SYNTAX.into()),
        })
    }

    fn text_width(&mut self, item: &Item) -> Result<i32> {
        let text = self.text_of(item)?;
        Ok(self.desk.screens.graphics()?.font.length(&text))
    }
}
