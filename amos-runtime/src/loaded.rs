//! A program that has been compiled and given its banks, until another takes its place.

use amos_vm::{Fault, Mode, Names, Stop};

use crate::diagnostic::Diagnostic;
use crate::includes::{Unit, Whole};
use crate::listing::Listing;
use crate::scheduler::Scheduler;
use crate::sequences::{frame, machine_code};
use crate::strict;
use crate::world::World;

pub(crate) struct Loaded {
    pub(crate) whole: Whole,
    pub(crate) scheduler: Scheduler,
    pub(crate) names: Names,
    mode: Mode,
    /// The memory that a strict program and its variables would be in.
    blocks: Vec<u32>,
}

impl Loaded {
    pub(crate) fn new(whole: Whole, mode: Mode, world: &mut World) -> Result<Self, Diagnostic> {
        let World { amos, extensions, .. } = world;
        let refuse =
            |line, stop| whole.main.diagnostic(advised(mode, &whole, Fault::of_line(line, stop)));
        if let Some(line) = whole.main.program.compiled_body() {
            return Err(refuse(line, Stop::unsupported("a compiled AMOS program")));
        }
        let (code, names) = whole.compile(mode)?;
        amos.program.language.format.double = code.double_precision;
        amos.program.language.is_strict = mode.is_strict;
        let mut blocks = Vec::new();
        if let Some(budget) = &code.budget {
            let (size, long_lines) = strict::measure(whole.lines());
            long_lines.into_iter().try_for_each(|fault| Err(whole.diagnostic(fault)))?;
            blocks =
                strict::house(&mut amos.amiga, size, budget).map_err(|stop| refuse(0, stop))?;
        }
        let banks = whole.main.program.banks();
        amos.banks
            .load_with_program(&mut amos.amiga, banks)
            .and_then(|()| machine_code::load_procedures(amos, &code.machine_code))
            .map_err(|stop| refuse(0, stop))?;
        whole.programs().flat_map(|it| it.equates()).for_each(|it| amos.equates.define(it));
        for (extension, version) in whole.programs().flat_map(|it| it.dialect.extensions()) {
            extensions.start(extension, version);
        }
        Ok(Self { whole, scheduler: Scheduler::new(code), names, mode, blocks })
    }

    /// `Run`, of the file with this name or else of the same program.
    pub(crate) fn run_another(
        &mut self,
        name: Option<&[u8]>,
        world: &mut World,
    ) -> Result<(), Diagnostic> {
        let (main, files) = (&self.whole.main, &mut world.amos.files);
        let next = files.close_all().and_then(|()| match name {
            Some(name) => main.open(files, name).map(|(unit, _)| unit),
            None => Ok(main.clone()),
        });
        let next = Whole::gather(next.map_err(|fault| self.explain(fault))?, files)?;
        frame::forget_program(&mut world.amos);
        self.vacate(world);
        *self = Self::new(next, self.mode, world)?;
        Ok(())
    }

    /// The program that `Prun` starts.
    pub(crate) fn guest(&self, guest: Unit, world: &mut World) -> Result<Self, Diagnostic> {
        Self::new(Whole::gather(guest, &mut world.amos.files)?, self.mode, world)
    }

    pub(crate) fn vacate(&mut self, world: &mut World) {
        self.blocks.drain(..).for_each(|block| world.amos.amiga.free(block));
    }

    /// `stop`, at the statement where the program stands.
    pub(crate) fn explain(&self, stop: Stop) -> Diagnostic {
        let process = &self.scheduler.process;
        let sites_of = |statement| self.whole.sites_of(statement, self.mode);
        let fault = advised(self.mode, &self.whole, process.fault(stop, &sites_of));
        self.whole.diagnostic_with(fault, |name| process.variable(name))
    }
}

fn advised(mode: Mode, whole: &Whole, fault: Fault) -> Fault {
    let line = whole.line(fault.position.line);
    if mode.is_strict { strict::advise(fault, line) } else { fault }
}
