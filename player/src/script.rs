//! Keys, mouse and joysticks by frame number, as `--input` reads and `--record` writes them.

use std::fmt::{self, Display};

use amos_runtime::{Buttons, InputEvent, Joystick, Key, Port, Shifts};
use bitflags::Flags;

/// How long a scripted key or button stays down.
const TAP_FRAMES: u64 = 3;
const FRAMES_PER_TYPED_KEY: u64 = 5;

const KEY_NAMES: [(&str, u8); 29] = [
    ("Space", 0x40),
    ("Backspace", 0x41),
    ("Tab", 0x42),
    ("Enter", 0x43),
    ("Return", 0x44),
    ("Esc", 0x45),
    ("Del", 0x46),
    ("Up", 0x4C),
    ("Down", 0x4D),
    ("Right", 0x4E),
    ("Left", 0x4F),
    ("F1", 0x50),
    ("F2", 0x51),
    ("F3", 0x52),
    ("F4", 0x53),
    ("F5", 0x54),
    ("F6", 0x55),
    ("F7", 0x56),
    ("F8", 0x57),
    ("F9", 0x58),
    ("F10", 0x59),
    ("Help", 0x5F),
    ("Shift", 0x60),
    ("RightShift", 0x61),
    ("CapsLock", 0x62),
    ("Ctrl", 0x63),
    ("Alt", 0x64),
    ("Amiga", 0x66),
    ("RightAmiga", 0x67),
];

/// A line that is not understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {mistake}")]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong with it.
    pub mistake: Mistake,
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Mistake {
    #[error("`{0}` is not a frame number")]
    FrameNumber(String),
    #[error("`{0}` is not one of key, down, up, type, mouse, click, buttons, joy and joy0")]
    Verb(String),
    #[error("`mouse` takes two numbers, X and Y")]
    Mouse,
    #[error("the Amiga has no `{0}`")]
    Character(char),
    #[error(
        "`{0}` is not a key: give a character, a name such as Return or F1, or a scan code such as $45"
    )]
    Key(String),
    #[error("`{name}` is not one of:{known}")]
    Switch { name: String, known: String },
}

type Result<T, E = Mistake> = std::result::Result<T, E>;

/// Events in the order of their frames.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Vec<(u64, InputEvent)>);

impl Script {
    /// Reads lines such as `50 key Space`, in any order.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut script = Self::default();
        let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines.map(str::trim)) {
            if !line.is_empty() && !line.starts_with('#') {
                script.parse_line(line).map_err(|mistake| Error { line: number, mistake })?;
            }
        }
        script.0.sort_by_key(|&(frame, _)| frame);
        Ok(script)
    }

    /// Adds an event after those that its frame has already.
    pub fn insert(&mut self, frame: u64, event: InputEvent) {
        self.0.insert(self.0.partition_point(|&(at, _)| at <= frame), (frame, event));
    }

    /// The events that come before this frame is run.
    pub fn events_at(&self, frame: u64) -> impl Iterator<Item = InputEvent> {
        let from = &self.0[self.0.partition_point(|&(at, _)| at < frame)..];
        from.iter().take_while(move |&&(at, _)| at == frame).map(|&(_, event)| event)
    }

    /// The frame of the last event.
    pub fn last_frame(&self) -> Option<u64> {
        self.0.last().map(|&(frame, _)| frame)
    }

    fn parse_line(&mut self, line: &str) -> Result<()> {
        let (frame, rest) = first_word(line);
        let frame =
            u64::from(frame.parse::<u32>().map_err(|_| Mistake::FrameNumber(frame.into()))?);
        let (verb, rest) = first_word(rest);
        let event = match verb.to_ascii_lowercase().as_str() {
            "down" => InputEvent::KeyDown(key(rest)?),
            "up" => InputEvent::KeyUp(key(rest)?.scancode),
            "key" => {
                self.tap(frame, key(rest)?);
                return Ok(());
            }
            "type" => {
                for (at, character) in (0..).zip(rest.chars()) {
                    self.tap(frame + at * FRAMES_PER_TYPED_KEY, typing(character)?);
                }
                return Ok(());
            }
            "mouse" => {
                let (x, y) = first_word(rest);
                let (Ok(x), Ok(y)) = (x.parse::<i16>(), y.parse::<i16>()) else {
                    return Err(Mistake::Mouse);
                };
                InputEvent::MouseMove { x: x.into(), y: y.into() }
            }
            "buttons" => InputEvent::MouseButtons(switches(rest)?),
            "click" => {
                self.0.push((frame + TAP_FRAMES, InputEvent::MouseButtons(Buttons::empty())));
                InputEvent::MouseButtons(if rest.is_empty() {
                    Buttons::LEFT
                } else {
                    switches(rest)?
                })
            }
            "joy" => InputEvent::Joystick(Port::Joystick, switches(rest)?),
            "joy0" => InputEvent::Joystick(Port::Mouse, switches(rest)?),
            _ => return Err(Mistake::Verb(verb.into())),
        };
        self.0.push((frame, event));
        Ok(())
    }

    fn tap(&mut self, frame: u64, key: Key) {
        self.0.extend([
            (frame, InputEvent::KeyDown(key)),
            (frame + TAP_FRAMES, InputEvent::KeyUp(key.scancode)),
        ]);
    }
}

