//! The keys that stand for a joystick's switches.

use std::str::FromStr;

use amos_runtime::Joystick;

use super::place::Place;

const SWITCHES: [Joystick; 5] =
    [Joystick::UP, Joystick::DOWN, Joystick::LEFT, Joystick::RIGHT, Joystick::FIRE];
const ARROWS: &str = "Up,Down,Left,Right,LCtrl,RCtrl,RShift";

/// The keys of one joystick; by default none.
///
/// As text: `arrows`, `wasd`, `keypad` or `none`; or the keys for up, down, left, right and fire with
/// commas between them. Any further keys also fire.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JoystickKeys(Vec<Place>);

/// Why text is not the keys of a joystick.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadKeys {
    /// There are too few.
    #[error("give arrows, wasd, keypad, none, or the keys for up,down,left,right,fire")]
    Count,
    /// This is no key.
    #[error("{0:?} is no key; give a letter, a digit or one of {names}", names = names())]
    Name(String),
}

impl JoystickKeys {
    /// The arrow keys, with either Ctrl or the right Shift to fire.
    pub fn arrows() -> Self {
        Self(ARROWS.split(',').filter_map(named).collect())
    }

    pub(super) fn switch(&self, key: Place) -> Option<Joystick> {
        let index = self.0.iter().position(|&own| own == key)?;
        Some(SWITCHES.get(index).copied().unwrap_or(Joystick::FIRE))
    }
}

impl FromStr for JoystickKeys {
    type Err = BadKeys;

    fn from_str(text: &str) -> Result<Self, BadKeys> {
        let keys = match &*text.to_ascii_lowercase() {
            "none" => return Ok(Self::default()),
            "arrows" => ARROWS,
            "wasd" => "W,S,A,D,LCtrl,LShift",
            "keypad" => "Kp8,Kp2,Kp4,Kp6,Kp0,Kp5",
            _ => text,
        };
        if keys.split(',').count() < SWITCHES.len() {
            return Err(BadKeys::Count);
        }
        let key = |name: &str| named(name.trim()).ok_or_else(|| BadKeys::Name(name.into()));
        keys.split(',').map(key).collect::<Result<_, _>>().map(Self)
    }
}

fn name(key: Place) -> String {
    format!("{key:?}").replace("Num", "")
}

fn named(wanted: &str) -> Option<Place> {
    Place::all().find(|&key| name(key).eq_ignore_ascii_case(wanted))
}

fn names() -> String {
    Place::all().map(name).filter(|name| name.len() > 1).collect::<Vec<_>>().join(" ")
}
