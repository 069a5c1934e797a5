//! The keyboard, the mouse and the joysticks.

use amos_runtime::{Buttons, InputEvent, Joystick, Key, Options, Port, Shifts};

use super::*;

/// Frames that pass before the first event, and after each.
const PAUSE: usize = 8;

/// What the listing has printed once the events have happened, one after another.
#[track_caller]
pub(super) fn printed_after(listing: &str, events: &[InputEvent]) -> String {
    let terminal = Terminal::default();
    let printed = terminal.printed.clone();
    play(
        start(
            listing,
            Options {
                console: Some(Box::new(terminal)),
                speed: Speed::times(20.0).unwrap(),
                ..Options::default()
            },
        ),
        events,
    );
    printed.take()
}

#[track_caller]
fn play(mut runtime: Runtime, events: &[InputEvent]) -> Status {
    for event in [None].into_iter().chain(events.iter().copied().map(Some)) {
        event.into_iter().for_each(|event| runtime.input(event));
        (0..PAUSE).for_each(|_| _ = runtime.run_frame().unwrap());
    }
    runtime.status()
}

pub(super) fn tap(key: Key) -> [InputEvent; 2] {
    [InputEvent::KeyDown(key), InputEvent::KeyUp(key.scancode)]
}

#[test]
fn inkey_gives_the_character_and_then_its_scan_code_once() {
    let listing = r#"Do : K$=Inkey$ : If K$<>"" Then Print Asc(K$);Scancode;Scanshift;Scancode;Key State(32)
        Loop"#;
    let keys = [tap(Key::typing(b'A')), tap(Key::at(0x50, Shifts::empty()))];
    assert_eq!(printed_after(listing, keys.as_flattened()), " 65 32 1 0-1\n 0 80 0 0 0\n");
}

#[test]
fn put_key_fills_the_buffer_and_clear_key_empties_it() {
    let listing = r#"Put Key "a"+Scan$(76,8)+"b" : Print Asc(Inkey$);Asc(Inkey$);Scancode;Scanshift
        Clear Key : Print Len(Inkey$)"#;
    assert_eq!(numbers(listing), [97, 0, 76, 8, 0]);
}

#[test]
fn input_edits_a_line_and_erases_what_is_deleted() {
    let listing = r#"Input "";A$; : Curs Off
        If A$<>"ac" or Point(17,2)<>1 or Point(1,4)<>2 Then Error 23"#;
    let keys = [b'a', b'b', b'c', 29, 8, b'\r'].map(|character| tap(Key::typing(character)));
    assert_eq!(
        play(start(listing, Options::default()), &keys.as_flattened()[..10]),
        Status::Running
    );
    assert_eq!(play(start(listing, Options::default()), keys.as_flattened()), Status::Ended);
}

#[test]
fn a_console_feeds_wait_key_and_input_until_it_ends() {
    let listing = program("Wait Key : Print Input$(2);Input$(2)");
    assert_eq!(converse(&listing, fastest(), &["skipped", "abc", "d"]).unwrap(), "abcd\n");
    assert_eq!(error_number("Wait Key"), 100);
}

#[test]
fn the_mouse_stays_within_its_limits() {
    let listing = "X Mouse=0 : Y Mouse=999 : Print X Mouse;Y Mouse;Mouse Screen
        Limit Mouse 300,90 To 200,20 : Y Mouse=0 : Print X Mouse;Y Mouse;Mouse Screen<0
        Screen Open 1,640,100,2,Hires : Limit Mouse : X Mouse=999 : Y Mouse=999 : Print X Mouse;Y Mouse";
    assert_eq!(numbers(listing), [128, 249, 0, 200, 20, -1, 447, 149]);
}

#[test]
fn mouse_click_reports_a_held_button_once() {
    let listing = "Do : C=Mouse Click : If C Then Print C;Mouse Key\nLoop";
    let events = [Buttons::LEFT, Buttons::LEFT | Buttons::RIGHT].map(InputEvent::MouseButtons);
    assert_eq!(printed_after(listing, &events), " 1 1\n 2 3\n");
}

#[test]
fn a_joystick_shows_in_its_functions_and_in_the_hardware() {
    let listing = "Repeat : Until Joy(1) : Print Joy(1);Jleft(1);Jup(1);Fire(1);Joy(0);Peek($BFE001)/64;Deek($DFF00C)";
    let event = InputEvent::Joystick(Port::Joystick, Joystick::LEFT | Joystick::FIRE);
    assert_eq!(printed_after(listing, &[event]), " 20-1 0-1 0 1 768\n");
}

#[test]
fn a_joystick_pulled_down_and_right_closes_those_switches() {
    let listing = "Repeat : Until Joy(1) : Print Jdown(1);Jright(1);Jup(1);Jdown(0)";
    let event = InputEvent::Joystick(Port::Joystick, Joystick::DOWN | Joystick::RIGHT);
    assert_eq!(printed_after(listing, &[event]), "-1-1 0 0\n");
    assert_eq!(error_number("Print Jdown(2)"), 23);
}

#[test]
fn key_shift_has_the_modifiers_that_are_held() {
    let listing = "Do : If Key Shift<>S Then S=Key Shift : Print S;\nLoop";
    let right_shift = tap(Key::at(0x61, Shifts::from_bits_retain(2)));
    assert_eq!(printed_after(listing, &right_shift), " 2 0");
}

#[test]
fn key_speed_sets_how_a_held_key_repeats() {
    let typed = |speed| {
        let listing = format!("Key Speed {speed} : Do : Print Inkey$; : Loop");
        let [down, up] = tap(Key::typing(b'a'));
        printed_after(&listing, &[down, up])
    };
    assert_eq!(["50,1", "3,3"].map(typed), ["a", "aaa"]);
    assert_eq!(error_number("Key Speed -1,1"), 23);
}

#[test]
fn a_function_key_with_an_amiga_key_types_its_text() {
    let listing = r#"Key$(2)="hi" : Print Key$(2);"/"; : Do : Print Inkey$; : Loop"#;
    let left_amiga = Shifts::from_bits_retain(0x40);
    assert_eq!(printed_after(listing, &tap(Key::at(0x51, left_amiga))), "hi/hi");
    assert_eq!(["Print Key$(0)", "Key$(21)=\"\""].map(error_number), [23, 23]);
}

#[test]
fn ctrl_c_ends_the_program_unless_it_is_turned_off_or_handled() {
    let ctrl_c = Key { shifts: Shifts::from_bits_retain(8), ..Key::typing(b'c') };
    let after = |setup| {
        let listing = format!(
            "{setup} : Wait 20 : Print \"on\";\nProcedure BRK\nPrint \"handled \";\nEnd Proc"
        );
        printed_after(&listing, [tap(ctrl_c), tap(Key::typing(b' '))].as_flattened())
    };
    assert_eq!(after("Break Off"), "on");
    assert_eq!(after("Break Off : Break On"), "");
    assert_eq!(after("On Break Proc BRK"), "handled on");
    assert_eq!(after("On Break Proc BRK : Break On"), "");
}
