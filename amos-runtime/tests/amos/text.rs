//! Text and its windows.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// The colour in the corner of each of the first cells, row by row, after the listing has run.
fn cells(listing: &str, columns: usize, rows: usize) -> Vec<String> {
    let printed = output(&format!(
        "Curs Off : Cls 0\n{listing}
        For Y=0 To {rows}-1 : For X=0 To {columns}-1 : R$=R$+Chr$(48+Point(X*8,Y*8)) : Next : R$=R$+\"/\" : Next
        Print \"|\";R$"
    ));
    printed.rsplit('|').next().unwrap().trim_end().split_terminator('/').map(String::from).collect()
}

/// A window of 4 x 3 whose rows start with colours 1 to 3, with the cursor in the middle row.
const STRIPES: &str = r#"Paper 0 : Wind Open 1,0,0,4,3 : Curs Off
    For I=0 To 2 : Print At(0,I);Paper$(I+1);"  "; : Next : Paper 7 : Locate 1,1"#;

#[test]
fn each_scroll_moves_its_part_of_the_window() {
    for (scroll, expected) in [
        ("Hscroll 1", ["11000", "20070", "33000"]),
        ("Hscroll 2", ["10070", "20070", "30070"]),
        ("Hscroll 3", ["11000", "72200", "33000"]),
        ("Hscroll 4", ["71100", "72200", "73300"]),
        ("Vscroll 1", ["11000", "77770", "22000"]),
        ("Vscroll 2", ["77770", "11000", "33000"]),
        ("Vscroll 3", ["22000", "77770", "33000"]),
        ("Vscroll 4", ["11000", "33000", "77770"]),
        ("Scroll Off : Cdown : Cdown : Cline 2", ["17700", "22000", "33000"]),
    ] {
        assert_eq!(cells(&format!("{STRIPES} : {scroll}"), 5, 3), expected, "{scroll}");
    }
}

#[test]
fn a_string_is_drawn_as_its_characters_are_one_by_one() {
    let styles = ["Rem", "Writing 1", "Writing 2,1", "Writing 3,2", "Shade On : Under On"];
    // The bottom right corner is the end of each plane.
    for (style, x) in styles.into_iter().flat_map(|style| [(style, 3), (style, 12)]) {
        let planes = |print: &str| {
            let printed = output(&format!(
                "Screen Open 0,192,16,8,Lowres : Curs Off : Scroll Off : Pen 5 : Paper 6
                For P=0 To 2 : Fill Logbase(P) To Logbase(P)+384,$5A3C96E1+P*$1234567 : Next
                A$=\"Quick, \"+Chr$(255)+\"fox!\" : Locate {x},1 : {style}
                {print}
                For P=0 To 2 : For I=0 To 383 Step 4 : R$=R$+Hex$(Leek(Logbase(P)+I)) : Next : Next
                Print \"|\";R$"
            ));
            printed.rsplit('|').next().unwrap().to_owned()
        };
        let whole = planes("Print A$;");
        assert_eq!(whole, planes("For I=1 To Len(A$) : Print Mid$(A$,I,1); : Next"), "{style}");
        assert_ne!(whole, planes("Rem"), "{style}");
    }
}

