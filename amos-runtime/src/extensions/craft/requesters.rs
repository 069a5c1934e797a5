//! The system's requester and its red alert, each on a screen of its own. At a console they are
//! printed, and a line is the answer.

use amiga::Buttons;
use amos_syntax::Keyword;
use amos_system::drawing::Point;
use amos_system::interface::{DEFAULT_VARIABLES, Item, REQUESTER_SCREEN, Resources};
use amos_system::palette::Changes;
use amos_system::text::CELL;
use amos_vm::{ErrorCode, Result, Stop, require};

use crate::commands::interface::{close_requester_screen, open_requester_screen};
use crate::parts::Amos;
use crate::sequences::console;
use crate::table::keywords;

/// A channel of Interface that no program can name.
const CHANNEL: i32 = i32::MIN + 3;
/// Variables: 0 to 4 the lines, 5 and 6 the buttons.
const QUESTION: &[u8] = b"
    SIze SW,SH; BOx 0,0,1,SX,SY;
    PRint 16,6,0VA,0; PRint 16,16,1VA,0; PRint 16,26,2VA,0; PRint 16,36,3VA,0; PRint 16,46,4VA,0;
    TButton 1,16,5VA; KY 13,0;
    TButton 2,SX 6VA TW- 32-,6VA; KY 27,0;
    RUn 0,0; EXit;
    UserInstruction TB,3;[
        SZone P3;
        BUtton P1,P2,SY 20-,P3 TW 16+,16,0,0,1;
            [BOx 0,0,1,SX,SY; PRint 8 BP+,4,ZV,BP 3*;][BQuit;]]";
const YES: i32 = 1;
const MOST_LINES: usize = 5;
const LINE_HEIGHT: i32 = 10;
const WIDTH: i32 = 640;
const LONGEST_ALERT_LINE: usize = 77;
const ALERT_RED: u16 = 0xF00;

type Text<'a> = Option<&'a [u8]>;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Shows up to five lines and two buttons. It is true for `yes$` or Return, and false for `no$`
    /// or Esc.
    "Sys Request" {
        0x0A06 "(line$,yes$,no$) -> int" [Asks] => request,
        0x09F8 "(line$,line$,yes$,no$) -> int" [Asks] => request,
        0x09E8 "(line$,line$,line$,yes$,no$) -> int" [Asks] => request,
        0x09D6 "(line$,line$,line$,line$,yes$,no$) -> int" [Asks] => request,
        0x09B6 "(line$,line$,line$,line$,line$,yes$,no$) -> int" [Asks] => request,
    }
    /// Shows up to five lines in a red alert. It is true for the left mouse button, and false for
    /// the right.
    "Guru Alert" {
        0x0924 "(line$) -> int" [Asks] => alert,
        0x091A "(line$,line$) -> int" [Asks] => alert,
        0x090E "(line$,line$,line$) -> int" [Asks] => alert,
        0x0900 "(line$,line$,line$,line$) -> int" [Asks] => alert,
        0x08E6 "(line$,line$,line$,line$,line$) -> int" [Asks] => alert,
    }
    /// Shows the alert of a crash with two numbers, and then ends the program.
    "Guru Meditation" { 0x08CE "code,address" [Leaves] => crash }
};

fn is_open(amos: &Amos) -> bool {
    amos.screens.screen(REQUESTER_SCREEN).is_ok()
}

