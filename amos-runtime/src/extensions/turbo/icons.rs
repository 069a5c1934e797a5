//! Icons and blocks, drawn with few checks. They ignore `Clip` and their hot spots.

use amiga::{Amiga, blit_micros};
use amos_syntax::Keyword;
use amos_system::banks::ImageTable;
use amos_system::bitmaps::{Bitmap, Rect};
use amos_system::images::{Image, Mask, Shape, Slot};
use amos_vm::{ErrorCode, Result, require, within};
use ocs::{Channels, Pixels, RectBlit};

use super::error::Error;
use super::{MOST_RESERVED, Turbo, cost};
use crate::parts::Amos;
use crate::table::keywords;

pub(super) const ICON_BANK: i32 = 2;
pub(super) const ALL_PLANES: u8 = u8::MAX;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Draws an icon with x rounded down to a multiple of 16, unless x or y is negative.
    "F Paste Icon" { 0x058A "x,y,icon" => paste }
    /// Draws an icon that is 16 pixels wide, at any position, in the planes of `Set Planes`.
    "F 16 Icon" { 0x05B6 "x,y,icon" => paste_anywhere::<1> }
    /// Draws an icon that is 32 pixels wide, at any position.
    "F 32 Icon" { 0x05A2 "x,y,icon" => paste_anywhere::<2> }
    /// Draws an icon of 16 by 16 without its mask, with x and y rounded down to multiples of 16.
    "F 16proc Icon" { 0x05CA "x,y,icon" => paste_by_processor::<16> }
    /// Like `F 16proc Icon`, for an icon of 32 by 32.
    "F 32proc Icon" { 0x05E2 "x,y,icon" => paste_by_processor::<32> }
    /// Draws a block with x rounded down to a multiple of 16, unless x or y is negative.
    "F Put Block" { 0x0646 "block,x,y" => put_block }
    /// Makes room for a table of blocks, which `F Put Static Block` finds without a search.
    "Reserve Static Block" { 0x065C "count" => reserve_static }
    /// Enters the present blocks into the table of `Reserve Static Block`.
    "Build Static Block" { 0x0690 "" => build_static }
    /// Like `F Put Block`, for a block in the table of `Build Static Block`.
    "F Put Static Block" { 0x06A8 "block,x,y" => put_static }
    /// Forgets the table of `Reserve Static Block`.
    "Static Block Erase" { 0x0678 "" => erase_static }
};

pub(super) static MEASURES: &[Keyword] = keywords! {
    /// An icon's width, in words of 16 pixels.
    "X Icon" { 0x05FA "(icon) -> int" => |amos: &mut Amos, n: i32| measure(amos, n, |shape| shape.words) }
    /// An icon's height.
    "Y Icon" { 0x0608 "(icon) -> int" => |amos: &mut Amos, n: i32| measure(amos, n, |shape| shape.height) }
    /// An icon's number of planes.
    "Planes Icon" { 0x0616 "(icon) -> int" => |amos: &mut Amos, n: i32| measure(amos, n, |shape| shape.depth) }
};

pub(super) struct Icons {
    /// The last `Set Planes`, of whichever screen.
    pub(super) planes: u8,
    /// For each static block that is reserved, whether it has been entered.
    static_blocks: Vec<bool>,
}

impl Default for Icons {
    fn default() -> Self {
        Self { planes: ALL_PLANES, static_blocks: Vec::new() }
    }
}

/// An image, with its mask if one has been made.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    image: Image,
    pub(super) mask: Option<u32>,
}

impl Figure {
    fn of(amiga: &Amiga, slot: Slot) -> Option<Self> {
        let image = slot.image(amiga)?;
        let mask = match slot.mask(amiga, image) {
            Mask::At(plane) => Some(plane),
            Mask::NotMade | Mask::Refused => None,
        };
        Some(Self { image, mask })
    }

    pub(super) fn numbered(amiga: &Amiga, table: ImageTable, number: i32) -> Result<Self> {
        let slot = u16::try_from(number).ok().and_then(|number| table.slot(number));
        Ok(slot.and_then(|slot| Self::of(amiga, slot)).ok_or(ErrorCode::ICON_NOT_DEFINED)?)
    }

    /// Its bytes read as a square, whatever size it has.
    pub(super) fn square(mut self, side: u16) -> Self {
        (self.image.shape.words, self.image.shape.height) = (side / 16, side);
        self
    }

    /// Draws its planes, in turn, into the `chosen` ones. Gives the words of a plane that it
    /// covered, and the number of planes.
    fn copy(self, ram: &mut [u8], bitmap: Bitmap, [x, y]: [i32; 2], chosen: u8) -> (usize, usize) {
        let Self { image, mask } = self;
        let area = Rect::sized(x, y, image.shape.width(), image.shape.height.into());
        let area = area.intersection(bitmap.bounds());
        if area.is_empty() {
            return (0, 0);
        }
        let (width, height) = (area.width() as usize, area.height() as usize);
        let (right, down) = ((area.left - x) as usize, (area.top - y) as usize);
        let pixels = |plane| Pixels::Ram(image.corner(plane, right, down));
        let mask = mask.map_or(Pixels::Solid(true), pixels);
        let depth = bitmap.depth().min(image.shape.depth.into());
        let planes = (0..depth).filter(|plane| chosen >> plane & 1 == 1);
        for (index, plane) in planes.clone().enumerate() {
            let target = bitmap.corner(plane, area.left, area.top);
            let copy = RectBlit::copy(pixels(image.plane(index)), target, width, height);
            RectBlit { mask, ..copy }.run(ram);
        }
        (area.words(), planes.count())
    }

