//! Machine code, and the stand-in for the Amiga's system that it calls.
//!
//! While BASIC runs, the CPU stands at an address that means so. A call or an interrupt takes it
//! away, for as many frames as that lasts. The system's routines are other such addresses.

mod allocations;
mod amos;
mod dos;
mod equates;
mod exec;
mod function;
mod graphics;
mod layout;
mod library;
mod names;
mod report;
mod request;
mod servers;

use amiga::{Amiga, Cpu, Interrupt, Registers};
use amos_vm::{ErrorCode, Result, Stop, require};

use allocations::Allocations;
use dos::Dos;
use exec::Exec;
use function::Function;
use layout::Entry;
use request::{Reply, Request};
use servers::Servers;

use crate::banks::Banks;
use crate::files::Files;

pub use equates::{Equate, Equates, Field};
pub use library::Library;
pub use request::text_at;

/// What `Areg(5)` starts as.
pub const DATA_ZONE: u32 = layout::DATA_ZONE;

/// The least that one of the system's routines takes.
const ROUTINE_CYCLES: u32 = 60;
const ZERO_FLAG: u16 = 4;

/// What machine code can reach.
pub struct Reach<'a> {
    pub amiga: &'a mut Amiga,
    pub files: &'a mut Files,
    pub banks: &'a Banks,
}

/// What BASIC calls.
#[derive(Clone, Copy)]
pub enum Callee<'a> {
    /// Code at an address, with arguments that it finds at `A3`, the last first.
    Code(u32, &'a [i32]),
    /// The function at an offset from a library's base.
    Function(Library, i32),
}

#[derive(Default, PartialEq)]
enum Progress {
    #[default]
    NoCall,
    Running,
    Returned(Registers),
}

#[derive(Default)]
pub struct Kickstart {
    /// Made when it is first needed.
    cpu: Option<Cpu>,
    progress: Progress,
    /// Whether interrupts lead to machine code.
    has_handlers: bool,
    /// When a function that takes time returns: in user mode, and in supervisor mode.
    awake_at: [i64; 2],
    /// A fault of a handler, which the program is still to hear of.
    fault: Option<Stop>,
    memory: Allocations,
    servers: Servers,
    exec: Exec,
    dos: Dos,
}

impl Kickstart {
    /// Boots the system, without the handlers of an earlier program. As on an Amiga, memory that
    /// was not given back stays in use.
    pub fn boot(&mut self, amiga: &mut Amiga) {
        *self = Self { memory: std::mem::take(&mut self.memory), ..Self::default() };
        layout::boot(amiga);
    }

    /// Runs `callee` from `registers`, and gives them as it leaves them. When the frame ends
    /// first, this is [blocked](Stop::Blocked), and goes on when it is called again.
    pub fn call(
        &mut self,
        reach: &mut Reach,
        callee: Callee,
        registers: Registers,
    ) -> Result<Registers> {
        if self.progress == Progress::NoCall && !self.is_in_handler() {
            self.begin(reach.amiga, callee, registers)?;
        }
        self.run(reach).inspect_err(|_| self.abandon_call())?;
        let Progress::Returned(registers) = self.progress else {
            return Err(Stop::Blocked);
        };
        self.progress = Progress::NoCall;
        self.look_for_handlers(reach);
        Ok(registers)
    }

    fn begin(&mut self, amiga: &mut Amiga, callee: Callee, mut registers: Registers) -> Result {
        let address = match callee {
            Callee::Code(address, arguments) => {
                require(arguments.len() <= layout::MOST_ARGUMENTS, ErrorCode::OUT_OF_STACK_SPACE)?;
                let bytes: Vec<_> =
                    arguments.iter().rev().flat_map(|it| it.to_be_bytes()).collect();
                let first = layout::ARGUMENTS - bytes.len() as u32;
                amiga.write(first, &bytes);
                registers[11..14].copy_from_slice(&[first, address, DATA_ZONE]);
                address
            }
            Callee::Function(library, offset) => {
                let below = u16::try_from(offset.wrapping_neg()).ok();
                let below = below.filter(|&below| library.function(below).is_some());
                registers[14] = library.base();
                Entry::Function(library, below.ok_or_else(|| library.lacks(offset))?).address()
            }
        };
        let cpu = self.cpu.get_or_insert_with(new_cpu);
        cpu.set_status(0);
        registers[15] = layout::USER_STACK;
        *cpu.registers() = registers;
        cpu.push(amiga, Entry::Return.address());
        cpu.push(amiga, address);
        // BASIC may be frames ahead, and interrupts go on until the beam is there.
        self.awake_at[0] = amiga.clock.now();
        amiga.clock.set_remaining(amiga.clock.remaining().max(0));
        cpu.jump(Entry::Sleep.address());
        self.progress = Progress::Running;
        Ok(())
    }

