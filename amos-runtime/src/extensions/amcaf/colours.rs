//! Colour values and palettes.

use amos_syntax::Keyword;
use amos_system::palette::{COLOURS, Colours};
use amos_vm::{Result, within};
use ocs::Rgb12;

use super::waves::rounded_shift;
use super::{Amcaf, cost};
use crate::parts::Amos;
use crate::table::keywords;

/// How much a difference in one component counts against a colour.
const PENALTIES: [i32; 16] = [0, 1, 3, 5, 8, 12, 16, 20, 30, 40, 50, 60, 70, 80, 90, 100];

pub(super) type Palettes = [Colours; 8];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// The `$RGB` value of three components from 0 to 15.
    "Glue Colour" {
        0x0A0E "(red,green,blue) -> int" [Computes] =>
            |_: &mut Amos, red: i32, green: i32, blue: i32| glue([red, green, blue]),
    }
    /// The average of two colours; or a colour plus another, or less one that is negative, in limits.
    "Mix Colour" {
        0x0EE8 "(rgb,other) -> int" [Computes] => average,
        0x0EFC "(rgb,change,lowest To highest) -> int" [Computes] => add,
    }
    /// A 24-bit colour cut to 12 bits.
    "Rrggbb To Rgb" {
        0x042E "(rrggbb) -> int" [Computes] => |_: &mut Amos, n: i32| glue([n >> 20, n >> 12, n >> 4]),
    }
    /// A 12-bit colour as 24 bits, with the low nibbles 0.
    "Rgb To Rrggbb" {
        0x0442 "(rgb) -> int" [Computes] => |_: &mut Amos, rgb: i32| {
            components(rgb).into_iter().fold(0, |wide, level| wide << 8 | level << 4)
        },
    }
    /// The current screen's nearest pen to a colour, among all or among some.
    "Best Pen" { 0x1504 "(rgb) -> int" => best_pen, 0x1514 "(rgb,first To last) -> int" => best_pen }
    /// Sets a run of the current screen's colours to an even blend between two.
    "Pal Spread" { 0x1722 "first,rgb To last,other" => spread }
};

pub(super) static NOTATION_AND_PALETTES: &[Keyword] = keywords! {
    with_state;

    /// Despite its name, makes `Red Val` and its kin take `$RGB`, as they do at first.
    "Amcaf Aga Notation On" { 0x003C "" => set_notation::<false> }
    /// Despite its name, makes `Red Val` and its kin take `$RRGGBB`.
    "Amcaf Aga Notation Off" { 0x0058 "" => set_notation::<true> }
    /// The red of a colour.
    "Red Val" { 0x03B2 "(rgb) -> int" => component::<2> }
    /// The green of a colour.
    "Green Val" { 0x03C0 "(rgb) -> int" => component::<1> }
    /// The blue of a colour.
    "Blue Val" { 0x03D0 "(rgb) -> int" => component::<0> }
    /// Keeps a screen's colours in one of the stores 0 to 7.
    "Pal Get Screen" { 0x1486 "store,screen" => keep_palette }
    /// Gives a screen the colours of a store.
    "Pal Set Screen" { 0x149E "store,screen" => restore_palette }
    /// One colour of a store.
    "Pal Get" {
        0x14B6 "(store,index) -> int" => |amcaf: &mut Amcaf, _: &mut Amos, store: i32, index: i32| {
            stored(amcaf, store, index).map(|rgb| i32::from(*rgb))
        },
    }
    /// Sets one colour of a store.
    "Pal Set" { 0x14C6 "store,index,rgb" => set_stored }
};

pub(super) fn components(rgb: i32) -> [i32; 3] {
    [8, 4, 0].map(|shift| rgb >> shift & 0xF)
}

fn glue(components: [i32; 3]) -> i32 {
    components.into_iter().fold(0, |rgb, level| rgb << 4 | level & 0xF)
}

fn combine<const N: usize>(colours: [i32; N], level: impl Fn([i32; N]) -> i32) -> i32 {
    glue([0, 1, 2].map(|component| level(colours.map(|rgb| components(rgb)[component]))))
}

/// The colour that a pen shows, where those from 32 are at half brightness.
pub(super) fn pen_colour(palette: &Colours, pen: usize) -> i32 {
    let rgb = Rgb12::new(palette[pen % COLOURS]);
    if pen < COLOURS { rgb } else { rgb.half_brite() }.value().into()
}

