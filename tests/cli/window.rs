//! The real window, under Xvfb.

mod editor;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use iff_ilbm::{Crng, Header, Picture};

use crate::support::{Folder, assert_mentions, eventually, text};

const SCREEN: (usize, usize) = (800, 600);
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The binary's window on an X server of its own.
struct Desktop {
    app: Running,
    _server: Running,
    display: String,
    framebuffer: Folder,
}

impl Desktop {
    fn open(folder: &Folder, arguments: &str) -> Self {
        Self::with_layout("us", folder, arguments)
    }

    fn with_layout(layout: &str, folder: &Folder, arguments: &str) -> Self {
        let framebuffer = Folder::new();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
        ]);
        server.arg(format!("{}x{}x24", SCREEN.0, SCREEN.1)).arg("-fbdir").arg(framebuffer.path(""));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("the window tests need Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        x_client(&display, "setxkbmap", layout);
        let mut app = folder.command(arguments);
        // OpenGL without a graphics card is slow.
        app.env("DISPLAY", &display)
            .env("LC_ALL", "C.UTF-8")
            .env_remove("XMODIFIERS")
            .env("SDL_RENDER_DRIVER", "software")
            .env("SDL_FRAMEBUFFER_ACCELERATION", "0");
        let mut desktop =
            Self { app: Running(app.spawn().unwrap()), _server: server, display, framebuffer };
        eventually("the window shows something", || {
            assert_eq!(desktop.app.0.try_wait().unwrap(), None);
            desktop.screen().iter().any(|&pixel| pixel != [0; 3]).then_some(())
        });
        desktop.xdotool("search --onlyvisible --name Copperfall windowfocus --sync");
        desktop
    }

    fn xdotool(&self, arguments: &str) -> String {
        x_client(&self.display, "xdotool", arguments)
    }

    fn screen(&self) -> Vec<[u8; 3]> {
        let dump = self.framebuffer.read("Xvfb_screen0");
        let pixels = dump[dump.len() - SCREEN.0 * SCREEN.1 * 4..].as_chunks().0;
        pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    #[track_caller]
    fn wait_for_colour(&self, colour: [u8; 3]) {
        let middle = SCREEN.1 / 2 * SCREEN.0 + SCREEN.0 / 2;
        eventually(&format!("the window is {colour:?}"), || {
            (self.screen()[middle] == colour).then_some(())
        });
    }

    #[track_caller]
    fn wait_for_change(&self) {
        let before = self.screen();
        eventually("the picture changes", || (self.screen() != before).then_some(()));
    }

    #[track_caller]
    fn quit_with(mut self, key: &str) {
        self.xdotool(&format!("key {key}"));
        assert!(eventually("the window closes", || self.app.0.try_wait().unwrap()).success());
    }
}

/// What a program that talks to the X server prints.
#[track_caller]
fn x_client(display: &str, program: &str, arguments: &str) -> String {
    let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", display).output();
    let output = output.unwrap_or_else(|_| panic!("the window tests need {program}"));
    assert!(output.status.success(), "{program} {arguments}: {}", text(&output.stderr));
    text(&output.stdout)
}

/// A screen of colour 0 in a palette of `colours`, with a range over all of them that is off.
fn idle_picture(colours: &[[u8; 3]]) -> Vec<u8> {
    let mut picture = Picture::blank(Header::new(320, 256, colours.len().ilog2() as u8)).unwrap();
    picture.cmap = colours.to_vec();
    picture
        .ranges
        .push(Crng { active: false, ..Crng::new(0, colours.len() as u8 - 1, 3.0) }.into());
    picture.to_bytes()
}

fn save_plain_picture(folder: &Folder, name: &str, colour: [u8; 3]) {
    image::RgbImage::from_pixel(320, 256, colour.into()).save(folder.path(name)).unwrap();
}

#[test]
fn without_a_display_the_message_points_to_render() {
    let folder = Folder::new();
    save_plain_picture(&folder, "a.png", RED);
    assert_mentions(&folder.failure("a.png", 1), &["no display", "copperfall render"]);
}

#[test]
fn the_built_in_rain_moves_and_quits_on_a_key() {
    let desktop = Desktop::open(&Folder::new(), "");
    desktop.wait_for_change();
    desktop.wait_for_change();
    desktop.quit_with("Escape");
}

