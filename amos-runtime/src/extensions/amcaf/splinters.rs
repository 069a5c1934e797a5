//! Splinters: pixels that break out of a picture and fly off, keeping what they pass over. Places
//! and speeds are in 16ths of a pixel.

use amos_syntax::Keyword;
use amos_system::bitmaps::Bitmap;
use amos_vm::{Result, within};

use super::operands::{self, prepared, solid_area};
use super::particles::{Limits, Pair, Particle, Swarm, sum};
use super::pixels::unlike;
use super::{Amcaf, Dice, cost};
use crate::parts::Amos;
use crate::table::keywords;

const FRACTION_BITS: u32 = 4;
const WORDS: usize = 11;
/// A bank of coordinates starts with their number, how many are used up, and the offset of the next.
const COORDS_HEADER: u32 = 8;
const COORDS_BYTES: u32 = 4;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Chooses the bank of places at which splinters start, or reserves one for so many.
    "Coords Bank" { 0x0D10 "bank" => use_coords, 0x0D24 "bank,places" => reserve_coords }
    /// Fills a `Coords Bank` with an area's pixels that are not of a colour; in order, or shuffled.
    "Coords Read" { 0x0D2E "screen,colour,x1,y1 To x2,y2,bank,shuffle" => read_coords }
    /// Reserves a bank for so many splinters at a time.
    "Splinters Bank" { 0x0D4E "bank,splinters" => reserve }
    /// Keeps splinters on the current screen, or in an area.
    "Splinters Limit" { 0x0D66 "" => limit, 0x0D7C "x1,y1 To x2,y2" => limit }
    /// Sets what each step adds to a splinter's speed, in 16ths of a pixel. At first it is 0,3.
    "Splinters Gravity" {
        0x0D8A "x,y" => |amcaf: &mut Amcaf, _: &mut Amos, x: i32, y: i32| {
            amcaf.settings.splinters.gravity = [x as i16, y as i16];
        },
    }
    /// Sets the colour that a splinter leaves where it breaks out, and how many planes are used.
    "Splinters Colour" { 0x0DB8 "colour,planes" => set_colour }
    /// Sets how many splinters may break out in one step; -1 is any number. At first it is 2.
    "Splinters Max" {
        0x0E62 "splinters" => |amcaf: &mut Amcaf, _: &mut Amos, most: i32| {
            amcaf.settings.splinters.most_at_once = most as u16;
        },
    }
    /// Sets how many steps a splinter lasts.
    "Splinters Fuel" {
        0x0F2A "steps" => |amcaf: &mut Amcaf, _: &mut Amos, steps: i32| {
            amcaf.settings.splinters.fuel = steps as i16;
        },
    }
    /// Makes every splinter ready to break out.
    "Splinters Init" { 0x0DA4 "" => prepare }
    /// Erases, moves and draws the splinters on a screen with one bitmap.
    "Splinters Single Do" { 0x0DD2 "" => animate::<false> }
    /// Erases, moves and draws the splinters on a screen with two bitmaps.
    "Splinters Double Do" { 0x0DEC "" => animate::<true> }
    /// Puts back what the splinters cover.
    "Splinters Single Del" { 0x0E06 "" => erase::<false> }
    /// Puts back what the splinters covered before their last step.
    "Splinters Double Del" { 0x0E20 "" => erase::<true> }
    /// Moves the splinters by a step, and starts new ones in the place of those that are over.
    "Splinters Move" { 0x0E3A "" => advance }
    /// Keeps what the splinters are about to cover.
    "Splinters Back" { 0x0E76 "" => keep_background }
    /// Draws the splinters.
    "Splinters Draw" { 0x0E4E "" => draw }
    /// How many splinters are flying, or have yet to be erased.
    "Splinters Active" { 0x0F40 "-> int" => count_active }
};

#[derive(Clone, Copy)]
pub(super) struct Shower {
    swarm: Option<Swarm<WORDS>>,
    coords: Option<u32>,
    limits: Limits,
    gravity: Pair,
    hole_colour: u8,
    planes: usize,
    most_at_once: u16,
    fuel: i16,
}

impl Default for Shower {
    fn default() -> Self {
        Self {
            swarm: None,
            coords: None,
            limits: Limits::default(),
            gravity: [0, 3],
            hole_colour: 0,
            planes: 1,
            most_at_once: 2,
            fuel: -1,
        }
    }
}

/// A pixel, counted row by row, and the colour that a splinter has covered there.
#[derive(Clone, Copy)]
struct Spot {
    pixel: u32,
    covered: Option<u8>,
}

/// How many bitmaps have yet to get the hole where a splinter broke out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holes {
    None = 0,
    One = 1,
    All = 0xFF,
}

