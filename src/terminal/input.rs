//! A terminal's keys and mouse, as the player's events.

use std::time::Duration;

use amos_runtime::Buttons;
use crossterm::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode, MouseButton,
    MouseEvent, MouseEventKind,
};
use player::live::{Event, KeyPress, Modifiers, Place, Symbol};

/// Where no releases are reported, a key stays down this long: past the next repeat of a key that
/// is held, and no longer than a tap.
const HOLD: Duration = Duration::from_millis(110);
const USB_F1: u16 = 0x3A;
const MODIFIERS: [(KeyModifiers, Modifiers); 4] = [
    (KeyModifiers::SHIFT, Modifiers::LEFT_SHIFT),
    (KeyModifiers::CONTROL, Modifiers::CTRL),
    (KeyModifiers::ALT, Modifiers::LEFT_ALT),
    (KeyModifiers::SUPER, Modifiers::SYSTEM),
];

#[derive(Default)]
pub struct Keyboard {
    /// Learnt from the first release, since to ask would stall a terminal that does not answer.
    reports_releases: bool,
    /// The keys that are down, each with the time when it was last heard of.
    held: Vec<(Place, Duration)>,
}

impl Keyboard {
    pub fn translate(&mut self, key: KeyEvent, now: Duration) -> Vec<Event> {
        self.reports_releases |= key.kind != KeyEventKind::Press;
        let (mut press, text) = describe(key);
        let mut events = Vec::new();
        if key.kind == KeyEventKind::Repeat {
            // A hold that ran out before releases were known of begins again.
            press.is_repeat = self.held.iter().any(|&(place, _)| Some(place) == press.place);
        }
        if !press.is_repeat {
            events = self.release(|place, _| Some(place) == press.place);
        }
        if key.kind == KeyEventKind::Release {
            return events;
        }
        self.held.extend(press.place.filter(|_| !press.is_repeat).map(|place| (place, now)));
        events.push(Event::KeyDown(press));
        events.extend(text.map(Event::Text));
        // Such a terminal tells of Ctrl, which fires, only along with another key. Tab stands in.
        let fires = press.modifiers.contains(Modifiers::CTRL) || press.place == Some(Place::Tab);
        if fires && !self.reports_releases && press.place != Some(Place::LCtrl) {
            events.extend(self.release(|place, _| place == Place::LCtrl));
            self.held.push((Place::LCtrl, now));
            events.push(Event::KeyDown(KeyPress {
                place: Some(Place::LCtrl),
                ..KeyPress::default()
            }));
        }
        events
    }

    /// The releases that the terminal will never report.
    pub fn expire(&mut self, now: Duration) -> Vec<Event> {
        let is_guessed = !self.reports_releases;
        self.release(|_, since| is_guessed && now >= since + HOLD)
    }

    /// For when the keyboard goes to another window.
    pub fn release_all(&mut self) -> Vec<Event> {
        self.release(|_, _| true)
    }

    fn release(&mut self, is_up: impl Fn(Place, Duration) -> bool) -> Vec<Event> {
        let released = self.held.extract_if(.., |&mut (place, since)| is_up(place, since));
        released.map(|(place, _)| Event::KeyUp(place)).collect()
    }
}

/// The key, and what it types.
fn describe(key: KeyEvent) -> (KeyPress, Option<char>) {
    let held = MODIFIERS.into_iter().filter(|&(theirs, _)| key.modifiers.contains(theirs));
    let mut modifiers: Modifiers = held.map(|(_, ours)| ours).collect();
    modifiers.set(Modifiers::CAPS_LOCK, key.state.contains(KeyEventState::CAPS_LOCK));
    let KeyCode::Char(character) = key.code else {
        let place = named(key.code);
        let symbol = place.map(Symbol::Named);
        return (KeyPress { place, symbol, modifiers, is_repeat: false }, None);
    };
    let typing = Place::typing(character);
    if typing.is_some_and(|(_, is_shifted)| is_shifted) {
        modifiers |= Modifiers::LEFT_SHIFT;
    }
    let symbol = Some(Symbol::Character(character.to_ascii_lowercase()));
    let is_capital = modifiers.intersects(Modifiers::CAPS_LOCK | Modifiers::LEFT_SHIFT);
    let text = if is_capital { character.to_ascii_uppercase() } else { character };
    let types = (key.modifiers - KeyModifiers::SHIFT).is_empty();
    let place = typing.map(|(place, _)| place);
    (KeyPress { place, symbol, modifiers, is_repeat: false }, types.then_some(text))
}

