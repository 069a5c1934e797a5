//! Drawing scenes with tiles of 16 or 32 pixels. Each x on the screen is rounded down to a multiple
//! of 16.

use amos_syntax::Keyword;
use amos_system::bitmaps::{Bitmap, Rect};
use amos_vm::{ErrorCode, Result, require, within};

use super::error::{Error, new_limit};
use super::icons::{ALL_PLANES, Figure, images_of};
use super::scene::Scene;
use super::{Turbo, cost};
use crate::parts::Amos;
use crate::table::keywords;

macro_rules! show {
    ($side:literal, $part:ident) => {
        |turbo: &mut Turbo, amos: &mut Amos, column: i32, row: i32| {
            show(turbo, amos, $side, Part::$part, [column, row])
        }
    };
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Draws as much as fits of an area of the scene, with tiles of 16 by 16.
    "Scene 16 Draw" { 0x0736 "column,row,width,height,x,y" => draw::<16> }
    /// Draws as much as fits of an area of the scene, with tiles of 32 by 32.
    "Scene 32 Draw" { 0x07D6 "column,row,width,height,x,y" => draw::<32> }
    /// Sets how many areas `Scene 16 Def` may store. 0 forgets them, so that the limit can change.
    "Scene 16 Limit" { 0x078E "count" => set_limit }
    /// Stores a `Scene 16 Draw` for a screen, under a number.
    "Scene 16 Def" { 0x0754 "screen,number,column,row,width,height,x,y" => store }
    /// Draws an area that `Scene 16 Def` has stored, with the tiles that it has now.
    "Scene 16 Restore" { 0x0776 "number" => restore }
    /// Sets the rectangle of a screen that `Scene 16 Do` fills.
    "Scene 16 View" { 0x07F4 "screen,x1,y1 To x2,y2" => set_view::<16> }
    /// Sets the rectangle of a screen that `Scene 32 Do` fills.
    "Scene 32 View" { 0x0810 "screen,x1,y1 To x2,y2" => set_view::<32> }
    /// Fills the view with tiles of 16 by 16, from a place of the scene on. The scene repeats.
    "Scene 16 Do" { 0x082C "column,row" => show!(16, Whole) }
    /// Fills the view with tiles of 32 by 32, from a place of the scene on. The scene repeats.
    "Scene 32 Do" { 0x0840 "column,row" => show!(32, Whole) }
    /// Draws only the top row of a `Scene 16 Do`.
    "Scene 16 Top" { 0x0854 "column,row" => show!(16, Top) }
    /// Draws only the top row of a `Scene 32 Do`.
    "Scene 32 Top" { 0x086A "column,row" => show!(32, Top) }
    /// Draws only the bottom row of a `Scene 16 Do`.
    "Scene 16 Bottom" { 0x0880 "column,row" => show!(16, Bottom) }
    /// Draws only the bottom row of a `Scene 32 Do`.
    "Scene 32 Bottom" { 0x0898 "column,row" => show!(32, Bottom) }
    /// Draws only the left column of a `Scene 16 Do`.
    "Scene 16 Left" { 0x08B0 "column,row" => show!(16, Left) }
    /// Draws only the left column of a `Scene 32 Do`.
    "Scene 32 Left" { 0x08C6 "column,row" => show!(32, Left) }
    /// Draws only the right column of a `Scene 16 Do`.
    "Scene 16 Right" { 0x08DC "column,row" => show!(16, Right) }
    /// Draws only the right column of a `Scene 32 Do`.
    "Scene 32 Right" { 0x08F4 "column,row" => show!(32, Right) }
};

#[derive(Clone, Copy)]
enum Part {
    Whole,
    Top,
    Bottom,
    Left,
    Right,
}

/// Some tiles, and where they go.
#[derive(Clone, Copy)]
struct Layout {
    bank: i32,
    icon_bank: i32,
    /// It begins inside the scene, and may go on past its edges.
    tiles: Rect,
    side: i32,
    at: [i32; 2],
}

impl Layout {
    /// As much of an area as the scene has and the bitmap holds.
    fn fitted(
        turbo: &Turbo,
        amos: &mut Amos,
        bitmap: Bitmap,
        side: i32,
        [column, row, width, height, x, y]: [i32; 6],
    ) -> Result<Self> {
        require(bitmap.bounds().contains(x, y), ErrorCode::ILLEGAL_CALL)?;
        let x = x & !15;
        let width = width.min((bitmap.width() - x) / side);
        let height = height.min((bitmap.height() - y) / side);
        let tiles = turbo.scenes.scene(amos)?.part(column, row, width, height)?;
        let (bank, icon_bank) = (turbo.scenes.bank()?, turbo.scenes.icon_bank);
        Ok(Self { bank, icon_bank, tiles, side, at: [x, y] })
    }

