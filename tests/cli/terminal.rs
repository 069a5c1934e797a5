//! The player in a real pseudo-terminal, which `script` supplies, with a shell around it.

mod direct;

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use vt100::{Color, MouseProtocolMode, Parser, Screen};

use crate::support::{Folder, assert_mentions, eventually, text};

const RED: Color = Color::Rgb(255, 0, 0);
const GREEN: Color = Color::Rgb(0, 255, 0);
const BLUE: Color = Color::Rgb(0, 0, 255);
const ESCAPE: &str = "\x1b";
/// Each line of a test runs after this. `play` reports its status, and any change to the modes.
const PRELUDE: &str = r#"
    stty rows 24 cols 80; tty > tty; modes=$(stty -g); echo before
    report() { status=$?; [ "$(stty -g)" = "$modes" ] || echo changed; echo "status $status."; }
    play() { sh -c 'echo $$ > pid; exec "$COPPERFALL" "$@"' sh "$@"; report; }
"#;

struct Terminal<'a> {
    folder: &'a Folder,
    script: Child,
    parser: Arc<Mutex<Parser>>,
}

impl<'a> Terminal<'a> {
    fn run(folder: &'a Folder, line: &str) -> Self {
        let player = folder.command("");
        let mut script = Command::new("script");
        for (name, value) in player.get_envs() {
            match value {
                Some(value) => script.env(name, value),
                None => script.env_remove(name),
            };
        }
        script.args(["-qfc", &format!("{PRELUDE}{line}; read"), "/dev/null"]);
        script.envs([("SHELL", "bash"), ("TERM", "xterm-256color"), ("COLORTERM", "truecolor")]);
        script
            .env_remove("XTERM_VERSION")
            .env("COPPERFALL", player.get_program())
            .current_dir(folder.path(""));
        let script = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut script = script.expect("the terminal tests need util-linux's script");
        let parser = Arc::new(Mutex::new(Parser::new(side(24), side(80), 0)));
        let (mut output, shared) = (script.stdout.take().unwrap(), parser.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { folder, script, parser }
    }

    fn screen(&self) -> Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    #[track_caller]
    fn wait_until(&self, what: &str, holds: impl Fn(&Screen) -> bool) -> Screen {
        eventually(what, || Some(self.screen()).filter(&holds))
    }

    #[track_caller]
    fn wait_for_text(&self, wanted: &str) -> Screen {
        self.wait_until(wanted, |screen| screen.contents().contains(wanted))
    }

    #[track_caller]
    fn wait_for_colour(&self, colour: Color) {
        self.wait_until(&format!("the middle is {colour:?}"), |screen| {
            let (rows, columns) = screen.size();
            screen.cell(rows.get() / 2, columns.get() / 2).unwrap().bgcolor() == colour
        });
    }

    /// Waits for 100 green characters of a kind, and then for them to move.
    #[track_caller]
    fn wait_for_rain(&self, is_drop: fn(char) -> bool) {
        let drops = |screen: &Screen| {
            let places = (1..24).flat_map(|row| (0..80).map(move |column| (row, column)));
            let cells = places.map(|(row, column)| screen.cell(row, column).unwrap().clone());
            let is_green = |colour| matches!(colour, Color::Rgb(red, green, _) if green / 2 > red);
            Vec::from_iter(
                cells.filter(|cell| {
                    cell.contents().chars().any(is_drop) && is_green(cell.fgcolor())
                }),
            )
        };
        let mut last = Vec::new();
        for _ in 0..4 {
            let is_new = |screen: &Screen| drops(screen).len() > 100 && drops(screen) != last;
            last = drops(&self.wait_until("the rain falls", is_new));
        }
    }

    fn type_in(&mut self, keys: &str) {
        self.script.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    fn shell(&self, line: &str) {
        let mut shell = Command::new("sh");
        assert!(
            shell.args(["-c", line]).current_dir(self.folder.path("")).status().unwrap().success()
        );
    }

    /// Gives what the terminal shows afterwards.
    #[track_caller]
    fn assert_restored(&self, status: i32) -> String {
        let has_status = |line: &str| line.contains("status ") && line.ends_with('.');
        let screen = self.wait_until("it ends", |screen| screen.contents().lines().any(has_status));
        let contents = screen.contents();
        assert_mentions(&contents, &["before", &format!("status {status}.")]);
        assert!(!contents.contains("changed") && !screen.alternate_screen());
        assert!(!screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        assert_eq!(screen.bgcolor(), Color::Default);
        contents
    }

    #[track_caller]
    fn quit(mut self) {
        self.type_in(ESCAPE);
        self.assert_restored(0);
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        let _ = self.script.kill();
        let _ = self.script.wait();
    }
}

fn side(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap()
}

fn with_pictures(pictures: &[(&str, [u8; 3])]) -> Folder {
    let folder = Folder::new();
    for &(name, colour) in pictures {
        folder.write(name, "");
        image::RgbImage::from_pixel(320, 256, colour.into()).save(folder.path(name)).unwrap();
    }
    folder
}

fn is_katakana(character: char) -> bool {
    ('ｦ'..='ﾝ').contains(&character)
}

#[test]
fn with_no_display_the_built_in_rain_falls_in_half_blocks_and_quits_on_a_key() {
    let folder = Folder::new();
    let terminal = Terminal::run(&folder, "play");
    terminal.wait_for_rain(|character| character == '▀');
    terminal.quit();
}

#[test]
fn the_effect_falls_as_katakana_and_quits_on_a_key() {
    let folder = Folder::new();
    let terminal = Terminal::run(&folder, "play rain --terminal");
    terminal.wait_for_rain(is_katakana);
    terminal.quit();
}

#[test]
fn the_picture_follows_a_resize() {
    let folder = with_pictures(&[("a.png", [255, 0, 0])]);
    let terminal = Terminal::run(&folder, "play a.png");
    terminal.wait_for_colour(RED);
    terminal.parser.lock().unwrap().screen_mut().set_size(side(64), side(160));
    terminal.shell("stty -F $(cat tty) rows 64 cols 160");
    terminal.wait_until("it fills the terminal", |screen| {
        screen.cell(63, 159).unwrap().bgcolor() == RED
    });
    terminal.quit();
}

#[test]
fn a_terminal_of_256_colours_gets_the_nearest() {
    let folder = with_pictures(&[("a.png", [250, 130, 5])]);
    Terminal::run(&folder, "COLORTERM= play a.png").wait_for_colour(Color::Idx(208));
}

#[test]
fn a_signal_or_ctrl_c_restores_the_terminal() {
    let folder = with_pictures(&[("a.png", [255, 0, 0])]);
    for (signal, status) in [("TERM", 143), ("HUP", 129), ("", 130)] {
        let mut terminal = Terminal::run(&folder, "play a.png");
        terminal.wait_for_colour(RED);
        match signal {
            "" => terminal.type_in("\x03"),
            _ => terminal.shell(&format!("kill -{signal} $(cat pid)")),
        }
        terminal.assert_restored(status);
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_player_resumes() {
    let folder = with_pictures(&[("a.png", [255, 0, 0])]);
    let mut terminal =
        Terminal::run(&folder, "set -m; play a.png; read; clear; echo before; fg; report");
    terminal.wait_for_colour(RED);
    terminal.type_in("\x1a");
    terminal.assert_restored(147);
    terminal.type_in("\n");
    terminal.wait_for_colour(RED);
    terminal.quit();
}

#[test]
fn the_player_ends_when_its_terminal_closes() {
    let folder = with_pictures(&[("a.png", [255, 0, 0])]);
    Terminal::run(&folder, "play a.png").wait_for_colour(RED);
    let status = format!("/proc/{}/status", text(&folder.read("pid")).trim());
    let is_alive = || std::fs::read_to_string(&status).is_ok_and(|text| !text.contains("zombie"));
    eventually("the player ends", || (!is_alive()).then_some(()));
}

#[test]
fn a_program_gets_keys_and_the_joystick_without_releases_and_its_error_stays_in_sight() {
    let program = "\
        Flash Off : Curs Off : Hide : Colour 1,$F00 : Line Input A$\n\
        If A$=\"Hello!\" Then Colour 1,$F0\n\
        Repeat : Wait Vbl : Until Joy(1)=4\n\
        Repeat : Wait Vbl : Until Joy(1)=0\n\
        Colour 1,$F : Repeat : Wait Vbl : Until Fire(1)\n\
        Print 1/Joy(0)";
    let folder = Folder::with("a.asc", program);
    let mut terminal = Terminal::run(&folder, "play a.asc");
    terminal.wait_for_colour(RED);
    terminal.type_in("Hello!\r");
    terminal.wait_for_colour(GREEN);
    terminal.type_in("\x1b[D");
    terminal.wait_for_colour(BLUE);
    terminal.type_in("\t");
    assert_mentions(&terminal.assert_restored(1), &["Division by zero", "a.asc"]);
}

#[test]
fn a_playlist_goes_in_its_order_and_names_stay_text() {
    let hostile = "b\x1b[2Jé.png";
    let folder =
        with_pictures(&[("a.png", [0, 0, 255]), (hostile, [0, 255, 0]), ("c.png", [255, 0, 0])]);
    let mut terminal = Terminal::run(&folder, "play c.png b*.png a.png");
    terminal.wait_for_colour(RED);
    terminal.type_in("\x1b[6~");
    terminal.wait_for_text("b?[2Jé.png");
    terminal.wait_for_colour(GREEN);
    terminal.quit();
}

#[test]
fn a_screen_saver_steps_through_a_folder_and_ends_on_any_key() {
    let folder = with_pictures(&[("art/a.png", [255, 0, 0]), ("art/b.png", [0, 255, 0])]);
    folder.write("art/a.txt", "not a picture");
    let mut terminal = Terminal::run(&folder, "play art --screensaver --every 0.3");
    [RED, GREEN, RED].into_iter().for_each(|colour| terminal.wait_for_colour(colour));
    terminal.type_in("x");
    terminal.assert_restored(0);
}

#[test]
fn a_key_keeps_the_look_and_a_changed_preset_reloads() {
    let folder = Folder::with("mine.toml", "speed = 2");
    let mut terminal = Terminal::run(&folder, "play rain --preset mine.toml --trail 0.5");
    terminal.wait_for_text("Esc");
    folder.write("mine.toml", "speed = [");
    terminal.wait_for_text("cannot read the preset");
    folder.write("mine.toml", "speed = 3.0");
    terminal.wait_for_text("Reloaded mine.toml");
    terminal.type_in("+k");
    terminal.wait_for_text("Saved copperfall-0001.toml");
    terminal.type_in("s");
    terminal.wait_for_text("Saved copperfall-0001.png");
    terminal.quit();
    let frame =
        |look: &str| folder.frames(&format!("rain --size 160x90 --start 40 --frames 1 {look}"));
    let wanted = frame("--preset mine.toml --trail 0.5 --speed 3.25");
    assert!(frame("--preset copperfall-0001.toml") == wanted);
}

#[test]
fn all_the_keys_are_listed_in_80_columns() {
    let folder = Folder::new();
    let mut terminal = Terminal::run(&folder, "play rain");
    terminal.wait_for_text("Esc");
    terminal.type_in("h");
    for line in ["save a screenshot", "presets", "bloom", "keep the look"] {
        terminal.wait_for_text(line);
    }
}

#[test]
fn the_programs_of_a_folder_are_a_list_to_pick_from() {
    let folder = Folder::with("disk/first.asc", "Print 1 : Wait 0");
    folder.write("disk/second.asc", "Flash Off : Curs Off : Hide : Colour 1,$F0 : Wait 0");
    let mut terminal = Terminal::run(&folder, "play disk");
    terminal.wait_for_text("second.asc");
    terminal.type_in("\x1b[B\r");
    terminal.wait_for_colour(GREEN);
    terminal.type_in("\x1b[H");
    terminal.wait_for_text("Pick a program");
    terminal.quit();
}

#[test]
fn a_changed_include_or_asset_reloads_and_a_save_does_not() {
    let main = r#"Include "colour.asc"
        Open In 1,"Shift" : Line Input #1,S : Close 1
        Trap Open In 1,"saves/volume-progdir/Runs" : Close
        Append 1,"Runs" : Print #1,"x"; : Close 1
        Trap Open In 1,"saves/volume-progdir/Runs" : Close
        Wait 5 : Append 1,"Runs" : Print #1,"y"; : Close 1
        Wait 40 : Flash Off : Curs Off : Hide : Colour 1,C/S : Wait 0"#;
    let folder = Folder::with("game.asc", main);
    folder.write("colour.asc", "C=$F0");
    folder.write("Shift", "1\r\n");
    let terminal = Terminal::run(&folder, "play game.asc --save-dir saves");
    terminal.wait_for_colour(GREEN);
    folder.write("colour.asc", "C=$F00");
    terminal.wait_for_colour(RED);
    folder.write("Shift", "16\r\n");
    terminal.wait_for_colour(GREEN);
    terminal.quit();
    assert_eq!(folder.read("saves/volume-progdir/Runs"), b"xyxyxy");
}

#[test]
fn the_option_needs_a_terminal() {
    assert_mentions(&Folder::new().failure("--terminal", 1), &["not a terminal"]);
}
