use amos_runtime::{InputEvent, Joystick, Port, Status};

use crate::{error_number, fastest, numbers, output, start};

#[test]
fn the_machine_is_a_plain_one_started_from_workbench() {
    let listing = "Nop : Open Workbench : Flush Libs : Trans Screen Static 0,0,0,0\n\
        Print Cpu;Fpu;Aga Detect;Amos Cli;Nfn : Reset Computer : Print 1";
    assert_eq!(numbers(listing), [68000, 0, 0, 0, 0]);
    assert_eq!(output("Write Cli Command Name$+Chr$(27)+Chr$(10)"), "AMOSPro\n");
}

#[test]
fn extensions_have_bases_and_can_be_reset() {
    let bases = "Pal Set 0,1,$123 : Print Extbase(26);Extbase(1)=Mubase;Extbase(8)=Amcaf Base;Deek(Amcaf Base+1196)";
    assert_eq!(numbers(bases), [0, -1, -1, 0x123]);
    for reset in ["Extdefault 8", "Extremove 8", "Extreinit 8", "Default"] {
        assert_eq!(
            numbers(&format!("Amcaf Aga Notation Off : {reset} : Print Blue Val($123)")),
            [3]
        );
    }
    assert_eq!(error_number("Extdefault 27"), 23);
}

#[test]
fn the_clock_runs_from_the_start_and_dates_are_read() {
    assert_eq!(numbers("Wait 3070 : Print Current Date;Current Time"), [6209, 721 * 65536 + 70]);
    let dates = [
        ("05-Mar-94", 5907),
        ("29-2-00", 8094),
        ("29-Feb-95", -1),
        ("tomorrow", 6210),
        ("Friday", 6207),
    ];
    for (text, date) in dates {
        assert_eq!(numbers(&format!("Print Cd String(\"{text}\")")), [date], "{text}");
    }
    assert_eq!(numbers("Print Ct String(\"13:07:24\");Ct String(\"24:00\")"), [51_578_032, -1]);
}

#[test]
fn qrnd_covers_its_range_and_repeats_for_0() {
    let counts = numbers(
        "Dim C(4) : For I=1 To 4000 : R=Qrnd(4) : Inc C(R) : Next\n\
         Print R-Qrnd(0);C(0);C(1);C(2);C(3);C(4)",
    );
    for (found, expected) in counts.into_iter().zip([0, 500, 1000, 1000, 1000, 500]) {
        assert!((found - expected).abs() <= expected / 8, "{found} is not near {expected}");
    }
}

#[test]
fn nothing_is_in_the_parallel_port() {
    assert_eq!(numbers("Print Pjoy(0);Pjleft(1);Pjright(0);Pjup(1);Pjdown(0);Pfire(1)"), [0; 6]);
    assert_eq!(error_number("Print Pjoy(2)"), 23);
}

#[test]
fn the_joystick_s_fire_is_a_button_and_the_second_mouse_s() {
    let mut runtime =
        start("Repeat : Until Xfire(1,0) and Smouse Key=1 and Xfire(0,1)=0", fastest());
    assert_eq!(runtime.run_frame().unwrap(), Status::Running);
    runtime.input(InputEvent::Joystick(Port::Joystick, Joystick::FIRE));
    assert_eq!(runtime.run_frame().unwrap(), Status::Ended);
}

#[test]
fn the_second_mouse_keeps_to_its_limits() {
    let listing = "Limit Smouse 150,60 To 200,90 : Smouse Speed 3 : Smouse X 170 : Smouse Y 500\n\
        Wait 2 : Print X Smouse;Y Smouse";
    assert_eq!(numbers(listing), [170, 90]);
}