#[test]
fn keys_walk_through_the_folder_and_save_a_screenshot() {
    let folder = Folder::with("b.bin", b"\0not a picture");
    save_plain_picture(&folder, "a.png", RED);
    save_plain_picture(&folder, "C.png", GREEN);
    let desktop = Desktop::open(&folder, "a.png");
    desktop.wait_for_colour(RED);
    desktop.xdotool("key Next");
    desktop.wait_for_colour(GREEN);
    desktop.xdotool("key Prior");
    desktop.wait_for_colour(RED);
    desktop.xdotool("key s");
    desktop.quit_with("Escape");
    assert_eq!(image::open(folder.path("copperfall-0001.png")).unwrap().to_rgb8()[(0, 0)].0, RED);
}

#[test]
fn a_file_that_is_replaced_while_shown_reloads_and_a_broken_one_does_not() {
    let folder = Folder::new();
    save_plain_picture(&folder, "a.png", RED);
    let desktop = Desktop::open(&folder, "a.png");
    desktop.wait_for_colour(RED);
    let before = desktop.screen();
    folder.write("a.png", b"\x89PNG broken\0");
    eventually("the complaint shows", || (desktop.screen() != before).then_some(()));
    desktop.wait_for_colour(RED);
    save_plain_picture(&folder, "a.png", BLUE);
    desktop.wait_for_colour(BLUE);
    desktop.quit_with("Escape");
}

#[test]
fn the_screen_saver_ends_on_any_key() {
    let folder = Folder::new();
    save_plain_picture(&folder, "a.png", RED);
    Desktop::open(&folder, "a.png --screensaver").quit_with("x");
}

#[test]
fn a_program_gets_the_keys_and_a_recording_plays_them_again() {
    let program = "\
        Flash Off : Curs Off : Hide : Colour 1,$F00\n\
        Repeat : K$=Inkey$ : Wait Vbl : Until Scancode=$45\n\
        Colour 1,$F0 : Repeat : Wait Vbl : Until Joy(1)=4\n\
        Repeat : Wait Vbl : Until Inkey$=\"F\"\n\
        Repeat : Wait Vbl : Until Mouse Click=1\n\
        Colour 1,$F : Do : Wait Vbl : Loop";
    let folder = Folder::with("keys.asc", program);
    let desktop = Desktop::open(&folder, "keys.asc --record keys.txt");
    desktop.wait_for_colour(RED);
    desktop.xdotool("key Escape");
    desktop.wait_for_colour(GREEN);
    eventually("the program has had all its input", || {
        desktop.xdotool("key Left key F mousemove 400 300 click 1");
        desktop.screen().contains(&BLUE).then_some(())
    });
    desktop.quit_with("alt+Escape");

    let recording = text(&folder.read("keys.txt"));
    assert_mentions(
        &recording,
        &["down Esc", "joy left", "down F", "mouse 288 170", "buttons left"],
    );
    let end: u64 = recording.lines().last().unwrap().split(' ').next().unwrap().parse().unwrap();
    let frames =
        folder.frames(&format!("render keys.asc --input keys.txt --start {} --frames 1", end + 5));
    assert_eq!(frames[0].pixel(160, 128), BLUE);
}

#[test]
fn the_compositor_stays_on() {
    let desktop = Desktop::open(&Folder::with("a.iff", idle_picture(&[RED, BLUE])), "a.iff");
    let window = desktop.xdotool("search --onlyvisible --name Copperfall");
    let properties = x_client(&desktop.display, "xprop", &format!("-id {}", window.trim()));
    assert!(properties.contains("Copperfall") && !properties.contains("BYPASS_COMPOSITOR"));
}

#[test]
fn the_screen_still_blanks_when_idle() {
    let desktop = Desktop::open(&Folder::with("a.iff", idle_picture(&[RED, BLUE])), "a.iff");
    desktop.wait_for_colour(RED);
    x_client(&desktop.display, "xset", "s noblank s 1");
    eventually("the saver covers the window", || (!desktop.screen().contains(&RED)).then_some(()));
}

#[test]
fn given_ranges_belong_to_the_named_file_alone() {
    let folder = Folder::with("a.iff", idle_picture(&[RED, RED, RED, BLUE]));
    save_plain_picture(&folder, "b.png", GREEN);
    let desktop = Desktop::open(&folder, "a.iff --cycle 0-3@5");
    desktop.xdotool("key Next");
    desktop.wait_for_colour(GREEN);
    desktop.xdotool("key Prior");
    desktop.wait_for_colour(BLUE);
}

