//! The VM's place in its code.
#![allow(
    unsafe_code,
    reason = "a bounds check on each fetch costs a tenth of the benchmarks' speed"
)]

use crate::code::Op;

pub(super) struct Cursor<'a> {
    ops: &'a [Op],
    /// Points into `ops`, or just past an `Op::Sentinel` that has been taken.
    next: *const Op,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(ops: &'a [Op], pc: u32) -> Self {
        assert!(matches!(ops.last(), Some(Op::Sentinel)), "the code is not linked");
        let mut cursor = Self { ops, next: ops.as_ptr() };
        cursor.go(pc);
        cursor
    }

    /// # Safety
    ///
    /// The operation that was last taken, since any [`go`](Self::go), is not `Op::Sentinel`.
    #[inline(always)]
    pub(super) unsafe fn take(&mut self) -> &'a Op {
        // SAFETY: `go` has checked its index, and every operation but the last has a successor.
        let op = unsafe { &*self.next };
        self.next = self.next.wrapping_add(1);
        op
    }

    #[inline(always)]
    pub(super) fn go(&mut self, pc: u32) {
        assert!((pc as usize) < self.ops.len(), "a jump leaves the code");
        self.next = self.ops.as_ptr().wrapping_add(pc as usize);
    }

    /// The index of the next operation.
    #[inline(always)]
    pub(super) fn pc(&self) -> u32 {
        ((self.next.addr() - self.ops.as_ptr().addr()) / size_of::<Op>()) as u32
    }
}
