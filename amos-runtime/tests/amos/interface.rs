//! Dialogs, the file selector and the text reader, worked with the mouse and the keyboard.

use amos_runtime::{Buttons, InputEvent, Key, Options, Problem, Runtime, Sandbox, Shifts};

use super::{error_number, fastest, numbers, output, start};

const SCREEN: &str = "Resource Screen Open 0,640,200,0 : Screen Display 0,128,50,,\n";

/// A listing that ends by setting `R$` to its result.
struct User(Runtime);

impl User {
    /// The result is told as the name of a file that cannot be loaded.
    fn of(listing: &str) -> Self {
        let sandbox =
            Sandbox::in_memory([("a.iff", &b"1"[..]), ("b.txt", b"2"), ("Art/c.iff", b"3")]);
        let listing = format!("{SCREEN}{listing}\nWait 20 : Load \"<\"+R$-\":\"+\">\"");
        Self(start(&listing, Options { sandbox, ..fastest() })).after([])
    }

    fn after<const N: usize>(mut self, events: [InputEvent; N]) -> Self {
        events.into_iter().for_each(|event| self.0.input(event));
        (0..3).for_each(|_| _ = self.0.run_frame().unwrap());
        self
    }

    /// Points at a pixel of a hires screen whose corner is at 128,50.
    fn point(self, x: i32, y: i32) -> Self {
        self.after([InputEvent::MouseMove { x: 128 + x / 2, y: 50 + y }])
    }

    fn press(self, x: i32, y: i32) -> Self {
        self.point(x, y).after([InputEvent::MouseButtons(Buttons::LEFT)])
    }

    fn release(self) -> Self {
        self.after([InputEvent::MouseButtons(Buttons::empty())])
    }

    fn click(self, x: i32, y: i32) -> Self {
        self.press(x, y).release()
    }

    fn strike(self, key: Key) -> Self {
        self.after([InputEvent::KeyDown(key), InputEvent::KeyUp(key.scancode)])
    }

    fn typing(self, text: &str) -> Self {
        text.bytes().map(Key::typing).fold(self, Self::strike)
    }

    fn result(mut self) -> String {
        let fault = (0..100).find_map(|_| self.0.run_frame().err()).expect("it still waits");
        assert!(matches!(fault.problem, Problem::Run { .. }));
        let message = fault.problem.to_string();
        message.split(['<', '>']).nth(1).expect(&message).to_owned()
    }
}

#[test]
fn expressions_subroutines_and_user_instructions() {
    let listing = "A$=\"SVar 0,2 3+ 4* $10-; SV 1,'n='0VA#!; JS 7; ADd 5,6; IF 0VA 4=;[SV 4,1;]IF 0;[SV 4,2;]EXit;\"
        A$=A$+\"LA 7; SV 2,9 4MIn NEg; RT; UI AD,2;[SV 3,P1 P2-;]\"
        Dialog Open 1,A$ : D=Dialog Run(1)
        Print Vdialog(1,0);Vdialog$(1,1);Vdialog(1,2);Vdialog(1,3);Vdialog(1,4)";
    assert_eq!(output(listing), " 4n=4-4-1 1\n");
}

#[test]
fn errors_have_their_numbers() {
    let run =
        |program: &str| error_number(&format!("Dialog Open 1,\"{program}\" : D=Dialog Run(1)"));
    let programs = [
        "SV 0,1 2;EX;",
        "LA 1;LA 1;",
        "JP 9;",
        "SV 99,0;EX;",
        "GB 5,5,1,1;EX;",
        "LA 1;JS 1;",
        "GB 1,2;",
    ];
    assert_eq!(programs.map(run), [120, 122, 123, 127, 128, 130, 131]);
    assert_eq!(error_number("Print Dialog(3)"), 125);
}

#[test]
fn a_box_puts_back_what_it_covered() {
    let listing =
        "Cls 1 : Dialog Open 1,\"BA 32,8;SI 64,32;SA 1;BO 0,0,1,SX,SY;EX;\" : D=Dialog Run(1)
        Print Point(60,20) : Dialog Clr 1 : Print Point(60,20);Dialog(1)";
    assert_eq!(numbers(&format!("{SCREEN}{listing}")), [6, 1, -1]);
}

#[test]
fn a_button_or_its_key_or_the_time_ends_a_box() {
    let listing = "R$=Str$(Dialog Box(\"BU 1,0,0,64,16,0,0,1;[][BQ;]BU 2,64,0,64,16,0,0,1;[][BQ;]KY 65,0;RU 50,3;EX;\"))";
    assert_eq!(User::of(listing).click(10, 5).result(), " 1");
    assert_eq!(User::of(listing).typing("xa").result(), " 2");
    assert_eq!(User::of(listing).click(10, 50).result(), " 0");
}

