//! Colours, and banks of palettes. In a bank, a colour that is left out is -1.

use amiga::Ram;
use amos_syntax::Keyword;
use amos_system::banks::{Bank, BankName};
use amos_system::palette::{COLOURS, Changes, Colours, RGB_BITS, masked};
use amos_vm::{ErrorCode, Result, require, within};

use super::{Fault, cost};
use crate::parts::Amos;
use crate::table::keywords;

const BANK_NAME: &BankName = b"Palettes";
const PALETTE_BYTES: usize = size_of::<Colours>();
const MOST_PALETTES: usize = 0x1_0000;
const LEFT_OUT: u16 = u16::MAX;
const ALL_COLOURS: i32 = -1;
/// Where each component is in `$RGB`.
const RED: u16 = 8;
const GREEN: u16 = 4;
const BLUE: u16 = 0;
const BRIGHTEST: u16 = 15;

type Given = Option<i32>;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Sets the red of a colour, kept within 0 to 15.
    "Set Red" { 0x0368 "index,level" => set_component::<RED> }
    /// Sets the green of a colour, kept within 0 to 15.
    "Set Green" { 0x0386 "index,level" => set_component::<GREEN> }
    /// Sets the blue of a colour, kept within 0 to 15.
    "Set Blue" { 0x03A8 "index,level" => set_component::<BLUE> }
    /// The red of a colour from 0 to 63, or of a negated `$RGB`.
    "Pal Red" { 0x0378 "(index) -> int" => component::<RED> }
    /// The green of a colour from 0 to 63, or of a negated `$RGB`.
    "Pal Green" { 0x0398 "(index) -> int" => component::<GREEN> }
    /// The blue of a colour from 0 to 63, or of a negated `$RGB`.
    "Pal Blue" { 0x03BA "(index) -> int" => component::<BLUE> }
    /// Makes the colours between two others an even blend of them.
    "Pal Spread" { 0x03CA "first To last" => spread }
    /// Exchanges two colours.
    "Pal Swap" { 0x03DE "first,second" => swap }
    /// Gives a colour the value of another.
    "Pal Copy" { 0x03F0 "source To destination" => copy }
    /// Reserves a bank for so many palettes.
    "Reserve As Palette" { 0x0402 "bank,count" => reserve }
    /// How many palettes a bank holds; 0 if there is no bank.
    "Pal Count" { 0x041E "(bank) -> int" => count }
    /// Stores the screen's colours as a palette, counted from 1. With no number it makes the bank.
    "Pal To Bank" {
        0x0450 "bank" => store,
        0x0446 "bank,palette" => store,
        0x042E "bank,palette,mask" => store,
    }
    /// Gives the screen the colours of a palette: all, or those with a bit set in `mask`.
    "Pal From Bank" {
        0x047C "bank" => restore,
        0x0472 "bank,palette" => restore,
        0x0458 "bank,palette,mask" => restore,
    }
    /// Exchanges the screen's colours with those of a palette.
    "Pal Swap Bank" {
        0x04A8 "bank" => exchange,
        0x049E "bank,palette" => exchange,
        0x0484 "bank,palette,mask" => exchange,
    }
    /// Sets one colour of a palette in a bank.
    "Set Bank Colour" { 0x04B0 "bank,palette,index,rgb" => set_stored }
    /// One colour of a palette in a bank, or -1 if it is left out.
    "Bank Colour" { 0x04CC "(bank,palette,index) -> int" => stored }
    /// Leaves one colour out of a palette, so that the screen keeps its own.
    "Del Bank Colour" {
        0x04E2 "bank,palette,index" => |amos: &mut Amos, bank: i32, palette: Given, index: i32| {
            set_stored(amos, bank, palette, index, -1)
        },
    }
};

fn shown(amos: &Amos) -> Result<Colours> {
    Ok(*amos.screens.current()?.palette())
}

/// The screen's colours, and some checked places among them.
fn shown_at<const N: usize>(amos: &Amos, indices: [i32; N]) -> Result<(Colours, [usize; N])> {
    let (colours, indices) = (shown(amos)?, indices.map(|index| index as u32 as usize));
    require(indices.iter().all(|&index| index < COLOURS), ErrorCode::ILLEGAL_CALL)?;
    Ok((colours, indices))
}

fn show(amos: &mut Amos, colours: impl IntoIterator<Item = (usize, u16)>) -> Result {
    let mut changes = Changes::default();
    colours.into_iter().for_each(|(index, rgb)| changes[index] = Some(rgb));
    amos.amiga.spend(cost::PALETTE);
    amos.screens.set_palette(&mut amos.amiga, &changes)
}

fn component<const SHIFT: u16>(amos: &mut Amos, index: i32) -> Result<i32> {
    let colours = shown(amos)?;
    if index < 0 {
        return Ok(index.wrapping_neg() >> SHIFT & i32::from(BRIGHTEST));
    }
    let index = within(index, ..2 * COLOURS)?;
    let level = colours[index % COLOURS] >> SHIFT & BRIGHTEST;
    Ok(if index < COLOURS { level } else { level / 2 }.into())
}

