//! Scrolls of whole words: at once, stored, or at each vertical blank.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use amiga::{Amiga, blit_micros};
use amos_syntax::Keyword;
use amos_system::bitmaps::{Bitmap, Rect};
use amos_vm::{ErrorCode, Result, require, within};
use ocs::{Blit, Channel, Channels, Source};

use super::error::Error;
use super::{Turbo, cost};
use crate::parts::Amos;
use crate::table::keywords;

const LAST_STORED: u8 = 96;

/// A keyword's function that makes a scroll, and stores it if it has a number.
macro_rules! scroll {
    ($make:ident $(, $number:ident)?) => {
        |turbo: &mut Turbo, amos: &mut Amos, screen: i32, $($number: i32,)?
         left: i32, top: i32, right: i32, bottom: i32, pixels: i32| {
            let area = Rect { left, top, right, bottom };
            $make(turbo, amos, screen, $($number,)? area, pixels)
        }
    };
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Scrolls a rectangle up to 15 pixels right or, if negative, left. Each x is rounded down to
    /// a multiple of 16.
    "Blit Left" { 0x0354 "screen,x1,y1 To x2,y2,pixels" => scroll!(sideways) }
    /// Copies a rectangle some rows up, if negative, or else down and to the screen's left edge.
    "Blit Up" { 0x0A28 "screen,x1,y1 To x2,y2,rows" => scroll!(upright) }
    /// Stores a `Blit Left` under a number from 1 to 96.
    "Blit Store Left" {
        0x02F8 "screen,number,x1,y1 To x2,y2,pixels" => scroll!(store_sideways, number),
    }
    /// Stores a copy of a rectangle some rows down or, if negative, up.
    "Blit Store Up" {
        0x0A40 "screen,number,x1,y1 To x2,y2,rows" => scroll!(store_upright, number),
    }
    /// Carries out some stored scrolls.
    "Multi Blit" { 0x031A "first To last" => run_stored }
    /// Sets the pixels, from 1 to 15, by which a stored scroll moves sideways.
    "Blit Speed" { 0x0340 "number,pixels" => set_speed }
    /// Forgets a stored scroll or, with a negative number, all.
    "Blit Erase" { 0x032E "number" => erase }
    /// Carries out some stored scrolls at each vertical blank, once `Blit Int Wait` lets it.
    "Blit Int On" { 0x04A6 "first To last" => start }
    /// Chooses other scrolls for `Blit Int On`.
    "Blit Int Change" { 0x09DC "first To last" => change }
    /// Holds the scrolls of `Blit Int On`, as at first, or lets them run with `False`.
    "Blit Int Wait" {
        0x09F4 "hold" => |turbo: &mut Turbo, _: &mut Amos, hold: i32| {
            turbo.scrolls.is_released = hold == 0;
        },
    }
    /// Ends `Blit Int On`.
    "Blit Int Off" { 0x04BA "" => |turbo: &mut Turbo, _: &mut Amos| turbo.scrolls.each_frame = None }
};

/// A copy within a bitmap. It stays with that bitmap when the screen swaps its buffers.
#[derive(Clone, Copy)]
struct Scroll {
    bitmap: Bitmap,
    /// Inside the bitmap, and of whole words.
    area: Rect,
    /// Where its top left corner goes.
    to: [i32; 2],
    /// The pixels that it also moves to the right or, if descending, to the left.
    shift: u8,
    descending: bool,
}

impl Scroll {
    /// One that moves nothing yet.
    fn new(amos: &Amos, screen: i32, area: Rect) -> Result<Self> {
        let (_, bitmap) = amos.screens.resolve(screen)?;
        let area =
            Rect { left: area.left & !15, right: area.right.min(bitmap.width()) & !15, ..area };
        let is_inside = !area.is_empty() && area.intersection(bitmap.bounds()) == area;
        require(is_inside, ErrorCode::ILLEGAL_CALL)?;
        Ok(Self { bitmap, area, to: [area.left, area.top], shift: 0, descending: false })
    }

    fn sideways(self, pixels: i32) -> Self {
        Self { shift: pixels.unsigned_abs() as u8 % 16, descending: pixels < 0, ..self }
    }

    /// Rows that would leave the bitmap are left out.
    fn upright(mut self, rows: i32) -> Self {
        let rows = rows.clamp(-self.bitmap.height(), self.bitmap.height());
        self.area = self.area.intersection(self.bitmap.bounds().moved(0, -rows));
        Self { to: [self.area.left, self.area.top + rows], descending: rows >= 0, ..self }
    }

    fn run(self, amiga: &mut Amiga, chosen: u8) {
        let Self { bitmap, area, to, shift, descending } = self;
        if area.is_empty() {
            return;
        }
        let (words, row_bytes) = (area.width() / 16, bitmap.row_bytes() as i32);
        let first = if descending { (area.height() - 1) * row_bytes + 2 * (words - 1) } else { 0 };
        let channel = |plane: u32, [x, y]: [i32; 2]| Channel {
            address: plane.wrapping_add_signed(y * row_bytes + x / 8 + first),
            modulo: (row_bytes - 2 * words) as i16,
        };
        for (_, plane) in bitmap.planes().enumerate().filter(|(index, _)| chosen >> index & 1 == 1)
        {
            let blit = Blit {
                a: Source::Memory(channel(plane, [area.left, area.top])),
                d: Some(channel(plane, to)),
                width: words as u16,
                height: area.height() as u16,
                a_shift: shift,
                // What leaves a row would otherwise enter the next.
                last_word_mask: if descending { u16::MAX >> shift } else { u16::MAX << shift },
                descending,
                ..Blit::default()
            };
            blit.run(amiga.chips.ram_mut());
            amiga.spend(blit_micros(Channels::AD, area.words(), 1));
        }
    }
}

