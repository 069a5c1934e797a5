//! Bobs, sprites, icons, blocks, zones and collisions.

use amos_runtime::{InputEvent, Options};
use ocs::{Area, PixelFormat, Scale, View};

use super::{converse, error_number, fastest, numbers, program, start};

/// A black screen; image 1 is a square of 16 in colour 1, and image 2 a speck in colour 2.
const STAGE: &str = "
Screen Open 0,320,100,4,Lowres : Curs Off : Flash Off : Locate 0,8
Cls 1,0,0 To 16,16 : Get Bob 1,0,0 To 16,16 : Cls 0,0,0 To 320,100
Cls 2,0,0 To 2,4 : Get Bob 2,0,0 To 2,4 : Cls 0,0,0 To 320,100
";

#[track_caller]
fn staged(listing: &str) -> Vec<i32> {
    numbers(&format!("{STAGE}{listing}"))
}

/// The colours at some hardware positions, ten frames after the mouse has moved to `mouse`.
fn shown(listing: &str, mouse: Option<(i32, i32)>, points: &[(usize, usize)]) -> Vec<[u8; 3]> {
    let mut runtime = start(&format!("{STAGE}{listing}"), fastest());
    runtime.set_view(Some(View::new(Area::PAL, Scale::Lores, PixelFormat::Rgb24).unwrap()));
    if let Some((x, y)) = mouse {
        runtime.input(InputEvent::MouseMove { x, y });
    }
    for _ in 0..10 {
        runtime.run_frame().unwrap();
    }
    let (pixels, _) = runtime.chipset().frame().unwrap().bytes().as_chunks();
    points.iter().map(|(x, y)| pixels[(y - 42) * 320 + x - 128]).collect()
}

#[test]
fn put_bob_leaves_one_copy_in_every_bitmap() {
    for buffering in ["", "Double Buffer"] {
        let listing = format!(
            "{buffering}
            Bob 1,16,16,1 : Wait 2 : Bob 1,,, : Wait 2 : Put Bob 1
            For X=64 To 160 Step 32 : Bob 1,X,16,1 : Wait 2 : Next
            Bob Update Off : Autoback 0 : Bob Clear
            Print Point(20,20);Point(100,20) : Screen Swap : Print Point(20,20);Point(100,20)"
        );
        assert_eq!(staged(&listing), [1, 0, 1, 0], "{buffering}");
    }
}

#[test]
fn a_bob_that_is_switched_off_cannot_come_back_before_the_update() {
    let listing = "Bob 1,16,16,1 : Wait 2 : Bob Off 1 : Bob 1,128,16,1 : Wait 2
        Trap A=X Bob(1)
        Print Errtrap;Point(20,20);Point(130,20)";
    assert_eq!(staged(listing), [23, 0, 0]);
}

/// Real AMOS prints the same.
#[test]
fn a_bob_that_does_not_show_is_not_quite_gone() {
    let off_screen = "Bob 1,16,16,1 : Wait 2 : Bob 1,-50,, : Wait 2
        Cls 2,0,0 To 99,50 : Bob 1,-60,, : Wait 2 : Print Point(20,20)";
    assert_eq!(staged(off_screen), [0]);
    let without_image = "Bob 1,16,16,1 : Wait 2 : Bob 1,,,0 : Wait 2 : Print Point(20,20)
        Bob 2,99,0,1 : Wait 2 : Print Point(20,20)";
    assert_eq!(staged(without_image), [0, 1]);
}

#[test]
fn update_every_holds_bobs_back() {
    let listing = "Update Every 4 : Dim V(11)
        For F=0 To 11 : Bob 1,F*16,16,1 : Wait Vbl : For X=0 To 11 : V(X)=V(X) or Point(X*16,20) : Next : Next
        For X=0 To 11 : Add N,V(X) : Next : Print N";
    assert_eq!(staged(listing), [3]);
}

#[test]
fn updates_that_outlast_a_frame_still_leave_the_program_time() {
    let listing = r#"Get Bob 1,0,0 To 320,100 : Timer=0
        For B=1 To 4 : Bob B,1,0,1 : Channel B To Bob B : Amal B,"L: Let X=1; Pause; Jump L" : Next
        Amal On : Wait 100 : Print Timer"#;
    let printed = converse(&program(listing), Options::default(), &[]).unwrap();
    assert!((100..120).contains(&printed.trim().parse().unwrap()), "{printed}");
}

#[test]
fn closing_a_screen_takes_its_bobs_and_their_scripts() {
    let listing = r#"Screen Open 1,320,50,4,Lowres : Bob 3,0,0,1 : Channel 3 To Bob 3
        Amal 3,"L: Pause; Jump L" : Amal On : Print Chanmv(3)
        Screen Close 1 : Trap A=X Bob(3)
        Print Errtrap;Chanmv(3)"#;
    assert_eq!(staged(listing), [-1, 23, 0]);
}

