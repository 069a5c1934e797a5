//! Resource banks: the images, messages and programs that dialogs are made of.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require};

use super::item::{Item, short};
use super::look;
use crate::banks::Banks;
use crate::bitmaps::Bitmap;
use crate::drawing::Point;
use crate::memory;
use crate::palette::{Colours, masked};
use crate::pictures::Unpacked;
use crate::screens::{Format, Mode, Screens};
use crate::text::{Effects, checked_colour, codes};

/// A bank starts with a count and the offsets of its parts, in this order.
const IMAGES: u16 = 1;
const MESSAGES: u16 = 2;
const PROGRAMS: u16 = 3;
const WORD: u32 = 2;
const LONG: u32 = 4;
/// A message has a zero byte and its length before it. This length ends the list.
const END_OF_MESSAGES: u8 = 0xFF;
const MOST_MESSAGES: i32 = 4096;
const HAM_COLOURS: u16 = 4096;
const HAM_DEPTH: usize = 6;

/// Programs use these by number, so each keeps the meaning that it has in AMOS.
const DEFAULT_MESSAGES: [&str; 32] = [
    "Choose a file",
    "...",
    "OK",
    "Cancel",
    "Parent",
    "Devices",
    "Get Dir",
    "Sort",
    "Store",
    "",
    "Sizes",
    "Assigns",
    "Memory is low",
    "",
    "Please type that again",
    "* ",
    "Directory of ",
    "Please wait",
    " bytes used.",
    "Text reader",
    "There is too little memory for the editor",
    "OK erases the banks and tries again; Cancel quits.",
    "Path:",
    "Name:",
    "Directory not found",
    "File not found",
    "Illegal file name",
    "Disc is not validated",
    "Device not available",
    "Not an AmigaDOS disc",
    "No disc in drive",
    "Cannot read directory",
];

/// The addresses of a bank's parts. Images and messages that it lacks are the built-in ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    images: Option<u32>,
    messages: Option<u32>,
    programs: Option<u32>,
}

fn word(amiga: &mut Amiga, address: u32) -> u16 {
    u16::from_be_bytes(amiga.peek(address))
}

/// Follows one offset, counted from 1, of a table that starts with their number.
fn table_entry(amiga: &mut Amiga, table: u32, number: i32) -> Option<u32> {
    let index = u16::try_from(number).ok().filter(|&n| n <= word(amiga, table))?.checked_sub(1)?;
    let offset = u32::from_be_bytes(amiga.peek(table.wrapping_add(WORD + LONG * u32::from(index))));
    (offset != 0).then(|| table.wrapping_add(offset))
}

impl Resources {
    /// Those of a bank or, for 0, the built-in ones.
    pub fn of_bank(amiga: &mut Amiga, banks: &Banks, number: i32) -> Result<Self> {
        if number == 0 {
            return Ok(Self::default());
        }
        let bank = banks.get(number)?;
        require(bank.name(amiga).starts_with(b"Reso"), ErrorCode::BANK_NOT_RESERVED)?;
        let [images, messages, programs] =
            [IMAGES, MESSAGES, PROGRAMS].map(|part| table_entry(amiga, bank.start, part.into()));
        Ok(Self { images, messages, programs })
    }

    pub fn message(&self, amiga: &mut Amiga, number: i32) -> Option<Vec<u8>> {
        let index = (1..=MOST_MESSAGES).contains(&number).then(|| number as usize - 1)?;
        let Some(mut address) = self.messages else {
            return Some(DEFAULT_MESSAGES.get(index)?.as_bytes().to_vec());
        };
        let mut length = 0;
        for _ in 0..=index {
            address = address.wrapping_add(length.into());
            [_, length] = amiga.peek(address);
            if length == END_OF_MESSAGES {
                return None;
            }
            address = address.wrapping_add(WORD);
        }
        memory::read(amiga, address, length.into()).ok()
    }

