//! Reads numbers as listings, `Val` and `Input` spell them. Spaces may stand anywhere in one.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    Binary = 2,
    Decimal = 10,
    Hex = 16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int(i32, Radix),
    Float(f64),
    /// An integer that needs more than 32 bits.
    TooLarge,
}

/// The characters of a number that have been read, and the text after them.
struct Scanner<'a> {
    rest: &'a [u8],
    taken: String,
}

impl Scanner<'_> {
    fn take(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        match self.rest.trim_ascii_start().split_first() {
            Some((&byte, rest)) if wanted(byte.into()) => {
                self.taken.push(byte.into());
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    fn digits(&mut self, radix: Radix) -> bool {
        let before = self.taken.len();
        while self.take(|c| c.is_digit(radix as u32)) {}
        self.taken.len() > before
    }

    fn exponent(&mut self) -> bool {
        let (rest, length) = (self.rest, self.taken.len());
        let found = self.take(|c| matches!(c, 'e' | 'E')) && {
            self.take(|c| matches!(c, '+' | '-'));
            self.digits(Radix::Decimal)
        };
        if !found {
            self.rest = rest;
            self.taken.truncate(length);
        }
        found
    }
}

/// The unsigned number at the start of `text`, and the text after it.
pub fn unsigned(text: &[u8]) -> Option<(Number, &[u8])> {
    let text = text.trim_ascii_start();
    if let Some((&prefix @ (b'$' | b'%'), digits)) = text.split_first() {
        let radix = if prefix == b'$' { Radix::Hex } else { Radix::Binary };
        // A space ends hex digits, or `$F and 1` would be `$FA`.
        let digits = digits.trim_ascii_start();
        let count = digits.iter().take_while(|&&c| char::from(c).is_digit(radix as u32)).count();
        let (digits, rest) = digits.split_at(count);
        let value = u32::from_str_radix(str::from_utf8(digits).ok()?, radix as u32);
        let number = value.map_or(Number::TooLarge, |n| Number::Int(n as i32, radix));
        return (count > 0).then_some((number, rest));
    }
    let mut scanner = Scanner { rest: text, taken: String::new() };
    let whole = scanner.digits(Radix::Decimal);
    let point = scanner.take(|c| c == '.');
    if !(point && scanner.digits(Radix::Decimal) || whole) {
        return None;
    }
    let number = if scanner.exponent() || point {
        Number::Float(scanner.taken.parse().ok()?)
    } else {
        scanner.taken.parse().map_or(Number::TooLarge, |n| Number::Int(n, Radix::Decimal))
    };
    Some((number, scanner.rest))
}
