//! CRAFT, where the probes cannot judge: time, input, and the machine that stands in for a system.

use amos_runtime::{Buttons, InputEvent, Key, Options, Problem, Runtime, Shifts, Status};

use super::{converse, error_number, fastest, fault, numbers, output, program, start};

const FRACTAL: &str = "Fr Window 0 : Fr Position -17000,9000 : Fr Step 90\n";

fn is_running(runtime: &mut Runtime, frames: usize) -> bool {
    (0..frames).all(|_| runtime.run_frame().unwrap() != Status::Ended)
}

/// The value of a function that waits until the user has done `events`.
fn answer(function: &str, events: &[InputEvent]) -> bool {
    let listing = format!("A={function}\nIf Screen=0 Then Error 30-A");
    let mut runtime = start(&listing, fastest());
    assert!(is_running(&mut runtime, 20));
    let mut events = events.iter();
    let fault = (0..50).find_map(|frame| {
        events.by_ref().take(usize::from(frame % 3 == 0)).for_each(|&event| runtime.input(event));
        runtime.run_frame().err()
    });
    match fault.expect("it still waits").problem {
        Problem::Run { code, .. } => code.0 == 31,
        other => panic!("{other}"),
    }
}

#[test]
fn a_fractal_takes_its_time_and_is_the_same_at_any_speed() {
    let listing = format!(
        "{FRACTAL}Fr Scan 3,4 : Fr Scan All : Timer=0 : Fr Mandelbrot 16 : T=Timer
        For Y=0 To 199 Step 7 : For X=0 To 319 Step 9 : S=(S*3+Point(X,Y)) mod 99991 : Next : Next
        Print S;T/50"
    );
    let slow = converse(&program(&listing), Options::default(), &[]).unwrap();
    let slow: Vec<i32> = slow.split_whitespace().map(|n| n.parse().unwrap()).collect();
    assert_eq!(numbers(&listing), [slow[0], 0]);
    assert!((10..40).contains(&slow[1]), "{slow:?}");
}

#[test]
fn a_fractal_keeps_within_the_clip_and_default_forgets_it() {
    let listing = format!(
        "Curs Off : Cls 0 : {FRACTAL}Fr Colour 1,5 : Clip 2,3 To 9,9 : Fr Mandelbrot 2 : Clip
        Locate 0,9 : Print Point(1,3);Point(2,2);Point(2,3)
        Default : Trap Fr Mandelbrot 2
        Print Errtrap"
    );
    assert_eq!(numbers(&listing), [0, 0, 5, 4608]);
}

#[test]
fn a_long_turtle_program_runs_each_repeat_once() {
    let listing = r#"Timer=0 : Tr Exec "MR1,0;DR0,-1",2000 : Print Tr X Pos;Tr Y Pos;Timer>50"#;
    let printed = converse(&program(listing), Options::default(), &[]).unwrap();
    assert_eq!(printed, " 2160-1900-1\n");
}

#[test]
fn the_turtle_inverts_a_joint_once_and_leaves_the_graphic_cursor() {
    let listing = r#"Cls 0 : Gr Locate 1,2 : Gr Writing 2 : Tr Exec "M10,10;DR5,0;DR0,5"
        Print Xgr;Ygr;Point(10,10);Point(15,10);Point(15,15)"#;
    assert_eq!(numbers(listing), [1, 2, 15, 15, 15]);
}

