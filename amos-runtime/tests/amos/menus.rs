//! Menus.

use amos_runtime::{Buttons, InputEvent, Key, Shifts};

use super::input::{printed_after, tap};
use super::*;

const MENU: &str = r#"Curs Off : Menu$(1)="File" : Menu$(2)="Edit"
    Menu$(1,1)="Open" : Menu$(1,2)="More" : Menu$(1,2,7)="Deep" : Menu$(2,1)="Cut""#;
const REPORT: &str = "Menu On : Do : If Choice Then Print Choice(1);Choice(2);Choice(3)\nLoop";
const HOLD: InputEvent = InputEvent::MouseButtons(Buttons::RIGHT);
const RELEASE: InputEvent = InputEvent::MouseButtons(Buttons::empty());

/// The mouse goes to a pixel of the default screen.
fn to(x: i32, y: i32) -> InputEvent {
    InputEvent::MouseMove { x: 128 + x, y: 50 + y }
}

#[test]
fn releasing_the_button_over_an_item_chooses_it() {
    let listing = format!("{MENU}\n{REPORT}");
    let deep = [to(5, 5), HOLD, to(8, 24), to(45, 26), RELEASE];
    assert_eq!(printed_after(&listing, &deep), " 1 2 7\n");
    let across = [to(5, 5), HOLD, to(8, 24), to(50, 5), to(45, 15), RELEASE];
    assert_eq!(printed_after(&listing, &across), " 2 1 0\n");
    assert_eq!(printed_after(&listing, &[to(5, 5), HOLD, to(8, 24), RELEASE]), "");
}

#[test]
fn an_inactive_item_cannot_be_chosen() {
    let events = [to(5, 5), HOLD, to(8, 15), RELEASE];
    assert_eq!(printed_after(&format!("{MENU}\n{REPORT}"), &events), " 1 1 0\n");
    assert_eq!(printed_after(&format!("{MENU} : Menu Inactive(1,1)\n{REPORT}"), &events), "");
}

#[test]
fn the_program_stands_still_and_then_finds_its_screen_as_it_was() {
    let listing = format!(
        "{MENU} : Cls 5 : Ink 7 : Menu On : On Menu Gosub PICKED : On Menu On
        Do : If Point(10,14)<>5 Then Print \"ran\"\nLoop
        PICKED: Plot 0,0 : Print Point(0,0);Point(10,14); : Return"
    );
    assert_eq!(printed_after(&listing, &[to(5, 5), HOLD, to(8, 15), RELEASE]), " 7 5");
}

#[test]
fn keys_choose_items() {
    let listing = format!("{MENU} : Menu Key(2,1) To \"x\" : Menu Key(1,2,7) To 80,1\n{REPORT}");
    let keys = [Key::typing(b'x'), Key::at(80, Shifts::empty()), Key::at(80, Shifts::LEFT_SHIFT)];
    assert_eq!(printed_after(&listing, keys.map(tap).as_flattened()), " 2 1 0\n 1 2 7\n");
}

#[test]
fn items_follow_one_another_and_a_bank_keeps_them() {
    let listing = format!(
        "{MENU} : Set Menu(2,1) To 9,9 : Menu To Bank 6 : Menu Del : Bank To Menu 6 : Menu Calc
        Print X Menu(1);X Menu(2);Y Menu(1,1);Y Menu(1,2);X Menu(1,2,7);X Menu(2,1);Length(6)"
    );
    assert_eq!(numbers(&listing), [2, 32, 10, 8, 34, 9, 6 * (70 + 12)]);
}

#[test]
fn a_procedure_measures_and_draws_its_item() {
    let listing = r#"Menu$(1)="(REserve 4:PRoc OWN)" : Menu$(2)="Next" : Menu Calc : Print X Menu(2) : Menu On
        Do : Wait 100 : Loop
        Procedure OWN
            Poke Areg(1),Peek(Areg(1))+1 : Print Dreg(0);Dreg(2);Dreg(3);Peek(Areg(1))
            Dreg(0)=Dreg(0)+50 : Dreg(1)=Dreg(1)+8
        End Proc"#;
    assert_eq!(
        printed_after(listing, &[to(5, 5), HOLD, RELEASE]),
        " 0 0 0 1\n 50\n 2-1 0 2\n 2-1-1 3\n"
    );
}

