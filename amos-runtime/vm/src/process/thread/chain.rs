//! Makes routines of operations, and leads from each to the next.

use std::hint::unreachable_unchecked;

use super::{Context, Exit, Flow, Instruction, Operation};
use crate::code::Op;
use crate::process::Vm;
use crate::process::word::Word;

/// Ends a chain of routines. Its arguments start as theirs do, so that they get here by a bare jump.
///
/// # Safety
///
/// The VM's `run` is live.
#[cfg_attr(not(target_family = "wasm"), cold, inline(never))]
#[cfg_attr(target_family = "wasm", inline(always))]
unsafe fn leave<W: Word>(at: *const Instruction<W>, vm: &mut Vm<W>, time: i64, exit: Exit) {
    // SAFETY: the caller's.
    let run = unsafe { vm.run.get() };
    (run.at, run.until_alarm, run.exit) = (at, time, exit);
}

/// What follows an operation that does not jump.
pub(super) trait Sequel {
    /// # Safety
    ///
    /// As for a [`Routine`](super::Routine), at operations of the kinds that this stands for.
    unsafe fn follow<W: Word>(
        at: *const Instruction<W>,
        vm: &mut Vm<W>,
        until_alarm: i64,
        fuel: u32,
    );
}

/// Any operation, by its routine.
pub(super) struct Dispatch;

/// An operation of the kind `O` in line, and then `S`.
pub(super) struct Then<O, S>(O, S);

impl Sequel for Dispatch {
    #[inline(always)]
    unsafe fn follow<W: Word>(
        at: *const Instruction<W>,
        vm: &mut Vm<W>,
        until_alarm: i64,
        fuel: u32,
    ) {
        // SAFETY: the caller's.
        unsafe {
            match fuel - 1 {
                #[cfg(not(target_family = "wasm"))]
                fuel @ 1.. => ((*at).routine)(at, vm, until_alarm, fuel),
                _ => leave(at, vm, until_alarm, Exit::Pause),
            }
        }
    }
}

impl<O: Operation, S: Sequel> Sequel for Then<O, S> {
    #[inline(always)]
    unsafe fn follow<W: Word>(at: *const Instruction<W>, vm: &mut Vm<W>, mut time: i64, fuel: u32) {
        // SAFETY: the caller's.
        unsafe {
            if cfg!(target_family = "wasm")
                || O::is_quick(&(*at).op, Context::new(at, vm, &mut time))
            {
                perform::<W, O, S>(at, vm, time, fuel)
            } else {
                perform_apart::<W, O>(at, vm, time, fuel)
            }
        }
    }
}

/// A routine that calls a function saves registers on every path, so that case has a copy of its own.
#[inline(never)]
unsafe fn perform_apart<W: Word, O: Operation>(
    at: *const Instruction<W>,
    vm: &mut Vm<W>,
    time: i64,
    fuel: u32,
) {
    // SAFETY: the caller's.
    unsafe { perform::<W, O, Dispatch>(at, vm, time, fuel) }
}

/// # Safety
///
/// As for [`Sequel::follow`] of `Then<O, S>`.
#[inline(always)]
unsafe fn perform<W: Word, O: Operation, S: Sequel>(
    at: *const Instruction<W>,
    vm: &mut Vm<W>,
    mut time: i64,
    fuel: u32,
) {
    // SAFETY: the caller vouches for `at`, its kind and `run`. The sentinel leads to the host, so
    // any other has a next instruction, for which `routine` has chosen `S`. `extend` has checked the
    // operation's own jump, its table and what it skips, and `instruction` checks any other.
    unsafe {
        let flow = O::run(&(*at).op, Context::new(at, vm, &mut time));
        let along = |from: *const Instruction<W>, to: &u32, cost: &i32| {
            (from.byte_offset(to.cast_signed() as isize), *cost, to.cast_signed() <= 0)
        };
        let (to, cost, is_checkpoint) = match flow {
            Ok(Flow::Next) => return S::follow(at.add(1), vm, time, fuel),
            Ok(Flow::Skip) => return S::follow(at.add(2), vm, time, fuel),
            Ok(Flow::Jump(to, cost)) => along(at, to, cost),
            Ok(Flow::Enter(to, cost)) => (along(at, to, cost).0, *cost, true),
            Ok(Flow::Arrive(index, cost)) => (vm.run.get().instruction(index), *cost, true),
            Ok(Flow::Go(index)) => (vm.run.get().instruction(index), 0, false),
            Ok(Flow::Select(skipped)) => {
                let entry = at.add(1 + skipped as usize);
                let Op::Jump { to, cost } = &(*entry).op else { unreachable_unchecked() };
                along(entry, to, cost)
            }
            Ok(Flow::ForHost) => return leave(at, vm, time, Exit::ForHost),
            Err(error) => return leave(at, vm, time, Exit::Raised(error)),
        };
        time -= i64::from(cost);
        if time < 0 {
            return leave(to, vm, time, if is_checkpoint { Exit::Checkpoint } else { Exit::Pause });
        }
        Dispatch::follow(to, vm, time, fuel)
    }
}

impl<'a, W: Word> Context<'a, W> {
    /// # Safety
    ///
    /// As for a [`Routine`](super::Routine).
    #[inline(always)]
    unsafe fn new(at: *const Instruction<W>, vm: &'a mut Vm<W>, until_alarm: &'a mut i64) -> Self {
        // SAFETY: the caller's. The context borrows the VM, without which there is no other.
        let run = unsafe { vm.run.get::<W>() };
        Self { vm, code: run.code, next: run.index(at) + 1, lent: &mut run.lent, until_alarm }
    }
}
