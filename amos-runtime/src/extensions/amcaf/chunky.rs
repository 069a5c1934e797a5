//! Pictures with a byte for each pixel.

use amos_syntax::Keyword;
use amos_system::bitmaps::{Bitmap, Rect};
use amos_system::memory;
use amos_vm::{ErrorCode, Result, within};

use super::errors::Fault;
use super::operands::{bitmap, index_in, pixel_count, plane, prepared, reserve};
use super::{Amcaf, cost};
use crate::commands::NO_EFFECT;
use crate::parts::Amos;
use crate::table::keywords;

/// A transition's source has 256 by 256 bytes, and its map counts from their middle.
const SOURCE_BYTES: usize = 0x1_0000;
const LONG_PIXELS: i32 = 32;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Draws a byte for each pixel on a screen of 16 colours or more, if the width is a multiple
    /// of 32 and x one of 8.
    "C2p Convert" { 0x175A "address,width,height To screen,x,y" => convert }
    /// Copies bytes, each shifted right.
    "C2p Shift" { 0x1776 "source,width,height To address,bits" => shift }
    /// Copies bytes, each averaged with its four neighbours and then lowered.
    "C2p Fire" { 0x178E "source,width,height To address,cooling" => burn }
};

pub(super) static TRANSITIONS: &[Keyword] = keywords! {
    with_state;

    /// Reserves a bank of 256 by 256 bytes as the source of `Trans Screen Runtime`.
    "Alloc Trans Source" { 0x17E2 "bank" => reserve_source }
    /// Makes a bank or an address the source of `Trans Screen Runtime`.
    "Set Trans Source" { 0x17FC "bank" => set_source }
    /// Reserves a map: for each pixel, a word that counts from the middle of the source. The width
    /// is rounded up to a multiple of 32.
    "Alloc Trans Map" { 0x1814 "bank,width,height" => reserve_map }
    /// Makes a bank or an address the map of `Trans Screen Runtime`; see `Alloc Trans Map`.
    "Set Trans Map" { 0x182E "bank,width,height" => set_map }
    /// Reserves the bank that `Trans Screen Dynamic` writes to.
    "Alloc Code Bank" { 0x1846 "bank,length" => reserve_code }
    /// Draws the source's low bits through the map on one plane, at a multiple of 16 across.
    "Trans Screen Runtime" { 0x185E "screen,plane,x,y" => transform }
    /// Writes machine code that draws what `Trans Screen Runtime` would on an empty plane.
    "Trans Screen Dynamic" { 0x18A0 "screen,plane,x,y" => write_code }
    /// No effect here, nor in AMCAF, where it was never finished.
    "Trans Screen Static" { 0x1880 "screen,plane,x,y"; NO_EFFECT }
};

fn size(width: i32, height: i32) -> Result<Rect> {
    Ok(Rect::sized(0, 0, within(width, 0..0x8000)?, within(height, 0..0x8000)?))
}

/// Draws `pixels`, which are the size of `size`, with their corner at x and y.
fn draw(amos: &mut Amos, bitmap: Bitmap, size: Rect, [x, y]: [i32; 2], pixels: &[u8]) {
    let area = size.moved((x as i16).into(), (y as i16).into());
    let seen = area.intersection(bitmap.bounds());
    bitmap.change_rows(amos.amiga.chips.ram_mut(), seen, |y, row| {
        row.copy_from_slice(&pixels[index_in(area, seen.left, y)..][..row.len()]);
    });
}

fn convert(
    amos: &mut Amos,
    address: i32,
    width: i32,
    height: i32,
    screen: i32,
    x: i32,
    y: i32,
) -> Result {
    let (bitmap, size) = (bitmap(amos, screen)?, size(width, height)?);
    if bitmap.depth() < 4 {
        return Err(Fault::FewerThanFourPlanes.into());
    }
    let pixels = memory::read(&mut amos.amiga, address as u32, pixel_count(size))?;
    if width % LONG_PIXELS == 0 && x % 8 == 0 && width <= bitmap.width() {
        draw(amos, bitmap, size, [x, y], &pixels);
    }
    amos.amiga.spend(pixels.len() * cost::CHUNKY_PIXEL);
    Ok(())
}

fn shift(amos: &mut Amos, source: i32, width: i32, height: i32, target: i32, bits: i32) -> Result {
    let (source, count) = (amos.banks.start_or_address(source)?, pixel_count(size(width, height)?));
    let mut pixels = memory::read(&mut amos.amiga, source, count & !3)?;
    pixels.iter_mut().for_each(|pixel| *pixel = pixel.unbounded_shr(bits as u32 & 63));
    amos.amiga.write(target as u32, &pixels);
    amos.amiga.spend(pixels.len() / 2 * cost::WORD);
    Ok(())
}