#[derive(Default)]
pub(super) struct Scrolls {
    stored: BTreeMap<u8, Scroll>,
    each_frame: Option<RangeInclusive<u8>>,
    pub(super) is_released: bool,
}

impl Scrolls {
    pub(super) fn vertical_blank(&self, amos: &mut Amos) {
        if let Some(numbers) = self.each_frame.clone() {
            self.stored.range(numbers).for_each(|(_, &scroll)| run(amos, scroll));
        }
    }

    fn vacant(&self, number: i32) -> Result<u8> {
        let number = within(number, 1..=LAST_STORED)?;
        Error::ScrollStored.when(self.stored.contains_key(&number))?;
        Ok(number)
    }
}

/// It is the current screen's `Set Planes` that counts, whichever screen scrolls.
fn run(amos: &mut Amos, scroll: Scroll) {
    let planes = amos.screens.current().map_or(u8::MAX, |screen| screen.graphics.planes);
    scroll.run(&mut amos.amiga, planes);
}

fn sideways(_: &mut Turbo, amos: &mut Amos, screen: i32, area: Rect, pixels: i32) -> Result {
    amos.amiga.spend(cost::SCROLL);
    run(amos, Scroll::new(amos, screen, area)?.sideways(pixels));
    Ok(())
}

fn upright(_: &mut Turbo, amos: &mut Amos, screen: i32, area: Rect, rows: i32) -> Result {
    let mut scroll = Scroll::new(amos, screen, area)?.upright(rows);
    // The original forgets x on the way down.
    if scroll.descending {
        scroll.to[0] = 0;
    }
    amos.amiga.spend(cost::SCROLL);
    run(amos, scroll);
    Ok(())
}

fn store_sideways(
    turbo: &mut Turbo,
    amos: &mut Amos,
    screen: i32,
    number: i32,
    area: Rect,
    pixels: i32,
) -> Result {
    let number = turbo.scrolls.vacant(number)?;
    let scroll = Scroll::new(amos, screen, area)?.sideways(pixels);
    require(scroll.shift != 0, ErrorCode::ILLEGAL_CALL)?;
    turbo.scrolls.stored.insert(number, scroll);
    Ok(())
}

/// A stored one moves no further than to the bitmap's edge.
fn store_upright(
    turbo: &mut Turbo,
    amos: &mut Amos,
    screen: i32,
    number: i32,
    area: Rect,
    rows: i32,
) -> Result {
    let number = turbo.scrolls.vacant(number)?;
    let scroll = Scroll::new(amos, screen, area)?;
    require(rows != 0, ErrorCode::ILLEGAL_CALL)?;
    let rows = rows.clamp(-area.top, scroll.bitmap.height() - area.bottom);
    turbo.scrolls.stored.insert(number, scroll.upright(rows));
    Ok(())
}

fn numbers(first: i32, last: i32) -> Result<RangeInclusive<u8>> {
    let last = within(last, 1..=LAST_STORED)?;
    Ok(within(first, 1..=last)?..=last)
}

fn run_stored(turbo: &mut Turbo, amos: &mut Amos, first: i32, last: i32) -> Result {
    for number in numbers(first, last)? {
        run(amos, *turbo.scrolls.stored.get(&number).ok_or(Error::NoScroll)?);
    }
    Ok(())
}

fn set_speed(turbo: &mut Turbo, _: &mut Amos, number: i32, pixels: i32) -> Result {
    let shift = within(pixels & 15, 1..)?;
    let scroll = u8::try_from(number).ok().and_then(|number| turbo.scrolls.stored.get_mut(&number));
    scroll.ok_or(Error::NoScroll)?.shift = shift;
    Ok(())
}

fn erase(turbo: &mut Turbo, _: &mut Amos, number: i32) -> Result {
    if number < 0 {
        turbo.scrolls.stored.clear();
    } else {
        turbo.scrolls.stored.remove(&within(number, 1..=LAST_STORED)?);
    }
    Ok(())
}

fn start(turbo: &mut Turbo, _: &mut Amos, first: i32, last: i32) -> Result {
    let numbers = numbers(first, last)?;
    Error::ScrollsRunning.when(turbo.scrolls.each_frame.is_some())?;
    turbo.scrolls.each_frame = Some(numbers);
    Ok(())
}

fn change(turbo: &mut Turbo, _: &mut Amos, first: i32, last: i32) -> Result {
    let numbers = numbers(first, last)?;
    *turbo.scrolls.each_frame.as_mut().ok_or(Error::ScrollsNotRunning)? = numbers;
    Ok(())
}
