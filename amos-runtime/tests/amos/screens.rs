//! Screens, rainbows and copper lists.

use amos_runtime::{Options, Runtime, Status};
use ocs::{Area, PixelFormat, Rgb12, Scale, View};

use crate::{MAX_FRAMES, error_number, fastest, numbers, start};

/// A program that has ended, with the whole raster of its last picture.
pub struct Shown {
    pub runtime: Runtime,
}

pub fn shown(listing: &str) -> Shown {
    let mut runtime = start(listing, fastest());
    let ended = (0..MAX_FRAMES).any(|_| runtime.run_frame().unwrap() == Status::Ended);
    assert!(ended);
    // The list is rebuilt in one frame and shown from the next.
    runtime.run_frame().unwrap();
    runtime.set_view(View::new(Area::RASTER, Scale::Lores, PixelFormat::Rgb24).ok());
    runtime.run_frame().unwrap();
    Shown { runtime }
}

impl Shown {
    /// The `$RGB` at a hardware position.
    pub fn colour(&self, x: usize, y: usize) -> u16 {
        colour_at(&self.runtime, y * usize::from(Area::RASTER.width) + x)
    }
}

fn colour_at(runtime: &Runtime, pixel: usize) -> u16 {
    let pixels = runtime.chipset().frame().unwrap().bytes();
    Rgb12::from_rgb(pixels.as_chunks().0[pixel]).value()
}

#[test]
fn closing_the_current_screen_selects_the_frontmost_that_is_no_clone() {
    let listing = "Screen Open 1,32,8,2,0 : Screen Open 2,32,8,2,0 : Screen 1 : Screen Clone 3
        Screen 2 : Screen Close 2 : Print Screen
        Screen Close 1 : Screen Close 0 : N=Screen
        Screen Open 0,32,8,2,0 : Print N";
    assert_eq!(numbers(listing), [1, -1]);
}

#[test]
fn misuse_raises_the_original_errors() {
    for (listing, number) in [
        ("Screen Clone 0", 46),
        ("Screen Clone 1 : Screen 1", 48),
        ("Screen Hide 3", 47),
        ("Screen To Front 8", 50),
        ("A=Logbase(4)", 23),
        ("Screen Copy 0 To Physic(2)", 47),
        ("Scroll 1", 72),
        ("Def Scroll 11,0,0 To 8,8,1,1", 23),
        ("Screen Open 1,320,200,8,0 : Dual Playfield 0,1", 70),
        ("Screen Open 0,32,8,2,0 : Screen Open 1,32,8,4,0 : Dual Playfield 0,1", 70),
        ("Screen Open 1,32,8,2,0 : Dual Priority 0,1", 71),
        ("Zoom 0,0,0,321,10 To 0,0,0,10,10", 23),
        ("Zoom 0,0,0,10,10 To 0,-1,0,10,10", 23),
        ("Appear 0 To 0,0", 23),
        ("Copper Off : Do : Cop Move $180,0 : Loop", 77),
        ("For S=0 To 7 : Screen Open S,1008,1000,64,0 : Next S", 24),
    ] {
        assert_eq!(error_number(listing), number, "{listing}");
    }
}

#[test]
fn reopening_a_large_screen_reuses_its_memory() {
    let listing = "For I=1 To 9 : Screen Open 0,1008,1000,64,0 : Double Buffer : Next I : Print I";
    assert_eq!(numbers(listing), [10]);
}

#[test]
fn default_restores_the_first_screen_and_palette() {
    let listing = "Default Palette $123 : Screen Open 3,640,50,2,Hires : Screen Close 0 : Default
        Trap Screen 3
        Print Errtrap;Screen;Screen Width;Screen Colour;Colour(0)";
    assert_eq!(numbers(listing), [47, 0, 320, 16, 0]);
}

#[test]
fn screen_base_describes_the_screen_and_takes_pokes() {
    let listing = "Screen Open 1,640,100,8,Hires : Colour 2,$123 : B=Screen Base
        Print Leek(B+4)=Logbase(1);Deek(B+72);Deek(B+76);Deek(B+78);Deek(B+80)
        Print Deek(B+96);Deek(B+102);Leek(B+166);Deek(B+178);Deek(B+188)
        Doke B+102,$456 : View : Print Colour(2)";
    assert_eq!(numbers(listing), [-1, 0xB200, 640, 100, 3, 8, 0x123, 8000, 80, 1, 0x456]);
}

#[test]
fn a_plane_that_is_poked_into_the_record_is_shown() {
    let listing = "Screen Open 1,320,200,2,0 : Cls 1 : P=Phybase(0)
        Screen Open 0,320,200,4,0 : Curs Off : Cls 0 : Palette 0,$111,$222,$333";
    assert_eq!(shown(listing).colour(200, 100), 0);
    assert_eq!(shown(&format!("{listing} : Loke Screen Base+28,P : View")).colour(200, 100), 0x222);
}

#[test]
fn a_swap_shows_from_the_next_frame() {
    let listing = "Curs Off : Double Buffer : Autoback 0 : Cls 4 : Wait Vbl";
    assert_eq!(shown(listing).colour(200, 100), 0xA40);
    assert_eq!(shown(&format!("{listing} : Screen Swap")).colour(200, 100), 0xF00);
}

#[test]
fn closing_one_of_a_dual_playfield_leaves_the_other_plain() {
    let pair = "Screen Open 0,320,200,2,0 : Palette $111,,,,,,,,,$999
        Screen Open 1,320,200,2,0 : Cls 1 : Dual Playfield 0,1";
    assert_eq!(shown(pair).colour(200, 100), 0x999);
    assert_eq!(shown(&format!("{pair} : Screen Close 1")).colour(200, 100), 0x111);
}

