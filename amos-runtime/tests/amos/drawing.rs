//! Shapes, patterns, graphic text and sliders.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// The top left pixels after the listing has run, as a digit each.
fn picture(listing: &str, width: usize, height: usize) -> Vec<String> {
    let printed = output(&format!(
        "Curs Off : Cls 0 : Ink 1,2,3\n{listing}
        Clip : For Y=0 To {height}-1 : For X=0 To {width}-1 : R$=R$+Chr$(48+Point(X,Y)) : Next : R$=R$+\" \" : Next
        Print R$"
    ));
    printed.split_whitespace().map(String::from).collect()
}

#[test]
fn a_polygon_includes_its_edges_and_may_have_an_outline() {
    let triangle = "Polygon 0,0 To 4,0 To 0,4";
    assert_eq!(picture(triangle, 5, 5), ["11111", "11110", "11100", "11000", "10000"]);
    assert_eq!(
        picture(&format!("Set Paint 1 : {triangle}"), 5, 5),
        ["33333", "31130", "31300", "33000", "30000"]
    );
}

#[test]
fn a_circle_is_twice_as_wide_in_hires() {
    assert_eq!(picture("Circle 2,2,2", 5, 5), ["01110", "10001", "10001", "10001", "01110"]);
    assert_eq!(
        picture("Screen Open 0,640,16,4,Hires : Curs Off : Cls 0 : Circle 4,2,2", 9, 3)[2],
        "200000002"
    );
}

#[test]
fn patterns_obey_the_writing_mode_except_in_paint() {
    let filled = |mode, shape| {
        picture(&format!("Cls 4 : Set Pattern 2 : Gr Writing {mode} : {shape}"), 2, 2)
    };
    assert_eq!(filled(0, "Bar 0,0 To 1,1"), ["14", "41"]);
    assert_eq!(filled(1, "Bar 0,0 To 1,1"), ["12", "21"]);
    assert_eq!(filled(2, "Bar 0,0 To 1,1"), [";4", "4;"]);
    assert_eq!(filled(5, "Bar 0,0 To 1,1"), ["21", "12"]);
    assert_eq!(filled(0, "Paint 1,1"), ["12", "21"]);
}

#[test]
fn a_sprite_image_is_a_pattern_in_its_own_colours() {
    let listing = "Plot 0,0,5 : Plot 1,1,6 : Get Bob 1,0,0 To 16,2 : Ink 15,0 : Set Pattern -1 : Bar 0,0 To 31,3";
    assert_eq!(picture(listing, 2, 4), ["50", "06", "50", "06"]);
}

#[test]
fn an_inverting_box_keeps_its_corners() {
    assert_eq!(picture("Gr Writing 2 : Box 0,0 To 2,2", 3, 3), ["???", "?0?", "???"]);
}

#[test]
fn paint_stops_at_the_clip() {
    assert_eq!(picture("Clip 1,0 To 3,1 : Paint 1,0", 4, 2), ["0110", "0000"]);
}

#[test]
fn text_stands_on_its_baseline_and_has_the_shapes_of_print() {
    let printed = r#"Screen Open 1,32,8,4,Lowres : Curs Off : Print "Hg"; : Screen Copy 1,0,0,16,8 To 0,9,0 : Screen 0"#;
    let text = picture(r#"Ink 2,1 : Text 9,Text Base,"Hg""#, 26, 9);
    assert_eq!(picture(printed, 26, 9).concat(), format!("Hg{}", text.concat()));
}

#[test]
fn text_styles_and_fonts_change_the_letters() {
    let stem = |style| picture(&format!("Set Text {style} : Gr Writing 0 : Text 0,6,\"|\""), 9, 8);
    assert_eq!([&stem(0)[0], &stem(2)[0], &stem(4)[0]], ["000110000", "000111000", "000000110"]);
    assert_eq!(stem(1)[7], "111111110");
    let listing = r#"Get Rom Fonts : Set Font 2 : Text 5,9,"abc" : Print Text Length("abc");Xgr;Text Base;"/";Font$(2);Font$(3)"#;
    assert_eq!(output(listing), " 30 35 6/topaz.font                    9   Rom \n");
    assert_eq!(numbers(r#"Get Fonts : Set Font 4 : Print Text Length("ab");Text Base"#), [24, 16]);
    assert_eq!(error_number("Set Font 1"), 37);
    assert_eq!(error_number("Get Rom Fonts : Set Font 3"), 44);
}

#[test]
fn a_slider_has_an_outlined_knob_and_leaves_the_inks_alone() {
    let listing = "Set Slider 0,4,5,1,0,6,7,1 : Hslider 0,0 To 12,2,3,1,1 : Plot 13,1";
    assert_eq!(picture(listing, 14, 2), ["55557777555550", "54447666544451"]);
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(6), ..Config::default() })]

    #[test]
    fn no_shape_reaches_outside_the_clip(
        [a, b, c, d] in prop::array::uniform4(prop_oneof![-40..90, -40_000..40_000, Just(i32::MAX)]),
        mode in 0..8,
    ) {
        let listing = format!(
            "Screen Open 0,48,24,4,Lowres : Curs Off : Cls 0 : Clip 5,3 To 37,20
            Gr Writing {mode} : Set Text {mode} : Set Paint 1 : Set Pattern 9 : A={a} : B={b} : C={c} : D={d}
            Draw A,B To C,D : Box A,B To C,D : Polygon A,B To C,D To B,C To D,A : Text A,B,\"Wild\" : Paint A,B
            Trap Bar A,B To C,D
            Trap Ellipse A,B,C,D
            Trap Vslider A,B To C,D,D,A,B
            Cls 0,5,3 To 37,20 : Clip : For Y=0 To 23 : For X=0 To 47 : Add N,Point(X,Y) : Next : Next : Print N"
        );
        prop_assert_eq!(numbers(&listing), [0]);
    }
}

#[test]
fn text_styles_gives_what_set_text_has_set() {
    assert_eq!(numbers("Print Text Styles : Set Text 5 : Print Text Styles"), [0, 5]);
}

#[test]
fn set_tempras_checks_its_size_and_leaves_fills_alone() {
    assert_eq!(picture("Set Tempras 4096 : Paint 0,0 : Set Tempras", 2, 1), ["11"]);
    assert_eq!(["Set Tempras 255", "Set Tempras 65536"].map(error_number), [23, 23]);
}

#[test]
fn get_disc_fonts_leaves_out_those_in_rom() {
    let listing = r#"Get Rom Fonts : Print Right$(Font$(1),4); : Get Disc Fonts
        Repeat : Inc N : Print Right$(Font$(N),4)-"Disc"; : Until Font$(N)="" : Print N>1"#;
    assert_eq!(output(listing), "Rom -1\n");
}
