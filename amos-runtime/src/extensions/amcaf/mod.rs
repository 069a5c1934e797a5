//! The AMCAF extension, release 1.50. Where its guide and its library disagree, this follows the
//! library; where that would overwrite other memory, it clips or raises an error.
#![allow(clippy::too_many_arguments, reason = "the keywords have them")]

mod banks;
mod blitter;
mod chunky;
mod ciphers;
mod colours;
mod controls;
mod cost;
mod dates;
mod display;
mod drawing;
mod errors;
mod files;
mod fonts;
mod ham;
mod lines;
mod numbers;
mod objects;
mod operands;
mod packers;
mod particles;
mod pixels;
mod shading;
mod sound;
mod splinters;
mod stars;
mod strings;
mod system;
mod vectors;
mod waves;

use amos_vm::numbers::random::Random;

use crate::extension::{Extension, State};
use crate::parts::Amos;

const SLOT: u8 = 8;

pub(super) static EXTENSION: Extension = Extension {
    name: "AMCAF",
    slot: SLOT,
    is_stock: false,
    tables: &[
        banks::KEYWORDS,
        ciphers::KEYWORDS,
        packers::KEYWORDS,
        files::KEYWORDS,
        objects::KEYWORDS,
        dates::KEYWORDS,
        strings::KEYWORDS,
        numbers::KEYWORDS,
        numbers::RANDOM,
        vectors::KEYWORDS,
        colours::KEYWORDS,
        colours::NOTATION_AND_PALETTES,
        ham::KEYWORDS,
        display::KEYWORDS,
        drawing::KEYWORDS,
        lines::KEYWORDS,
        blitter::KEYWORDS,
        pixels::KEYWORDS,
        shading::KEYWORDS,
        chunky::KEYWORDS,
        chunky::TRANSITIONS,
        fonts::KEYWORDS,
        stars::KEYWORDS,
        splinters::KEYWORDS,
        sound::KEYWORDS,
        controls::JOYSTICKS,
        controls::SECOND_MOUSE,
        system::KEYWORDS,
        system::EXTENSIONS,
    ],
    start: Some(|| Box::<Amcaf>::default()),
};

#[derive(Default)]
struct Amcaf {
    settings: Settings,
    dice: Dice,
    files: objects::Examiner,
    palettes: colours::Palettes,
    camera: vectors::Camera,
    copy_limit: blitter::CopyLimit,
    transition: chunky::Transition,
    tile_bank: Option<i32>,
    sound: sound::Sound,
    zones: system::Zones,
}

/// What `Default` puts back.
#[derive(Default)]
struct Settings {
    has_24_bit_colours: bool,
    shading: shading::Shading,
    stars: stars::Starfield,
    splinters: splinters::Shower,
    mouse: controls::SecondMouse,
}

/// AMCAF takes its random numbers from the beam. These follow the run's seed, and leave `Rnd` be.
#[derive(Default)]
struct Dice {
    random: Option<Random>,
    /// What `Qrnd` last gave.
    last: u16,
}

impl Dice {
    /// From 0 to `most`, which is above 0.
    fn roll(&mut self, amos: &Amos, most: u16) -> i32 {
        let random = self.random.get_or_insert_with(|| {
            let mut random = Random::default();
            random.seed = !amos.program.random.seed;
            random
        });
        random.next(most.into(), 0)
    }
}

impl State for Amcaf {
    fn reset(&mut self, amos: &mut Amos) {
        self.settings = Settings::default();
        self.files.stop();
        self.sound.reset(amos);
    }

    fn vertical_blank(&mut self, amos: &mut Amos) {
        self.settings.mouse.vertical_blank(amos);
        self.sound.vertical_blank(amos);
    }
}
