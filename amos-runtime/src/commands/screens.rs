//! Opening, placing and choosing screens.

use amos_syntax::{Action, Keyword, Syntax};
use amos_system::bitmaps::Bitmap;
use amos_system::screens::{Autoback, Buffer, Format, LAST_LINE, Mode, Screen, screen_number};
use amos_vm::{ErrorCode, OMITTED, Result, require_that, within};

use crate::parts::Amos;
use crate::sequences::screens;
use crate::table::{call, keywords};
use crate::world::World;

/// The number of colours that stands for HAM.
const HAM_COLOURS: i32 = 4096;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Opens a screen in front of the others and makes it the current one.
    "Screen Open" { 0x09EA "screen,width,height,colours,mode" [Rearranges] => open }
    /// Closes a screen.
    "Screen Close" {
        0x0A04 "screen" [Rearranges] => |amos: &mut Amos, n: i32| {
            screens::close(amos, screen_number(n)?)
        },
    }
    /// Shows the current screen a second time, under another number.
    "Screen Clone" {
        0x09D6 "screen" => |amos: &mut Amos, n: i32| amos.screens.open_clone(screen_number(n)?),
    }
    /// Chooses the screen that keywords act on, or gives its number (-1 if there is none).
    "Screen" {
        0x0C6E "screen" [Rearranges] => |amos: &mut Amos, n: i32| {
            amos.screens.select(screen_number(n)?)
        },
        0x0C7C "-> int" => |amos: &mut Amos| amos.screens.current_number().map_or(-1, |n| n as i32),
    }
    /// Puts the display back as a program finds it.
    "Default" { 0x0CEE ""; call!(world [Rearranges] World::reset) }
    /// The mode for 320 pixels across the display.
    "Lowres" { 0x0C90 "-> int" => |_: &mut Amos| 0 }
    /// The mode for 640 pixels across the display.
    "Hires" { 0x0C84 "-> int" => |_: &mut Amos| i32::from(Mode::HIRES) }
    /// Added to a mode, doubles the lines by interlacing.
    "Laced" { 0x2520 "-> int" => |_: &mut Amos| i32::from(Mode::LACED) }
    /// The mode of the current screen.
    "Screen Mode" { 0x2B58 "-> int" => mode }
    /// The number of colours of the current screen.
    "Screen Colour" { 0x0A5E "-> int" => colours }
    /// The width of a screen in pixels.
    "Screen Width" { 0x0B58 "-> int" => width, 0x0B6C "(screen) -> int" => width }
    /// The height of a screen in pixels.
    "Screen Height" { 0x0B74 "-> int" => height, 0x0B88 "(screen) -> int" => height }
    /// The address of a record that describes the current screen.
    "Screen Base" {
        0x0B46 "-> int" => |amos: &mut Amos| {
            amos.screens.record(&mut amos.amiga).map(|at| at as i32)
        },
    }
    /// The last line of the display.
    "Display Height" { 0x2502 "-> int" => |_: &mut Amos| LAST_LINE }
    /// Whether the display is NTSC. It is always PAL.
    "Ntsc" { 0x2516 "-> int" => |_: &mut Amos| false }
    /// Sets a screen's position and visible size, in hardware coordinates.
    "Screen Display" { 0x0A18 "screen,x,y,width,height" [Rearranges] => place }
    /// Sets the pixel that shows at a screen's top left.
    "Screen Offset" { 0x0A36 "screen,x,y" [Rearranges] => offset }
    /// After `Channel n To`, lets AMAL set a screen's visible size.
    "Screen Size" { 0x0A4E ""; Action::Syntax(Syntax::Word) }
    /// Moves a screen in front of the others.
    "Screen To Front" {
        0x0A72 "" [Rearranges] => to_front,
        0x0A88 "screen" [Rearranges] => to_front,
    }
    /// Moves a screen behind the others.
    "Screen To Back" { 0x0A90 "" [Rearranges] => to_back, 0x0AA6 "screen" [Rearranges] => to_back }
    /// Takes a screen off the display without closing it.
    "Screen Hide" {
        0x0AAE "" [Rearranges] => set_hidden::<true>,
        0x0AC0 "screen" [Rearranges] => set_hidden::<true>,
    }
    /// Puts a hidden screen back on the display.
    "Screen Show" {
        0x0AC8 "" [Rearranges] => set_hidden::<false>,
        0x0ADA "screen" [Rearranges] => set_hidden::<false>,
    }
    /// Shows the changes made to screens and rainbows, from the next frame.
    "View" { 0x0B16 "" => |amos: &mut Amos| amos.screens.rebuild_copper_list(&mut amos.amiga) }
    /// Makes changes to screens wait for `View`.
    "Auto View Off" { 0x0B20 "" => |amos: &mut Amos| amos.screens.auto_view = false }
    /// Lets changes to screens show by themselves.
    "Auto View On" { 0x0B34 "" => |amos: &mut Amos| amos.screens.auto_view = true }
    /// Shows the second screen through colour 0 of the first.
    "Dual Playfield" { 0x0C9C "first,second" => dual_playfield }
    /// Sets the order of the two screens of a dual playfield.
    "Dual Priority" { 0x0CB4 "front,back" => dual_priority }
    /// Gives the current screen a hidden bitmap to draw on.
    "Double Buffer" { 0x012C "" => screens::double_buffer }
    /// Swaps the shown and hidden bitmaps of one screen, or of all.
    "Screen Swap" { 0x0AE2 "" => swap, 0x0AF4 "screen" => swap }
    /// Sets where drawing goes: 0 the hidden bitmap, 1 both, 2 both and behind the bobs.
    "Autoback" { 0x0E2C "mode" => autoback }
    /// Stands for a screen's hidden bitmap where a screen number is expected.
    "Logic" { 0x01C8 "-> int" => logic, 0x01D4 "(screen) -> int" => logic }
    /// Stands for a screen's shown bitmap where a screen number is expected.
    "Physic" { 0x0E16 "-> int" => physic, 0x0E24 "(screen) -> int" => physic }
    /// The address of a plane of the current screen's hidden bitmap.
    "Logbase" {
        0x01BA "(plane) -> int" => |amos: &mut Amos, n: i32| {
            plane(amos.screens.current()?.logic, n)
        },
    }
    /// The address of a plane of the current screen's shown bitmap.
    "Phybase" {
        0x0E08 "(plane) -> int" => |amos: &mut Amos, n: i32| {
            plane(amos.screens.current()?.physic, n)
        },
    }
    /// Converts an x on a screen to hardware coordinates.
    "X Hard" {
        0x0BEE "(x) -> int" => |amos: &mut Amos, x: i32| x_hard(amos, CURRENT, x),
        0x0BFC "(screen,x) -> int" => x_hard,
    }
    /// Converts a y on a screen to hardware coordinates.
    "Y Hard" {
        0x0C06 "(y) -> int" => |amos: &mut Amos, y: i32| y_hard(amos, CURRENT, y),
        0x0C14 "(screen,y) -> int" => y_hard,
    }
    /// Converts a hardware x to a screen's coordinates.
    "X Screen" {
        0x0C1E "(x) -> int" [Measures] => |amos: &mut Amos, x: i32| x_screen(amos, CURRENT, x),
        0x0C2E "(screen,x) -> int" [Measures] => x_screen,
    }
    /// Converts a hardware y to a screen's coordinates.
    "Y Screen" {
        0x0C38 "(y) -> int" [Measures] => |amos: &mut Amos, y: i32| y_screen(amos, CURRENT, y),
        0x0C48 "(screen,y) -> int" [Measures] => y_screen,
    }
    /// The screen at a hardware position, looking from the front or from `first`; negative if none.
    "Scin" {
        0x16B6 "(x,y) -> int" [Measures] => |amos: &mut Amos, x: i32, y: i32| {
            screen_at(amos, -1, x, y)
        },
        0x16C4 "(first,x,y) -> int" [Measures] => screen_at,
    }
};

