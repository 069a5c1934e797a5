//! Keyboard, mouse and joystick.

use amiga::{Joystick, Port};
use amos_syntax::Keyword;
use amos_system::input::{MACRO_KEYS, SCANCODE_FOLLOWS};
use amos_vm::{ErrorCode, OMITTED, Result, require, within};

use crate::parts::Amos;
use crate::sequences::console;
use crate::table::keywords;
use crate::world::World;

const LONGEST_PUT_KEY: usize = 63;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// The next key that was typed, or "" if none is waiting.
    "Inkey$" { 0x00F2 "-> text" [Takes(has_no_key)] => inkey }
    /// Waits for a number of typed characters, or reads them from a file.
    "Input$" {
        0x048E "(count) -> text" [Asks] => input_characters,
        0x049C "(channel,count) -> text" [Asks] => super::files::read_bytes,
    }
    /// Sets the frames before a held key repeats, and between its repeats.
    "Key Speed" { 0x11C6 "delay,interval" => key_speed }
    /// True while the key with this scan code is held.
    "Key State" { 0x11D8 "(scancode) -> int" [Polls] => key_state }
    /// The modifier keys now held, a bit each: Shift 0 and 1, Caps Lock 2, Ctrl 3, Alt 4 and 5,
    /// Amiga 6 and 7.
    "Key Shift" { 0x11E8 "-> int" [Polls] => key_shift }
    /// A joystick's switches, added up: up 1, down 2, left 4, right 8, fire 16.
    "Joy" { 0x11F8 "(port) -> int" [Polls] => joy }
    /// True while the joystick is pushed up.
    "Jup" {
        0x1202 "(port) -> int" [Polls] => |amos: &mut Amos, n: i32| closed(amos, n, Joystick::UP),
    }
    /// True while the joystick is pulled down.
    "Jdown" {
        0x120C "(port) -> int" [Polls] => |amos: &mut Amos, n: i32| closed(amos, n, Joystick::DOWN),
    }
    /// True while the joystick is pushed left.
    "Jleft" {
        0x1218 "(port) -> int" [Polls] => |amos: &mut Amos, n: i32| closed(amos, n, Joystick::LEFT),
    }
    /// True while the joystick is pushed right.
    "Jright" {
        0x1224 "(port) -> int" [Polls] => |amos: &mut Amos, n: i32| {
            closed(amos, n, Joystick::RIGHT)
        },
    }
    /// True while the joystick's button is held.
    "Fire" {
        0x1232 "(port) -> int" [Polls] => |amos: &mut Amos, n: i32| closed(amos, n, Joystick::FIRE),
    }
    /// Adds text to the keyboard buffer, as if it had been typed.
    "Put Key" { 0x1254 "keys$" [Leaves] => put_key }
    /// The scan code of the last key that Inkey$ took. Reading it resets it to 0.
    "Scancode" { 0x1262 "-> int" [Takes(has_no_scancode)] => scancode }
    /// The modifiers of the last key that Inkey$ took. Reading them resets them to 0.
    "Scanshift" { 0x1270 "-> int" [Takes(has_no_shifts)] => scanshift }
    /// Empties the keyboard buffer.
    "Clear Key" { 0x1280 "" => |amos: &mut Amos| amos.input.keyboard.clear() }
    /// Waits for a key.
    "Wait Key" { 0x1290 "" [Asks] => console::wait_key }
    /// What F1 to F10 type with the left Amiga key (1 to 10) or the right (11 to 20).
    "Key$" {
        0x12AA "(number) -> text" => macro_text,
        0x12AA "(number)=keys$" => set_macro,
    }
    /// Stands for a key without a character in the text of Put Key or Key$.
    "Scan$" {
        0x12B6 "(scancode) -> text" => scan_text,
        0x12C4 "(scancode,shifts) -> text" => scan_text,
    }
    /// The number of the screen under the pointer; negative if there is none.
    "Mouse Screen" { 0x16D0 "-> int" [Points] => mouse_screen }
    /// Hides the pointer, however often it was shown.
    "Hide On" { 0x1DD2 "" => |amos: &mut Amos| amos.input.mouse.show_count = -1 }
    /// Hides the pointer until a matching Show.
    "Hide" { 0x1DE0 "" => count_shows(-1) }
    /// Shows the pointer, however often it was hidden.
    "Show On" { 0x1DEA "" => |amos: &mut Amos| amos.input.mouse.show_count = 0 }
    /// Undoes one Hide.
    "Show" { 0x1DF8 "" => count_shows(1) }
    /// Chooses the pointer: 1 arrow, 2 cross, 3 clock, or 3 plus the number of a sprite image.
    "Change Mouse" { 0x1E02 "shape" => change_mouse }
    /// The pointer's x, in hardware coordinates.
    "X Mouse" {
        0x1E16 "-> int" [Points] => |amos: &mut Amos| amos.input.mouse.position()[0],
        0x1E16 "=x" [Rearranges] => |amos: &mut Amos, x: Option<i32>| {
            amos.input.mouse.place(x, None)
        },
    }
    /// The pointer's y, in hardware coordinates.
    "Y Mouse" {
        0x1E24 "-> int" [Points] => |amos: &mut Amos| amos.input.mouse.position()[1],
        0x1E24 "=y" [Rearranges] => |amos: &mut Amos, y: Option<i32>| {
            amos.input.mouse.place(None, y)
        },
    }
    /// The mouse buttons now held, added up: left 1, right 2, middle 4.
    "Mouse Key" {
        0x1E32 "-> int" [Polls] => |amos: &mut Amos| i32::from(amos.input.mouse.buttons().bits()),
    }
    /// Like Mouse Key, but reports each press only once.
    "Mouse Click" {
        0x1E42 "-> int" [Takes(has_no_click)] => |amos: &mut Amos| {
            i32::from(amos.input.mouse.take_clicks().bits())
        },
    }
    /// Keeps the pointer over a screen, or within a rectangle in hardware coordinates.
    "Limit Mouse" {
        0x1E54 "" [Rearranges] => limit_to_screen,
        0x1E66 "screen" [Rearranges] => limit_to_screen,
        0x1E6E "x1,y1 To x2,y2" [Rearranges] => limit_mouse,
    }
};

