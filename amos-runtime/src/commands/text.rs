//! Text.

use amos_syntax::Keyword;
use amos_system::text::codes::*;
use amos_system::text::{BLANK_BORDER, CELL, codes};
use amos_vm::{ErrorCode, OMITTED, Result, Whole, within, within_or};

use crate::parts::Amos;
use crate::sequences::console;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Moves the text cursor to a column and a row. Either may be left out.
    "Locate" { 0x1378 "x,y" [MovesCursor] => locate }
    /// Prints text in the middle of the cursor's row.
    "Centre" { 0x13E8 "text$" [Prints] => centre }
    /// Clears the current window to its paper, and homes the cursor.
    "Clw" { 0x1388 "" [MovesCursor] => prints([CLEAR_WINDOW]) }
    /// Clears the cursor's row, or so many characters from the cursor.
    "Cline" {
        0x158A "" => prints([CLEAR_ROW]),
        0x1596 "count" => clear_cells,
    }
    /// Sets the colour of text.
    "Pen" { 0x13D2 "colour" => sets_colour::<PEN> }
    /// Sets the colour behind text.
    "Paper" { 0x13DC "colour" => sets_colour::<PAPER> }
    /// Sets how text meets the screen (0 replace, 1 or, 2 xor, 3 and, 4 ignore) and what of it is
    /// coloured (0 all, 1 paper, 2 pen).
    "Writing" {
        0x1408 "mode" => writing,
        0x1418 "mode,parts" => writing,
    }
    /// Exchanges pen and paper.
    "Inverse On" { 0x1474 "" => prints(sequence(INVERSE, 1)) }
    /// Puts pen and paper back.
    "Inverse Off" { 0x1462 "" => prints(sequence(INVERSE, 0)) }
    /// Underlines text from now on.
    "Under On" { 0x1494 "" => prints(sequence(UNDERLINE, 1)) }
    /// Stops underlining.
    "Under Off" { 0x1484 "" => prints(sequence(UNDERLINE, 0)) }
    /// Prints only every other pixel of each character.
    "Shade On" { 0x14B2 "" => prints(sequence(SHADE, 1)) }
    /// Prints whole characters again.
    "Shade Off" { 0x14A2 "" => prints(sequence(SHADE, 0)) }
    /// Makes the window scroll when the cursor leaves its top or bottom.
    "Scroll On" { 0x14D0 "" => prints(sequence(SCROLL, 1)) }
    /// Makes the cursor wrap from the bottom of the window to its top.
    "Scroll Off" { 0x14C0 "" => prints(sequence(SCROLL, 0)) }
    /// Scrolls by a character: 1 the row left, 2 the window left, 3 the row right, 4 the window
    /// right.
    "Hscroll" { 0x159E "kind" => scrolls::<SCROLL_ROW_LEFT> }
    /// Scrolls by a row: 1 from the cursor on down, 2 up to the cursor down, 3 up to the cursor up,
    /// 4 from the cursor on up.
    "Vscroll" { 0x15AC "kind" => scrolls::<SCROLL_BELOW_DOWN> }
    /// Sets the distance between tab stops.
    "Set Tab" { 0x15BA "columns" => set_tab }

    /// Shows the text cursor.
    "Curs On" { 0x1454 "" => prints(sequence(CURSOR, 1)) }
    /// Hides the text cursor.
    "Curs Off" { 0x1446 "" => prints(sequence(CURSOR, 0)) }
    /// Sets the colour of the text cursor.
    "Curs Pen" { 0x139C "colour" => sets_colour::<CURSOR_PEN> }
    /// Sets the shape of the text cursor, as eight rows of eight bits.
    "Set Curs" { 0x15C8 "row,..." => set_cursor }
    /// Moves the cursor to the top left of the window.
    "Home" { 0x1392 "" [MovesCursor] => prints([HOME]) }
    /// Moves the cursor up a row.
    "Cup" { 0x151E "" [MovesCursor] => prints([UP]) }
    /// Moves the cursor down a row.
    "Cdown" { 0x1528 "" => prints([DOWN]) }
    /// Moves the cursor one character left.
    "Cleft" { 0x1534 "" => prints([LEFT]) }
    /// Moves the cursor one character right.
    "Cright" { 0x1540 "" => prints([RIGHT]) }
    /// Moves the cursor by so many columns and rows.
    "Cmove" { 0x157C "dx,dy" [MovesCursor] => cmove }
    /// Notes the cursor's column.
    "Memorize X" { 0x154C "" => prints(sequence(MEMORY, MEMORIZE_X)) }
    /// Notes the cursor's row.
    "Memorize Y" { 0x155C "" => prints(sequence(MEMORY, MEMORIZE_Y)) }
    /// Returns the cursor to the noted column.
    "Remember X" { 0x0620 "" [MovesCursor] => prints(sequence(MEMORY, REMEMBER_X)) }
    /// Returns the cursor to the noted row.
    "Remember Y" { 0x0630 "" [MovesCursor] => prints(sequence(MEMORY, REMEMBER_Y)) }
    /// The cursor's column.
    "X Curs" {
        0x15E6 "-> int" => |amos: &mut Amos| amos.screens.window().map(|window| window.x as i32),
    }
    /// The cursor's row.
    "Y Curs" {
        0x15F2 "-> int" => |amos: &mut Amos| amos.screens.window().map(|window| window.y as i32),
    }
    /// The window's column at a pixel; negative outside it.
    "X Text" { 0x0C52 "(x) -> int" => cell_at::<0> }
    /// The window's row at a pixel; negative outside it.
    "Y Text" { 0x0C60 "(y) -> int" => cell_at::<1> }
    /// The first pixel of a column of the window; -1 outside it.
    "X Graphic" { 0x15FE "(column) -> int" => pixel_of::<0> }
    /// The first line of a row of the window; -1 outside it.
    "Y Graphic" { 0x160E "(row) -> int" => pixel_of::<1> }

    /// Text that does a Locate when printed.
    "At" { 0x13C6 "(x,y) -> text" [MovesCursor] => at }
    /// Text that does a Cmove when printed.
    "Cmove$" { 0x156C "(dx,dy) -> text" => cmove_text }
    /// Text that sets the pen when printed.
    "Pen$" { 0x13AC "(colour) -> text" => colour_text::<PEN> }
    /// Text that sets the paper when printed.
    "Paper$" { 0x13B8 "(colour) -> text" => colour_text::<PAPER> }
    /// Text that moves the cursor to the next tab stop.
    "Tab$" { 0x0600 "-> text" => |_: &mut Amos| vec![TAB] }
    /// Text that moves the cursor up.
    "Cup$" { 0x14EE "-> text" => |_: &mut Amos| vec![UP] }
    /// Text that moves the cursor down.
    "Cdown$" { 0x14F8 "-> text" => |_: &mut Amos| vec![DOWN] }
    /// Text that moves the cursor left.
    "Cleft$" { 0x1504 "-> text" => |_: &mut Amos| vec![LEFT] }
    /// Text that moves the cursor right.
    "Cright$" { 0x1510 "-> text" => |_: &mut Amos| vec![RIGHT] }
    /// Text that is printed a number of times.
    "Repeat$" { 0x00FE "(text$,count) -> text" => encloses::<REPEAT, LARGEST> }
    /// Text that sets a zone around itself when printed.
    "Zone$" { 0x010E "(text$,zone) -> text" [Rearranges] => encloses::<ZONE, LARGEST> }
    /// Text that draws a border around itself when printed.
    "Border$" { 0x011C "(text$,border) -> text" => encloses::<FRAME, BLANK_BORDER> }
};