fn set_component<const SHIFT: u16>(amos: &mut Amos, index: i32, level: i32) -> Result {
    let (colours, [index]) = shown_at(amos, [index])?;
    let level = level.clamp(0, BRIGHTEST.into()) as u16;
    show(amos, [(index, colours[index] & !(BRIGHTEST << SHIFT) | level << SHIFT)])
}

fn spread(amos: &mut Amos, first: i32, last: i32) -> Result {
    let (colours, [first, last]) = shown_at(amos, [first.min(last), first.max(last)])?;
    let blend = |index: usize, shift: u16| {
        // In 256ths, with a step that is cut short and a half that rounds down.
        let [from, to] = [first, last].map(|end| i32::from(colours[end] >> shift & BRIGHTEST) << 8);
        let step = (to - from) / (last - first) as i32;
        (((from + step * (index - first) as i32 + 127) >> 8) as u16) << shift
    };
    let rgb = |index| (index, blend(index, RED) | blend(index, GREEN) | blend(index, BLUE));
    show(amos, (first + 1..last).map(rgb))
}

fn swap(amos: &mut Amos, first: i32, second: i32) -> Result {
    let (colours, [first, second]) = shown_at(amos, [first, second])?;
    show(amos, [(first, colours[second]), (second, colours[first])])
}

fn copy(amos: &mut Amos, source: i32, destination: i32) -> Result {
    let (colours, [source, destination]) = shown_at(amos, [source, destination])?;
    show(amos, [(destination, colours[source])])
}

/// Like all of these keywords, it wants a screen.
fn find(amos: &Amos, number: i32) -> Result<Option<Bank>> {
    amos.screens.current()?;
    Ok(amos.banks.find(within::<u16>(number, 1..)?.into()))
}

fn reserve(amos: &mut Amos, number: i32, count: Given) -> Result {
    let length = within(count.unwrap_or(1), 1..=MOST_PALETTES)? * PALETTE_BYTES;
    require(find(amos, number)?.is_none(), ErrorCode::BANK_ALREADY_RESERVED)?;
    amos.banks.reserve(&mut amos.amiga, number, BANK_NAME, Ram::Fast, true, length).map(drop)
}

fn count(amos: &mut Amos, number: i32) -> Result<i32> {
    match find(amos, number)? {
        Some(bank) if bank.name(&amos.amiga) != *BANK_NAME => Err(Fault::NotPalettes.into()),
        bank => Ok(bank.map_or(0, |bank| bank.length / PALETTE_BYTES) as i32),
    }
}

fn address_of(amos: &mut Amos, bank: i32, palette: Given) -> Result<u32> {
    let index = within(palette.unwrap_or(1), 1..=MOST_PALETTES)? - 1;
    require(index < count(amos, bank)? as usize, ErrorCode::BANK_NOT_RESERVED)?;
    Ok(amos.banks.get(bank)?.start + (index * PALETTE_BYTES) as u32)
}

fn write(amos: &mut Amos, address: u32, colours: &Colours, mask: Given) {
    let chosen = masked(colours, mask.unwrap_or(ALL_COLOURS));
    amos.amiga.spend(cost::PALETTE);
    amos.amiga
        .write(address, chosen.map(|rgb| rgb.unwrap_or(LEFT_OUT).to_be_bytes()).as_flattened());
}

fn store(amos: &mut Amos, bank: i32, palette: Given, mask: Given) -> Result {
    if palette.is_none() && find(amos, bank)?.is_none() {
        reserve(amos, bank, None)?;
    }
    let (address, colours) = (address_of(amos, bank, palette)?, shown(amos)?);
    write(amos, address, &colours, mask);
    Ok(())
}

fn restore(amos: &mut Amos, bank: i32, palette: Given, mask: Given) -> Result {
    let address = address_of(amos, bank, palette)?;
    let colours = std::array::from_fn(|index| {
        u16::from_be_bytes(amos.amiga.peek(address + 2 * index as u32))
    });
    amos.amiga.spend(cost::PALETTE);
    amos.screens.set_palette(&mut amos.amiga, &masked(&colours, mask.unwrap_or(ALL_COLOURS)))
}

fn exchange(amos: &mut Amos, bank: i32, palette: Given, mask: Given) -> Result {
    let (address, colours) = (address_of(amos, bank, palette)?, shown(amos)?);
    restore(amos, bank, palette, mask)?;
    write(amos, address, &colours, mask);
    Ok(())
}

fn colour_address(amos: &mut Amos, bank: i32, palette: Given, index: i32) -> Result<u32> {
    Ok(2 * within(index, ..COLOURS as u32)? + address_of(amos, bank, palette)?)
}

fn stored(amos: &mut Amos, bank: i32, palette: Given, index: i32) -> Result<i32> {
    let address = colour_address(amos, bank, palette, index)?;
    Ok(i16::from_be_bytes(amos.amiga.peek(address)).into())
}

fn set_stored(amos: &mut Amos, bank: i32, palette: Given, index: i32, rgb: i32) -> Result {
    let address = colour_address(amos, bank, palette, index)?;
    let rgb = if rgb == -1 { LEFT_OUT } else { rgb as u16 & RGB_BITS };
    amos.amiga.write(address, &rgb.to_be_bytes());
    Ok(())
}
