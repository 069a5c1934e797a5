//! Interrupts that go through the system: Exec's servers and handlers, the CIAs' resources, and
//! AMOS's list of routines for the vertical blank.

use std::collections::BTreeMap;

use amiga::{Amiga, Chip, Cpu, Interrupt, Registers};
use amos_vm::{ErrorCode, Result, require};
use ocs::Register;

use super::layout::{self, Entry};
use super::library::Library;
use super::names::functions;
use super::request::{Reply, Request};

/// The fields of an `Interrupt` structure.
const PRIORITY: u32 = 9;
const DATA: u32 = 14;
const CODE: u32 = 18;
/// The flags of a CIA, and the bit of its control register that sets rather than clears.
const CIA_FLAGS: usize = 5;
const CIA_SET: u8 = 0x80;
const MOST_SERVERS: usize = 64;
/// Seven levels, and some software interrupts within them.
const DEEPEST: usize = 16;

functions! {
    /// Of a CIA's resource.
    pub(super) enum CiaFunction {
        AddICRVector RemICRVector AbleICR SetICR
    }
}

functions! {
    /// Exec's, for interrupts.
    pub(super) enum InterruptFunction {
        AddIntServer RemIntServer SetIntVector Cause
    }
}

/// Machine code to be called, and what it gets in `A1`.
#[derive(Clone, Copy)]
struct Routine {
    code: u32,
    data: u32,
    /// AMOS passes its data zone and the chips, where Exec passes the code and itself.
    is_for_amos: bool,
}

impl Routine {
    fn of(amiga: &mut Amiga, interrupt: u32) -> Self {
        let [code, data] = [CODE, DATA].map(|field| amiga.long(interrupt.wrapping_add(field)));
        Self { code, data, is_for_amos: false }
    }
}

/// An interrupt that is being served.
struct Round {
    registers: Registers,
    routines: std::vec::IntoIter<Routine>,
    /// An `RTE` or an `RTS`.
    exit: u32,
}

/// The addresses of the `Interrupt` structures that the program has handed in.
#[derive(Default)]
pub(super) struct Servers {
    /// The highest priority first.
    chains: Vec<(Interrupt, u32)>,
    handlers: BTreeMap<Interrupt, u32>,
    cia_vectors: [[u32; CIA_FLAGS]; 2],
    rounds: Vec<Round>,
}

impl Servers {
    /// Whether any machine code is to be called.
    pub(super) fn has_any(&self, amiga: &mut Amiga) -> bool {
        !self.chains.is_empty()
            || !self.handlers.is_empty()
            || self.cia_vectors != [[0; CIA_FLAGS]; 2]
            || amos_routines(amiga).any(|routine| routine.code != layout::RTS)
    }

    /// Does what the system's handler of `level` does, for one source.
    pub(super) fn serve(&mut self, cpu: &mut Cpu, amiga: &mut Amiga, level: u8) -> Result {
        let mut routines = Vec::new();
        if let Some(source) = amiga.pending_at(level) {
            let mut structures = self.take_cia_vectors(amiga, source);
            structures.extend(self.chains.iter().filter(|it| it.0 == source).map(|it| it.1));
            match self.handlers.get(&source) {
                // It withdraws the request itself.
                Some(&handler) => structures = vec![handler],
                None => amiga.acknowledge(source),
            }
            if source == Interrupt::VERTICAL_BLANK {
                routines.extend(amos_routines(amiga));
            }
            routines.extend(structures.into_iter().map(|it| Routine::of(amiga, it)));
        }
        self.begin(cpu, routines, layout::RTE)
    }

    fn take_cia_vectors(&self, amiga: &mut Amiga, source: Interrupt) -> Vec<u32> {
        let chip = match source {
            Interrupt::PORTS => Chip::A,
            Interrupt::EXTERNAL => Chip::B,
            _ => return Vec::new(),
        };
        let [flags] = amiga.peek(chip.interrupt_control());
        let due = flags & amiga.cia_mask(chip);
        let vectors = (0..).zip(self.cia_vectors[chip as usize]);
        vectors.filter(|&(bit, it)| it != 0 && due >> bit & 1 == 1).map(|(_, it)| it).collect()
    }