/// `value` as a `T` in `range`, or "Illegal text window parameter".
pub(super) fn parameter<T: Whole>(value: i32, range: impl std::ops::RangeBounds<T>) -> Result<T> {
    within_or(ErrorCode::ILLEGAL_TEXT_WINDOW_PARAMETER, value, range)
}

fn locate(amos: &mut Amos, x: Option<i32>, y: Option<i32>) -> Result {
    console::with_printer(amos, |printer| printer.locate(x, y))
}

fn centre(amos: &mut Amos, text: &[u8]) -> Result {
    console::with_printer(amos, |printer| printer.centre(text))
}

fn prints<const N: usize>(text: [u8; N]) -> impl Fn(&mut Amos) -> Result {
    move |amos| console::print(amos, &text)
}

fn sets_colour<const LETTER: u8>(amos: &mut Amos, colour: i32) -> Result {
    console::print(amos, &sequence(LETTER, colour as u8))
}

fn colour_text<const LETTER: u8>(_: &mut Amos, colour: i32) -> Result<Vec<u8>> {
    Ok(sequence(LETTER, parameter(colour, ..32)?).into())
}

fn scrolls<const FIRST_CODE: u8>(amos: &mut Amos, kind: i32) -> Result {
    console::print(amos, &[FIRST_CODE + parameter::<u8>(kind, 1..=4)? - 1])
}

