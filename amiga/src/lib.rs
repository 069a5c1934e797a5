//! An Amiga 500 around its [chipset](ocs): one address bus over RAM, the CIAs and the custom
//! chips, one clock, and a [`Cpu`] to run on them. It knows nothing of AMOS, files or wall time.
//!
//! ```
//! use amiga::{Amiga, Speed};
//!
//! let mut amiga = Amiga::new(Speed::A500);
//! amiga.write(0xDF_F180, &[0x00, 0xF3]);
//! assert_eq!(amiga.chips.colours()[0].value(), 0x0F3);
//!
//! // Half a frame later, the beam is half way down.
//! amiga.spend(10_000);
//! amiga.catch_up_beam();
//! assert_eq!(amiga.peek(0xDF_F006), [156]);
//! ```
#![warn(missing_docs)]

mod agenda;
mod blitter;
mod bus;
mod cia;
mod clock;
mod controls;
mod cpu;
mod heap;
mod interrupts;
mod memory;

use std::rc::Rc;

use agenda::Agenda;
pub use blitter::{blit_micros, line_micros};
pub use bus::{EXPANSION, Expansion, is_control};
pub use cia::Chip;
use cia::Cias;
pub use clock::{Clock, Speed};
pub use controls::{Buttons, Controls, Joystick, Port};
pub use cpu::{Cause, Cpu, Fault, Registers};
pub use heap::Heap;
pub use interrupts::Interrupt;
use memory::Memory;
pub use memory::{FAST_RAM, Ram, SYSTEM_RAM};
use ocs::{Beam, Chipset};

/// The machine.
pub struct Amiga {
    /// The custom chips, with chip RAM.
    pub chips: Chipset,
    /// Emulated time.
    pub clock: Clock,
    /// What the mouse, the joysticks and the keyboard put on their wires.
    pub controls: Controls,
    memory: Memory,
    cias: Cias,
    agenda: Agenda,
    expansion: Option<Rc<dyn Expansion>>,
}

impl Amiga {
    /// A machine as it has booted, with empty memory and the sound filter on.
    pub fn new(speed: Speed) -> Self {
        let mut chips = Chipset::new();
        chips.set_led_filter(true);
        Self {
            chips,
            clock: Clock::new(speed),
            controls: Controls::default(),
            memory: Memory::default(),
            cias: Cias::default(),
            agenda: Agenda::new(),
            expansion: None,
        }
    }

    /// Charges what some work takes on an Amiga 500.
    #[inline]
    pub fn spend(&mut self, micros: usize) {
        self.clock.spend(micros);
    }

    /// Lets the chipset draw what it would have drawn by now, to within a line.
    #[inline]
    pub fn catch_up_beam(&mut self) {
        if let Some(beam) = self.clock.beam_if_moved() {
            self.run_beam_to(beam);
        }
    }

    /// The same, to within a microsecond.
    fn bring_beam_to_clock(&mut self) {
        self.run_beam_to(self.clock.beam());
    }

    #[inline]
    fn run_beam_to(&mut self, beam: Beam) {
        self.make_writes_due_by(beam);
        self.chips.run_lazily_to(beam);
    }

    /// Lets the beam finish the frame, and starts the next.
    pub fn finish_frame(&mut self) {
        self.make_writes_due_by(Beam::LAST);
        self.chips.finish_frame();
        self.clock.next_frame();
    }
}
