//! Screens, with the bobs and the scripts that live on them.

use amos_system::amal::Target;
use amos_system::screens::{Format, USER_SCREENS};
use amos_vm::{ErrorCode, Result, require};

use super::autoback;
use crate::parts::Amos;

/// Opens a screen in the place of any with that number, in front and as the current one.
pub(crate) fn open(amos: &mut Amos, number: usize, format: Format) -> Result {
    if format.is_possible() && amos.screens.screen(number).is_ok() {
        close(amos, number)?;
    }
    amos.screens.open(&mut amos.amiga, number, format)
}

pub(crate) fn close(amos: &mut Amos, number: usize) -> Result {
    amos.screens.close(&mut amos.amiga, number)?;
    amos.bobs.release_screen(number);
    amos.amal.release(|target| match target {
        Target::Bob(bob) => amos.bobs.pose(bob).is_none(),
        Target::Screen(screen, _) => screen == number,
        _ => false,
    });
    Ok(())
}

/// Gives the current screen a second bitmap, with the same picture and bobs.
pub(crate) fn double_buffer(amos: &mut Amos) -> Result {
    require(!amos.screens.current()?.is_double_buffered(), ErrorCode::ALREADY_DOUBLE_BUFFERED)?;
    amos.bobs.clear(&mut amos.amiga, &amos.screens);
    amos.screens.add_second_bitmap(&mut amos.amiga)?;
    autoback::draw(amos, |_, _, _| ())
}

/// Closes all screens and opens the default one.
pub(crate) fn reset(amos: &mut Amos) -> Result {
    amos.screens.restore_settings(&mut amos.amiga)?;
    for number in 0..USER_SCREENS {
        if amos.screens.screen(number).is_ok() {
            close(amos, number)?;
        }
    }
    open(amos, 0, Format::DEFAULT)?;
    amos.screens.flash_cursor_colour(&amos.amiga)?;
    amos.screens.rebuild_copper_list(&mut amos.amiga);
    Ok(())
}
