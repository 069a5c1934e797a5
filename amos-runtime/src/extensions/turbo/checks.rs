//! Zones that belong to no screen, and zones under bobs and sprites.

use amos_syntax::Keyword;
use amos_system::objects::SPRITES;
use amos_vm::{ErrorCode, Result, require, within};

use super::error::Error;
use super::{MOST_RESERVED, Turbo, cost};
use crate::parts::Amos;
use crate::table::keywords;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Makes room for zones that belong to no screen.
    "Reserve Check" { 0x00B6 "count" => reserve }
    /// Forgets the zones of `Reserve Check`.
    "Check Erase" {
        0x00CA "" => |turbo: &mut Turbo, _: &mut Amos| turbo.checks.reserved().map(Vec::clear),
    }
    /// Makes a rectangle a zone for `Check`. Both corners belong to it.
    "Set Check" { 0x00EE "number,x1,y1 To x2,y2" => set }
    /// Switches one zone of `Check` off.
    "Reset Check" { 0x0106 "number" => switch_off }
    /// The first of some zones that holds a point, or 0.
    "Check" { 0x00DC "(first To last,x,y) -> int" => check }
    /// `Check` of a point beside a sprite's hot spot, in the current screen's coordinates.
    "Hit Spr Check" { 0x0148 "(first To last,dx,dy,sprite) -> int" => check_sprite }
    /// `Check` of a point beside a bob's hot spot.
    "Hit Bob Check" { 0x096A "(first To last,dx,dy,bob) -> int" => check_bob }
    /// The current screen's zone at a point beside a sprite's hot spot, or 0.
    "Hit Spr Zone" { 0x0118 "(dx,dy,sprite) -> int" => zone_at_sprite }
    /// The current screen's zone at a point beside a bob's hot spot, or 0.
    "Hit Bob Zone" { 0x0130 "(dx,dy,bob) -> int" => zone_at_bob }
};

/// One that was never set is a zone number 0 at 0,0, which hides any later one there.
#[derive(Clone, Copy, Default)]
struct Zone {
    number: i32,
    from: [i16; 2],
    to: [i16; 2],
}

/// A zone that is switched off is `None`.
#[derive(Default)]
pub(super) struct Checks(Vec<Option<Zone>>);

impl Checks {
    fn reserved(&mut self) -> Result<&mut Vec<Option<Zone>>> {
        Error::NoChecks.when(self.0.is_empty())?;
        Ok(&mut self.0)
    }
}

fn reserve(turbo: &mut Turbo, _: &mut Amos, count: i32) -> Result {
    let count = within(count, ..=MOST_RESERVED)?;
    Error::ChecksReserved.when(!turbo.checks.0.is_empty())?;
    require(count > 0, ErrorCode::OUT_OF_MEMORY)?;
    turbo.checks.0 = vec![Some(Zone::default()); count];
    Ok(())
}

fn set(turbo: &mut Turbo, _: &mut Amos, number: i32, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    require([x1, y1, x2, y2].iter().all(|&n| n >= 0), ErrorCode::ILLEGAL_CALL)?;
    let index = within(number, 1..=turbo.checks.0.len())? - 1;
    let (from, to) = ([x1 as i16, y1 as i16], [x2 as i16, y2 as i16]);
    turbo.checks.0[index] = Some(Zone { number, from, to });
    Ok(())
}

fn switch_off(turbo: &mut Turbo, _: &mut Amos, number: i32) -> Result {
    let zones = turbo.checks.reserved()?;
    let index = within(number, 1..=zones.len())? - 1;
    zones[index] = None;
    Ok(())
}

fn check(turbo: &mut Turbo, amos: &mut Amos, first: i32, last: i32, x: i32, y: i32) -> Result<i32> {
    let zones = turbo.checks.reserved()?;
    let last = within(last, 1..=zones.len())?;
    let zones = &zones[within(first, 1..=last)? - 1..last];
    let point = [x as i16, y as i16];
    let found = zones.iter().flatten().find(|zone| {
        amos.amiga.spend(2 * cost::STEP);
        (0..2).all(|axis| (zone.from[axis]..=zone.to[axis]).contains(&point[axis]))
    });
    Ok(found.map_or(0, |zone| zone.number))
}

fn beside_sprite(amos: &Amos, dx: i32, dy: i32, sprite: i32) -> Result<(i32, i32)> {
    let pose = amos.sprites.pose(within(sprite, ..SPRITES)?);
    Ok((dx.wrapping_add(pose.x.into()), dy.wrapping_add(pose.y.into())))
}

fn beside_bob(amos: &Amos, dx: i32, dy: i32, bob: i32) -> Result<(i32, i32)> {
    let pose = amos.bobs.pose(within(bob, ..)?).ok_or(ErrorCode::ILLEGAL_CALL)?;
    Ok((dx.wrapping_add(pose.x.into()), dy.wrapping_add(pose.y.into())))
}

fn check_sprite(
    turbo: &mut Turbo,
    amos: &mut Amos,
    first: i32,
    last: i32,
    dx: i32,
    dy: i32,
    sprite: i32,
) -> Result<i32> {
    turbo.checks.reserved()?;
    let (x, y) = beside_sprite(amos, dx, dy, sprite)?;
    let (x, y) = amos.screens.current()?.to_screen(x, y);
    check(turbo, amos, first, last, x, y)
}

fn check_bob(
    turbo: &mut Turbo,
    amos: &mut Amos,
    first: i32,
    last: i32,
    dx: i32,
    dy: i32,
    bob: i32,
) -> Result<i32> {
    turbo.checks.reserved()?;
    let (x, y) = beside_bob(amos, dx, dy, bob)?;
    check(turbo, amos, first, last, x, y)
}

fn zone_at_sprite(_: &mut Turbo, amos: &mut Amos, dx: i32, dy: i32, sprite: i32) -> Result<i32> {
    let (x, y) = beside_sprite(amos, dx, dy, sprite)?;
    Ok(amos.screens.current()?.zone_at_hardware(x, y))
}

fn zone_at_bob(_: &mut Turbo, amos: &mut Amos, dx: i32, dy: i32, bob: i32) -> Result<i32> {
    let (x, y) = beside_bob(amos, dx, dy, bob)?;
    Ok(amos.screens.current()?.zones.at(x, y))
}
