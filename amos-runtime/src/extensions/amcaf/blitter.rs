//! The blitter on single planes. Areas are widened to whole words.

use amiga::blit_micros;
use amos_syntax::Keyword;
use amos_system::bitmaps::{Bitmap, Rect};
use amos_vm::{ErrorCode, Result, Stop, require};
use ocs::{Beam, Blit, Channel, Channels, Dma, Fill, FillMode, Minterm, Register, Source};

use super::operands::{self, bitmap, plane, prepared};
use super::{Amcaf, cost};
use crate::parts::Amos;
use crate::table::keywords;

/// The area of `Blitter Copy`.
pub(super) type CopyLimit = Option<Rect>;

const WHOLE_SCREEN: [i32; 4] = [0, 0, 1024, 1024];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Clears one plane of a screen, or an area of it.
    "Blitter Clear" {
        0x121C "screen,plane" => |_: &mut Amcaf, amos: &mut Amos, screen: i32, plane: i32| {
            clear(amos, [screen, plane], WHOLE_SCREEN)
        },
        0x1234 "screen,plane,x1,y1 To x2,y2" => clear_area,
    }
    /// Fills each row of a plane between its dots, in place or into another plane.
    "Blitter Fill" {
        0x1042 "screen,plane" => fill_plane,
        0x1058 "screen,plane To target,into" => fill_plane,
        0x1066 "screen,plane,x1,y1,x2,y2" => fill_area,
        0x1078 "screen,plane,x1,y1,x2,y2 To target,into" => fill_area,
    }
    /// Sets the area of `Blitter Copy`: that of a whole screen, or up to a second corner.
    "Blitter Copy Limit" { 0x128A "screen" => limit_to_screen, 0x12A4 "x1,y1 To x2,y2" => limit }
    /// Combines one, two or three planes, as A, B and C, into another. Without a minterm, one is
    /// copied, two give either, and three set every pixel.
    "Blitter Copy" {
        0x12B2 "screen,plane To target,into" => copy_one,
        0x12CC "screen,plane To target,into,minterm" => copy_one,
        0x12DC "screen_a,plane_a,screen_b,plane_b To target,into" => copy_two,
        0x12EE "screen_a,plane_a,screen_b,plane_b To target,into,minterm" => copy_two,
        0x1302 "screen_a,plane_a,screen_b,plane_b,screen_c,plane_c To target,into" => copy_three,
        0x1318 "screen_a,plane_a,screen_b,plane_b,screen_c,plane_c To target,into,minterm" =>
            copy_three,
    }
    /// Whether the blitter is at work. Here a keyword's own blits are over when it returns.
    "Blitter Busy" { 0x1246 "-> int" => |_: &mut Amcaf, amos: &mut Amos| is_busy(amos) }
    /// Waits for the blitter.
    "Blitter Wait" { 0x1258 "" => wait }
};

fn in_words([x1, y1, x2, y2]: [i32; 4]) -> Rect {
    operands::area([x1 & !15, y1, x2.wrapping_add(15) & !15, y2])
}

/// Runs `blit` from up to three planes into another, over as much of `area` as they all have.
fn run(
    amos: &mut Amos,
    area: Rect,
    sources: &[[i32; 2]],
    target: [i32; 2],
    mut blit: Blit,
) -> Result {
    let find = |&[screen, number]: &[i32; 2]| plane(amos, screen, number);
    let (target, sources) = (find(&target)?, sources.iter().map(find).collect::<Result<Vec<_>>>()?);
    let area = sources.iter().chain([&target]).map(Bitmap::bounds).fold(area, Rect::intersection);
    if area.is_empty() {
        return Ok(());
    }
    let (x, y) =
        if blit.descending { (area.right - 16, area.bottom - 1) } else { (area.left, area.top) };
    let channel = |plane: &Bitmap| Channel {
        address: plane.row(0, y as usize).start as u32 + x as u32 / 8,
        modulo: ((plane.width() - area.width()) / 8) as i16,
    };
    for (input, plane) in [&mut blit.a, &mut blit.b, &mut blit.c].into_iter().zip(&sources) {
        *input = Source::Memory(channel(plane));
    }
    blit.d = Some(channel(&target));
    (blit.width, blit.height) = (area.width() as u16 / 16, area.height() as u16);
    blit.run(amos.amiga.chips.ram_mut());
    let channels = match sources.len() {
        _ if blit.fill.is_some() => Channels::CD,
        0 | 1 => Channels::AD,
        2 => Channels::BD,
        _ => Channels::ABCD,
    };
    amos.amiga.spend(cost::BLIT_SETUP + blit_micros(channels, area.words(), 1));
    Ok(())
}

