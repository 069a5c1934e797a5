//! Text windows.

use amos_syntax::Keyword;
use amos_system::text::{BLANK_BORDER, Edge, checked_colour};
use amos_vm::{ErrorCode, Result, within};

use super::text::parameter;
use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Opens a text window at a pixel, with a size in characters and a border from 1 to 16.
    "Wind Open" {
        0x12DA "window,x,y,columns,rows" => open,
        0x12F4 "window,x,y,columns,rows,border" => open,
        0x1306 "window,x,y,columns,rows,border,set" => open,
    }
    /// Closes the current window.
    "Wind Close" { 0x131A "" => close }
    /// Makes this screen's windows keep their contents while they are covered or moved.
    "Wind Save" { 0x132A "" => save }
    /// Moves the current window to a pixel.
    "Wind Move" { 0x133A "x,y" => relocate }
    /// Gives the current window a new size, in characters.
    "Wind Size" { 0x134C "columns,rows" => resize }
    /// Makes a window the current one, in front of the others.
    "Window" { 0x135E "window" => activate }
    /// The number of the current window.
    "Windon" {
        0x136C "-> int" => |amos: &mut Amos| {
            amos.screens.window().map(|window| i32::from(window.number))
        },
    }
    /// Changes the style and colours of the current window's border. Any may be left out.
    "Border" { 0x13F6 "border,paper,pen" => border }
    /// Writes a title into the top border of the current window.
    "Title Top" { 0x1422 "title$" => |amos: &mut Amos, text: &[u8]| title(amos, Edge::Top, text) }
    /// Writes a title into the bottom border of the current window.
    "Title Bottom" {
        0x1432 "title$" => |amos: &mut Amos, text: &[u8]| title(amos, Edge::Bottom, text),
    }
};

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn open(
    amos: &mut Amos,
    number: i32,
    x: i32,
    y: i32,
    columns: i32,
    rows: i32,
    border: Option<i32>,
    set: Option<i32>,
) -> Result {
    let number = parameter(number, ..)?;
    let border = parameter(border.unwrap_or(0), ..=BLANK_BORDER)?;
    if set.is_some_and(|set| set != 0) {
        return Err(ErrorCode::ILLEGAL_TEXT_WINDOW_PARAMETER.with("there is only character set 0"));
    }
    let place = [x, y, columns, rows].map(|n| n as u16);
    amos.screens.change_windows(&mut amos.amiga, |windows, canvas| {
        windows.open(canvas, number, place, border)
    })
}

fn close(amos: &mut Amos) -> Result {
    amos.screens.change_windows(&mut amos.amiga, |windows, canvas| windows.close(canvas))
}

fn save(amos: &mut Amos) -> Result {
    amos.screens.current_mut()?.windows.are_saved = true;
    Ok(())
}

fn relocate(amos: &mut Amos, x: i32, y: i32) -> Result {
    amos.screens.change_windows(&mut amos.amiga, |windows, canvas| {
        windows.relocate(canvas, within(x, ..)?, within(y, ..)?)
    })
}

fn resize(amos: &mut Amos, columns: i32, rows: i32) -> Result {
    amos.screens.change_windows(&mut amos.amiga, |windows, canvas| {
        windows.resize(canvas, within(columns, ..)?, within(rows, ..)?)
    })
}

fn activate(amos: &mut Amos, number: i32) -> Result {
    amos.screens
        .change_windows(&mut amos.amiga, |windows, canvas| windows.activate(canvas, number as u16))
}

fn border(amos: &mut Amos, number: Option<i32>, paper: Option<i32>, pen: Option<i32>) -> Result {
    let number = number.filter(|&n| n != 0).map(|n| parameter(n, ..BLANK_BORDER)).transpose()?;
    amos.screens.change_windows(&mut amos.amiga, |windows, canvas| {
        let [paper, pen] =
            [paper, pen].map(|colour| colour.map(|n| checked_colour(n, canvas.depth)).transpose());
        windows.set_border(canvas, number, paper?, pen?);
        Ok(())
    })
}

fn title(amos: &mut Amos, edge: Edge, title: &[u8]) -> Result {
    amos.screens
        .change_windows(&mut amos.amiga, |windows, canvas| windows.set_title(canvas, edge, title))
}
