//! Drawing.

use amos_syntax::Keyword;
use amos_system::bitmaps::Rect;
use amos_system::drawing::{
    Axis, Graphics, Pattern, Point, Slider, SliderLook, TextStyle, Writing, point,
};
use amos_vm::{Result, require_that, within};

use crate::parts::Amos;
use crate::sequences::autoback;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Sets the colours of drawing: the ink, the paper of patterns and text, and the outline.
    "Ink" {
        0x1044 "ink" => ink,
        0x1050 "ink,paper" => ink,
        0x105A "ink,paper,outline" => ink,
    }
    /// Sets how drawing meets the screen, by adding up: 1 draws the paper too, 2 inverts the
    /// screen, 4 exchanges ink and paper.
    "Gr Writing" { 0x1066 "mode" => writing }
    /// Keeps drawing within a rectangle, without its far edges, or frees it again.
    "Clip" {
        0x1078 "" => |amos: &mut Amos| amos.screens.unclip(),
        0x1084 "x1,y1 To x2,y2" => clip,
    }
    /// Moves the graphics cursor.
    "Gr Locate" { 0x0F04 "x,y" => locate }
    /// The graphics cursor's x.
    "Xgr" { 0x161E "-> int" => reads(|graphics| (graphics.cursor[0] as u16).into()) }
    /// The graphics cursor's y.
    "Ygr" { 0x1628 "-> int" => reads(|graphics| (graphics.cursor[1] as u16).into()) }

    /// Draws one pixel. A colour becomes the ink.
    "Plot" {
        0x0E3C "x,y" => plot,
        0x0E4A "x,y,colour" => plot,
    }
    /// The colour of a pixel; -1 outside the screen.
    "Point" { 0x0E56 "(x,y) -> int" => colour_at }
    /// Draws a line.
    "Draw" { 0x0E74 "x1,y1 To x2,y2" => draw }
    /// Draws a line from the graphics cursor.
    "Draw To" { 0x0E64 "x,y" => |amos: &mut Amos, x: i32, y: i32| draw(amos, None, None, x, y) }
    /// Draws lines through a number of points, or on from the graphics cursor.
    "Polyline" {
        0x0EAC "x,y To ..." => |amos: &mut Amos, points: &[i32]| polyline(amos, false, points),
        0x0EAC "To x,y To ..." => |amos: &mut Amos, points: &[i32]| polyline(amos, true, points),
    }
    /// Draws the outline of a rectangle.
    "Box" { 0x0ED8 "x1,y1 To x2,y2" => rectangle }
    /// Draws a circle, which is also round on a hires screen.
    "Circle" { 0x0E9A "x,y,radius" => circle }
    /// Draws the outline of an ellipse around a point, with a radius across and one down.
    "Ellipse" { 0x0E86 "x,y,across,down" => ellipse }
    /// Sets the dashes of lines, as 16 bits.
    "Set Line" { 0x1034 "bits" => set_line }

    /// Draws a filled rectangle.
    "Bar" { 0x0EC8 "x1,y1 To x2,y2" => bar }
    /// Draws a filled shape with these corners, of which the first may be the graphics cursor.
    "Polygon" {
        0x0EBA "x,y To ..." => |amos: &mut Amos, points: &[i32]| polygon(amos, false, points),
        0x0EBA "To x,y To ..." => |amos: &mut Amos, points: &[i32]| polygon(amos, true, points),
    }
    /// Fills the area of one colour around a pixel. As in AMOS Professional, the mode changes
    /// nothing.
    "Paint" {
        0x0EE8 "x,y" => paint,
        0x0EF8 "x,y,mode" => paint,
    }
    /// Chooses the fill: 0 solid, 1 to 35 a pattern, or minus the number of a sprite image.
    "Set Pattern" { 0x1022 "pattern" => set_pattern }
    /// Turns the outline of bars and polygons on (1) or off (0).
    "Set Paint" { 0x0F6A "outline" => set_paint }
    /// Checks a size of work space for fills. They need none here, whatever their size.
    "Set Tempras" {
        0x1092 "" => |amos: &mut Amos| work_space(amos, None, None),
        0x10A4 "size" => |amos: &mut Amos, size: Option<i32>| work_space(amos, None, size),
        0x10AC "address,size" => work_space,
    }

    /// Writes text in the ink and the current font, with its baseline at a pixel.
    "Text" { 0x0F4A "x,y,text$" => text }
    /// The width of text in the current font, in pixels.
    "Text Length" { 0x0F16 "(text$) -> int" => text_length }
    /// The distance from the top of the current font to its baseline.
    "Text Base" { 0x0F3A "-> int" => reads(|graphics| graphics.font.baseline) }
    /// Sets the style of Text, by adding up: 1 underlined, 2 bold, 4 italic.
    "Set Text" { 0x0F5A "style" => set_text }
    /// The style that `Set Text` has set: 1 underlined, 2 bold, 4 italic, added up.
    "Text Styles" { 0x0F28 "-> int" => reads(|graphics| graphics.text_style.bits().into()) }

    /// Draws a horizontal slider whose knob stands for `size` out of `total` units.
    "Hslider" { 0x0FCE "x1,y1 To x2,y2,total,position,size" => slider::<false> }
    /// Draws a vertical slider whose knob stands for `size` out of `total` units.
    "Vslider" { 0x0FE8 "x1,y1 To x2,y2,total,position,size" => slider::<true> }
    /// Sets the look of a slider's track, and then of its knob.
    "Set Slider" {
        0x1002 "ink,paper,outline,pattern,knob_ink,knob_paper,knob_outline,knob_pattern" => set_slider,
    }
};

