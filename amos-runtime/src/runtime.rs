//! A program that is running.

use amos_system::audio::{Audio, Caption};
use amos_system::input::InputEvent;
use amos_vm::{ErrorCode, Fault, Mode, Problem, Stop};
use ocs::{Area, Chipset, Scale, View};

use crate::diagnostic::Diagnostic;
use crate::guests::Belongings;
use crate::includes::{Unit, Whole};
use crate::listing::Listing;
use crate::loaded::Loaded;
use crate::options::Options;
use crate::program::Program;
use crate::world::World;
use crate::{outlook, strict};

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
    pub(crate) world: Box<World>,
    pub(crate) loaded: Loaded,
    /// The programs that wait in `Prun`, the latest last.
    under: Vec<(Loaded, Belongings)>,
    has_ended: bool,
}

impl Runtime {
    /// Checks and compiles `program`, and loads its banks.
    pub fn new(program: &Program, options: Options) -> Result<Self, Diagnostic> {
        Self::start(program, None, options, false)
    }

    /// With `whole`, the included files are not read again.
    pub(crate) fn start(
        program: &Program,
        whole: Option<Whole>,
        options: Options,
        is_traced: bool,
    ) -> Result<Self, Diagnostic> {
        let main = Unit { program: program.clone(), name: None };
        let mode = Mode { is_traced, is_strict: options.is_strict };
        let mut world =
            Box::new(World::new(options).map_err(|stop| main.diagnostic(Fault::of_line(0, stop)))?);
        if mode.is_strict {
            strict::confine(&mut world.amos.amiga);
        }
        let whole = whole.map_or_else(|| Whole::gather(main, &mut world.amos.files), Ok)?;
        Ok(Self {
            loaded: Loaded::new(whole, mode, &mut world)?,
            world,
            under: Vec::new(),
            has_ended: false,
        })
    }

    /// Runs for a fiftieth of an emulated second. After an error the program has ended.
    pub fn run_frame(&mut self) -> Result<Status, Diagnostic> {
        self.world.vertical_blank(!self.has_ended);
        let scheduler = Some(&mut self.loaded.scheduler).filter(|_| !self.has_ended);
        let outcome = scheduler.map_or(Ok(()), |it| it.run_frame(&mut self.world));
        self.world.amos.amiga.finish_frame();
        match outcome.and_then(|()| self.open_guest()) {
            Ok(Some(guest)) => self.start_guest(guest),
            Ok(None) => Ok(()),
            Err(stop) => self.leave_guest(stop).or_else(|stop| self.stop(stop)),
        }
        .inspect_err(|_| self.abandon_programs())?;
        Ok(self.status())
    }

    /// The program that `Prun` has asked for, if it has.
    pub(crate) fn open_guest(&mut self) -> Result<Option<Unit>, Stop> {
        let amos = &mut self.world.amos;
        let Some(name) = amos.program.guest.take() else {
            return Ok(None);
        };
        Ok(Some(self.loaded.whole.main.open(&mut amos.files, &name)?.0))
    }

    pub(crate) fn start_guest(&mut self, guest: Unit) -> Result<(), Diagnostic> {
        let belongings = Belongings::set_aside(&mut self.world.amos);
        match self.loaded.guest(guest, &mut self.world) {
            Ok(guest) => self.under.push((std::mem::replace(&mut self.loaded, guest), belongings)),
            Err(fault) => {
                belongings.bring_back(&mut self.world.amos, 0);
                return Err(fault);
            }
        }
        Ok(())
    }

    /// Goes back to a program that waits in `Prun`. If `stop` does not lead there, it comes back.
    pub(crate) fn leave_guest(&mut self, stop: Stop) -> Result<(), Stop> {
        let files = &mut self.world.amos.files;
        let error = match stop {
            _ if self.under.is_empty() => return Err(stop),
            Stop::End | Stop::Halt => files.close_all().map(|()| 0)?,
            Stop::Break => files.abandon_all().map(|()| ErrorCode::INTERRUPTED.0)?,
            Stop::Error(code, _) if files.abandon_all().is_ok() => code.0,
            _ => return Err(stop),
        };
        if let Some((host, belongings)) = self.under.pop() {
            belongings.bring_back(&mut self.world.amos, error);
            std::mem::replace(&mut self.loaded, host).vacate(&mut self.world);
        }
        Ok(())
    }

    fn abandon_programs(&mut self) {
        self.has_ended = true;
        // The fault that has stopped them all is the one to tell of.
        _ = self.world.amos.files.abandon_all();
        while let Some((_, belongings)) = self.under.pop() {
            belongings.bring_back(&mut self.world.amos, 0);
            _ = self.world.amos.files.abandon_all();
        }
    }

    fn stop(&mut self, stop: Stop) -> Result<(), Diagnostic> {
        let files = &mut self.world.amos.files;
        let closed = match stop {
            Stop::End | Stop::Halt => files.close_all(),
            Stop::Break => files.abandon_all(),
            Stop::Run(name) => return self.loaded.run_another(name.as_deref(), &mut self.world),
            fault => Err(fault),
        };
        self.has_ended = true;
        closed.map_err(|fault| self.loaded.explain(fault))
    }

    /// Whether the program has more to do.
    pub fn status(&self) -> Status {
        if self.has_ended { Status::Ended } else { Status::Running }
    }

    /// For a host that has no more input: whether the program is certain to do nothing but wait
    /// for some. Ask two frames after the last event at the earliest.
    pub fn endless_wait(&mut self) -> Option<EndlessWait> {
        let wait =
            self.loaded.scheduler.endless_wait(&mut self.world).filter(|_| !self.has_ended)?;
        let cause =
            "the program waits for a key, the mouse or a joystick, and no more input can come";
        let fault = self
            .loaded
            .whole
            .diagnostic(Fault::new(wait.position, ErrorCode::END_OF_FILE.with(cause)));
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

    /// A view that holds the [default view](Self::default_view) of every frame after the next, if
    /// the program is certain to open and move no more screens.
    pub fn lasting_view(&self) -> Option<(Area, Scale)> {
        let running = Some(&self.loaded).filter(|_| !self.has_ended);
        outlook::lasting_view(&self.world, running).filter(|_| self.under.is_empty())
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

impl Program {
    /// [`check`](Self::check), and what can be seen not to fit an Amiga 500 before it runs.
    pub fn check_strictly(&self) -> Vec<Diagnostic> {
        let start = Runtime::new(self, Options { is_strict: true, ..Options::default() });
        let is_too_large = |fault: &Diagnostic| {
            matches!(fault.problem, Problem::Run { code: ErrorCode::OUT_OF_MEMORY, .. })
        };
        let mode = Mode { is_strict: true, ..Mode::default() };
        let (_, long_lines) = strict::measure(self.lines());
        let faults =
            self.check_in(mode, strict::bad_bobs(self.lines()).chain(long_lines).collect());
        start.err().filter(is_too_large).into_iter().chain(faults).collect()
    }
}
