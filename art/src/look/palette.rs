//! How light becomes colour.

use std::fmt;

use planar::Rgb;

/// Each from the end of a tail to its head.
const NAMED: [(&str, &[Rgb]); 4] = [
    ("fire", &[[0x58, 0x04, 0x00], [0xE0, 0x30, 0x00], [0xFF, 0xA8, 0x18], [0xFF, 0xFC, 0xE0]]),
    ("ice", &[[0x08, 0x14, 0x68], [0x10, 0x68, 0xE0], [0x50, 0xE0, 0xFF], [0xFF, 0xFF, 0xFF]]),
    ("neon", &[[0x20, 0x08, 0x68], [0x98, 0x10, 0xD0], [0xFF, 0x48, 0xB0], [0xB8, 0xFF, 0xFF]]),
    ("aurora", &[[0x28, 0x0C, 0x60], [0x00, 0x88, 0xA8], [0x38, 0xFF, 0x88], [0xFF, 0xFF, 0xE0]]),
];
const MOST_COLOURS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Palette {
    /// The look's colour times the brightness, as the screen counts it and not in linear light.
    Flat,
    /// From a deep shade of the look's colour, through the colour itself, to white.
    Glow,
    /// At least two colours, from the end of a tail to its head.
    Colours(Vec<Rgb>),
}

impl Palette {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let name = text.trim().to_lowercase();
        if let Some((_, colours)) = NAMED.iter().find(|(known, _)| *known == name) {
            return Some(Self::Colours(colours.to_vec()));
        }
        match name.as_str() {
            "flat" => return Some(Self::Flat),
            "glow" => return Some(Self::Glow),
            _ => {}
        }
        // A comma within brackets belongs to one colour, as in rgb(1,2,3).
        let mut depth = 0;
        let parts = text.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        });
        let colours = Option::<Vec<_>>::from_iter(parts.map(parse_colour))?;
        (2..=MOST_COLOURS).contains(&colours.len()).then_some(Self::Colours(colours))
    }

    /// What [`Palette::parse`] takes.
    pub(crate) fn advice() -> String {
        let names = NAMED.map(|(name, _)| name).join(", ");
        format!("give glow, flat, {names}, or 2 to {MOST_COLOURS} colours such as navy,cyan,white")
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flat => f.write_str("flat"),
            Self::Glow => f.write_str("glow"),
            Self::Colours(colours) => match NAMED.iter().find(|(_, named)| named == colours) {
                Some((name, _)) => f.write_str(name),
                None => f.write_str(&Vec::from_iter(colours.iter().copied().map(hex)).join(",")),
            },
        }
    }
}

pub(super) fn parse_colour(text: &str) -> Option<Rgb> {
    let [red, green, blue, _] = csscolorparser::parse(text).ok()?.to_rgba8();
    Some([red, green, blue])
}

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