#[test]
fn a_procedure_may_replace_the_screen() {
    let listing = r#"Menu$(1)="(PRoc OWN)" : Menu Calc : Plot 300,190 : Print Point(300,190)
        Procedure OWN
            Screen Open 0,32,16,2,Lowres
        End Proc"#;
    assert_eq!(numbers(listing), [-1]);
}

#[test]
fn a_damaged_bank_is_refused_or_loaded() {
    let listing = format!(
        "{MENU} : Menu To Bank 6
        For A=Start(6) To Start(6)+Length(6)-1 : P=Peek(A) : Poke A,P xor 255
        Trap Bank To Menu 6
        If Errtrap=23 Then Inc REFUSED Else Menu Calc
        Poke A,P : Next : Print REFUSED>0;REFUSED<Length(6)"
    );
    assert_eq!(numbers(&listing), [-1, -1]);
}

#[test]
fn the_left_button_drags_a_panel() {
    let listing =
        format!("{MENU} : Menu On : Repeat : Until Choice : Print X Menu(1,1);Y Menu(1,1)");
    let grab = InputEvent::MouseButtons(Buttons::LEFT | Buttons::RIGHT);
    let events = [to(5, 5), HOLD, to(8, 15), grab, to(108, 65), HOLD, RELEASE];
    assert_eq!(printed_after(&listing, &events), " 102 60\n");
}

