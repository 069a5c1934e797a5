//! Writes a screen as an ILBM file, byte for byte as AMOS does.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require};
use iff_ilbm::{ChunkId, Compression, Header, ViewMode, byterun1, chunk};
use ocs::Rgb12;

use super::load::AMSC;
use crate::bitmaps::{Bitmap, Rect};
use crate::cost;
use crate::screens::{HIDDEN_FLAG, Screen, Screens};

/// The width and height of a lowres pixel.
const ASPECT: (u8, u8) = (20, 22);

/// The current screen as a file.
pub fn screen_as_iff(
    amiga: &mut Amiga,
    screens: &Screens,
    compression: Compression,
) -> Result<Vec<u8>> {
    let screen = screens.current()?;
    amiga.spend(screen.logic.length() * cost::IFF_SAVED_BYTE);
    let body = body(amiga.chips.ram(), &screen.logic, compression);
    Ok(file(screen, &header(screen, compression), &body))
}

/// A part of the current screen as a file, for the printer.
pub fn part_as_iff(amiga: &Amiga, screens: &Screens, part: Rect) -> Result<Vec<u8>> {
    let screen = screens.current()?;
    let is_on_screen = part.intersection(screen.logic.bounds()) == part;
    require(is_on_screen && !part.is_empty(), ErrorCode::ILLEGAL_PRINT_DIMENSIONS)?;
    let (row_bytes, depth) = (2 * (part.width() as usize).div_ceil(16), screen.depth());
    let mut body = vec![0; row_bytes * depth * part.height() as usize];
    for [x, y] in part.points() {
        let colour = screen.logic.pixel(amiga.chips.ram(), x, y).unwrap_or(0);
        let (x, y) = ((x - part.left) as usize, (y - part.top) as usize);
        for plane in 0..depth {
            body[(y * depth + plane) * row_bytes + x / 8] |= (colour >> plane & 1) << (7 - x % 8);
        }
    }
    let (width, height) = (part.width() as u16, part.height() as u16);
    Ok(file(screen, &Header { width, height, ..header(screen, Compression::None) }, &body))
}

fn file(screen: &Screen, header: &Header, body: &[u8]) -> Vec<u8> {
    let place = screen.requested.to_words().into_iter().chain([screen.flags() & HIDDEN_FLAG]);
    let place: Vec<u8> = place.flat_map(u16::to_be_bytes).collect();
    let colours = screen.palette.map(|rgb| Rgb12::new(rgb).to_rgb().map(|level| level & 0xF0));
    let mut file = Vec::new();
    chunk::write_form(&mut file, ChunkId::ILBM, |out| {
        chunk::write(out, ChunkId::BMHD, &header.to_bytes());
        chunk::write(out, ChunkId::CAMG, &view_mode(screen).0.to_be_bytes());
        chunk::write(out, AMSC, &place);
        chunk::write(out, ChunkId::CMAP, colours.as_flattened());
        chunk::write(out, ChunkId::BODY, body);
    });
    file
}

fn header(screen: &Screen, compression: Compression) -> Header {
    let (across, down) = screen.mode.shifts();
    Header {
        width: screen.width() as u16,
        height: screen.height() as u16,
        planes: screen.depth() as u8,
        compression,
        aspect: (ASPECT.0 >> across, ASPECT.1 >> down),
        page_size: ((screen.shown.width as u16) << across, (screen.shown.height as u16) << down),
        ..Header::default()
    }
}

fn view_mode(screen: &Screen) -> ViewMode {
    let mode = ViewMode(screen.mode.bits().into());
    let is_half_brite = screen.depth() == Bitmap::MAX_DEPTH && !screen.mode.ham;
    if is_half_brite { mode | ViewMode::EHB } else { mode }
}

fn body(ram: &[u8], bitmap: &Bitmap, compression: Compression) -> Vec<u8> {
    let mut body = Vec::new();
    for y in 0..bitmap.height() as usize {
        for row in (0..bitmap.depth()).map(|plane| bitmap.row(plane, y)) {
            if compression == Compression::None {
                body.extend(&ram[row]);
                continue;
            }
            // AMOS ends a literal where three equal bytes start, even if they run past the row.
            let starts_run = |&at: &usize| matches!(ram[at..], [a, b, c, ..] if a == b && b == c);
            let last = row.end - 1;
            let tail = row.clone().rev().take_while(|&at| ram[at] == ram[last]).last();
            let split = tail.filter(starts_run).unwrap_or(row.end);
            byterun1::pack(&ram[row.start..split], &mut body);
            byterun1::pack(&ram[split..row.end], &mut body);
        }
    }
    // AMOS counts the pad byte as a part of the chunk.
    body.resize(body.len().next_multiple_of(2), 0);
    body
}
