//! Whole looks: the built-in ones, and TOML files.

use toml::{Table, Value};

use super::{Adjustment, Control, FILM_CODE, Look, Ramp, Setting};
use crate::Error;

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
}

impl Preset {
    /// Every preset.
    pub const ALL: [Self; 4] =
        [Self::DigitalRain, Self::CodePortrait, Self::BinaryStorm, Self::RedAlert];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::DigitalRain => "digital-rain",
            Self::CodePortrait => "code-portrait",
            Self::BinaryStorm => "binary-storm",
            Self::RedAlert => "red-alert",
        }
    }

    /// Its value for every setting.
    pub fn look(self) -> Look {
        use Control::*;
        let mut look = Look::default();
        let numbers: &[(Control, f64)] = match self {
            Self::DigitalRain => {
                look.custom_ramp = FILM_CODE.chars().collect();
                &[(CellSize, 18.0), (Roll, 0.85), (Trail, 0.8), (Spacing, 26.0)]
            }
            Self::CodePortrait => &[
                (CellSize, 12.0),
                (BlackLevel, 0.2),
                (Background, 0.45),
                (Speed, 0.7),
                (Roll, 0.3),
                (Trail, 1.0),
                (Spacing, 22.0),
            ],
            Self::BinaryStorm => {
                look.ramp = Ramp::Binary;
                look.colour = [0x29, 0xD8, 0xFF];
                &[(CellSize, 9.0), (Background, 0.4), (Speed, 2.5), (Trail, 0.9), (Spacing, 24.0)]
            }
            Self::RedAlert => {
                look.colour = [0xFF, 0x29, 0x24];
                &[
                    (CellSize, 26.0),
                    (Background, 0.45),
                    (Weight, 700.0),
                    (Speed, 1.8),
                    (Roll, 0.8),
                    (Trail, 0.35),
                    (Spacing, 20.0),
                ]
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
    pub fn from_toml(text: &str) -> Result<(Self, Vec<Adjustment>), Error> {
        let mut look = Self::default();
        let adjustments = look.apply_toml(text)?;
        Ok((look, adjustments))
    }

    /// A preset file with every setting, which reads back as this look.
    pub fn to_toml(&self) -> String {
        let line = |setting: Setting| {
            let text = self.get(setting);
            let value = match setting {
                Setting::Number(_) => text.parse().map(Value::Float).ok(),
                Setting::InvertRamp => text.parse().map(Value::Boolean).ok(),
                _ => None,
            };
            format!("{} = {}\n", setting.name(), value.unwrap_or(Value::String(text)))
        };
        Setting::all().map(line).collect()
    }

    /// Applies a preset file, whose keys are the names of settings.
    pub fn apply_toml(&mut self, text: &str) -> Result<Vec<Adjustment>, Error> {
        let mut entries = Vec::new();
        for (key, value) in text.parse::<Table>()? {
            entries.push((setting_named(&key)?, value));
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

fn setting_named(key: &str) -> Result<Setting, Error> {
    let name = key.to_lowercase().replace('_', "-").replace("colour", "color");
    let unknown = || Error::UnknownSetting {
        name: key.to_owned(),
        known: Vec::from_iter(Setting::all().map(Setting::name)).join(", "),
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
