//! The rows of characters that the rain is built from.

/// A built-in row of characters, from the darkest to the brightest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ramp {
    /// Punctuation.
    Standard,
    /// Punctuation and letters.
    Detailed,
    /// Shaded blocks.
    Blocks,
    /// Bars of growing width.
    Bars,
    /// Zeros and ones.
    Binary,
    /// Dots, crosses, `#` and `@`.
    Symbols,
    /// The digits 1 to 9.
    Numeric,
    /// The code of the films.
    #[default]
    Katakana,
}

impl Ramp {
    /// Every ramp.
    pub const ALL: [Self; 8] = [
        Self::Standard,
        Self::Detailed,
        Self::Blocks,
        Self::Bars,
        Self::Binary,
        Self::Symbols,
        Self::Numeric,
        Self::Katakana,
    ];

    /// Its name in options and preset files.
    pub fn name(self) -> &'static str {
        self.name_and_characters().0
    }

    pub(crate) fn characters(self) -> &'static str {
        self.name_and_characters().1
    }

    fn name_and_characters(self) -> (&'static str, &'static str) {
        match self {
            Self::Standard => ("standard", " .:-=+*#%@"),
            Self::Detailed => ("detailed", " .,:;!~+<>ilrtcvxzjfsnuoeakhdbqpwmXZUOQ08%#B&WM@"),
            Self::Blocks => ("blocks", " ░▒▓█"),
            Self::Bars => ("bars", " ▏▎▍▌▋▊▉█"),
            Self::Binary => ("binary", " 01"),
            Self::Symbols => ("symbols", " .·:+×*#@"),
            Self::Numeric => ("numeric", " 123456789"),
            Self::Katakana => ("katakana", ":=+ﾄｿ1ﾆ7ﾊﾘﾅｼﾒZｹﾑﾂﾏ2ｽｱﾕﾋｸﾜｴｺｳ3ﾃﾔ5ﾗｦﾐﾇﾁﾙｷｻﾀｵｶﾈｾﾓ0ﾎﾖ8"),
        }
    }
}
