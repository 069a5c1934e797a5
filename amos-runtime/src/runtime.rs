//! A program that is running.

use ocs::{Area, Chipset, Scale, View};

use crate::diagnostic::{Diagnostic, Located};
use crate::error_code::ErrorCode;
use crate::input::InputEvent;
use crate::linker::{Linked, Part};
use crate::machine::{Machine, Options};
use crate::program::Program;
use crate::stop::Stop;
use crate::vm::{self, Process};

/// Whether a program has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It goes on in the next frame.
    Running,
    /// It has ended, and keeps showing its last picture.
    Ended,
}

/// A loop that only input can end.
#[derive(Clone, Debug)]
pub struct EndlessWait {
    /// An error at a line that asks for the input.
    pub fault: Diagnostic,
    /// Whether the loop has something to print, even if it has not yet.
    pub may_print: bool,
}

/// A program and the Amiga that it runs on.
pub struct Runtime {
    machine: Box<Machine>,
    linked: Linked,
    /// `None` once the program has ended.
    process: Option<Box<dyn Process>>,
}

impl Runtime {
    /// Checks and compiles `program`, and loads its banks.
    pub fn new(program: &Program, options: Options) -> Result<Self, Diagnostic> {
        let main = Part { program: program.clone(), name: None };
        let mut machine =
            Box::new(Machine::new(options).map_err(|stop| main.diagnostic((0, stop.into())))?);
        let linked = load(main, &mut machine)?;
        Ok(Self { machine, process: Some(vm::start(&linked.code)), linked })
    }

    /// Runs for a fiftieth of an emulated second. After an error the program has ended.
    pub fn run_frame(&mut self) -> Result<Status, Diagnostic> {
        let outcome = match &mut self.process {
            Some(process) => {
                self.machine.vertical_blank();
                process.run_frame(&self.linked.code, &mut self.machine)
            }
            None => {
                self.machine.idle();
                Ok(())
            }
        };
        self.machine.finish_frame();
        outcome.or_else(|stop| self.stop(stop))?;
        Ok(self.status())
    }

    fn stop(&mut self, (line, stop): Located<Stop>) -> Result<(), Diagnostic> {
        self.process = None;
        let closed = match stop {
            Stop::End | Stop::Run(_) => self.machine.files.close_all(),
            _ => self.machine.files.abandon_all(),
        };
        let next = match stop {
            Stop::End | Stop::Run(_) if let Err(fault) = closed => Err(fault),
            Stop::End => return Ok(()),
            Stop::Run(None) => Ok(self.linked.main.clone()),
            Stop::Run(Some(name)) => Part::open(&mut self.machine, &name).map(|(part, _)| part),
            fault => Err(fault),
        };
        let next = next.map_err(|fault| self.linked.diagnostic((line, fault.into())))?;
        self.machine.forget_program();
        self.linked = load(next, &mut self.machine)?;
        self.process = Some(vm::start(&self.linked.code));
        Ok(())
    }

    /// Whether the program has more to do.
    pub fn status(&self) -> Status {
        if self.process.is_some() { Status::Running } else { Status::Ended }
    }

    /// For a host that has no more input: whether the program is certain to do nothing but wait
    /// for some. Ask two frames after the last event at the earliest.
    pub fn endless_wait(&mut self) -> Option<EndlessWait> {
        let wait = self.process.as_ref()?.endless_wait(&self.linked.code, &mut self.machine)?;
        let cause =
            "the program waits for a key, the mouse or a joystick, and no more input can come";
        let fault = self.linked.diagnostic((wait.line, ErrorCode::END_OF_FILE.with(cause).into()));
        Some(EndlessWait { fault, may_print: wait.may_print })
    }

    /// The chipset, which has the last frame, its sound, the colours and the copper list.
    pub fn chipset(&self) -> &Chipset {
        &self.machine.chips
    }

    /// Passes on a key, the mouse or a joystick. The program sees it in the next frame.
    pub fn input(&mut self, event: InputEvent) {
        self.machine.input.apply(event);
    }

    /// Whether the program has asked about the keyboard yet.
    pub fn reads_keyboard(&self) -> bool {
        self.machine.input.keyboard.was_read
    }

    /// The PAL window, grown so that no screen is cut, and whether it needs doubled pixels.
    pub fn default_view(&self) -> (Area, Scale) {
        self.machine.default_view()
    }

    /// Chooses what the coming frames draw. At first nothing is drawn, which is faster.
    pub fn set_view(&mut self, view: Option<View>) {
        self.machine.chips.set_view(view);
    }

    /// Chooses whether the coming frames make sound. At first they do not.
    pub fn set_sound(&mut self, wanted: bool) {
        self.machine.chips.set_sound(wanted);
    }
}

fn load(main: Part, m: &mut Machine) -> Result<Linked, Diagnostic> {
    let linked = Linked::new(main, m)?;
    m.language.format.double = linked.code.double_precision;
    m.load_program_banks(linked.main.program.banks())
        .map_err(|stop| linked.main.diagnostic((0, stop.into())))?;
    Ok(linked)
}
