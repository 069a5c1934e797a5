//! What the rain looks like: its settings, their keyframes, and presets.

mod font;
mod palette;
mod preset;
mod ramp;
mod setting;
mod track;

use std::fmt;

use planar::Rgb;
use unicode_normalization::UnicodeNormalization;

use crate::Error;
pub(crate) use font::FontChoice;
pub(crate) use palette::Palette;
use palette::{hex, parse_colour};
pub use preset::Preset;
pub use ramp::Ramp;
pub use setting::{Control, Setting};
pub use track::Track;

const FILM_GREEN: Rgb = [0x29, 0xFF, 0x6B];
const MAX_RAMP_LENGTH: usize = 256;
const MAX_TEXT_LENGTH: usize = 120;
/// Fonts name their weights in hundreds.
const WEIGHT_STEP: f64 = 100.0;

/// A value for every [`Setting`], always within its range.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    tracks: [Track; Control::ALL.len()],
    ramp: Ramp,
    custom_ramp: Vec<char>,
    /// Whether the dark parts get the dense characters.
    pub invert_ramp: bool,
    /// The colour that the code glows in.
    pub colour: Rgb,
    pub(crate) palette: Palette,
    pub(crate) mirror: bool,
    pub(crate) dissolve: bool,
    pub(crate) empty_start: bool,
    pub(crate) font: FontChoice,
    pub(crate) text: String,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            tracks: Control::ALL.map(|control| Track::constant(control.default_value())),
            ramp: Ramp::default(),
            custom_ramp: Vec::new(),
            invert_ramp: false,
            colour: FILM_GREEN,
            palette: Palette::Glow,
            mirror: true,
            dissolve: true,
            empty_start: false,
            font: FontChoice::Monospace,
            text: String::new(),
        }
    }
}