/// Of pens and their colours: the first that is `wanted`, or else the last of the nearest.
pub(super) fn nearest(wanted: i32, pens: impl Iterator<Item = (i32, i32)>) -> i32 {
    let mut best = (i32::MAX, 0);
    for (pen, rgb) in pens {
        let pairs = components(rgb).into_iter().zip(components(wanted));
        match pairs.map(|(a, b)| PENALTIES[a.abs_diff(b) as usize]).sum() {
            0 => return pen,
            penalty if penalty <= best.0 => best = (penalty, pen),
            _ => {}
        }
    }
    best.1
}

fn average(_: &mut Amos, rgb: i32, other: i32) -> i32 {
    combine([rgb, other], |[a, b]| (a + b) / 2)
}

fn add(_: &mut Amos, rgb: i32, change: i32, lowest: i32, highest: i32) -> i32 {
    match change {
        0.. => combine([rgb, change, highest], |[level, more, limit]| (level + more).min(limit)),
        _ => combine([rgb, change.wrapping_neg(), lowest], |[level, less, limit]| {
            (level - less).max(limit)
        }),
    }
}

fn best_pen(amos: &mut Amos, rgb: i32, first: Option<i32>, last: Option<i32>) -> Result<i32> {
    let screen = amos.screens.current()?;
    let last = within(last.unwrap_or(screen.colours() - 1), ..2 * COLOURS)?;
    let pens = within(first.unwrap_or(0), ..=last)?..last + 1;
    amos.amiga.spend(pens.len() * cost::COLOUR);
    Ok(nearest(rgb, pens.map(|pen| (pen as i32, pen_colour(screen.palette(), pen)))))
}

fn spread(amos: &mut Amos, first: i32, rgb: i32, last: i32, other: i32) -> Result {
    let screen = amos.screens.current_number()?;
    let (first, last) = (within(first, 0..COLOURS as i32)?, within(last, 0..COLOURS as i32)?);
    let steps = (last - first).abs().max(1);
    for index in first.min(last)..=first.max(last) {
        let share = |level: i32, weight: i32| rounded_shift(2 * level * weight / steps, 1);
        let from_last = (index - last).abs();
        let blend = combine([rgb, other], |[a, b]| {
            (share(a, from_last) + share(b, steps - from_last)).min(15)
        });
        amos.screens.set_colour(&mut amos.amiga, screen, index as usize, blend as u16);
        amos.amiga.spend(cost::COLOUR);
    }
    Ok(())
}

fn set_notation<const IS_24_BIT: bool>(amcaf: &mut Amcaf, _: &mut Amos) {
    amcaf.settings.has_24_bit_colours = IS_24_BIT;
}

/// Red keeps the bits above it.
fn component<const PLACE: u32>(amcaf: &mut Amcaf, _: &mut Amos, rgb: i32) -> i32 {
    let bits = if amcaf.settings.has_24_bit_colours { 8 } else { 4 };
    rgb >> (PLACE * bits) & if PLACE == 2 { 0xFFFF } else { (1 << bits) - 1 }
}

fn palette(amcaf: &mut Amcaf, store: i32) -> Result<&mut Colours> {
    Ok(&mut amcaf.palettes[within(store, ..amcaf.palettes.len())?])
}

fn stored(amcaf: &mut Amcaf, store: i32, index: i32) -> Result<&mut u16> {
    Ok(&mut palette(amcaf, store)?[within(index, ..COLOURS)?])
}

fn set_stored(amcaf: &mut Amcaf, _: &mut Amos, store: i32, index: i32, rgb: i32) -> Result {
    stored(amcaf, store, index).map(|colour| *colour = rgb as u16)
}

fn keep_palette(amcaf: &mut Amcaf, amos: &mut Amos, store: i32, screen: i32) -> Result {
    *palette(amcaf, store)? = *amos.screens.resolve(screen)?.0.palette();
    Ok(())
}

fn restore_palette(amcaf: &mut Amcaf, amos: &mut Amos, store: i32, screen: i32) -> Result {
    let screen = amos.screens.resolve(screen)?.0.number;
    for (index, &rgb) in palette(amcaf, store)?.iter().enumerate() {
        amos.screens.set_colour(&mut amos.amiga, screen, index, rgb);
    }
    Ok(())
}