#[test]
fn fields_sliders_and_lists_work_while_the_program_runs() {
    let listing = "Dim L$(9) : For I=0 To 9 : L$(I)=Str$(I) : Next
        A$=\"ED 1,0,0,20,30,'ab',0,3;DI 2,0,10,8,5,1,0,3;HS 3,0,20,200,8,0,1,10,2;[ZC 4,ZP;]\"
        Dialog Open 1,A$+\"AL 4,0,40,10,3,0VA,0,4,0,3;[]EX;\" : Vdialog(1,0)=Array(L$(0)) : D=Dialog Run(1)
        Repeat : Wait Vbl : Until Dialog(1)=4
        R$=Rdialog$(1,1)+Str$(Rdialog(1,2))+Str$(Rdialog(1,3))+Str$(Rdialog(1,4))";
    let user = User::of(listing).typing("c\tx7").click(190, 22).click(8, 50);
    assert_eq!(user.result(), "abc 57 2 3");
    let dragged = User::of(listing).press(4, 22).point(100, 22).release();
    assert_eq!(dragged.click(8, 41).result(), "ab 5 5 5");
}

#[test]
fn the_selector_gives_the_chosen_path() {
    let listing = "R$=Fsel$(\"*.iff\",\"\",\"Load\")";
    let (x, row) = (140, |row: i32| 48 + 8 * row);
    assert_eq!(User::of(listing).click(x, row(1)).click(x, row(1)).result(), "PROGDIRa.iff");
    let into_folder = User::of(listing).click(x, row(0)).click(x, row(0));
    assert_eq!(into_folder.typing("\r").result(), "PROGDIRArt/c.iff");
    assert_eq!(User::of(listing).typing("new").strike(Key::at(0x45, Shifts::empty())).result(), "");
}

#[test]
fn a_link_in_the_reader_goes_to_param() {
    let listing =
        "T$=\"#HYP1   See {[more]this}.\" : Read Text \"Title\",Varptr(T$),Len(T$) : R$=Param$";
    assert_eq!(User::of(listing).click(60, 16).result(), "more");
}

const BUTTON: &str = "Dialog Open 1,\"BU 7,16,8,64,16,0,0,9;[][]EX;\" : D=Dialog Run(1)\n";

#[test]
fn a_zone_is_found_by_its_pixels_and_updated_by_its_number() {
    let listing =
        "Print Zdialog(1,20,10);Zdialog(1,99,10) : Dialog Update 1,7,4 : Print Rdialog(1,7)";
    assert_eq!(numbers(&format!("{SCREEN}{BUTTON}{listing}")), [7, -1, 4]);
}

#[test]
fn dialog_close_frees_one_channel_or_all() {
    let listing = "Dialog Open 1,\"EX;\" : Dialog Open 2,\"EX;\" : Dialog Close 1
        Trap D=Vdialog(1,0) : Print Errtrap : Trap D=Vdialog(2,0) : Print Errtrap
        Dialog Close : Trap D=Vdialog(2,0) : Print Errtrap";
    assert_eq!(numbers(listing), [125, 0, 125]);
}

#[test]
fn a_frozen_dialog_ignores_the_mouse() {
    let answer = |setup| {
        User::of(&format!("{BUTTON}{setup} : Wait 30 : R$=Str$(Dialog(1))")).click(20, 10).result()
    };
    assert_eq!(answer("Dialog Freeze"), " 0");
    assert_eq!(answer("Dialog Freeze 1 : Dialog Unfreeze"), " 7");
    assert_eq!(answer("Dialog Freeze : Dialog Unfreeze 1"), " 7");
}

#[test]
fn edialog_points_into_the_program_that_failed() {
    let listing =
        "Dialog Open 1,\"SV 0,1;GB 5,5,1,1;EX;\" : Trap D=Dialog Run(1) : Print Errtrap;Edialog";
    assert_eq!(numbers(listing), [128, 18]);
}

/// Bank 16 with one message, and one image: a block of colour 5.
const RESOURCES: &str = r#"Curs Off : Cls 5 : Pack 0 To 9,0,0,16,8 : Cls 0
    Reserve As Data 16,200+Length(9) : S=Start(16) : Poke$ S-8,"Resource"
    Doke S,3 : Loke S+2,32 : Loke S+6,16 : Doke S+16,2 : Poke$ S+18,"Hi" : Doke S+20,$FF
    Doke S+32,1 : Loke S+34,128 : Copy Start(9),Start(9)+Length(9) To S+160
"#;

#[test]
fn a_resource_bank_gives_its_messages_and_images() {
    let listing = "Resource Bank 16 : Resource Unpack 1,32,16
        Print Resource$(1);Point(32,16);Point(47,23);Point(48,16)
        Trap Resource Unpack 2,0,0 : Print Errtrap";
    assert_eq!(output(&format!("{RESOURCES}{listing}")), "Hi 5 5 0\n 23\n");
    assert_eq!(error_number("Resource Bank -1"), 23);
}