/// A number that may be left out.
type Given = Option<i32>;

fn reads(read: fn(&Graphics) -> i32) -> impl Fn(&mut Amos) -> Result<i32> {
    move |amos| Ok(read(amos.screens.graphics()?))
}

fn set_line(amos: &mut Amos, bits: i32) -> Result {
    amos.screens.graphics().map(|graphics| graphics.line_pattern = bits as u16)
}

fn set_paint(amos: &mut Amos, outline: i32) -> Result {
    amos.screens.graphics().map(|graphics| graphics.has_outline = outline != 0)
}

fn set_text(amos: &mut Amos, style: i32) -> Result {
    amos.screens
        .graphics()
        .map(|graphics| graphics.text_style = TextStyle::from_bits_retain(style as u8))
}

fn set_colour(colour: &mut u8, given: Given) {
    *colour = given.map_or(*colour, |n| n as u8);
}

fn ink(amos: &mut Amos, ink: Given, paper: Given, outline: Given) -> Result {
    let graphics = amos.screens.graphics()?;
    set_colour(&mut graphics.ink, ink);
    set_colour(&mut graphics.paper, paper);
    set_colour(&mut graphics.outline, outline);
    Ok(())
}

fn writing(amos: &mut Amos, mode: i32) -> Result {
    amos.screens.graphics()?.writing = Writing::from_bits_truncate(within::<u32>(mode, ..)? as u8);
    Ok(())
}

fn clip(amos: &mut Amos, x1: Given, y1: Given, x2: Given, y2: Given) -> Result {
    let screen = amos.screens.current_mut()?;
    let [columns, rows] = &screen.graphics.clip;
    let columns = within(x1.unwrap_or(columns.start), 0..)?
        ..within(x2.unwrap_or(columns.end), ..=screen.width())?;
    let rows =
        within(y1.unwrap_or(rows.start), 0..)?..within(y2.unwrap_or(rows.end), ..=screen.height())?;
    require_that(!columns.is_empty() && !rows.is_empty(), Rect::CORNER_RULE)?;
    screen.graphics.clip = [columns, rows];
    Ok(())
}

fn locate(amos: &mut Amos, x: Given, y: Given) -> Result {
    amos.screens.graphics()?.locate(x, y);
    Ok(())
}

fn plot(amos: &mut Amos, x: Given, y: Given, colour: Given) -> Result {
    let graphics = amos.screens.graphics()?;
    set_colour(&mut graphics.ink, colour.map(|n| within(n, 0..)).transpose()?);
    let at = graphics.locate(x, y);
    autoback::paint(amos, |painter| painter.plot(at))
}

fn colour_at(amos: &mut Amos, x: Given, y: Given) -> Result<i32> {
    let at = amos.screens.graphics()?.locate(x, y);
    amos.screens.paint_logic(&mut amos.amiga, |painter| painter.colour_at(at).map_or(-1, i32::from))
}

fn draw(amos: &mut Amos, x1: Given, y1: Given, x2: i32, y2: i32) -> Result {
    let from = amos.screens.graphics()?.locate(x1, y1);
    autoback::paint(amos, |painter| painter.polyline(&[from, point(x2, y2)]))
}

/// At least two points.
fn points(amos: &mut Amos, from_cursor: bool, coordinates: &[i32]) -> Result<Vec<Point>> {
    let first = from_cursor.then_some(amos.screens.graphics()?.cursor);
    let points: Vec<_> = first
        .into_iter()
        .chain(coordinates.as_chunks().0.iter().map(|&[x, y]| point(x, y)))
        .collect();
    require_that(points.len() > 1, "it needs two points or more")?;
    Ok(points)
}

