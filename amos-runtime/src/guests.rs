//! The programs that wait while one that they have started with `Prun` runs.

use amos_system::files::OpenFiles;
use amos_system::interface::Interface;
use amos_system::menus::Menus;
use amos_vm::Value;

use crate::parts::{Amos, ProgramState};
use crate::sequences::frame;

/// What is a program's own, apart from its code, its variables and its banks.
pub(crate) struct Belongings {
    program: ProgramState,
    files: OpenFiles,
    menus: Menus,
    interface: Interface,
}

impl Belongings {
    /// Takes them away, and leaves what a new program starts with. The display stays.
    pub(crate) fn set_aside(amos: &mut Amos) -> Self {
        let fresh = ProgramState::new(amos.program.random.seed, amos.program.command_line.clone());
        amos.banks_under.push(std::mem::take(&mut amos.banks));
        Self {
            program: std::mem::replace(&mut amos.program, fresh),
            files: amos.files.exchange_open_files(OpenFiles::default()),
            menus: std::mem::take(&mut amos.menus),
            interface: std::mem::take(&mut amos.interface),
        }
    }

    /// Clears the guest away, whose files are closed, and passes on the number of its error.
    pub(crate) fn bring_back(self, amos: &mut Amos, error: u16) {
        frame::forget_program(amos);
        amos.banks = amos.banks_under.pop().unwrap_or_default();
        amos.files.exchange_open_files(self.files);
        (amos.program, amos.menus, amos.interface) = (self.program, self.menus, self.interface);
        amos.program.new_params.extend([Value::Int(error.into()), Value::Text(Vec::new())]);
    }
}
