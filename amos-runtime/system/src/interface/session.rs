//! A dialog at work. The modules beside this one give it its instructions.

use amos_vm::{Result, Stop};

use super::dialog::Dialog;
use super::item::SYNTAX;
use super::zone::Zone;
use crate::cost;
use crate::desk::Desk;
use crate::objects::{Blend, BlockKind};

/// A program that takes more steps than this without waiting would hang an Amiga.
const MOST_STEPS: u32 = 200_000;

/// A zone's own piece of program, while it runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Routine {
    pub(super) zone: usize,
    /// The value of `BP`.
    pub(super) position: i32,
    /// What `BR` has asked the position to be.
    pub(super) result: i32,
    pub(super) quits: bool,
    pub(super) no_wait: bool,
    /// How many routines are running.
    pub(super) depth: usize,
}

/// A dialog at work, with its screen as the current one.
pub(super) struct Session<'a, 'b> {
    pub(super) desk: &'a mut Desk<'b>,
    pub(super) dialog: &'a mut Dialog,
    pub(super) routine: Option<Routine>,
    /// Where in the source the program is.
    pub(super) position: usize,
    steps: u32,
}

impl<'a, 'b> Session<'a, 'b> {
    pub(super) fn new(desk: &'a mut Desk<'b>, dialog: &'a mut Dialog) -> Self {
        Self { desk, dialog, routine: None, position: 0, steps: 0 }
    }

    pub(super) fn step(&mut self) -> Result {
        self.desk.amiga.spend(cost::INTERFACE_STEP);
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(Stop::unsupported("an Interface program that never ends"));
        }
        Ok(())
    }

    pub(super) fn own_routine(&mut self) -> Result<&mut Routine> {
        Ok(self.routine.as_mut().ok_or(SYNTAX)?)
    }

    pub(super) fn own_zone(&mut self) -> Result<&mut Zone> {
        let index = self.own_routine()?.zone;
        Ok(&mut self.dialog.zones[index])
    }

    /// Takes the dialog off the screen. Its zones keep their values.
    pub(super) fn erase(&mut self) {
        let dialog = &mut *self.dialog;
        (dialog.is_shown, dialog.editing, dialog.held, dialog.waiting) = (false, None, None, None);
        while let Some(block) = dialog.saved.pop() {
            // The program may have deleted the block itself.
            _ = self.desk.blocks.put(
                self.desk.amiga,
                self.desk.screens,
                block,
                None,
                None,
                Blend::NORMAL,
            );
            self.desk.blocks.delete(self.desk.amiga, BlockKind::Plain, block);
        }
    }
}
