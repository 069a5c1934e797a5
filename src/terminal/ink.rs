//! The colours that a terminal has.

use std::env;

/// Terminals that always have 24-bit colour. Their names outlive `ssh`, which drops `COLORTERM`.
const TRUE_COLOUR_NAMES: [&str; 6] = ["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"];
/// Colours 16 to 231 have these levels of red, green and blue.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
const FIRST_OF_CUBE: u8 = 16;
/// Colours 232 to 255 are the greys 8, 18 and so on.
const FIRST_GREY: u8 = 232;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    TrueColour,
    /// xterm's 256 colours, less the first 16, which users change.
    Indexed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Rgb([u8; 3]),
    Index(u8),
}

impl Depth {
    pub fn of_terminal() -> Self {
        let variable = |name| env::var(name).unwrap_or_default();
        let is_true = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || TRUE_COLOUR_NAMES.iter().any(|name| variable("TERM").contains(name))
            // xterm has it too, but clears `COLORTERM`.
            || variable("TERM").starts_with("xterm") && !variable("XTERM_VERSION").is_empty()
            || cfg!(windows);
        if is_true { Self::TrueColour } else { Self::Indexed }
    }

    pub fn ink(self, rgb: [u8; 3]) -> Ink {
        match self {
            Self::TrueColour => Ink::Rgb(rgb),
            Self::Indexed => Ink::Index(nearest(rgb)),
        }
    }
}

impl Ink {
    /// Whether no level differs by more than `slack`.
    pub fn is_near(self, other: Self, slack: u8) -> bool {
        match (self, other) {
            (Self::Rgb(one), Self::Rgb(other)) => {
                one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= slack)
            }
            _ => self == other,
        }
    }
}

fn nearest(rgb: [u8; 3]) -> u8 {
    let steps = rgb.map(|level| (0..6).min_by_key(|&step| CUBE[step].abs_diff(level)).unwrap_or(0));
    let sum: u16 = rgb.map(u16::from).iter().sum();
    let grey = (sum.saturating_sub(9) / 30).min(23) as u8;
    if distance(rgb, steps.map(|step| CUBE[step])) <= distance(rgb, [8 + 10 * grey; 3]) {
        FIRST_OF_CUBE + (36 * steps[0] + 6 * steps[1] + steps[2]) as u8
    } else {
        FIRST_GREY + grey
    }
}

fn distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colour_of(index: u8) -> [u8; 3] {
        match index.checked_sub(FIRST_GREY) {
            Some(grey) => [8 + 10 * grey; 3],
            None => [36, 6, 1].map(|unit| CUBE[usize::from((index - FIRST_OF_CUBE) / unit % 6)]),
        }
    }

    #[test]
    fn no_colour_of_the_256_is_nearer() {
        assert_eq!([[0; 3], [0, 255, 0], [128; 3], [255; 3]].map(nearest), [16, 46, 244, 231]);
        for rgb in (0..1_u32 << 24).step_by(4099).map(|n| [0, 8, 16].map(|bit| (n >> bit) as u8)) {
            let best = (FIRST_OF_CUBE..=u8::MAX).map(|index| distance(rgb, colour_of(index))).min();
            assert_eq!(Some(distance(rgb, colour_of(nearest(rgb)))), best, "{rgb:?}");
        }
    }
}