/// Real AMOS gives the second run of hits too.
#[test]
fn inside_a_wider_image_a_mask_also_collides_one_word_to_its_right() {
    let listing = "Cls 3,40,0 To 42,16 : Get Bob 3,0,0 To 64,16 : Make Mask : Bob 1,100,50,3
        For X=120 To 144 : Bob 2,X,52,2 : If Bob Col(1) Then Print X;
        Next";
    assert_eq!(staged(listing), [123, 124, 125, 139, 140, 141]);
}

/// The rows are those that real AMOS draws.
#[test]
fn a_minterm_that_ignores_the_mask_reaches_whole_words() {
    let listing =
        "Cls 1,0,0 To 4,4 : Cls 1,13,1 To 16,2 : Get Block 1,0,0,16,4 : Cls 3,0,8 To 320,16
        Put Block 1,37,10,-1,%11001100
        For Y=10 To 11 : For X=30 To 65 : Print Point(X,Y); : Next : Next";
    let drawn: String = staged(listing).iter().map(i32::to_string).collect();
    let rows = ["330000011110000000000001111000000033", "330011111110000000001111111000000033"];
    assert_eq!(drawn, rows.concat());
}

#[test]
fn deleting_images_moves_the_rest_down_and_the_last_takes_the_bank() {
    let listing = "Get Bob 5,0,0 To 40,7 : Del Bob 2 To 4 : Print Length(1);Deek(Sprite Base(2)+2)
        Del Bob 1 To 9 : Print Length(1)
        Get Icon 2,0,0 To 8,9 : Ins Icon 1 : Del Icon 2 : Print Length(2);Deek(Icon Base(2)+2)";
    assert_eq!(staged(listing), [2, 7, 0, 2, 9]);
}

#[test]
fn a_bank_keeps_the_colours_that_it_was_made_with() {
    let listing = "Colour 1,$123 : Colour 2,$456 : Get Icon 1,0,0 To 8,8 : Palette ,0,0
        Get Icon 2,0,0 To 8,8 : Get Icon Palette %100 : Print Colour(1);Colour(2)";
    assert_eq!(staged(listing), [0, 0x456]);
}

#[test]
fn images_that_are_poked_to_nonsense_draw_nothing() {
    let listing = "Make Mask : Doke Sprite Base(1),$FFFF : Loke Start(1)+14,$1FFFFE : Bob 1,0,0,1 : Bob 2,0,0,2
        Sprite 8,200,60,1 : Wait 2 : Print Bob Col(2);Point(5,5)
        Doke Start(1),9999 : Bob 1,,, : Wait 2 : Erase 1";
    assert_eq!(staged(listing), [0, 0]);
}

#[test]
fn a_cblock_keeps_whole_bytes_and_only_its_own_planes() {
    let listing = "Cls 2,8,0 To 10,3 : Get Cblock 1,13,0,15,3 : Screen Open 1,320,100,8,Lowres
        Cls 7,0,0 To 320,60 : Put Cblock 1,71,40
        Print Point(63,42);Point(65,42);Point(66,42);Point(72,42);Point(65,43)";
    assert_eq!(staged(listing), [7, 6, 4, 7, 7]);
}

#[test]
fn default_frees_blocks() {
    let listing = "Default : Wait 2 : C=Chip Free : F=Fast Free
        Get Block 1,0,0,99,99,1 : Get Block 1,0,0,50,50 : Get Cblock 1,0,0,64,64
        Default : Wait 2 : Print C-Chip Free;F-Fast Free";
    assert_eq!(numbers(listing), [0, 0]);
}

#[test]
fn mistakes_have_the_numbers_of_amos() {
    for (listing, number) in [
        ("Put Block 1", 46),
        ("Del Block 1", 65),
        ("Put Cblock 1", 65),
        ("Get Block 0,0,0,8,8", 66),
        ("Get Block 1,310,0,16,8", 66),
        ("Get Cblock 1,0,0,16,8 : Put Cblock 1,312,0", 66),
        ("Ins Bob 1 : Paste Bob 0,0,1", 68),
        ("Reset Zone", 73),
        ("Paste Icon 0,0,1", 36),
        ("Sprite 1,,60,1", 23),
        ("Set Sprite Buffer 15", 23),
        ("Set Sprite Buffer 2000000000", 105),
        ("Bob 1,0,0,1 : Limit Bob 0,0 To 336,50", 23),
    ] {
        assert_eq!(error_number(&format!("{STAGE}{listing}")), number, "{listing}");
    }
}

const BLACK: [u8; 3] = [0; 3];
const GREEN: [u8; 3] = [0, 0xFF, 0];

