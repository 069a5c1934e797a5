//! Every setting, declared once for options, preset files and help.

use std::ops::RangeInclusive;

/// A setting that is a number, and so can have keyframes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // `Setting::help` describes each.
pub enum Control {
    CellSize,
    Amount,
    Background,
    BlackLevel,
    Weight,
    Speed,
    Roll,
    Trail,
    Spacing,
    GlowFloor,
    Bloom,
    Ambient,
    Variety,
    Depth,
    Slant,
    Stretch,
    Bold,
    Exposure,
    WhiteLevel,
    Gamma,
    Detail,
    WriteTime,
}

struct Facts {
    name: &'static str,
    range: RangeInclusive<f64>,
    default: f64,
    plain: f64,
    help: &'static str,
}

impl Control {
    /// Every control, in the order of declaration.
    pub const ALL: [Self; 22] = [
        Self::CellSize,
        Self::Amount,
        Self::Background,
        Self::BlackLevel,
        Self::Weight,
        Self::Speed,
        Self::Roll,
        Self::Trail,
        Self::Spacing,
        Self::GlowFloor,
        Self::Bloom,
        Self::Ambient,
        Self::Variety,
        Self::Depth,
        Self::Slant,
        Self::Stretch,
        Self::Bold,
        Self::Exposure,
        Self::WhiteLevel,
        Self::Gamma,
        Self::Detail,
        Self::WriteTime,
    ];

    /// The values that it can take.
    pub fn range(self) -> RangeInclusive<f64> {
        self.facts().range
    }

    /// Its value until it is set.
    pub fn default_value(self) -> f64 {
        self.facts().default
    }

    /// Its value in the `plain` preset. Preset files rely on these, so they never change.
    pub(super) fn plain_value(self) -> f64 {
        self.facts().plain
    }

    #[rustfmt::skip]
    fn facts(self) -> Facts {
        let (name, range, default, plain, help) = match self {
            Self::CellSize => ("cell-size", 4.0..=72.0, 12.0, 14.0, "The size of a character, in pixels of a 1080p frame"),
            Self::Amount => ("amount", 0.0..=1.0, 1.0, 1.0, "From the untouched picture to the full rain"),
            Self::Background => ("background", 0.0..=1.0, 0.15, 0.3, "How strongly the figure glows behind the code"),
            Self::BlackLevel => ("black-level", 0.0..=0.9, 0.0, 0.0, "The brightness up to which the picture counts as black"),
            Self::Weight => ("weight", 200.0..=900.0, 700.0, 600.0, "How heavy the strokes are"),
            Self::Speed => ("speed", 0.0..=5.0, 1.0, 1.0, "How fast drops fall and characters swap"),
            Self::Roll => ("roll", 0.0..=1.0, 0.6, 0.5, "How far along the ramp a character may stray"),
            Self::Trail => ("trail", 0.0..=1.0, 0.6, 0.5, "The length of a tail, as a share of the gap between drops"),
            Self::Spacing => ("spacing", 4.0..=128.0, 44.0, 32.0, "The average number of rows between two drops"),
            Self::GlowFloor => ("glow-floor", 0.0..=1.0, 0.6, 0.6, "How much of the glow shows between drops"),
            Self::Bloom => ("bloom", 0.0..=1.0, 0.4, 0.0, "How much light spills from the characters"),
            Self::Ambient => ("ambient", 0.0..=1.0, 0.5, 0.0, "How brightly the characters stay lit between drops"),
            Self::Variety => ("variety", 0.0..=1.0, 0.7, 0.0, "How much the drops differ in brightness and length"),
            Self::Depth => ("depth", 0.0..=1.0, 0.0, 0.0, "How brightly smaller, slower rain falls behind, out of focus"),
            Self::Slant => ("slant", -45.0..=45.0, 0.0, 0.0, "The degrees by which the rain falls to the right"),
            Self::Stretch => ("stretch", 0.5..=2.0, 1.25, 1.0, "How wide the characters are, as far as their cells allow"),
            Self::Bold => ("bold", 0.0..=1.0, 0.4, 0.0, "How much the strokes are thickened beyond their weight"),
            Self::Exposure => ("exposure", 0.0..=1.0, 1.0, 0.0, "From the picture's own brightness to automatic exposure"),
            Self::WhiteLevel => ("white-level", 0.1..=1.0, 1.0, 1.0, "The brightness from which the picture counts as white"),
            Self::Gamma => ("gamma", 0.25..=4.0, 1.0, 1.0, "Above 1 lightens the picture's middle tones, below 1 darkens them"),
            Self::Detail => ("detail", 0.0..=1.0, 0.85, 0.0, "How much of the picture's fine detail the code brings out"),
            Self::WriteTime => ("write-time", 0.0..=60.0, 2.0, 0.0, "The seconds that drops take to write the message"),
        };
        Facts { name, range, default, plain, help }
    }
}

/// Anything that a [`Look`](crate::Look) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // `Setting::help` describes each.
pub enum Setting {
    Number(Control),
    Color,
    Palette,
    Ramp,
    CustomRamp,
    InvertRamp,
    Mirror,
    Dissolve,
    EmptyStart,
    Font,
    Text,
}

impl Setting {
    /// Every setting, in the order in which to apply several.
    pub fn all() -> impl Iterator<Item = Self> {
        let others = [
            Self::Color,
            Self::Palette,
            Self::Ramp,
            Self::CustomRamp,
            Self::InvertRamp,
            Self::Mirror,
            Self::Dissolve,
            Self::EmptyStart,
            Self::Font,
            Self::Text,
        ];
        Control::ALL.map(Self::Number).into_iter().chain(others)
    }

    /// Its name in options and preset files.
    pub fn name(self) -> &'static str {
        self.name_and_help().0
    }

    /// Whether it is either `true` or `false`.
    pub fn is_switch(self) -> bool {
        matches!(self, Self::InvertRamp | Self::Mirror | Self::Dissolve | Self::EmptyStart)
    }

    /// One line on what it does.
    pub fn help(self) -> &'static str {
        self.name_and_help().1
    }

    #[rustfmt::skip]
    fn name_and_help(self) -> (&'static str, &'static str) {
        match self {
            Self::Number(control) => (control.facts().name, control.facts().help),
            Self::Color => ("color", "The colour of the code, as in CSS [default: #29ff6b]"),
            Self::Palette => ("palette", "glow or flat, in the colour; fire, ice, neon or aurora; or colours from tail to head [default: glow]"),
            Self::Ramp => ("ramp", "The characters, from dark to bright [default: katakana]"),
            Self::CustomRamp => ("custom-ramp", "Your own characters, from dark to bright"),
            Self::InvertRamp => ("invert-ramp", "Give the dense characters to the dark parts"),
            Self::Mirror => ("mirror", "Mirror the katakana, as in the films [default: true]"),
            Self::Dissolve => ("dissolve", "Let the amount take the picture drop by drop, not evenly [default: true]"),
            Self::EmptyStart => ("empty-start", "Begin with an empty screen"),
            Self::Font => ("font", "monospace, serif, sans-serif, an installed family or a file [default: monospace]"),
            Self::Text => ("text", "A message for the rain to write"),
        }
    }
}
