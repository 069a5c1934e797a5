//! The processor. It has the instructions of a 68020, as in an Amiga 1200, and the pace of an
//! Amiga 500's 68000.

mod fault;
mod pace;
mod wires;

use m68k::{CpuCore, CpuType, StepResult};

pub use fault::{Cause, Fault};
use wires::Wires;

use crate::{Amiga, EXPANSION};

/// In the status register: the shift of the interrupt mask, and the condition codes.
const MASK_SHIFT: u16 = 8;
const CONDITIONS: u16 = 0x001F;
/// The vector before that of level 1.
const SPURIOUS_VECTOR: u8 = 24;
const INTERRUPT_CYCLES: u32 = 44;
/// Below this lie the vectors, so a jump here has followed a null pointer.
const FIRST_CODE: u32 = 0x100;
/// While no chip is touched, interrupts are looked for this often.
const POLL_CYCLES: u32 = 100;
/// `MOVE SR,…` without its destination. Only later processors keep it for the supervisor.
const MOVE_FROM_STATUS: u16 = 0x40C0;

/// D0 to D7, then A0 to A7.
pub type Registers = [u32; 16];

/// The 68000, apart from the machine that it runs on.
pub struct Cpu {
    core: Box<CpuCore>,
}

impl Cpu {
    /// The status register's bit for supervisor mode.
    pub const SUPERVISOR: u16 = 0x2000;

    /// A CPU in user mode that lets every interrupt in.
    pub fn new(pc: u32, user_stack: u32, supervisor_stack: u32) -> Self {
        let mut core = Box::new(CpuCore::new());
        core.set_cpu_type(CpuType::M68020);
        core.fpu_present = false;
        for (status, stack) in [(Self::SUPERVISOR, supervisor_stack), (0, user_stack)] {
            core.set_sr(status);
            core.set_sp(stack);
        }
        (core.pc, core.ppc) = (pc, pc);
        Self { core }
    }

    /// The address of the next instruction.
    pub fn pc(&self) -> u32 {
        self.core.pc
    }

    /// Goes on at `address`.
    pub fn jump(&mut self, address: u32) {
        (self.core.pc, self.core.ppc, self.core.last_exception_vector) = (address, address, None);
    }

    /// The data and address registers.
    pub fn registers(&mut self) -> &mut Registers {
        &mut self.core.dar
    }

    /// The status register.
    pub fn status(&self) -> u16 {
        self.core.get_sr()
    }

    /// Sets the status register, and with it which stack is in use.
    pub fn set_status(&mut self, status: u16) {
        self.core.set_sr(status);
    }

    /// Whether it serves an interrupt or an exception.
    pub fn is_supervisor(&self) -> bool {
        self.core.is_supervisor()
    }

    /// The highest level of interrupt that it ignores.
    pub fn interrupt_mask(&self) -> u8 {
        (self.status() >> MASK_SHIFT) as u8 & 7
    }

    /// The address of the table of vectors.
    pub fn vector_base(&self) -> u32 {
        self.core.vbr
    }

    /// Puts a long word on the stack.
    pub fn push(&mut self, amiga: &mut Amiga, value: u32) {
        self.core.push_32(&mut Wires::new(amiga), value);
    }

    /// Does what `RTS` does.
    pub fn return_from_subroutine(&mut self, amiga: &mut Amiga) {
        let address = self.core.pull_32(&mut Wires::new(amiga));
        self.jump(address);
    }

    /// Enters supervisor mode as an exception does, so that `RTE` comes back to the present place.
    pub fn push_exception(&mut self, amiga: &mut Amiga, vector: u8, mask: u8) {
        let (status, wires) = (self.status(), &mut Wires::new(amiga));
        self.set_status(Self::SUPERVISOR | u16::from(mask) << MASK_SHIFT | status & CONDITIONS);
        self.core.push_16(wires, u16::from(vector) * 4);
        self.core.push_32(wires, self.core.pc);
        self.core.push_16(wires, status);
    }

