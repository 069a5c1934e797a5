//! The language of `Tr Exec`, such as `"PenUp;M160,100;F50R72"`.

use super::Order;
use crate::extensions::craft::Fault;

/// An order with its two numbers, either of which may be left out.
pub(super) type Command = (Order, [Option<i32>; 2]);

pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl Reader<'_> {
    /// `None` at the end.
    pub(super) fn command(&mut self) -> Result<Option<Command>, Fault> {
        self.skip_while(|byte| byte <= b' ' || byte == b';');
        if self.0.is_empty() {
            return Ok(None);
        }
        let (order, counts) = match &self.name()?[..] {
            b"A" => (Order::Angle, 1..=1),
            b"B" => (Order::Back, 1..=1),
            b"D" => (Order::Draw, 2..=2),
            b"DR" => (Order::DrawBy, 2..=2),
            b"F" => (Order::Forward, 1..=1),
            b"H" => (Order::Home, 0..=0),
            b"I" | b"P" => (Order::Ink, 1..=2),
            b"L" => (Order::Left, 1..=1),
            b"M" => (Order::Move, 2..=2),
            b"MA" => (Order::RecallAngle, 0..=0),
            b"MR" => (Order::MoveBy, 2..=2),
            b"MX" => (Order::Recall(0), 0..=0),
            b"MY" => (Order::Recall(1), 0..=0),
            b"PD" => (Order::PenDown, 0..=0),
            b"PU" => (Order::PenUp, 0..=0),
            b"R" => (Order::Right, 1..=1),
            b"RA" => (Order::RememberAngle, 0..=0),
            b"RX" => (Order::Remember(0), 0..=0),
            b"RY" => (Order::Remember(1), 0..=0),
            b"SH" => (Order::SetHome, 2..=2),
            b"TO" => (Order::Towards, 2..=2),
            _ => return Err(Fault::TurtleSyntax),
        };
        let mut numbers = [self.number()?, None];
        let mut count = usize::from(numbers[0].is_some() || !counts.contains(&0));
        if self.skip(b',') {
            (numbers[1], count) = (self.number()?, 2);
        }
        if self.skip(b',') || !counts.contains(&count) {
            return Err(Fault::TurtleParameters);
        }
        self.skip(b';');
        Ok(Some((order, numbers)))
    }

    fn skip(&mut self, byte: u8) -> bool {
        self.0.first() == Some(&byte) && self.0.split_off_first().is_some()
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) -> &[u8] {
        let count = self.0.iter().take_while(|&&byte| is_skipped(byte)).count();
        self.0.split_off(..count).unwrap_or_default()
    }

    /// One or two capitals. Small letters do not count, and `H` needs no separator after it.
    fn name(&mut self) -> Result<Vec<u8>, Fault> {
        let mut name = Vec::new();
        while let ([letter @ b'A'..=b'Z', rest @ ..], [] | [_]) = (self.0, &name[..]) {
            name.push(*letter);
            self.0 = rest;
            self.skip_while(|byte| byte.is_ascii_lowercase());
            if name == b"H" {
                break;
            }
        }
        match self.0.first() {
            None | Some(..=b' ' | b';' | b'+'..=b'-' | b'0'..=b'9' | b'A'..=b'Z') => Ok(name),
            Some(_) => Err(Fault::TurtleSyntax),
        }
    }

    /// A sign alone is 0.
    fn number(&mut self) -> Result<Option<i32>, Fault> {
        self.skip_while(|byte| byte <= b' ');
        let is_negative = self.skip(b'-');
        let has_sign = is_negative || self.skip(b'+');
        let digits = self.skip_while(|byte| byte.is_ascii_digit());
        if digits.is_empty() && !has_sign {
            return Ok(None);
        }
        let append = |sum: u32, digit: &u8| sum.checked_mul(10)?.checked_add((digit - b'0').into());
        let value = digits.iter().try_fold(0, append).ok_or(Fault::TurtleSyntax)? as i32;
        self.skip_while(|byte| byte <= b' ');
        Ok(Some(if is_negative { value.wrapping_neg() } else { value }))
    }
}
