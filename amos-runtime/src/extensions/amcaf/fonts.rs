//! Fonts and text.

use std::rc::Rc;

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::drawing::{Font, Fonts};
use amos_system::text::CELL;
use amos_vm::{ErrorCode, Result, within};

use super::errors::Fault;
use super::{cost, operands};
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Chooses the font of `Text` by name, in the nearest height that it has; by default 8.
    "Change Font" {
        0x059C "name$" => change_font,
        0x05B0 "name$,height" => change_font,
        0x05BA "name$,height,style" => change_font,
    }
    /// The flags of the font of `Text`: 32 is set if it is proportional.
    "Font Style" {
        0x05C6 "-> int" => |amos: &mut Amos| amos.screens.graphics().map(|it| i32::from(it.font.flags)),
    }
    /// Keeps the font of `Text` in a data bank.
    "Make Bank Font" { 0x11EE "bank" => make_bank }
    /// Makes `Text` use the font that `Make Bank Font` has kept in a bank.
    "Change Bank Font" { 0x1204 "bank" => use_bank }
    /// Makes the current window print with the 256 characters of 8 bytes that a bank now holds.
    "Change Print Font" { 0x11A0 "bank" => change_print_font }
    /// Writes the window's characters at a multiple of 8 across, in all planes or in some. A plane
    /// in which the graphic paper has no bit gets their shapes, and any other the ink's bit.
    "Turbo Text" {
        0x18C2 "x,y,text$" => write,
        0x18D8 "x,y,text$,unused" => write,
        0x18E6 "x,y,text$,unused,planes" => write,
    }
};

fn change_font(amos: &mut Amos, name: &[u8], height: Option<i32>, _style: Option<i32>) -> Result {
    const ENDING: &[u8] = b".font";
    let has_ending = name.iter().rev().nth(ENDING.len() - 1) == Some(&b'.');
    let name = [name, if has_ending { b"" } else { ENDING }].concat();
    let graphics = amos.screens.graphics()?;
    amos.amiga.spend(amos_system::cost::DISK_ACCESS);
    let font = Fonts::open(&mut amos.files, &name, height.unwrap_or(8) as u16);
    graphics.font = font.map_err(|_| Fault::NoSuchFont)?;
    Ok(())
}

fn make_bank(amos: &mut Amos, bank: i32) -> Result {
    let bytes = amos.screens.graphics()?.font.to_bank();
    amos.banks.store(&mut amos.amiga, bank, b"BankFont", Ram::Chip, &bytes).map(drop)
}

fn use_bank(amos: &mut Amos, bank: i32) -> Result {
    let font = Font::from_bank(operands::bank(amos, bank)?.1.bytes(&amos.amiga));
    amos.screens.graphics()?.font = font.ok_or(ErrorCode::ILLEGAL_CALL)?.into();
    Ok(())
}

fn change_print_font(amos: &mut Amos, bank: i32) -> Result {
    let start = amos.banks.start_or_address(bank)?;
    let glyphs =
        std::array::from_fn(|code| amos.amiga.peek(start.wrapping_add((CELL * code) as u32)));
    amos.screens.current_mut()?.windows.current.font = Some(Rc::new(glyphs));
    Ok(())
}

fn write(
    amos: &mut Amos,
    x: i32,
    y: i32,
    text: &[u8],
    _: Option<i32>,
    planes: Option<i32>,
) -> Result {
    let (screen, planes) = (amos.screens.current()?, planes.unwrap_or(-1));
    if text.is_empty() || planes == 0 {
        return Ok(());
    }
    let (bitmap, graphics) = (screen.logic, &screen.graphics);
    let (x, y) = (within::<usize>(x, ..)?, within(y, 0..=bitmap.height() - CELL as i32)? as usize);
    let columns = (x / CELL..bitmap.row_bytes()).filter(|_| x.is_multiple_of(CELL));
    for (column, &code) in columns.zip(text) {
        for plane in (0..bitmap.depth()).filter(|plane| planes >> plane & 1 != 0) {
            let glyph = match graphics.paper >> plane & 1 {
                0 => screen.windows.current.glyph(code),
                _ => [(graphics.ink >> plane & 1).wrapping_neg(); CELL],
            };
            for (line, byte) in (y..).zip(glyph) {
                amos.amiga.chips.ram_mut()[bitmap.row(plane, line)][column] = byte;
            }
            amos.amiga.spend(CELL * cost::WORD);
        }
    }
    Ok(())
}