    /// Goes to the handler of the highest interrupt that is due, and says whether there is one.
    pub fn take_interrupt(&mut self, amiga: &mut Amiga) -> bool {
        let level = amiga.interrupt_level();
        let is_due = level > self.interrupt_mask();
        if is_due {
            let vector = SPURIOUS_VECTOR + level;
            self.push_exception(amiga, vector, level);
            self.core.jump_vector(&mut Wires::new(amiga), vector.into());
            self.core.stopped = 0;
            amiga.clock.spend_cycles(INTERRUPT_CYCLES);
        }
        is_due
    }

    /// Runs until the frame is over, or the next instruction is not in memory. There may be a
    /// [fault](Self::fault) then, or an address at which the host stands in for a ROM.
    pub fn run(&mut self, amiga: &mut Amiga) {
        let mut until_poll = 0;
        while amiga.clock.remaining() > 0 && !self.core.is_halted() {
            if self.core.is_stopped() && !self.take_interrupt(amiga) {
                amiga.idle(i64::MAX);
                continue;
            }
            if until_poll == 0 && opcode_at(amiga, self.pc()).is_some() {
                self.take_interrupt(amiga);
                until_poll = POLL_CYCLES;
            }
            let Some(opcode) = opcode_at(amiga, self.pc()) else {
                return;
            };
            amiga.catch_up_beam();
            let mut wires = Wires::new(amiga);
            self.step(&mut wires, opcode);
            let cycles = pace::cycles(opcode, wires.words, &self.core);
            until_poll = if wires.wrote_to_chip { 0 } else { until_poll.saturating_sub(cycles) };
            amiga.clock.spend_cycles(cycles);
        }
    }

    fn step(&mut self, wires: &mut Wires, opcode: u16) {
        let core = &mut *self.core;
        core.last_exception_vector = None;
        let is_lent_privilege = opcode & 0xFFC0 == MOVE_FROM_STATUS && !core.is_supervisor();
        let user_flag = core.s_flag;
        if is_lent_privilege {
            core.s_flag = m68k::core::cpu::SFLAG_SET;
        }
        let result = core.step(wires);
        if is_lent_privilege {
            core.s_flag = user_flag;
        }
        match result {
            StepResult::Ok { .. } | StepResult::Stopped => 0,
            StepResult::AlineTrap { .. } => core.take_aline_exception(wires),
            StepResult::FlineTrap { .. } => core.take_fline_exception(wires),
            StepResult::TrapInstruction { trap_num } => core.take_trap_exception(wires, trap_num),
            StepResult::Breakpoint { .. } | StepResult::IllegalInstruction { .. } => {
                core.take_illegal_exception(wires)
            }
        };
    }

    /// Why it cannot go on, if it cannot.
    pub fn fault(&self, amiga: &mut Amiga) -> Option<Fault> {
        let core = &self.core;
        if opcode_at(amiga, core.pc).is_some() && !core.is_halted() {
            return None;
        }
        let cause = match core.last_exception_vector.map(|vector| vector as u8) {
            Some(vector @ 25..=31) => Cause::BadHandler { level: vector - SPURIOUS_VECTOR },
            Some(vector) => Cause::Exception { vector, opcode: core.ir as u16 },
            None => Cause::BadJump { to: core.pc },
        };
        let (registers, status) = match cause {
            Cause::Exception { .. } => (core.dar_save, core.sr_save),
            _ => (core.dar, core.get_sr()),
        };
        Some(Fault { cause, address: core.ppc, registers, status })
    }
}

#[inline]
fn opcode_at(amiga: &mut Amiga, address: u32) -> Option<u16> {
    let is_memory = amiga.ram(address, 2).is_some()
        || EXPANSION.contains(&address) && amiga.read_expansion(address).is_some();
    (address >= FIRST_CODE && address.is_multiple_of(2) && is_memory)
        .then(|| u16::from_be_bytes(amiga.peek(address)))
}
