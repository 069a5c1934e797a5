//! Shares a frame among the program, AMOS's housekeeping, and the procedures that menu items name.

use amos_vm::code::Code;
use amos_vm::{Host, Pause, Process, Result, Until, Wait};

use crate::sequences::{frame, machine_code};
use crate::world::World;

pub(crate) struct Scheduler {
    pub(crate) process: Box<dyn Process<World>>,
    /// While a menu's procedure runs: how many calls were under way before it.
    menu_caller: Option<usize>,
    /// Whether this frame's housekeeping is still to be done.
    is_housekeeping_due: bool,
    /// How far the process was to run when it stopped for its debugger.
    interrupted: Option<Until>,
}

impl Scheduler {
    pub(crate) fn new(code: Code) -> Self {
        let process = amos_vm::start(code);
        Self { process, menu_caller: None, is_housekeeping_due: false, interrupted: None }
    }

    /// Runs the program from a vertical blank until it waits or the frame's time is up.
    pub(crate) fn run_frame(&mut self, world: &mut World) -> Result {
        self.begin_frame(world);
        self.go_on(world)
    }

    pub(crate) fn begin_frame(&mut self, world: &mut World) {
        self.process.vertical_blank();
        (self.is_housekeeping_due, self.interrupted) = (true, None);
        world.amos.waits.asleep = world.amos.waits.asleep.saturating_sub(1);
    }

    /// Runs to the end of the frame, or to a signal for the debugger. Going on from a signal is just
    /// as if there had been none.
    pub(crate) fn go_on(&mut self, world: &mut World) -> Result {
        while let Err(stop) = self.run(world) {
            self.process.recover(world, stop)?;
        }
        if self.interrupted.is_some() {
            Ok(())
        } else {
            machine_code::finish_frame(&mut world.amos)
        }
    }

    /// Between frames: the wait that the program will never leave without more input.
    pub(crate) fn endless_wait(&self, world: &mut World) -> Option<Wait> {
        let situation = world.situation()?;
        self.process.endless_wait(world, situation)
    }

    /// Runs until the frame's work is done or an error is raised.
    fn run(&mut self, world: &mut World) -> Result {
        let mut at_checkpoint = self.process.is_blocked() || is_held(world);
        // Nothing of AMOS's comes between the instructions of machine code.
        at_checkpoint &= !world.amos.kickstart.is_in_call();
        loop {
            let until = match self.interrupted.take() {
                Some(until) => until,
                None if let Some(until) = self.prepare(world, at_checkpoint)? => until,
                None => return Ok(()),
            };
            let pause = self.process.run(world, until);
            world.draw_text();
            at_checkpoint = match pause? {
                Pause::Blocked if world.amos.kickstart.is_in_call() => return Ok(()),
                // The keyword is tried again only if housekeeping may change something.
                Pause::Blocked if !self.is_housekeeping_due => return Ok(()),
                Pause::Blocked | Pause::Checkpoint => true,
                Pause::Time => false,
                Pause::Signal => {
                    self.interrupted = Some(until);
                    return Ok(());
                }
            };
        }
    }

    /// How far the program may run next, unless it has to wait for the next frame.
    fn prepare(&mut self, world: &mut World, at_checkpoint: bool) -> Result<Option<Until>> {
        for value in world.amos.program.new_params.drain(..) {
            self.process.set_param(value)?;
        }
        if at_checkpoint {
            self.attend(world)?;
        }
        let is_awaited = self.is_housekeeping_due || world.amos.menus.is_open();
        let until = if is_awaited { Until::Checkpoint } else { Until::EndOfFrame };
        Ok((!is_held(world) && world.time_left() > 0).then_some(until))
    }

    /// Does what can be done only between statements.
    fn attend(&mut self, world: &mut World) -> Result {
        if std::mem::take(&mut self.is_housekeeping_due) {
            world.catch_up();
            frame::housekeeping(&mut world.amos)?;
            if !world.is_asleep() && !world.amos.menus.is_open() {
                self.process.interrupt(world)?;
            }
        }
        if world.amos.menus.is_open() { self.serve_menu(world) } else { Ok(()) }
    }

    /// Starts the procedure that the menu waits for, or tells the menu that it has returned.
    fn serve_menu(&mut self, world: &mut World) -> Result {
        let depth = self.process.call_depth();
        let mut has_returned = self.menu_caller.take_if(|caller| depth <= *caller).is_some();
        loop {
            let amos = &mut world.amos;
            if has_returned {
                let [x, y, ..] = amos.program.data_registers;
                let (menus, mut desk) = amos.menus_at_desk();
                menus.procedure_returned(&mut desk, [x, y])?;
            }
            let Some(call) = amos.menus.take_call() else {
                return Ok(());
            };
            amos.program.data_registers[..call.data_registers.len()]
                .copy_from_slice(&call.data_registers);
            amos.program.address_registers[1] = call.data_address;
            if self.process.call_procedure(world, &call.name)? {
                self.menu_caller = Some(depth);
                return Ok(());
            }
            // AMOS passes over a name that no procedure has.
            has_returned = true;
        }
    }
}

fn is_held(world: &World) -> bool {
    world.is_asleep() || world.amos.menus.holds_program()
}
