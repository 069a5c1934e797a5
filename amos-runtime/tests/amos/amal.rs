//! AMAL and the older animation strings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{error_number, numbers};

const BOB: &str = "Get Bob 1,0,0 To 8,8 : Bob 1,0,0,1 : Channel 1 To Bob 1\n";

/// A bank with one path and, as number 1, the program `LX=7`. The path has a speed of 1. It steps
/// +2, rests for three frames and steps -1 across, while it steps +1 six times down.
const BANK: &str = r#"
Reserve As Data 4,64 : S=Start(4) : Poke$ S-8,"Amal    "
Loke S,40 : Doke S+4,1 : Doke S+6,2 : Doke S+8,1 : Doke S+10,10
For I=0 To 13 : Read B : Poke S+12+I,B : Next
Data 0,2,$82,$7F,0,0,0,1,1,1,1,1,1,0
Doke S+40,2 : Doke S+44,2 : Doke S+46,4 : Poke$ S+48,"LX=7"
"#;

/// The bob's x and y after each of some frames.
fn track(setup: &str, frames: usize) -> Vec<i32> {
    numbers(&format!(
        "{BOB}{setup}
        Amal On : For F=1 To {frames} : Wait Vbl : Print X Bob(1);Y Bob(1) : Next"
    ))
}

/// Real AMOS prints the same.
#[test]
fn an_autotest_runs_each_frame_and_can_break_off_a_move() {
    let listing = r#"
        Amal 1,"AUtotest(If RA=1 Direct B; Let R1=R1+1) Move 100,0,100; End; B: Let RA=0; Let Y=On; Wait"
        Amal On : Wait 5 : Amreg(0)=1 : Wait 3
        Print X Bob(1);Y Bob(1);Amreg(1,1);Chanmv(1)"#;
    assert_eq!(numbers(&format!("{BOB}{listing}")), [5, 0, 6, 0]);
}

#[test]
fn functions_convert_coordinates_and_need_no_closing_bracket() {
    let listing = r#"
        Amal 1,"Let RA=XH(0,10); Let RB=YS(0,60); Let RC=XS(5,1); Let RD=12!10; Let RE=Z(0"
        Amal On : Wait 2 : For R=0 To 4 : Print Amreg(R) : Next"#;
    assert_eq!(numbers(listing), [138, 10, -1, 6, 0]);
}

#[test]
fn collisions_are_tested_only_under_synchro_off() {
    let listing = r#"Make Mask : Bob 2,4,4,1 : Amal 1,"L: Let RA=BC(1,0,9); Let RB=C(2); Pause; Jump L"
        Amal On : Wait 2 : Print Amreg(0) : Synchro Off : Synchro : Print Amreg(0);Amreg(1)"#;
    assert_eq!(numbers(&format!("{BOB}{listing}")), [0, -1, -1]);
}