    pub(super) fn blit(self, amiga: &mut Amiga, bitmap: Bitmap, at: [i32; 2], chosen: u8) {
        let (words, planes) = self.copy(amiga.chips.ram_mut(), bitmap, at, chosen);
        let is_plain = self.mask.is_none() && at[0] % 16 == 0;
        amiga.spend(blit_micros(
            if is_plain { Channels::AD } else { Channels::ABCD },
            words,
            planes,
        ));
    }
}

/// The images of any bank.
pub(super) fn images_of(amos: &Amos, bank: i32) -> Result<ImageTable> {
    Ok(amos.banks.get(bank)?.image_table(&amos.amiga).ok_or(Error::NotImages)?)
}

fn icon(amos: &Amos, number: i32) -> Result<Figure> {
    let number = within(number, 1..)?;
    Figure::numbered(&amos.amiga, images_of(amos, ICON_BANK)?, number)
}

fn measure(amos: &Amos, number: i32, read: fn(Shape) -> u16) -> Result<i32> {
    Ok(read(icon(amos, number)?.image.shape).into())
}

fn draw(amos: &mut Amos, figure: Figure, at: [i32; 2], planes: u8) -> Result {
    amos.amiga.spend(cost::IMAGE);
    figure.blit(&mut amos.amiga, amos.screens.current()?.logic, at, planes);
    Ok(())
}

fn paste(_: &mut Turbo, amos: &mut Amos, x: i32, y: i32, number: i32) -> Result {
    let figure = icon(amos, number)?;
    if x < 0 || y < 0 { Ok(()) } else { draw(amos, figure, [x & !15, y], ALL_PLANES) }
}

fn paste_anywhere<const WORDS: u16>(
    turbo: &mut Turbo,
    amos: &mut Amos,
    x: i32,
    y: i32,
    number: i32,
) -> Result {
    let mut figure = icon(amos, number)?;
    figure.image.shape.words = WORDS;
    draw(amos, figure, [x, y], if WORDS == 1 { turbo.icons.planes } else { ALL_PLANES })
}

fn paste_by_processor<const SIDE: u16>(
    _: &mut Turbo,
    amos: &mut Amos,
    x: i32,
    y: i32,
    number: i32,
) -> Result {
    let figure = Figure { mask: None, ..icon(amos, number)?.square(SIDE) };
    if x >= 0 && y >= 0 {
        let (bitmap, ram) = (amos.screens.current()?.logic, amos.amiga.chips.ram_mut());
        let (words, planes) = figure.copy(ram, bitmap, [x & !15, y & !15], ALL_PLANES);
        amos.amiga.spend(cost::IMAGE + words * planes * cost::IMAGE_WORD);
    }
    Ok(())
}

fn put_block(_: &mut Turbo, amos: &mut Amos, number: i32, x: i32, y: i32) -> Result {
    if x < 0 || y < 0 {
        return Ok(());
    }
    let block = amos.blocks.plain(within::<i32>(number, 1..)? as u16).ok();
    let figure = block.and_then(|(slot, _)| Figure::of(&amos.amiga, slot)).ok_or_else(|| {
        ErrorCode::BANK_NOT_RESERVED.with(format_args!("there is no block {number}"))
    })?;
    draw(amos, figure, [x & !15, y], ALL_PLANES)
}

fn reserve_static(turbo: &mut Turbo, _: &mut Amos, count: i32) -> Result {
    require(turbo.icons.static_blocks.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    turbo.icons.static_blocks = vec![false; within(count, 1..=MOST_RESERVED)?];
    Ok(())
}

fn build_static(turbo: &mut Turbo, amos: &mut Amos) {
    for (is_entered, number) in turbo.icons.static_blocks.iter_mut().zip(1..) {
        *is_entered = amos.blocks.plain(number).is_ok();
    }
    amos.amiga.spend(turbo.icons.static_blocks.len() * cost::STEP);
}

fn put_static(turbo: &mut Turbo, amos: &mut Amos, number: i32, x: i32, y: i32) -> Result {
    if x >= 0 && y >= 0 {
        let is_entered = turbo.icons.static_blocks.get(within::<usize>(number, 1..)? - 1);
        require(is_entered == Some(&true), ErrorCode::BLOCK_NOT_DEFINED)?;
    }
    put_block(turbo, amos, number, x, y)
}

fn erase_static(turbo: &mut Turbo, _: &mut Amos) -> Result {
    let table = std::mem::take(&mut turbo.icons.static_blocks);
    require(!table.is_empty(), ErrorCode::ILLEGAL_CALL)
}