    fn begin(&mut self, cpu: &mut Cpu, routines: Vec<Routine>, exit: u32) -> Result {
        require(self.rounds.len() < DEEPEST, ErrorCode::OUT_OF_STACK_SPACE)?;
        let (registers, routines) = (*cpu.registers(), routines.into_iter());
        self.rounds.push(Round { registers, routines, exit });
        cpu.jump(Entry::NextServer.address());
        Ok(())
    }

    /// Calls the next routine or, after the last, goes back to what was interrupted.
    pub(super) fn go_on(&mut self, cpu: &mut Cpu, amiga: &mut Amiga) {
        let Some(round) = self.rounds.last_mut() else {
            return cpu.jump(layout::RTS);
        };
        let Some(Routine { code, data, is_for_amos }) = round.routines.next() else {
            *cpu.registers() = round.registers;
            cpu.jump(round.exit);
            self.rounds.pop();
            return;
        };
        let registers = cpu.registers();
        registers[1] = amiga.pending_interrupts().into();
        [registers[8], registers[9], registers[13], registers[14]] = match is_for_amos {
            true => [code, data, layout::DATA_ZONE, Register::BASE],
            false => [Register::BASE, data, code, Library::EXEC.base()],
        };
        cpu.push(amiga, Entry::NextServer.address());
        cpu.jump(code);
    }

    pub(super) fn abandon_rounds(&mut self) {
        self.rounds.clear();
    }

    /// Exec's functions for interrupts.
    pub(super) fn call_exec(
        &mut self,
        function: InterruptFunction,
        call: &mut Request,
    ) -> Result<Reply> {
        use InterruptFunction::*;
        let (source, structure) = (Interrupt::numbered(call.d[0] & 0xFF), call.a[1]);
        Ok(match (function, source) {
            (AddIntServer, Some(source)) => {
                require(self.chains.len() < MOST_SERVERS, ErrorCode::OUT_OF_MEMORY)?;
                self.chains.push((source, structure));
                self.chains.sort_by_cached_key(|&(_, structure)| {
                    let priority = call.amiga.peek(structure.wrapping_add(PRIORITY));
                    std::cmp::Reverse(i8::from_be_bytes(priority))
                });
                call.amiga.allow_interrupt(source, true);
                Reply::Done
            }
            (RemIntServer, Some(source)) => {
                self.chains.retain(|&server| server != (source, structure));
                // The system has servers of its own on the other chains.
                if source == Interrupt::COPPER && self.chains.iter().all(|it| it.0 != source) {
                    call.amiga.allow_interrupt(source, false);
                }
                Reply::Done
            }
            (SetIntVector, Some(source)) => Reply::Value(
                match structure {
                    0 => self.handlers.remove(&source),
                    _ => self.handlers.insert(source, structure),
                }
                .unwrap_or(0),
            ),
            (Cause, _) => {
                self.begin(call.cpu, vec![Routine::of(call.amiga, structure)], layout::RTS)?;
                Reply::Jumped
            }
            _ => Reply::Unknown,
        })
    }

    /// The functions of a CIA's resource.
    pub(super) fn call_cia(
        &mut self,
        chip: Chip,
        function: CiaFunction,
        call: &mut Request,
    ) -> Reply {
        use CiaFunction::*;
        let (control, bits) = (chip.interrupt_control(), call.d[0] as u8);
        match (function, self.cia_vectors[chip as usize].get_mut(usize::from(bits))) {
            (AddICRVector, Some(vector @ 0)) => {
                *vector = call.a[1];
                call.amiga.write(control, &[CIA_SET | 1 << bits]);
                Reply::Value(0)
            }
            (AddICRVector, Some(owner)) => Reply::Value(*owner),
            (RemICRVector, Some(vector)) => {
                *vector = 0;
                call.amiga.write(control, &[1 << bits]);
                Reply::Done
            }
            (AbleICR, _) => {
                let before = call.amiga.cia_mask(chip);
                call.amiga.write(control, &[bits]);
                Reply::Value(before.into())
            }
            (SetICR, _) => Reply::Value(call.amiga.set_cia_flags(chip, bits).into()),
            _ => Reply::Unknown,
        }
    }
}

fn amos_routines(amiga: &mut Amiga) -> impl Iterator<Item = Routine> {
    (0..layout::BLANK_ROUTINES)
        .map(|slot| amiga.long(layout::DATA_ZONE + 4 * slot))
        .take_while(|&code| code != 0)
        .map(|code| Routine { code, data: layout::DATA_ZONE, is_for_amos: true })
}
