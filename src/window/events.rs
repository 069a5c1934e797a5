//! SDL's keyboard, mouse and window events, as the player's.

use amos_runtime::Buttons;
use player::live::{Event, KeyPress, Modifiers, Place, Symbol};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton;

/// Marks a key code that is a scan code, and not a character.
const NAMED: i32 = 1 << 30;
const MODIFIERS: [(Mod, Modifiers); 7] = [
    (Mod::LSHIFTMOD, Modifiers::LEFT_SHIFT),
    (Mod::RSHIFTMOD, Modifiers::RIGHT_SHIFT),
    (Mod::CAPSMOD, Modifiers::CAPS_LOCK),
    (Mod::LCTRLMOD.union(Mod::RCTRLMOD), Modifiers::CTRL),
    (Mod::LALTMOD, Modifiers::LEFT_ALT),
    (Mod::RALTMOD, Modifiers::RIGHT_ALT),
    (Mod::LGUIMOD.union(Mod::RGUIMOD), Modifiers::SYSTEM),
];

pub fn translate(event: SdlEvent) -> Vec<Event> {
    vec![match event {
        SdlEvent::Quit { .. } | SdlEvent::Window { win_event: WindowEvent::Close, .. } => {
            Event::Quit
        }
        SdlEvent::KeyDown { scancode, keycode, keymod, repeat, .. } => {
            let held = MODIFIERS.into_iter().filter(|&(theirs, _)| keymod.intersects(theirs));
            Event::KeyDown(KeyPress {
                place: scancode.and_then(place),
                symbol: keycode.and_then(symbol),
                modifiers: held.map(|(_, ours)| ours).collect(),
                is_repeat: repeat,
            })
        }
        SdlEvent::KeyUp { scancode, .. } => {
            return Vec::from_iter(scancode.and_then(place).map(Event::KeyUp));
        }
        SdlEvent::TextInput { text, .. } => return text.chars().map(Event::Text).collect(),
        SdlEvent::MouseMotion { x, y, .. } => Event::PointerMoved(x as f32, y as f32),
        SdlEvent::MouseButtonDown { mouse_btn, .. } => Event::ButtonDown(button(mouse_btn)),
        SdlEvent::MouseButtonUp { mouse_btn, .. } => Event::ButtonUp(button(mouse_btn)),
        SdlEvent::MouseWheel { y, .. } => Event::Wheel(y),
        SdlEvent::FingerDown { .. } | SdlEvent::ControllerButtonDown { .. } => Event::Touched,
        SdlEvent::DropFile { filename, .. } => Event::FileDropped(filename.into()),
        SdlEvent::Window { win_event: WindowEvent::Leave, .. } => Event::PointerLeft,
        _ => return Vec::new(),
    }]
}

/// SDL's scan codes are USB's.
fn place(scancode: Scancode) -> Option<Place> {
    Place::from_usb(scancode as u16)
}

fn symbol(key: Keycode) -> Option<Symbol> {
    match key.into_i32() {
        _ if key == Keycode::ESCAPE => Some(Symbol::Named(Place::Escape)),
        code if code & NAMED != 0 => Place::from_usb(code as u16).map(Symbol::Named),
        code => char::from_u32(code as u32).map(Symbol::Character),
    }
}

fn button(button: MouseButton) -> Buttons {
    match button {
        MouseButton::Left => Buttons::LEFT,
        MouseButton::Right => Buttons::RIGHT,
        MouseButton::Middle => Buttons::MIDDLE,
        _ => Buttons::empty(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_is_the_key_that_sdl_knows_by_its_name() {
        let known: Vec<_> =
            (0..256).filter_map(|code| Some((code, Place::from_usb(code)?))).collect();
        assert!(known.len() > 100);
        for (code, place) in known {
            let scancode = Scancode::from_i32(code.into()).unwrap();
            assert_eq!(format!("{place:?}"), format!("{scancode:?}"));
        }
    }
}
