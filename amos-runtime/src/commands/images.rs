//! The images of the sprite bank and the icon bank.

use amos_syntax::Keyword;
use amos_system::banks::ImageBank::{self, Icons, Sprites};
use amos_system::banks::ImageTable;
use amos_system::bitmaps::Rect;
use amos_system::cost;
use amos_system::images::{Flips, Image, Mask, Slot};
use amos_system::objects::{Blend, Stamp, grab};
use amos_system::palette::masked;
use amos_vm::{ErrorCode, Result, require_that, within};

use crate::parts::Amos;
use crate::sequences::autoback;
use crate::table::keywords;

/// The bits above this one ask for flips.
const LAST_IMAGE: u16 = 0x3FFF;

/// A keyword's function for one of the two banks.
macro_rules! in_bank {
    ($bank:expr, $function:ident($($parameter:ident: $type:ty),*)) => {
        |amos: &mut Amos, $($parameter: $type),*| $function(amos, $bank, $($parameter),*)
    };
    ($bank:expr, get) => {
        |amos: &mut Amos, number: i32, x1: i32, y1: i32, x2: i32, y2: i32| {
            get(amos, $bank, None, number, Rect { left: x1, top: y1, right: x2, bottom: y2 })
        }
    };
    ($bank:expr, get_from) => {
        |amos: &mut Amos, screen: i32, number: i32, x1: i32, y1: i32, x2: i32, y2: i32| {
            let area = Rect { left: x1, top: y1, right: x2, bottom: y2 };
            get(amos, $bank, Some(screen), number, area)
        }
    };
    ($bank:expr, delete) => { in_bank!($bank, delete(first: i32, last: Option<i32>)) };
    ($bank:expr, paste) => { in_bank!($bank, paste(x: i32, y: i32, image: i32)) };
    ($bank:expr, $function:ident) => { in_bank!($bank, $function(argument: Option<i32>)) };
}

pub(crate) static SPRITE_BANK: &[Keyword] = keywords! {
    /// Copies a rectangle of a screen into the sprite bank. The far edges are left out.
    "Get Bob" {
        0x1BFC "image,x1,y1 To x2,y2" => in_bank!(Sprites, get),
        0x1C14 "screen,image,x1,y1 To x2,y2" => in_bank!(Sprites, get_from),
    }
    /// The same as `Get Bob`.
    "Get Sprite" {
        0x1BD0 "image,x1,y1 To x2,y2" => in_bank!(Sprites, get),
        0x1BEA "screen,image,x1,y1 To x2,y2" => in_bank!(Sprites, get_from),
    }
    /// Inserts an empty image into the sprite bank, and moves the later ones up.
    "Ins Bob" { 0x1C88 "image" => in_bank!(Sprites, insert(image: i32)) }
    /// The same as `Ins Bob`.
    "Ins Sprite" { 0x1C76 "image" => in_bank!(Sprites, insert(image: i32)) }
    /// Deletes images from the sprite bank, and moves the later ones down.
    "Del Bob" {
        0x1C42 "image" => in_bank!(Sprites, delete),
        0x1C52 "first To last" => in_bank!(Sprites, delete),
    }
    /// The same as `Del Bob`.
    "Del Sprite" {
        0x1C26 "image" => in_bank!(Sprites, delete),
        0x1C38 "first To last" => in_bank!(Sprites, delete),
    }
    /// Gives the current screen the sprite bank's colours, or those with a bit in `mask`.
    "Get Bob Palette" {
        0x2BAE "" => in_bank!(Sprites, get_palette),
        0x2BC4 "mask" => in_bank!(Sprites, get_palette),
    }
    /// The same as `Get Bob Palette`.
    "Get Sprite Palette" {
        0x1BAE "" => in_bank!(Sprites, get_palette),
        0x1BC8 "mask" => in_bank!(Sprites, get_palette),
    }
    /// Draws an image of the sprite bank for good, with its top left corner at `x,y`.
    "Paste Bob" { 0x1CFE "x,y,image" => in_bank!(Sprites, paste) }
    /// Makes colour 0 of one image, or of all, clear. Only images with a mask collide.
    "Make Mask" {
        0x1D28 "" => in_bank!(Sprites, make_masks),
        0x1D38 "image" => in_bank!(Sprites, make_masks),
    }
    /// Makes one image, or all, opaque.
    "No Mask" {
        0x1D40 "" => in_bank!(Sprites, refuse_masks),
        0x1D4E "image" => in_bank!(Sprites, refuse_masks),
    }
    /// Sets the point of an image that a position refers to. `$11` is the middle, `$22` the end.
    "Hot Spot" { 0x1D90 "image,preset" => preset_hot_spot, 0x1DA2 "image,x,y" => hot_spot }
    /// The number of an image, flipped from left to right.
    "Hrev" { 0x2476 "(image) -> int" => |_: &mut Amos, n: i32| flipped(n, Flips::HORIZONTAL) }
    /// The number of an image, flipped upside down.
    "Vrev" { 0x2482 "(image) -> int" => |_: &mut Amos, n: i32| flipped(n, Flips::VERTICAL) }
    /// The number of an image, flipped both ways.
    "Rev" { 0x248E "(image) -> int" => |_: &mut Amos, n: i32| flipped(n, Flips::all()) }
    /// The address of an image of the sprite bank or, for a negative number, of its mask.
    "Sprite Base" { 0x1A72 "(image) -> int" => in_bank!(Sprites, base(image: i32)) }
};

