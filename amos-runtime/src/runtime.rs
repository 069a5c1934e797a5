//! A program that is running.

use amos_system::audio::{Audio, Caption};
use amos_system::input::InputEvent;
use amos_vm::{ErrorCode, Fault, Problem, Stop};
use ocs::{Area, Chipset, Scale, View};

use crate::diagnostic::Diagnostic;
use crate::guests::Belongings;
use crate::includes::{Unit, Whole};
use crate::listing::Listing;
use crate::options::Options;
use crate::program::Program;
use crate::scheduler::Scheduler;
use crate::sequences::{frame, machine_code};
use crate::world::World;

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
    world: Box<World>,
    whole: Whole,
    /// `None` once the program has ended.
    scheduler: Option<Scheduler>,
    /// The programs that wait in `Prun`, the latest last.
    under: Vec<(Whole, Scheduler, Belongings)>,
}

impl Runtime {
    /// Checks and compiles `program`, and loads its banks.
    pub fn new(program: &Program, options: Options) -> Result<Self, Diagnostic> {
        let main = Unit { program: program.clone(), name: None };
        let mut world =
            Box::new(World::new(options).map_err(|stop| main.diagnostic(Fault::of_line(0, stop)))?);
        let (whole, scheduler) = load(main, &mut world)?;
        Ok(Self { world, whole, scheduler: Some(scheduler), under: Vec::new() })
    }

    /// Runs for a fiftieth of an emulated second. After an error the program has ended.
    pub fn run_frame(&mut self) -> Result<Status, Diagnostic> {
        self.world.vertical_blank(self.scheduler.is_some());
        let outcome = self.scheduler.as_mut().map_or(Ok(()), |it| it.run_frame(&mut self.world));
        self.world.amos.amiga.finish_frame();
        let outcome = outcome.and_then(|()| self.open_guest());
        match outcome {
            Ok(Some(guest)) => self.start_guest(guest),
            Ok(None) => Ok(()),
            Err(stop) => self.stop(stop),
        }
        .inspect_err(|_| self.abandon_programs_under())?;
        Ok(self.status())
    }

    /// The program that `Prun` has asked for, if it has.
    fn open_guest(&mut self) -> Result<Option<Unit>, Stop> {
        let amos = &mut self.world.amos;
        let Some(name) = amos.program.guest.take() else {
            return Ok(None);
        };
        Ok(Some(self.whole.main.open(&mut amos.files, &name)?.0))
    }

    fn start_guest(&mut self, guest: Unit) -> Result<(), Diagnostic> {
        let Some(waiting) = self.scheduler.take() else {
            return Ok(());
        };
        let belongings = Belongings::set_aside(&mut self.world.amos);
        let (whole, scheduler) = match load(guest, &mut self.world) {
            Ok(loaded) => loaded,
            Err(fault) => {
                belongings.bring_back(&mut self.world.amos, 0);
                return Err(fault);
            }
        };
        self.under.push((std::mem::replace(&mut self.whole, whole), waiting, belongings));
        self.scheduler = Some(scheduler);
        Ok(())
    }

    fn abandon_programs_under(&mut self) {
        while let Some((.., belongings)) = self.under.pop() {
            belongings.bring_back(&mut self.world.amos, 0);
            // The fault that has stopped them all is the one to tell of.
            _ = self.world.amos.files.abandon_all();
        }
    }

    fn stop(&mut self, stop: Stop) -> Result<(), Diagnostic> {
        let Some(Scheduler { process, .. }) = self.scheduler.take() else {
            return Ok(());
        };
        let files = &mut self.world.amos.files;
        let closed = match stop {
            Stop::End | Stop::Run(_) => files.close_all(),
            _ => files.abandon_all(),
        };
        let error_for_prun = match stop {
            Stop::End => Some(0),
            Stop::Break => Some(ErrorCode::INTERRUPTED.0),
            Stop::Error(code, _) => Some(code.0),
            _ => None,
        };
        if let (Some(error), Ok(())) = (error_for_prun, &closed)
            && let Some((whole, scheduler, belongings)) = self.under.pop()
        {
            belongings.bring_back(&mut self.world.amos, error);
            (self.whole, self.scheduler) = (whole, Some(scheduler));
            return Ok(());
        }
        let next = match stop {
            Stop::End | Stop::Break | Stop::Run(_) if let Err(fault) = closed => Err(fault),
            Stop::End | Stop::Break => return Ok(()),
            Stop::Run(None) => Ok(self.whole.main.clone()),
            Stop::Run(Some(name)) => self.whole.main.open(files, &name).map(|(unit, _)| unit),
            fault => Err(fault),
        };
        let next = next.map_err(|fault| {
            self.whole.diagnostic_with(process.fault(fault), |name| process.variable(name))
        })?;
        frame::forget_program(&mut self.world.amos);
        let (whole, scheduler) = load(next, &mut self.world)?;
        (self.whole, self.scheduler) = (whole, Some(scheduler));
        Ok(())
    }