impl Look {
    /// Sets anything from its written form, and says what had to change to make it fit.
    ///
    /// Choosing a ramp clears the custom ramp, and choosing a colour leaves a palette of several.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<Vec<Adjustment>, Error> {
        let refuse = |reason: &str| bad_value(setting, value, reason);
        let switch = || value.parse().map_err(|_| refuse("give true or false"));
        match setting {
            Setting::Number(control) => {
                let track = Track::parse(value)
                    .ok_or_else(|| refuse("give a number, or keyframes such as 0s=0,2s=1"))?;
                return Ok(self.set_track(control, track));
            }
            Setting::CustomRamp => return Ok(Vec::from_iter(self.set_custom_ramp(value))),
            Setting::Color => {
                let colour = parse_colour(value)
                    .ok_or_else(|| refuse("give a colour such as #29ff6b or cyan"))?;
                self.set_colour(colour);
            }
            Setting::Palette => {
                self.palette = Palette::parse(value).ok_or_else(|| refuse(&Palette::advice()))?;
            }
            Setting::Ramp => {
                let named = |ramp: &Ramp| ramp.name().eq_ignore_ascii_case(value);
                let choices = Ramp::ALL.map(Ramp::name).join(", ");
                let ramp = Ramp::ALL.into_iter().find(named);
                self.set_ramp(ramp.ok_or_else(|| refuse(&format!("choose from {choices}")))?);
            }
            Setting::InvertRamp => self.invert_ramp = switch()?,
            Setting::Mirror => self.mirror = switch()?,
            Setting::Dissolve => self.dissolve = switch()?,
            Setting::EmptyStart => self.empty_start = switch()?,
            Setting::Font => self.font = FontChoice::named(value),
            Setting::Text => {
                let text: String = value.trim().nfc().collect();
                if text.chars().count() > MAX_TEXT_LENGTH {
                    return Err(refuse(&format!("the limit is {MAX_TEXT_LENGTH} characters")));
                }
                self.text = text;
            }
        }
        Ok(Vec::new())
    }

    /// A setting in the written form that [`Look::set`] takes.
    pub fn get(&self, setting: Setting) -> String {
        match setting {
            Setting::Number(control) => self.track(control).to_string(),
            Setting::Color => hex(self.colour),
            Setting::Palette => self.palette.to_string(),
            Setting::Ramp => self.ramp.name().to_owned(),
            Setting::CustomRamp => self.custom_ramp.iter().collect(),
            Setting::InvertRamp => self.invert_ramp.to_string(),
            Setting::Mirror => self.mirror.to_string(),
            Setting::Dissolve => self.dissolve.to_string(),
            Setting::EmptyStart => self.empty_start.to_string(),
            Setting::Font => self.font.name().to_owned(),
            Setting::Text => self.text.clone(),
        }
    }

    /// Holds a control at one value, kept within its range.
    pub fn set_number(&mut self, control: Control, value: f64) {
        self.set_track(control, Track::constant(value));
    }

    /// Chooses one colour in place of any palette of several.
    pub fn set_colour(&mut self, colour: Rgb) {
        self.colour = colour;
        if !self.is_flat() {
            self.palette = Palette::Glow;
        }
    }

    /// Chooses a built-in ramp in place of any custom one.
    pub fn set_ramp(&mut self, ramp: Ramp) {
        self.ramp = ramp;
        self.custom_ramp.clear();
    }

    /// The built-in ramp that was chosen last.
    pub fn ramp(&self) -> Ramp {
        self.ramp
    }

    /// A control's value through time.
    pub fn track(&self, control: Control) -> &Track {
        &self.tracks[control as usize]
    }

    /// Takes over another look's message.
    pub fn with_text_of(self, other: &Self) -> Self {
        let text = other.text.clone();
        Self { text, ..self }
    }

    /// The time of the last keyframe, in seconds.
    pub fn last_keyframe(&self) -> f64 {
        self.tracks.iter().flat_map(Track::times).fold(0.0, f64::max)
    }

    /// The names of the settings whose value at this moment is not the one they start with.
    pub fn unclosed_at(&self, seconds: f64) -> impl Iterator<Item = &'static str> {
        let differs = move |&control: &Control| self.at(control, 0.0) != self.at(control, seconds);
        let controls = Control::ALL.into_iter().filter(differs);
        let settings = controls.map(Setting::Number);
        settings.chain(self.empty_start.then_some(Setting::EmptyStart)).map(Setting::name)
    }

    /// The characters in use, from dark to bright. There is at least one.
    pub(crate) fn characters(&self) -> Vec<char> {
        if self.custom_ramp.is_empty() {
            self.ramp.characters().chars().collect()
        } else {
            self.custom_ramp.clone()
        }
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.palette == Palette::Flat
    }

    pub(crate) fn at(&self, control: Control, seconds: f64) -> f32 {
        self.track(control).at(seconds) as f32
    }

    pub(crate) fn weight_at(&self, seconds: f64) -> u16 {
        ((self.track(Control::Weight).at(seconds) / WEIGHT_STEP).round() * WEIGHT_STEP) as u16
    }

    fn set_track(&mut self, control: Control, mut track: Track) -> Vec<Adjustment> {
        let (min, max) = control.range().into_inner();
        let clamp = |value: &mut f64| {
            let (given, used) = (*value, value.max(min).min(max));
            *value = used;
            (given != used).then_some(Adjustment::Clamped { control, given, used })
        };
        let adjustments = track.values_mut().filter_map(clamp).collect();
        self.tracks[control as usize] = track;
        adjustments
    }

    fn set_custom_ramp(&mut self, text: &str) -> Option<Adjustment> {
        self.custom_ramp = text.trim_end().nfc().collect();
        let length = self.custom_ramp.len();
        (length > MAX_RAMP_LENGTH).then(|| {
            let kept = |place| self.custom_ramp[place * (length - 1) / (MAX_RAMP_LENGTH - 1)];
            self.custom_ramp = (0..MAX_RAMP_LENGTH).map(kept).collect();
            Adjustment::Thinned { length }
        })
    }
}

fn bad_value(setting: Setting, value: &str, reason: &str) -> Error {
    Error::BadValue { setting: setting.name(), value: value.to_owned(), reason: reason.to_owned() }
}

/// A value that was changed to fit. Its text is a message for the user.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    /// A number lay outside its range.
    Clamped { control: Control, given: f64, used: f64 },
    /// A custom ramp had too many characters.
    Thinned { length: usize },
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Clamped { control, given, used } => {
                let name = Setting::Number(control).name();
                let (min, max) = control.range().into_inner();
                write!(f, "{name} {given} is outside {min} to {max}; clamped to {used}")
            }
            Self::Thinned { length } => {
                write!(f, "custom-ramp has {length} characters; thinned to {MAX_RAMP_LENGTH}")
            }
        }
    }
}