#[test]
fn the_pointer_shows_once_the_mouse_has_moved() {
    let listing = "For C=17 To 19 : Colour C,$F0 : Next : X Mouse=200 : Y Mouse=80\n";
    let points = [(200, 80), (201, 80), (215, 95)];
    let moved = |more: &str| shown(&format!("{listing}{more}"), Some((200, 80)), &points);
    assert_eq!(shown(listing, None, &points), [BLACK; 3]);
    assert_eq!(moved(""), [GREEN, BLACK, BLACK]);
    assert_eq!(moved("Change Mouse 4"), [GREEN; 3]);
    assert_eq!(moved("Change Mouse 9"), moved(""));
    assert_eq!(moved("Hide"), [BLACK; 3]);
}

#[test]
fn sprite_0_needs_the_pointer_hidden() {
    let listing = "Colour 17,$F0 : Sprite 0,200,80,1";
    assert_eq!(shown(listing, None, &[(205, 85)]), [BLACK]);
    assert_eq!(shown(&format!("Hide : {listing}"), None, &[(205, 85)]), [GREEN]);
}

#[test]
fn hardcol_reports_what_the_chipset_saw() {
    let listing = "Hide : Set Hardcol 1,1 : Cls 1,100,0 To 120,60
        Sprite 2,150,60,1 : Sprite 4,160,70,1 : Sprite 6,230,60,1 : Wait 3
        A=Hardcol(2) : B=Col(4) : C=Col(6) : Wait 2 : D=Hardcol(6) : Print A;B;C;D;Col(8)";
    assert_eq!(staged(listing), [-1, -1, 0, 0, -1]);
}

#[test]
fn bobs_are_drawn_only_while_updates_are_on_or_when_asked() {
    for (off, then) in [
        ("Bob Update Off", "Bob Update On : Bob 1,,, : Wait 2"),
        ("Bob Update Off", "Bob Draw"),
        ("Update Off", "Update On : Bob 1,,, : Wait 2"),
        ("Update Off", "Update"),
    ] {
        let listing = format!(
            "{off} : Bob 1,16,16,1 : Wait 2 : Print Point(20,20) : {then} : Print Point(20,20)"
        );
        assert_eq!(staged(&listing), [0, 1], "{then}");
    }
    let missed = "Update Off : Bob 1,16,16,1 : Wait 2 : Update On : Wait 2 : Print Point(20,20)";
    assert_eq!(staged(missed), [0], "a change while they were off is forgotten");
}

#[test]
fn a_sprite_shows_after_an_update_until_it_is_switched_off() {
    const SPRITE: &str = "Sprite 2,200,100,1 : Wait 2";
    for (before, after, is_shown) in [
        ("", "", true),
        ("", "Sprite Off", false),
        ("", "Sprite Off 2", false),
        ("", "Sprite Off 3", true),
        ("Sprite Update Off", "", false),
        ("Sprite Update Off", "Sprite Update", true),
        ("Sprite Update Off", "Sprite Update On : Sprite 2,200,100,1", true),
        ("Update Off", "", false),
        ("Update Off", "Update", true),
    ] {
        let listing = format!("Hide On : Colour 21,$F00\n{before}\n{SPRITE}\n{after}\nWait 0");
        let is_red = shown(&listing, None, &[(204, 104)]) == [[255, 0, 0]];
        assert_eq!(is_red, is_shown, "{before} … {after}");
    }
}

#[test]
fn show_on_undoes_any_number_of_hides() {
    let pointer = |hides| {
        let listing = format!("Colour 17,$F00 : Change Mouse 4 : {hides} : Wait 0");
        shown(&listing, Some((200, 100)), &[(204, 104)])[0]
    };
    assert_eq!(pointer("Hide : Hide : Show"), [0; 3]);
    assert_eq!(pointer("Hide : Hide : Show On"), [255, 0, 0]);
}

#[test]
fn inserting_and_deleting_sprites_renumbers_the_later_ones() {
    let listing = "Ins Sprite 1 : Paste Bob 0,0,2 : Print Length(1);Point(0,0)
        Del Sprite 1 To 2 : Paste Bob 32,0,1 : Print Length(1);Point(32,0)
        Del Sprite 1 : Print Length(1)";
    assert_eq!(staged(listing), [3, 1, 1, 2, 0]);
}

#[test]
fn an_icon_without_a_mask_pastes_its_colour_0() {
    let listing = "Get Icon 1,0,0 To 16,4 : Cls 3 : Make Icon Mask 1 : Paste Icon 0,0,1
        No Icon Mask 1 : Paste Icon 32,0,1 : Print Point(1,1);Point(33,1)";
    assert_eq!(staged(listing), [3, 0]);
}

#[test]
fn del_cblock_forgets_one_or_all() {
    let listing = "Get Cblock 1,0,0,8,8 : Get Cblock 2,0,0,8,8 : Del Cblock 1
        Trap Put Cblock 1 : Print Errtrap : Trap Put Cblock 2 : Print Errtrap
        Del Cblock : Trap Put Cblock 2 : Print Errtrap";
    assert_eq!(staged(listing), [65, 0, 65]);
}