#[test]
fn the_keys_work_on_a_russian_layout_and_c_starts_ranges_that_are_off() {
    let folder = Folder::with("a.iff", idle_picture(&[RED, BLUE]));
    let desktop = Desktop::with_layout("ru", &folder, "a.iff");
    desktop.wait_for_colour(RED);
    // These are on the keys of C and S.
    desktop.xdotool("key Cyrillic_es");
    desktop.wait_for_colour(BLUE);
    desktop.xdotool("key Cyrillic_yeru");
    desktop.quit_with("Escape");
    assert_eq!(folder.names(), ["a.iff", "copperfall-0001.png"]);
}

/// Red until it has been given a line, and then green if that is `wanted`, or else blue.
fn asking_for(wanted: &str) -> String {
    format!(
        "Flash Off : Curs Off : Hide : Colour 1,$F00 : Line Input A$\n\
         If A$={wanted} Then Colour 1,$F0 Else Colour 1,$F\n\
         Do : Wait Vbl : Loop"
    )
}

#[test]
fn a_program_gets_composed_characters_without_their_dead_key_and_latin_for_cyrillic() {
    for (layout, keys, wanted) in [
        ("fr", "a dead_circumflex e eacute", "\"a\"+Chr$(234)+Chr$(233)"),
        ("ru", "Cyrillic_ef 1", "\"a1\""),
    ] {
        let folder = Folder::with("a.asc", asking_for(wanted));
        let desktop = Desktop::with_layout(layout, &folder, "a.asc");
        desktop.wait_for_colour(RED);
        desktop.xdotool(&format!("key --delay 60 {keys} Return"));
        desktop.wait_for_colour(GREEN);
    }
}

#[test]
fn a_recording_keeps_the_input_of_each_run() {
    let folder = Folder::with("a.asc", asking_for("\"x\""));
    folder.write("keys-2.txt", "mine");
    let desktop = Desktop::open(&folder, "a.asc --record keys.txt");
    for (key, next) in [("x", "\"y\" "), ("y", "\"z\"  ")] {
        desktop.wait_for_colour(RED);
        desktop.xdotool(&format!("key {key} Return"));
        desktop.wait_for_colour(GREEN);
        folder.write("a.asc", asking_for(next));
    }
    desktop.wait_for_colour(RED);
    desktop.quit_with("alt+Escape");
    assert_mentions(&text(&folder.read("keys.txt")), &["down x"]);
    assert_mentions(&text(&folder.read("keys-3.txt")), &["down y"]);
    assert_eq!(folder.read("keys-2.txt"), b"mine");
}

#[test]
fn a_screen_saver_fills_a_screen_of_another_shape() {
    for source in ["", "rain", "--crt"] {
        let desktop = Desktop::open(&Folder::new(), &format!("{source} --screensaver"));
        eventually("rain falls in every corner", || {
            let screen = desktop.screen();
            let is_lit = |[left, top]: [usize; 2]| {
                let mut rows = screen.chunks(SCREEN.0).skip(top).take(40);
                rows.any(|row| row[left..][..20].iter().any(|pixel| pixel[1] > 40))
            };
            [[0, 0], [780, 0], [0, 560], [780, 560]].into_iter().all(is_lit).then_some(())
        });
        desktop.quit_with("x");
    }
}

#[test]
fn it_draws_in_the_window_that_xscreensaver_gives() {
    let folder = Folder::new();
    save_plain_picture(&folder, "a.png", RED);
    save_plain_picture(&folder, "b.png", GREEN);
    let desktop = Desktop::open(&folder, "a.png");
    desktop.wait_for_colour(RED);
    let window = || desktop.xdotool("search --onlyvisible --name Copperfall");
    let (before, mut guest) = (window(), folder.command("b.png"));
    let id: u32 = before.trim().parse().unwrap();
    guest.env("DISPLAY", &desktop.display).env("XSCREENSAVER_WINDOW", format!("0x{id:X}"));
    let _guest = Running(guest.spawn().unwrap());
    desktop.wait_for_colour(GREEN);
    assert_eq!(window(), before);
}