    /// Whether the program has more to do.
    pub fn status(&self) -> Status {
        if self.scheduler.is_some() { Status::Running } else { Status::Ended }
    }

    /// For a host that has no more input: whether the program is certain to do nothing but wait
    /// for some. Ask two frames after the last event at the earliest.
    pub fn endless_wait(&mut self) -> Option<EndlessWait> {
        let wait = self.scheduler.as_ref()?.endless_wait(&mut self.world)?;
        let cause =
            "the program waits for a key, the mouse or a joystick, and no more input can come";
        let fault =
            self.whole.diagnostic(Fault::new(wait.position, ErrorCode::END_OF_FILE.with(cause)));
        Some(EndlessWait { fault, may_print: wait.may_print })
    }

    /// The path, in Latin-1, for want of which the program has stopped with `fault`.
    pub fn missing_path(&self, fault: &Diagnostic) -> Option<Vec<u8>> {
        let is_missing = matches!(
            fault.problem,
            Problem::Run { code: ErrorCode::FILE_NOT_FOUND | ErrorCode::DIRECTORY_NOT_FOUND, .. }
        );
        is_missing.then(|| self.world.amos.files.last_path())
    }

    /// The chipset, which has the last frame, its sound, the colours and the copper list.
    pub fn chipset(&self) -> &Chipset {
        &self.world.amos.amiga.chips
    }

    /// What `Say` is saying, for the host to show.
    pub fn caption(&self) -> Option<Caption<'_>> {
        self.world.extensions.find::<Audio>()?.narrator.caption()
    }

    /// Passes on a key, the mouse or a joystick. The program sees it in the next frame.
    pub fn input(&mut self, event: InputEvent) {
        self.world.amos.input.apply(event);
    }

    /// Whether the program has asked about the keyboard yet.
    pub fn reads_keyboard(&self) -> bool {
        let amos = &self.world.amos;
        amos.input.keyboard.was_read || amos.amiga.controls.keyboard_was_read
    }

    /// The PAL window, grown so that no screen is cut, and whether it needs doubled pixels.
    pub fn default_view(&self) -> (Area, Scale) {
        let shown = self.chipset().shown();
        let area = shown.area.map_or(Area::PAL, |area| area.union(Area::PAL));
        (area, if shown.hires || shown.interlaced { Scale::Doubled } else { Scale::Lores })
    }

    /// Chooses what the coming frames draw. At first nothing is drawn, which is faster.
    pub fn set_view(&mut self, view: Option<View>) {
        self.world.amos.amiga.chips.set_view(view);
    }

    /// Chooses whether the coming frames make sound. At first they do not.
    pub fn set_sound(&mut self, wanted: bool) {
        self.world.amos.amiga.chips.set_sound(wanted);
    }
}

fn load(main: Unit, world: &mut World) -> Result<(Whole, Scheduler), Diagnostic> {
    let World { amos, extensions, .. } = world;
    if let Some(line) = main.program.compiled_body() {
        return Err(
            main.diagnostic(Fault::of_line(line, Stop::unsupported("a compiled AMOS program")))
        );
    }
    let whole = Whole::gather(main, &mut amos.files)?;
    let code = whole.compile()?;
    amos.program.language.format.double = code.double_precision;
    amos.banks
        .load_with_program(&mut amos.amiga, whole.main.program.banks())
        .and_then(|()| machine_code::load_procedures(amos, &code.machine_code))
        .map_err(|stop| whole.main.diagnostic(Fault::of_line(0, stop)))?;
    for (extension, version) in whole.programs().flat_map(|program| program.dialect.extensions()) {
        extensions.start(extension, version);
    }
    Ok((whole, Scheduler::new(code)))
}