    /// Whether BASIC waits for machine code that it has called.
    pub fn is_in_call(&self) -> bool {
        self.progress != Progress::NoCall
    }

    fn is_in_handler(&self) -> bool {
        self.cpu.as_ref().is_some_and(|cpu| cpu.pc() != Entry::Idle.address())
    }

    /// Gives up whatever the CPU is doing.
    pub fn abandon_call(&mut self) {
        (self.cpu, self.progress) = (None, Progress::NoCall);
        self.servers.abandon_rounds();
    }

    /// Whether machine code keeps the vertical blank from AMOS.
    pub fn holds_off_blank(&self, amiga: &mut Amiga) -> bool {
        let is_masked = self.cpu.as_ref().is_some_and(|cpu| cpu.interrupt_mask() >= 3);
        self.is_in_call() && (is_masked || !amiga.allows_interrupt(Interrupt::VERTICAL_BLANK))
    }

    /// Whether interrupts lead to machine code, as far as has been looked.
    #[inline]
    pub fn has_handlers(&self) -> bool {
        self.has_handlers
    }

    /// Notices the handlers that have been installed or removed.
    pub fn look_for_handlers(&mut self, Reach { amiga, banks, .. }: &mut Reach) {
        let table = self.cpu.as_ref().map(Cpu::vector_base);
        let mut is_diverted = |level| {
            let handler = amiga.long(table.unwrap_or(0).wrapping_add(layout::vector(level)));
            // A program without machine code has only been careless with its addresses.
            handler != Entry::Interrupt(level).address()
                && (table.is_some() || banks.holding(handler).is_some())
        };
        self.has_handlers = layout::LEVELS.into_iter().any(&mut is_diverted)
            || self.servers.has_any(amiga)
            || self.is_in_handler() && !self.is_in_call();
    }

    /// Runs the handlers of the interrupts that fell due while BASIC worked, each at its time.
    /// They hold BASIC up for as long as they take.
    pub fn catch_up(&mut self, reach: &mut Reach) {
        if self.is_in_call() {
            return;
        }
        let present = reach.amiga.clock.now();
        reach.amiga.clock.turn_back_to(reach.amiga.chips.beam());
        let owed = self.serve_for(reach, present - reach.amiga.clock.now());
        let clock = &mut reach.amiga.clock;
        clock.set_remaining(clock.remaining() - owed);
    }

