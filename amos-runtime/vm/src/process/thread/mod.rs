//! The code as it is run: each operation beside the routine that does it.
//!
//! A routine ends by calling the next. Optimised, that call is a jump, and the processor predicts
//! each such jump by itself. Nothing relies on that: a chain of calls returns when its fuel is gone.
//! In WebAssembly, where calls are slow, one loop has all the routines in line instead.
#![allow(
    unsafe_code,
    reason = "a loop over a `match`, with no raw pointers, takes a quarter longer"
)]

mod chain;
mod kinds;
mod operations;
#[cfg(not(target_family = "wasm"))]
mod pairs;

use super::Vm;
use super::word::Word;
use crate::code::{Code, Op};
use crate::error_code::ErrorCode;

/// How many routines may call one another. Where the calls are real ones, each takes stack.
#[cfg(not(target_family = "wasm"))]
const FUEL: u32 = if cfg!(debug_assertions) { 16 } else { 512 };

/// The arguments are all that the routines keep in the processor's registers: the instruction, the
/// VM, the microseconds until the alarm less one, and the fuel.
///
/// # Safety
///
/// The VM's `run` is live, and the pointer leads into its instructions, to one with this routine.
type Routine<W> = unsafe fn(*const Instruction<W>, &mut Vm<W>, i64, u32);

struct Instruction<W: Word> {
    #[cfg(not(target_family = "wasm"))]
    routine: Routine<W>,
    #[cfg(target_family = "wasm")]
    routine: (operations::Kind, std::marker::PhantomData<Routine<W>>),
    /// A jump's `to` is the distance in bytes from this instruction.
    op: Op,
}

/// An instruction for each operation of the code. Every jump leads to one of them, and the last is
/// `Op::Sentinel`, which leads nowhere.
#[derive(Default)]
pub(super) struct Thread<W: Word>(Vec<Instruction<W>>);

/// What the routines may use of the host.
pub(super) struct Lent<'a> {
    pub(super) memory_start: u32,
    pub(super) memory: &'a mut [u8],
    pub(super) degrees: bool,
}

/// Why the routines have returned.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// Only the chain of calls has ended.
    Pause,
    /// The alarm has rung, at a backward jump or a call.
    Checkpoint,
    /// The operation needs the host, and is still to be done.
    ForHost,
    Raised(ErrorCode),
}

/// What the routines share besides the VM, and how they have left off.
struct Run<'a, W: Word> {
    instructions: &'a [Instruction<W>],
    code: &'a Code,
    lent: Lent<'a>,
    at: *const Instruction<W>,
    until_alarm: i64,
    exit: Exit,
}

/// Leads from the VM to its [`Run`], which would otherwise take a register that routines are short of.
#[derive(Default)]
pub(super) struct RunPointer(*mut ());

impl RunPointer {
    /// # Safety
    ///
    /// [`Thread::run`] is under way, and no other reference to its `Run` is in use.
    #[inline(always)]
    unsafe fn get<'a, W: Word>(&self) -> &'a mut Run<'a, W> {
        // SAFETY: the caller's.
        unsafe { &mut *self.0.cast() }
    }
}

/// Where an operation leads.
enum Flow<'a> {
    Next,
    /// Past the next operation, whose work it has done.
    Skip,
    /// By its own `to`, with a cost. Only a backward jump is a checkpoint.
    Jump(&'a u32, &'a i32),
    /// The same, for a call.
    Enter(&'a u32, &'a i32),
    /// To the operation with this index, as a checkpoint.
    Arrive(u32, &'a i32),
    /// To the operation with this index.
    Go(u32),
    /// Along the jump that stands so many operations after the next.
    Select(u32),
    ForHost,
}

/// One kind of operation.
trait Operation {
    /// Whether its work will call no function. Only the speed depends on the answer.
    ///
    /// # Safety
    ///
    /// The operation is of this kind.
    unsafe fn is_quick<W: Word>(op: &Op, context: Context<W>) -> bool;

    /// # Safety
    ///
    /// The same.
    unsafe fn run<'a, W: Word>(op: &'a Op, context: Context<W>) -> Result<Flow<'a>, ErrorCode>;
}

