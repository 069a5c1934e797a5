//! Printing and reading, on the current screen and at the console if the program has one.

use amos_syntax::latin1;
use amos_system::text::{Effects, PendingLine, Printer};
use amos_vm::{ErrorCode, Result, Stop};

use super::autoback;
use crate::parts::Amos;

/// Room for what most calls print.
const USUAL_TEXT: usize = 128;

/// Prints Latin-1 text with its control codes. A line ends in 13, 10.
pub(crate) fn print(amos: &mut Amos, text: &[u8]) -> Result {
    with_printer(amos, |printer| printer.print(text))
}

/// As `Print` does: a NUL or a bad control code ends the text, and is no error. Plain text is left
/// undrawn.
pub(crate) fn print_leniently(amos: &mut Amos, text: &[u8]) -> Result {
    if !amos.screens.can_print_undrawn(text) {
        return with_printer(amos, |printer| printer.print(latin1::until_nul(text)).or(Ok(())));
    }
    let mut effects = no_effects(0, amos.console.is_some());
    amos.screens.print_undrawn(&mut amos.amiga, &mut effects, text)?;
    pass_on(amos, effects)
}

pub(crate) fn with_printer(amos: &mut Amos, print: impl Fn(&mut Printer) -> Result) -> Result {
    print_on_screen(amos, amos.console.is_some(), print)
}

/// Prints to each bitmap that Autoback asks for, starting from the same state.
fn print_on_screen(
    amos: &mut Amos,
    to_console: bool,
    print: impl Fn(&mut Printer) -> Result,
) -> Result {
    amos.screens.draw_text(&mut amos.amiga);
    let screen = amos.screens.current()?;
    let zone_count = screen.zones.count();
    let before = screen.is_double_buffered().then(|| screen.windows.bookmark());
    let (result, effects) = autoback::draw(amos, |amiga, screens, bitmap| {
        let mut effects = no_effects(zone_count, to_console);
        if let (Some(before), Ok(screen)) = (&before, screens.current_mut()) {
            screen.windows.return_to(before);
        }
        (screens.print_on(amiga, bitmap, &mut effects, &print), effects)
    })?;
    pass_on(amos, effects).and(result)
}

fn no_effects(zone_count: usize, to_console: bool) -> Effects {
    let transcript = to_console.then(|| String::with_capacity(USUAL_TEXT));
    Effects { zone_count, zones: Vec::new(), transcript }
}

fn pass_on(amos: &mut Amos, effects: Effects) -> Result {
    if let (Some(console), Some(transcript)) = (&mut amos.console, &effects.transcript)
        && !transcript.is_empty()
    {
        console.print(transcript);
    }
    for (number, cells) in effects.zones {
        amos.screens.set_text_zone(number, cells)?;
    }
    Ok(())
}

/// Prints only at the console, if there is one, which has no use for the codes of text windows.
pub(crate) fn show(amos: &mut Amos, text: &[u8]) {
    if let Some(console) = &mut amos.console {
        let is_code = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        console.print(&latin1::decode(text).replace(is_code, ""));
    }
}

/// The console's next line; `None` if the keyboard is to be read instead.
pub(crate) fn typed_line(amos: &mut Amos) -> Result<Option<Vec<u8>>> {
    let Some(console) = &mut amos.console else {
        return Ok(None);
    };
    // The user may well quit instead of answering.
    amos.files.flush()?;
    match console.read_line() {
        Some(line) => Ok(Some(latin1::encode(&line))),
        None if console.falls_back_to_keyboard() => Ok(None),
        None => {
            Err(ErrorCode::END_OF_FILE.with("the program waits for input, and there is no more"))
        }
    }
}

/// Lets the user edit a line at the cursor, and blocks until Return. It prints no line end.
pub(crate) fn read_line(amos: &mut Amos) -> Result<Vec<u8>> {
    if let Some(line) = typed_line(amos)? {
        return Ok(line);
    }
    let window = amos.screens.window()?;
    let mut line = PendingLine::at_cursor(amos.waits.line.take(), window)?;
    if let Some(echo) = line.take_keys(&mut amos.input.keyboard) {
        // A console could not take back what is edited, so it gets no echo.
        print_on_screen(amos, false, |printer| printer.print(&echo))?;
    }
    if line.is_entered {
        return Ok(line.into_text());
    }
    amos.waits.line = Some(line);
    Err(Stop::Blocked)
}

/// Takes one key. At a console, a whole line counts as one.
pub(crate) fn wait_key(amos: &mut Amos) -> Result {
    if amos.input.keyboard.take().is_none() {
        typed_line(amos)?.ok_or(Stop::Blocked)?;
    }
    Ok(())
}

/// Takes `count` printable characters, without echo.
pub(crate) fn read_characters(amos: &mut Amos, count: usize) -> Result<Vec<u8>> {
    while amos.input.keyboard.gathered.len() < count {
        let typed = match amos.input.keyboard.take() {
            Some(key) => vec![key.character],
            None => typed_line(amos)?.ok_or(Stop::Blocked)?,
        };
        amos.input.keyboard.gathered.extend(typed.into_iter().filter(|&byte| byte >= b' '));
    }
    Ok(amos.input.keyboard.gathered.drain(..count).collect())
}