    /// Runs the handlers for the rest of the frame, and tells of any fault of theirs in it.
    pub fn finish_frame(&mut self, reach: &mut Reach) -> Result {
        if self.has_handlers && !self.is_in_call() {
            self.catch_up(reach);
            self.serve_for(reach, i64::MAX);
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Lets `micros` pass between handlers, and gives what is left when the frame ends first.
    fn serve_for(&mut self, reach: &mut Reach, mut micros: i64) -> i64 {
        while self.has_handlers {
            if let Err(fault) = self.run(reach) {
                self.abandon_call();
                (self.fault, self.has_handlers) = (Some(fault), false);
            }
            let before = reach.amiga.clock.remaining();
            if micros <= 0 || before <= 0 {
                break;
            }
            reach.amiga.idle(micros);
            micros -= before - reach.amiga.clock.remaining();
        }
        micros
    }

    /// Puts `bytes` in memory for good.
    pub fn keep(&mut self, amiga: &mut Amiga, bytes: &[u8]) -> Result<u32> {
        let address = self.memory.allocate(amiga, bytes.len() as u32, 0);
        require(address != 0, ErrorCode::OUT_OF_MEMORY)?;
        amiga.write(address, bytes);
        Ok(address)
    }

    /// What has been written to the program's shell since this was last asked.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.dos.take_output()
    }

    /// Runs the CPU until it is back in BASIC, or the frame is over.
    fn run(&mut self, reach: &mut Reach) -> Result {
        while reach.amiga.clock.remaining() > 0 {
            let (cpu, amiga) = (self.cpu.get_or_insert_with(new_cpu), &mut *reach.amiga);
            let Some(entry) = Entry::at(cpu.pc()) else {
                if let Some(fault) = cpu.fault(amiga) {
                    return Err(report::crash(&fault, reach.banks));
                }
                cpu.run(amiga);
                continue;
            };
            if cpu.take_interrupt(amiga) {
                continue;
            }
            let to_sleep = self.awake_at[usize::from(cpu.is_supervisor())] - amiga.clock.now();
            match entry {
                Entry::Idle => break,
                Entry::Sleep if to_sleep > 0 => {
                    amiga.idle(to_sleep);
                    continue;
                }
                Entry::Sleep => cpu.return_from_subroutine(amiga),
                Entry::Return => {
                    if self.progress == Progress::Running {
                        self.progress = Progress::Returned(*cpu.registers());
                    }
                    cpu.jump(Entry::Idle.address());
                }
                Entry::Interrupt(level) => self.servers.serve(cpu, amiga, level)?,
                Entry::NextServer => self.servers.go_on(cpu, amiga),
                Entry::Function(library, offset) => {
                    let started = amiga.clock.remaining();
                    match self.call_function(reach, library, offset)? {
                        Reply::Unknown => return Err(library.lacks(-i32::from(offset))),
                        reply => self.answer(reach.amiga, reply, started),
                    }
                }
                Entry::Amos(table, number) => {
                    let started = amiga.clock.remaining();
                    let reply = (table == layout::SY_CALL)
                        .then(|| {
                            amos::call(number, &mut Request::new(cpu, amiga), &mut self.memory)
                        })
                        .filter(|reply| !matches!(reply, Reply::Unknown));
                    let lacking = || Stop::unsupported(format!("AMOS's own {table} {number}"));
                    self.answer(amiga, reply.ok_or_else(lacking)?, started);
                }
            }
            reach.amiga.clock.spend_cycles(ROUTINE_CYCLES);
        }
        Ok(())
    }

    fn call_function(&mut self, reach: &mut Reach, library: Library, offset: u16) -> Result<Reply> {
        let Self { cpu, memory, servers, exec, dos, .. } = self;
        let call = &mut Request::new(cpu.get_or_insert_with(new_cpu), reach.amiga);
        Ok(match Function::at(library, offset) {
            Some(Function::System(function)) => exec.call(function, call, memory)?,
            Some(Function::Task(function)) => exec::call_task(function, call),
            Some(Function::Memory(function)) => memory.call(function, call)?,
            Some(Function::Interrupt(function)) => servers.call_exec(function, call)?,
            Some(Function::Dos(function)) => dos.call(function, call, reach.files, memory)?,
            Some(Function::Graphics(function)) => graphics::call(function, call),
            Some(Function::Cia(chip, function)) => servers.call_cia(chip, function, call),
            Some(Function::BeginAudio) => exec::command_device(call)?,
            None => Reply::Unknown,
        })
    }

    /// Returns from a function that began with `started` left of the frame.
    fn answer(&mut self, amiga: &mut Amiga, reply: Reply, started: i64) {
        let cpu = self.cpu.get_or_insert_with(new_cpu);
        let result = match reply {
            Reply::Later | Reply::Jumped | Reply::Unknown => return,
            Reply::Done => None,
            Reply::Value(value) => Some((0, value)),
            Reply::Address(address) => Some((8, address)),
        };
        if let Some((register, value)) = result {
            // Much code tests the flag, although the system does not promise it.
            cpu.registers()[register] = value;
            cpu.set_status(cpu.status() & !ZERO_FLAG | if value == 0 { ZERO_FLAG } else { 0 });
        }
        // The time that it took passes afterwards, so that interrupts go on meanwhile.
        self.awake_at[usize::from(cpu.is_supervisor())] = amiga.clock.now();
        amiga.clock.set_remaining(started);
        cpu.jump(Entry::Sleep.address());
    }
}

fn new_cpu() -> Cpu {
    Cpu::new(Entry::Idle.address(), layout::USER_STACK, layout::SUPERVISOR_STACK)
}