fn encloses<const LETTER: u8, const LIMIT: u8>(
    _: &mut Amos,
    text: &[u8],
    value: i32,
) -> Result<Vec<u8>> {
    Ok([&sequence(LETTER, 0), text, &sequence(LETTER, parameter(value, 1..LIMIT)?)].concat())
}

fn clear_cells(amos: &mut Amos, count: i32) -> Result {
    console::print(amos, &sequence(CLEAR_CELLS, parameter(count, 1..LARGEST)?))
}

fn set_tab(amos: &mut Amos, columns: i32) -> Result {
    console::print(amos, &sequence(SET_TAB, parameter(columns, ..=LARGEST)?))
}

fn writing(amos: &mut Amos, mode: i32, parts: Option<i32>) -> Result {
    let value = parameter::<u8>(parts.unwrap_or(0), ..3)? << 3 | parameter::<u8>(mode, ..5)?;
    console::print(amos, &sequence(WRITING, value))
}

fn set_cursor(amos: &mut Amos, rows: &[i32]) -> Result {
    let rows: [i32; CELL] =
        rows.try_into().map_err(|_| ErrorCode::ILLEGAL_CALL.with("a cursor has eight rows"))?;
    amos.screens.set_cursor_shape(&mut amos.amiga, rows.map(|row| row as u8))
}

fn cmove(amos: &mut Amos, dx: Option<i32>, dy: Option<i32>) -> Result {
    let text = cmove_text(amos, dx, dy)?;
    console::print(amos, &text)
}

fn cmove_text(_: &mut Amos, dx: Option<i32>, dy: Option<i32>) -> Result<Vec<u8>> {
    let [dx, dy] = [dx, dy].map(|distance| distance.filter(|&n| n != 0));
    pair([(MOVE_X, dx), (MOVE_Y, dy)], |letter, n| {
        Ok(codes::movement(letter, parameter(n, -127..)?))
    })
}

fn at(_: &mut Amos, x: Option<i32>, y: Option<i32>) -> Result<Vec<u8>> {
    pair([(LOCATE_X, x), (LOCATE_Y, y)], |letter, n| {
        Ok(sequence(letter, parameter(n, ..=LARGEST)?))
    })
}

/// The sequences for those of two values that are given.
fn pair(
    values: [(u8, Option<i32>); 2],
    encode: impl Fn(u8, i32) -> Result<[u8; 3]>,
) -> Result<Vec<u8>> {
    let given = values.into_iter().filter_map(|(letter, value)| Some(encode(letter, value?)));
    Ok(given.collect::<Result<Vec<_>>>()?.into_flattened())
}

/// The current window's first pixel and its number of characters, along x or y.
fn extent(amos: &Amos, axis: usize) -> Result<(i32, i32)> {
    let area = amos.screens.window()?.area;
    let (first, count) = [(area.left * CELL, area.columns), (area.top, area.rows)][axis];
    Ok((first as i32, count as i32))
}

fn cell_at<const AXIS: usize>(amos: &mut Amos, pixel: i32) -> Result<i32> {
    let (first, count) = extent(amos, AXIS)?;
    let cell = pixel.saturating_sub(first).div_euclid(CELL as i32);
    Ok(if (0..count).contains(&cell) { cell } else { OMITTED })
}

fn pixel_of<const AXIS: usize>(amos: &mut Amos, cell: i32) -> Result<i32> {
    let (first, count) = extent(amos, AXIS)?;
    Ok(if within::<i32>(cell, 0..)? < count { first + cell * CELL as i32 } else { -1 })
}