#[test]
fn play_follows_a_path_of_the_bank_and_then_goes_on() {
    let path = track(&format!(r#"{BANK}Amal 1,"PLay 1; Let Y=50""#), 6);
    assert_eq!(path, [2, 1, 2, 2, 2, 3, 2, 4, 1, 5, 1, 50]);
}

#[test]
fn amplay_turns_a_path_round_or_stops_it() {
    let listing = |direction| {
        format!(r#"{BANK}Amal 1,"PLay 1; Let X=50" : Amal On : Wait Vbl : Amplay ,{direction}"#)
    };
    assert_eq!(track(&listing(0), 1), [2, 0]);
    assert_eq!(track(&listing(-1), 1), [50, 1]);
}

#[test]
fn a_number_takes_the_program_from_the_bank() {
    assert_eq!(track(&format!("{BANK}Amal 1,1"), 1), [7, 0]);
    assert_eq!(track(&format!("{BANK}Amal 1,0"), 1), [0, 0]);
    assert_eq!(error_number(&format!("{BANK}Amal 1,3")), 23);
    assert_eq!(error_number("Amal 1,1"), 36);
}

#[test]
fn a_script_can_drive_memory() {
    let listing = r#"Reserve As Work 10,8 : S=Start(10) : Amal 2,"Let X=5; Let A=7" To S
        Amal On : Wait 2 : Print Peek(S);Deek(S+2);Deek(S+6)"#;
    assert_eq!(numbers(listing), [3, 5, 7]);
}

#[test]
fn freeze_holds_every_channel_and_movon_sees_the_end() {
    let listing = r#"Move X 1,"(1,2,3)" : Move On : Wait Vbl : Freeze : Wait 9 : Print X Bob(1);Movon(1)
        Unfreeze : Wait 9 : Print X Bob(1);Movon(1)"#;
    assert_eq!(numbers(&format!("{BOB}{listing}")), [2, -1, 6, 0]);
}

#[test]
fn amalerr_points_at_the_mistake() {
    let listing = "Trap Amal 1,\"Let X=1; Move 1,2;Pause\"\nPrint Errtrap;Amalerr";
    assert_eq!(numbers(listing), [107, 18]);
}

#[test]
fn a_script_needs_a_channel_in_range_and_its_object() {
    assert_eq!(error_number(r#"Amal 16,"Pause""#), 23);
    assert_eq!(error_number(r#"Channel 1 To Bob 1 : Amal 1,"Pause""#), 68);
    assert_eq!(error_number(r#"Channel 1 To Screen Size 3 : Amal 1,"Pause""#), 47);
}

/// Statements with extreme operands, and jumps to the labels `Q` and `S`.
fn statements() -> impl Strategy<Value = Vec<String>> {
    let operand = r"(X|Y|A|R0|R1|RA|0|-1|32767|-32768|Z\(RA\)|C\(X\)|XH\(Y,X\)|BC\(1,X,Y\))";
    let value = format!("{operand}([-+*/=<&]{operand})?");
    let statement = format!(
        r"L(X|Y|A|R0|R1|RA)={value}|M{value},{value},{value}|A{value},\({value},{value}\)|I{value}J[QS]|P|PL{value}|FR0={value}T{value};NR0|AU\(I{value}DQ\)"
    );
    let statement = proptest::string::string_regex(&statement).unwrap();
    prop::collection::vec(statement, 1..8)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_program_gives_way_in_each_frame(
        statements in statements(),
        target in "Bob 1|Sprite 1|Sprite 9|Rainbow 0|Screen (Display|Size|Offset) 0",
    ) {
        let listing = format!(
            r#"{BOB}{BANK}Set Rainbow 0,0,16,"","","" : Channel 1 To {target} : Synchro Off
            Amal 1,"Q:{};S:JQ" : Amal On : For F=1 To 6 : Synchro : Wait Vbl : Next : Print Chanmv(1)"#,
            statements.join(";")
        );
        prop_assert_eq!(numbers(&listing), [-1]);
    }
}

#[test]
fn synchro_on_hands_the_channels_back_to_the_vertical_blank() {
    let listing = r#"Synchro Off : Amal 1,"L: Let RA=RA+1; Pause; Jump L" : Amal On
        Wait 3 : Print Amreg(0) : Synchro On : Wait 3 : Print Amreg(0)"#;
    assert_eq!(numbers(&format!("{BOB}{listing}")), [0, 3]);
}

#[test]
fn frozen_moves_and_animations_go_on_from_where_they_were() {
    let listing = r#"For I=2 To 6 : Get Bob I,0,0 To 8,8 : Next
        Move X 1,"(1,1,99)" : Anim 1,"(1,1)(2,1)(3,1)(4,1)(5,1)(6,1)"
        Wait Vbl : Move On : Anim On : Wait 2 : Print X Bob(1);I Bob(1)
        Move Freeze : Wait 2 : Print X Bob(1);I Bob(1)
        Move On : Anim Freeze 1 : Wait 2 : Print X Bob(1);I Bob(1)
        Move Freeze 1 : Anim On : Wait 1 : Print X Bob(1);I Bob(1)"#;
    assert_eq!(numbers(&format!("{BOB}{listing}")), [2, 2, 2, 4, 4, 4, 4, 5]);
}