fn burn(
    amos: &mut Amos,
    source: i32,
    width: i32,
    height: i32,
    target: i32,
    cooling: i32,
) -> Result {
    let (count, width) = (pixel_count(size(width, height)?), width as usize);
    let first = amos.banks.start_or_address(source)?.wrapping_sub(width as u32);
    let mut old = memory::read(&mut amos.amiga, first, count + 2 * width)?;
    let new = (0..count).map(|at| {
        let middle = at + width;
        let around = [at, middle - 1, middle, middle + 1, middle + width];
        let sum: i32 = around.into_iter().map(|at| i32::from(old[at])).sum();
        let heat = ((sum + 2) / 5 - i32::from(cooling as i16)).max(0) as u8;
        // Flames rise because the target is the source, a row higher.
        let place = (target as u32).wrapping_sub(first).wrapping_add(at as u32);
        if let Some(overwritten) = old.get_mut(place as usize) {
            *overwritten = heat;
        }
        heat
    });
    let new: Vec<u8> = new.collect();
    amos.amiga.write(target as u32, &new);
    amos.amiga.spend(count * cost::FIRE_PIXEL);
    Ok(())
}

#[derive(Default)]
pub(super) struct Transition {
    source: Option<u32>,
    map: Option<(u32, Rect)>,
    /// The start and the length of the bank for machine code.
    code: Option<(u32, usize)>,
}

impl Transition {
    /// The map's size, and a bit for each of its pixels.
    fn render(&self, amos: &mut Amos) -> Result<(Rect, Vec<u8>)> {
        let source = amos.amiga.read(prepared(self.source, "Set Trans Source")?, SOURCE_BYTES);
        let (map, size) = prepared(self.map, "Set Trans Map")?;
        let map = memory::read(&mut amos.amiga, map, 2 * pixel_count(size))?;
        amos.amiga.spend(pixel_count(size) * cost::TRANSITION_PIXEL);
        let bit = |&word| source[usize::from(u16::from_be_bytes(word) ^ 0x8000)] & 1;
        Ok((size, map.as_chunks().0.iter().map(bit).collect()))
    }
}

fn reserve_source(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32) -> Result {
    amcaf.transition.source = Some(reserve(amos, bank, b"TransSrc", SOURCE_BYTES)?);
    Ok(())
}

fn set_source(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32) -> Result {
    amcaf.transition.source = Some(amos.banks.start_or_address(bank)?);
    Ok(())
}

fn map_size(width: i32, height: i32) -> Result<Rect> {
    size(width.saturating_add(LONG_PIXELS - 1) & -LONG_PIXELS, height)
}

fn reserve_map(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32, width: i32, height: i32) -> Result {
    let size = map_size(width, height)?;
    amcaf.transition.map = Some((reserve(amos, bank, b"TransMap", 2 * pixel_count(size))?, size));
    Ok(())
}

fn set_map(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32, width: i32, height: i32) -> Result {
    amcaf.transition.map = Some((amos.banks.start_or_address(bank)?, map_size(width, height)?));
    Ok(())
}

fn reserve_code(amcaf: &mut Amcaf, amos: &mut Amos, bank: i32, length: i32) -> Result {
    let length = within(length, 1..)?;
    amcaf.transition.code = Some((reserve(amos, bank, b"CodeBank", length)?, length));
    Ok(())
}

fn transform(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    number: i32,
    x: i32,
    y: i32,
) -> Result {
    let plane = plane(amos, screen, number)?;
    let (size, bits) = amcaf.transition.render(amos)?;
    draw(amos, plane, size, [x & !15, y], &bits);
    Ok(())
}

fn write_code(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    number: i32,
    x: i32,
    y: i32,
) -> Result {
    /// `movea.l #address,a0`, `move.l #bits,offset(a0)` and `rts`.
    const POINT: &[u8] = &[0x20, 0x7C];
    const STORE: &[u8] = &[0x21, 0x7C];
    const RETURN: &[u8] = &[0x4E, 0x75];
    let plane = plane(amos, screen, number)?;
    let (start, room) = prepared(amcaf.transition.code, "Alloc Code Bank")?;
    let (size, bits) = amcaf.transition.render(amos)?;
    let corner = i32::from(y as i16) * plane.row_bytes() as i32 + i32::from(x as i16 & !15) / 8;
    let mut code = [POINT, &plane.address().wrapping_add_signed(corner).to_be_bytes()].concat();
    for (index, bits) in bits.chunks(LONG_PIXELS as usize).enumerate() {
        let long = bits.iter().fold(0, |long, &bit| long << 1 | u32::from(bit));
        let (at, width) = (index * LONG_PIXELS as usize, size.width() as usize);
        let offset = (at / width * plane.row_bytes() + at % width / 8) as u16;
        if long != 0 {
            code.extend([STORE, &long.to_be_bytes(), &offset.to_be_bytes()].concat());
        }
    }
    code.extend(RETURN);
    if code.len() > room {
        return Err(
            ErrorCode::OUT_OF_MEMORY.with(format!("the code needs a bank of {} bytes", code.len()))
        );
    }
    amos.amiga.write(start, &code);
    Ok(())
}