pub(crate) static ICON_BANK: &[Keyword] = keywords! {
    /// Copies a rectangle of a screen into the icon bank. The far edges are left out.
    "Get Icon" {
        0x1CC6 "icon,x1,y1 To x2,y2" => in_bank!(Icons, get),
        0x1CDE "screen,icon,x1,y1 To x2,y2" => in_bank!(Icons, get_from),
    }
    /// Inserts an empty icon, and moves the later ones up.
    "Ins Icon" { 0x1C96 "icon" => in_bank!(Icons, insert(icon: i32)) }
    /// Deletes icons, and moves the later ones down.
    "Del Icon" {
        0x1C5C "icon" => in_bank!(Icons, delete),
        0x1C6C "first To last" => in_bank!(Icons, delete),
    }
    /// Gives the current screen the icon bank's colours, or those with a bit in `mask`.
    "Get Icon Palette" {
        0x1CA6 "" => in_bank!(Icons, get_palette),
        0x1CBE "mask" => in_bank!(Icons, get_palette),
    }
    /// Draws an icon with its top left corner at `x,y`.
    "Paste Icon" { 0x1D12 "x,y,icon" => in_bank!(Icons, paste) }
    /// Makes colour 0 of one icon, or of all, clear.
    "Make Icon Mask" {
        0x1D56 "" => in_bank!(Icons, make_masks),
        0x1D6C "icon" => in_bank!(Icons, make_masks),
    }
    /// Makes one icon, or all, opaque again.
    "No Icon Mask" {
        0x1D74 "" => in_bank!(Icons, refuse_masks),
        0x1D88 "icon" => in_bank!(Icons, refuse_masks),
    }
    /// The address of an icon or, for a negative number, of its mask.
    "Icon Base" { 0x1A84 "(icon) -> int" => in_bank!(Icons, base(icon: i32)) }
};

pub(super) fn table(amos: &Amos, bank: ImageBank) -> Result<ImageTable> {
    amos.banks.image_table(&amos.amiga, bank).ok_or_else(|| {
        let (images, keyword) = if bank == Icons { ("icons", "Icon") } else { ("bobs", "Bob") };
        ErrorCode::BANK_NOT_RESERVED.with(format_args!(
            "there are no {images}; Load a bank, or make one with Get {keyword}"
        ))
    })
}

/// AMOS says "Icon not defined" for both banks.
fn slot(amos: &Amos, bank: ImageBank, image: i32) -> Result<Slot> {
    let (number, _) = Flips::split(image as u16);
    require_that(number != 0, "images are counted from 1")?;
    table(amos, bank)?.require_slot(number, ErrorCode::ICON_NOT_DEFINED)
}

fn one_or_all(amos: &Amos, bank: ImageBank, image: Option<i32>) -> Result<Vec<Slot>> {
    match image {
        Some(image) => Ok(vec![slot(amos, bank, image)?]),
        None => Ok(table(amos, bank)?.slots().collect()),
    }
}

