//! The way from a chip's request, through Paula, to one of the CPU's six levels.

use ocs::{Beam, Interrupts, Register};

use crate::Amiga;
use crate::cia::Chip;

/// The bits of `INTENA` and `INTREQ` that lead to each level, from 1.
const LEVELS: [u16; 6] = [0x0007, 0x0008, 0x0070, 0x0780, 0x1800, 0x2000];
/// In `INTENA`: no interrupt passes without it.
const MASTER: u16 = 0x4000;
/// A CPU that has nothing to do looks for an interrupt four times in a line.
const IDLE_CLOCKS: u32 = Beam::CLOCKS_PER_LINE.div_ceil(4) as u32;

/// One of the fourteen sources of interrupts, by the number of its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interrupt(u8);

impl Interrupt {
    /// CIA-A.
    pub const PORTS: Self = Self(3);
    /// The copper.
    pub const COPPER: Self = Self(4);
    /// The start of a frame.
    pub const VERTICAL_BLANK: Self = Self(5);
    /// CIA-B.
    pub const EXTERNAL: Self = Self(13);

    /// The source with this bit, if there is one.
    pub fn numbered(bit: u32) -> Option<Self> {
        (bit <= Self::EXTERNAL.0.into()).then_some(Self(bit as u8))
    }

    /// Its bit in `INTENA` and `INTREQ`.
    pub fn mask(self) -> u16 {
        1 << self.0
    }
}

impl Amiga {
    /// Lets an interrupt through to the CPU, or holds it back.
    pub fn allow_interrupt(&mut self, source: Interrupt, is_allowed: bool) {
        self.write_enables(source.mask(), is_allowed);
    }

    /// The same for all at once, whatever each one's own setting is.
    pub fn allow_interrupts(&mut self, are_allowed: bool) {
        self.write_enables(MASTER, are_allowed);
    }

    fn write_enables(&mut self, bits: u16, on: bool) {
        self.chips.write(Register::INTENA, if on { bits | Interrupts::SET.bits() } else { bits });
    }

    /// Whether `source` would reach the CPU.
    pub fn allows_interrupt(&mut self, source: Interrupt) -> bool {
        self.enabled() & source.mask() != 0
    }

    /// Withdraws a request.
    pub fn acknowledge(&mut self, source: Interrupt) {
        self.chips.write(Register::INTREQ, source.mask());
    }

    fn enabled(&mut self) -> u16 {
        let enabled = self.chips.read(Register::INTENAR);
        if enabled & MASTER == 0 { 0 } else { enabled }
    }

    /// The requests that reach the CPU now.
    pub fn pending_interrupts(&mut self) -> u16 {
        self.bring_beam_to_clock();
        for (chip, line) in [(Chip::A, Interrupt::PORTS), (Chip::B, Interrupt::EXTERNAL)] {
            if self.cias.may_interrupt(chip) && self.cia(chip).is_interrupting() {
                self.chips.write(Register::INTREQ, Interrupts::SET.bits() | line.mask());
            }
        }
        self.enabled() & self.chips.read(Register::INTREQR)
    }

    /// The highest level that is asked for, or 0.
    pub(crate) fn interrupt_level(&mut self) -> u8 {
        let pending = self.pending_interrupts();
        LEVELS.iter().rposition(|bits| bits & pending != 0).map_or(0, |index| index as u8 + 1)
    }

    /// The source at `level` that is to be served first, if any is pending.
    pub fn pending_at(&mut self, level: u8) -> Option<Interrupt> {
        let bits = LEVELS.get(usize::from(level).checked_sub(1)?)? & self.pending_interrupts();
        Interrupt::numbered(bits.checked_ilog2()?)
    }

    /// Lets the short while pass after which an idle CPU looks for interrupts again, but no more
    /// than `most` of the clock's microseconds.
    pub fn idle(&mut self, most: i64) {
        self.clock.pass(IDLE_CLOCKS, most);
    }
}