#[test]
fn mistakes_have_the_numbers_of_amos() {
    assert_eq!(error_number(r#"Menu$(1,1)="orphan""#), 23);
    assert_eq!(error_number(r#"Menu$(1)="(BAr 1)""#), 23);
    assert_eq!(error_number("Menu Calc"), 38);
    assert_eq!(error_number(&format!("{MENU} : Menu Del(1) : Menu Active(1,1)")), 39);
}

const BOTH: InputEvent = InputEvent::MouseButtons(Buttons::LEFT.union(Buttons::RIGHT));

/// What is chosen by opening the menu at the first pixel and passing over the others.
#[track_caller]
fn chosen(setup: &str, path: &[(i32, i32)]) -> String {
    let mut events: Vec<_> = path.iter().map(|&(x, y)| to(x, y)).collect();
    events.insert(1, HOLD);
    events.push(RELEASE);
    printed_after(&format!("{MENU} : Menu On : {setup}\n{}", &REPORT["Menu On :".len()..]), &events)
}

#[test]
fn menu_off_keeps_the_menu_shut() {
    assert_eq!(chosen("Menu Off", &[(5, 5), (8, 15)]), "");
    assert_eq!(chosen("Menu Off : Menu On", &[(5, 5), (8, 15)]), " 1 1 0\n");
}

#[test]
fn the_menu_opens_at_its_base_or_at_the_pointer() {
    let path = [(100, 60), (105, 65), (108, 75)];
    assert_eq!(chosen("Menu Base 102,62", &path), " 1 1 0\n");
    assert_eq!(chosen("Menu Mouse On", &path), " 1 1 0\n");
    assert_eq!(chosen("Menu Mouse On : Menu Mouse Off", &path), "");
    let listing = format!("{MENU} : Menu Base 40,30 : Menu Base ,7 : Menu Calc");
    assert_eq!(numbers(&format!("{listing} : Print X Menu(1);Y Menu(1)")), [40, 7]);
    assert_eq!(error_number("Menu Base 1,1"), 38);
}

/// Real AMOS prints the same.
#[test]
fn bars_lines_and_groups_place_the_next_item() {
    for (before, after, expected) in [
        ("", "", [32, 0, 0, 8]),
        ("Menu Bar 1", "", [0, 8, 0, 8]),
        ("Menu Line 2", "", [32, 0, 32, 0]),
        ("Menu Tline 2", "", [32, 0, 32, 0]),
        ("Menu Separate 2", "", [32, 0, 2, 10]),
        ("Menu Separate 2 : Menu Link 2", "", [32, 0, 0, 8]),
        ("", "Menu Bar 1", [32, 0, 0, 8]),
        ("", "Menu Bar(1) : Menu Line(1,1)", [0, 8, 32, 0]),
        ("", "Menu Separate(2) : Menu Separate(1,2) : Menu Link(1,2)", [34, 2, 0, 8]),
    ] {
        let listing = format!(
            "{before}\n{MENU}\n{after}
            Menu Calc : Print X Menu(2);Y Menu(2);X Menu(1,2);Y Menu(1,2)"
        );
        assert_eq!(numbers(&listing), expected, "{before} … {after}");
    }
    assert_eq!(["Menu Bar 0", "Menu Tline 9"].map(error_number), [23, 23]);
}

#[test]
fn only_a_total_line_reaches_across_the_screen() {
    let far_pixel = |layout| {
        let listing = format!(
            r#"Cls 5 : {layout} 1 : Menu$(1)="File(PRoc LOOK)" : Menu Calc : Menu On : Wait 0
            Procedure LOOK
                If Dreg(0)>32 Then Print Point(300,5)=5;
            End Proc"#
        );
        printed_after(&listing, &[to(200, 99), HOLD, RELEASE])
    };
    assert_eq!(["Menu Line", "Menu Tline"].map(far_pixel), ["-1", " 0"]);
}

/// The offsets of the first title's items after the one at `from` has been dragged to `target`.
#[track_caller]
fn dragged(setup: &str, from: InputEvent, target: InputEvent) -> String {
    let listing = format!(
        "{MENU} : Menu$(1,3)=\"A much longer one\" : {setup} : Menu On
        Repeat : Until Mouse Key=0 and Timer>50 : Print X Menu(1,1);Y Menu(1,1);X Menu(1,2)"
    );
    printed_after(&listing, &[to(5, 5), HOLD, from, BOTH, target, HOLD, RELEASE, RELEASE])
}

#[test]
fn only_movable_panels_and_items_can_be_dragged() {
    let panel = |setup| dragged(setup, to(8, 15), to(108, 65));
    assert_eq!(panel("Menu Static(1,1)"), " 2 10 0\n");
    assert_eq!(panel("Menu Static(1,1) : Menu Movable(1,1)"), " 102 60 0\n");
    let item = |setup| dragged(setup, to(8, 24), to(48, 24));
    assert_eq!(item("Menu Item Movable(1,2)"), " 2 10 40\n");
    assert_eq!(item("Menu Item Movable(1,2) : Menu Item Static(1,2)"), " 2 10 0\n");
}

#[test]
fn a_called_item_is_drawn_in_every_frame() {
    let drawings = |setup| {
        let listing = format!(
            r#"Menu$(1)="File(PRoc TICK)" : {setup} : Menu On : Wait 0
            Procedure TICK
                Print ".";
            End Proc"#
        );
        printed_after(&listing, &[to(200, 99), HOLD, HOLD, RELEASE]).len()
    };
    assert_eq!(drawings("Menu Called(1) : Menu Once(1)"), 2, "measured, and drawn");
    assert!(drawings("Menu Called(1)") >= 16);
}

#[test]
fn on_menu_can_be_held_back_or_forgotten() {
    let after = |setup| {
        let listing = format!(
            "{MENU} : Menu On : On Menu Gosub PICKED : On Menu On : {setup} : Wait 0
            PICKED: Print Choice(2); : Return"
        );
        printed_after(&listing, &[to(5, 5), HOLD, to(8, 15), RELEASE])
    };
    let setups = ["On Menu Off", "On Menu Off : On Menu On", "On Menu Del : On Menu On"];
    assert_eq!(setups.map(after), ["", " 1", ""]);
}