struct Splinter {
    place: Pair,
    speed: Pair,
    /// `None` while it is not flying.
    colour: Option<u8>,
    now: Spot,
    before: Spot,
    holes: Holes,
    fuel: i16,
}

impl Particle<WORDS> for Splinter {
    fn decode(words: [i16; WORDS]) -> Self {
        let long = |at: usize| u32::from(words[at] as u16) << 16 | u32::from(words[at + 1] as u16);
        let [colour, now, before, holes] =
            long(8).to_be_bytes().map(|it| (it != u8::MAX).then_some(it));
        Self {
            place: [words[0], words[1]],
            now: Spot { pixel: long(2), covered: now },
            before: Spot { pixel: long(4), covered: before },
            speed: [words[6], words[7]],
            colour,
            holes: holes
                .map_or(Holes::All, |count| if count == 0 { Holes::None } else { Holes::One }),
            fuel: words[10],
        }
    }

    fn encode(&self) -> [i16; WORDS] {
        let Self { place: [x, y], speed: [across, down], now, before, .. } = *self;
        let bytes = [self.colour, now.covered, before.covered, Some(self.holes as u8)];
        let colours = u32::from_be_bytes(bytes.map(|it| it.unwrap_or(u8::MAX)));
        let [[a, b], [c, d], [e, f]] =
            [now.pixel, before.pixel, colours].map(|long| [(long >> 16) as i16, long as i16]);
        [x, y, a, b, c, d, across, down, e, f, self.fuel]
    }
}

impl Spot {
    fn place_on(self, bitmap: Bitmap) -> (i32, i32) {
        let width = bitmap.width() as u32;
        ((self.pixel % width) as i32, (self.pixel / width) as i32)
    }

    fn paint(self, amos: &mut Amos, bitmap: Bitmap, colour: Option<u8>) {
        if let Some(colour) = colour {
            let (x, y) = self.place_on(bitmap);
            bitmap.set_pixel(amos.amiga.chips.ram_mut(), x, y, colour);
            amos.amiga.spend(bitmap.depth() * cost::PIXEL_PLANE);
        }
    }
}

impl Shower {
    /// Visits each splinter, with the planes of the current screen that they use.
    fn for_each(
        &self,
        amos: &mut Amos,
        mut visit: impl FnMut(&mut Amos, Bitmap, &mut Splinter),
    ) -> Result {
        let swarm = prepared(self.swarm, "Splinters Bank")?;
        let bitmap = amos.screens.current()?.logic.first_planes(self.planes);
        swarm.for_each(amos, |amos, splinter| visit(amos, bitmap, splinter));
        Ok(())
    }

    /// Moves a splinter, and says whether it goes on.
    fn fly(&self, splinter: &mut Splinter) -> bool {
        if splinter.holes != Holes::None {
            return true;
        }
        let place = sum(splinter.place, splinter.speed);
        let goes_on = splinter.fuel != 0 && self.limits.contain(place);
        if goes_on {
            (splinter.place, splinter.fuel) = (place, splinter.fuel.wrapping_sub(1));
            splinter.speed = sum(splinter.speed, self.gravity);
        }
        goes_on
    }

    fn break_out(&self, splinter: &mut Splinter, place: Pair, dice: &mut Dice, amos: &Amos) {
        splinter.speed = [(); 2].map(|()| dice.roll(amos, 62) as i16 - 30);
        (splinter.place, splinter.fuel) = (place, self.fuel);
        (splinter.colour, splinter.holes) = (Some(0), Holes::All);
    }
}

/// Uses up the next place in a bank of coordinates.
fn next_place(amos: &mut Amos, bank: u32) -> Option<Pair> {
    let [count, used] = [0, 2].map(|at| u16::from_be_bytes(amos.amiga.peek(bank.wrapping_add(at))));
    let offset = u32::from_be_bytes(amos.amiga.peek(bank.wrapping_add(4)));
    (used < count).then(|| {
        let header =
            [&(used + 1).to_be_bytes()[..], &offset.wrapping_add(COORDS_BYTES).to_be_bytes()];
        amos.amiga.write(bank.wrapping_add(2), &header.concat());
        [0, 2].map(|at| {
            i16::from_be_bytes(amos.amiga.peek(bank.wrapping_add(offset).wrapping_add(at)))
        })
    })
}

fn use_coords(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32) -> Result {
    amcaf.settings.splinters.coords = Some(amos.banks.start_or_address(bank)?);
    Ok(())
}

fn reserve_coords(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32, places: i32) -> Result {
    let length = COORDS_HEADER as usize + COORDS_BYTES as usize * within(places, 1..0x100_0000)?;
    let start = operands::reserve(amos, bank, b"Coords  ", length)?;
    amos.amiga.write(start, &[(places as u32) << 16, COORDS_HEADER].map(u32::to_be_bytes).concat());
    amcaf.settings.splinters.coords = Some(start);
    Ok(())
}

