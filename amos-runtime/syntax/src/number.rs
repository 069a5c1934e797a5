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

/// What is left of the text.
struct Scanner<'a>(&'a [u8]);

impl Scanner<'_> {
    fn take(&mut self, wanted: impl Fn(&u8) -> bool) -> Option<u8> {
        let (&byte, rest) = self.0.trim_ascii_start().split_first().filter(|(it, _)| wanted(it))?;
        self.0 = rest;
        Some(byte)
    }

    /// The value of the digits, if there are any. A long run stops at the greatest.
    fn digits(&mut self) -> Option<u32> {
        let digits = std::iter::from_fn(|| self.take(u8::is_ascii_digit));
        let values = digits.map(|digit| u32::from(digit - b'0'));
        values.reduce(|value, digit| value.saturating_mul(10).saturating_add(digit))
    }

    fn exponent(&mut self) -> bool {
        let before = self.0;
        let found = self.take(|c| matches!(c, b'e' | b'E')).and_then(|_| {
            self.take(|c| matches!(c, b'+' | b'-'));
            self.digits()
        });
        if found.is_none() {
            self.0 = before;
        }
        found.is_some()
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
    let mut scanner = Scanner(text);
    let whole = scanner.digits();
    let has_point = scanner.take(|&c| c == b'.').is_some();
    let whole = whole.or(has_point.then(|| scanner.digits()).flatten())?;
    let number = if scanner.exponent() || has_point {
        let taken = text[..text.len() - scanner.0.len()].iter().map(|&c| char::from(c));
        Number::Float(String::from_iter(taken.filter(|c| !c.is_ascii_whitespace())).parse().ok()?)
    } else {
        i32::try_from(whole).map_or(Number::TooLarge, |n| Number::Int(n, Radix::Decimal))
    };
    Some((number, scanner.0))
}
