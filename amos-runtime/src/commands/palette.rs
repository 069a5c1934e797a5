//! Colours.

use amos_syntax::Keyword;
use amos_system::banks::ImageBank;
use amos_system::palette::{COLOURS, Changes, RGB_BITS, masked};
use amos_system::screens::{Direction, Shift};
use amos_vm::{Result, require_that};

use super::images::table;
use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Sets or reads one colour of the current screen, as `$RGB`.
    "Colour" {
        0x0D1C "index,rgb" => set_colour,
        0x0D2C "(index) -> int" => colour,
    }
    /// Sets the current screen's colours from 0 up. Those left out stay as they are.
    "Palette" {
        0x0CFC "rgb,..." => |amos: &mut Amos, list: &[i32]| {
            amos.screens.set_palette(&mut amos.amiga, &listed(list))
        },
    }
    /// Sets the colours that new screens start with.
    "Default Palette" { 0x0CD8 "rgb,..." => default_palette }
    /// Copies a screen's colours to the current one: all, or those with a bit set in `mask`.
    "Get Palette" { 0x0B90 "screen" => get_palette, 0x0BA4 "screen,mask" => get_palette }
    /// Sets the colour of the lines without a screen, from the next `View`.
    "Colour Back" {
        0x0D0A "rgb" => |amos: &mut Amos, rgb: i32| amos.screens.background = rgb as u16 & RGB_BITS,
    }
    /// Steps a colour through up to 16 values, given as `(RGB,frames)(RGB,frames)`.
    "Flash" { 0x0D44 "index,steps$" => flash }
    /// Stops all flashing on the current screen.
    "Flash Off" { 0x0D34 "" => |amos: &mut Amos| amos.screens.stop_flashes() }
    /// Moves a range of colours up by one every `delay` frames; with `rotate`, in a circle.
    "Shift Up" { 0x0D62 "delay,first,last,rotate" => shift::<true> }
    /// Moves a range of colours down by one every `delay` frames; with `rotate`, in a circle.
    "Shift Down" { 0x0D78 "delay,first,last,rotate" => shift::<false> }
    /// Stops the shifting of the current screen's colours.
    "Shift Off" { 0x0D52 "" => |amos: &mut Amos| amos.screens.stop_shift() }
    /// Fades to black, to a list, or to the colours of a screen (of the sprites, if negative).
    "Fade" {
        0x0DFE "delay" => |amos: &mut Amos, delay: i32| fade(amos, delay, &[Some(0); COLOURS]),
        0x0DFE "delay,rgb,..." => |amos: &mut Amos, delay: i32, list: &[i32]| {
            fade(amos, delay, &listed(list))
        },
        0x0DFE "delay To screen" => fade_to_screen,
        0x0DFE "delay To screen,mask" => fade_to_screen,
    }
};

const ALL_COLOURS: i32 = -1;

fn set_colour(amos: &mut Amos, index: i32, rgb: i32) -> Result {
    let screen = amos.screens.current_number()?;
    amos.screens.set_colour(&mut amos.amiga, screen, index as usize, rgb as u16);
    Ok(())
}

fn colour(amos: &mut Amos, index: i32) -> Result<i32> {
    Ok(amos.screens.current()?.palette()[index as usize % COLOURS].into())
}

/// A negative entry, like one that is left out, changes nothing.
fn listed(list: &[i32]) -> Changes {
    std::array::from_fn(|index| {
        list.get(index).filter(|&&rgb| rgb >= 0).map(|&rgb| rgb as u16 & RGB_BITS)
    })
}

fn default_palette(amos: &mut Amos, list: &[i32]) {
    for (colour, change) in amos.screens.default_palette.iter_mut().zip(listed(list)) {
        *colour = change.unwrap_or(*colour);
    }
}

fn get_palette(amos: &mut Amos, screen: i32, mask: Option<i32>) -> Result {
    let palette = *amos.screens.resolve(screen)?.0.palette();
    amos.screens.set_palette(&mut amos.amiga, &masked(&palette, mask.unwrap_or(ALL_COLOURS)))
}

fn flash(amos: &mut Amos, index: i32, steps: &[u8]) -> Result {
    amos.screens.start_flash(index as usize, steps)
}

fn shift<const UP: bool>(
    amos: &mut Amos,
    delay: i32,
    first: i32,
    last: i32,
    rotate: i32,
) -> Result {
    amos.screens.start_shift(Shift {
        delay: delay as u16,
        range: usize::try_from(first).unwrap_or(1)..=last as usize,
        direction: if UP { Direction::Up } else { Direction::Down },
        rotates: rotate as u8 != 0,
    })
}

fn fade(amos: &mut Amos, delay: i32, target: &Changes) -> Result {
    require_that(delay != 0, "the speed cannot be 0")?;
    amos.screens.start_fade(delay as u16, target)
}

fn fade_to_screen(amos: &mut Amos, delay: i32, screen: i32, mask: Option<i32>) -> Result {
    let palette = match screen {
        ..0 => table(amos, ImageBank::Sprites)?.palette(&amos.amiga),
        _ => *amos.screens.resolve(screen)?.0.palette(),
    };
    fade(amos, delay, &masked(&palette, mask.unwrap_or(ALL_COLOURS)))
}
