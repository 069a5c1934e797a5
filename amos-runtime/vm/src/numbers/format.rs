//! Numbers as `Print` and `Str$` write them.

use amos_syntax::ffp;

use crate::value::Value;

/// The setting of `Fix`, and the program's precision.
#[derive(Clone, Copy, Debug, Default)]
pub struct NumberFormat {
    /// `None` shows as many as the number needs.
    decimals: Option<usize>,
    scientific: bool,
    pub double: bool,
}

impl NumberFormat {
    pub fn fix(&mut self, setting: i32) {
        self.decimals = Some(setting.unsigned_abs() as usize).filter(|&decimals| decimals < 16);
        self.scientific = setting < 0;
    }

    /// A number starts with its minus sign or a space; text stands as it is.
    pub fn text(self, value: &Value) -> Vec<u8> {
        let sign = if value.to_float() < 0.0 { b'-' } else { b' ' };
        let mut text = Vec::with_capacity(16);
        text.push(sign);
        match *value {
            Value::Text(ref own) => return own.clone(),
            Value::Int(n) => text.extend(itoa::Buffer::new().format(n.unsigned_abs()).as_bytes()),
            Value::Float(x) if self.double => text.extend(self.double(x.abs()).bytes()),
            Value::Float(x) => text.extend(self.single(x.abs() as f32).bytes()),
        }
        text
    }

    fn single(self, x: f32) -> String {
        // FFP has neither infinities nor NaN, and its range is narrower.
        let x = ffp::decode(ffp::encode(x));
        if let (Some(decimals), false) = (self.decimals, self.scientific) {
            let text = fixed(x, decimals.min(7));
            return if decimals == 0 { text.trim_end_matches('.').into() } else { text };
        }
        let rough = fixed(
            x,
            if x >= 1.0 {
                7
            } else if x >= 1.0 / 65536.0 {
                10
            } else {
                22
            },
        );
        let (whole, fraction) = rough.split_once('.').unwrap_or((&rough, ""));
        if whole != "0" {
            return match whole.len() {
                digits @ ..7 if !self.scientific => trimmed(&fixed(x, (6 - digits).min(5))).into(),
                digits => {
                    let mantissa = fixed(x, 8 - digits.min(6)).replace('.', "");
                    self.scientific(&mantissa, 5, digits as i32 - 1)
                }
            };
        }
        match fraction.find(|digit| digit != '0') {
            None if self.scientific => self.scientific("0000000", 6, 0),
            None => "0".into(),
            Some(zeros @ ..3) if !self.scientific => trimmed(&fixed(x, zeros + 7)).into(),
            Some(zeros) => {
                // Rounding may carry into the last of those zeros.
                let text = fixed(x, zeros + 7);
                let mantissa = text.trim_start_matches(['0', '.']);
                self.scientific(mantissa, 6, 1 - (text.len() - mantissa.len()) as i32)
            }
        }
    }

    /// The digits are cut, not rounded. A space stands before the E only after a free fraction.
    fn scientific(self, digits: &str, most_decimals: usize, exponent: i32) -> String {
        let (first, rest) = digits.split_at_checked(1).unwrap_or(("0", ""));
        let decimals = self.decimals.unwrap_or(most_decimals).min(most_decimals);
        let fraction = rest.get(..decimals).unwrap_or(rest);
        match (self.decimals, fraction.trim_end_matches('0')) {
            (Some(_), _) => format!("{first}.{fraction}E{exponent:+03}"),
            (None, "") => format!("{first}E{exponent:+03}"),
            (None, fraction) => format!("{first}.{fraction} E{exponent:+03}"),
        }
    }

    /// Like C's `%g`, where `Fix` counts significant digits, or `%e` if `Fix` is negative.
    fn double(self, x: f64) -> String {
        let digits = self.decimals.unwrap_or(15);
        let scientific = self.scientific && self.decimals.is_some();
        let decimals = if scientific { digits } else { digits.saturating_sub(1) };
        let text = format!("{:.decimals$e}", x.min(f64::MAX));
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, ""));
        match exponent.parse().unwrap_or(0) {
            exponent if scientific => format!("{mantissa}e{exponent:+03}"),
            exponent if (-4..=decimals as i32).contains(&exponent) => {
                trimmed(&format!("{x:.*}", (decimals as i32 - exponent) as usize)).into()
            }
            exponent => format!("{}e{exponent:+03}", trimmed(mantissa)),
        }
    }
}

/// Without the zeros that end a fraction, or the point if nothing is left after it.
fn trimmed(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

/// `x` with `decimals` decimals. AMOS finds the digits with single-precision arithmetic, and
/// counts them before it rounds, so the last ones may be off and a carry costs a decimal.
fn fixed(mut x: f32, decimals: usize) -> String {
    let mut exponent = 0;
    while x > 0.0 && x < 1.0 {
        (x, exponent) = (x * 10.0, exponent - 1);
    }
    while x >= 10.0 {
        (x, exponent) = (x / 10.0, exponent + 1);
    }
    let count = decimals.min(22) as i32 + 1 + exponent;
    x += (1..count).fold(1.0, |unit: f32, _| unit / 10.0) / 2.0;
    if x >= 10.0 {
        (x, exponent) = (1.0, exponent + 1);
    }
    let mut text = String::new();
    if exponent < 0 {
        text.push_str("0.");
        text.extend((1..count.min(0) - exponent).map(|_| '0'));
    }
    for place in 0..count {
        text.push(char::from(b'0' + x as u8));
        if place == exponent {
            text.push('.');
        }
        x = x.fract() * 10.0;
    }
    text
}
