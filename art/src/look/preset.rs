//! Whole looks: the built-in ones, and TOML files.

use toml::{Table, Value};

use super::{Adjustment, Control, Look, Palette, Ramp, Setting, Track};
use crate::Error;

/// The key of a preset file that names the look which its other keys change.
const BASE: &str = "base";

/// A built-in look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// Green katakana and digits over the whole frame, as in the films.
    DigitalRain,
    /// Only the lit figure, in green digits with long trails.
    CodePortrait,
    /// Fine, fast zeros and ones in cyan.
    BinaryStorm,
    /// Large red digits with short trails.
    RedAlert,
    /// Flat green digits over a glow of the picture as it is, with no bloom.
    Plain,
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 5] =
        [Self::DigitalRain, Self::CodePortrait, Self::BinaryStorm, Self::RedAlert, Self::Plain];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::DigitalRain => "digital-rain",
            Self::CodePortrait => "code-portrait",
            Self::BinaryStorm => "binary-storm",
            Self::RedAlert => "red-alert",
            Self::Plain => "plain",
        }
    }

    /// The preset of a name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    /// Its value for every setting.
    pub fn look(self) -> Look {
        use Control::*;
        let mut look = Look::default();
        let numbers: &[(Control, f64)] = match self {
            Self::DigitalRain => &[
                (CellSize, 24.0),
                (Roll, 1.0),
                (Trail, 0.8),
                (Spacing, 48.0),
                (Depth, 0.7),
                (Bloom, 0.65),
                (Bold, 0.5),
                (Ambient, 0.35),
                (Background, 0.25),
            ],
            Self::CodePortrait => {
                look.ramp = Ramp::Numeric;
                &[
                    (CellSize, 11.0),
                    (BlackLevel, 0.2),
                    (Speed, 0.7),
                    (Roll, 0.4),
                    (Trail, 1.0),
                    (Stretch, 1.45),
                    (Ambient, 0.5),
                ]
            }
            Self::BinaryStorm => {
                // The binary ramp's space would break up the streaks.
                (look.ramp, look.custom_ramp) = (Ramp::Binary, vec!['1', '0']);
                look.colour = [0x29, 0xD8, 0xFF];
                &[
                    (CellSize, 10.0),
                    (Speed, 2.5),
                    (Roll, 0.5),
                    (Trail, 0.9),
                    (Spacing, 28.0),
                    (Ambient, 0.4),
                    (Stretch, 1.4),
                ]
            }
            Self::RedAlert => {
                look.ramp = Ramp::Numeric;
                look.colour = [0xFF, 0x29, 0x24];
                &[
                    (CellSize, 22.0),
                    (Background, 0.25),
                    (Speed, 1.8),
                    (Roll, 0.8),
                    (Trail, 0.5),
                    (Variety, 0.4),
                    (Spacing, 20.0),
                    (Bloom, 0.6),
                    (Ambient, 0.22),
                    (Stretch, 1.4),
                ]
            }
            Self::Plain => {
                look.tracks = Control::ALL.map(|control| Track::constant(control.plain_value()));
                (look.ramp, look.palette) = (Ramp::Numeric, Palette::Flat);
                (look.mirror, look.dissolve) = (false, false);
                &[]
            }
        };
        for &(control, value) in numbers {
            look.set_number(control, value);
        }
        look
    }
}

impl Look {
    /// Reads a preset file, and says what had to change to make it fit.
    ///
    /// A file that names no `base` starts from [`Preset::Plain`], whose values never change.
    pub fn from_toml(text: &str) -> Result<(Self, Vec<Adjustment>), Error> {
        let mut look = Preset::Plain.look();
        let adjustments = look.apply_toml(text)?;
        Ok((look, adjustments))
    }

    /// A preset file with every setting, which reads back as this look.
    pub fn to_toml(&self) -> String {
        let line = |setting: Setting| {
            let text = self.get(setting);
            let value = match setting {
                Setting::Number(_) => text.parse().map(Value::Float).ok(),
                _ if setting.is_switch() => text.parse().map(Value::Boolean).ok(),
                _ => None,
            };
            format!("{} = {}\n", setting.name(), value.unwrap_or(Value::String(text)))
        };
        Setting::all().map(line).collect()
    }

    /// Applies a preset file, whose keys are `base` and the names of settings.
    pub fn apply_toml(&mut self, text: &str) -> Result<Vec<Adjustment>, Error> {
        let mut entries = Vec::new();
        for (key, value) in text.parse::<Table>()? {
            if key.eq_ignore_ascii_case(BASE) {
                *self = base(&value)?;
            } else {
                entries.push((setting_named(&key)?, value));
            }
        }
        let mut adjustments = Vec::new();
        for setting in Setting::all() {
            for (_, value) in entries.iter().filter(|(named, _)| *named == setting) {
                adjustments.extend(self.set(setting, &as_text(setting, value)?)?);
            }
        }
        Ok(adjustments)
    }
}

fn base(value: &Value) -> Result<Look, Error> {
    let name = value.as_str().unwrap_or(value.type_str());
    if name.eq_ignore_ascii_case("default") {
        return Ok(Look::default());
    }
    Preset::named(name).map(Preset::look).ok_or_else(|| Error::BadValue {
        setting: BASE,
        value: name.to_owned(),
        reason: format!("choose from default, {}", Preset::ALL.map(Preset::name).join(", ")),
    })
}

fn setting_named(key: &str) -> Result<Setting, Error> {
    let name = key.to_lowercase().replace('_', "-").replace("colour", "color");
    let unknown = || Error::UnknownSetting {
        name: key.to_owned(),
        known: Vec::from_iter([BASE].into_iter().chain(Setting::all().map(Setting::name)))
            .join(", "),
    };
    Setting::all().find(|setting| setting.name() == name).ok_or_else(unknown)
}

fn as_text(setting: Setting, value: &Value) -> Result<String, Error> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        Value::Boolean(switch) => Ok(switch.to_string()),
        other => Err(super::bad_value(
            setting,
            other.type_str(),
            "write it as on the command line, in quotes",
        )),
    }
}
