//! Proves that a program's display will grow no further, so that an export need not run it to see.
//!
//! That holds once it can reach no keyword that opens or moves a screen, or that writes to memory
//! of its own choosing. The screens that are open are then all that it will ever show.

use std::collections::HashSet;
use std::sync::LazyLock;

use amos_syntax::{Action, Keyword, Routine};
use amos_system::bitmaps::Rect;
use ocs::{Area, Scale};

use crate::commands::CHAPTERS;
use crate::extensions::EXTENSIONS;
use crate::loaded::Loaded;
use crate::world::World;

/// The chapters and extensions whose keywords leave the screens' places alone.
const CALM: &[&str] = &[
    "Control",
    "Time, interrupts and errors",
    "Maths",
    "Strings",
    "Banks",
    "Files",
    "Screens",
    "Colours",
    "Rainbows",
    "Drawing",
    "Text",
    "Text windows",
    "Fonts",
    "Keyboard, mouse and joystick",
    "Zones",
    "Icons and blocks",
    "Bobs",
    "Sprites",
    "Collisions",
    "AMAL",
    "Music",
];
/// Those among them that do not, besides the forms that take an address.
const EXCEPTIONS: &[&str] =
    &["Run", "Default", "Screen Open", "Screen Clone", "Screen Display", "Channel"];

static CALM_ROUTINES: LazyLock<HashSet<usize>> = LazyLock::new(|| {
    let keywords = calm_chapters().filter(|keyword| !EXCEPTIONS.contains(&keyword.name));
    let forms = keywords.flat_map(|keyword| keyword.forms);
    let routines = forms.filter_map(|form| match form.action {
        Action::Call(routine) if !form.usage.contains("address") => Some(identity(routine)),
        _ => None,
    });
    routines.collect()
});

fn calm_chapters() -> impl Iterator<Item = &'static Keyword> {
    let chapters = CHAPTERS.iter().filter(|chapter| CALM.contains(&chapter.title));
    let extensions = EXTENSIONS.iter().filter(|extension| CALM.contains(&extension.name));
    chapters.flat_map(|it| it.keywords()).chain(extensions.flat_map(|it| it.keywords()))
}

fn identity(routine: Routine) -> usize {
    std::ptr::from_ref(routine).addr()
}

/// The view that holds every copper list still to be built. `running` is `None` once the program
/// has ended.
pub(crate) fn lasting_view(world: &World, running: Option<&Loaded>) -> Option<(Area, Scale)> {
    let amos = &world.amos;
    let is_stock = |name| EXTENSIONS.iter().any(|it| it.name == name && it.is_stock);
    let is_left_alone = !amos.kickstart.is_in_call()
        && !amos.kickstart.has_handlers()
        && amos.program.guest.is_none()
        && !amos.menus.is_on
        && !amos.interface.has_dialogs()
        && !amos.amal.can_move_screens()
        && world.extensions.names().all(is_stock);
    let is_calm = |routine| CALM_ROUTINES.contains(&identity(routine));
    if !is_left_alone || running.is_some_and(|it| !it.scheduler.process.keeps_to(&is_calm)) {
        return None;
    }
    let (mut area, mut scale) = (Area::PAL, Scale::Lores);
    for (mode, window) in amos.screens.extents()? {
        area = area.union(within_raster(window)?);
        if mode.hires || mode.laced {
            scale = Scale::Doubled;
        }
    }
    Some((area, scale))
}

/// `None` for a window that would wrap round.
fn within_raster(window: Rect) -> Option<Area> {
    let [x, y, width, height] =
        [window.left, window.top, window.width(), window.height()].map(|n| u16::try_from(n).ok());
    let (y, height) = (y?, height?.min(Area::RASTER.height.checked_sub(y?)?));
    Some(Area { x: x?, y, width: width?, height })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lists_name_what_exists() {
        let titles = CHAPTERS.iter().map(|it| it.title).chain(EXTENSIONS.iter().map(|it| it.name));
        assert_eq!(titles.filter(|title| CALM.contains(title)).count(), CALM.len());
        let exceptions = calm_chapters().filter(|keyword| EXCEPTIONS.contains(&keyword.name));
        assert_eq!(exceptions.count(), EXCEPTIONS.len());
    }
}
