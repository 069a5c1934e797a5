//! Drawing so that both bitmaps of a screen, and its bobs, stay right.

use amiga::Amiga;
use amos_system::bitmaps::Bitmap;
use amos_system::drawing::{Graphics, Painter};
use amos_system::screens::{Autoback, Screens};
use amos_vm::Result;

use super::objects;
use crate::parts::Amos;

/// Calls `draw` with each bitmap of the current screen that its Autoback mode asks for, and gives
/// the last result. `draw` must therefore do the same when called twice.
pub(crate) fn draw<T>(
    amos: &mut Amos,
    mut draw: impl FnMut(&mut Amiga, &mut Screens, Bitmap) -> T,
) -> Result<T> {
    let screen = amos.screens.current()?;
    let (logic, physic) = (screen.logic, screen.physic);
    let mode = (screen.autoback, screen.is_double_buffered());
    let mut draw = |amos: &mut Amos, bitmap| draw(&mut amos.amiga, &mut amos.screens, bitmap);
    Ok(match mode {
        (Autoback::Off, _) | (Autoback::Both, false) => draw(amos, logic),
        (Autoback::Both, true) => {
            draw(amos, logic);
            draw(amos, physic)
        }
        (Autoback::Full, false) => behind_bobs(amos, |amos| draw(amos, logic)),
        (Autoback::Full, true) => {
            behind_bobs(amos, |amos| draw(amos, logic));
            amos.screens.swap_all_buffers();
            let result = behind_bobs(amos, |amos| draw(amos, physic));
            amos.screens.swap_all_buffers();
            amos.waits.sleep(1);
            // This has done all that an update would.
            amos.bobs.need_update = false;
            result
        }
    })
}

fn behind_bobs<T>(amos: &mut Amos, draw: impl FnOnce(&mut Amos) -> T) -> T {
    amos.waits.sleep(1);
    amos.bobs.clear(&mut amos.amiga, &amos.screens);
    let result = draw(amos);
    objects::draw_bobs(amos);
    result
}

/// Draws shapes with the current screen's settings.
#[inline]
pub(crate) fn paint(amos: &mut Amos, paint: impl Fn(&mut Painter)) -> Result {
    let Graphics { cursor, line_phase, .. } = *amos.screens.graphics()?;
    draw(amos, |amiga, screens, bitmap| {
        screens.paint_on(amiga, bitmap, |painter| {
            (painter.graphics.cursor, painter.graphics.line_phase) = (cursor, line_phase);
            paint(painter);
        })
    })?
}