    /// Where a standard installation has its own files. Other numbers are the editor's messages.
    pub fn system_path(number: i32) -> &'static str {
        match number {
            0 => "AMOSPro_System:APSystem/",
            -1 => "APSystem/",
            -4 => "Def_Icon",
            -5 => "AutoExec.AMOS",
            -6 => "AMOSPro_Editor",
            -7 => "AMOSPro_Editor_Config",
            -8 => "AMOSPro_Default_Resource.Abk",
            -9 => "AMOSPro_Productivity1:Equates/AMOSPro_System_Equates",
            -10 => "AMOSPro_Monitor",
            -11 => "AMOSPro_Monitor_Resource.Abk",
            -12 => "AMOSPro_Accessories:AMOSPro_Help/AMOSPro_Help",
            -13 => "AMOSPro_Accessories:AMOSPro_Help/LatestNews",
            -14 => "AMOSPro.Lib",
            _ => "",
        }
    }

    pub fn program(&self, amiga: &mut Amiga, number: i32) -> Result<Vec<u8>> {
        let address = self.programs.and_then(|table| table_entry(amiga, table, number));
        Item::Number(address.ok_or(ErrorCode::ILLEGAL_CALL)? as i32).to_text(amiga)
    }

    pub(super) fn has_image(&self, amiga: &mut Amiga, number: i32) -> bool {
        match self.images {
            Some(table) => (1..=word(amiga, table).into()).contains(&number),
            None => look::piece(number).is_some(),
        }
    }

    /// Draws an image, and gives its size.
    pub fn draw_image(
        &self,
        amiga: &mut Amiga,
        bitmap: Bitmap,
        number: i32,
        [x, y]: Point,
    ) -> Result<Point> {
        let Some(table) = self.images else {
            let piece = look::piece(number).ok_or(ErrorCode::ILLEGAL_CALL)?;
            return Ok(piece.draw(amiga, bitmap, [x & !7, y].map(short)));
        };
        let address = table_entry(amiga, table, number).ok_or(ErrorCode::ILLEGAL_CALL)?;
        let image = Unpacked::new(amiga, address, &bitmap, x, y)?;
        image.paste(amiga, bitmap);
        Ok([image.area().width(), image.area().height()])
    }

    /// A screen in the images' mode, and their colours.
    pub fn screen(
        &self,
        amiga: &mut Amiga,
        screens: &Screens,
        [width, height]: Point,
    ) -> (Format, Colours) {
        let (colours, mode, palette): (u16, u16, Colours) = match self.images {
            Some(table) => {
                let start = table.wrapping_add(WORD + LONG * u32::from(word(amiga, table)));
                let mut at = |index: usize| word(amiga, start.wrapping_add(WORD * index as u32));
                (at(0), at(1), std::array::from_fn(|index| at(2 + index)))
            }
            None => {
                let mut palette = screens.default_palette;
                palette[..look::PALETTE.len()].copy_from_slice(&look::PALETTE);
                (look::PALETTE.len() as u16, Mode::HIRES, palette)
            }
        };
        let ham = colours == HAM_COLOURS;
        let depth = if ham { HAM_DEPTH } else { colours.max(2).ilog2() as usize };
        let mode = Mode { ham, ..Mode::from_bits(mode) };
        (Format { width, height, depth, mode }, palette)
    }
}

/// Gives a new screen its colours, and a cursor that flashes in a colour other than 0.
pub fn dress_screen(
    amiga: &mut Amiga,
    screens: &mut Screens,
    palette: &Colours,
    cursor: i32,
) -> Result {
    screens.set_palette(amiga, &masked(palette, -1))?;
    if cursor == 0 {
        return screens.turn_cursor_off(amiga);
    }
    let bitmap = screens.current()?.logic;
    let cursor = checked_colour(cursor, bitmap.depth())?;
    screens.flash_like_cursor(amiga, cursor.into())?;
    let set_pen = codes::sequence(codes::CURSOR_PEN, cursor);
    screens.print_on(amiga, bitmap, &mut Effects::default(), |printer| printer.print(&set_pen))
}
