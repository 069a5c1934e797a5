//! TURBO Plus, where a probe cannot judge: input, time, earlier releases and wild arguments.

use amos_runtime::{Buttons, InputEvent, Key, Shifts};

use super::input::printed_after;
use super::*;

const BLANK: &str =
    "Screen Open 0,320,200,16,Lowres : Curs Off : Flash Off : Cls 0 : Locate 0,20\n";

#[track_caller]
fn on_blank(listing: &str) -> Vec<i32> {
    numbers(&format!("{BLANK}{listing}"))
}

/// The frames that some repeats of a statement take on an Amiga 500.
fn frames(setup: &str, repeats: i32, statement: &str) -> i32 {
    let timed = format!("T=Timer : For I=1 To {repeats} : {statement} : Next : Print Timer-T");
    let printed = converse(&program(&format!("{BLANK}{setup}\n{timed}")), Options::default(), &[]);
    printed.unwrap().trim().parse().unwrap()
}

#[test]
fn work_takes_about_as_long_as_with_the_original() {
    let setup = "Get Icon 1,0,0 To 16,16 : Get Icon 2,0,0 To 32,32
        Reserve Scene 5,40,40 : Scene Bank 5 : Scene 16 View 0,0,0 To 320,192
        Reserve Stars 500 : For I=1 To 500 : Define Star I,I/2,I/3,1,1 : Next";
    for (repeats, statement, real) in [
        (2000, "F Plot 5,5,3", 35),
        (500, "F Draw 0,0 To 200,100", 38),
        (50, "F Circle 100,100,50,3", 58),
        (1000, "F 16 Icon 5,5,1", 31),
        (1000, "F Paste Icon 5,5,2", 31),
        (1000, "F 32proc Icon 5,5,2", 46),
        (20, "Scene 16 Do 0,0", 33),
        (50, "Display Stars", 44),
        (50, "Blit Left 0,0,0 To 320,200,1", 35),
        (50, "Blit Clear -1", 32),
        (50, "Vbl Wait 100", 51),
        (50, "Vbl Wait 20", 27),
    ] {
        let ours = frames(setup, repeats, statement);
        assert!((ours - real).abs() * 8 <= real, "{statement} takes {ours} frames, not {real}");
    }
}

#[test]
fn vbl_wait_paces_a_loop_at_any_speed() {
    let listing = "Wait Vbl : T=Timer : For I=1 To 10 : Vbl Wait 200 : Next : Print Timer-T";
    assert_eq!(numbers(listing), [9]);
}

#[test]
fn buttons_and_keys_are_read_from_the_hardware() {
    let listing = "Repeat : Until Right Click : Print Left Click;
        Repeat : Until Left Click : Print Right Click;
        Repeat : Until Raw Key(69) : Print Is Raw Key;
        Repeat : Until Not Raw Key(69) : Print Is Raw Key;";
    let events = [
        InputEvent::MouseButtons(Buttons::RIGHT),
        InputEvent::MouseButtons(Buttons::LEFT),
        InputEvent::KeyDown(Key::at(69, Shifts::empty())),
        InputEvent::KeyUp(69),
    ];
    assert_eq!(printed_after(listing, &events), " 0 0 69 197");
}

#[test]
fn the_machine_is_a_plain_68000() {
    assert_eq!(numbers("Workbench Open : Print Cpu Info;Math Info"), [0, 0]);
}

#[test]
fn the_largest_block_is_less_than_all_free_memory_once_that_has_a_hole() {
    let listing = "Reserve As Chip Work 1,80000 : Reserve As Chip Work 2,90000 : Erase 1
        Reserve As Work 3,80000 : Reserve As Work 4,90000 : Erase 3
        Print Chip Free-Chip Largest>=80000;Fast Free-Fast Largest>=80000;Chip Largest>1000000";
    assert_eq!(numbers(listing), [-1, -1, -1]);
}