/// Stands for the current screen in the functions that convert coordinates.
const CURRENT: i32 = -1;

fn open(amos: &mut Amos, screen: i32, width: i32, height: i32, colours: i32, mode: i32) -> Result {
    let mode = Mode { ham: colours == HAM_COLOURS, ..Mode::from_bits(mode as u16) };
    let depth = if mode.ham {
        Bitmap::MAX_DEPTH
    } else {
        let depth = (1..=Bitmap::MAX_DEPTH).find(|depth| 1 << depth == colours);
        depth.ok_or_else(|| {
            ErrorCode::ILLEGAL_NUMBER_OF_COLOURS
                .with(format_args!("a screen has 2, 4, 8, 16, 32, 64 or 4096, not {colours}"))
        })?
    };
    let screen = screen_number(screen)?;
    require_that(!mode.hires || depth <= Format::DEEPEST_HIRES, "Hires has at most 16 colours")?;
    screens::open(amos, screen, Format { width, height, depth, mode })?;
    amos.screens.flash_cursor_colour(&amos.amiga)
}

fn mode(amos: &mut Amos) -> Result<i32> {
    Ok(Mode { ham: false, ..amos.screens.current()?.mode }.bits().into())
}

fn colours(amos: &mut Amos) -> Result<i32> {
    let screen = amos.screens.current()?;
    Ok(if screen.mode.ham { HAM_COLOURS } else { screen.colours() })
}

