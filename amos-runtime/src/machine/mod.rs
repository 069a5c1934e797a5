//! The Amiga that a program runs on: everything but the program's own code and variables.
//!
//! A frame goes: [`vertical_blank`](Machine::vertical_blank), which is AMOS's interrupt; then the
//! program, until it waits or its time is used up; then the rest of the beam's sweep. At the first
//! loop end, jump, call or wait after each blank, AMOS stops to do its housekeeping:
//! [`update`](Machine::update).

mod clock;
mod language;

use clock::Clock;
pub use clock::Speed;
use language::Language;

use crate::amal::Amal;
use crate::audio::Audio;
use crate::banks::Banks;
use crate::display::Display;
use crate::drawing::FontList;
use crate::files::{Files, Sandbox};
use crate::input::Input;
use crate::interface::Interface;
use crate::memory::Memory;
use crate::menus::Menus;
use crate::objects::Objects;
use crate::stop::Result;
use crate::text::PendingLine;

/// The terminal of a program that runs without a window.
pub trait Console {
    /// Shows what the program prints, with `\n` line ends and without AMOS's control codes.
    fn print(&mut self, text: &str);
    /// The next line of input without its line end, or `None` when there is no more.
    fn read_line(&mut self) -> Option<String>;
    /// Whether the program may wait for keys instead, when there are no more lines.
    fn falls_back_to_keyboard(&self) -> bool {
        false
    }
}

/// How a program is run.
#[derive(Default)]
pub struct Options {
    /// The speed of the CPU.
    pub speed: Speed,
    /// The first seed of `Rnd`.
    pub seed: u32,
    /// With a console, `Print` also writes to it, and `Input` reads from it.
    pub console: Option<Box<dyn Console>>,
    /// The files that the program can reach.
    pub sandbox: Sandbox,
}

pub(crate) struct Machine {
    /// Its beam has reached the present whenever a keyword is called.
    pub(crate) chips: ocs::Chipset,
    pub(crate) clock: Clock,
    /// Vertical blanks that must pass before the program goes on.
    pub(crate) asleep: u32,
    /// The value of `Timer`.
    pub(crate) timer: i32,
    pub(crate) language: Language,
    pub(crate) console: Option<Box<dyn Console>>,
    pub(crate) memory: Memory,
    pub(crate) banks: Banks,
    pub(crate) files: Files,
    pub(crate) interface: Interface,
    pub(crate) display: Display,
    pub(crate) objects: Objects,
    pub(crate) amal: Amal,
    pub(crate) audio: Audio,
    pub(crate) input: Input,
    pub(crate) menus: Menus,
    pub(crate) pending_line: Option<PendingLine>,
    pub(crate) fonts: FontList,
}

impl Machine {
    /// A machine as a program finds it.
    pub(crate) fn new(options: Options) -> Result<Self> {
        let mut machine = Self {
            chips: ocs::Chipset::new(),
            clock: Clock::new(options.speed),
            asleep: 0,
            timer: 0,
            language: Language::new(options.seed),
            console: options.console,
            memory: Memory::default(),
            banks: Banks::default(),
            files: Files::new(options.sandbox)?,
            interface: Interface::default(),
            display: Display::default(),
            objects: Objects::default(),
            amal: Amal::new(options.seed),
            audio: Audio::default(),
            input: Input::default(),
            menus: Menus::default(),
            pending_line: None,
            fonts: FontList::default(),
        };
        machine.chips.set_led_filter(true);
        machine.restore_defaults()?;
        machine.clock = Clock::new(options.speed);
        Ok(machine)
    }

    /// Puts the display back as a program finds it. This is also the keyword `Default`.
    pub(crate) fn restore_defaults(&mut self) -> Result {
        self.close_dialogs()?;
        self.restore_display()?;
        self.restore_objects()?;
        self.restore_audio();
        self.input.mouse.restore_pointer();
        self.restore_menus();
        Ok(())
    }

    /// Charges what a keyword's work takes on an Amiga 500, beyond the cost of any statement.
    #[inline]
    pub(crate) fn spend(&mut self, micros: usize) {
        self.clock.spend(micros as i64);
    }

    /// Charges the time that the CPU takes to copy `count` bytes.
    #[inline]
    pub(crate) fn spend_on_bytes(&mut self, count: usize) {
        self.spend(count * 3 / 4);
    }

    /// Lets the chipset draw what it would have drawn by now, to within a line.
    #[inline]
    pub(crate) fn catch_up_beam(&mut self) {
        if let Some(beam) = self.clock.beam_if_moved() {
            self.chips.run_to(beam);
        }
    }

    /// Holds the program, once the keyword has returned, for `frames` more vertical blanks.
    pub(crate) fn sleep(&mut self, frames: u32) {
        self.asleep = self.asleep.saturating_add(frames);
    }

    /// What happens at the start of each frame, whatever the program is doing.
    pub(crate) fn vertical_blank(&mut self) {
        self.timer = self.timer.wrapping_add(1);
        self.audio_vertical_blank();
        self.display_vertical_blank();
        self.input.vertical_blank();
        self.objects_vertical_blank();
    }

    /// AMOS's housekeeping. It also runs once a frame while the program sleeps or is blocked.
    pub(crate) fn update(&mut self) -> Result {
        self.files.flush()?;
        self.serve_dialogs()?;
        self.update_menus()?;
        if !self.menus.is_open() && self.update_objects() {
            self.update_display();
        }
        Ok(())
    }

    /// A frame after the program has ended. What it drew last comes on show, and its sound rings
    /// out, but colours and objects stand still.
    pub(crate) fn idle(&mut self) {
        self.audio_vertical_blank();
        self.start_copper_list();
        self.write_sprite_buffer();
        self.update_objects();
        self.update_display();
    }

    /// Clears what belongs to a program that `Run` replaces. The display stays.
    pub(crate) fn forget_program(&mut self) {
        self.erase_banks(|_| true);
        self.interface = Interface::default();
        self.restore_menus();
        let command_line = std::mem::take(&mut self.language.command_line);
        self.language = Language { command_line, ..Language::new(self.language.random.seed) };
    }

    /// Lets the beam finish the frame, and starts the next.
    pub(crate) fn finish_frame(&mut self) {
        self.chips.finish_frame();
        self.clock.next_frame();
    }
}

#[cfg(test)]
impl Machine {
    /// A machine with default options.
    pub(crate) fn for_test() -> Self {
        Self::new(Options::default()).unwrap()
    }
}