#[test]
fn centred_text_is_where_text_would_put_it() {
    let sum = "For Y=40 To 55 : For X=130 To 190 : S=(S*3+Point(X,Y)) mod 99991 : Next : Next";
    let drawn = |how: &str| numbers(&format!("Cls 0 : {how}\n{sum}\nPrint S"));
    assert_eq!(drawn(r#"Gr Centre 50,"Hello""#), drawn(r#"Text 140,50,"Hello""#));
    assert_ne!(drawn(r#"Gr Centre 50,"Hello""#), [0]);
}

#[test]
fn the_beam_is_waited_for_only_while_it_is_ahead() {
    let listing = "Wait Vbl : Beam Wait 200 : A=Y Beam : Beam Wait 100 : Print A;Y Beam";
    assert_eq!(numbers(listing), [200, 200]);
}

#[test]
fn memory_has_kinds_and_largest_blocks() {
    let listing = "C=Chip Max Block : F=Fast Max Block
        Reserve As Chip Work 10,9992 : Reserve As Work 11,4992
        Print C-Chip Max Block;F-Fast Max Block;Mem Type(10);Mem Type(11);Mem Type($DFF000)";
    assert_eq!(numbers(listing), [10_016, 5016, 3, 5, 0]);
}

#[test]
fn lengths_without_bound_are_refused() {
    assert_eq!(error_number("A$=Hex Dump$(0,40000)"), 21);
    assert_eq!(error_number("A$=Chr Dump$(0,-1)"), 21);
    assert_eq!(error_number("Mem Copy 9,2 To 0"), 23);
    assert_eq!(error_number("Mem Copy 0,$7FFFFFF0 To 0"), 25);
}

#[test]
fn a_volume_counts_what_is_written_to_it() {
    let listing = r#"U=Db Used("Ram:") : F=Db Free("Ram:") : Bsave "Ram:a",2000 To 2000+51200
        U=Db Used("Ram:")-U : Print U/10;F-Db Free("Ram:")=U;Db Size("Ram:");Db Size("Ram:b")
        Print Disc Error;Disc Type$("Ram:")="DOS"+Chr$(1)"#;
    assert_eq!(numbers(listing), [10, -1, 512, -1, 205, -1]);
}

#[test]
fn details_go_with_their_file() {
    let listing = r#"Mkdir "a" : Bsave "a/f",2000 To 2001 : Set Protect "a/f",5 : Rename "a" To "b"
        Print File Protect("B/F") : Kill "b/f" : Bsave "b/f",2000 To 2001 : Print File Protect("b/f")"#;
    assert_eq!(numbers(listing), [5, 0]);
}

#[test]
fn preferences_are_kept_apart_from_their_defaults() {
    let listing = "Reserve As Work 9,300 : A=Start(9) : Wb Prefs 9,300 : Print Peek(A);Deek(A+112)
        Doke A+112,7 : Set Wb Prefs A,114,0 : Wb Def Prefs 9,200 : Print Deek(A+112)
        Wb Prefs A,200 : Print Deek(A+112)";
    assert_eq!(numbers(listing), [8, 0xFFF, 0xFFF, 7]);
}

#[test]
fn the_shell_is_the_console() {
    let listing = r#"Open Workbench : Wb To Front : Wb To Back
        If Cli Here Then Cli Print "a"+Chr$(27)+"b"+Chr$(10)"#;
    assert_eq!(output(listing), "ab\n");
    assert!(!is_running(&mut start("While Cli Here : Wend", fastest()), 5));
    assert!(fault(r#"Cli Execute "dir""#).problem.to_string().contains("Cli Execute"));
}

#[test]
fn resets_and_crashes_end_the_program() {
    assert_eq!(output("Hard Reset : Print 1") + &output("Warm Reset : Print 1"), "");
    assert_eq!(output("Guru Meditation 3,$C0 : Print 1"), "Guru Meditation #80000003.000000C0\n");
    let mut runtime = start("Guru Meditation 3,4 : Do : Loop", fastest());
    assert!(is_running(&mut runtime, 10));
    runtime.input(InputEvent::MouseButtons(Buttons::LEFT));
    assert!(!is_running(&mut runtime, 10));
}

#[test]
fn the_hardware_shows_the_mouse_buttons() {
    let mut runtime = start("Repeat : Until Hw Mouse Key=2", Options::default());
    assert!(is_running(&mut runtime, 3));
    runtime.input(InputEvent::MouseButtons(Buttons::RIGHT));
    assert!(!is_running(&mut runtime, 3));
}

#[test]
fn a_requester_takes_keys_and_clicks() {
    let request = r#"Sys Request("Go on?","Yes","No")"#;
    let key = |scancode| [InputEvent::KeyDown(Key::at(scancode, Shifts::empty()))];
    assert!(answer(request, &key(0x44)));
    assert!(!answer(request, &key(0x45)));
    let click = |x| {
        let [down, up] = [Buttons::LEFT, Buttons::empty()].map(InputEvent::MouseButtons);
        [InputEvent::MouseMove { x, y: 78 }, down, up]
    };
    assert!(answer(request, &click(146)));
    assert!(!answer(request, &click(176)));
}

#[test]
fn an_alert_tells_the_buttons_apart() {
    let alert = r#"Guru Alert("One","","Three")"#;
    assert!(answer(alert, &[InputEvent::MouseButtons(Buttons::LEFT)]));
    assert!(!answer(alert, &[InputEvent::MouseButtons(Buttons::RIGHT)]));
    assert_eq!(error_number(r#"A=Guru Alert("")"#), 23);
}

#[test]
fn at_a_console_a_line_answers() {
    let listing = r#"Print Sys Request("a","b","","") : Print Guru Alert("c")"#;
    let printed = converse(&program(listing), fastest(), &["r", "right"]).unwrap();
    assert_eq!(printed, "a\nb\nRetry / Cancel? -1\nc\nLeft / Right?  0\n");
}