#[test]
fn stars_move_sideways_at_each_blank_until_they_are_stopped() {
    let trail = |clear: i32| {
        on_blank(&format!(
            "Reserve Stars 1 : Define Star 1,10,5,2,3 : Wait Vbl
            Stars Int On {clear} : Wait 3 : Stars Int Off : Wait 3
            For X=10 To 16 Step 2 : Print F Point(X,5); : Next"
        ))
    };
    assert_eq!(trail(0), [1, 1, 1, 0]);
    assert_eq!(trail(1), [0, 0, 1, 0]);
}

#[test]
fn stored_scrolls_run_at_each_blank_once_they_are_released() {
    let listing = "F Plot 10,1,5 : F Plot 10,11,6
        Blit Store Left 0,1,0,0 To 64,8,1 : Blit Store Left 0,2,0,10 To 64,18,-2
        Blit Int On 1 To 1 : Wait 3 : Print F Point(10,1);
        Blit Int Wait False : Wait 3 : Print F Point(13,1);
        Blit Int Change 2 To 3 : Wait 2 : Blit Int Off : Wait 2 : Print F Point(13,1);F Point(6,11)";
    assert_eq!(on_blank(listing), [5, 5, 5, 6]);
}

#[test]
fn scrolls_of_release_1_9_need_no_letting_go() {
    let listing = "Cls 0 : F Plot 10,1,5 : Blit Store Left 0,1,0,0 To 64,8,1
        Blit Int On 1 To 1 : Wait 3 : Blit Int Off : Print F Point(13,1)";
    let choice = ["turbo 1.9".parse().unwrap()];
    let program = amos_runtime::Program::load_with(listing.as_bytes(), &choice).unwrap();
    assert_eq!(crate::converse(&program, crate::fastest(), &[]).unwrap(), " 5\n");
}

#[test]
fn default_ends_the_interrupts_and_frees_what_was_reserved() {
    let listing = "Reserve Stars 1 : Stars Int On 0 : Object Limit 1 : Reserve Check 1 : Default
        Cls 0 : Wait 2 : Reserve Stars 1 : Object Limit 2 : Reserve Check 1 : Print F Point(0,0)";
    assert_eq!(numbers(listing), [0]);
}

/// The original loses its count of zones here, and always fails.
#[test]
fn a_point_beside_a_bob_is_checked() {
    let listing = "Get Bob 1,0,0 To 16,16 : Bob 3,50,40,1
        Reserve Check 2 : Set Check 2,60,45 To 70,50
        Print Hit Bob Check(1 To 2,10,5,3);Hit Bob Check(1 To 2,9,5,3)";
    assert_eq!(numbers(listing), [2, 0]);
}

#[test]
fn a_load_in_the_background_reports_its_error_once() {
    let listing = r#"Open Out 1,"Ram:f" : Print #1,"abc"; : Close 1
        Multi Bload "Ram:f","Text",7 : Multi Bl Error
        Print Multi Bl Ended;Length(7);Peek$(Start(7)-8,11)="Text    abc";
        Multi Bload "Ram:none","Text",8
        Trap Multi Bl Error : Print Errtrap;
        Trap Multi Bl Error : Print Errtrap;Length(8)"#;
    assert_eq!(numbers(listing), [-1, 3, -1, 94, 0, 0]);
}

#[test]
fn the_names_of_earlier_releases_work() {
    let listing = r#"Print T If(1,5,6);T If(0,5,6);
        Object Limit 3 : Reserve Object Chip 1,1 : Reserve Object Fast 2,1 : Define Move 2,1 To 7,9
        Object Save "Ram:o",2 To 2 : Object Load Chip "Ram:o",3 : Object Draw 3 : Print Xgr;Ygr;
        Reserve Stars 1 : Define Star 1,4,4,1,0 : F Stars : F Stars : Print F Point(4,4);F Point(5,4)"#;
    assert_eq!(on_blank(listing), [5, 6, 7, 9, 1, 0]);
}

#[test]
fn a_scene_with_a_byte_for_each_tile_is_understood() {
    let listing = r#"For I=1 To 3 : Cls I : Get Icon I,0,0 To 16,16 : Next : Cls 0
        Open Out 1,"Ram:s" : Print #1,Chr$(0);Chr$(2);Chr$(0);Chr$(2);Chr$(0);Chr$(2);Chr$(1);Chr$(0);
        Close 1 : Scene Fast Load "Ram:s",5 : Scene Bank 5 : Scene 32 Change 32,32,2
        Scene 16 Draw 0,0,2,2,0,0
        Print Scene Check(1,0);F Point(0,0);F Point(16,0);F Point(0,16);F Point(16,16)"#;
    assert_eq!(on_blank(listing), [2, 1, 3, 2, 3]);
}

