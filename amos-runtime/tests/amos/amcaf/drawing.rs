use ocs::Register;

use crate::{error_number, fastest, numbers, start};

fn drawn(lines: &str) -> Vec<i32> {
    numbers(&format!("Screen Open 0,320,200,16,Lowres : Curs Off : Cls 0 : Ink 5\n{lines}"))
}

#[test]
fn a_filled_ellipse_covers_its_outline_and_obeys_the_clip() {
    let count = "Print Count Pixels(0,0,0,0 To 320,200)";
    let painted = drawn(&format!("Ellipse 99,99,60,31 : Paint 99,99 : {count}"));
    assert_eq!(drawn(&format!("Fellipse 99,99,60,31 : {count}")), painted);
    assert_eq!(drawn(&format!("Clip 10,10 To 20,20 : Fcircle 0,0,500 : {count}")), [100]);
}

#[test]
fn a_mask_lets_through_the_source_or_its_inverse() {
    let setup = "Cls 3 : Screen Open 1,320,200,16,Lowres : Curs Off : Cls 8\n\
        Reserve As Work 9,8000 : Poke Start(9)+40,$40\n";
    let look = "\nA=Turbo Point(X+1,Y) : Print Turbo Point(X,Y);A";
    assert_eq!(drawn(&format!("{setup}Mask Copy 0 To 1,Start(9) : X=1 : Y=1{look}")), [3, 8]);
    let inverse = "Mask Copy 0,1,0,9,9 To 1,50,60,Start(9),$20 : X=50 : Y=61";
    assert_eq!(drawn(&format!("{setup}{inverse}{look}")), [12, 8]);
}

#[test]
fn a_font_is_found_by_name_and_survives_a_bank() {
    let sample = "Cls 0 : Text 9,30,\"Amiga\" : S=Bank Checksum(Logbase(0) To Logbase(0)+8000)\n\
        Print Text Length(\"Amiga\");S";
    let seen = drawn(&format!(
        "Change Font \"Diamond\",19 : {sample} : Make Bank Font 7\n\
         Change Font \"topaz.font\" : {sample} : Print Font Style\n\
         Change Bank Font 7 : {sample}"
    ));
    assert_eq!([seen[0], seen[2], seen[4]], [60, 40, 0x41]);
    assert_eq!(seen[5..], seen[..2]);
    assert_eq!(error_number("Change Font \"none\""), 8 * 256 + 10);
    assert_eq!(error_number("Reserve As Work 7,200 : Change Bank Font 7"), 23);
}

#[test]
fn greys_are_the_average_of_the_components() {
    let seen = numbers(
        "Screen Open 1,32,9,4096,0 : Palette 0,$F00 : Turbo Plot 0,0,1 : Turbo Plot 1,0,63\n\
         Screen Open 2,32,9,64,0 : Palette 0,$FFF : Turbo Plot 0,0,1 : Turbo Plot 1,0,33\n\
         Screen Open 3,32,9,16,0 : Curs Off\n\
         Convert Grey 1 To 3 : A=Turbo Point(0,0) : B=Turbo Point(1,0)\n\
         Convert Grey 2 To 3 : C=Turbo Point(0,0) : D=Turbo Point(1,0) : Screen 0 : Print A;B;C;D",
    );
    assert_eq!(seen, [5, 10, 15, 7]);
}

#[test]
fn new_stars_are_scattered_and_stay_within_their_limits() {
    let seen = drawn(
        "Td Stars Bank 6,50 : Td Stars Limit 100,50 To 200,150 : Td Stars Origin 150,100\n\
         Td Stars Init : For I=1 To 200 : Td Stars Single Do : Next\n\
         Print Count Pixels(0,0,0,0 To 320,200);Count Pixels(0,0,100,50 To 200,150)",
    );
    assert!(seen[0] > 40 && seen[0] == seen[1], "{seen:?}");
    assert_eq!(error_number("Td Stars Init"), 23);
    assert_eq!(error_number("Screen Open 0,320,9,2,0 : Td Stars Planes 0,0"), 8 * 256 + 15);
}

#[test]
fn splinters_take_a_shape_apart_and_leave_the_background() {
    let seen = drawn(
        "Bar 50,50 To 59,59 : Ink 2 : Bar 0,100 To 319,109\n\
         Coords Bank 7,500 : Coords Read 0,0,40,40 To 70,70,7,1\n\
         Splinters Bank 8,200 : Splinters Limit : Splinters Colour 0,4 : Splinters Max -1 : Splinters Init\n\
         Repeat\n\
         Splinters Single Del : Splinters Move : Splinters Back : Splinters Draw : M=Max(M,Splinters Active)\n\
         Until Splinters Active=0\n\
         Splinters Double Del : C=Count Pixels(0,0,0,0 To 320,200) : Print Deek(Start(7));M;C",
    );
    assert_eq!(seen, [100, 100, 3200]);
}

#[test]
fn a_rainbow_can_change_any_register() {
    for (index, register) in [(20, Register::color(20)), (-63, Register::BPLCON1)] {
        let listing = format!(
            "Set Rainbow 0,1,16,\"\",\"\",\"\",$77 : Set Rain Colour 0,{index} : Rainbow 0,0,60,9 : Wait 9"
        );
        let mut runtime = start(&listing, fastest());
        (0..4).for_each(|_| _ = runtime.run_frame().unwrap());
        let wanted = [register.offset().to_be_bytes(), [0, 0x77]].concat();
        assert!(runtime.chipset().ram().chunks(4).any(|instruction| instruction == wanted));
    }
}

#[test]
fn the_beam_and_the_copper_can_be_followed() {
    let beam = "Set Ntsc : Set Pal : Wait Vbl : Raster Wait 100 : A=Y Raster : Raster Wait 200,150 : B=X Raster\n\
        Raster Wait 20 : C=Y Raster : T=Timer : Raster Wait 400 : Print A;B;C;Timer-T";
    assert_eq!(numbers(beam), [100, 200, 150, 1]);
    assert_eq!(
        numbers("Copper Off : Cop Move $180,0 : Cop Move $182,0 : Print Cop Pos-Cop Logic"),
        [8]
    );
    assert_eq!(numbers("Set Sprite Priority $49 : Print Deek(Screen Base+74)"), [9]);
}

#[test]
fn blitter_wait_outlasts_a_blit_that_the_program_has_poked() {
    let listing = "Doke $DFF058,0 : Print Blitter Busy : Blitter Wait : Print Blitter Busy";
    assert_eq!(numbers(listing), [-1, 0]);
}

#[test]
fn images_change_places() {
    let seen = drawn(
        "Get Bob 1,0,0 To 16,3 : Get Bob 2,0,0 To 16,7 : Exchange Bob 1,2\n\
         Get Icon 1,0,0 To 16,4 : Get Icon 2,0,0 To 16,8 : Exchange Icon 2,1\n\
         Print Deek(Sprite Base(1)+2);Deek(Icon Base(2)+2)",
    );
    assert_eq!(seen, [7, 4]);
}