#[test]
fn an_interlaced_screen_shows_its_rows_in_order() {
    let listing = "Screen Open 0,320,400,8,Laced : Flash Off : Curs Off : Palette 0,1,2,3,4,5,6,7
        For Y=0 To 399 : Cls Y mod 7+1,0,Y To 320,Y+1 : Next Y";
    let mut runtime = start(listing, fastest());
    let column = Area { x: 200, y: 50, width: 1, height: 200 };
    runtime.set_view(View::new(column, Scale::Doubled, PixelFormat::Rgb24).ok());
    for frame in 0..8 {
        runtime.run_frame().unwrap();
        if frame > 5 {
            let rows: Vec<u16> = (0..400).map(|row| colour_at(&runtime, 2 * row)).collect();
            assert_eq!(rows, (0..400).map(|row| row % 7 + 1).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_screen_above_the_display_shows_its_lower_rows() {
    let display = shown("Curs Off : Cls 4,0,60 To 320,61 : Screen Display 0,,-20,,");
    assert_eq!([39, 40, 41].map(|y| display.colour(200, y)), [0xA40, 0xF00, 0xA40]);
}

#[test]
fn a_deleted_rainbow_stays_until_view() {
    let listing =
        r#"Set Rainbow 0,1,16,"","","(1,1,0)" : Rainbow 0,2,100,10 : Wait 2 : Rainbow Del"#;
    assert_eq!(shown(listing).colour(200, 103), 0x005);
    assert_eq!(shown(&format!("{listing} : View")).colour(200, 103), 0xA40);
}

#[test]
fn copper_on_brings_the_screens_back() {
    let listing = "Copper Off : Cop Move $96,$100 : Cop Move $180,$F0F : Cop Swap";
    assert_eq!(shown(listing).colour(200, 100), 0xF0F);
    assert_eq!(shown(&format!("{listing} : Copper On")).colour(200, 100), 0xA40);
}

#[test]
fn appear_takes_its_time_and_copies_every_pixel() {
    let listing = "Screen Open 1,64,64,2,0 : Curs Off : Cls 1 : Screen Open 2,64,64,2,0 : Curs Off
        Wait Vbl : Timer=0 : Appear 1 To 2,37 : T=Timer
        For I=0 To 511 : Add N,Peek(Logbase(0)+I) : Next I
        Print T>10;N";
    let printed = crate::converse(&crate::program(listing), Options::default(), &[]).unwrap();
    assert_eq!(printed.trim(), format!("-1 {}", 512 * 255));
}

#[test]
fn extreme_arguments_are_survived() {
    let listing = r#"Screen Open 1,640,64,4,Hires+Laced : Screen Open 2,64,64,2,0
        Set Rainbow 0,0,16,"(1,1,0)","",""
        Dim V(8)
        For I=0 To 8 : Read V(I) : Next I
        For I=0 To 8 : For J=0 To 8
          A=V(I) : B=V(J)
          Screen Display 1,A,B,B,A : Screen Offset 1,B,A : Screen Display 2,B,A,B,A
          Rainbow 0,A,B,A
          Cls A,B,A To A,B
          Screen Copy 1,A,B,B,A To 2,A,B,A
          Def Scroll 1,A,A To B,B,A,B : Scroll 1
          C=X Hard(1,A) : C=Y Screen(1,B) : C=Scin(A,B)
          Trap Zoom 1,A,A,B,B To 2,A,A,B,B
          Trap Spack 1 To 9,A,A,B,B
          Trap Unpack 9,A,B
          Trap Shift Up A,A,B,B
          Wait Vbl
        Next J : Next I
        Print I*J
        Data $80000001,-32768,-1,0,1,300,32767,65535,$7FFFFFFF"#;
    assert_eq!(numbers(listing), [81]);
}

#[test]
fn flash_off_straight_after_screen_open_comes_before_the_first_step() {
    let listing =
        "Default Palette ,,,$123 : Screen Open 0,320,256,16,0 : Flash Off : Print Colour(3)";
    let printed = crate::converse(&crate::program(listing), Options::default(), &[]).unwrap();
    assert_eq!(printed.trim(), 0x123.to_string());
}

#[test]
fn of_two_rainbows_that_start_together_the_higher_number_shows() {
    let listing = r#"Set Rainbow 0,1,16,"","","",$111 : Set Rainbow 1,1,16,"","","",$222
        Rainbow 0,0,100,20 : Rainbow 1,0,100,10"#;
    let display = shown(listing);
    assert_eq!([105, 115].map(|y| display.colour(200, y)), [0x222, 0x111]);
}

#[test]
fn a_screen_below_the_display_lets_a_rainbow_run_on() {
    let listing = r#"Set Rainbow 0,0,16,"","","",$123 : Rainbow 0,0,260,20
        Screen Open 1,32,8,2,0 : Screen Display 1,,320,,"#;
    assert_eq!(shown(listing).colour(200, 270), 0x123);
    assert_eq!(shown(&format!("{listing} : Screen Hide 1")).colour(200, 270), 0);
}

#[test]
fn cop_reset_writes_from_the_start_of_the_list_again() {
    let listing = "Copper Off : Cop Move $180,$F00 : Cop Reset : Cop Move $182,$F0
        Print Deek(Cop Logic);Deek(Cop Logic+2)";
    assert_eq!(numbers(listing), [0x182, 0xF0]);
}
