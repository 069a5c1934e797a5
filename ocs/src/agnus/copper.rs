//! The copper: it runs a list against the beam, in the DMA slots that bitplanes leave free.

use super::bitplanes::BitplaneDma;
use super::instruction::{BeamTest, Instruction, Listing};
use crate::ram::Pointer;
use crate::{Beam, Register};

/// The copper's slots are the even colour clocks below this one.
const SLOTS_END: u16 = 0xE0;
/// The lowest register that the copper may write, without and with `COPCON`'s danger bit.
const LOWEST_SAFE: u16 = 0x80;
const LOWEST_DANGEROUS: u16 = 0x40;

/// What the copper does with its next slot.
#[derive(Clone, Copy, Debug, Default)]
enum Step {
    #[default]
    Stopped,
    FirstWord,
    SecondWord(u16),
    BeginWait(BeamTest),
    /// Takes no slot until the test holds.
    Waiting(BeamTest),
    BeginSkip(BeamTest),
    Skip(BeamTest),
    BeginJump,
    /// The idle slot between waking up or jumping, and the next fetch.
    Resume,
}

/// A register write, and the colour clock of the slot that carries it.
pub struct Move {
    pub clock: u16,
    pub register: Register,
    pub value: u16,
}

/// The rest of the chipset, as the copper sees it during one line.
pub struct Surroundings<'a> {
    pub line: u16,
    pub ram: &'a [u8],
    pub bitplanes: &'a BitplaneDma,
    /// The colour clock of this line, or beyond it, from which the blitter is idle.
    pub blitter_idle: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Copper {
    lists: [Pointer; 2],
    next: Pointer,
    step: Step,
    /// No slot before this colour clock of the current line is left to take.
    clock: u16,
    skip_move: bool,
    danger: bool,
}

impl Copper {
    pub fn write(&mut self, register: Register, value: u16) {
        match register {
            Register::COPCON => self.danger = value & 2 != 0,
            Register::COP1LCH | Register::COP1LCL => {
                self.lists[0].write_half(register.offset(), value)
            }
            Register::COP2LCH | Register::COP2LCL => {
                self.lists[1].write_half(register.offset(), value)
            }
            Register::COPJMP1 => self.jump(self.lists[0]),
            Register::COPJMP2 => self.jump(self.lists[1]),
            _ => {}
        }
    }

    pub fn listing(&self, ram: &[u8]) -> Listing {
        Listing::trace(ram, self.lists, self.lowest_register())
    }

    /// Whether it may start the blitter, and so change memory.
    #[inline]
    pub fn is_dangerous(&self) -> bool {
        self.danger
    }

    pub fn begin_frame(&mut self) {
        self.jump(self.lists[0]);
    }

    #[inline]
    pub fn begin_line(&mut self) {
        self.clock = 0;
    }

    /// Gives up the slots before `clock`, which the beam has passed.
    #[inline]
    pub fn pass(&mut self, clock: u16) {
        self.clock = self.clock.max(clock);
    }

    /// Whether it is sure to do nothing on this line.
    #[inline]
    pub fn sleeps_through(&self, line: u16) -> bool {
        match self.step {
            Step::Stopped => true,
            Step::Waiting(test) => test.first_match(Beam::new(line, 0)).is_none(),
            _ => false,
        }
    }

    /// Runs until it has a register to write, or has used its slots before colour clock `until`.
    #[inline]
    pub fn run(&mut self, until: u16, around: &Surroundings) -> Option<Move> {
        loop {
            let earliest = match self.step {
                Step::Stopped => return None,
                Step::Waiting(test) => first_match(test, self.clock, around)?,
                _ => self.clock,
            };
            let slot = around.bitplanes.free_even_slot(earliest);
            if slot >= until.min(SLOTS_END) {
                // A wait that has ended stays ended, though its slot comes on the next line.
                if matches!(self.step, Step::Waiting(_)) && earliest < until {
                    self.step = Step::Resume;
                }
                return None;
            }
            self.clock = slot + 2;
            if let Some((register, value)) = self.use_slot(slot, around) {
                return Some(Move { clock: slot, register, value });
            }
        }
    }

    #[inline]
    fn use_slot(&mut self, slot: u16, around: &Surroundings) -> Option<(Register, u16)> {
        self.step = match self.step {
            Step::Stopped => Step::Stopped,
            Step::FirstWord => Step::SecondWord(self.next.fetch(around.ram)),
            Step::SecondWord(first) => {
                let skipped = std::mem::take(&mut self.skip_move);
                match Instruction::from_words([first, self.next.fetch(around.ram)]) {
                    Instruction::Move(register, _)
                        if register.offset() < self.lowest_register() =>
                    {
                        Step::Stopped
                    }
                    Instruction::Move(register, value) => {
                        self.step = Step::FirstWord;
                        return (!skipped).then_some((register, value));
                    }
                    Instruction::Wait(test) => Step::BeginWait(test),
                    Instruction::Skip(test) => Step::BeginSkip(test),
                }
            }
            Step::BeginWait(test) => Step::Waiting(test),
            Step::BeginSkip(test) => Step::Skip(test),
            Step::Skip(test) => {
                self.skip_move = first_match(test, slot, around) == Some(slot);
                Step::FirstWord
            }
            Step::BeginJump => Step::Resume,
            Step::Waiting(_) | Step::Resume => Step::FirstWord,
        };
        None
    }

    fn jump(&mut self, list: Pointer) {
        self.next = list;
        self.step = Step::BeginJump;
        self.skip_move = false;
    }

    #[inline]
    fn lowest_register(&self) -> u16 {
        if self.danger { LOWEST_DANGEROUS } else { LOWEST_SAFE }
    }
}

/// The first colour clock of this line, from `clock` on, at which the whole of `test` holds.
#[inline]
fn first_match(test: BeamTest, clock: u16, around: &Surroundings) -> Option<u16> {
    let from = if test.blitter { clock.max(around.blitter_idle) } else { clock };
    test.first_match(Beam::new(around.line, from)).filter(|&clock| clock < Beam::CLOCKS_PER_LINE)
}
