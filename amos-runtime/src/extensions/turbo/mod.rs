//! TURBO Plus, by Manuel Andre: quick drawing, scrolling, starfields and scenes of tiles.
//!
//! Its drawing goes straight to the logical bitmap. Only `F Plot` heeds Autoback.

mod checks;
mod cost;
mod drawing;
mod error;
mod icons;
mod machine;
mod memory;
mod numbers;
mod objects;
mod planes;
mod scene;
mod scene_data;
mod scene_drawing;
mod scrolling;
mod stars;

use crate::extension::{Extension, State};
use crate::parts::Amos;

const SLOT: u8 = 12;
/// The most zones, objects, static blocks or scene areas that a program may reserve.
const MOST_RESERVED: usize = 32_000;

pub(super) static EXTENSION: Extension = Extension {
    name: "TURBO Plus",
    slot: SLOT,
    is_stock: false,
    tables: &[
        drawing::KEYWORDS,
        objects::KEYWORDS,
        icons::KEYWORDS,
        icons::MEASURES,
        planes::KEYWORDS,
        scrolling::KEYWORDS,
        stars::KEYWORDS,
        scene_data::KEYWORDS,
        scene_drawing::KEYWORDS,
        checks::KEYWORDS,
        numbers::KEYWORDS,
        memory::KEYWORDS,
        memory::LOADING,
        machine::KEYWORDS,
    ],
    start: Some(|| Box::<Turbo>::default()),
};

#[derive(Default)]
struct Turbo {
    checks: checks::Checks,
    objects: objects::Objects,
    icons: icons::Icons,
    plane_offsets: planes::Offsets,
    scrolls: scrolling::Scrolls,
    /// Releases before Plus have no `Blit Int Wait`.
    never_holds_scrolls: bool,
    sky: stars::Sky,
    scenes: scene::Choice,
    views: scene_drawing::Views,
    /// Why the last `Multi Bload` failed, until `Multi Bl Error` reports it.
    load_failure: Option<amos_vm::Stop>,
}

impl State for Turbo {
    fn follow_release(&mut self, version: &str) {
        self.never_holds_scrolls = version == "1.9";
    }

    fn reset(&mut self, amos: &mut Amos) {
        self.checks = Default::default();
        self.objects.reset(&mut amos.amiga);
        self.icons.planes = u8::MAX;
        self.plane_offsets = Default::default();
        self.scrolls = Default::default();
        self.sky = Default::default();
        self.scenes.reset();
        self.views.reset();
    }

    fn vertical_blank(&mut self, amos: &mut Amos) {
        if self.scrolls.is_released || self.never_holds_scrolls {
            self.scrolls.vertical_blank(amos);
        }
        self.sky.vertical_blank(amos);
    }
}