fn clear(amos: &mut Amos, plane: [i32; 2], corners: [i32; 4]) -> Result {
    run(amos, in_words(corners), &[], plane, Blit { a: Source::Constant(0), ..Blit::default() })
}

fn clear_area(
    _: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    plane: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
) -> Result {
    clear(amos, [screen, plane], [x1, y1, x2, y2])
}

fn fill_plane(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    plane: i32,
    target: Option<i32>,
    into: Option<i32>,
) -> Result {
    let [x1, y1, x2, y2] = WHOLE_SCREEN;
    fill_area(amcaf, amos, screen, plane, x1, y1, x2, y2, target, into)
}

fn fill_area(
    _: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    plane: i32,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    target: Option<i32>,
    into: Option<i32>,
) -> Result {
    let fill = Some(Fill { mode: FillMode::Exclusive, starts_inside: false });
    let (blit, target) = (
        Blit { descending: true, fill, ..Blit::default() },
        [target.unwrap_or(screen), into.unwrap_or(plane)],
    );
    run(amos, in_words([x1, y1, x2, y2]), &[[screen, plane]], target, blit)
}

fn limit_to_screen(amcaf: &mut Amcaf, amos: &mut Amos, screen: i32) -> Result {
    amcaf.copy_limit = Some(bitmap(amos, screen)?.bounds());
    Ok(())
}

fn limit(amcaf: &mut Amcaf, _: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    let area = in_words([x1, y1, x2, y2]);
    require(!area.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    amcaf.copy_limit = Some(area);
    Ok(())
}

fn copy(
    amcaf: &Amcaf,
    amos: &mut Amos,
    sources: &[[i32; 2]],
    target: [i32; 2],
    minterm: Option<i32>,
) -> Result {
    let usual = [Minterm::A.0, Minterm::A.0 | Minterm::B.0, u8::MAX][sources.len() - 1];
    let blit =
        Blit { minterm: Minterm(minterm.map_or(usual, |bits| bits as u8)), ..Blit::default() };
    run(amos, prepared(amcaf.copy_limit, "Blitter Copy Limit")?, sources, target, blit)
}

fn copy_one(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen: i32,
    plane: i32,
    target: i32,
    into: i32,
    minterm: Option<i32>,
) -> Result {
    copy(amcaf, amos, &[[screen, plane]], [target, into], minterm)
}

fn copy_two(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen_a: i32,
    plane_a: i32,
    screen_b: i32,
    plane_b: i32,
    target: i32,
    into: i32,
    minterm: Option<i32>,
) -> Result {
    copy(amcaf, amos, &[[screen_a, plane_a], [screen_b, plane_b]], [target, into], minterm)
}

fn copy_three(
    amcaf: &mut Amcaf,
    amos: &mut Amos,
    screen_a: i32,
    plane_a: i32,
    screen_b: i32,
    plane_b: i32,
    screen_c: i32,
    plane_c: i32,
    target: i32,
    into: i32,
    minterm: Option<i32>,
) -> Result {
    let sources = [[screen_a, plane_a], [screen_b, plane_b], [screen_c, plane_c]];
    copy(amcaf, amos, &sources, [target, into], minterm)
}

fn is_busy(amos: &mut Amos) -> bool {
    amos.amiga.chips.read(Register::DMACONR) & Dma::BLITTER_BUSY.bits() != 0
}

fn wait(_: &mut Amcaf, amos: &mut Amos) -> Result {
    for line in amos.amiga.clock.beam().line + 1..=Beam::LAST.line {
        if !is_busy(amos) {
            break;
        }
        amos.amiga.clock.wait_for(Beam::new(line, 0));
        amos.amiga.catch_up_beam();
    }
    if is_busy(amos) { Err(Stop::Blocked) } else { Ok(()) }
}