/// What an operation works on.
struct Context<'a, W: Word> {
    vm: &'a mut Vm<W>,
    code: &'a Code,
    lent: &'a mut Lent<'a>,
    until_alarm: &'a mut i64,
    /// The index of the next operation.
    next: u32,
}

impl<W: Word> Thread<W> {
    /// Takes up the operations that have been added to linked code.
    pub(super) fn extend(&mut self, ops: &[Op]) {
        assert!(matches!(ops.last(), Some(Op::Sentinel)), "the code is not linked");
        let instruction = |pc: usize| {
            let mut op = ops[pc];
            let is_call = matches!(
                op,
                Op::Gosub { .. }
                    | Op::CallPlain { .. }
                    | Op::CallWithTexts { .. }
                    | Op::RecurseWithTexts { .. }
            );
            if let Some((to, cost)) = op.destination_mut() {
                if !is_call {
                    (*to, *cost) = shortcut(ops, pc as u32, *to, *cost);
                }
                assert!((*to as usize) < ops.len(), "a jump leaves the code");
                let distance = (i64::from(*to) - pc as i64) * size_of::<Instruction<W>>() as i64;
                *to = i32::try_from(distance).expect("the code has a limit").cast_unsigned();
            }
            assert!(!matches!(op, Op::FlattenLoad { .. }) || pc + 2 < ops.len(), "no load follows");
            if let Op::Switch { count, .. } = op {
                let table = &ops[pc + 1..][..=count as usize];
                assert!(
                    table.iter().all(|it| matches!(it, Op::Jump { .. })),
                    "a table has no jump"
                );
            }
            #[cfg(not(target_family = "wasm"))]
            let routine = pairs::routine(&ops[pc..]);
            #[cfg(target_family = "wasm")]
            let routine = (operations::Kind::of(&op), std::marker::PhantomData);
            Instruction { routine, op }
        };
        self.0.extend((self.0.len()..ops.len()).map(instruction));
    }

    /// Runs from the VM's `pc`, which is then that of the operation that has not been done.
    #[inline]
    pub(super) fn run(
        &self,
        vm: &mut Vm<W>,
        code: &Code,
        lent: Lent,
        until_alarm: &mut i64,
    ) -> Exit {
        let (instructions, at) = (&self.0[..], std::ptr::null());
        let mut run =
            Run { instructions, code, lent, at, until_alarm: *until_alarm - 1, exit: Exit::Pause };
        run.at = run.instruction(vm.pc);
        loop {
            let Run { at, until_alarm: time, .. } = run;
            vm.run = RunPointer((&raw mut run).cast());
            // SAFETY: `instruction` has checked the first, and the routines leave only valid ones.
            unsafe {
                #[cfg(not(target_family = "wasm"))]
                ((*at).routine)(at, vm, time, FUEL);
                #[cfg(target_family = "wasm")]
                (*at).routine.0.call(at, vm, time);
            }
            if !matches!(run.exit, Exit::Pause) {
                (vm.pc, *until_alarm) = (run.index(run.at), run.until_alarm + 1);
                return run.exit;
            }
        }
    }
}

/// A forward jump to another jump goes straight on, if that leaves the checkpoints where they are.
fn shortcut(ops: &[Op], from: u32, to: u32, cost: i32) -> (u32, i32) {
    match ops.get(to as usize) {
        Some(&Op::Jump { to: last, cost: more }) if to > from && !(from < last && last <= to) => {
            cost.checked_add(more).map_or((to, cost), |cost| (last, cost))
        }
        _ => (to, cost),
    }
}

impl<W: Word> Run<'_, W> {
    #[inline(always)]
    fn instruction(&self, index: u32) -> *const Instruction<W> {
        assert!((index as usize) < self.instructions.len(), "a jump leaves the code");
        self.instructions.as_ptr().wrapping_add(index as usize)
    }

    #[inline(always)]
    fn index(&self, at: *const Instruction<W>) -> u32 {
        // SAFETY: all that is given here points into the instructions.
        unsafe { at.offset_from_unsigned(self.instructions.as_ptr()) as u32 }
    }
}
