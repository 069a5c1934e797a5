//! The Compact extension: pictures packed into banks.

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::pictures::{PackedScreen, Unpacked, pack_bitmap};
use amos_system::screens::screen_number;
use amos_vm::Result;

use crate::commands::screen_effects::{EVERYTHING, area};
use crate::extension::Extension;
use crate::parts::Amos;
use crate::sequences::{autoback, screens};
use crate::table::keywords;

pub(super) static EXTENSION: Extension =
    Extension { name: "Compact", slot: 2, is_stock: true, tables: &[KEYWORDS], start: None };

static KEYWORDS: &[Keyword] = keywords! {
    /// Packs a screen's pixels, or those of an area, into a bank.
    "Pack" {
        0x0006 "screen To bank" => pack_screen::<false>,
        0x0014 "screen To bank,x1,y1,x2,y2" => pack_area::<false>,
    }
    /// Packs a screen or an area into a bank, with the screen's size, mode, place and colours.
    "Spack" {
        0x0026 "screen To bank" => pack_screen::<true>,
        0x0036 "screen To bank,x1,y1,x2,y2" => pack_area::<true>,
    }
    /// Draws a packed picture on the current screen, or opens the screen that `Spack` described.
    "Unpack" {
        0x0048 "bank" [Rearranges] => unpack,
        0x0056 "bank To screen" [Rearranges] => unpack_screen,
        0x0060 "bank,x,y" [Rearranges] => unpack,
    }
};

fn pack(amos: &mut Amos, screen: i32, bank: i32, area: Rect, with_screen: bool) -> Result {
    let (screen, bitmap) = amos.screens.resolve(screen)?;
    let mut packed = if with_screen { screen.packed_header() } else { Vec::new() };
    packed.extend(pack_bitmap(&mut amos.amiga, bitmap, area)?);
    amos.banks.store(&mut amos.amiga, bank, b"Pac.Pic.", Ram::Fast, &packed)?;
    Ok(())
}

fn pack_screen<const WITH_SCREEN: bool>(amos: &mut Amos, screen: i32, bank: i32) -> Result {
    pack(amos, screen, bank, EVERYTHING, WITH_SCREEN)
}

fn pack_area<const WITH_SCREEN: bool>(
    amos: &mut Amos,
    screen: i32,
    bank: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
) -> Result {
    pack(amos, screen, bank, area([x1, y1, x2, y2]), WITH_SCREEN)
}

fn unpack(amos: &mut Amos, bank: i32, x: Option<i32>, y: Option<i32>) -> Result {
    let bitmap = amos.screens.current()?.logic;
    let picture = Unpacked::new(
        &mut amos.amiga,
        amos.banks.start_or_address(bank)?,
        &bitmap,
        x.unwrap_or(-1),
        y.unwrap_or(-1),
    )?;
    autoback::draw(amos, |amiga, _, bitmap| picture.paste(amiga, bitmap))
}

fn unpack_screen(amos: &mut Amos, bank: i32, screen: i32) -> Result {
    let (address, number) = (amos.banks.start_or_address(bank)?, screen_number(screen)?);
    let packed = PackedScreen::at(&mut amos.amiga, address)?;
    screens::open(amos, number, packed.format)?;
    packed.show(&mut amos.amiga, &mut amos.screens)
}
