//! What AMOS does around a program in each frame, and between programs.
//!
//! A frame goes: [`vertical_blank`], which is AMOS's interrupt; then the program, until it waits or
//! its time is used up; then the rest of the beam's sweep. At the first loop end, jump, call or
//! wait after each blank, AMOS stops to do its [`housekeeping`].

use amos_system::interface::Interface;
use amos_vm::Result;

use super::{objects, screens};
use crate::parts::{Amos, ProgramState};

/// What happens at the start of each frame, whatever the program is doing.
pub(crate) fn vertical_blank(amos: &mut Amos) {
    amos.timer = amos.timer.wrapping_add(1);
    amos.screens.vertical_blank(&mut amos.amiga);
    amos.input.vertical_blank();
    amos.input.drive(&mut amos.amiga.controls);
    amos.sprites.write_buffer(&mut amos.amiga, &amos.banks, &amos.input.mouse);
    if amos.amal.common.is_synchronised {
        objects::step_scripts(amos);
    }
}

/// It also runs once a frame while the program sleeps or is blocked.
pub(crate) fn housekeeping(amos: &mut Amos) -> Result {
    amos.files.flush()?;
    let (interface, mut desk) = amos.interface_at_desk();
    interface.serve_all(&mut desk)?;
    let is_asleep = amos.waits.asleep > 0;
    let (menus, mut desk) = amos.menus_at_desk();
    menus.update(&mut desk, is_asleep)?;
    if !amos.menus.is_open() && objects::update(amos) {
        amos.screens.update(&mut amos.amiga);
    }
    Ok(())
}

/// The housekeeping of a frame in which a debugger holds the program. Menus and dialogs wait too.
pub(crate) fn hold(amos: &mut Amos) {
    if !amos.menus.is_open() && objects::update(amos) {
        amos.screens.update(&mut amos.amiga);
    }
}

/// A frame after the program has ended. What it drew last comes on show, but colours and objects
/// stand still.
pub(crate) fn idle(amos: &mut Amos) {
    amos.screens.start_copper_list(&mut amos.amiga);
    amos.sprites.write_buffer(&mut amos.amiga, &amos.banks, &amos.input.mouse);
    objects::update(amos);
    amos.screens.update(&mut amos.amiga);
}

/// Puts the display back as a program finds it.
pub(crate) fn reset(amos: &mut Amos) -> Result {
    let (interface, mut desk) = amos.interface_at_desk();
    interface.close_all(&mut desk)?;
    screens::reset(amos)?;
    objects::reset(amos)?;
    amos.input.mouse.restore_pointer();
    amos.menus.reset(&mut amos.amiga);
    Ok(())
}

/// Clears what belongs to a program that `Run` replaces. The display stays.
pub(crate) fn forget_program(amos: &mut Amos) {
    amos.banks.erase_chosen(&mut amos.amiga, |_| true);
    amos.program.procedures_in_code.iter().for_each(|&address| amos.amiga.free(address));
    if amos.banks_under.is_empty() {
        amos.kickstart.boot(&mut amos.amiga);
    }
    amos.interface = Interface::default();
    amos.menus.reset(&mut amos.amiga);
    let command_line = std::mem::take(&mut amos.program.command_line);
    amos.program = ProgramState::new(amos.program.random.seed, command_line);
}