fn inkey(amos: &mut Amos) -> Vec<u8> {
    let keyboard = &mut amos.input.keyboard;
    let Some(key) = keyboard.take() else {
        return Vec::new();
    };
    keyboard.taken = key;
    vec![key.character]
}

fn input_characters(amos: &mut Amos, count: i32) -> Result<Vec<u8>> {
    console::read_characters(amos, within::<u16>(count, 1..)?.into())
}

fn key_speed(amos: &mut Amos, delay: i32, interval: i32) -> Result {
    amos.input.keyboard.repeat_frames = (within(delay, ..)?, within(interval, ..)?);
    Ok(())
}

fn key_state(amos: &mut Amos, scancode: i32) -> Result<bool> {
    Ok(amos.input.keyboard.is_down(within(scancode, ..128)?))
}

fn key_shift(amos: &mut Amos) -> i32 {
    amos.input.keyboard.shifts().bits().into()
}

fn joystick(amos: &Amos, port: i32) -> Result<Joystick> {
    Ok(amos.input.joystick([Port::Mouse, Port::Joystick][within::<usize>(port, ..2)?]))
}

fn joy(amos: &mut Amos, port: i32) -> Result<i32> {
    Ok(joystick(amos, port)?.bits().into())
}

fn closed(amos: &Amos, port: i32, switch: Joystick) -> Result<bool> {
    Ok(joystick(amos, port)?.contains(switch))
}

fn put_key(amos: &mut Amos, keys: &[u8]) -> Result {
    require(keys.len() <= LONGEST_PUT_KEY, ErrorCode::STRING_TOO_LONG)?;
    amos.input.keyboard.put(keys);
    Ok(())
}

fn scancode(amos: &mut Amos) -> i32 {
    std::mem::take(&mut amos.input.keyboard.taken.scancode).into()
}

fn scanshift(amos: &mut Amos) -> i32 {
    std::mem::take(&mut amos.input.keyboard.taken.shifts).bits().into()
}

fn macro_text(amos: &mut Amos, number: i32) -> Result<Vec<u8>> {
    Ok(amos.input.keyboard.macro_text(within(number, 1..=MACRO_KEYS)? - 1))
}

fn set_macro(amos: &mut Amos, number: i32, keys: &[u8]) -> Result {
    amos.input.keyboard.set_macro(within(number, 1..=MACRO_KEYS)? - 1, keys);
    Ok(())
}

fn scan_text(_: &mut Amos, scancode: i32, shifts: Option<i32>) -> Result<Vec<u8>> {
    Ok(vec![SCANCODE_FOLLOWS, within(shifts.unwrap_or(0), ..)?, within(scancode, ..)?, 0])
}

fn count_shows(step: i16) -> impl Fn(&mut Amos) {
    move |amos| amos.input.mouse.show_count = amos.input.mouse.show_count.saturating_add(step)
}

fn change_mouse(amos: &mut Amos, shape: i32) -> Result {
    amos.input.mouse.shape = within(shape, 1..)?;
    Ok(())
}

fn mouse_screen(amos: &mut Amos) -> Result<i32> {
    amos.screens.current()?;
    let [x, y] = amos.input.mouse.position();
    Ok(amos.screens.screen_at(x, y, None).map_or(OMITTED, |screen| screen.number as i32))
}

fn limit_to_screen(amos: &mut Amos, number: Option<i32>) -> Result {
    let screen = amos.screens.named_or_current(number)?;
    let (first, last) =
        (screen.to_hardware(0, 0), screen.to_hardware(screen.width() - 1, screen.height() - 1));
    amos.input.mouse.limit(first.into(), last.into());
    Ok(())
}

fn limit_mouse(amos: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) {
    amos.input.mouse.limit([x1, y1], [x2, y2]);
}

fn has_no_key(world: &World) -> bool {
    world.amos.input.keyboard.is_quiet()
}

fn has_no_scancode(world: &World) -> bool {
    has_no_key(world) && world.amos.input.keyboard.taken.scancode == 0
}

fn has_no_shifts(world: &World) -> bool {
    has_no_key(world) && world.amos.input.keyboard.taken.shifts.is_empty()
}

fn has_no_click(world: &World) -> bool {
    world.amos.input.mouse.buttons().is_empty()
}