fn get(amos: &mut Amos, bank: ImageBank, screen: Option<i32>, number: i32, area: Rect) -> Result {
    let bitmap = amos.screens.named_or_current(screen)?.logic;
    area.require_inside(bitmap.bounds(), ErrorCode::ILLEGAL_CALL)?;
    let first_palette = amos.screens.current().map(|screen| *screen.palette());
    let slot = amos.banks.reach_image(
        &mut amos.amiga,
        bank,
        within(number, 1..=LAST_IMAGE)?,
        first_palette,
    )?;
    grab(&mut amos.amiga, slot, bitmap, area)?;
    if bank == Icons {
        slot.refuse_mask(&mut amos.amiga);
    }
    Ok(())
}

fn insert(amos: &mut Amos, bank: ImageBank, image: i32) -> Result {
    let palette = table(amos, bank)?.palette(&amos.amiga);
    let index = within::<u16>(image, 1..)? - 1;
    amos.banks.splice_images(&mut amos.amiga, bank, index..index, 1, &palette).map(|_| ())
}

fn delete(amos: &mut Amos, bank: ImageBank, first: i32, last: Option<i32>) -> Result {
    let palette = table(amos, bank)?.palette(&amos.amiga);
    let last = within(last.unwrap_or(first).min(u16::MAX.into()), 1..)?;
    let first: u16 = within(first, 1..=last)?;
    if amos.banks.splice_images(&mut amos.amiga, bank, first - 1..last, 0, &palette)?.count == 0 {
        amos.banks.erase(&mut amos.amiga, bank.number());
    }
    Ok(())
}

fn get_palette(amos: &mut Amos, bank: ImageBank, mask: Option<i32>) -> Result {
    let palette = table(amos, bank)?.palette(&amos.amiga);
    amos.screens.set_palette(&mut amos.amiga, &masked(&palette, mask.unwrap_or(-1)))
}

fn paste(amos: &mut Amos, bank: ImageBank, x: i32, y: i32, number: i32) -> Result {
    let slot = slot(amos, bank, within(number, 0..)?)?;
    let image = slot.image(&amos.amiga).ok_or(match bank {
        Sprites => ErrorCode::BOB_NOT_DEFINED,
        Icons => ErrorCode::ICON_NOT_DEFINED,
    })?;
    if bank == Icons && slot.mask(&amos.amiga, image) == Mask::NotMade {
        slot.refuse_mask(&mut amos.amiga);
    }
    let screen = amos.screens.current()?;
    let stamp = Stamp::on(screen, slot, Flips::split(number as u16).1, [x, y], Blend::NORMAL);
    amos.amiga.spend(cost::PASTE);
    match stamp.footprint(image.shape, screen.logic) {
        Some(_) => autoback::draw(amos, |amiga, _, bitmap| stamp.draw(amiga, bitmap)),
        None => Ok(()),
    }
}

fn make_masks(amos: &mut Amos, bank: ImageBank, image: Option<i32>) -> Result {
    for slot in one_or_all(amos, bank, image)? {
        if let Some(image) = slot.image(&amos.amiga) {
            slot.make_mask(&mut amos.amiga, image)?;
        }
    }
    Ok(())
}

fn refuse_masks(amos: &mut Amos, bank: ImageBank, image: Option<i32>) -> Result {
    one_or_all(amos, bank, image)
        .map(|slots| slots.into_iter().for_each(|slot| slot.refuse_mask(&mut amos.amiga)))
}

fn sprite_image(amos: &Amos, image: i32) -> Result<Image> {
    slot(amos, Sprites, image)?
        .image(&amos.amiga)
        .ok_or_else(|| ErrorCode::ILLEGAL_CALL.with("the image is empty"))
}

fn hot_spot(amos: &mut Amos, image: i32, x: i32, y: i32) -> Result {
    sprite_image(amos, image).map(|image| image.set_hot_spot(&mut amos.amiga, x as i16, y as i16))
}

fn preset_hot_spot(amos: &mut Amos, image: i32, preset: i32) -> Result {
    let shape = sprite_image(amos, image)?.shape;
    let along = |size: i32, halves: i32| size * (halves & 3).min(2) / 2;
    hot_spot(amos, image, along(shape.width(), preset >> 4), along(shape.height.into(), preset))
}

fn flipped(image: i32, flips: Flips) -> i32 {
    image | i32::from(flips.bits())
}

fn base(amos: &mut Amos, bank: ImageBank, image: i32) -> Result<i32> {
    let pointers = slot(amos, bank, image.wrapping_abs())?.pointers(&amos.amiga);
    Ok(pointers[usize::from(image < 0)] as i32)
}