/// `None` unless a console answers. Nothing, or the start of `yes`, chooses that.
fn ask_console(amos: &mut Amos, lines: &[&[u8]], [yes, no]: [&[u8]; 2]) -> Result<Option<bool>> {
    let (yes, no) = (yes.trim_ascii(), no.trim_ascii());
    console::show(amos, &[&lines.join(&b'\n')[..], b"\n", yes, b" / ", no, b"? "].concat());
    let is_yes = |typed: Vec<u8>| {
        let typed = typed.trim_ascii().to_ascii_lowercase();
        let means_no = !typed.is_empty() && no.eq_ignore_ascii_case(&typed);
        yes.to_ascii_lowercase().starts_with(&typed) && !means_no
    };
    Ok(console::typed_line(amos)?.map(is_yes))
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn request(
    amos: &mut Amos,
    a: Text,
    b: Text,
    c: Text,
    d: Text,
    e: Text,
    f: Text,
    g: Text,
) -> Result<bool> {
    if amos.interface.dialog(CHANNEL).is_err() {
        let mut lines: Vec<_> = [a, b, c, d, e, f, g].into_iter().flatten().collect();
        let mut label =
            |usual: &'static [u8]| lines.pop().filter(|it| !it.is_empty()).unwrap_or(usual);
        let (no, yes) = (label(b"Cancel"), label(b"Retry"));
        require(lines.iter().any(|line| !line.is_empty()), ErrorCode::ILLEGAL_CALL)?;
        if let Some(answer) = ask_console(amos, &lines, [yes, no])? {
            return Ok(answer);
        }
        open_question(amos, lines, [yes, no])?;
    }
    let (interface, mut desk) = amos.interface_at_desk();
    let button = interface.run(&mut desk, CHANNEL, None, [None, None])?;
    interface.close(&mut desk, CHANNEL)?;
    close_requester_screen(amos).map(|()| button == YES)
}

fn open_question(amos: &mut Amos, mut lines: Vec<&[u8]>, buttons: [&[u8]; 2]) -> Result {
    let buttons = buttons.map(|label| &label[..label.len().min(LONGEST_ALERT_LINE / 2 - 4)]);
    let below = buttons[0].len() + buttons[1].len() + 6;
    let columns = lines.iter().map(|line| line.len()).fold(below, usize::max) + 4;
    let width = ((columns * CELL).next_multiple_of(32) as i32).min(WIDTH);
    open_screen(amos, [width, lines.len() as i32 * LINE_HEIGHT + 30])?;
    amos.interface.open(
        &amos.screens,
        CHANNEL,
        QUESTION,
        Resources::default(),
        DEFAULT_VARIABLES,
    )?;
    lines.resize(MOST_LINES, b"");
    for (index, text) in (0..).zip(lines.into_iter().chain(buttons)) {
        *amos.interface.dialog(CHANNEL)?.variable(index)? = Item::text(text);
    }
    Ok(())
}

fn open_screen(amos: &mut Amos, size: Point) -> Result {
    open_requester_screen(amos, size)?;
    amos.input.mouse.take_clicks();
    Ok(())
}

fn alert(amos: &mut Amos, a: Text, b: Text, c: Text, d: Text, e: Text) -> Result<bool> {
    if !is_open(amos) {
        let lines: Vec<_> = [a, b, c, d, e].into_iter().flatten().collect();
        let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        require((1..=LONGEST_ALERT_LINE).contains(&longest), ErrorCode::ILLEGAL_CALL)?;
        if let Some(answer) = ask_console(amos, &lines, [b"Left", b"Right"])? {
            return Ok(answer);
        }
        open_alert(amos, &lines)?;
    }
    let clicks = amos.input.mouse.take_clicks() & (Buttons::LEFT | Buttons::RIGHT);
    if clicks.is_empty() {
        return Err(Stop::Blocked);
    }
    close_requester_screen(amos).map(|()| clicks.contains(Buttons::LEFT))
}

fn open_alert(amos: &mut Amos, lines: &[&[u8]]) -> Result {
    let height = lines.len() as i32 * LINE_HEIGHT + 14;
    open_screen(amos, [WIDTH, height])?;
    let mut colours = Changes::default();
    colours[..2].copy_from_slice(&[Some(0), Some(ALERT_RED)]);
    amos.screens.set_palette(&mut amos.amiga, &colours)?;
    amos.screens.paint_logic(&mut amos.amiga, |painter| {
        for (ink, [x, y]) in [(1, [0, 0]), (0, [6, 3])] {
            painter.graphics.ink = ink;
            painter.bar([x, y], [WIDTH - 1 - x, height - 1 - y]);
        }
        (painter.graphics.ink, painter.graphics.paper) = (1, 0);
        for (row, line) in (0..).zip(lines) {
            let left = (WIDTH - painter.graphics.font.length(line)) / 2;
            painter.graphics.cursor = [left, 14 + row * LINE_HEIGHT];
            painter.text(line);
        }
    })
}

fn crash(amos: &mut Amos, code: i32, address: i32) -> Result {
    const DEAD_END: i32 = i32::MIN;
    let numbers = format!("Guru Meditation #{:08X}.{address:08X}", code | DEAD_END);
    if amos.console.is_some() {
        console::show(amos, format!("{numbers}\n").as_bytes());
    } else {
        let advice = b"The program has crashed the machine. Click to end it.";
        alert(amos, Some(advice), Some(numbers.as_bytes()), None, None, None)?;
    }
    Err(Stop::End)
}
