//! The pictures of `Print Using`.

/// Each `~` takes the next character of `text`, as far as a NUL.
pub fn text(picture: &[u8], text: &[u8]) -> Vec<u8> {
    let mut characters = amos_syntax::latin1::until_nul(text).iter().copied();
    let fill = |&mark| {
        if mark == b'~' { characters.next().unwrap_or(b' ') } else { mark }
    };
    picture.iter().map(fill).collect()
}

/// Lays `number`, as `Str$` writes it, out from the picture's point. What has no place is dropped.
pub fn number(picture: &[u8], number: &[u8]) -> Vec<u8> {
    let (left, right) = split_before(picture, b".;^");
    let (mantissa, exponent) = split_before(number, b"Ee");
    let (whole, fraction) = split_before(mantissa, b".");
    let negative = number.first() == Some(&b'-');

    let mut whole = whole.iter().copied().filter(u8::is_ascii_digit).rev();
    let mut text: Vec<u8> = (left.iter().rev())
        .map(|&mark| match mark {
            b'#' => whole.next().unwrap_or(b' '),
            b'+' | b'-' if negative => b'-',
            b'-' => b' ',
            other => other,
        })
        .collect();
    text.reverse();

    let mut fraction = fraction.iter().copied().filter(u8::is_ascii_digit);
    let mut exponent = if exponent.is_empty() { b"E+000" } else { exponent }.iter().copied();
    text.extend(right.iter().map(|&mark| match mark {
        b'#' => fraction.next().unwrap_or(b'0'),
        b'^' => exponent.next().unwrap_or(b' '),
        b';' => b' ',
        other => other,
    }));
    text
}

fn split_before<'a>(text: &'a [u8], marks: &[u8]) -> (&'a [u8], &'a [u8]) {
    text.split_at(text.iter().position(|c| marks.contains(c)).unwrap_or(text.len()))
}
