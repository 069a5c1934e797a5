//! Clearing, copying, scrolling and scaling what is on screens.

use amos_syntax::Keyword;
use amos_system::bitmaps::{Bitmap, Rect, clear_area, copy_area, zoom};
use amos_system::screens::{SCROLL_ZONES, ScrollZone};
use amos_vm::{ErrorCode, Result, require_that, within};

use crate::parts::Amos;
use crate::sequences::autoback;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Clears the current window, or fills the screen or an area without its far edges.
    "Cls" {
        0x0BAE "" [MovesCursor] => |amos: &mut Amos| amos.screens.clear_windows(&mut amos.amiga),
        0x0BB8 "colour" [MovesCursor] => |amos: &mut Amos, colour: i32| {
            fill(amos, EVERYTHING, colour as u8)
        },
        0x0BC0 "colour,x1,y1 To x2,y2" [MovesCursor] => clear,
    }
    /// Copies a screen, or an area without its far edges. `mode` is a blitter minterm.
    "Screen Copy" {
        0x0986 "source To target" => copy_screen,
        0x099C "source To target,mode" => copy_screen,
        0x09A8 "source,x1,y1,x2,y2 To target,x,y" => copy_part,
        0x09BE "source,x1,y1,x2,y2 To target,x,y,mode" => copy_part,
    }
    /// Defines one of ten zones for `Scroll`, and how far it moves.
    "Def Scroll" { 0x0BD0 "zone,x1,y1 To x2,y2,dx,dy" => define_scroll }
    /// Moves the contents of a zone on the current screen by one step.
    "Scroll" { 0x14E0 "zone" => scroll }
    /// Copies an area to one of another size.
    "Zoom" { 0x10D6 "source,x1,y1,x2,y2 To target,x3,y3,x4,y4" => scale }
    /// Copies a screen pixel by pixel, `step` pixels apart, for all of them or for `count`.
    "Appear" {
        0x10B6 "source To target,step" => appear,
        0x10C8 "source To target,step,count" => appear,
    }
};

pub(crate) const EVERYTHING: Rect = Rect::sized(0, 0, i16::MAX as i32, i16::MAX as i32);

/// AMOS keeps coordinates in 16 bits.
fn word(value: i32) -> i32 {
    (value as i16).into()
}

pub(crate) fn area(corners: [i32; 4]) -> Rect {
    let [left, top, right, bottom] = corners.map(word);
    Rect { left, top, right, bottom }
}

fn fill(amos: &mut Amos, area: Rect, colour: u8) -> Result {
    let area = area.intersection(amos.screens.current()?.logic.bounds());
    if area.is_empty() {
        return Ok(());
    }
    autoback::draw(amos, |amiga, _, bitmap| clear_area(amiga, bitmap, area, colour))
}

fn clear(amos: &mut Amos, colour: i32, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    fill(amos, area([x1, y1, x2, y2]), colour as u8)
}

fn copy(
    amos: &mut Amos,
    source: i32,
    area: Rect,
    target: i32,
    to: (i32, i32),
    mode: Option<i32>,
) -> Result {
    let (_, target) = amos.screens.resolve(target)?;
    let (_, source) = amos.screens.resolve(source)?;
    copy_area(
        &mut amos.amiga,
        &source,
        area,
        &target,
        to,
        mode.map_or(Bitmap::COPY, |mode| mode as u8),
    );
    Ok(())
}

fn copy_screen(amos: &mut Amos, source: i32, target: i32, mode: Option<i32>) -> Result {
    copy(amos, source, EVERYTHING, target, (0, 0), mode)
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn copy_part(
    amos: &mut Amos,
    source: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    target: i32,
    x: i32,
    y: i32,
    mode: Option<i32>,
) -> Result {
    copy(amos, source, area([x1, y1, x2, y2]), target, (word(x), word(y)), mode)
}

fn zone_index(zone: i32) -> Result<usize> {
    Ok(within(zone, 1..=SCROLL_ZONES)? - 1)
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn define_scroll(
    amos: &mut Amos,
    zone: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    dx: i32,
    dy: i32,
) -> Result {
    let definition = ScrollZone { area: area([x1, y1, x2, y2]), step: (word(dx), word(dy)) };
    amos.screens.scroll_zones[zone_index(zone)?] = Some(definition);
    Ok(())
}

fn scroll(amos: &mut Amos, zone: i32) -> Result {
    let zone = amos.screens.scroll_zones[zone_index(zone)?];
    let ScrollZone { area, step } = zone.ok_or(ErrorCode::SCROLLING_ZONE_NOT_DEFINED)?;
    let to = (area.left + step.0, area.top + step.1);
    autoback::draw(amos, |amiga, _, bitmap| {
        copy_area(amiga, &bitmap, area, &bitmap, to, Bitmap::COPY)
    })
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn scale(
    amos: &mut Amos,
    source: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    target: i32,
    x3: i32,
    y3: i32,
    x4: i32,
    y4: i32,
) -> Result {
    let part = |screen, left, top, right, bottom| -> Result<_> {
        let (_, bitmap) = amos.screens.resolve(screen)?;
        let area = Rect { left, top, right, bottom };
        area.require_inside(bitmap.bounds(), ErrorCode::ILLEGAL_CALL)?;
        Ok((bitmap, area))
    };
    let (source, target) = (part(source, x1, y1, x2, y2)?, part(target, x3, y3, x4, y4)?);
    zoom(&mut amos.amiga, source, target);
    Ok(())
}

fn appear(amos: &mut Amos, source: i32, target: i32, step: i32, count: Option<i32>) -> Result {
    let count = within(count.unwrap_or(0), 0..)?;
    require_that(step != 0, "the step cannot be 0")?;
    let (_, target) = amos.screens.resolve(target)?;
    let (_, source) = amos.screens.resolve(source)?;
    amos.waits.appear.advance(&mut amos.amiga, &source, &target, step as u32, count)
}