#[test]
fn a_long_output_leaves_the_screen_as_if_each_piece_were_drawn_at_once() {
    for set_up in ["Rem", "Wind Open 1,16,8,12,5,1", "Scroll Off : Writing 2", "Curs Off"] {
        // A screen with two buffers has no backlog.
        let [later, at_once] = ["Rem", "Double Buffer : Autoback 0"].map(|buffers| {
            let listing = format!(
                "{buffers}
{set_up}
                For I=1 To 150 : Print I,String$(\"ab\",I mod 31);Chr$(13);\"#\";
                If I mod 3 Then Print
                Next
                For I=0 To 7996 Step 4 : S=S xor Leek(Logbase(0)+I) xor Leek(Logbase(1)+I) : Rol.l 1,S : Next
                Print \"|\";S;X Curs;Y Curs"
            );
            output(&listing)
        });
        assert_eq!(later, at_once, "{set_up}");
    }
}

#[test]
fn writing_modes_combine_with_the_screen() {
    let listing = r#"Cls 6 : Paper 3 : For M=0 To 4 : Writing M : Print " "; : Next
        Writing 0,2 : Print " "; : Writing 0 : Print Chr$(27);"J1 ";"#;
    assert_eq!(cells(listing, 7, 1), ["3752607"]);
}

#[test]
fn saved_windows_come_back_when_uncovered() {
    let open = "Paper 1 : Wind Open 1,0,0,4,1 : Paper 2 : Wind Open 2,32,0,2,1 : Curs Off";
    let saved = |more| {
        cells(&format!("Wind Save : {open} : Paper 3 : Wind Open 3,16,0,4,1 : {more}"), 7, 1)
    };
    assert_eq!(saved("Wind Close"), ["1111220"]);
    assert_eq!(saved("Window 1"), ["1111330"]);
    assert_eq!(saved("Wind Move 48,0"), ["1111223"]);
    assert_eq!(saved("Wind Size 2,1"), ["1133220"]);
    assert_eq!(cells(&format!("{open} : Wind Close"), 7, 1), ["1111220"]);
}

#[test]
fn a_border_takes_a_character_from_each_side() {
    let listing =
        "Wind Open 1,40,16,11,4,2 : Border ,0,5 : Print X Graphic(0);Y Graphic(0);X Graphic(8)
        Print Point(40,16);Point(119,47);Point(120,47)";
    assert_eq!(numbers(listing), [48, 24, -1, 5, 5, 1]);
}

#[test]
fn window_mistakes_have_the_numbers_of_amos() {
    for (listing, number) in [
        ("Window 3", 54),
        ("Wind Open 0,0,0,4,4", 55),
        ("Wind Open 1,0,0,2,4,1", 56),
        ("Wind Open 1,0,0,40,4,1", 57),
        ("Wind Open 1,0,0,4,4,17", 60),
        ("Cmove -1,0", 60),
        ("Wind Close", 62),
        ("Title Top \"a\"", 63),
        ("Centre Zone$(\"a\",1)", 73),
    ] {
        assert_eq!(error_number(listing), number, "{listing}");
    }
}

#[test]
fn zone_text_sets_a_zone_around_its_characters() {
    let listing = r#"Reserve Zone 2 : Print At(2,1);Zone$("   ",2)
        Print Zone(15,8);Zone(16,8);Zone(39,16);Zone(40,16)"#;
    assert_eq!(numbers(listing), [0, 2, 2, 0]);
}

#[test]
fn the_console_gets_text_without_codes() {
    let listing =
        r#"Print At(3,3);Pen$(4);Border$(Repeat$("ab",3),1);Chr$(7);Chr$(155),"é" : Centre "c""#;
    assert_eq!(output(listing), "ababab\té\nc");
}

#[test]
fn autoback_prints_once_to_each_bitmap() {
    let listing = r#"Curs Off : Double Buffer : Paper 5 : Print " "; : X=X Curs : A=Point(0,0) : Screen Swap
        Print X;A;Point(0,0);Point(8,0)"#;
    assert_eq!(numbers(listing)[..3], [1, 5, 5]);
}

#[test]
fn the_cursor_has_its_shape_and_leaves_no_trace() {
    let listing = "Curs Pen 6 : Set Curs 128,0,0,0,0,0,0,0 : A=Point(0,0) : B=Point(1,0)
        Cright : C=Point(0,0) : Print A;B;C";
    assert_eq!(numbers(listing), [6, 1, 1]);
}

#[test]
fn a_screen_lower_than_a_character_takes_text() {
    assert_eq!(output("Screen Open 1,16,3,2,Lowres : Print \"wraps\" : Cup : Cls"), "wraps\n");
}

fn any_statement() -> impl Strategy<Value = String> {
    prop_oneof![
        (0..40).prop_map(|code| format!("Print Chr$({code});")),
        ("[A-Z]", prop_oneof![48..54, 0..256])
            .prop_map(|(letter, n)| format!("Print Chr$(27)+\"{letter}\"+Chr$({n});")),
        (1..4, -8..60, -8..40, 0..9, 0..6, 0..3)
            .prop_map(|(n, x, y, w, h, border)| format!("Wind Open {n},{x},{y},{w},{h},{border}")),
        ("Wind Move|Wind Size|Locate", 0..20, 0..8)
            .prop_map(|(name, x, y)| format!("{name} {x},{y}")),
        "Window [0-3]|Wind Close|Wind Save|Cls|Title Top \"a long title\"",
    ]
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(7), ..Config::default() })]

    #[test]
    fn the_cursor_never_leaves_its_window(statements in prop::collection::vec(any_statement(), 150)) {
        let check = "If X Graphic(X Curs)<0 or Y Graphic(Y Curs)<0 Then Error 23";
        let body: String = statements.iter().map(|line| format!("Trap {line}\n{check}\n")).collect();
        let listing = program(&format!("Screen Open 0,80,44,4,Lowres : Reserve Zone 3\n{body}"));
        prop_assert_eq!(converse(&listing, fastest(), &[]).err().map(|error| error.line), None);
    }
}

