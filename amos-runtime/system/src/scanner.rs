//! Reads animation strings a character at a time.

use amos_vm::ErrorCode;

const ESCAPE: u8 = 27;

/// What is wrong with a string, and how far into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(crate) code: ErrorCode,
    pub(crate) offset: usize,
}

pub(crate) type Parsed<T = ()> = Result<T, Mistake>;

pub struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text: text.split(|&byte| byte == 0).next().unwrap_or_default(), offset: 0 }
    }

    /// The next character that counts. Spaces, lower case and the control sequences of `Pen$`
    /// and its like do not, so `Move` and `Meander` are both `M`.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.get(self.offset)? {
                byte @ (b'!'..=b'Z' | b'|') => return Some(byte),
                ESCAPE => self.offset += 3,
                _ => self.offset += 1,
            }
        }
    }

    pub(crate) fn next(&mut self) -> Option<u8> {
        self.take(Some)
    }

    /// Consumes the next character if `meaning` makes something of it.
    pub(crate) fn take<T>(&mut self, meaning: impl FnOnce(u8) -> Option<T>) -> Option<T> {
        let meant = meaning(self.peek()?)?;
        self.offset += 1;
        Some(meant)
    }

    pub(crate) fn eat(&mut self, wanted: u8) -> bool {
        self.take(|byte| (byte == wanted).then_some(())).is_some()
    }

    pub(crate) fn expect(&mut self, wanted: u8) -> Parsed {
        let found = self.next();
        self.require(found == Some(wanted), ErrorCode::AMAL_SYNTAX)
    }

    /// A decimal or `$` hexadecimal number, cut to 16 bits.
    pub(crate) fn number(&mut self) -> Parsed<i16> {
        let sign = if self.eat(b'-') { -1 } else { 1 };
        let radix = if self.eat(b'$') { 16 } else { 10 };
        let digit = |byte| char::from(byte).to_digit(radix).map(|digit| digit as i16);
        let mut value = self.next().and_then(digit).ok_or_else(|| self.syntax_error())?;
        while let Some(digit) = self.take(digit) {
            value = value.wrapping_mul(radix as i16).wrapping_add(digit);
        }
        Ok(value.wrapping_mul(sign))
    }

    /// `N` numbers in brackets, with commas between them.
    pub fn group<const N: usize>(&mut self) -> Parsed<[i16; N]> {
        let mut numbers = [0; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            self.expect(if index == 0 { b'(' } else { b',' })?;
            *number = self.number()?;
        }
        self.expect(b')').map(|()| numbers)
    }

    pub(crate) fn require(&self, condition: bool, code: ErrorCode) -> Parsed {
        if condition { Ok(()) } else { Err(self.mistake(code)) }
    }

    pub(crate) fn syntax_error(&self) -> Mistake {
        self.mistake(ErrorCode::AMAL_SYNTAX)
    }

    pub(crate) fn mistake(&self, code: ErrorCode) -> Mistake {
        Mistake { code, offset: self.offset.min(self.text.len()) }
    }
}
