//! Bobs.

use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::objects::{BOBS_IN_AMOS, Blend, Erasure, Pose};
use amos_vm::{ErrorCode, Result, Stop, require_that, within};

use crate::parts::Amos;
use crate::sequences::objects;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Moves a bob, or makes it on the current screen. What is left out stays as it was.
    "Bob" { 0x1B9E "number,x,y,image" => bob }
    /// Makes a bob that leaves its background (0), colour `back`-1 or a trail (negative) behind.
    "Set Bob" { 0x1B8A "number,back,planes,minterm" => set_bob }
    /// Takes one bob away at the next update, or all.
    "Bob Off" { 0x1AA8 "" => switch_off, 0x1AB6 "number" => switch_off }
    /// Clips the current screen's bobs, or one of them. The x edges are rounded down to 16.
    "Limit Bob" {
        0x1B5C "" => |amos: &mut Amos| limit(amos, -1, 0, 0, 0, 0),
        0x1B6C "x1,y1 To x2,y2"
            => |amos: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32| {
                limit(amos, -1, x1, y1, x2, y2)
            },
        0x1B7A "number,x1,y1 To x2,y2" => limit,
    }
    /// Leaves a copy of a bob on the screen where it now is.
    "Put Bob" { 0x1CF0 "number" => put }
    /// A bob's x on its screen.
    "X Bob" { 0x20BA "(number) -> int" => |amos: &mut Amos, n: i32| read(amos, n, |at| at.x) }
    /// A bob's y on its screen.
    "Y Bob" { 0x20C6 "(number) -> int" => |amos: &mut Amos, n: i32| read(amos, n, |at| at.y) }
    /// The image that a bob shows.
    "I Bob" { 0x23E0 "(number) -> int" => |amos: &mut Amos, n: i32| read(amos, n, |at| at.image) }
    /// Puts the lower bobs of the current screen in front.
    "Priority On" { 0x1DAE "" => |amos: &mut Amos| sort(amos, true) }
    /// Puts the bobs with higher numbers in front.
    "Priority Off" { 0x1DC0 "" => |amos: &mut Amos| sort(amos, false) }
    /// Draws the bobs in the opposite order.
    "Priority Reverse On" { 0x23FC "" => |amos: &mut Amos| reverse(amos, true) }
    /// Draws the bobs in the usual order.
    "Priority Reverse Off" { 0x2416 "" => |amos: &mut Amos| reverse(amos, false) }
    /// Redraws the bobs now, and swaps the screens that are double buffered.
    "Bob Update" { 0x1AE6 "" => objects::update_bobs }
    /// Redraws the bobs in each frame in which one has changed.
    "Bob Update On" { 0x1AD2 "" => |amos: &mut Amos| amos.updates.bobs = true }
    /// Leaves the redrawing of bobs to the program.
    "Bob Update Off" { 0x1ABE "" => |amos: &mut Amos| amos.updates.bobs = false }
    /// Takes all bobs off the logical screens.
    "Bob Clear" { 0x1AF6 "" => |amos: &mut Amos| amos.bobs.clear(&mut amos.amiga, &amos.screens) }
    /// Draws all bobs on the logical screens.
    "Bob Draw" { 0x1B06 "" => objects::draw_bobs }
    /// `Bob Update` and `Sprite Update` together.
    "Update" { 0x20AE "" => update }
    /// `Bob Update On` and `Sprite Update On` together.
    "Update On" { 0x208A "" => |amos: &mut Amos| automate(amos, true) }
    /// `Bob Update Off` and `Sprite Update Off` together.
    "Update Off" { 0x207A "" => |amos: &mut Amos| automate(amos, false) }
    /// Leaves at least this many frames between automatic updates.
    "Update Every" { 0x209A "frames" => update_every }
};

fn bob(amos: &mut Amos, number: i32, x: Option<i32>, y: Option<i32>, image: Option<i32>) -> Result {
    let (screen, number) = (amos.screens.current()?, new_number(amos, number)?);
    amos.bobs.create(number, screen, Erasure::Restore, Blend::NORMAL);
    if let Some(pose) = amos.bobs.change(number) {
        pose.set(x, y, image);
    }
    Ok(())
}

fn new_number(amos: &Amos, number: i32) -> Result<u8> {
    within(number, ..=if amos.program.language.is_strict { BOBS_IN_AMOS - 1 } else { u8::MAX })
}

/// As in AMOS, this has no effect on a bob that exists.
fn set_bob(amos: &mut Amos, number: i32, back: i32, planes: Option<i32>, minterm: i32) -> Result {
    let erasure = match back as i16 {
        ..0 => Erasure::Never,
        0 => Erasure::Restore,
        back => Erasure::Fill((back - 1) as u8),
    };
    let blend = Blend::new(planes, Some(minterm).filter(|&minterm| minterm as u8 != 0));
    let screen = amos.screens.current()?;
    amos.bobs.create(new_number(amos, number)?, screen, erasure, blend);
    Ok(())
}

fn switch_off(amos: &mut Amos, number: Option<i32>) {
    amos.bobs.switch_off(number);
}

/// A negative number means all, and a far edge of 0 the edge of the screen.
fn limit(amos: &mut Amos, number: i32, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    let screen = amos.screens.current()?;
    let far_edge = |edge: i32, most| {
        if edge as u16 == 0 { most } else { i32::from(edge as u16) }
    };
    let limits = Rect {
        left: i32::from(x1 as u16) & !15,
        top: (y1 as i16).into(),
        right: far_edge(x2, screen.width()) & !15,
        bottom: far_edge(y2, screen.height()),
    };
    let fits = limits.right <= screen.width() && limits.bottom <= screen.height();
    let rule = "the limits must hold something, and lie inside the screen";
    require_that(amos.bobs.is_empty() || fits && !limits.is_empty(), rule)?;
    amos.bobs.limit((number >= 0).then_some(number), screen.number, limits);
    Ok(())
}

fn put(amos: &mut Amos, number: i32) -> Result {
    amos.bobs.put(within(number, ..)?).ok_or_else(|| absent(number))
}

fn absent(number: i32) -> Stop {
    ErrorCode::ILLEGAL_CALL.with(format_args!("there is no bob {number}"))
}

fn read(amos: &Amos, number: i32, field: fn(Pose) -> i16) -> Result<i32> {
    let pose = amos.bobs.pose(within(number, ..)?).ok_or_else(|| absent(number))?;
    Ok(field(pose).into())
}

fn sort(amos: &mut Amos, on: bool) -> Result {
    amos.screens.current_number().map(|screen| amos.bobs.sorted_screen = on.then_some(screen))
}

fn reverse(amos: &mut Amos, on: bool) -> Result {
    amos.screens.current_number().map(|_| amos.bobs.is_reversed = on)
}

fn update(amos: &mut Amos) {
    objects::update_bobs(amos);
    objects::update_sprites(amos);
}

fn automate(amos: &mut Amos, on: bool) {
    (amos.updates.bobs, amos.updates.sprites) = (on, on);
}

fn update_every(amos: &mut Amos, frames: i32) -> Result {
    within(frames, ..).map(|frames| amos.updates.every = frames)
}