fn read_coords(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    colour: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    bank: i32,
    shuffle: i32,
) -> Result {
    let start = amos.banks.start_or_address(bank)?;
    let mut places = unlike(amos, screen, colour, solid_area([x1, y1, x2, y2])?)?;
    places.truncate(u16::from_be_bytes(amos.amiga.peek(start)).into());
    if shuffle != 0 {
        for last in (1..places.len()).rev() {
            places.swap(last, amcaf.dice.roll(amos, last as u16) as usize);
        }
    }
    let words = places.as_flattened().iter().map(|pixels| (pixels << FRACTION_BITS) as u16);
    let bytes: Vec<u8> = words.flat_map(u16::to_be_bytes).collect();
    amos.amiga.write(start, &(places.len() as u16).to_be_bytes());
    amos.amiga.write(start.wrapping_add(COORDS_HEADER), &bytes);
    Ok(())
}

fn reserve(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32, splinters: i32) -> Result {
    amcaf.settings.splinters.swarm = Some(Swarm::reserve(amos, bank, b"Splinter", splinters)?);
    Ok(())
}

fn limit(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    x1: Option<i32>,
    y1: Option<i32>,
    x2: Option<i32>,
    y2: Option<i32>,
) -> Result {
    amcaf.settings.splinters.limits = Limits::new(amos, [x1, y1, x2, y2], FRACTION_BITS)?;
    Ok(())
}

fn set_colour(amcaf: &mut Amcaf, amos: &mut Amos, colour: i32, planes: i32) -> Result {
    let shower = &mut amcaf.settings.splinters;
    shower.planes = within(planes, 1..=amos.screens.current()?.depth())?;
    shower.hole_colour = colour as u8;
    Ok(())
}

fn prepare(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    amcaf.settings.splinters.for_each(amos, |_, _, it| {
        (it.colour, it.now.covered, it.before.covered, it.holes) = (None, None, None, Holes::All);
    })
}

fn erase<const IS_DOUBLE: bool>(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    let shower = &amcaf.settings.splinters;
    shower.for_each(amos, |amos, bitmap, it| match it.holes {
        _ if IS_DOUBLE => it.before.paint(amos, bitmap, it.before.covered),
        Holes::None => it.now.paint(amos, bitmap, it.now.covered),
        _ => {}
    })?;
    // The holes come last, or a splinter that was passing over one would fill it again.
    shower.for_each(amos, |amos, bitmap, it| {
        if it.holes != Holes::None && it.now.covered.is_some() {
            it.holes = if IS_DOUBLE && it.holes == Holes::All { Holes::One } else { Holes::None };
            it.now.paint(amos, bitmap, Some(shower.hole_colour));
        }
    })
}

fn advance(Amcaf { settings, dice, .. }: &mut Amcaf, amos: &mut Amos) -> Result {
    let shower = &settings.splinters;
    let (coords, mut allowed) = (prepared(shower.coords, "Coords Bank")?, 0..shower.most_at_once);
    shower.for_each(amos, |amos, bitmap, it| {
        it.before = it.now;
        if it.colour.is_none() || !shower.fly(it) {
            (it.colour, it.now.covered) = (None, None);
            if let Some(place) = allowed.next().and_then(|_| next_place(amos, coords)) {
                shower.break_out(it, place, dice, amos);
            }
        }
        let [x, y] = it.place.map(|sixteenths| u32::from(sixteenths as u16 >> FRACTION_BITS));
        it.now.pixel = y * bitmap.width() as u32 + x;
    })
}

fn keep_background(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    amcaf.settings.splinters.for_each(amos, |amos, bitmap, it| {
        if it.colour.is_some() {
            let (x, y) = it.now.place_on(bitmap);
            it.now.covered = bitmap.pixel(amos.amiga.chips.ram(), x, y).or(Some(0));
            it.colour = if it.holes == Holes::All { it.now.covered } else { it.colour };
        }
    })
}

fn draw(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    amcaf
        .settings
        .splinters
        .for_each(amos, |amos, bitmap, it| it.now.paint(amos, bitmap, it.colour))
}

fn animate<const IS_DOUBLE: bool>(amcaf: &mut Amcaf, amos: &mut Amos) -> Result {
    erase::<IS_DOUBLE>(amcaf, amos)?;
    advance(amcaf, amos)?;
    keep_background(amcaf, amos)?;
    draw(amcaf, amos)
}

fn count_active(amcaf: &mut Amcaf, amos: &mut Amos) -> Result<i32> {
    let mut count = 0;
    amcaf.settings.splinters.for_each(amos, |_, _, it| {
        count += i32::from(it.colour.or(it.now.covered).or(it.before.covered).is_some());
    })?;
    Ok(count)
}