#[test]
fn a_scene_larger_than_its_bank_is_refused() {
    assert_eq!(
        error_number("Reserve As Work 5,8 : Loke Start(5),-1 : Scene Fill 5,0,0,9,9,1"),
        3100
    );
}

#[test]
fn a_file_of_objects_that_is_cut_short_is_named() {
    let listing = r#"Open Out 1,"Ram:o" : Print #1,"OBJE";String$(Chr$(0),3);Chr$(2);"abc"; : Close 1
        Object Limit 1 : Object Load "Ram:o",1"#;
    assert!(fault(listing).problem.to_string().contains("Ram:o ends inside"));
}

/// Tries each statement with seeded mixtures of ordinary and extreme numbers for its `?`s.
pub(super) fn survives_any_numbers(setup: &str, statements: &[&str]) {
    const NUMBERS: &str = "0,1,1,1,2,2,3,5,16,32,-1,-17,199,32767,-32768,65536,$7FFFFFFF,$80000001";
    let count = NUMBERS.split(',').count();
    for statement in statements {
        let statement = statement.replace('?', &format!("N(Rnd({}))", count - 1));
        let listing = format!(
            "Dim N({count}) : For I=0 To {count}-1 : Read N(I) : Next\nData {NUMBERS}
            {setup}
            For I=1 To 300 : Trap {statement}
            Next : Print I"
        );
        assert_eq!(numbers(&listing), [301], "{statement}");
    }
}

#[test]
fn no_numbers_bring_it_down() {
    let setup = "Get Icon 1,0,0 To 16,16 : Get Icon 2,0,0 To 32,32 : Get Block 1,0,0,32,32
        Reserve Scene 5,3,3 : Scene Bank 5 : Scene 16 View 0,0,0 To 320,192 : Scene 16 Limit 2
        Object Limit 2 : Reserve Object 1,2 : Reserve Check 2 : Reserve Stars 3 : P=Start(5)";
    survives_any_numbers(
        setup,
        &[
            "F Draw ?,? To ?,?",
            "F Circle ?,?,? mod 999,?",
            "R Box ?,? : Trap R Bar ?,?",
            "Line 3d ?,?,? To ?,?,?",
            "Define Draw 1,? To ?,? : Trap R Object Mag Draw ?,?,?,?",
            "F 16 Icon ?,?,? : Trap F 32 Icon ?,?,? : Trap F 32proc Icon ?,?,?",
            "F Paste Icon ?,?,? : Trap F Put Block ?,?,?",
            "Blit Up 0,?,? To ?,?,? : Trap Blit Left 0,?,? To ?,?,?",
            "Blit Store Up 0,1,0,? To ?,?,? : Trap Multi Blit 1 To 1 : Blit Erase 1",
            "Plane Offset 0,?,?,? : Trap Plane Shift Up 0,? To ? : Plane Update 0",
            "Define Star ?,?,?,?,? : Trap Stars Clip ?,?,?,? : Trap Stars Compute ? To ? : Display Stars",
            "Scene 16 Do ?,? : Trap Scene 32 Draw ?,?,?,?,?,? : Trap Scene 16 Right ?,?",
            "Scene Copy 5,?,?,?,? To 5,?,? : Trap V=Scene Scan Y(?,?,?,?)",
            "Set Check ?,?,? To ?,? : Trap V=Check(? To ?,?,?) : Trap V=Hit Spr Zone(?,?,?)",
            "V=Bit Field Ins(?,?,?,?) : Trap V=T Clip(?,?) : V=F Sqr(?) xor Lsl.w(?,?)",
            r#"V=String Hunt(? To ?,?,?,"ab") : Trap V=Word Hunt(? To ?,?,? To ?)"#,
        ],
    );
}
