//! IFF pictures and animations, which may open a screen for themselves.

use amos_system::pictures::{IffForm, Playback, uncrunched};
use amos_system::screens::screen_number;
use amos_vm::{Result, Stop};

use super::screens;
use crate::parts::Amos;

/// Shows a picture or a frame's changes on the current screen. A whole picture first opens
/// `screen`, if that is given.
pub(crate) fn show(amos: &mut Amos, form: IffForm, screen: Option<i32>) -> Result {
    amos.iff.delay = 0;
    if let Some(screen) = screen
        && let Some(format) = form.screen_format()?
    {
        let number = screen_number(screen)?;
        screens::open(amos, number, format)?;
        form.place_screen(&mut amos.screens, number)?;
    }
    amos.iff.delay = form.show(&mut amos.amiga, &mut amos.screens)?;
    Ok(())
}

/// Plays a file `passes` times on a new double-buffered screen. It blocks until that is done.
pub(crate) fn play_animation(amos: &mut Amos, name: &[u8], screen: i32, passes: u32) -> Result {
    if amos.iff.playback.is_some() {
        amos.iff.advance(&mut amos.amiga, &mut amos.screens)?;
    } else {
        let playback = Playback::new(uncrunched(&amos.files.read(name)?)?.into_owned(), passes)?;
        show(amos, playback.first_frame(amos.iff.mask)?, Some(screen))?;
        screens::double_buffer(amos)?;
        amos.screens.rebuild_copper_list(&mut amos.amiga);
        amos.iff.playback = Some(playback);
    }
    if amos.iff.playback.is_some() { Err(Stop::Blocked) } else { Ok(()) }
}
