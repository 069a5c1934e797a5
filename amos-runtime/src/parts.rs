//! Every part that keywords act on, side by side. The parts do not know this struct: whoever holds
//! it lends each what it needs.

use amiga::Amiga;
use amos_system::amal::{Amal, Stage};
use amos_system::banks::Banks;
use amos_system::bitmaps::Appear;
use amos_system::desk::Desk;
use amos_system::drawing::Fonts;
use amos_system::files::Files;
use amos_system::input::Input;
use amos_system::interface::Interface;
use amos_system::kickstart::{DATA_ZONE, Equates, Kickstart, Library, Reach};
use amos_system::menus::Menus;
use amos_system::objects::{Blocks, Bobs, Collisions, Sprites, Updates};
use amos_system::pictures::Iff;
use amos_system::screens::Screens;
use amos_system::text::PendingLine;
use amos_vm::numbers::random::Random;
use amos_vm::{Language, Result, Value};

use crate::options::{Console, Options};

pub(crate) struct Amos {
    /// Its beam has reached the present whenever a keyword is called.
    pub(crate) amiga: Amiga,
    pub(crate) files: Files,
    pub(crate) banks: Banks,
    /// Those of the programs that wait in `Prun`, the latest last.
    pub(crate) banks_under: Vec<Banks>,
    pub(crate) kickstart: Kickstart,
    pub(crate) equates: Equates,
    pub(crate) screens: Screens,
    pub(crate) fonts: Fonts,
    pub(crate) iff: Iff,
    pub(crate) bobs: Bobs,
    pub(crate) sprites: Sprites,
    pub(crate) blocks: Blocks,
    pub(crate) collisions: Collisions,
    pub(crate) updates: Updates,
    pub(crate) amal: Amal,
    pub(crate) input: Input,
    pub(crate) menus: Menus,
    pub(crate) interface: Interface,
    pub(crate) console: Option<Box<dyn Console>>,
    pub(crate) program: ProgramState,
    pub(crate) waits: Waits,
    /// The value of `Timer`.
    pub(crate) timer: i32,
}

/// What the language's own keywords remember.
#[derive(Debug, Default)]
pub(crate) struct ProgramState {
    pub(crate) language: Language,
    pub(crate) random: Random,
    pub(crate) command_line: Vec<u8>,
    /// What a keyword has left for `Param` or `Param$`, which the program gets when it next waits.
    pub(crate) new_params: Vec<Value>,
    /// The file that `Prun` is to start when the frame is over.
    pub(crate) guest: Option<Vec<u8>>,
    /// The addresses of its procedures in machine code.
    pub(crate) procedures_in_code: Vec<u32>,
    /// By the channels of `Lib Open`.
    pub(crate) libraries: [Option<Library>; 8],
    pub(crate) data_registers: [i32; 8],
    pub(crate) address_registers: [i32; 7],
}

impl ProgramState {
    pub(crate) fn new(seed: u32, command_line: Vec<u8>) -> Self {
        let mut state = Self { command_line, ..Self::default() };
        state.random.seed = seed;
        let bases = [Library::INTUITION, Library::GRAPHICS, Library::DOS].map(Library::base);
        state.data_registers[5..].copy_from_slice(&bases.map(u32::cast_signed));
        state.address_registers[5] = DATA_ZONE.cast_signed();
        state
    }
}

/// What holds the program up, and how far that has come.
#[derive(Debug, Default)]
pub(crate) struct Waits {
    /// Vertical blanks that must pass before the program goes on.
    pub(crate) asleep: u32,
    /// The frame at which a `Wait` ends.
    pub(crate) wake_at: Option<u64>,
    pub(crate) line: Option<PendingLine>,
    pub(crate) appear: Appear,
    /// The screen that was the current one before a requester opened its own.
    pub(crate) screen_before_requester: Option<usize>,
}

impl Waits {
    /// Holds the program, once the keyword has returned, for `frames` more vertical blanks.
    pub(crate) fn sleep(&mut self, frames: u32) {
        self.asleep = self.asleep.saturating_add(frames);
    }
}

impl Amos {
    /// The parts before any screen is open.
    pub(crate) fn new(options: Options) -> Result<Self> {
        Ok(Self {
            amiga: Amiga::new(options.speed),
            files: Files::new(options.sandbox)?,
            banks: Banks::default(),
            banks_under: Vec::new(),
            kickstart: Kickstart::default(),
            equates: Equates::default(),
            screens: Screens::default(),
            fonts: Fonts::default(),
            iff: Iff::default(),
            bobs: Bobs::default(),
            sprites: Sprites::default(),
            blocks: Blocks::default(),
            collisions: Collisions::default(),
            updates: Updates::default(),
            amal: Amal::new(options.seed),
            input: Input::default(),
            menus: Menus::default(),
            interface: Interface::default(),
            console: options.console,
            program: ProgramState::new(options.seed, Vec::new()),
            waits: Waits::default(),
            timer: 0,
        })
    }

    /// AMAL, with what it borrows.
    pub(crate) fn amal_on_stage(&mut self) -> (&mut Amal, Stage<'_>) {
        let Self { amal, amiga, screens, banks, bobs, sprites, collisions, input, .. } = self;
        (amal, Stage { amiga, screens, banks, bobs, sprites, collisions, input })
    }

    /// The system, with what machine code can reach.
    pub(crate) fn kickstart_in_reach(&mut self) -> (&mut Kickstart, Reach<'_>) {
        let Self { kickstart, amiga, files, banks, .. } = self;
        (kickstart, Reach { amiga, files, banks })
    }

    /// The menus, with what they borrow.
    pub(crate) fn menus_at_desk(&mut self) -> (&mut Menus, Desk<'_>) {
        let Self { menus, amiga, screens, input, banks, blocks, fonts, files, .. } = self;
        (menus, Desk { amiga, screens, input, banks, blocks, fonts, files })
    }

    /// The dialogs, with what they borrow.
    pub(crate) fn interface_at_desk(&mut self) -> (&mut Interface, Desk<'_>) {
        let Self { interface, amiga, screens, input, banks, blocks, fonts, files, .. } = self;
        (interface, Desk { amiga, screens, input, banks, blocks, fonts, files })
    }
}
