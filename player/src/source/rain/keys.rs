//! The keys of the live window.

use art::{Control, Look, Preset, Ramp, Setting};

use crate::source::KeyHelp;

pub const HELP: &[KeyHelp] = &[
    ("1-5", "presets"),
    ("0", "back to the first look"),
    ("- +", "speed"),
    ("[ ]", "cell size"),
    ("Q W", "trail"),
    ("E R", "roll"),
    ("T Y", "background"),
    ("A D", "amount"),
    ("Z X", "black level"),
    ("V B", "bloom"),
    ("U O", "depth"),
    ("J L", "ambient"),
    ("C", "next colour"),
    ("M", "next ramp"),
    ("N", "invert the ramp"),
    ("K", "keep the look"),
];

/// The keys that lower and that raise each control, and by how much.
const STEPS: [(&str, &str, Control, f64); 10] = [
    ("-", "+=", Control::Speed, 0.25),
    ("[", "]", Control::CellSize, 2.0),
    ("q", "w", Control::Trail, 0.1),
    ("e", "r", Control::Roll, 0.1),
    ("t", "y", Control::Background, 0.1),
    ("a", "d", Control::Amount, 0.1),
    ("z", "x", Control::BlackLevel, 0.05),
    ("v", "b", Control::Bloom, 0.1),
    ("u", "o", Control::Depth, 0.1),
    ("j", "l", Control::Ambient, 0.1),
];

const COLOURS: [(&str, [u8; 3]); 6] = [
    ("green", [0x29, 0xFF, 0x6B]),
    ("cyan", [0x29, 0xD8, 0xFF]),
    ("red", [0xFF, 0x29, 0x24]),
    ("amber", [0xFF, 0xB0, 0x20]),
    ("violet", [0xB8, 0x60, 0xFF]),
    ("white", [0xE0, 0xE0, 0xE0]),
];

/// The look that a key makes of `now`, and a line that says so.
pub fn press(key: char, now: &Look, first: &Look, seconds: f64) -> Option<(Look, String)> {
    let mut look = now.clone();
    let notice = match key {
        '0' => return Some((first.clone(), "first look".into())),
        '1'..='9' => {
            let preset = Preset::ALL.get(key as usize - '1' as usize)?;
            return Some((preset.look().with_text_of(now), preset.name().into()));
        }
        'c' => {
            let (name, colour) = after(&COLOURS, |&(_, colour)| colour == now.colour);
            look.set_colour(colour);
            format!("color {name}")
        }
        'm' => {
            look.set_ramp(after(&Ramp::ALL, |&ramp| ramp == now.ramp()));
            format!("ramp {}", look.ramp().name())
        }
        'n' => {
            look.invert_ramp = !now.invert_ramp;
            format!("invert-ramp {}", look.invert_ramp)
        }
        _ => {
            let mut steps = STEPS.into_iter();
            let (lower, _, control, step) =
                steps.find(|(lower, raise, ..)| lower.contains(key) || raise.contains(key))?;
            let step = if lower.contains(key) { -step } else { step };
            // Rounded, so that steps down arrive at exactly 0.
            let value = ((now.track(control).at(seconds) + step) * 100.0).round() / 100.0;
            look.set_number(control, value);
            let name = Setting::Number(control).name();
            format!("{name} {}", look.track(control).at(seconds))
        }
    };
    Some((look, notice))
}

/// The choice that follows the current one, or the first.
fn after<T: Copy>(choices: &[T], is_current: impl Fn(&T) -> bool) -> T {
    let next = choices.iter().position(is_current).map_or(0, |at| at + 1);
    choices[next % choices.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notices(keys: &str) -> Vec<String> {
        let first = Look::default();
        let mut now = first.clone();
        let mut type_key = |key| {
            let notice;
            (now, notice) = press(key, &now, &first, 0.0)?;
            Some(notice)
        };
        keys.chars().filter_map(&mut type_key).collect()
    }

    #[test]
    fn keys_step_a_control_as_far_as_its_range() {
        let expected = ["background 0.05", "background 0", "background 0", "background 0"];
        assert_eq!(notices("tttt"), expected);
    }

    #[test]
    fn keys_choose_presets_colours_and_ramps_and_go_back() {
        let expected = ["binary-storm", "color red", "ramp symbols", "first look", "speed 1.25"];
        assert_eq!(notices("3cm90+"), expected);
    }
}
