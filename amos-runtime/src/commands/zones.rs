//! Zones.

use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::cost;
use amos_system::screens::{Screen, Zone, Zones};
use amos_vm::{ErrorCode, OMITTED, Result, require_that, within};

use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Replaces the current screen's zones with room for `count` new ones, or for none.
    "Reserve Zone" { 0x1632 "" [Rearranges] => reserve, 0x1646 "count" [Rearranges] => reserve }
    /// Forgets one zone of the current screen, or all.
    "Reset Zone" { 0x164E "" [Rearranges] => reset, 0x1660 "number" [Rearranges] => reset }
    /// Makes a rectangle of the current screen a zone. Both corners belong to it.
    "Set Zone" { 0x1668 "number,x1,y1 To x2,y2" [Rearranges] => set }
    /// The lowest number of a zone at a pixel, or 0.
    "Zone" {
        0x1680 "(x,y) -> int" [Measures] => |amos: &mut Amos, x: i32, y: i32| {
            at_pixel(amos, None, x, y)
        },
        0x168E "(screen,x,y) -> int" [Measures] => at_pixel,
    }
    /// The lowest number of a zone at a hardware position, or 0.
    "Hzone" {
        0x169A "(x,y) -> int" [Measures] => |amos: &mut Amos, x: i32, y: i32| {
            at_hardware(amos, None, x, y)
        },
        0x16AA "(screen,x,y) -> int" [Measures] => at_hardware,
    }
    /// The current screen's zone under the mouse, or 0.
    "Mouse Zone" { 0x16E2 "-> int" [Points] => under_mouse }
};

fn reserve(amos: &mut Amos, count: Option<i32>) -> Result {
    amos.screens.current_mut()?.zones = Zones::new(within(count.unwrap_or(0), ..)?);
    Ok(())
}

fn reset(amos: &mut Amos, number: Option<i32>) -> Result {
    let number = within(number.unwrap_or(0), 0..)?;
    let zones = &mut amos.screens.current_mut()?.zones;
    if number == 0 && zones.count() > 0 {
        zones.clear();
    } else {
        *zones.slot(number).ok_or(ErrorCode::NO_ZONES_DEFINED)? = None;
    }
    Ok(())
}

fn set(amos: &mut Amos, number: i32, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    let zones = &mut amos.screens.current_mut()?.zones;
    require_that(zones.count() > 0, "this screen has had no Reserve Zone")?;
    within(number, 1..=zones.count())?;
    let placed = zones.slot(number).zip(Zone::new([x1, y1], [x2, y2]));
    let (slot, zone) = placed.ok_or_else(|| ErrorCode::ILLEGAL_CALL.with(Rect::CORNER_RULE))?;
    *slot = Some(zone);
    Ok(())
}

/// Screen -1 is the current one. For those below it, AMOS gives its "no value".
fn search(amos: &mut Amos, screen: Option<i32>, find: impl Fn(&Screen) -> i32) -> Result<i32> {
    let screen = match screen {
        None | Some(-1) => amos.screens.current()?,
        Some(..-1) => return Ok(OMITTED),
        Some(number) => amos.screens.screen(number as usize)?,
    };
    let found = find(screen);
    amos.amiga.spend(if found == 0 { screen.zones.count() } else { found as usize } * cost::ZONE);
    Ok(found)
}

fn at_pixel(amos: &mut Amos, screen: Option<i32>, x: i32, y: i32) -> Result<i32> {
    search(amos, screen, |screen| screen.zones.at(x, y))
}

fn at_hardware(amos: &mut Amos, screen: Option<i32>, x: i32, y: i32) -> Result<i32> {
    search(amos, screen, |screen| screen.zone_at_hardware(x, y))
}

fn under_mouse(amos: &mut Amos) -> Result<i32> {
    let [x, y] = amos.input.mouse.position();
    at_hardware(amos, None, x, y)
}