fn named(code: KeyCode) -> Option<Place> {
    Some(match code {
        KeyCode::Backspace => Place::Backspace,
        KeyCode::Enter => Place::Return,
        KeyCode::Left => Place::Left,
        KeyCode::Right => Place::Right,
        KeyCode::Up => Place::Up,
        KeyCode::Down => Place::Down,
        KeyCode::Home => Place::Home,
        KeyCode::End => Place::End,
        KeyCode::PageUp => Place::PageUp,
        KeyCode::PageDown => Place::PageDown,
        KeyCode::Tab | KeyCode::BackTab => Place::Tab,
        KeyCode::Delete => Place::Delete,
        KeyCode::Insert => Place::Insert,
        KeyCode::Esc => Place::Escape,
        KeyCode::CapsLock => Place::CapsLock,
        KeyCode::Menu => Place::Application,
        KeyCode::F(number @ 1..=12) => Place::from_usb(USB_F1 + u16::from(number) - 1)?,
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => Place::LShift,
        KeyCode::Modifier(ModifierKeyCode::RightShift) => Place::RShift,
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => Place::LCtrl,
        KeyCode::Modifier(ModifierKeyCode::RightControl) => Place::RCtrl,
        KeyCode::Modifier(ModifierKeyCode::LeftAlt) => Place::LAlt,
        KeyCode::Modifier(ModifierKeyCode::RightAlt) => Place::RAlt,
        KeyCode::Modifier(ModifierKeyCode::LeftSuper) => Place::LGui,
        KeyCode::Modifier(ModifierKeyCode::RightSuper) => Place::RGui,
        _ => return None,
    })
}

/// The pointer's move to the middle of its cell, and what it does there.
pub fn mouse(event: MouseEvent) -> Vec<Event> {
    let button = |button| match button {
        MouseButton::Left => Buttons::LEFT,
        MouseButton::Right => Buttons::RIGHT,
        MouseButton::Middle => Buttons::MIDDLE,
    };
    let deed = match event.kind {
        MouseEventKind::Down(which) => Some(Event::ButtonDown(button(which))),
        MouseEventKind::Up(which) => Some(Event::ButtonUp(button(which))),
        MouseEventKind::ScrollUp => Some(Event::Wheel(1)),
        MouseEventKind::ScrollDown => Some(Event::Wheel(-1)),
        _ => None,
    };
    let [x, y] = [event.column, event.row].map(|cell| f32::from(cell) + 0.5);
    std::iter::once(Event::PointerMoved(x, y)).chain(deed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left(kind: KeyEventKind) -> KeyEvent {
        KeyEvent::new_with_kind(KeyCode::Left, KeyModifiers::NONE, kind)
    }

    #[test]
    fn without_releases_a_key_stays_down_until_its_repeats_end() {
        let mut keyboard = Keyboard::default();
        keyboard.translate(left(KeyEventKind::Press), Duration::ZERO);
        let again = keyboard.translate(left(KeyEventKind::Press), HOLD / 2);
        assert!(matches!(again[..], [Event::KeyUp(Place::Left), Event::KeyDown(_)]));
        assert_eq!(keyboard.expire(HOLD), []);
        assert_eq!(keyboard.expire(2 * HOLD), [Event::KeyUp(Place::Left)]);
    }

    #[test]
    fn with_releases_a_key_stays_down_until_it_comes_up() {
        let mut keyboard = Keyboard::default();
        keyboard.translate(left(KeyEventKind::Release), Duration::ZERO);
        keyboard.translate(left(KeyEventKind::Press), Duration::ZERO);
        assert_eq!(keyboard.expire(100 * HOLD), []);
        let released = keyboard.translate(left(KeyEventKind::Release), 100 * HOLD);
        assert_eq!(released, [Event::KeyUp(Place::Left)]);
    }

    #[test]
    fn a_character_comes_with_the_key_that_types_it() {
        let (press, text) = describe(KeyCode::Char('?').into());
        assert_eq!((press.place, press.modifiers), (Some(Place::Slash), Modifiers::LEFT_SHIFT));
        assert_eq!(text, Some('?'));
        assert_eq!(describe(KeyEvent::new(KeyCode::Char('s'), KeyModifiers::ALT)).1, None);
    }
}
