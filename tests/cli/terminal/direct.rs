//! The prompt of `copperfall direct`.

use super::Terminal;
use crate::support::Folder;

const UP: &str = "\x1b[A";

#[test]
fn the_prompt_completes_and_remembers_between_sessions() {
    let folder = Folder::new();
    let mut terminal = Terminal::run(&folder, "play direct");
    terminal.wait_for_text("AMOS>");
    terminal.type_in("LIVES=6\r");
    terminal.wait_for_text("AMOS> LIVES=6\nAMOS>");
    terminal.type_in("print screen wi\t+liv\t;\r");
    terminal.wait_for_text("print Screen Width+LIVES;\n 326\nAMOS>");
    terminal.type_in("\x04");
    terminal.assert_restored(0);

    let mut terminal = Terminal::run(&folder, "play direct");
    terminal.wait_for_text("AMOS>");
    terminal.type_in(&format!("{UP}\r"));
    terminal.wait_for_text(" 320\nAMOS>");
}

#[test]
fn ctrl_c_stops_a_program_and_an_empty_line_steps_again() {
    let folder = Folder::with("p.asc", "Print \"going\"\nDo\nWait Vbl\nInc N\nLoop");
    let mut terminal = Terminal::run(&folder, "trap : INT; play direct p.asc");
    terminal.wait_for_text("going");
    terminal.type_in("\x03");
    terminal.wait_for_text("line 4>");
    terminal.type_in(":step\r");
    terminal.wait_for_text("line 5>");
    terminal.type_in("\r");
    terminal.wait_for_text("line 3>");
    terminal.type_in(":quit\r");
    terminal.assert_restored(0);
}
