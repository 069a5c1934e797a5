//! The beam, the copper and rainbows.

use amos_syntax::Keyword;
use amos_system::screens::{RAINBOWS, Rainbow, approach};
use amos_vm::{ErrorCode, Result, require, within};
use ocs::Beam;

use super::cost;
use crate::commands::NO_EFFECT;
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Where the beam is across the display, in hardware coordinates.
    "X Raster" { 0x032A "-> int" => |amos: &mut Amos| 2 * i32::from(amos.amiga.clock.beam().clock) }
    /// The line that the beam is on.
    "Y Raster" { 0x0338 "-> int" => |amos: &mut Amos| i32::from(amos.amiga.clock.beam().line) }
    /// Waits until the beam has reached a line, or a place on it, unless it has in this frame.
    "Raster Wait" {
        0x0346 "y" => |amos: &mut Amos, y: i32| wait_for_beam(amos, 0, y),
        0x0358 "x,y" => wait_for_beam,
    }
    /// Switches later chipsets to 60 frames a second. No effect here, as on OCS.
    "Set Ntsc" { 0x036C ""; NO_EFFECT }
    /// Switches later chipsets to 50 frames a second. No effect here, as on OCS.
    "Set Pal" { 0x037A ""; NO_EFFECT }
    /// Sets the six bits of BPLCON2 that put sprites before or behind the current screen.
    "Set Sprite Priority" { 0x07B4 "bits" => set_priority }
    /// The address at which `Cop Move` and its kin write next.
    "Cop Pos" { 0x11E0 "-> int" => |amos: &mut Amos| amos.screens.copper_position() as i32 }
    /// Makes a rainbow change any colour. -63 stands for the register that scrolls the playfields.
    "Set Rain Colour" { 0x1330 "rainbow,index" => set_rainbow_colour }
    /// Takes each entry of a rainbow one step towards a colour, or towards another rainbow.
    "Rain Fade" { 0x1348 "rainbow,rgb" => fade_to_colour, 0x135C "rainbow To other" => fade_to_rainbow }
};

fn wait_for_beam(amos: &mut Amos, x: i32, y: i32) {
    // AMCAF never returns on line 0.
    let (line, clock) =
        ((y as i16).max(1) as u16, (x / 2).clamp(0, Beam::LAST.clock.into()) as u16);
    if line <= Beam::LAST.line {
        amos.amiga.clock.wait_for(Beam::new(line, clock));
    } else {
        amos.waits.sleep(1);
    }
}

fn set_priority(amos: &mut Amos, bits: i32) -> Result {
    amos.screens.current_mut()?.priorities = bits as u16 & 0x3F;
    Ok(())
}

fn slot(amos: &mut Amos, number: i32) -> Result<Option<&mut Rainbow>> {
    Ok(amos.screens.rainbows[within(number, ..RAINBOWS)?].as_mut())
}

fn set_rainbow_colour(amos: &mut Amos, number: i32, index: i32) -> Result {
    if let Some(rainbow) = slot(amos, number)? {
        rainbow.colour = (index as u8).into();
    }
    Ok(())
}

fn fade(amos: &mut Amos, number: i32, goal: impl Fn(usize) -> Option<u16>) -> Result {
    let rainbow = slot(amos, number)?.ok_or(ErrorCode::ILLEGAL_CALL)?;
    let mut index = 0;
    while let Some((rgb, goal)) = rainbow.entry(index).zip(goal(index)) {
        rainbow.set_entry(index, approach(rgb, goal));
        index += 1;
    }
    amos.amiga.spend(index * cost::COLOUR);
    Ok(())
}

fn fade_to_colour(amos: &mut Amos, number: i32, rgb: i32) -> Result {
    fade(amos, number, |_| Some(rgb as u16))
}

fn fade_to_rainbow(amos: &mut Amos, number: i32, other: i32) -> Result {
    require(number != other, ErrorCode::ILLEGAL_CALL)?;
    let goal = slot(amos, other)?.ok_or(ErrorCode::ILLEGAL_CALL)?.clone();
    fade(amos, number, |index| goal.entry(index))
}
