//! The copper.

use amos_syntax::Keyword;
use amos_vm::Result;

use crate::parts::Amos;
use crate::table::keywords;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Blanks the display and hands the copper lists to the program.
    "Copper Off" { 0x22BE "" => take_over }
    /// Goes back to the lists that show the screens.
    "Copper On" { 0x22AE "" => hand_back }
    /// Adds a write of a word to the register at an offset from `$DFF000`.
    "Cop Move" { 0x231E "register,value" => move_word }
    /// Adds a write of a long word to a pair of registers.
    "Cop Movel" { 0x230C "register,value" => move_long }
    /// Adds a wait for a hardware position. The masks choose the bits to compare.
    "Cop Wait" { 0x22EC "x,y" => wait, 0x22FE "x,y,x_mask,y_mask" => wait }
    /// Ends the list, shows it from the next frame, and starts a new one.
    "Cop Swap" { 0x22CE "" => |amos: &mut Amos| amos.screens.copper_swap(&mut amos.amiga) }
    /// Starts the list again.
    "Cop Reset" { 0x22DC "" => |amos: &mut Amos| amos.screens.copper_reset() }
    /// The address of the list that is not on show.
    "Cop Logic" { 0x2330 "-> int" => |amos: &mut Amos| amos.screens.logical_copper_list() as i32 }
};

fn take_over(amos: &mut Amos) -> Result {
    if !amos.screens.copper_is_manual() {
        amos.screens.copper_off(&mut amos.amiga)?;
        amos.waits.sleep(1);
    }
    Ok(())
}

fn hand_back(amos: &mut Amos) {
    if amos.screens.copper_is_manual() {
        amos.screens.copper_on(&mut amos.amiga);
        amos.waits.sleep(1);
    }
}

fn move_word(amos: &mut Amos, register: i32, value: i32) -> Result {
    amos.screens.copper_move(&mut amos.amiga, register as u16, value as u16)
}

fn move_long(amos: &mut Amos, register: i32, value: i32) -> Result {
    move_word(amos, register, value >> 16)?;
    move_word(amos, register.wrapping_add(2), value)
}

fn wait(amos: &mut Amos, x: i32, y: i32, x_mask: Option<i32>, y_mask: Option<i32>) -> Result {
    let mask = |mask: Option<i32>| mask.map_or(u16::MAX, |mask| mask as u16);
    amos.screens.copper_wait(&mut amos.amiga, (x as u16, y as u16), (mask(x_mask), mask(y_mask)))
}
