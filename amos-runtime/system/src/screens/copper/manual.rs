//! Copper lists that the program writes itself.

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require, within_or};

use super::LIST_BYTES;
use super::writer::{Crossing, END, Writer};
use crate::screens::Screens;

impl Screens {
    /// Whether the program has taken the copper over, which leaves it without sprites.
    pub fn copper_is_manual(&self) -> bool {
        self.copper.manual.is_some()
    }

    /// The address of the list that is written next.
    pub fn logical_copper_list(&self) -> u32 {
        self.copper.logic
    }

    /// The address at which the program's next instruction goes.
    pub fn copper_position(&self) -> u32 {
        self.copper.logic + self.copper.manual.as_ref().map_or(0, Writer::position) as u32
    }

    /// Hands the lists to the program, and starts it on an empty one. They must not be its own yet.
    pub fn copper_off(&mut self, amiga: &mut Amiga) -> Result {
        self.rebuild_copper_list(amiga);
        let lists = &mut self.copper;
        lists.manual = Some(Writer::default());
        lists.colour_marks.clear();
        lists.pointer_marks.clear();
        // The newest list is not running yet, so it can be emptied at once.
        std::mem::swap(&mut lists.logic, &mut lists.physic);
        self.copper_swap(amiga)
    }

    pub fn copper_on(&mut self, amiga: &mut Amiga) {
        self.copper.manual = None;
        self.rebuild_copper_list(amiga);
    }

    /// Ends the list, shows it from the next frame, and starts on the other.
    pub fn copper_swap(&mut self, amiga: &mut Amiga) -> Result {
        self.append_to_copper_list(amiga, |list| list.push(END))?;
        self.swap_copper_lists(amiga);
        self.copper_reset()
    }

    /// Goes back to the start of the list.
    pub fn copper_reset(&mut self) -> Result {
        *self.manual_list()? = Writer::default();
        Ok(())
    }

    /// `x` and `x_mask` are in lowres pixels.
    pub fn copper_wait(
        &mut self,
        amiga: &mut Amiga,
        (x, y): (u16, u16),
        (x_mask, y_mask): (u16, u16),
    ) -> Result {
        /// The original holds x to the same limit as y.
        const LIMIT: u16 = 313;
        self.manual_list()?;
        for n in [x, y] {
            within_or(ErrorCode::ILLEGAL_COPPER_PARAMETER, n.into(), ..LIMIT)?;
        }
        let clock = |x: u16| (x / 2) as u8 & !1;
        let mask = u16::from_be_bytes([y_mask as u8, clock(x_mask)]);
        self.append_to_copper_list(amiga, |list| {
            list.wait(y.into(), clock(x), mask, Crossing::ForColour)
        })
    }

    pub fn copper_move(&mut self, amiga: &mut Amiga, register: u16, value: u16) -> Result {
        const REGISTERS_END: u16 = 0x200;
        self.manual_list()?;
        within_or(ErrorCode::ILLEGAL_COPPER_PARAMETER, register.into(), ..REGISTERS_END)?;
        self.append_to_copper_list(amiga, |list| list.push([register & !1, value]))
    }

    fn manual_list(&mut self) -> Result<&mut Writer> {
        Ok(self.copper.manual.as_mut().ok_or(ErrorCode::COPPER_NOT_DISABLED)?)
    }

    /// Only the new instructions go to chip RAM, where the program may have changed the others.
    fn append_to_copper_list(
        &mut self,
        amiga: &mut Amiga,
        append: impl FnOnce(&mut Writer),
    ) -> Result {
        let lists = &mut self.copper;
        let list = lists.manual.as_mut().ok_or(ErrorCode::COPPER_NOT_DISABLED)?;
        let start = list.position();
        require(start < LIST_BYTES, ErrorCode::COPPER_LIST_TOO_LONG)?;
        append(list);
        let added = &list.bytes()[start..list.position().min(LIST_BYTES)];
        amiga.chips.ram_mut()[lists.logic as usize + start..][..added.len()].copy_from_slice(added);
        Ok(())
    }
}