/// The colours of the first cell after `text` has been printed into it, row by row.
fn first_cell(setup: &str, text: &str) -> Vec<Vec<i32>> {
    let listing = format!(
        "Curs Off : Cls 0 : Pen 1 : Paper 0 : {setup} : Print {text};
        For I=0 To 63 : R$=R$+Str$(Point(I mod 8,I/8)) : Next : Print \"|\";R$"
    );
    let printed = output(&listing);
    let colours = printed.rsplit('|').next().unwrap().split_whitespace();
    let colours: Vec<_> = colours.map(|colour| colour.parse().unwrap()).collect();
    colours.chunks(8).map(Vec::from).collect()
}

#[test]
fn underlining_fills_the_last_row_of_a_cell() {
    assert_eq!(first_cell("Under On", "\" \"")[6..], [[0; 8], [1; 8]]);
    assert_eq!(first_cell("Under On : Under Off", "\" \""), [[0; 8]; 8]);
}

#[test]
fn shading_keeps_the_pixels_of_a_chequerboard() {
    let plain = first_cell("Shade On : Shade Off", "\"H\"");
    assert_eq!(plain, first_cell("Home", "\"H\""));
    let mut expected = plain.clone();
    for (y, row) in expected.iter_mut().enumerate() {
        row.iter_mut().skip(1 - y % 2).step_by(2).for_each(|pixel| *pixel = 0);
    }
    assert_ne!(expected, plain);
    assert_eq!(first_cell("Shade On", "\"H\""), expected);
}

/// The cursor's column and row after some statements that start at 5,5.
#[track_caller]
fn cursor_after(statements: &str) -> String {
    let listing = format!("Locate 5,5 : {statements} : X=X Curs : Y=Y Curs : Print \"|\";X;Y;");
    output(&listing).rsplit('|').next().unwrap().into()
}

#[test]
fn the_cursor_is_moved_by_text_tabs_and_its_memory() {
    for (statements, expected) in [
        ("Print Cup$;", " 5 4"),
        ("Print Cdown$;", " 5 6"),
        ("Print Cleft$;", " 4 5"),
        ("Print Cright$;", " 6 5"),
        ("Print Cmove$(-2,3);", " 3 8"),
        ("Print Tab$;", " 8 5"),
        ("Set Tab 7 : Print Tab$;", " 7 5"),
        ("Memorize X : Locate 1,2 : Remember X", " 5 2"),
        ("Memorize Y : Locate 1,2 : Remember Y", " 1 5"),
        ("Scroll Off : Locate ,24 : Cdown", " 5 0"),
        ("Scroll Off : Scroll On : Locate ,24 : Cdown", " 5 24"),
    ] {
        assert_eq!(cursor_after(statements), expected, "{statements}");
    }
    assert_eq!(numbers("Print Len(Cmove$(0,0));Len(Cmove$(1,0));Len(Cmove$(1,1))"), [0, 3, 6]);
    assert_eq!(["Set Tab 208", "A$=Cmove$(128,0)"].map(error_number), [60, 60]);
}

#[test]
fn a_bottom_title_is_written_into_the_border() {
    // Spaces cut a gap into the line. This prints, for the top and the bottom, which cells have ink.
    let listing = r#"Cls 0 : Wind Open 1,0,0,6,3,1 : Curs Off : Border 1,4,2 : Title Bottom "  "
        For Y=0 To 16 Step 16 : For X=1 To 6 : N=0
        For I=0 To 63 : N=N or Point(X*8+I mod 8,Y+I/8)=2 : Next : R$=R$+Str$(N) : Next : Next
        Print R$"#;
    assert_eq!(numbers(listing), [-1, -1, -1, -1, -1, -1, -1, 0, 0, -1, -1, -1]);
    assert_eq!(error_number("Title Bottom \"no border\""), 63);
}