    /// Repeats the scene as the original does: sideways only once, and on coming round to the top
    /// row, with that row's first tile wherever the area begins.
    fn draw(self, amos: &mut Amos) -> Result {
        let Self { tiles, side, at: [left, top], .. } = self;
        let (scene, icons) = (Scene::in_bank(amos, self.bank)?, images_of(amos, self.icon_bank)?);
        let bitmap = amos.screens.current()?.logic;
        let mut rows_passed = 0;
        for [x, y] in tiles.points() {
            let mut place = [if x < scene.width { x } else { x - scene.width }, y - rows_passed];
            if place[1] + place[0] / scene.width >= scene.height {
                (place, rows_passed) = ([0, 0], y);
            }
            let icon = scene.get(&mut amos.amiga, place) + 1;
            let figure = Figure::numbered(&amos.amiga, icons, icon)?.square(side as u16);
            let at = [(left & !15) + (x - tiles.left) * side, top + (y - tiles.top) * side];
            figure.blit(&mut amos.amiga, bitmap, at, ALL_PLANES);
            amos.amiga.spend(cost::TILE);
        }
        Ok(())
    }
}

/// Each thing here goes with the number of its screen.
#[derive(Default)]
pub(super) struct Views {
    /// For tiles of 16, and of 32.
    rectangles: [Option<(usize, Rect)>; 2],
    stored: Vec<Option<(usize, Layout)>>,
}

impl Views {
    pub(super) fn reset(&mut self) {
        self.rectangles = Default::default();
    }

    fn rectangle(&mut self, side: i32) -> &mut Option<(usize, Rect)> {
        &mut self.rectangles[usize::from(side > 16)]
    }
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn draw<const SIDE: i32>(
    turbo: &mut Turbo,
    amos: &mut Amos,
    column: i32,
    row: i32,
    width: i32,
    height: i32,
    x: i32,
    y: i32,
) -> Result {
    let bitmap = amos.screens.current()?.logic;
    Layout::fitted(turbo, amos, bitmap, SIDE, [column, row, width, height, x, y])?.draw(amos)
}

fn set_limit(turbo: &mut Turbo, _: &mut Amos, count: i32) -> Result {
    turbo.views.stored = vec![None; new_limit(turbo.views.stored.len(), count)?];
    Ok(())
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn store(
    turbo: &mut Turbo,
    amos: &mut Amos,
    screen: i32,
    number: i32,
    column: i32,
    row: i32,
    width: i32,
    height: i32,
    x: i32,
    y: i32,
) -> Result {
    let index = within(number, 1..=turbo.views.stored.len())? - 1;
    let (screen, bitmap) = amos.screens.resolve(screen)?;
    let screen = screen.number;
    let layout = Layout::fitted(turbo, amos, bitmap, 16, [column, row, width, height, x, y])?;
    turbo.views.stored[index] = Some((screen, layout));
    Ok(())
}

fn restore(turbo: &mut Turbo, amos: &mut Amos, number: i32) -> Result {
    let stored = &turbo.views.stored;
    let (screen, layout) = stored[within(number, 1..=stored.len())? - 1].ok_or(Error::NoArea)?;
    Error::AreaOfOtherScreen.when(screen != amos.screens.current_number()?)?;
    layout.draw(amos)
}

fn set_view<const SIDE: i32>(
    turbo: &mut Turbo,
    amos: &mut Amos,
    screen: i32,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
) -> Result {
    let (screen, bitmap) = amos.screens.resolve(screen)?;
    turbo.scenes.bank()?;
    let view = Rect { left, top, right, bottom };
    let holds_a_tile = view.width() >= SIDE && view.height() >= SIDE;
    require(holds_a_tile && view.intersection(bitmap.bounds()) == view, ErrorCode::ILLEGAL_CALL)?;
    *turbo.views.rectangle(SIDE) = Some((screen.number, view));
    Ok(())
}

fn show(
    turbo: &mut Turbo,
    amos: &mut Amos,
    side: i32,
    part: Part,
    [column, row]: [i32; 2],
) -> Result {
    let current = amos.screens.current_number()?;
    let view = turbo.views.rectangle(side).filter(|&(screen, _)| screen == current);
    let (_, view) = view.ok_or(Error::NoView)?;
    let (columns, rows) = (view.width() / side, view.height() / side);
    let (tiles, at) = match part {
        Part::Whole => (Rect::sized(0, 0, columns, rows), [view.left, view.top]),
        Part::Top => (Rect::sized(0, 0, columns, 1), [view.left, view.top]),
        Part::Left => (Rect::sized(0, 0, 1, rows), [view.left, view.top]),
        Part::Bottom => (Rect::sized(0, rows - 1, columns, 1), [view.left, view.bottom - side]),
        Part::Right => (Rect::sized(columns - 1, 0, 1, rows), [view.right - side, view.top]),
    };
    let scene = turbo.scenes.scene(amos)?;
    let column = column.wrapping_add(tiles.left).rem_euclid(scene.width);
    let row = row.wrapping_add(tiles.top).rem_euclid(scene.height);
    let tiles = Rect::sized(column, row, tiles.width(), tiles.height());
    let (bank, icon_bank) = (turbo.scenes.bank()?, turbo.scenes.icon_bank);
    Layout { bank, icon_bank, tiles, side, at }.draw(amos)
}
