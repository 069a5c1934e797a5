//! Rainbows.

use std::ops::Range;

use amos_syntax::Keyword;
use amos_system::cost;
use amos_system::palette::COLOURS;
use amos_system::screens::{RAINBOWS, Rainbow};
use amos_vm::{ErrorCode, Result, Stop, require_that, within};

use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Builds the table of one of four rainbows. Each string is a run of `(lines,step,count)`.
    "Set Rainbow" {
        0x0D90 "rainbow,colour,length,red$,green$,blue$" => define,
        0x0DAE "rainbow,colour,length,red$,green$,blue$,start" => define,
    }
    /// Shows a rainbow from hardware line `y`, starting at entry `base` of its table.
    "Rainbow" { 0x0DDC "rainbow,base,y,height" => show }
    /// Deletes one rainbow or all, from the next `View`.
    "Rainbow Del" { 0x0DC2 "" => delete, 0x0DD4 "rainbow" => delete }
    /// Reads or sets an entry of a rainbow's table.
    "Rain" {
        0x0DF0 "(rainbow,index) -> int" => entry,
        0x0DF0 "(rainbow,index)=rgb" => set_entry,
    }
};

const TABLE_LENGTHS: Range<usize> = 16..32_700;
const RAINBOW_COLOURS: usize = 16;

/// AMOS reports every misuse of a rainbow as "Out of memory".
fn undefined() -> Stop {
    ErrorCode::OUT_OF_MEMORY.with("there is no such rainbow, or no such entry in its table")
}

fn slot(amos: &mut Amos, number: i32) -> Result<&mut Option<Rainbow>> {
    amos.screens.rainbows.get_mut(number as usize).ok_or_else(undefined)
}

fn rainbow(amos: &mut Amos, number: i32) -> Result<&mut Rainbow> {
    slot(amos, number)?.as_mut().ok_or_else(undefined)
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn define(
    amos: &mut Amos,
    number: i32,
    colour: i32,
    length: i32,
    red: &[u8],
    green: &[u8],
    blue: &[u8],
    start: Option<i32>,
) -> Result {
    let length = within(length, TABLE_LENGTHS)?;
    let colour = within::<usize>(colour, 0..)? % COLOURS;
    let number: usize = within(number, ..RAINBOWS)?;
    amos.amiga.spend(length * cost::RAINBOW_ENTRY);
    let rainbow = Rainbow::new(colour, length, [red, green, blue], start.unwrap_or(0) as u16);
    amos.screens.rainbows[number] = rainbow.filter(|_| colour < RAINBOW_COLOURS);
    within(colour as i32, ..RAINBOW_COLOURS)?;
    let rule = "each string is a list of (lines,step,count), such as \"(1,1,15)(1,-1,15)\"";
    require_that(amos.screens.rainbows[number].is_some(), rule)
}

fn show(
    amos: &mut Amos,
    number: i32,
    base: Option<i32>,
    y: Option<i32>,
    height: Option<i32>,
) -> Result {
    rainbow(amos, number)?.place(base, y, height);
    amos.screens.invalidate();
    Ok(())
}

fn delete(amos: &mut Amos, number: Option<i32>) -> Result {
    match number {
        Some(number @ 0..) => *slot(amos, number)? = None,
        _ => amos.screens.rainbows = Default::default(),
    }
    Ok(())
}

fn entry(amos: &mut Amos, number: i32, index: i32) -> Result<i32> {
    rainbow(amos, number)?.entry(index as usize).map(i32::from).ok_or_else(undefined)
}

fn set_entry(amos: &mut Amos, number: i32, index: i32, rgb: i32) -> Result {
    rainbow(amos, number)?.set_entry(index as usize, rgb as u16).ok_or_else(undefined)
}