fn polyline(amos: &mut Amos, from_cursor: bool, coordinates: &[i32]) -> Result {
    let points = points(amos, from_cursor, coordinates)?;
    autoback::paint(amos, |painter| painter.polyline(&points))
}

/// AMOS leaves Autoback out of this one.
fn polygon(amos: &mut Amos, from_cursor: bool, coordinates: &[i32]) -> Result {
    let points = points(amos, from_cursor, coordinates)?;
    amos.screens.paint_logic(&mut amos.amiga, |painter| painter.polygon(&points))
}

fn rectangle(amos: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    autoback::paint(amos, |painter| painter.rectangle(point(x1, y1), point(x2, y2)))
}

fn bar(amos: &mut Amos, x1: i32, y1: i32, x2: i32, y2: i32) -> Result {
    let (from, to) = (point(x1, y1), point(x2, y2));
    require_that(from[0] < to[0] && from[1] < to[1], Rect::CORNER_RULE)?;
    amos.screens.graphics()?.cursor = from;
    autoback::paint(amos, |painter| painter.bar(from, to))
}

fn circle(amos: &mut Amos, x: Given, y: Given, radius: i32) -> Result {
    let across = radius << u8::from(amos.screens.current()?.mode.hires);
    ellipse(amos, x, y, across, radius)
}

fn ellipse(amos: &mut Amos, x: Given, y: Given, across: i32, down: i32) -> Result {
    require_that(across != 0 && down != 0, "a radius cannot be 0")?;
    let centre = amos.screens.graphics()?.locate(x, y);
    autoback::paint(amos, |painter| {
        painter.ellipse(centre, [across, down].map(|radius| (radius as i16).unsigned_abs()))
    })
}

fn paint(amos: &mut Amos, x: Given, y: Given, _mode: Given) -> Result {
    let seed = amos.screens.graphics()?.locate(x, y);
    autoback::paint(amos, |painter| painter.paint(seed))
}

fn set_pattern(amos: &mut Amos, number: i32) -> Result {
    amos.screens.graphics()?.pattern =
        Pattern::numbered(&amos.amiga, &amos.banks, (number as i16).into())?;
    Ok(())
}

fn work_space(amos: &mut Amos, address: Given, size: Given) -> Result {
    size.map(|size| within::<u16>(size, 256..)).transpose()?;
    address.map(|address| amos.banks.start_or_address(address)).transpose()?;
    Ok(())
}

fn text(amos: &mut Amos, x: Given, y: Given, text: &[u8]) -> Result {
    amos.screens.graphics()?.locate(x, y);
    if text.is_empty() { Ok(()) } else { autoback::paint(amos, |painter| painter.text(text)) }
}

fn text_length(amos: &mut Amos, text: &[u8]) -> Result<i32> {
    Ok(amos.screens.graphics()?.font.length(text))
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn slider<const IS_VERTICAL: bool>(
    amos: &mut Amos,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    total: i32,
    position: i32,
    size: i32,
) -> Result {
    let axis = if IS_VERTICAL { Axis::Vertical } else { Axis::Horizontal };
    [x1, y1, size].into_iter().try_for_each(|n| within(n, 0..).map(drop))?;
    require_that(x1 < x2 && y1 < y2, Rect::CORNER_RULE)?;
    within(position, 0..=total)?;
    let [total, position, size] = [total, position, size].map(|n| n as u16);
    let Graphics { slider_track, slider_knob, .. } = *amos.screens.graphics()?;
    let slider = Slider { from: point(x1, y1), to: point(x2, y2), axis, total, position, size };
    amos.screens.draw_slider(&mut amos.amiga, &amos.banks, &slider, [slider_track, slider_knob])
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn set_slider(
    amos: &mut Amos,
    _ink: Given,
    paper: Given,
    outline: Given,
    pattern: Given,
    _knob_ink: Given,
    knob_paper: Given,
    knob_outline: Given,
    knob_pattern: Given,
) -> Result {
    let change = |look: &mut SliderLook, paper, outline, pattern: Given| {
        set_colour(&mut look.paper, paper);
        set_colour(&mut look.outline, outline);
        look.pattern = pattern.unwrap_or(look.pattern);
    };
    let graphics = amos.screens.graphics()?;
    change(&mut graphics.slider_track, paper, outline, pattern);
    change(&mut graphics.slider_knob, knob_paper, knob_outline, knob_pattern);
    Ok(())
}
