//! The outer loop: lets the thread run, and does the operations that need the host.

use super::Running;
use super::thread::{Exit, Lent};
use super::word::Word;
use crate::code::Op;
use crate::host::Host;
use crate::stop::{Result, Stop};

/// Why a process has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The alarm has rung, and the program is between statements, where AMOS looks for events.
    Checkpoint,
    /// A keyword has put the program to sleep or used up the frame.
    Time,
    /// A keyword is waiting for something, and will be called again.
    Blocked,
    /// Traced code has something to tell its debugger.
    Signal,
}

impl<W: Word, H: Host> Running<W, H> {
    /// Runs until the first backward jump or call at which no more than `alarm` microseconds of the
    /// frame remain. After an error, `pc` is the operation that raised it.
    pub(super) fn execute(&mut self, host: &mut H, alarm: i64) -> Result<Pause> {
        loop {
            let (mut until_alarm, degrees) = (host.time_left() - alarm, host.language().degrees);
            let (memory_start, memory) = host.plain_memory();
            let lent = Lent { memory_start, memory, degrees };
            let exit = self.thread.run(&mut self.vm, &self.code, lent, &mut until_alarm);
            host.set_time_left(until_alarm + alarm);
            match exit {
                Exit::Pause => {}
                Exit::Checkpoint => return Ok(Pause::Checkpoint),
                Exit::Raised(error) => return Err(error.into()),
                Exit::ForHost => {
                    let pc = self.vm.pc;
                    self.vm.pc += 1;
                    let outcome = self.with_host(pc, host, alarm).inspect_err(|_| self.vm.pc = pc);
                    if let Some(pause) = outcome? {
                        return Ok(pause);
                    }
                }
            }
        }
    }

    /// Does the operation at `pc`, when the VM stands at the next.
    #[inline(always)]
    fn with_host(&mut self, pc: u32, host: &mut H, alarm: i64) -> Result<Option<Pause>> {
        let Self { vm, code, functions, .. } = self;
        let is_checkpoint = match code.ops[pc as usize] {
            Op::Native { index, cost } => {
                host.spend(cost.into());
                let call = &code.calls[index as usize];
                vm.native(call, code, functions[usize::from(call.callee)], host)?;
                return Ok((host.is_asleep() || host.time_left() <= 0).then_some(Pause::Time));
            }
            Op::Control { index, cost } => {
                host.spend(cost.into());
                vm.control(&code.controls[index as usize], code, host)?
            }
            Op::LeavePlain { cost, .. } => {
                vm.pc = vm.leave(code.scope_at(pc))?;
                host.spend(cost.into());
                true
            }
            Op::Peek { width, d, a, due } => {
                let value = at_present(host, due, |it| it.peek(width, vm.int(a).cast_unsigned()));
                vm.set_int(d, value);
                false
            }
            Op::Poke { width, a, value, due } => {
                at_present(host, due, |it| {
                    it.poke(width, vm.int(a).cast_unsigned(), vm.int(value))
                });
                false
            }
            _ => return Err(Stop::End),
        };
        Ok((is_checkpoint && host.time_left() <= alarm).then_some(Pause::Checkpoint))
    }
}

/// Does `work` at the moment when the time that is `due` has passed, which stays to be charged.
#[inline]
fn at_present<H: Host, T>(host: &mut H, due: i32, work: impl FnOnce(&mut H) -> T) -> T {
    let time_left = host.time_left();
    host.spend(due.into());
    host.catch_up();
    let outcome = work(host);
    host.set_time_left(time_left);
    outcome
}