fn width(amos: &mut Amos, screen: Option<i32>) -> Result<i32> {
    Ok(amos.screens.named_or_current(screen)?.width())
}

fn height(amos: &mut Amos, screen: Option<i32>) -> Result<i32> {
    Ok(amos.screens.named_or_current(screen)?.height())
}

fn set_if_given(field: &mut i16, value: Option<i32>) {
    *field = value.map_or(*field, |value| value as i16);
}

fn place(
    amos: &mut Amos,
    screen: i32,
    x: Option<i32>,
    y: Option<i32>,
    width: Option<i32>,
    height: Option<i32>,
) -> Result {
    let placement = amos.screens.place(screen_number(screen)?)?;
    set_if_given(&mut placement.x, x);
    set_if_given(&mut placement.y, y);
    set_if_given(&mut placement.width, width);
    set_if_given(&mut placement.height, height);
    Ok(())
}

fn offset(amos: &mut Amos, screen: i32, x: Option<i32>, y: Option<i32>) -> Result {
    let placement = amos.screens.place(screen_number(screen)?)?;
    set_if_given(&mut placement.offset_x, x);
    set_if_given(&mut placement.offset_y, y);
    Ok(())
}

fn to_front(amos: &mut Amos, screen: Option<i32>) -> Result {
    amos.screens.bring_to_front(amos.screens.named_or_current(screen)?.number)
}

fn to_back(amos: &mut Amos, screen: Option<i32>) -> Result {
    amos.screens.send_to_back(amos.screens.named_or_current(screen)?.number)
}

fn set_hidden<const HIDDEN: bool>(amos: &mut Amos, screen: Option<i32>) -> Result {
    amos.screens.set_hidden(amos.screens.named_or_current(screen)?.number, HIDDEN)
}

fn dual_playfield(amos: &mut Amos, first: i32, second: i32) -> Result {
    amos.screens.pair(screen_number(first)?, screen_number(second)?)
}

fn dual_priority(amos: &mut Amos, front: i32, back: i32) -> Result {
    amos.screens.set_dual_priority(screen_number(front)?, screen_number(back)?)
}

fn swap(amos: &mut Amos, screen: Option<i32>) -> Result {
    match screen {
        Some(screen) => amos.screens.swap_buffers(screen_number(screen)?),
        None => amos.screens.current_number().map(|_| amos.screens.swap_all_buffers()),
    }
}

fn autoback(amos: &mut Amos, mode: i32) -> Result {
    const MODES: [Autoback; 3] = [Autoback::Off, Autoback::Both, Autoback::Full];
    let mode = MODES[within::<usize>(mode, ..MODES.len())?];
    amos.screens.current_mut()?.autoback = mode;
    Ok(())
}

fn logic(_: &mut Amos, screen: Option<i32>) -> i32 {
    Buffer::Logic.code(screen.unwrap_or(CURRENT))
}

fn physic(_: &mut Amos, screen: Option<i32>) -> i32 {
    Buffer::Physic.code(screen.unwrap_or(CURRENT))
}

fn plane(bitmap: Bitmap, plane: i32) -> Result<i32> {
    Ok(bitmap.plane(within(plane, ..bitmap.depth())?) as i32)
}

/// What `Scin` gives outside all screens passes through, so that the two can be nested.
fn convert(amos: &Amos, screen: i32, convert: impl Fn(&Screen) -> i32) -> Result<i32> {
    match screen {
        ..CURRENT => Ok(OMITTED),
        CURRENT => amos.screens.current().map(convert),
        _ => amos.screens.screen(screen as usize).map(convert),
    }
}

fn x_hard(amos: &mut Amos, screen: i32, x: i32) -> Result<i32> {
    convert(amos, screen, |screen| screen.to_hardware(x, 0).0)
}

fn y_hard(amos: &mut Amos, screen: i32, y: i32) -> Result<i32> {
    convert(amos, screen, |screen| screen.to_hardware(0, y).1)
}

fn x_screen(amos: &mut Amos, screen: i32, x: i32) -> Result<i32> {
    convert(amos, screen, |screen| screen.to_screen(x, 0).0)
}

fn y_screen(amos: &mut Amos, screen: i32, y: i32) -> Result<i32> {
    convert(amos, screen, |screen| screen.to_screen(0, y).1)
}

fn screen_at(amos: &mut Amos, first: i32, x: i32, y: i32) -> Result<i32> {
    amos.screens.current()?;
    let first = usize::try_from(first).ok().map(|first| amos.screens.screen(first)).transpose()?;
    let found = amos.screens.screen_at(x, y, first.map(|first| first.number));
    Ok(found.map_or(OMITTED, |screen| screen.number as i32))
}
