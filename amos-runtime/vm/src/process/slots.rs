//! The storage of the registers and of the stacks.

use std::ops::{Deref, DerefMut};

/// `COUNT` slots at the end of `ALLOCATED`, of which the system supplies only those that are used.
///
/// Large blocks all start at the same place in a page, and a processor holds up a load that has the
/// same place as a recent store. So each block leaves another gap before its first slots, the busiest.
pub(super) struct Slots<T, const COUNT: usize, const ALLOCATED: usize>(Box<[T; ALLOCATED]>);

impl<T: Clone + Default, const COUNT: usize, const ALLOCATED: usize> Default
    for Slots<T, COUNT, ALLOCATED>
{
    fn default() -> Self {
        match vec![T::default(); ALLOCATED].try_into() {
            Ok(slots) => Self(slots),
            Err(_) => unreachable!("the vector has the array's length"),
        }
    }
}

impl<T, const COUNT: usize, const ALLOCATED: usize> Deref for Slots<T, COUNT, ALLOCATED> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0[ALLOCATED - COUNT..]
    }
}

impl<T, const COUNT: usize, const ALLOCATED: usize> DerefMut for Slots<T, COUNT, ALLOCATED> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0[ALLOCATED - COUNT..]
    }
}