impl Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&(frame, event)| match event {
            InputEvent::KeyDown(key) => writeln!(out, "{frame} down {}", key_name(key)),
            InputEvent::KeyUp(scancode) => {
                writeln!(out, "{frame} up {}", key_name(Key::at(scancode, Shifts::empty())))
            }
            InputEvent::MouseMove { x, y } => writeln!(out, "{frame} mouse {x} {y}"),
            InputEvent::MouseButtons(buttons) => {
                writeln!(out, "{frame} buttons{}", switch_names(buttons))
            }
            InputEvent::Joystick(Port::Joystick, state) => {
                writeln!(out, "{frame} joy{}", switch_names::<Joystick>(state))
            }
            InputEvent::Joystick(Port::Mouse, state) => {
                writeln!(out, "{frame} joy0{}", switch_names(state))
            }
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn typing(character: char) -> Result<Key> {
    Ok(Key::typing(u8::try_from(character).map_err(|_| Mistake::Character(character))?))
}

/// A character, a key's name, or `$` and the hexadecimal scan code, character and modifiers.
fn key(name: &str) -> Result<Key> {
    let mut characters = name.chars();
    if let (Some(character), None) = (characters.next(), characters.next()) {
        return typing(character);
    }
    if let Some(&(_, scancode)) =
        KEY_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
    {
        return Ok(Key::at(scancode, Shifts::empty()));
    }
    let numbers: Option<Vec<u8>> = name
        .strip_prefix('$')
        .and_then(|hex| hex.split(':').map(|part| u8::from_str_radix(part, 16).ok()).collect());
    match numbers.as_deref() {
        Some(&[scancode @ ..0x80]) => Ok(Key::at(scancode, Shifts::empty())),
        Some(&[scancode @ ..0x80, character, shifts]) => {
            Ok(Key { scancode, character, shifts: Shifts::from_bits_retain(shifts) })
        }
        _ => Err(Mistake::Key(name.into())),
    }
}

/// The plainest name that reads back as `wanted`.
fn key_name(wanted: Key) -> String {
    let Key { scancode, character, shifts } = wanted;
    let name =
        KEY_NAMES.iter().find(|&&(_, code)| code == scancode).map(|&(name, _)| name.to_owned());
    let typed = character.is_ascii_graphic().then(|| char::from(character).to_string());
    let mut names = [name, typed, Some(format!("${scancode:02X}"))].into_iter().flatten();
    let exact = || format!("${scancode:02X}:{character:02X}:{:02X}", shifts.bits());
    names.find(|name| key(name).is_ok_and(|key| key == wanted)).unwrap_or_else(exact)
}

fn switches<F: Flags>(names: &str) -> Result<F> {
    names.split_whitespace().try_fold(F::empty(), |held, name| {
        let unknown = || Mistake::Switch { name: name.into(), known: switch_names(F::all()) };
        Ok(held.union(F::from_name(&name.to_ascii_uppercase()).ok_or_else(unknown)?))
    })
}

fn switch_names<F: Flags>(held: F) -> String {
    held.iter_names().flat_map(|(name, _)| [" ".to_owned(), name.to_ascii_lowercase()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back_the_same() {
        let text = "\u{FEFF}# a game\r\n9 click right\r\n1 type Hi é#\n2 KEY return\n3 down $10:61:01\n4 mouse 200 -3\n5 joy up FIRE\n6 joy0\n7 key $1D";
        let script = Script::parse(text).unwrap();
        assert_eq!(Script::parse(&script.to_string()).unwrap(), script);
        assert!(
            script.to_string().starts_with("1 down H\n2 down Return\n3 down $10:61:01\n4 up h\n")
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let error = Script::parse("1 key a\n\n2 joy north").unwrap_err();
        assert_eq!(format!("{error:#}"), "line 3: `north` is not one of: up down left right fire");
    }
}
