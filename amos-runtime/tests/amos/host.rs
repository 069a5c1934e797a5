//! The machine around a program: the editor, the Workbench, the compiler and the CIAs.

use super::*;

#[test]
fn keywords_for_the_editor_and_the_workbench_leave_the_program_and_its_screen_alone() {
    for statement in [
        "Close Workbench",
        "Close Editor",
        "Kill Editor",
        "Amos To Back : Amos To Front",
        "Amos Lock : Amos Unlock",
        "Set Accessory",
        "Follow Off",
        "Request Off : Request Wb : Request On",
        "Comp Options \"-S0\" : Comp Test Off : Comp Test : Comp Test On",
    ] {
        let listing = format!("Cls 5 : A=7\n{statement}\nPrint A;Point(99,99);Screen;Amos Here");
        assert_eq!(program(&listing).check(), []);
        assert_eq!(numbers(&listing), [7, 5, 0, -1], "{statement}");
    }
}

#[test]
fn a_program_runs_alone_in_the_interpreter_on_a_pal_machine() {
    assert_eq!(numbers("Print Prg State;Prg Under;Ntsc;Display Height"), [0, 0, 0, 311]);
}

/// A PAL frame is 313 lines of 227 colour clocks, and a timer counts every fifth.
#[test]
fn a_cia_timer_counts_down_at_the_e_clock_until_it_is_stopped() {
    let listing = "Poke $BFD400,$FF : Poke $BFD500,$FF
        Wait Vbl : Poke $BFDE00,$11 : Wait 2 : Poke $BFDE00,0
        For I=1 To 2 : Print $FFFF-Peek($BFD500)*256-Peek($BFD400) : Wait 1 : Next";
    let counted = numbers(listing);
    assert!(counted[0].abs_diff(2 * 313 * 227 / 5) < 50, "{counted:?}");
    assert_eq!(counted[0], counted[1]);
}

#[test]
fn a_one_shot_timer_stops_and_raises_its_flag_once() {
    let listing = "Poke $BFDF00,8 : Poke $BFD600,0 : Poke $BFD700,1 : Wait 2
        Print Peek($BFDF00) and 1;Peek($BFDD00) and 2;Peek($BFDD00) and 2";
    assert_eq!(numbers(listing), [0, 2, 0]);
}

#[test]
fn the_systems_timer_runs_from_the_start_and_the_clocks_count_frames_and_lines() {
    let listing = "Wait Vbl : T=Peek($BFE501) : F=Peek($BFE801) : L=Peek($BFD800) : Wait 3
        Print T<>Peek($BFE501);(Peek($BFE801)-F) and 255;(Peek($BFD800)-L) and 255";
    assert_eq!(numbers(listing), [-1, 3, 3 * 313 % 256]);
}
