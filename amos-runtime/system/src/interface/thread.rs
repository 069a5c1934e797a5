//! How far an Interface program has come.

use std::rc::Rc;

use amos_vm::{Result, require};

use super::item::{Item, TOO_BIG};

/// How deep blocks and subroutines can be nested.
pub(super) const MOST_CALLS: usize = 256;

/// Where a program is.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    pub(super) next: usize,
    /// Where each `RT` goes.
    pub(super) returns: Vec<usize>,
    pub(super) parameters: Rc<[Item]>,
}

#[derive(Debug, Default)]
pub(super) struct Thread {
    pub(super) place: Place,
    /// What `]` or `EX` goes back to, even after a jump out of the block.
    pub(super) outer: Vec<Place>,
    pub(super) has_waited: bool,
}

impl Thread {
    pub(super) fn at(next: usize) -> Self {
        Self { place: Place { next, ..Place::default() }, ..Self::default() }
    }

    pub(super) fn enter(&mut self, block: usize) -> Result {
        require(self.outer.len() < MOST_CALLS, TOO_BIG)?;
        self.outer.push(self.place.clone());
        self.place.next = block;
        Ok(())
    }
}
